"""Messages that get a warning once the user has written to CORRESPONDENT, and digests."""

from collections import Counter
from email import message_from_bytes
from email.policy import SMTP

from tests.support.automatic_moves import make_correspondent_message, send_to_correspondent
from tests.support.mail import add_auth_results, compose_message

LOOKALIKE_SENDER = "Fran <fran@frlends.example>"


def add_correspondent(mailbox):
    """Call before the account is set up."""
    send_to_correspondent(mailbox)
    mailbox.deliver(make_correspondent_message(), flags=["\\Seen"])


def make_lookalike_message(subject="New bank details"):
    body = "Hello, thanks for the meeting yesterday. See you at lunch on Friday."
    return add_auth_results(compose_message(subject, body, LOOKALIKE_SENDER))


def is_digest(raw):
    return raw.startswith(b"From: Chaffinch")


def count_digests_by_day(raw_digests):
    return Counter(
        message_from_bytes(raw, policy=SMTP)["Date"].datetime.date() for raw in raw_digests
    )
