"""Core scenarios on a simulation of each provider, and on pymap, an independent server."""

import threading
from contextlib import closing
from dataclasses import replace

import pytest

from chaffinch_desktop.demo.server import DemoServer
from chaffinch_engine.sync.state.transitions import (
    EXPLICIT_HAM,
    EXPLICIT_SPAM,
    INFERRED_HAM,
    INFERRED_SPAM,
)
from chaffinch_engine.types.errors import UntrustedCertificateError
from chaffinch_engine.types.timing import Timing
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.imap_server import ImapServer
from tests.support.mail import compose_message
from tests.support.mailbox import Mailbox
from tests.support.providers import PROVIDERS, ProviderProfile
from tests.support.waiting import wait_until

pytestmark = pytest.mark.usefixtures("disabled_retraining")

PYMAP = ProviderProfile((("Junk", ""), ("Trash", "")))


class PymapServer(DemoServer):
    encode_folder_name = ImapServer.encode_folder_name
    decode_folder_name = ImapServer.decode_folder_name


def sign_in_with_browser(engine, request):
    server, address = (
        request.getfixturevalue("authorization_server"),
        engine.mailbox.account.address,
    )
    accounts = engine.service.accounts
    secret = accounts.sign_in_with_browser(
        server.client, address, server.visit_url, threading.Event()
    )
    engine.add_account(secret, password_command="", oauth=server.client)


def sign_in_with_local_part(engine, _):
    engine.add_account(user=engine.mailbox.account.address.partition("@")[0])


def sign_in_with_pinned_certificate(engine, _):
    server = replace(engine.mailbox.host.starttls_server, ca_file="")
    with pytest.raises(UntrustedCertificateError) as error_info:
        engine.add_account(server=server)
    engine.add_account(server=replace(server, trusted_fingerprint=error_info.value.fingerprint))


SIGN_IN_BY_PROVIDER = {
    "Outlook": sign_in_with_browser,
    "iCloud": sign_in_with_local_part,
    "Proton Bridge": sign_in_with_pinned_certificate,
}


@pytest.fixture(params=[*PROVIDERS, "pymap"])
def provider_name(request):
    return request.param


@pytest.fixture
def junk_folder(provider_name):
    return PROVIDERS.get(provider_name, PYMAP).folders[0][0]


@pytest.fixture
def trash_folder(provider_name):
    return PROVIDERS.get(provider_name, PYMAP).folders[1][0]


@pytest.fixture
def mailbox(provider_name, request, new_mailbox, tmp_path):
    if provider_name == "pymap":
        with (
            PymapServer(tmp_path) as server,
            closing(Mailbox(server, server.account.address, server.password)) as mailbox,
        ):
            yield mailbox
        return
    settings = dict(PROVIDERS[provider_name].settings)
    if provider_name == "Outlook":
        server = request.getfixturevalue("authorization_server")
        settings["oauth_introspection_url"] = server.introspection_url
    yield new_mailbox(folders=PROVIDERS[provider_name].folders, **settings)


@pytest.fixture
def engine(provider_name, request, mailbox, new_engine):
    """An Engine whose account is added but not yet synced."""
    engine = new_engine(mailbox, set_up=False)
    PROVIDERS.get(provider_name, PYMAP).install_quirks(engine.proxy)
    SIGN_IN_BY_PROVIDER.get(provider_name, lambda *_: engine.add_account())(engine, request)
    return engine


def test_backfill_labels_existing_mail_and_new_spam_is_junked(engine, mailbox, junk_folder):
    mailbox.deliver(make_new_spam(0), junk_folder)
    mailbox.deliver(make_new_ham(0), flags=[r"\Seen"])
    mailbox.deliver(unread := compose_message())
    engine.sync()
    assert engine.get_label(unread) is None
    assert (engine.get_label(make_new_spam(0)), engine.get_label(make_new_ham(0))) == (
        INFERRED_SPAM,
        INFERRED_HAM,
    )

    mailbox.deliver(make_new_ham(1))
    assert engine.get_label(engine.deliver_and_assert_junked(make_new_spam(1), junk_folder)) is None
    assert [(raw, flags) for raw, flags, _ in mailbox.fetch_all_messages("INBOX")] == [
        (make_new_ham(0), {r"\Seen"}),
        (unread, set()),
        (make_new_ham(1), set()),
    ]
    assert r"\Seen" not in mailbox.fetch_server_message(make_new_spam(1), junk_folder).flags


def test_user_moves_set_labels_except_moves_to_trash(engine, mailbox, junk_folder, trash_folder):
    engine.sync()
    junked = make_new_ham()
    mailbox.deliver(junked)
    unjunked, moved_to_project, trashed, marked = (
        engine.deliver_and_assert_junked(make_new_spam(n), junk_folder) for n in range(4)
    )
    mailbox.create_folder("Projects")
    mailbox.move_message(junked, "INBOX", junk_folder)
    mailbox.move_message(unjunked, junk_folder, "INBOX")
    mailbox.move_message(moved_to_project, junk_folder, "Projects")
    mailbox.move_message(trashed, junk_folder, trash_folder)
    engine.mark_message(marked, is_spam=False)
    engine.sync()
    assert [
        (mailbox.find_folders(raw), engine.get_label(raw))
        for raw in (junked, unjunked, moved_to_project, trashed, marked)
    ] == [
        ([junk_folder], EXPLICIT_SPAM),
        (["INBOX"], EXPLICIT_HAM),
        (["Projects"], None),
        ([trash_folder], None),
        (["INBOX"], EXPLICIT_HAM),
    ]


def test_watcher_junks_spam_after_disconnect_and_detects_unjunk(
    engine, mailbox, provider_name, junk_folder
):
    if provider_name == "NetEase":
        engine.restart_service(Timing(poll_interval_seconds=0.1))
    if provider_name == "pymap":  # its IDLE omits changes made just before the command
        engine.restart_service(Timing(idle_renewal_interval_seconds=0.5))
    engine.start_watching()
    fault = engine.proxy.disconnect_after("UID (MOVE|COPY)")
    mailbox.deliver(make_new_spam())
    engine.wait_until_junked(make_new_spam(), junk_folder)
    mailbox.move_message(make_new_spam(), junk_folder, "INBOX")
    wait_until(lambda: engine.get_label(make_new_spam()) == EXPLICIT_HAM)
    assert mailbox.find_folders(make_new_spam()) == ["INBOX"]
    # Its STARTTLS connection bypasses the proxy.
    assert fault.hit_count or provider_name == "Proton Bridge"
