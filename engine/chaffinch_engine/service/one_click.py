"""RFC 8058 one-click unsubscribe requests. The URL comes from a message and is untrusted.

Uses http.client, which has no support for cookies, redirects, proxies or .netrc.
"""

import socket
import threading
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit, urlunsplit

from chaffinch_engine.auth.tls import create_system_context
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.text import Text
from chaffinch_engine.types.timing import DEFAULT_TIMING, Timing

_MAX_CONNECT_ATTEMPTS = 3
_NAT64 = IPv6Network("64:ff9b::/96")
_RETRY_HINT = Text("Try again later, or open the sender's link yourself.")


def post_unsubscribe(url: str, timing: Timing = DEFAULT_TIMING) -> None:
    """POST to `url`. Raise `ChaffinchError` unless the response status is 2xx."""
    parts, timeout_seconds = urlsplit(url), timing.unsubscribe_timeout_seconds
    host = parts.hostname or ""
    if parts.scheme != "https":
        raise ChaffinchError(
            Text("The link to {host} is not secure.", host=host), Text("Block this sender instead.")
        )
    try:
        with (
            _connect_to_public_host(host, parts.port or 443, timeout_seconds) as tcp_socket,
            create_system_context().wrap_socket(tcp_socket, server_hostname=host) as tls_socket,
        ):
            path = urlunsplit(("", "", parts.path or "/", parts.query, ""))
            status = _send_request(
                tls_socket, parts.netloc.rpartition("@")[2], path, timeout_seconds
            )
    except (OSError, HTTPException, ValueError) as error:
        raise ChaffinchError(
            Text("Could not unsubscribe at {host} ({reason}).", host=host, reason=error),
            _RETRY_HINT,
        ) from error
    if not HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        raise ChaffinchError(
            Text("{host} did not accept the request (status {status}).", host=host, status=status),
            _RETRY_HINT,
        )


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        nat64_address = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        if embedded_address := nat64_address or address.ipv4_mapped or address.sixtofour:
            return is_public(embedded_address)
        if address.is_site_local:
            return False
    return address.is_global and not address.is_multicast and not address.is_reserved


def is_same_network(
    local_address: IPv4Address | IPv6Address, remote_address: IPv4Address | IPv6Address
) -> bool:
    """Compare IPv4 addresses or IPv6 /64 prefixes: this host and its LAN may have public ones."""
    return local_address.packed[:8] == remote_address.packed[:8]


def _connect_to_public_host(host: str, port: int, timeout_seconds: float) -> socket.socket:
    """Resolve `host` once, so that the validated address is the one that is connected to."""
    address_infos = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    if not all(is_public(ip_address(info[4][0])) for info in address_infos):
        raise _create_private_host_error(host)
    last_error = OSError("it has no address")
    for family, socket_type, protocol, _, address in address_infos[:_MAX_CONNECT_ATTEMPTS]:
        try:
            with socket.socket(family, socket_type, protocol) as sock:
                sock.settimeout(timeout_seconds)
                sock.connect(address)
                if is_same_network(ip_address(sock.getsockname()[0]), ip_address(address[0])):
                    raise _create_private_host_error(host)
                return sock.dup()
        except OSError as error:
            last_error = error
    raise last_error


def _send_request(sock: socket.socket, host: str, path: str, timeout_seconds: float) -> int:
    def shut_down_socket() -> None:
        with suppress(OSError):
            sock.shutdown(socket.SHUT_RDWR)

    # The socket timeout is per read, so it would not end a response sent one byte at a time.
    deadline = threading.Timer(timeout_seconds, shut_down_socket)
    deadline.daemon = True
    deadline.start()
    try:
        connection = HTTPConnection(host)
        connection.sock = sock
        headers = {
            "Host": host,
            "Content-Type": "application/x-www-form-urlencoded",
            "User-Agent": "Chaffinch",
        }
        connection.request("POST", path, b"List-Unsubscribe=One-Click", headers)
        with closing(connection.getresponse()) as response:
            return response.status
    finally:
        deadline.cancel()


def _create_private_host_error(host: str) -> ChaffinchError:
    return ChaffinchError(
        Text("{host} is on a private or local network, so nothing was sent.", host=host),
        Text("Block this sender instead."),
    )
