from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.resources import load_icon
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.messages import MessageQuery
from chaffinch_engine.types.status import Activity
from chaffinch_engine.types.timing import Timing
from tests.desktop.app.driver import run_event_loop
from tests.support.mail import make_near_duplicate, make_spam


def render_icon(tray_icon):
    return tray_icon.pixmap(22, 22).toImage()


def find_main_windows():
    return [
        widget for widget in QApplication.topLevelWidgets() if widget.windowTitle() == "Chaffinch"
    ]


def record_notifications(signal):
    notifications = []
    signal.connect(
        lambda notification: notifications.append(f"{notification.title} {notification.text}")
    )
    return notifications


def test_activity_icons_are_distinct(prepared_app):
    states = set(Activity) - {Activity.STOPPED, Activity.CONNECTING}
    images = [render_icon(load_icon(formatting.get_activity_icon_name(state))) for state in states]
    assert not any(image.isNull() for image in images)
    assert all(images.count(image) == 1 for image in images)


def test_pause_from_tray_and_resume_from_window(user, mailbox):
    tray, arrival = user.shell.tray, make_near_duplicate(make_spam(1))
    assert render_icon(tray.icon()) == render_icon(load_icon("state-watching"))
    user.click_menu_item(tray.contextMenu(), "Pause")
    user.wait_for_text("New spam stays in your Inbox")
    user.wait_for_condition(
        lambda: render_icon(tray.icon()) == render_icon(load_icon("state-paused"))
    )
    mailbox.deliver(arrival)
    run_event_loop(1000)
    assert mailbox.find_folders(arrival) == ["INBOX"]
    user.click_button("Resume")
    user.wait_for_condition(lambda: tray.toolTip() == "Chaffinch: Watching\nCaught today: 1")
    assert mailbox.find_folders(arrival) == ["Junk"]


def test_spam_notifications_are_batched_and_can_be_disabled(user, mailbox):
    notifications = record_notifications(user.shell.notifier.spam_summary_ready)

    def deliver_and_trigger_summary(*indices):
        moved_count = user.shell.backend.status.moved_today
        for n in indices:
            mailbox.deliver(make_near_duplicate(make_spam(1), n))
        user.wait_for_condition(
            lambda: user.shell.backend.status.moved_today == moved_count + len(indices)
        )
        user.wait_for_backend()
        [timer] = [child for child in user.shell.notifier.findChildren(QTimer) if child.isActive()]
        timer.start(0)
        run_event_loop(20)

    deliver_and_trigger_summary(0, 1, 2)
    assert [text.partition(" Open")[0] for text in notifications] == [
        "3 spam messages moved to Junk"
    ]
    user.service.settings.update(notify_of_spam=False)
    deliver_and_trigger_summary(3)
    assert len(notifications) == 1


def test_account_error_is_notified_once(app_launcher, mailbox, dovecot):
    user = app_launcher(mailbox.account, background=True)
    notifications = record_notifications(user.shell.notifier.alert_ready)
    user.wait_until_watching()
    # Set only now, because the first connection attempt also counts as an outage.
    user.service.timing = Timing(offline_timeout_ms=50)
    dovecot.stop()
    user.wait_for_condition(lambda: notifications)
    assert user.active_window.isVisible()  # there is no tray to show the notification
    user.press_keys("F5")
    run_event_loop(500)
    assert [text.startswith("Chaffinch cannot reach") for text in notifications] == [True]

    dovecot.change_password(mailbox, "another")
    dovecot.start()
    user.press_keys("F5")
    user.wait_for_condition(lambda: len(notifications) == 2)
    assert notifications[1].startswith("Chaffinch needs you")
    assert mailbox.account.address in notifications[1]


def test_status_failure_is_shown_in_tray_tooltip(app_launcher, mailbox, monkeypatch):
    def fail_status():
        raise ChaffinchError("The database is locked.", "Try again.")

    user = app_launcher(
        mailbox.account, background=True, timing=Timing(status_poll_interval_seconds=0.1)
    )
    user.wait_until_watching()
    assert user.shell.tray.toolTip().startswith("Chaffinch: Learning")  # too few examples to filter
    with monkeypatch.context() as patch:
        patch.setattr(user.service, "get_status", fail_status)
        user.wait_for_condition(lambda: "Needs you" in user.shell.tray.toolTip())
    user.wait_for_condition(lambda: "Learning" in user.shell.tray.toolTip())


def test_background_app_has_one_60_second_timer_and_no_window(app_launcher, mailbox):
    user = app_launcher(mailbox.account, background=True)
    user.wait_until_watching()
    timer_intervals = [
        timer.interval() for timer in user.shell.findChildren(QTimer) if timer.isActive()
    ]
    assert timer_intervals == [60_000]
    assert not find_main_windows()


def test_closed_window_is_destroyed_and_reopens_with_saved_size(app_launcher, mailbox, monkeypatch):
    monkeypatch.setattr(QSystemTrayIcon, "isSystemTrayAvailable", lambda: True)
    user = app_launcher(mailbox.account, timing=Timing(window_release_delay_ms=0))
    user.open_all_pages()
    user.active_window.resize(900, 610)
    user.press_keys("Ctrl+W")
    user.wait_for_condition(lambda: not find_main_windows())
    mailbox.deliver(make_spam(0))
    user.wait_for_condition(lambda: user.service.messages.find_ids(MessageQuery()))
    user.wait_for_backend()
    user.click_menu_item(user.shell.tray.contextMenu(), "Open Chaffinch")
    user.wait_for_text("1 message")
    assert user.active_window.height() == 610
