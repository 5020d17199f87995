"""Text from a message is displayed as plain text, without markup or control characters."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QLabel, QSystemTrayIcon

from chaffinch_desktop.app.navigation import Notification
from chaffinch_desktop.app.widgets.fitting import MIN_WINDOW_SIZE
from chaffinch_desktop.app.widgets.text import Label
from tests.support.mail import compose_message

MARKUP = '<h1>Hi</h1><img src="https://tracker.example/a.png"> {0} %n &amp;'
CONTROL_CHARACTERS = "\u202e\u2066\x1b\x07"
MALICIOUS_MESSAGE = (
    "From: =?utf-8?q?=3Cb=3EBank=3C/b=3E=E2=80=AE=1B?= <r&d@bank.example>\r\n"
    f"Subject: {MARKUP}{CONTROL_CHARACTERS} 发票\r\n"
    "Content-Type: multipart/mixed; boundary=b\r\n\r\n"
    "--b\r\nContent-Type: text/html; charset=utf-8\r\n\r\n"
    f"<p>&lt;i&gt;Dear&lt;/i&gt; {CONTROL_CHARACTERS}customer</p>"
    '<a href="https://thief.example/login">https://bank.example/</a>\r\n'
    "--b\r\nContent-Type: application/octet-stream\r\n"
    "Content-Disposition: attachment; filename*=utf-8''%3Cu%3Ebill%E2%80%AEfdp.exe\r\n\r\n"
    "nothing\r\n--b--\r\n"
).encode()


def render_tooltip(tooltip):
    document = QTextDocument()
    document.setHtml(tooltip)
    return document.toPlainText().replace("\u200b", "")


def assert_no_control_characters(text):
    assert not set(CONTROL_CHARACTERS) & set(text)


def test_list_preview_tooltips_menus_and_history_escape_message_text(app_launcher, mailbox):
    mailbox.deliver(MALICIOUS_MESSAGE)
    user = app_launcher(mailbox.account)
    user.select_row("Messages", MARKUP)
    user.wait_for_text("<i>Dear</i> customer")
    for text in (f"{MARKUP} 发票", "<b>Bank</b>", "<u>billfdp.exe"):
        assert text in user.get_screen_text()
    assert "“https://bank.example/” → https://thief.example/login" in user.get_screen_text()
    assert_no_control_characters(user.get_screen_text() + user.get_row_texts("Messages")[0])
    rendered = user.find_widget("Message text").toHtml()
    assert "<img" not in rendered
    assert "<a " not in rendered
    tooltip = user.find_widget("Messages").model().index(0, 2).data(Qt.ItemDataRole.ToolTipRole)
    assert render_tooltip(tooltip).startswith(f"{MARKUP} 发票")
    assert "<u>billfdp.exe" in render_tooltip(tooltip)  # quoted by the warning

    user.click_sender_menu_item("Block mail from r&&d@bank.example")
    user.wait_for_text("Your rule blocks mail when the sender is r&d@bank.example")
    user.click_button("Mark as spam")
    user.open_page("History")
    user.wait_for_row("Moves", MARKUP, "<b>Bank</b>")
    assert_no_control_characters(user.get_row_texts("Moves")[0])


def test_label_uses_plain_text_format(prepared_app):
    label = Label(MARKUP + CONTROL_CHARACTERS)
    assert label.text().replace("\u200b", "") == MARKUP
    assert QLabel.textFormat(label) == Qt.TextFormat.PlainText


def test_notification_strips_markup_and_control_characters(app_launcher, monkeypatch):
    notifications = []
    tray = app_launcher().shell.tray
    monkeypatch.setattr(
        QSystemTrayIcon, "showMessage", lambda _, *message: notifications.append(message)
    )
    tray.show_notification(Notification("Title", MARKUP + CONTROL_CHARACTERS))
    assert not set("<>&" + CONTROL_CHARACTERS) & set(notifications[0][1])


def test_long_text_does_not_increase_minimum_window_width(app_launcher, mailbox):
    mailbox.deliver(
        compose_message("長" * 3000, "x" * 200_000, f"{'W' * 900} <{'a' * 60}@example.com>")
    )
    user = app_launcher(mailbox.account)
    user.active_window.resize(*MIN_WINDOW_SIZE)
    user.select_row("Messages", "長")
    user.wait_for_text("xxxx")
    assert user.active_window.layout().minimumSize().width() <= MIN_WINDOW_SIZE[0]
