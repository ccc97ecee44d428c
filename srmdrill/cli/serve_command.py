"""srmdrill serve"""

from typing import Annotated

import typer


def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="Where to listen.  [default: 8642, or a free one]"),
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the link.")] = False,
    phone: Annotated[
        bool, typer.Option("--phone", help="Serve the local network too, and show a QR code.")
    ] = False,
) -> None:
    """Study in your browser: drills, mock exams and progress."""
    import webbrowser
    from threading import Thread

    from srmdrill.cli.output import note
    from srmdrill.web.server import Server

    server = Server(port, phone)
    own, *others = server.links
    note("srmdrill is at this link, which is its password too. Press Ctrl-C to stop.")
    print(own, flush=True)
    if others:
        _show_to_phone(others)
    if not no_open:
        Thread(target=webbrowser.open, args=[own], daemon=True).start()  # some wait for the browser
    server.run()


def _show_to_phone(links: list[str]) -> None:
    import sys

    import segno

    from srmdrill.cli.output import note, screen

    note("\nOn a phone in the same network, scan this code, or open a link below it.")
    segno.make_qr(links[0]).terminal(sys.stderr, border=2, compact=screen(sys.stderr).unicode)
    note("\n".join(links))
