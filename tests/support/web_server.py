"""A small web server on loopback, for autoconfig documents, OAuth and unsubscribing."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from tests.support.loopback import HOST


class Request(NamedTuple):
    path: str
    parameters: dict[str, str]  # from the query string and the form body
    headers: dict[str, str]
    method: str


@contextmanager
def serve_in_background(server):
    """Run a socketserver in a background thread, and yield its port."""
    server.daemon_threads = True
    with server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


def run_web_server(respond, context=None):
    """`respond` takes a Request and returns (status, headers, body). HTTPS if given a context."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            parameters = dict(parse_qsl(url.query) + parse_qsl(form))
            request = Request(url.path, parameters, dict(self.headers), self.command)
            status, headers, body = respond(request)
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(body)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    server = ThreadingTCPServer((HOST, 0), Handler)
    if context:
        server.socket = context.wrap_socket(server.socket, server_side=True)
    return serve_in_background(server)
