import hashlib
import imaplib
import socket
import ssl
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest

from chaffinch_engine.auth.tls import wrap_tls_socket
from chaffinch_engine.types.accounts import Security, Server
from chaffinch_engine.types.errors import ChaffinchError, UntrustedCertificateError
from chaffinch_engine.types.timing import DEFAULT_TIMING, Timing
from tests.support.loopback import HOST, CertificateAuthority
from tests.support.web_server import run_web_server


def run_handshake(server, timing=DEFAULT_TIMING):
    if server.security is Security.STARTTLS:
        imap = imaplib.IMAP4(server.host, server.port, 10)
        imap.xatom("STARTTLS")
        sock = imap.sock
    else:
        sock = socket.create_connection((server.host, server.port), 10)
    with sock, wrap_tls_socket(sock, server, timing) as tls_socket:
        return tls_socket.getpeercert(binary_form=True)


@pytest.fixture(params=["server", "starttls_server"])
def server(request, dovecot):
    return getattr(dovecot, request.param)


def test_system_trust_store_is_default(server, monkeypatch):
    with pytest.raises(UntrustedCertificateError, match="no authority"):
        run_handshake(replace(server, ca_file=""))
    monkeypatch.setenv("SSL_CERT_FILE", server.ca_file)
    assert run_handshake(replace(server, ca_file=""))


def test_reported_fingerprint_can_be_pinned(server):
    with pytest.raises(UntrustedCertificateError) as raised:
        run_handshake(replace(server, ca_file=""))
    fingerprint = raised.value.fingerprint
    certificate = run_handshake(replace(server, ca_file="", trusted_fingerprint=fingerprint))
    digest = hashlib.sha256(certificate).hexdigest()
    assert fingerprint.replace(":", "").lower() == digest
    assert run_handshake(replace(server, ca_file="", trusted_fingerprint=digest))


def test_pinned_fingerprint_mismatch_rejects_ca_signed_certificate(server):
    with pytest.raises(UntrustedCertificateError, match="not the one") as raised:
        run_handshake(replace(server, trusted_fingerprint="00" * 32))
    assert run_handshake(replace(server, trusted_fingerprint=raised.value.fingerprint))


@pytest.mark.parametrize(
    ("name", "validity", "cause"),
    [
        ("other.example", {}, "another server's name"),
        ("localhost", {"not_after": datetime(2020, 1, 1)}, "expired"),
    ],
)
def test_certificate_error_reports_hostname_mismatch_or_expiry(tmp_path, name, validity, cause):
    timing = Timing(certificate_fetch_timeout_seconds=0.1)
    authority = CertificateAuthority(tmp_path)
    with (
        run_web_server(None, authority.create_server_context(name, **validity)) as port,
        pytest.raises(UntrustedCertificateError, match=cause),
    ):
        run_handshake(Server("localhost", port, ca_file=authority.ca_file), timing)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (0x800B0109, "no authority"),
        (0x800B010F, "another server's name"),
        (0x800B0101, "expired"),
        (-67843, "no authority"),
        (0x800B0110, "failed this computer's checks"),
    ],
)
def test_windows_and_macos_verify_codes_are_translated(dovecot, monkeypatch, code, cause):
    def raise_verification_error(*_, **__):
        error = ssl.SSLCertVerificationError()
        error.verify_code, error.verify_message = code, f"Certificate chain policy error {code:#x}"
        raise error

    monkeypatch.setattr("truststore.SSLContext.wrap_socket", raise_verification_error)
    with pytest.raises(UntrustedCertificateError, match=cause):
        run_handshake(replace(dovecot.server, ca_file=""))


def test_ca_file_with_bom_and_crlf_is_accepted(dovecot, tmp_path):
    ca_path = tmp_path / "ca.pem"
    ca_path.write_text(Path(dovecot.server.ca_file).read_text(), "utf-8-sig", newline="\r\n")
    assert run_handshake(replace(dovecot.server, ca_file=str(ca_path)))


@pytest.mark.parametrize(("name", "cause"), [("gone", "No such file"), ("notes", "no PEM")])
def test_unreadable_ca_file_error_includes_path(dovecot, tmp_path, name, cause):
    (tmp_path / "notes").write_text("not a certificate")
    with pytest.raises(ChaffinchError, match=f"{name} cannot be read.*{cause}"):
        run_handshake(replace(dovecot.server, ca_file=str(tmp_path / name)))


def test_tls_on_starttls_port_error_mentions_security_setting(dovecot):
    with pytest.raises(ChaffinchError, match="STARTTLS on 143"):
        run_handshake(replace(dovecot.starttls_server, security=Security.TLS))


def test_disconnect_during_handshake_raises_os_error():
    client_socket, server_socket = socket.socketpair()
    server_socket.shutdown(socket.SHUT_WR)
    with client_socket, server_socket, pytest.raises(OSError):
        wrap_tls_socket(client_socket, Server(HOST))
