from chaffinch_engine.types.timing import Timing
from tests.support.warned_mail import add_correspondent, make_lookalike_message


def test_warning_is_notified_counted_summarized_and_dismissed(app_launcher, populated_mailbox):
    mailbox = populated_mailbox
    add_correspondent(mailbox)
    timing = Timing(max_digest_delay_seconds=0, earliest_digest_hour=0)
    user = app_launcher(mailbox.account, timing=timing)
    user.wait_until_watching()
    user.open_page("Settings")
    user.click_button("Put a daily summary in my Inbox")
    user.wait_for_condition(lambda: user.service.settings.get().daily_digest)

    mailbox.deliver(raw := make_lookalike_message())
    user.wait_for_text("Possible scam: the sender's address imitates one that you know")
    tray = user.shell.tray
    user.wait_for_condition(lambda: "in your Inbox may be a scam" in tray.toolTip())
    assert "$Phishing" in mailbox.fetch_server_message(raw, "INBOX").flags
    user.wait_for_condition(lambda: b"Daily summary" in mailbox.fetch_all_messages()[-1].raw)

    user.click_button("Show")
    user.wait_for_text("looks like friends.example")
    user.click_button("Not spam")
    user.wait_for_condition(lambda: "scam" not in tray.toolTip())
    user.wait_for_condition(
        lambda: "$Phishing" not in mailbox.fetch_server_message(raw, "INBOX").flags
    )
