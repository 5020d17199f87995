import socket
import threading
from socketserver import BaseRequestHandler, ThreadingUDPServer
from types import SimpleNamespace

import dns.message
import dns.resolver
import dns.rrset
import pytest

from chaffinch_engine.auth import autoconfig, presets
from chaffinch_engine.auth.discovery import discover_from_host, discover_server
from chaffinch_engine.types.accounts import DiscoveryResult, DiscoverySource, Security, Server
from chaffinch_engine.types.timing import Timing
from tests.support.loopback import HOST, CertificateAuthority
from tests.support.web_server import run_web_server, serve_in_background

ADDRESS = "robin@example.org"
SUBDOMAIN_URL = "autoconfig.example.org/mail/config-v1.1.xml"
WELL_KNOWN_URL = "example.org/.well-known/autoconfig/mail/config-v1.1.xml"
IMAPS, IMAP = "_imaps._tcp.example.org. SRV", "_imap._tcp.example.org. SRV"


def build_server_element(
    host="imap.example.org", port=993, socket_type="SSL", user="%EMAILADDRESS%", server_type="imap"
):
    return (
        f'<incomingServer type="{server_type}"><hostname>{host}</hostname><port>{port}</port>'
        f"<socketType>{socket_type}</socketType><username>{user}</username></incomingServer>"
    )


def build_config_response(*server_elements, encoding="utf-8"):
    text = f"<clientConfig><emailProvider>{''.join(server_elements)}</emailProvider></clientConfig>"
    return 200, {}, text.encode(encoding)


@pytest.fixture
def fake_network(tmp_path, monkeypatch):
    """Resolve every host name to one loopback web server, and use one loopback DNS server."""
    network = SimpleNamespace(pages={}, records={}, contacted=set(), requests=[])

    def handle_request(request):
        network.requests.append(request)
        response = network.pages.get(request.headers["Host"] + request.path, (404, {}, b""))
        return response() if callable(response) else response

    class NameServer(BaseRequestHandler):
        def handle(self):
            data, sock = self.request
            reply = dns.message.make_response(dns.message.from_wire(data))
            [question] = reply.question
            if records := network.records.get(f"{question.name} {question.rdtype.name}"):
                reply.answer = [
                    dns.rrset.from_text(question.name, 60, "IN", question.rdtype, *records)
                ]
            sock.sendto(reply.to_wire(), self.client_address)

    authority = CertificateAuthority(tmp_path)
    context = authority.create_server_context("example.org", "*.example.org", "example.net")
    with (
        run_web_server(handle_request, context) as web_port,
        serve_in_background(ThreadingUDPServer((HOST, 0), NameServer)) as dns_port,
    ):

        def resolve_to_loopback(host, port, *_):
            network.contacted.add((host, port))
            return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (HOST, web_port))]

        def use_name_server(resolver, _):
            resolver.port = dns_port
            resolver.nameservers = [HOST]

        monkeypatch.setattr(socket, "getaddrinfo", resolve_to_loopback)
        monkeypatch.setattr(dns.resolver.Resolver, "read_resolv_conf", use_name_server)
        monkeypatch.setenv("SSL_CERT_FILE", authority.ca_file)
        yield network


@pytest.mark.parametrize(
    ("address", "host", "user"),
    [
        (" Robin@GMail.com ", "imap.gmail.com", "Robin@GMail.com"),
        ("robin@hotmail.co.uk", "outlook.office365.com", "robin@hotmail.co.uk"),
        ("robin@icloud.com", "imap.mail.me.com", "robin"),
        ("robin@web.de", "imap.web.de", "robin"),
        ("robin@gmx.com.br", "imap.gmx.com", "robin@gmx.com.br"),
        ("robin@usa.com", "imap.mail.com", "robin@usa.com"),
        ("robin@magenta.de", "secureimap.t-online.de", "robin@magenta.de"),
        ("robin@sbcglobal.net", "imap.mail.att.net", "robin@sbcglobal.net"),
        ("robin@comcast.net", "imap.comcast.net", "robin@comcast.net"),
        ("robin@verizon.net", "imap.aol.com", "robin@verizon.net"),
        ("robin@yahoo.co.in", "imap.mail.yahoo.com", "robin@yahoo.co.in"),
        ("robin@yahoo.com.sg", "imap.mail.yahoo.com", "robin@yahoo.com.sg"),
        ("10001@qq.com", "imap.qq.com", "10001@qq.com"),
    ],
)
def test_preset_discovery_needs_no_network(address, host, user):
    result = discover_server(address)
    assert (result.source, result.server, result.user) == (
        DiscoverySource.PRESET,
        Server(host),
        user,
    )


def test_all_presets_match_their_domains_and_have_login_help():
    all_presets = presets.load_presets()
    assert any(preset.domains for preset in all_presets)
    for preset in all_presets:
        for domain in preset.domains:
            result = discover_server(f"robin@{domain}")
            assert result.server.host == preset.host
            assert result.password_help
            assert bool(result.oauth_help) == bool(result.oauth_provider)
            assert result.accepts_password or result.oauth_provider


def test_preset_lookup_by_host_excludes_loopback():
    assert "app password" in discover_from_host("IMAP.gmail.com").password_help
    assert not discover_from_host("outlook.office365.com").accepts_password
    assert discover_from_host(HOST) is None


@pytest.mark.parametrize(
    "address", ["", "robin", "@example.org", "robin@", "robin@localhost", "a@example.org/x?"]
)
def test_invalid_address_causes_no_lookup(fake_network, address):
    assert discover_server(address) is None
    assert not fake_network.contacted


