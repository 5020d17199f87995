"""Rejected passwords, throttling, locked keyrings, revoked tokens and untrusted servers."""

import threading
import time
from dataclasses import replace

import pytest

from chaffinch_engine.sync import backoff
from chaffinch_engine.types.errors import (
    ChaffinchError,
    ImapDisabledError,
    KeyringUnavailableError,
    ServerBusyError,
    SignInRejectedError,
    UntrustedCertificateError,
)
from chaffinch_engine.types.status import Activity
from chaffinch_engine.types.timing import Timing
from tests.support.engine import make_new_spam
from tests.support.waiting import wait_until

pytestmark = pytest.mark.usefixtures("disabled_retraining")

# Shortens every backoff delay except the one after a rejected password or token.
SHORT_BACKOFF = Timing(
    max_reconnect_delay_seconds=0.02, initial_unknown_user_retry_delay_seconds=0.05
)


@pytest.fixture
def short_backoff(engine):
    engine.restart_service(SHORT_BACKOFF)


def test_rejected_password_is_reported_and_not_retried_immediately(engine, mailbox, short_backoff):
    engine.start_watching()
    mailbox.host.change_password(mailbox, "changed")
    engine.proxy.reset_counts()
    engine.proxy.disconnect_all()
    engine.wait_for_activity(Activity.ACTION_REQUIRED)
    engine.service.reconnect_all()
    time.sleep(0.3)
    assert isinstance(engine.account_status.error, SignInRejectedError)
    assert len(engine.proxy.find_commands("LOGIN")) == 1

    mailbox.deliver(make_new_spam())
    engine.add_account(password_command="echo changed")
    engine.wait_until_junked(make_new_spam())


def test_previously_accepted_password_is_retried_with_long_backoff(engine, mailbox):
    delays = [backoff.compute_delay(SignInRejectedError("No.", "Ask."), n) for n in range(16)]
    assert sum(delays[:3]) > 20 * 60
    assert sum(delays) > 86_400
    engine.restart_service(Timing(max_sign_in_retry_delay_seconds=0.02))
    engine.proxy.stub_response("LOGIN", "NO [AUTHENTICATIONFAILED] Invalid credentials", times=2)
    mailbox.deliver(make_new_spam())
    engine.service.start()
    engine.wait_until_junked(make_new_spam())


def test_proton_bridge_startup_errors_are_retried_without_alert(engine, mailbox, short_backoff):
    activities = set()
    engine.service.subscribe(lambda _: activities.add(engine.account_status.activity))
    engine.proxy.disconnect_before("CAPABILITY", times=6)  # must not lengthen the later backoff
    engine.proxy.stub_response("LOGIN", "NO no such user", times=2)
    mailbox.deliver(make_new_spam())
    engine.service.start()
    engine.wait_until_junked(make_new_spam())
    assert Activity.ACTION_REQUIRED not in activities


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("LOGIN", "NO User is authenticated but not connected."),
        ("LIST", "BAD User is authenticated but not connected."),
        ("SELECT", "BAD User is authenticated but not connected."),
        ("LOGIN", "NO [ALERT] Your account is not enabled for IMAP use."),
    ],
)
def test_disabled_imap_is_reported_until_enabled(engine, short_backoff, command, status):
    engine.proxy.stub_response(command, status)
    engine.service.start()
    engine.wait_for_activity(Activity.ACTION_REQUIRED)
    assert isinstance(engine.account_status.error, ImapDisabledError)
    assert "Switch IMAP on" in engine.account_status.error.hint
    engine.proxy.clear_faults()
    engine.wait_for_activity(Activity.WATCHING)


def test_bye_response_to_login_is_sign_in_rejection(engine):
    engine.proxy.rewrite_responses("LOGIN", lambda _: b"* BYE Authentication failed\r\n")
    assert isinstance(engine.try_sync(), SignInRejectedError)


@pytest.mark.parametrize(
    "status",
    [
        "NO [UNAVAILABLE] Temporary authentication failure",
        "NO [LIMIT] LOGIN Rate limit hit",
        "NO [ALERT] Too many simultaneous connections. (Failure)",
        "BAD Request is throttled. Suggested Backoff Time: 5000 milliseconds",
        "NO Server Unavailable. 15",
    ],
)
def test_login_throttling_is_server_busy_error(engine, status):
    engine.proxy.stub_response("LOGIN", status, times=1)
    error = engine.try_sync()
    assert isinstance(error, ServerBusyError)
    assert backoff.compute_delay(error, 0) >= 2.5


