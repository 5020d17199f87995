"""The loopback HTTP server that receives the OAuth redirect (RFC 8252)."""

import queue
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

RedirectQueue = queue.SimpleQueue[dict[str, str]]


@contextmanager
def listen_for_redirect(state: str) -> Iterator[tuple[int, RedirectQueue]]:
    """Yield the port and a queue of the query parameters of requests whose state equals `state`."""
    redirects = RedirectQueue()

    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            parameters = dict(parse_qsl(urlsplit(self.path).query))
            if parameters.get("state") != state:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            redirects.put(parameters)
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.end_headers()
            self.wfile.write(b"You can close this page and go back to Chaffinch.")

        def log_message(self, format: str, *args: Any) -> None:
            """Disable request logging, which would print the authorization code."""

    # One thread per request, because browsers open speculative connections and send nothing.
    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server.server_address[1], redirects
        finally:
            server.shutdown()
