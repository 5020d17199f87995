import pytest

from chaffinch_engine.policy.sent_messages import SentMessage
from tests.support.classifier import parse_raw_message
from tests.support.mail import compose_message

QUOTATION = "\n\nOn 2 March 2026, Sales wrote:\n> Reply with remove me to unsubscribe."


def is_correspondence(subject="Re: Our offer", body="Thanks, Tuesday is fine.", **options):
    return SentMessage.from_message(
        parse_raw_message(compose_message(subject, body, **options))
    ).is_correspondence


@pytest.mark.parametrize(
    ("name", "automatic_value", "personal_value"),
    [
        ("Auto-Submitted", "auto-replied (vacation)", "no"),
        ("Precedence", "auto_reply", "first-class"),
        ("X-Autoreply", "yes", None),
        ("X-Autorespond", "Away", None),
        ("X-Auto-Response-Suppress", "All", "DR, OOF, AutoReply"),
        ("X-MS-Exchange-Inbox-Rules-Loop", "robin@example.org", None),
        ("Content-Type", "multipart/report; report-type=disposition-notification", "text/plain"),
        ("Content-Type", "text/calendar; method=REPLY", "text/calendar; method=REQUEST"),
        ("Subject", "Automatic reply: Our offer", "Re: Automatic reply: Our offer"),
        ("Subject", "Declined: Demo", "Declined invitations"),
    ],
)
def test_automatic_reply_is_not_correspondence(name, automatic_value, personal_value):
    assert not is_correspondence(headers={name: automatic_value})
    assert is_correspondence(headers={name: personal_value})


@pytest.mark.parametrize(
    "options",
    [
        {"body": "Hello,\n\nPlease remove\nme from your list.\n\nRobin" + QUOTATION},
        {"body": "STOP\n\nSent from my phone"},
        {"body": "Bitte nehmen Sie mich aus Ihrem Verteiler."},
        {"body": "Take me off this list", "html": "<p>Take me off this list</p>"},
        {"subject": "Unsubscribe", "body": ""},
        {"subject": "8f3a61", "body": "", "to": "unsubscribe-81@mailer.example"},
    ],
)
def test_opt_out_request_is_not_correspondence(options):
    assert not is_correspondence(**options)


@pytest.mark.parametrize(
    "options",
    [
        {"body": "Yes, please send a quote." + QUOTATION},
        {"body": "Stop by on Friday?"},
        {"subject": "Re: How do I unsubscribe?"},
        {"body": "Please remove me from the June rota. " + "I can do any day in July. " * 10},
        {"body": "Thanks!\n-- \nTo unsubscribe from our news, write to us."},
    ],
)
def test_reply_that_only_mentions_opting_out_is_correspondence(options):
    assert is_correspondence(**options)
