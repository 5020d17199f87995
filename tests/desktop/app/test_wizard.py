import threading
from contextlib import suppress

import pytest
from imapclient import IMAPClient
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest

from chaffinch_desktop.app.system.autostart import get_login_item
from tests.desktop.app.conftest import TRAINING_COUNT_PER_CLASS
from tests.support.mail import compose_message, make_ham, make_near_duplicate, make_spam


@pytest.fixture
def trusted_certificate(mailbox, monkeypatch):
    """Adds Dovecot's certificate authority to the default trust store."""
    monkeypatch.setenv("SSL_CERT_FILE", mailbox.account.server.ca_file)


def enter_server(user, account):
    user.type_text("Your email address", account.address)
    user.press_keys("Return")
    user.wait_for_text("could not find the server")
    user.type_text("Incoming server", account.server.host)
    user.type_text("Port", account.server.port)


def sign_in(user, mailbox):
    enter_server(user, mailbox.account)
    user.type_text("Password", mailbox.password)
    user.click_button("Sign in")


def test_setup_then_mark_as_spam(
    app_launcher, populated_mailbox, trusted_certificate, secret_service
):
    mailbox, missed_spam = (
        populated_mailbox,
        compose_message("Partnership idea", "Can we find ten minutes?"),
    )
    user = app_launcher()
    user.wait_for_text("while this computer is awake")
    user.wait_for_text("stores parts of your mail on this computer")
    sign_in(user, mailbox)
    user.wait_for_text("Where should spam go?")
    assert user.find_widget("Move spam to").currentText() == "Junk"
    user.click_button("Start learning")
    user.wait_for_text("Your Inbox looks clean")
    user.click_button("Finish")

    user.wait_for_text("Watching")
    assert mailbox.password in str(secret_service.list_secrets())
    user.wait_for_condition(get_login_item().is_enabled)
    assert user.service.settings.get().daily_digest
    mailbox.deliver(missed_spam)
    user.select_row("Messages", "Partnership idea")
    user.click_button("Mark as spam")
    user.wait_for_condition(lambda: mailbox.find_folders(missed_spam) == ["Junk"])
    user.wait_for_row("Messages", "Partnership idea", "Spam", "You junked it")
    assert user.service.get_status().spam_count == TRAINING_COUNT_PER_CLASS + 1


def test_inbox_cleanup_moves_existing_spam_and_can_be_undone(
    app_launcher, populated_mailbox, trusted_certificate, secret_service
):
    mailbox, inbox_spam = populated_mailbox, make_near_duplicate(make_spam(0))
    mailbox.deliver(inbox_spam)
    user = app_launcher()
    sign_in(user, mailbox)
    user.click_button("Start learning")
    user.wait_for_text("Nothing has been moved yet")
    assert mailbox.find_folders(inbox_spam) == ["INBOX"]

    user.click_button("Move 1 message to Junk")
    user.wait_for_text("Moving 1 message")
    user.wait_for_condition(lambda: mailbox.find_folders(inbox_spam) == ["Junk"])
    user.click_button("Undo")
    user.wait_for_condition(lambda: mailbox.find_folders(inbox_spam) == ["INBOX"])
    user.wait_for_condition(user.service.messages.find_inbox_spam)

    user.click_button("Start Chaffinch when I log in")
    user.click_button("Finish")
    user.click_button("Take a look…")
    user.wait_for_row("Likely spam in your Inbox", "In Inbox")
    user.select_row("Likely spam in your Inbox", "In Inbox")
    user.click_button("Not spam")
    user.wait_for_text("Your Inbox looks clean")
    user.click_button("Done")
    user.wait_until_text_absent("may be spam")
    assert not get_login_item().is_enabled()


