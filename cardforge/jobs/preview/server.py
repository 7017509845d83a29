"""The preview's web server. It answers on the loopback address, and no request ever names a file."""

import re
import socketserver
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any

from cardforge.jobs.preview.live_deck import LiveDeck
from cardforge.jobs.preview.page import FOLDER, page
from cardforge.model.findings import refusal

_ADDRESS = "127.0.0.1"
_USUAL_PORT = 8470
_SCRIPTS = ("/page.js", "/cards.js", "/bench.js", "/measuring.js")
_ASSETS = {"/page.css": "text/css", **dict.fromkeys(_SCRIPTS, "text/javascript")}
_POLICY = (
    "default-src 'none'; img-src 'self' data:; style-src 'self'; script-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Server(socketserver.ThreadingTCPServer):
    """Not an HTTPServer, which asks the name servers what its address is called."""

    daemon_threads = True
    # On Windows this would let two previews share a port.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64

    def __init__(self, live: LiveDeck, port: int) -> None:
        self.live = live
        super().__init__((_ADDRESS, port), _Handler)

    @property
    def url(self) -> str:
        return f"http://{_ADDRESS}:{self.server_address[1]}/"

    @contextmanager
    def running(self) -> Iterator[None]:
        threading.Thread(target=self.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield
        finally:
            self.shutdown()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


def listening(live: LiveDeck, port: int | None) -> Server:
    """Without a port it takes the usual one, so that an open tab finds it again, or else any."""
    try:
        return Server(live, _USUAL_PORT if port is None else port)
    except OSError as problem:
        if port is None:
            return listening(live, 0)
        message = f"Port {port} cannot be used: {problem.strerror}."
        raise refusal("port-in-use", message, "choose another, or leave out --port") from None


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 60

    def do_GET(self) -> None:
        live, (path, _, query) = self.server.live, self.path.partition("?")
        # Another site can point its own name at this address, and would then be allowed to read the cards.
        if not re.fullmatch(r"(127\.0\.0\.1|localhost)(:\d+)?", self.headers.get("Host", _ADDRESS)):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif path == "/":
            self._send(page(live).encode(errors="replace"), "text/html; charset=utf-8")
        elif path in _ASSETS:
            self._send((FOLDER / path[1:]).read_bytes(), f"{_ASSETS[path]}; charset=utf-8")
        elif seen := re.fullmatch(r"/after/([0-9]{1,9})", path):
            self._send(str(live.wait(int(seen[1]), 25)).encode(), "text/plain")
        elif places := re.fullmatch(r"/in-view/([0-9]{1,6}(?:,[0-9]{1,6}){0,99})", path):
            live.in_view = list(map(int, places[1].split(",")))
            self._send(b"", "text/plain")
        elif (key := re.fullmatch(r"/faces/(\w+)\.png", path)) and (png := live.png(key[1], query)):
            self._send(png, "image/png", "private, max-age=86400, immutable")
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _send(self, body: bytes, media: str, caching: str = "no-store") -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", media)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", caching)
        self.send_header("Content-Security-Policy", _POLICY)
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for the deck's findings."""
