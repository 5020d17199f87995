"""Every connection here goes to a server that the test has started on loopback."""

import socket
import time
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from socketserver import BaseRequestHandler, ThreadingTCPServer

import pytest

from chaffinch_engine.service import one_click
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.timing import Timing
from tests.support.loopback import HOST, CertificateAuthority
from tests.support.web_server import run_web_server, serve_in_background

SENDER_HOST = "news.example"


@pytest.fixture
def authority(tmp_path, monkeypatch):
    authority = CertificateAuthority(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", authority.ca_file)
    return authority


@pytest.fixture
def dns_queries(monkeypatch):
    """Resolves every name to loopback without DNS, and lists the queried names."""
    hosts = []

    def resolve_to_loopback(host, port, **_):
        hosts.append(host)
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (HOST, port))]

    monkeypatch.setattr(socket, "getaddrinfo", resolve_to_loopback)
    return hosts


@pytest.fixture
def public_loopback(monkeypatch, dns_queries):
    monkeypatch.setattr(one_click, "is_public", lambda address: str(address) == HOST)
    monkeypatch.setattr(one_click, "is_same_network", lambda *_: False)


@pytest.fixture
def sender_server_factory(authority):
    """A function that starts an HTTPS server and returns its port and its request list."""
    with ExitStack() as servers:

        def start_server(status=200, headers=None, name=SENDER_HOST):
            requests = []

            def respond(request):
                requests.append(request)
                return status, headers or {}, b"Bye"

            context = authority.create_server_context(name)
            return servers.enter_context(run_web_server(respond, context)), requests

        yield start_server


@pytest.mark.usefixtures("public_loopback")
def test_request_has_only_one_click_body_and_fixed_headers(
    sender_server_factory, dns_queries, isolated_home, monkeypatch
):
    port, requests = sender_server_factory(headers={"Set-Cookie": "who=you"})
    (isolated_home / ".netrc").write_text(f"machine {SENDER_HOST} login me password secret\n")
    proxy_port, proxied_requests = sender_server_factory()
    monkeypatch.delenv("no_proxy")
    monkeypatch.setenv("https_proxy", f"https://{HOST}:{proxy_port}")

    for _ in range(2):
        one_click.post_unsubscribe(f"https://me:secret@{SENDER_HOST}:{port}/out?token=7#part")

    assert requests[0] == requests[1]
    assert requests[0].method == "POST"
    assert requests[0].path == "/out"
    assert requests[0].parameters == {"token": "7", "List-Unsubscribe": "One-Click"}
    assert requests[0].headers == {
        "Host": f"{SENDER_HOST}:{port}",
        "Accept-Encoding": "identity",
        "Content-Length": "26",
        "Content-Type": "application/x-www-form-urlencoded",
        "User-Agent": "Chaffinch",
    }
    assert proxied_requests == []
    assert dns_queries == [SENDER_HOST, SENDER_HOST], (
        "a second lookup per request would allow DNS rebinding"
    )


@pytest.mark.usefixtures("public_loopback")
@pytest.mark.parametrize("status", [302, 307, 404, 500])
def test_redirect_and_error_statuses_fail_without_second_request(sender_server_factory, status):
    port, requests = sender_server_factory(status, {"Location": "/elsewhere"})
    with pytest.raises(ChaffinchError, match=f"status {status}"):
        one_click.post_unsubscribe(f"https://{SENDER_HOST}:{port}/out")
    assert [request.path for request in requests] == ["/out"]


@pytest.mark.usefixtures("public_loopback")
@pytest.mark.parametrize(("scheme", "cause"), [("https", "certificate"), ("http", "not secure")])
def test_request_requires_verified_https(sender_server_factory, scheme, cause):
    port, requests = sender_server_factory(name="other.example")
    with pytest.raises(ChaffinchError, match=cause):
        one_click.post_unsubscribe(f"{scheme}://{SENDER_HOST}:{port}/out")
    assert requests == []


@pytest.mark.usefixtures("public_loopback")
def test_slow_response_times_out(authority):
    class SlowHandler(BaseRequestHandler):
        def handle(self):
            with suppress(OSError):
                for _ in range(1000):
                    self.request.sendall(b"H")
                    time.sleep(0.02)
                finished.append(True)

    finished = []
    server = ThreadingTCPServer((HOST, 0), SlowHandler)
    server.socket = authority.create_server_context(SENDER_HOST).wrap_socket(
        server.socket, server_side=True
    )
    timing = Timing(unsubscribe_timeout_seconds=0.4)
    with (
        serve_in_background(server) as port,
        pytest.raises(ChaffinchError, match="Could not unsubscribe"),
    ):
        one_click.post_unsubscribe(f"https://{SENDER_HOST}:{port}/", timing)
    assert not finished


@pytest.mark.usefixtures("dns_queries")
@pytest.mark.parametrize("host", [SENDER_HOST, HOST])
def test_local_address_is_rejected_before_connecting(host):
    with socket.create_server((HOST, 0)) as listener:
        with pytest.raises(ChaffinchError, match="private or local"):
            one_click.post_unsubscribe(f"https://{host}:{listener.getsockname()[1]}/")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.usefixtures("dns_queries")
def test_own_public_address_is_rejected(sender_server_factory, monkeypatch):
    monkeypatch.setattr(one_click, "is_public", lambda address: str(address) == HOST)
    port, requests = sender_server_factory()
    with pytest.raises(ChaffinchError, match="private or local"):
        one_click.post_unsubscribe(f"https://{SENDER_HOST}:{port}/")
    assert requests == []


def test_public_and_same_subnet_address_predicates():
    """The predicates only inspect the addresses. No connection is made."""
    private = """0.0.0.0 127.0.0.2 10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1
        255.255.255.255 :: ::1 fe80::1 fd00::1 fec0::1 ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1
        64:ff9b::10.0.0.1 2002:a00:1::"""
    public = "11.0.0.1 2a00::1 ::ffff:11.0.0.1 64:ff9b::11.0.0.1"
    addresses = f"{private} {public}".split()
    assert [
        address for address in addresses if one_click.is_public(ip_address(address))
    ] == public.split()
    assert one_click.is_same_network(ip_address("2a00::1"), ip_address("2a00::2"))
    assert not one_click.is_same_network(ip_address("2a00::1"), ip_address("2a00:0:0:1::1"))
    assert not one_click.is_same_network(ip_address("11.0.0.1"), ip_address("11.0.0.2"))
