"""Notifications and window text for confirmed and suspected false positives."""

import time
from datetime import UTC, datetime

import pytest
from PySide6.QtWidgets import QSystemTrayIcon

from chaffinch_desktop.app.resources import load_icon
from chaffinch_desktop.app.system.tray import add_badge
from chaffinch_desktop.demo.mail_delivery import AuthenticationResults, add_authentication_results
from chaffinch_desktop.demo.sample_mail import OWNER, load_templates, render_sample
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.verdicts.worker import Worker
from tests.desktop.app.conftest import TRAINING_COUNT_PER_CLASS
from tests.support.mail import compose_message, make_near_duplicate, make_spam

CORRESPONDENT = "Ines Varga <ines@studio.example>"


@pytest.fixture
def notification_titles(monkeypatch):
    """The titles of the notifications on a desktop with a tray."""
    titles = []
    monkeypatch.setattr(QSystemTrayIcon, "isSystemTrayAvailable", lambda: True)
    monkeypatch.setattr(QSystemTrayIcon, "showMessage", lambda _, title, *__: titles.append(title))
    return titles


def has_badge(tray, badge):
    expected = add_badge(load_icon("state-watching"), badge)
    return tray.icon().pixmap(22, 22).toImage() == expected.pixmap(22, 22).toImage()


def make_correspondent_message(subject, sender=CORRESPONDENT, checks=AuthenticationResults.PASSED):
    return add_authentication_results(
        compose_message(subject, "See you at ten.", sender, date=datetime.now(UTC)), checks
    )


def test_notification_click_opens_related_message(
    app_launcher, populated_mailbox, notification_titles
):
    mailbox = populated_mailbox
    mailbox.deliver(compose_message("Plans", sender=OWNER, to=CORRESPONDENT), "Sent")
    for n in range(3):
        mailbox.deliver(make_correspondent_message(f"Earlier {n}"), flags=[r"\Seen"])
    user = app_launcher(mailbox.account, background=True)
    tray = user.shell.tray
    user.wait_until_watching()

    mailbox.deliver(make_correspondent_message("The contract"), "Junk")
    user.wait_for_condition(
        lambda: notification_titles == ["1 good message brought back from Junk"]
    )
    tray.messageClicked.emit()
    user.wait_for_row("Moves", "The contract", "Chaffinch brought it back from Junk")
    user.wait_for_text("Your provider had put it in Junk, and Chaffinch brought it back")
    assert "ines@studio.example" in user.find_widget("Why?").toPlainText().split("\n")[2]

    user.press_keys("Ctrl+W")
    # A receipt.
    suspected_ham = render_sample(
        load_templates(spam=False)[2], TRAINING_COUNT_PER_CLASS, datetime.now(UTC)
    )
    mailbox.deliver(suspected_ham, "Junk")
    user.wait_for_condition(lambda: notification_titles[1:] == ["1 message in Junk may be good"])
    user.wait_for_condition(lambda: has_badge(tray, "1"))
    assert not has_badge(tray, "")
    tray.messageClicked.emit()
    user.wait_for_text("it was already in Junk")
    user.wait_for_row("Pages", "To check (1)")
    user.click_button("Not spam")
    user.wait_for_condition(
        lambda: mailbox.find_folders(suspected_ham) == ["INBOX"] and has_badge(tray, "")
    )

    user.open_page("History", "Statistics")
    assert user.find_widget("Provider’s mistakes").accessibleDescription() == (
        "2. Good mail that your provider junked. Chaffinch brought back 1."
    )
    assert user.find_widget("Chaffinch’s mistakes").accessibleDescription().startswith("0.")

    mailbox.deliver(make_correspondent_message("A favour", "Ines Varga <ines.varga@other.example>"))
    mailbox.deliver(
        make_correspondent_message("New bank details", checks=AuthenticationResults.FAILED)
    )
    user.open_page("Messages")
    user.wait_for_row("Messages", "Unsure", "New bank details · ⚠", "In Inbox · Check the sender")
    user.wait_for_row("Messages", "A favour · ⚠", "ines@studio.example", "In Inbox")
    user.select_row("Messages", "A favour")
    user.wait_for_text("It may not be what it seems")
    assert "⚠" in user.find_widget("Message text").toPlainText()
    assert "Signs of good mail" not in user.get_screen_text()


