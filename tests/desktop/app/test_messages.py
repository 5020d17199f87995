from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.desktop.app.conftest import TRAINING_COUNT_PER_CLASS
from tests.desktop.app.driver import LEFT_BUTTON, NO_MODIFIER
from tests.support.mail import compose_message, make_near_duplicate, make_spam

LUNCH_MESSAGE = compose_message("Lunch on Friday", "Shall we try the new place by the river?")
SHED_MESSAGE = compose_message(
    "Garden shed", "The roof felt arrives on Monday.", "Alex Fern <alex@example.net>"
)


def get_highlighted_words(pane):
    cursor, words = pane.textCursor(), ""
    while cursor.movePosition(cursor.MoveOperation.NextCharacter):
        if cursor.charFormat().background().style() != Qt.BrushStyle.NoBrush:
            words += pane.document().characterAt(cursor.position() - 1)
        else:
            words += " "
    return words.split()


def test_auto_junked_message_is_explained_and_can_be_unjunked(user, mailbox):
    auto_junked = make_near_duplicate(make_spam(1))
    mailbox.deliver(auto_junked)
    user.select_row("Messages", "Moved to Junk")
    user.wait_for_text("It looks like spam")
    user.wait_for_text("Signs of spam")
    user.wait_for_text("Caught today: 1")
    words = get_highlighted_words(user.find_widget("Message text"))
    assert words
    assert all(word.lower() in user.find_widget("Why?").toPlainText().lower() for word in words)

    user.press_keys("Ctrl+Shift+J")
    user.wait_for_text("You said that this is not spam")
    user.wait_for_condition(lambda: mailbox.find_folders(auto_junked) == ["INBOX"])
    user.wait_for_row("Messages", "Good", "You rescued it")

    user.open_page("History", "Statistics")
    assert user.find_widget("Chaffinch’s mistakes").accessibleDescription().startswith("1.")
    assert user.find_widget("Provider’s mistakes").accessibleDescription().startswith("0.")
    user.open_page("History", "Moved mail")
    assert user.wait_for_row("Moves", "You marked it as not spam") == 0
    assert user.wait_for_row("Moves", "Chaffinch moved it to Junk · Spam score") == 1
    user.type_text("Search senders and subjects", "no such words")
    user.click_button("Show all moves")
    user.select_row("Moves", "Spam score")
    user.wait_for_text("You said that this is not spam")
    user.click_button("Mark as spam")
    user.wait_for_condition(lambda: mailbox.find_folders(auto_junked) == ["Junk"])


def test_context_menu_marks_multiple_messages_and_undo_reverts(user, mailbox):
    mailbox.deliver(LUNCH_MESSAGE)
    mailbox.deliver(SHED_MESSAGE)
    user.wait_for_row("Messages", "Garden shed")
    user.select_row("Messages", "Lunch on Friday")
    user.select_row("Messages", "Garden shed", Qt.KeyboardModifier.ControlModifier)
    # Shifts the rows; the selection must be unchanged.
    mailbox.deliver(compose_message("A latecomer"))
    user.wait_for_row("Messages", "A latecomer")
    user.wait_for_text("2 messages selected")

    viewport = user.find_widget("Messages").viewport()
    position = viewport.rect().center()
    menu_event = QContextMenuEvent(
        QContextMenuEvent.Reason.Mouse, position, viewport.mapToGlobal(position)
    )
    QApplication.sendEvent(viewport, menu_event)
    user.click_menu_item(QApplication.activePopupWidget(), "Mark as spam")
    user.wait_for_text("Marked 2 messages as spam")
    user.wait_for_condition(
        lambda: (
            mailbox.find_folders(LUNCH_MESSAGE) + mailbox.find_folders(SHED_MESSAGE) == ["Junk"] * 2
        )
    )
    assert mailbox.count_messages("Junk") == TRAINING_COUNT_PER_CLASS + 2

    user.press_keys("Ctrl+Z")
    user.wait_for_condition(
        lambda: (
            mailbox.find_folders(LUNCH_MESSAGE) + mailbox.find_folders(SHED_MESSAGE)
            == ["INBOX"] * 2
        )
    )
    assert user.service.get_status().spam_count == TRAINING_COUNT_PER_CLASS


