"""The web server, which only a browser on this machine can use."""

import contextlib
import errno
import hmac
import json
import re
import socketserver
import sys
import threading
from collections.abc import Callable, Iterator
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import parse_qsl

from tts_builder.diagnostics import InputError, Report
from tts_builder.preview.problems import surviving
from tts_builder.preview.routes import Answer, BadQueryError, Query, answer, obey, refusal
from tts_builder.preview.watcher import Watcher

USUAL_PORT = 8420
_LOOPBACK = "127.0.0.1"
_PORTS_TRIED = 20
# Any port, so that a forwarded one works. It is the name that a rebinding attack cannot forge.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_NOT_OURS = refusal(HTTPStatus.FORBIDDEN, "Only the preview's own page may ask for this.")


class _Handler(BaseHTTPRequestHandler):
    server: "Server"
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 60

    def do_GET(self) -> None:
        self._respond(self._answer)

    def do_POST(self) -> None:
        self.close_connection = True  # Until its body has been read.
        self._respond(self._obey)

    def _respond(self, route: Callable[[str, Query], Answer]) -> None:
        if self.server.is_stopped:  # A connection that was kept open outlives the listener.
            self.close_connection = True
            return
        reply = self._guarded(route)
        self.send_response(reply.status)
        caching = "max-age=86400, immutable" if reply.is_lasting else "no-store"
        own = {"Content-Type": reply.content_type, "Content-Length": str(len(reply.body))}
        for name, value in {**_HEADERS, **own, "Cache-Control": caching}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)

    def _guarded(self, route: Callable[[str, Query], Answer]) -> Answer:
        hosts = self.headers.get_all("Host") or []
        if len(hosts) != 1 or not _OWN_HOST.fullmatch(hosts[0]):
            return refusal(HTTPStatus.FORBIDDEN, f"Open the preview as {self.server.url}")
        path, _, query = self.path.partition("?")
        # Another site may link to the page, and no more.
        if path != "/" and self.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
            return _NOT_OURS
        report = Report()
        with surviving(report):
            try:
                return route(path, dict(parse_qsl(query)))
            except BadQueryError as error:
                return refusal(HTTPStatus.BAD_REQUEST, str(error))
        return refusal(HTTPStatus.INTERNAL_SERVER_ERROR, report.errors[0].message)

    def _answer(self, path: str, query: Query) -> Answer:
        return answer(self.server.watcher, path, query)

    def _obey(self, path: str, _: Query) -> Answer:
        watcher, headers = self.server.watcher, self.headers
        if not re.fullmatch(r"\d{1,6}", length := headers.get("Content-Length", "")):
            raise BadQueryError("A request must say how long it is, and be under a megabyte.")
        body, self.close_connection = self.rfile.read(int(length)), False
        has_token = hmac.compare_digest(
            headers.get("Preview-Token", "").encode(), watcher.token.encode()
        )
        if not has_token or headers.get("Origin") != f"http://{headers['Host']}":
            return _NOT_OURS
        with contextlib.suppress(ValueError, RecursionError):
            body = json.loads(body)
        if not isinstance(body, dict):
            raise BadQueryError("A request must be a JSON object.")
        return obey(watcher, path, body)

    def log_message(self, format: str, *args: Any) -> None:
        """Leave the terminal to the builds."""


class Server(socketserver.ThreadingTCPServer):
    watcher: Watcher
    is_stopped = False
    daemon_threads = True
    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # There it would share a port that is in use.

    @property
    def url(self) -> str:
        return f"http://{_LOOPBACK}:{self.server_address[1]}/"

    @contextlib.contextmanager
    def serving(self, watcher: Watcher) -> Iterator[None]:
        self.watcher = watcher
        threading.Thread(target=self.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield
        finally:
            self.is_stopped = True
            watcher.stop()
            self.shutdown()
            self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # A browser hangs up whenever it likes.
            super().handle_error(request, client_address)


def listen(port: int | None) -> Server:
    """Return a server on `port`, or else on the first free one from the usual port up."""
    for candidate in range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            return Server((_LOOPBACK, candidate), _Handler)
        except OSError as error:
            reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
    raise InputError(
        f"cannot serve the preview on port {candidate}: {reason}",
        None,
        "choose another with --port; 0 takes any that is free",
    )