@pytest.mark.parametrize(
    ("url", "encoding"), [(SUBDOMAIN_URL, "utf-8-sig"), (WELL_KNOWN_URL, "utf-16")]
)
def test_autoconfig_precedes_dns_and_prefers_tls(fake_network, url, encoding):
    fake_network.records[IMAPS] = ["0 0 993 srv.example.org."]
    fake_network.pages[url] = build_config_response(
        build_server_element(server_type="pop3", port=995),
        build_server_element(port=143, socket_type="STARTTLS"),
        build_server_element("mail.%EMAILDOMAIN%", user="%EMAILLOCALPART%"),
        encoding=encoding,
    )
    expected = DiscoveryResult(DiscoverySource.AUTOCONFIG, Server("mail.example.org"), "robin")
    assert discover_server(ADDRESS) == expected


@pytest.mark.parametrize(
    "response",
    [
        build_config_response(build_server_element(socket_type="plain")),
        build_config_response(
            build_server_element(port=70000),
            build_server_element(port="x"),
            build_server_element("&lt;b&gt;.example.org"),
        ),
        build_config_response(build_server_element(user="robin&#10;x")),
        build_config_response(" " * autoconfig.MAX_DOCUMENT_BYTES, build_server_element()),
        (200, {}, b"<html>Welcome"),
        (200, {}, b'<?xml version="1.0" encoding="unheard-of"?><a/>'),
        (302, {"Location": f"https://{SUBDOMAIN_URL}"}, b""),
    ],
)
def test_cleartext_or_malformed_autoconfig_is_ignored(fake_network, response):
    fake_network.pages[SUBDOMAIN_URL] = response
    assert discover_server(ADDRESS) is None


def test_address_is_not_sent_to_unverified_web_server(fake_network, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    fake_network.pages[SUBDOMAIN_URL] = build_config_response(build_server_element())
    assert discover_server(ADDRESS) is None
    assert not fake_network.requests


@pytest.mark.parametrize(
    ("target", "followed"),
    [
        ("https://www.example.org", True),
        ("http://www.example.org", False),
        ("https://example.net", False),
    ],
)
def test_autoconfig_follows_only_https_redirects_within_domain(fake_network, target, followed):
    host = target.partition("//")[2]
    fake_network.pages[WELL_KNOWN_URL] = (301, {"Location": f"{target}/moved"}, b"")
    fake_network.pages[f"{host}/moved"] = build_config_response(build_server_element())
    assert bool(discover_server(ADDRESS)) == followed
    assert any(name == host for name, _ in fake_network.contacted) == followed


def test_netrc_credentials_are_not_sent(fake_network, isolated_home):
    (isolated_home / ".netrc").write_text("default login robin password hunter2\n")
    discover_server(ADDRESS)
    assert [request.headers.get("Authorization") for request in fake_network.requests] == [
        None,
        None,
    ]


def test_srv_records_are_ordered_by_priority(fake_network):
    fake_network.records[IMAPS] = ["20 0 993 spare.example.org.", "10 0 9930 imap.example.org."]
    expected = DiscoveryResult(DiscoverySource.SRV, Server("imap.example.org", 9930), ADDRESS)
    assert discover_server(ADDRESS) == expected


def test_imap_srv_record_selects_starttls(fake_network):
    fake_network.records = {IMAPS: ["0 0 0 ."], IMAP: ["0 0 143 imap.example.org."]}
    assert discover_server(ADDRESS).server == Server("imap.example.org", 143, Security.STARTTLS)


def test_discovered_host_inherits_preset(fake_network):
    fake_network.records[IMAPS] = ["0 0 993 imap.fastmail.com."]
    result = discover_server(ADDRESS)
    assert (result.source, result.provider_name) == (DiscoverySource.SRV, "Fastmail")


def test_custom_domain_matches_preset_by_mx_record(fake_network):
    fake_network.records["example.org. MX"] = ["0 example-org.mail.protection.outlook.com."]
    assert discover_server(ADDRESS).oauth_provider == "microsoft"
    fake_network.records["example.org. MX"] = ["0 mx.notgoogle.com."]
    assert discover_server(ADDRESS) is None


def test_shared_mx_domain_selects_preset_with_longest_suffix(fake_network):
    for mx_host, imap_host in {
        "mx-apac.mail.gm0.yahoodns.net": "imap.mail.yahoo.com",
        "mx-eu.mail.am0.yahoodns.net": "imap.mail.yahoo.com",
        "mx-aol.mail.gm0.yahoodns.net": "imap.aol.com",
        "mx-att.mail.am0.yahoodns.net": "imap.mail.att.net",
        "mx00.emig.gmx.net": "imap.gmx.net",
        "mx00.gmx.net": "imap.gmx.com",
    }.items():
        fake_network.records["example.org. MX"] = [f"0 {mx_host}."]
        assert discover_server(ADDRESS).server.host == imap_host


def test_unresponsive_web_server_does_not_block_dns_result(fake_network):
    release_event = threading.Event()
    fake_network.pages[SUBDOMAIN_URL] = lambda: (
        release_event.wait() and build_config_response(build_server_element())
    )
    fake_network.records[IMAPS] = ["0 0 993 srv.example.org."]
    timing = Timing(discovery_timeout_seconds=1)
    assert discover_server(ADDRESS, timing).server.host == "srv.example.org"
    release_event.set()