def test_search_filter_and_sort(user, mailbox):
    mailbox.deliver(LUNCH_MESSAGE)
    user.press_keys("Ctrl+F")
    QTest.keyClicks(QApplication.focusWidget(), "lunch friday tester")
    user.wait_for_text("1 message\n")
    user.wait_for_row("Messages", "Sam Tester · sam@example.com", "Lunch on Friday")
    user.press_keys("Down")
    user.wait_for_text("the new place by the river")
    assert user.find_widget("Messages").hasFocus()
    user.select_option("Folder", "Junk")
    user.wait_for_text("No messages match")
    user.click_button("Show all messages")
    user.wait_for_text(f"{2 * TRAINING_COUNT_PER_CLASS + 1} messages")

    header = user.find_widget("Messages").horizontalHeader()
    position = header.rect().center()
    position.setX(header.sectionPosition(1) + 20)
    QTest.mouseClick(header.viewport(), LEFT_BUTTON, NO_MODIFIER, position)
    user.wait_for_backend()
    senders = [
        line.split(" | ")[1].partition(" · ")[0].lower() for line in user.get_row_texts("Messages")
    ]
    assert senders
    assert senders == sorted(senders)

    user.select_option("Verdict", "Good")
    user.wait_for_backend()
    assert {line.split(" | ")[0] for line in user.get_row_texts("Messages")} == {
        "Good",
        "Not spam-like",
    }


def test_mark_shortcut_is_disabled_on_other_pages(user, mailbox):
    user.select_row("Messages", "In Inbox")
    user.press_keys("Ctrl+5")
    user.wait_for_text("Preferences")
    user.press_keys("Ctrl+J")
    user.wait_for_backend()
    assert user.service.get_status().spam_count == TRAINING_COUNT_PER_CLASS


def test_mark_while_offline_is_applied_after_reconnect(user, mailbox, dovecot):
    mailbox.deliver(LUNCH_MESSAGE)
    user.select_row("Messages", "Lunch on Friday")
    dovecot.stop()
    user.wait_for_text("Offline")
    user.click_button("Mark as spam")
    user.wait_for_row("Messages", "Lunch on Friday", "Waiting to move")
    user.wait_for_text("as soon as it can be")
    dovecot.start()
    user.press_keys("F5")
    user.wait_for_condition(lambda: mailbox.find_folders(LUNCH_MESSAGE) == ["Junk"])
    user.wait_for_text("Watching")


def test_account_selector_filters_messages_and_history(app_launcher, mailbox, new_mailbox):
    second = new_mailbox()
    mailbox.deliver(LUNCH_MESSAGE)
    second.deliver(SHED_MESSAGE)
    user = app_launcher(mailbox.account, second.account)
    user.wait_for_text("2 messages")
    user.select_option("Account", second.account.address)
    user.wait_for_text("1 message\n")
    user.select_row("Messages", "Garden shed")
    user.wait_for_text("not yet seen enough")
    user.click_button("Mark as spam")
    user.wait_for_condition(lambda: second.find_folders(SHED_MESSAGE) == ["Junk"])
    assert mailbox.find_folders(LUNCH_MESSAGE) == ["INBOX"]
    user.open_page("History")
    user.wait_for_row("Moves", f"Garden shed · {second.account.address}")
    user.select_option("Account", mailbox.account.address)
    user.wait_for_text("No moves match")


def test_domain_block_and_bulk_mark_require_confirmation(user, mailbox):
    user.select_row("Messages", "In Inbox")
    user.wait_for_text("Why?")
    user.click_sender_menu_item("Block mail from everyone")
    user.wait_for_text("however good it looks")
    user.press_keys("Escape")
    user.find_widget("Messages").setFocus()
    user.press_keys("Ctrl+A")
    user.press_keys("Ctrl+J")
    user.wait_for_text(f"Mark {2 * TRAINING_COUNT_PER_CLASS} messages at once?")
    user.press_keys("Return")
    user.wait_for_backend()
    assert user.service.rules.get_all() == []
    assert user.service.get_status().spam_count == TRAINING_COUNT_PER_CLASS
