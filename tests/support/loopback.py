"""Ports, certificates and program lookup for the test servers."""

import os
import shutil
import socket
import ssl
from contextlib import ExitStack

import trustme

HOST = "127.0.0.1"


def find_free_ports(port_count):
    """Return distinct ports. The kernel may reassign a port as soon as its socket is closed."""
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server((HOST, 0))) for _ in range(port_count)]
        return [listener.getsockname()[1] for listener in sockets]


def find_free_port():
    return find_free_ports(1)[0]


def require_program(name):
    path = shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
    if not path:
        raise AssertionError(f"The tests need {name}. The README's test command installs it.")
    return path


class CertificateAuthority:
    """A private certificate authority, with its certificate in `ca_file`."""

    def __init__(self, directory):
        self._ca = trustme.CA()
        self.ca_file = str(directory / "ca.pem")
        self._ca.cert_pem.write_to_path(self.ca_file)

    def issue_certificate(self, *names, **validity):
        return self._ca.issue_cert(*(names or ("localhost", HOST)), **validity)

    def create_server_context(self, *names, **validity):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.issue_certificate(*names, **validity).configure_cert(context)
        return context