def test_disconnect_during_login_is_connection_error(engine):
    engine.proxy.disconnect_after("LOGIN")
    assert "was lost" in engine.try_sync().cause


@pytest.mark.parametrize("password", ["pässwörd 密码", 'a "quoted" \\ {5}'])
def test_login_accepts_non_ascii_and_special_characters(new_mailbox, new_engine, password):
    mailbox = new_mailbox(password)
    new_engine(mailbox, password_command="", secret=password).deliver_and_assert_junked(
        make_new_spam()
    )


def test_sign_in_resumes_after_keyring_unlock(mailbox, new_engine, secret_service):
    engine = new_engine(mailbox, set_up=False, timing=SHORT_BACKOFF)
    account = replace(mailbox.account, server=engine.proxy.server, password_command="")
    engine.service.accounts.add(account, mailbox.password)
    engine.sync()
    secret_service.lock()
    engine.proxy.reset_counts()
    engine.service.start()
    engine.wait_for_activity(Activity.ACTION_REQUIRED)
    assert isinstance(engine.account_status.error, KeyringUnavailableError)
    assert not engine.proxy.commands

    mailbox.deliver(make_new_spam())
    secret_service.unlock()
    engine.wait_until_junked(make_new_spam())


def test_password_is_not_written_to_disk_without_keyring(mailbox, new_engine, isolated_home):
    engine = new_engine(mailbox, set_up=False)
    with pytest.raises(KeyringUnavailableError, match="no safe password storage"):
        engine.service.accounts.add(replace(mailbox.account, password_command=""), mailbox.password)
    assert engine.service.accounts.get_all() == []
    files = [
        path
        for directory in (engine.data_directory, isolated_home)
        for path in directory.rglob("*")
    ]
    assert any(path.is_file() for path in files)
    assert not any(
        mailbox.password.encode() in file.read_bytes() for file in files if file.is_file()
    )


def test_access_token_is_refreshed_until_revoked(
    oauth_mailbox, new_engine, authorization_server, secret_service
):
    engine = new_engine(oauth_mailbox, set_up=False, timing=SHORT_BACKOFF)
    account = replace(oauth_mailbox.account, server=engine.proxy.server)

    def sign_in():
        accounts, browser = engine.service.accounts, authorization_server.visit_url
        secret = accounts.sign_in_with_browser(
            account.oauth, account.address, browser, threading.Event()
        )
        accounts.add(account, secret)

    sign_in()
    engine.start_watching()
    authorization_server.access_tokens.clear()
    engine.proxy.disconnect_all()
    oauth_mailbox.deliver(make_new_spam(0))
    engine.wait_until_junked(make_new_spam(0))

    authorization_server.revoke_all_tokens()
    engine.proxy.disconnect_all()
    wait_until(lambda: isinstance(engine.account_status.error, SignInRejectedError))
    oauth_mailbox.deliver(make_new_spam(1))
    sign_in()
    engine.wait_until_junked(make_new_spam(1))


def test_password_is_not_sent_until_certificate_is_trusted(mailbox, new_engine):
    engine = new_engine(mailbox, set_up=False)
    unknown = replace(engine.proxy.server, ca_file="")
    with pytest.raises(UntrustedCertificateError) as error_info:
        engine.add_account(server=unknown)
    trusted = replace(unknown, trusted_fingerprint=error_info.value.fingerprint)
    with pytest.raises(UntrustedCertificateError, match="not the one"):
        engine.add_account(server=replace(trusted, port=mailbox.host.server.port))
    assert not engine.proxy.find_commands("LOGIN|AUTHENTICATE")
    engine.add_account(server=trusted)
    assert engine.proxy.find_commands("LOGIN")


def test_password_is_not_sent_without_starttls(dovecot_factory, mailbox, new_engine):
    cleartext = dovecot_factory(replace(mailbox.host.config, tls=False))
    engine = new_engine(mailbox, set_up=False)
    with pytest.raises(ChaffinchError, match="does not offer encryption"):
        engine.add_account(server=cleartext.starttls_server)
    # Dovecot's startup check made the other connection.
    wait_until(lambda: cleartext.read_log().count("no auth attempts") == 2)