def test_closing_during_backfill_saves_options(
    app_launcher, mailbox, trusted_certificate, secret_service
):
    user = app_launcher()
    user.service.settings.update(paused=True)  # keeps the wizard at the backfill step
    sign_in(user, mailbox)
    user.click_button("Start learning")
    user.wait_for_text("Put a daily summary in my Inbox")
    user.click_button("Carry on in the background")
    user.wait_for_condition(get_login_item().is_enabled)
    assert user.service.settings.get().daily_digest


def test_known_provider_shows_server_and_hint_before_sign_in(app_launcher):
    user = app_launcher()
    user.type_text("Your email address", "not an address")
    user.click_button("Continue")
    user.wait_for_text("Enter an address like")
    user.type_text("Your email address", "chaffinch.fiction@gmail.com")
    user.click_button("Continue")
    user.wait_for_text("at imap.gmail.com, over an encrypted connection")
    user.wait_for_text("needs an app password")
    user.click_button("Sign in")
    user.wait_for_text("Enter your password")

    user.click_button("Back")
    user.type_text("Your email address", "chaffinch.fiction@outlook.com")
    user.click_button("Continue")
    user.wait_for_text("App registrations")
    assert "Password" not in [widget.accessibleName() for widget in user.find_visible_widgets()]
    user.click_button("Cancel")
    user.wait_for_text("Add your mail account")


def test_wrong_password_and_missing_keyring_save_no_account(
    app_launcher, mailbox, trusted_certificate
):
    user = app_launcher()
    enter_server(user, mailbox.account)
    user.type_text("Password", "not the password")
    user.click_button("Sign in")
    user.wait_for_text("password")
    user.wait_for_condition(lambda: user.active_window.notice.property("role") == "error")
    user.type_text("Password", mailbox.password)
    user.click_button("Sign in")
    user.click_button("Start learning")
    user.wait_for_text("password storage")
    assert user.service.accounts.get_all() == []


def test_unknown_certificate_is_shown_and_can_be_trusted(app_launcher, mailbox, secret_service):
    user = app_launcher()
    sign_in(user, mailbox)
    user.click_button("See certificate…")
    user.wait_for_text("SHA-256 fingerprint")
    screen_text = user.get_screen_text().replace(":", "").replace("\n", "").lower()
    user.press_keys("Return")  # declines
    user.click_button("See certificate…")
    user.click_button("Trust this certificate")
    user.click_button("Start learning")
    user.wait_for_text("moves no spam until it has seen 10 more good messages")
    [account] = user.service.accounts.get_all()
    assert len(account.server.trusted_fingerprint) >= 64
    assert account.server.trusted_fingerprint.replace(":", "").lower() in screen_text


def test_user_selects_junk_folder_when_detection_fails(
    app_launcher, mailbox, trusted_certificate, secret_service
):
    mailbox.client.delete_folder("Junk")
    for name in ("Rubbish & <b>co", "Family"):
        mailbox.create_folder(name)
    mailbox.deliver(make_spam(0), "Rubbish & <b>co")
    mailbox.deliver(make_ham(0), "Family")
    user = app_launcher()
    sign_in(user, mailbox)
    user.click_button("Start learning")
    user.wait_for_text("could not tell which folder is Junk")
    user.select_option("Move spam to", "Rubbish & <b>co")
    folders = user.find_widget("Other folders")
    folders.setCurrentIndex(folders.model().index(user.wait_for_row("Other folders", "Family"), 1))
    QTest.keyClick(folders, Qt.Key.Key_Space)
    folders.setCurrentIndex(folders.model().index(user.wait_for_row("Other folders", "Family"), 2))
    QTest.keyClick(folders, Qt.Key.Key_Space)
    user.click_button("Move nothing: only show what looks like spam")
    user.click_button("Start learning")
    user.wait_for_text("9 more good messages")
    [account] = user.service.accounts.get_all()
    assert (account.junk_folder, account.watched_folders) == ("Rubbish & <b>co", ("Family",))
    assert account.watch_only


