"""Bad and oversized requests at a real server on loopback, which has little memory to spare."""

import os
import socket
import subprocess
import sys
from contextlib import suppress
from http.client import HTTPResponse
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

from srmdrill import limits
from tests.web.visitor import tallies

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory")

MEMORY = 700 * 2**20
CPU_SECONDS = 10  # not a measure of speed: it ends a run that would go on for ever
NEARLY = limits.REQUEST_BYTES - 100
CHUNKED = "Transfer-Encoding: chunked"
SHEET = "0" * 12


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


class Caller:
    """It writes its requests by hand, since a client would put them right."""

    def __init__(self, link):
        self.link = urlsplit(link)

    def send(self, data):
        with socket.create_connection((self.link.hostname, self.link.port), CPU_SECONDS) as line:
            with suppress(ConnectionError):  # refused before it was all sent
                line.sendall(data)
            reply = HTTPResponse(line)
            reply.begin()
            return reply

    def ask(self, address, *headers, body=b"", method="POST"):
        start = f"{method} {address}?{self.link.query} HTTP/1.1\r\nHost: {self.link.netloc}"
        return self.send("\r\n".join([start, *headers, "\r\n"]).encode() + body)

    def post(self, address, body, kind="application/x-www-form-urlencoded"):
        body = body if isinstance(body, bytes) else urlencode(body, doseq=True, safe="(,").encode()
        return self.ask(address, f"Content-Type: {kind}", f"Content-Length: {len(body)}", body=body)


@pytest.fixture
def caller(folder):
    # Each thread's own arena would reserve 64 MB of the cap, and use little of it.
    settings = {"MALLOC_ARENA_MAX": "1", "PYTHONPATH": str(Path(__file__).parents[2])}
    with subprocess.Popen(
        [sys.executable, "-m", "srmdrill", "serve", "--no-open", "--port", "0"],
        env=os.environ | settings,
        preexec_fn=cap,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            yield Caller(server.stdout.readline().strip())
        finally:
            server.kill()
        assert "Traceback" not in server.stderr.read()


def test_each_is_refused_and_the_server_goes_on(caller):
    send, ask, post = caller.send, caller.ask, caller.post
    problem = post("/drill", {"family": "wcss"}).getheader("Location").partition("?")[0]
    assert post("/worksheets", {"id": SHEET, "count": 1, "topics": "pca"}).status == 303
    assert post("/exam", {"count": 1, "topics": "pca"}).status == 303
    assert post("/exam/1/change", b"answer=%FF%00").status == 400
    assert send(bytes(range(256)) + b"\r\n\r\n").status == 400
    assert send(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").status == 403
    assert ask("/", method="DELETE").status == 405
    assert ask("/drill", "Content-Length: -1").status == 400
    assert ask("/drill", CHUNKED, body=b"x\r\n").status == 400

    chunk = b"%x\r\n%b\r\n" % (NEARLY, b"x" * NEARLY)
    file = b'--b\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\nx\r\n'
    assert ask("/" + "x" * limits.HEADER_LENGTH, method="GET").status == 431
    assert ask("/", "Cookie: " + "x" * limits.HEADER_LENGTH).status == 431
    assert ask(f"/exam/{'9' * 5000}/1", method="GET").status == 404
    assert ask("/drill", f"Content-Length: {2 * MEMORY}").status == 413
    assert ask("/drill", CHUNKED, body=2 * chunk).status == 413
    assert post("/drill", b"x" * (limits.REQUEST_BYTES + 1)).status == 413
    assert post("/drill", file * 5000, "multipart/form-data; boundary=b").status == 413
    assert post("/drill", {"topics": ["pca"] * (NEARLY // 11)}).status == 413
    assert post("/drill", {"count": limits.BROWSER_PROBLEMS + 1}).status == 400

    for address, name, piece in [
        ("/plan", "topics", "pca,"),
        ("/plan", "exam_date", "1"),
        ("/review", "topics", "x"),
        ("/drill", "family", "x"),
        ("/drill", "count", "9"),
        ("/worksheets", "title", "x"),
    ]:
        fields = {"id": "1" * 12, name: piece * (NEARLY // len(piece))}
        assert post(address, fields).status == 400, (address, name)

    # An answer that counted would lead on, with 303. These come back to be typed again.
    for answer in ("(" * NEARLY, "9^9^9^9", b"\xff\xfe"):
        assert post(problem, {"answer": answer}).status == 200
    halves = dict.fromkeys(("1", "1a"), "9" * (NEARLY // 2))
    assert post(f"/worksheets/{SHEET}", halves).status == 200

    assert ask("/", method="GET").status == 200
    assert tallies() == (0, 0, 0)
