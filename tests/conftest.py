"""Shared fixtures: real servers on loopback, and isolation from the user's own data."""

# These need Linux, and tests without the `server` marker also run on Windows and macOS.
__lazy_modules__ = [
    "tests.support.cyrus",
    "tests.support.cyrus_packages",
    "tests.support.dovecot",
    "tests.support.secret_service",
]

import os
import socket
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial

# As in the app; set before NumPy is imported. BLAS threads would compete with other test workers.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import dns.resolver
import keyring.core
import pytest

from chaffinch_engine.auth import presets
from tests.support.authorization_server import AuthorizationServer
from tests.support.cyrus import Cyrus
from tests.support.cyrus_packages import unpack_cyrus
from tests.support.dovecot import Dovecot
from tests.support.dovecot_config import DovecotConfig
from tests.support.engine import engine, new_engine, trained_data_directory
from tests.support.loopback import HOST
from tests.support.mailbox import PASSWORD
from tests.support.proxy import Proxy
from tests.support.secret_service import SecretService

__all__ = ["engine", "new_engine", "trained_data_directory"]


def pytest_addoption(parser):
    parser.addoption(
        "--imap-server",
        choices=("dovecot", "cyrus", "cyrus-altnamespace"),
        default="dovecot",
        help="The server behind `mailbox`. `cyrus` has its folders below `INBOX.`.",
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "server: needs an IMAP server or a Secret Service")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"dovecot_factory", "secret_service"}.intersection(item.fixturenames):
            item.add_marker("server")


@pytest.fixture(autouse=True)
def isolated_home(tmp_path_factory, monkeypatch):
    """An empty HOME and no keyring, for this process and its subprocesses."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("CHAFFINCH_HOME", str(home / "chaffinch"))
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(home))
    for category in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.delenv(f"XDG_{category}_HOME", raising=False)
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={home}/no-bus")
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    # Without cached bytecode, every subprocess would recompile the sources.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(keyring.core, "_keyring_backend", None)
    return home


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """In this process, only loopback names resolve and no DNS server is configured."""
    getaddrinfo = socket.getaddrinfo

    def resolve_loopback_only(host, *arguments, **options):
        if host not in ("localhost", HOST, "::1", None):
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return getaddrinfo(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", resolve_loopback_only)
    monkeypatch.setattr(dns.resolver.Resolver, "read_resolv_conf", lambda *_: None)


@pytest.fixture
def secret_service(isolated_home, monkeypatch):
    """An empty, unlocked keyring, for this process and its subprocesses."""
    with SecretService() as service:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", service.address)
        monkeypatch.delenv("PYTHON_KEYRING_BACKEND")
        yield service


@pytest.fixture(scope="session")
def dovecot_factory(pytestconfig):
    """A function that returns this worker's cached `--imap-server` for a DovecotConfig."""
    with ExitStack() as servers:
        create_server = Dovecot
        if (name := pytestconfig.getoption("imap_server")) != "dovecot":
            installation = servers.enter_context(unpack_cyrus())
            create_server = partial(Cyrus, installation, classic_namespace=name == "cyrus")
        yield cache(lambda config: servers.enter_context(create_server(config)))


@pytest.fixture
def new_mailbox(dovecot_factory):
    """A function that creates a new user. Its keyword arguments are DovecotConfig fields."""
    with ExitStack() as mailboxes:

        def create_mailbox(password=PASSWORD, **config_fields):
            dovecot = dovecot_factory(DovecotConfig(**config_fields))
            dovecot.start()  # an earlier test may have left it stopped
            mailbox = dovecot.create_mailbox(password)
            mailboxes.callback(mailbox.close)
            return mailbox

        yield create_mailbox


@pytest.fixture
def mailbox(new_mailbox):
    """A fresh user with an empty INBOX, Junk, Trash, Sent, Drafts and Archive."""
    return new_mailbox()


@pytest.fixture
def dovecot(mailbox):
    """The server that hosts `mailbox`."""
    return mailbox.host


@pytest.fixture
def proxy(mailbox):
    """A proxy between `mailbox.account` and its server. `mailbox.client` bypasses it."""
    with Proxy(mailbox.host) as proxy:
        mailbox.account = replace(mailbox.account, server=proxy.server)
        yield proxy


@pytest.fixture(scope="session")
def running_authorization_server(tmp_path_factory):
    with AuthorizationServer(tmp_path_factory.mktemp("oauth")) as server:
        yield server


@pytest.fixture
def authorization_server(running_authorization_server, monkeypatch):
    """Replaces the OAuth endpoints of Microsoft and Google, in this process."""
    server = running_authorization_server
    server.reset()
    local_providers = {
        key: server.override_endpoints(provider)
        for key, provider in presets.load_oauth_providers().items()
    }
    monkeypatch.setattr(presets, "load_oauth_providers", lambda: local_providers)
    monkeypatch.setenv("SSL_CERT_FILE", server.authority.ca_file)
    return server


@pytest.fixture
def oauth_mailbox(authorization_server, new_mailbox):
    """A mailbox whose account signs in through `authorization_server`."""
    mailbox = new_mailbox(oauth_introspection_url=authorization_server.introspection_url)
    mailbox.account = replace(
        mailbox.account, password_command="", oauth=authorization_server.client
    )
    return mailbox
