"""The TLS handshake and certificate verification."""

import hashlib
import socket
import ssl
from contextlib import suppress

import truststore
from imapclient import IMAPClient

from chaffinch_engine.types.accounts import Security, Server
from chaffinch_engine.types.errors import ChaffinchError, UntrustedCertificateError
from chaffinch_engine.types.text import Text
from chaffinch_engine.types.timing import DEFAULT_TIMING, Timing

_NETWORK_ERRORS = (ssl.SSLEOFError, ssl.SSLSyscallError, ssl.SSLZeroReturnError)
# Verification error codes of OpenSSL, Windows and macOS, in that order.
_CAUSES_BY_VERIFY_CODES = {
    (2, 18, 19, 20, 21, 0x800B0109, 0x800B010A, -67843): Text(
        "The certificate of {host} is not trusted: no authority that this computer "
        "knows has signed it."
    ),
    (62, 64, 0x800B010F, -67602): Text(
        "The certificate of {host} is not trusted: it was made for another server's name."
    ),
    (9, 10, 0x800B0101, -67818, -67819): Text(
        "The certificate of {host} is not trusted: it has expired, or is not valid yet."
    ),
    (23, 0x800B010C, 0x80092010, -67820): Text(
        "The certificate of {host} is not trusted: it has been revoked."
    ),
}


def wrap_tls_socket(
    sock: socket.socket, server: Server, timing: Timing = DEFAULT_TIMING
) -> ssl.SSLSocket:
    """Run the TLS handshake within the timeout of `sock`. Network errors propagate as OSError."""
    try:
        tls_socket = _create_context(server).wrap_socket(sock, server_hostname=server.host)
    except ssl.SSLCertVerificationError as error:
        raise UntrustedCertificateError(
            _describe_verification_error(server.host, error),
            Text(
                "Check the server's name and this computer's clock. Trust the certificate only "
                "if you know that it is your server's."
            ),
            _fetch_fingerprint(server, timing.certificate_fetch_timeout_seconds),
        ) from error
    except _NETWORK_ERRORS:
        raise
    except ssl.SSLError as error:
        raise ChaffinchError(
            Text(
                "Port {port} of {host} does not support TLS 1.2 or later.",
                port=server.port,
                host=server.host,
            ),
            Text(
                "Check the port and the security setting: TLS is usually on 993, STARTTLS on 143."
            ),
        ) from error
    if server.trusted_fingerprint:
        _require_pinned_certificate(tls_socket, server)
    return tls_socket


def create_system_context() -> ssl.SSLContext:
    # Not cached: truststore holds a lock during a handshake, so one server would block another.
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _describe_verification_error(host: str, error: ssl.SSLCertVerificationError) -> Text:
    for codes, cause in _CAUSES_BY_VERIFY_CODES.items():
        if error.verify_code in codes:
            return cause.format(host=host)
    reason = error.verify_message.rstrip(".")
    return Text(
        "The certificate of {host} is not trusted: it failed this computer's checks ({reason}).",
        host=host,
        reason=reason,
    )


def _create_context(server: Server) -> ssl.SSLContext:
    if server.trusted_fingerprint:
        return _create_unverified_context()
    if not server.ca_file:
        return create_system_context()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        context.load_verify_locations(server.ca_file)
    except OSError as error:
        reason = (
            Text("it holds no PEM certificate")
            if isinstance(error, ssl.SSLError)
            else error.strerror
        )
        raise ChaffinchError(
            Text(
                "The CA file {ca_file} cannot be read: {reason}.",
                ca_file=server.ca_file,
                reason=reason,
            ),
            Text("Choose a file that has a line with BEGIN CERTIFICATE."),
        ) from error
    return context


def _create_unverified_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def _require_pinned_certificate(tls_socket: ssl.SSLSocket, server: Server) -> None:
    fingerprint = _get_fingerprint(tls_socket)
    if fingerprint.replace(":", "") != server.trusted_fingerprint.replace(":", "").upper():
        tls_socket.close()
        raise UntrustedCertificateError(
            Text(
                "The certificate of {host} is not the one that you chose to trust.",
                host=server.host,
            ),
            Text("Trust the new one only if you know why it changed."),
            fingerprint,
        )


def _get_fingerprint(tls_socket: ssl.SSLSocket) -> str:
    return hashlib.sha256(tls_socket.getpeercert(binary_form=True) or b"").digest().hex(":").upper()


def _fetch_fingerprint(server: Server, timeout_seconds: float) -> str:
    """Reconnect without verification, because a failed handshake exposes no certificate."""
    context, uses_starttls = _create_unverified_context(), server.security is Security.STARTTLS
    with suppress(OSError, IMAPClient.Error):
        client = IMAPClient(
            server.host,
            server.port,
            ssl=not uses_starttls,
            ssl_context=context,
            timeout=timeout_seconds,
        )
        try:
            if uses_starttls:
                client.starttls(context)
            return _get_fingerprint(client.socket())
        finally:
            client.shutdown()
    return ""
