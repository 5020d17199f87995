"""Thunderbird-style autoconfig, over HTTPS and at the address's own domain only."""

from collections.abc import Iterator
from urllib.parse import urlencode, urljoin
from xml.etree import ElementTree

import requests
from urllib3.exceptions import HTTPError
from urllib3.util import parse_url

from chaffinch_engine.auth.host_names import normalize_host_name
from chaffinch_engine.auth.https import allow_only_verified_https
from chaffinch_engine.auth.presets import expand_placeholders, is_within_domain
from chaffinch_engine.types.accounts import DiscoveryResult, DiscoverySource, Security, Server

MAX_DOCUMENT_BYTES = 256 * 1024
MAX_REQUESTS = 4
REQUEST_TIMEOUT_SECONDS = 5
SECURITY_BY_SOCKET_TYPE = {"SSL": Security.TLS, "STARTTLS": Security.STARTTLS}


def discover_from_subdomain(address: str, domain: str) -> DiscoveryResult | None:
    return _discover_from_url(f"https://autoconfig.{domain}", address, domain)


def discover_from_well_known_path(address: str, domain: str) -> DiscoveryResult | None:
    return _discover_from_url(f"https://{domain}/.well-known/autoconfig", address, domain)


def _discover_from_url(base_url: str, address: str, domain: str) -> DiscoveryResult | None:
    url = f"{base_url}/mail/config-v1.1.xml?{urlencode({'emailaddress': address})}"
    try:
        config = ElementTree.fromstring(_download_document(url, domain))
    except OSError, HTTPError, ValueError, LookupError, ElementTree.ParseError:
        return None
    candidates = _parse_encrypted_servers(config, address)
    return min(
        candidates,
        key=lambda candidate: candidate.server.security is not Security.TLS,
        default=None,
    )


def _download_document(url: str, domain: str) -> bytes:
    """Return the document, or b"" if there is none. Follow redirects only within `domain`."""
    with requests.Session() as session:
        allow_only_verified_https(session)
        for _ in range(MAX_REQUESTS):
            # Sent by the adapter: the session would add a password from .netrc, and would read
            # the whole body of a redirect.
            with session.get_adapter(url).send(
                requests.Request("GET", url).prepare(),
                stream=True,
                timeout=REQUEST_TIMEOUT_SECONDS,
                proxies=requests.utils.get_environ_proxies(url),
            ) as response:
                if not response.is_redirect:
                    return (
                        response.raw.read(MAX_DOCUMENT_BYTES, decode_content=True)
                        if response.ok
                        else b""
                    )
                url = urljoin(url, response.headers["Location"])
            if not is_within_domain(parse_url(url).host or "", domain):
                break
    return b""


def _parse_encrypted_servers(
    config: ElementTree.Element, address: str
) -> Iterator[DiscoveryResult]:
    for element in config.iterfind("emailProvider/incomingServer[@type='imap']"):
        security = SECURITY_BY_SOCKET_TYPE.get(element.findtext("socketType", "").strip().upper())
        host = normalize_host_name(expand_placeholders(element.findtext("hostname", ""), address))
        port = element.findtext("port", "").strip()
        user = expand_placeholders(element.findtext("username", "").strip(), address) or address
        is_valid_port = port.isdecimal() and len(port) <= 5 and 0 < int(port) < 2**16
        if security and host and is_valid_port and user.isprintable():
            yield DiscoveryResult(
                DiscoverySource.AUTOCONFIG, Server(host, int(port), security), user
            )