def test_expect_mode_defers_moves_and_notifies_of_junk_arrivals(user, mailbox):
    deferred_spam = make_near_duplicate(make_spam(1))
    user.click_menu_item(user.shell.tray.contextMenu(), "I’m expecting a message")
    user.wait_for_text("You are expecting a message")
    mailbox.deliver(deferred_spam)
    mailbox.deliver(make_near_duplicate(make_spam(2)), "Junk")
    user.wait_for_text("1 message just arrived in Junk")
    user.click_button("Show")
    user.wait_for_text("it was already in Junk")
    user.select_row("Messages", "In Inbox · Spam score")
    user.wait_for_text("while you are expecting a message")
    assert mailbox.find_folders(deferred_spam) == ["INBOX"]
    user.click_button("It has come")
    user.wait_until_text_absent("You are expecting a message")
    user.wait_for_condition(lambda: mailbox.find_folders(deferred_spam) == ["Junk"])
    user.press_keys("Ctrl+Shift+E")
    user.wait_for_text("You are expecting a message")
    user.service.settings.update(expecting_until=time.time() + 0.5)
    user.wait_until_text_absent("You are expecting a message")


def test_pending_relabel_notifies_once_and_rejection_reverts_moves(
    user, mailbox, notification_titles
):
    mailbox.client.select_folder("INBOX")
    mailbox.client.move(mailbox.client.search(), "Junk")
    user.wait_for_text(
        f"{TRAINING_COUNT_PER_CLASS} messages that look like good mail were "
        "moved to Junk. Are they spam?"
    )
    assert notification_titles == ["Chaffinch has a question"]
    assert has_badge(user.shell.tray, "?")
    user.click_button("See them…")
    assert len(user.get_row_texts("Messages that were moved")) == TRAINING_COUNT_PER_CLASS
    user.click_button("No, put them back")
    user.wait_until_text_absent("Are they spam?")
    user.wait_for_condition(lambda: mailbox.count_messages() == TRAINING_COUNT_PER_CLASS)
    assert user.service.get_status().spam_count == TRAINING_COUNT_PER_CLASS


def test_allowing_sender_reverts_auto_junked_message(user, mailbox):
    auto_junked = add_authentication_results(make_near_duplicate(make_spam(1)))
    mailbox.deliver(auto_junked)
    user.select_row("Messages", "Moved to Junk")
    user.click_sender_menu_item("Keep mail from everyone")
    user.wait_for_row("Messages", "Good", "Back from Junk · By your rule")
    assert mailbox.find_folders(auto_junked) == ["INBOX"]
    user.click_button("Undo")
    user.wait_for_condition(lambda: not user.service.rules.get_all())
    user.open_page("History", "Moved mail")
    assert user.wait_for_row("Moves", "Chaffinch took it back out of Junk") == 0


def test_training_failure_is_shown_in_window_and_tray(
    app_launcher, populated_mailbox, notification_titles, monkeypatch
):
    def fail_job(*_):
        raise ChaffinchError("The disk is full.", "Make some room.")

    monkeypatch.setattr(Worker, "run_job", fail_job)
    user = app_launcher(populated_mailbox.account)
    user.wait_for_text("The disk is full. Make some room.")
    user.wait_for_text("Needs you")
    assert user.shell.tray.toolTip().startswith("Chaffinch: Needs you")
    assert notification_titles == ["Chaffinch needs you"]
    assert "Watching" not in user.get_screen_text()
