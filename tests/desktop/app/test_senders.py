"""The Senders page: allowing, blocking and unsubscribing, and address book import."""

from datetime import UTC, datetime

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices

from chaffinch_desktop.demo.mail_delivery import add_authentication_results
from chaffinch_engine.types.errors import ChaffinchError
from tests.desktop.app.conftest import TRAINING_COUNT_PER_CLASS
from tests.support.mail import compose_message
from tests.support.mailbox import get_past_time

LINK = "https://lists.kettle.example/leave/robin"
ONE_CLICK_HEADERS = {
    "List-Unsubscribe": f"<{LINK}>",
    "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    "DKIM-Signature": "d=kettle.example; h=from:list-unsubscribe:list-unsubscribe-post; b=eA==",
}


def make_newsletter(n):
    sender, now = "Kettle News <news@kettle.example>", datetime.now(UTC)
    text = "Our big sale starts this week, with 20% off new pans."
    return add_authentication_results(
        compose_message(f"Issue {n}", text, sender, date=now, headers=ONE_CLICK_HEADERS)
    )


@pytest.fixture
def subscriber(app_launcher, populated_mailbox):
    """The driver of an app whose Inbox has three newsletters, one of them read."""
    for n in range(3):
        populated_mailbox.deliver(make_newsletter(n), flags=[r"\Seen"] if n == 0 else [])
    user = app_launcher(populated_mailbox.account)
    user.wait_until_watching()
    return user


def test_sender_block_clear_and_allow_can_be_undone(subscriber, mailbox):
    subscriber.open_page("Senders")
    subscriber.wait_for_row(
        "Newsletters", "Kettle News · news@kettle.example | Issue", "3 | 1 of 3"
    )
    subscriber.select_row("Newsletters", "Kettle News")
    subscriber.click_button("Block")
    subscriber.wait_for_text("Receipts and codes still reach you")
    subscriber.wait_for_row("Newsletters", "Blocked")
    subscriber.click_button("Clear 3 from Inbox…")
    subscriber.wait_for_text("from Kettle News to your archive?")
    subscriber.click_button("Move to archive")
    subscriber.wait_for_condition(lambda: mailbox.count_messages("Archive") == 3)
    subscriber.wait_for_text("to your archive. Starred mail stays.")
    subscriber.click_button("Undo")
    subscriber.wait_for_condition(lambda: mailbox.count_messages() == TRAINING_COUNT_PER_CLASS + 3)
    subscriber.press_keys("Ctrl+Z")
    subscriber.wait_for_condition(
        lambda: "Blocked" not in str(subscriber.get_row_texts("Newsletters"))
    )

    subscriber.click_button("Keep")
    subscriber.wait_for_row("Newsletters", "Kept")
    subscriber.click_button("Forget my choice")
    subscriber.wait_for_condition(lambda: not subscriber.service.rules.get_all())
    subscriber.open_page("History")
    subscriber.wait_for_row("Moves", "You cleared it from your Inbox")


def test_selected_senders_are_filed_and_cleared_at_once(app_launcher, populated_mailbox):
    mailbox = populated_mailbox
    mailbox.client.delete_folder("Archive")
    mailbox.deliver(make_newsletter(0))
    for n, flags in (1, []), (3, [r"\Flagged"]):
        raw = make_newsletter(n).replace(b"kettle", b"teapot").replace(b"Kettle", b"Teapot")
        mailbox.deliver(raw, flags=flags, date=get_past_time(days=200))
    user = app_launcher(mailbox.account)
    user.wait_until_watching()
    user.open_page("Senders")
    # Rows are ordered by the count in the Inbox, not by recent volume.
    assert user.wait_for_row("Newsletters", "Teapot") < user.wait_for_row("Newsletters", "Kettle N")
    user.select_row("Newsletters", "Kettle News")
    user.select_row("Newsletters", "Teapot News", Qt.KeyboardModifier.ControlModifier)

    user.click_button("Read later…")
    user.wait_for_text("New mailings go to this folder")
    user.type_text("Folder", "Offers")
    user.press_keys("Return")
    user.wait_for_row("Newsletters", "Kettle News", "Read later")
    user.wait_for_row("Newsletters", "Teapot News", "Read later")
    mailbox.deliver(make_newsletter(2))
    user.wait_for_condition(lambda: mailbox.count_messages("Offers") == 1)

    user.click_button("Clear 3 from Inbox…")
    user.wait_for_text("has no archive yet")
    assert "Archive" not in mailbox.list_folder_names()
    user.click_button("Create and move")
    user.wait_for_text("Moved 2 message")
    assert mailbox.count_messages("Archive") == 2
    user.click_button("Undo")
    user.wait_for_condition(lambda: mailbox.count_messages() == TRAINING_COUNT_PER_CLASS + 3)
    user.open_page("History")
    user.wait_for_row("Moves", "Chaffinch filed it in Offers")
    user.wait_for_row("Moves", "You undid a clean-up")