def test_second_account_summary_covers_only_its_folders(
    user, mailbox, new_mailbox, dovecot, trusted_certificate, secret_service
):
    mailbox.deliver(make_near_duplicate(make_spam(0)), flags=[r"\Seen"])
    second, inbox_spam = new_mailbox(), make_near_duplicate(make_spam(1))
    for name in ("Archive", "Family", "Work"):
        with suppress(IMAPClient.Error):  # Archive already exists
            second.create_folder(name)
    dovecot.load_messages(second, [inbox_spam, *map(make_ham, range(100, 112))])
    user.wait_for_text("1 older message that may be spam")
    user.open_page("Settings")
    user.click_button("Put a daily summary in my Inbox")
    user.wait_for_backend()
    user.click_button("Add an account…")
    sign_in(user, second)
    folders = user.find_widget("Other folders")
    folders.setCurrentIndex(folders.model().index(user.wait_for_row("Other folders", "Work"), 1))
    QTest.keyClick(folders, Qt.Key.Key_Space)
    folders.setCurrentIndex(folders.model().index(user.wait_for_row("Other folders", "Archive"), 2))
    QTest.keyClick(folders, Qt.Key.Key_Space)
    items = map(folders.topLevelItem, range(folders.topLevelItemCount()))
    checked_folders = [
        item.text(0) for item in items if item.checkState(2) == Qt.CheckState.Checked
    ]
    assert checked_folders == ["Archive"]
    user.click_button("Start learning")
    user.wait_for_text("too little spam in Junk to measure")
    user.wait_for_text("It has learned from Inbox.")
    assert "daily summary" not in user.get_screen_text()
    user.click_button("Move 1 message to Junk")
    user.wait_for_condition(lambda: second.find_folders(inbox_spam) == ["Junk"])
    assert mailbox.count_messages("Junk") == TRAINING_COUNT_PER_CLASS


def test_backfill_can_be_stopped(
    app_launcher, populated_mailbox, proxy, trusted_certificate, secret_service
):
    resume_fetch = threading.Event()
    proxy.run_before("UID FETCH.*BODY", lambda: resume_fetch.wait(30))
    user = app_launcher()
    sign_in(user, populated_mailbox)
    user.click_button("Start learning")
    user.wait_for_text("Read 0 of")
    user.click_button("Stop early")
    user.wait_for_backend()
    proxy.disconnect_all()  # else the batch in progress would cover this whole small mailbox
    resume_fetch.set()
    user.wait_for_text("Your account is set up")
    user.click_button("Finish")
    user.wait_until_watching()
    status = user.service.get_status()
    assert status.spam_count + status.ham_count < 2 * TRAINING_COUNT_PER_CLASS


def test_oauth_sign_in_through_browser(
    app_launcher, oauth_mailbox, authorization_server, secret_service, monkeypatch
):
    opened_urls = []
    monkeypatch.setattr(
        QDesktopServices, "openUrl", lambda url: opened_urls.append(url.toEncoded())
    )
    user = app_launcher()
    enter_server(user, oauth_mailbox.account)
    user.select_option("Sign in with", "Microsoft, in your browser")
    user.wait_for_text("App registrations")
    user.click_button("Sign in")
    user.wait_for_text("Enter a client ID")
    user.type_text("Client ID", authorization_server.client.client_id)
    user.click_button("Sign in")
    user.wait_for_text("Carry on in your browser")
    user.click_button("Stop")
    user.click_button("Sign in")
    user.wait_for_condition(lambda: len(opened_urls) == 2)
    authorization_server.visit_url(bytes(opened_urls[1].data()).decode())
    user.click_button("See certificate…")
    user.click_button("Trust this certificate")
    user.click_button("Start learning")
    user.click_button("Finish")
    assert len(opened_urls) == 2
    user.wait_until_watching()
    assert (
        user.service.accounts.get_all()[0].oauth.client_id == authorization_server.client.client_id
    )
