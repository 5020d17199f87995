"""The main workflow through the command line, on Dovecot, with a second client as the user."""

from tests.support.app import (
    TRAINING_COUNT_PER_CLASS,
    make_account_options,
    populate_mailbox,
    read_cli_label_counts,
    run_chaffinch,
    run_watch_command,
)
from tests.support.mail import compose_message, make_ham, make_near_duplicate, make_spam
from tests.support.waiting import wait_until

MISSED_SPAM = compose_message(
    subject="Notes from the allotment meeting",
    sender="Garden Circle <hello@circle.example.net>",
    body="Thanks for coming on Tuesday. As we discussed, our seed subscription covers beans, "
    "chard and squash through the autumn. Let me know which week suits you for a first box.",
)


def test_setup_filtering_corrections_and_threshold_change(mailbox):
    def deliver_and_wait_until_junked(raw):
        mailbox.deliver(raw)
        wait_until(lambda: mailbox.find_folders(raw) == ["Junk"])

    populate_mailbox(mailbox)
    preexisting_spam = make_spam(500)
    mailbox.deliver(preexisting_spam)
    before = mailbox.fetch_all_messages("INBOX"), mailbox.fetch_all_messages("Junk")
    run_chaffinch("account", "add", *make_account_options(mailbox.account))

    with run_watch_command():
        assert read_cli_label_counts() == {
            "spam": TRAINING_COUNT_PER_CLASS,
            "ham": TRAINING_COUNT_PER_CLASS,
        }, "unread spam has no label"
        assert (mailbox.fetch_all_messages("INBOX"), mailbox.fetch_all_messages("Junk")) == before

        mailbox.deliver(make_ham(100))
        deliver_and_wait_until_junked(make_spam(101))
        assert mailbox.fetch_server_message(make_ham(100), "INBOX").flags == frozenset()
        assert r"\Seen" not in mailbox.fetch_server_message(make_spam(101), "Junk").flags
        assert read_cli_label_counts()["spam"] == TRAINING_COUNT_PER_CLASS, (
            "an automatic move sets no label"
        )

        mailbox.deliver(MISSED_SPAM)
        deliver_and_wait_until_junked(make_spam(102))
        mailbox.move_message(MISSED_SPAM, "INBOX", "Junk")
        wait_until(lambda: read_cli_label_counts()["spam"] == TRAINING_COUNT_PER_CLASS + 1)
        deliver_and_wait_until_junked(make_near_duplicate(MISSED_SPAM))

        mailbox.move_message(make_spam(101), "Junk", "INBOX")
        wait_until(lambda: read_cli_label_counts()["ham"] == TRAINING_COUNT_PER_CLASS + 1)

    mailbox.move_message(make_spam(102), "Junk", "Archive")
    with run_watch_command() as watcher:
        assert read_cli_label_counts()["ham"] == TRAINING_COUNT_PER_CLASS + 2, (
            "an unjunk while offline sets a label"
        )
        deliver_and_wait_until_junked(make_spam(103))
        assert mailbox.find_folders(make_spam(101)) == ["INBOX"]
        assert mailbox.find_folders(preexisting_spam) == ["INBOX"]

        run_chaffinch("threshold", "1")
        mailbox.deliver(make_spam(104))
        run_chaffinch("sync")
        assert mailbox.find_folders(make_spam(104)) == ["INBOX"]
        run_chaffinch("threshold", "0.5")
        deliver_and_wait_until_junked(make_near_duplicate(make_spam(104)))

        watcher.terminate()
        assert watcher.wait(timeout=10) == 0


def test_insufficient_training_data_is_reported_and_nothing_is_moved(mailbox):
    populate_mailbox(mailbox, count=3)
    run_chaffinch("account", "add", *make_account_options(mailbox.account))
    run_chaffinch("sync")
    mailbox.deliver(make_near_duplicate(make_spam(0)))

    output = run_chaffinch("sync").stdout

    assert mailbox.find_folders(make_near_duplicate(make_spam(0))) == ["INBOX"]
    assert "needs 7 more good messages" in output
