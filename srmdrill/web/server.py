"""Listening: on this computer, and on request at its addresses in the local network."""

import gc
import logging
import secrets
import socket
from collections.abc import Callable, Iterator
from functools import partial
from ipaddress import ip_address, ip_network
from pathlib import Path
from threading import Thread

import ifaddr
import waitress

from srmdrill import limits
from srmdrill.document import Booklet, Document, p
from srmdrill.errors import InputError
from srmdrill.export.statistical_tables import table_blocks
from srmdrill.practice.history import open_history
from srmdrill.render.formats import render_files
from srmdrill.render.html import blocks_html
from srmdrill.render.templating import environment
from srmdrill.subjects import catalogue
from srmdrill.subjects.syllabus import SUBJECTS
from srmdrill.web import reference
from srmdrill.web.app import create_app, warm_up

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642  # the same each time, so that a tab outlives the server that it came from
# A home's network first. The last is where containers usually live.
_LOCAL = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_SPECIMEN = Document(title="Specimen", booklets=(Booklet((p("Typst has yet to load."),)),))


def local_addresses() -> list[str]:
    own = [each.ip for card in ifaddr.get_adapters() for each in card.ips]
    own4 = [ip for ip in own if isinstance(ip, str)]
    return [ip for network in _LOCAL for ip in own4 if ip_address(ip) in network]


class Server:
    """It is listening once it is made. `links` has this computer's first."""

    def __init__(self, port: int | None, phone: bool) -> None:
        with open_history() as history, history.transaction():
            pass  # a damaged one is refused now, and an old one gains its misses
        others = local_addresses() if phone else []
        if phone and not others:
            raise InputError("this computer is on no local network, so a phone cannot reach it.")
        first = _listening_first(port)
        port = first.getsockname()[1]
        self.sockets = [first, *(_listening(address, port) for address in others)]
        secret, addresses = secrets.token_urlsafe(24), [LOOPBACK, *others]
        self.links = [f"http://{address}:{port}/?token={secret}" for address in addresses]
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._waitress = waitress.create_server(
            create_app(secret, [*addresses, "localhost"]),
            sockets=self.sockets,
            ident="srmdrill",
            max_request_header_size=limits.HEADER_LENGTH,
            max_request_body_size=limits.REQUEST_BYTES,
        )

    def run(self) -> None:
        """Until Ctrl-C."""
        Thread(target=warm_up, args=[_slow_the_first_time()], daemon=True).start()
        self._waitress.run()


def _listening_first(port: int | None) -> socket.socket:
    try:
        return _listening(LOOPBACK, USUAL_PORT if port is None else port)
    except InputError:
        if port is not None:
            raise
        return _listening(LOOPBACK, 0)


def _listening(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        reason = (error.strerror or "").partition(" (")[0]
        raise InputError(f"port {port} cannot be used: {reason}. Try another --port.") from error


def _slow_the_first_time() -> Iterator[Callable[[], object]]:
    for name in environment().list_templates(filter_func=lambda name: name.startswith("web/")):
        yield partial(environment().get_template, name)
    yield _load_the_parser
    for subject in SUBJECTS:
        yield partial(catalogue.select, topics=[subject])
    yield lambda: blocks_html(table_blocks())
    for subject in SUBJECTS:
        yield partial(reference.formulas_on, subject)
    yield partial(render_files, {Path("first.pdf"): _SPECIMEN}, "letter")
    yield _collect_little_and_often


def _load_the_parser() -> None:
    from srmdrill.numbers.arithmetic import parse  # the first page need not wait for lark

    parse("1 + 1")


def _collect_little_and_often() -> None:
    """Unlike a short command, a server must collect its garbage, and no page should wait long."""
    gc.freeze()  # all that is loaded by now stays, and need not be gone through
    gc.set_threshold(10_000, 10, 10)
