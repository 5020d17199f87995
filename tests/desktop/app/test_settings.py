import shutil
from contextlib import closing
from dataclasses import replace

import trustme
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication

from chaffinch_desktop.app.system.autostart import get_login_item
from chaffinch_engine.service import Service
from tests.desktop.app.conftest import TRAINING_COUNT_PER_CLASS
from tests.desktop.app.driver import LEFT_BUTTON
from tests.support.app import run_watching_service, write_training_directories
from tests.support.mail import make_near_duplicate, make_spam


def drop_file(widget, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    for event_type in (QDragEnterEvent, QDropEvent):
        event = event_type(
            QPointF(5, 5), actions, data, LEFT_BUTTON, Qt.KeyboardModifier.ShiftModifier
        )
        QApplication.sendEvent(widget, event)
        assert event.dropAction() == Qt.DropAction.CopyAction


def save_account(account, secret=None):
    with closing(Service()) as service:
        service.accounts.add(account, secret)


def get_label_counts(user):
    status = user.service.get_status()
    return status.spam_count, status.ham_count


def test_file_training_backup_reset_and_restore(app_launcher, tmp_path):
    spam_directory, ham_directory = write_training_directories(tmp_path, 12)
    user = app_launcher()
    user.click_button("Cancel")
    user.open_page("Settings")
    user.click_button("Advanced")
    drop_file(user.find_widget("Drop spam here"), spam_directory)
    user.wait_for_text("Learned from 12 spam and 0 good messages")
    (maildir := tmp_path / "maildir").mkdir()
    for part in ("cur", "new", "tmp"):
        (maildir / part).mkdir()
    shutil.copy(spam_directory / "0000.eml", maildir / "cur" / "1:2,S")
    user.click_button("Folder…", description="spam")
    user.select_file(maildir)
    user.wait_for_text("Learned from 1 spam and 0 good messages")
    user.click_button("Files…", description="good mail")
    user.select_file(ham_directory / "0000.eml")
    user.wait_for_text("Learned from 0 spam and 1 good messages")

    user.click_button("Back up…")
    user.select_file(tmp_path / "<b>mine.backup")
    user.wait_for_text("Saved as <b>mine.backup")
    user.click_button("Start over…")
    user.press_keys("Escape")
    assert get_label_counts(user) == (12, 1)
    user.click_button("Start over…")
    user.wait_for_text("Forget everything")
    user.click_button("Start over")
    user.wait_for_text("has forgotten")
    assert get_label_counts(user) == (0, 0)

    user.click_button("Restore…")
    user.select_file(ham_directory / "0000.eml")
    user.click_button("Restore")
    user.wait_for_text("is not a")
    user.click_button("Restore…")
    user.select_file(tmp_path / "<b>mine.backup")
    user.wait_for_text("Restore from <b>mine.backup?")
    user.click_button("Restore")
    user.wait_for_text("has been restored")
    assert get_label_counts(user) == (12, 1)


def test_preference_check_boxes_update_settings(app_launcher):
    user = app_launcher()
    user.click_button("Cancel")
    user.open_page("Settings")
    user.click_button("Tell me now and then how much spam was moved")
    user.wait_for_condition(lambda: not user.service.settings.get().notify_of_spam)
    user.click_button("Bring good mail back from Junk")
    user.wait_for_condition(lambda: not user.service.settings.get().auto_restore)
    user.click_button("Use what Chaffinch already knows about spam")
    user.wait_for_condition(lambda: not user.service.settings.get().use_pretrained)
    user.click_button("Start Chaffinch when I log in")
    user.wait_for_condition(get_login_item().is_enabled)
    user.wait_for_backend()
    user.click_button("Start Chaffinch when I log in")
    user.wait_for_condition(lambda: not get_login_item().is_enabled())


def test_watch_only_mode_and_account_removal_with_erasure(user, mailbox, secret_service):
    user.open_page("Settings")
    user.click_button("Folders…")
    user.find_widget("Other folders")
    user.click_button("Move nothing: only show what looks like spam")
    user.wait_for_text("Folders of")
    user.click_button("Save")
    user.wait_for_text("Watching · moves nothing")
    mailbox.deliver(make_near_duplicate(make_spam(1)))
    user.open_page("Messages")
    user.select_option("Folder", "Inbox")
    user.wait_for_backend()
    user.select_row("Messages", "Spam | ")
    user.wait_for_text("is set to “Move nothing”")

    user.open_page("Settings")
    user.click_button("Remove…")
    user.wait_for_text("Your mail is not touched")
    user.click_button("Also erase what Chaffinch stored and learned from it")
    user.click_button("Remove")
    user.wait_for_text("Add your mail account")
    assert get_label_counts(user) == (0, 0)
    assert (mailbox.count_messages(), mailbox.count_messages("Junk")) == (
        TRAINING_COUNT_PER_CLASS + 1,
        TRAINING_COUNT_PER_CLASS,
    )


def test_changed_password_prompts_for_sign_in(app_launcher, mailbox, dovecot, secret_service):
    save_account(replace(mailbox.account, password_command=""), mailbox.password)
    dovecot.change_password(mailbox, "a new one")
    user = app_launcher()
    user.wait_for_text("Needs you")
    user.click_button("Sign in…")
    user.type_text("Password", "a new one")
    user.wait_for_text("Sign in again")
    user.press_keys("Return")
    user.wait_until_watching()
    assert "a new one" in str(secret_service.list_secrets())
    user.wait_until_text_absent("Sign in…")


def test_renamed_junk_folder_prompts_for_selection(app_launcher, mailbox):
    save_account(mailbox.account)
    mailbox.client.rename_folder("Junk", "Nonsense")
    user = app_launcher()
    user.wait_for_text("Needs you")
    user.click_button("Choose Junk…")
    user.select_option("Move spam to", "Nonsense")
    user.click_button("Save")
    user.wait_until_watching()
    assert user.service.accounts.get_all()[0].junk_folder == "Nonsense"


def test_changed_certificate_blocks_sync_until_trusted(app_launcher, mailbox, tmp_path):
    authority = tmp_path / "authority.pem"
    shutil.copy(mailbox.account.server.ca_file, authority)
    server = replace(mailbox.account.server, ca_file=str(authority))
    save_account(replace(mailbox.account, server=server))
    trustme.CA().cert_pem.write_to_path(authority)
    user = app_launcher()
    user.wait_for_text("Needs you")
    user.click_button("Check the server…")
    user.click_button("Sign in")
    user.click_button("See certificate…")
    user.click_button("Trust this certificate")
    user.wait_until_watching()
    assert user.service.accounts.get_all()[0].server.trusted_fingerprint


def test_retry_starts_watching_after_other_watcher_exits(app_launcher, mailbox):
    with run_watching_service():
        user = app_launcher(mailbox.account)
        user.wait_for_text("already watching")
    user.click_button("Try again")
    user.wait_until_text_absent("already watching")
    user.wait_until_watching()


def test_demo_mode_is_labelled_and_disables_account_and_autostart_controls(app_launcher, mailbox):
    user = app_launcher(mailbox.account, demo=True)
    user.open_page("Settings")
    user.wait_for_text("Demo: made-up mail")
    assert user.active_window.windowTitle() == "Chaffinch (demo)"
    enabled_buttons = {
        button.text() for button in user.find_visible_widgets(QAbstractButton) if button.isEnabled()
    }
    assert not enabled_buttons & {"Add an account…", "Sign-in…", "Start Chaffinch when I log in"}


def test_dismissed_folder_warning_remains_only_in_settings(app_launcher, mailbox):
    mailbox.create_folder("Old spam")
    user = app_launcher(mailbox.account)
    user.wait_for_text("whether mail in “Old spam” is spam")
    user.click_button("Dismiss")
    user.wait_until_text_absent("Old spam")
    user.open_page("Settings")
    user.wait_for_text("whether mail in “Old spam” is spam")
    assert user.get_screen_text().count("whether mail in “Old spam” is spam") == 1
