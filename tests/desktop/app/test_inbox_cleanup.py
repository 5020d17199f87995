import threading

from chaffinch_engine.sync.scan import folder_list
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.newsletters import make_newsletter

TABLE = "Likely spam in your Inbox"


def test_old_spam_is_found_after_stop_and_moved_without_excluded_message(
    app_launcher, mailbox, new_engine, monkeypatch
):
    monkeypatch.setattr(folder_list, "_INBOX_BACKFILL_LIMIT", 1)
    spam_messages = [make_new_spam(0), make_new_spam(1)]
    for raw in (*spam_messages, make_newsletter(0), make_new_ham()):
        mailbox.deliver(raw)
    engine = new_engine(mailbox)
    monkeypatch.setenv("CHAFFINCH_HOME", str(engine.data_directory))
    user = app_launcher()
    user.wait_until_watching()
    is_blocked, is_released = threading.Event(), threading.Event()
    for action in (is_blocked.set, is_released.wait):
        engine.proxy.run_before(r"FETCH \d+:\d+ .*HEADER", action)

    try:
        user.open_page("Messages")
        user.click_button("Find spam…")
        user.wait_for_text("No spam so far")
        user.click_button("Check older mail")
        user.wait_for_text("Checking your older mail")
        user.wait_for_condition(is_blocked.is_set)
        user.click_button("Stop")
        user.wait_for_text("3 older message")
        assert user.service.inbox.get_scan_status().is_stopped
    finally:
        is_released.set()
    user.click_button("Check older mail")
    user.wait_for_text("Nothing has been moved yet")
    assert mailbox.count_messages() == 4

    [excluded_row] = user.service.messages.get_rows([engine.get_message_id(spam_messages[1])])
    user.select_row(TABLE, excluded_row.subject)
    user.click_button("Leave out")
    user.click_button("Move 1 message to Junk")
    user.wait_for_condition(lambda: mailbox.find_folders(spam_messages[0]) == ["Junk"])
    assert mailbox.count_messages("Junk") == 1
    assert engine.get_label(spam_messages[1]) is None
    user.click_button("Undo")
    user.wait_for_condition(lambda: mailbox.count_messages() == 4)


def test_senders_page_reports_stopped_scan_and_covers_old_mail_after_resume(
    app_launcher, mailbox, new_engine, monkeypatch
):
    monkeypatch.setattr(folder_list, "_INBOX_BACKFILL_LIMIT", 1)
    for raw in (make_newsletter(0), make_newsletter(1), make_new_ham()):
        mailbox.deliver(raw)
    engine = new_engine(mailbox)
    engine.service.inbox.stop_scan()
    monkeypatch.setenv("CHAFFINCH_HOME", str(engine.data_directory))
    user = app_launcher()
    user.wait_until_watching()
    user.open_page("Senders")
    user.wait_for_text("covers only 1 of the 3 message")
    user.click_button("Resume")
    user.wait_until_text_absent("This list covers")
    user.wait_for_row("Newsletters", "The Larder")
    assert [sender.inbox_count for sender in user.service.senders.get_all()] == [2]
