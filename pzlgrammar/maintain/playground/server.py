"""Serves the page to this machine alone, and hands its requests to the workers."""

import json
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from pzlgrammar import limits
from pzlgrammar.maintain.playground.tasks import Json
from pzlgrammar.maintain.playground.worker import Worker

LARGEST_REQUEST = 2 * limits.MIB
_MOST_DRAINED = 64  # requests' worth
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_FILES = {f"/{path.name}": path for path in Path(__file__).with_name("page").iterdir()}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Server(ThreadingHTTPServer):
    def __init__(self, port: int, start: Json) -> None:
        # Writing or a review can take a while, and typing must go on meanwhile.
        self.workers = dict.fromkeys(["read", "draft", "open"], Worker())
        self.workers |= {"write": Worker(), "review": Worker(is_impatient=True)}
        super().__init__(("127.0.0.1", port), _Handler)
        self.start = start
        self.url = f"http://127.0.0.1:{self.server_port}/"
        ending = f":{self.server_port}" if self.server_port != 80 else ""
        self.hosts = [name + ending for name in ("127.0.0.1", "localhost")]

    def server_close(self) -> None:
        super().server_close()
        for worker in self.workers.values():
            worker.close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # such as a page that was closed
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 5

    def parse_request(self) -> bool:
        """Another site can point its own name at this address, or post to it from its page."""
        if not super().parse_request():
            return False
        host, origin = self.headers["Host"], self.headers["Origin"]
        if host in self.server.hosts and origin in (None, f"http://{host}"):
            return True
        self._refuse(HTTPStatus.FORBIDDEN, f"only the page at {self.server.url} is served")
        return False

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        if path == "/start":
            self._send_json(self.server.start)
        elif file := _FILES.get("/index.html" if path == "/" else path):
            self._send(HTTPStatus.OK, _TYPES[file.suffix], file.read_bytes())
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "there is no such page")

    def do_POST(self) -> None:
        task, length = self.path[1:], self.headers.get("Content-Length", "")
        if not (length.isascii() and length.isdecimal() and len(length) < 20):
            return self._refuse(HTTPStatus.LENGTH_REQUIRED, "the request does not say its length")
        if int(length) > LARGEST_REQUEST:
            why = "this is over 2 MiB, too much for this page; the command line reads any size"
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, why)
            return self._drain(int(length))
        body = self.rfile.read(int(length))
        if task not in self.server.workers:
            return self._refuse(HTTPStatus.NOT_FOUND, "there is no such task")
        if self.headers.get_content_type() == "application/json":
            with suppress(ValueError, RecursionError):
                return self._send_json(self.server.workers[task].ask(task, json.loads(body)))
        return self._refuse(HTTPStatus.BAD_REQUEST, "the request is not JSON")

    def _drain(self, length: int) -> None:
        """A browser shows no answer before it has sent all of its request."""
        for start in range(0, length, LARGEST_REQUEST)[:_MOST_DRAINED]:
            self.rfile.read(min(LARGEST_REQUEST, length - start))

    def _refuse(self, status: HTTPStatus, why: str) -> None:
        self._send_json({"failure": f"error: {why}"}, status)

    def _send_json(self, value: Json, status: HTTPStatus = HTTPStatus.OK) -> None:
        self._send(status, "application/json", json.dumps(value).encode())

    def _send(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        self.send_response(status)
        own = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        for name, value in (own | _HEADERS).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        """Every keystroke is a request."""