def test_unsubscribe_shows_destination_before_sending(subscriber, monkeypatch):
    def fail_post(url):
        raise ChaffinchError("It did not answer.", "Try again later.")

    posted_urls, opened_urls = [], []
    monkeypatch.setattr(
        QDesktopServices, "openUrl", lambda url: not opened_urls.append(url.toString())
    )
    subscriber.service.senders.post_unsubscribe = posted_urls.append
    subscriber.select_row("Messages", "Issue 2")
    subscriber.click_button("Unsubscribe…")
    subscriber.wait_for_text("Chaffinch will send one request to lists.kettle.example")
    subscriber.wait_for_text(LINK)
    subscriber.press_keys("Return")  # declines
    subscriber.wait_for_backend()
    assert posted_urls == []

    subscriber.service.senders.post_unsubscribe = fail_post
    subscriber.click_button("Unsubscribe…")
    subscriber.click_button("Unsubscribe")
    subscriber.wait_for_text("It did not answer")
    subscriber.click_button("Try another way…")
    subscriber.wait_for_text("Your browser will open a page at lists.kettle.example")
    assert opened_urls == []
    subscriber.click_button("Open the page")
    subscriber.click_button("Undo")
    assert opened_urls == [LINK]

    subscriber.service.senders.post_unsubscribe = posted_urls.append
    subscriber.open_page("Senders")
    subscriber.select_row("Newsletters", "Kettle News")
    subscriber.click_button("Unsubscribe…")
    subscriber.click_button("Unsubscribe")
    subscriber.wait_for_text("You are unsubscribed from Kettle News")
    subscriber.wait_for_row("Newsletters", "Unsubscribed")
    assert posted_urls == [LINK]


def test_address_book_is_imported_and_removed(app_launcher, mailbox, tmp_path):
    address_book_path, invalid_path = tmp_path / "friends.vcf", tmp_path / "notes.txt"
    address_book_path.write_text(
        "BEGIN:VCARD\nVERSION:3.0\nFN:Sam\nEMAIL:sam@example.com\nEND:VCARD\n"
    )
    invalid_path.write_text("Buy milk.\n")
    mailbox.deliver(add_authentication_results(compose_message()))
    user = app_launcher(mailbox.account)
    user.open_page("Senders", "Address book")
    user.click_button("Import…")
    user.select_file(invalid_path)
    user.wait_for_text("notes.txt")
    user.click_button("Import…")
    user.select_file(address_book_path)
    user.wait_for_text("Imported 1 address.")
    user.open_page("Messages")
    user.wait_for_row("Messages", "Good", "Sam Tester", "In your contacts")
    user.open_page("Senders")
    user.select_row("Address books", "friends.vcf")
    user.click_button("Remove")
    user.wait_for_text("No address book has been imported")


def test_block_on_invoice_exempts_transactional_mail(app_launcher, populated_mailbox):
    sender, now = "Paywell <service@paywell.example>", datetime.now(UTC)
    for subject in ("Your receipt", "Invoice from Coin Desk"):
        raw = add_authentication_results(compose_message(subject, "Total: 42.00", sender, date=now))
        populated_mailbox.deliver(raw, flags=[r"\Seen"])
    user = app_launcher(populated_mailbox.account)
    user.wait_until_watching()
    user.open_page("Messages")
    user.select_row("Messages", "Invoice from Coin Desk")
    user.wait_for_text("Why?")

    user.click_sender_menu_item("Block mailings from service@paywell.example")

    user.wait_for_text("If this message is a scam, mark it as spam.")
    assert user.service.rules.get_all() == []
