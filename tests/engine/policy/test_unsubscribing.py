"""Parsing of List-Unsubscribe. No URL is requested."""

import pytest

from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.policy.unsubscribe import find_unsubscribe_action
from chaffinch_engine.types.bulk_senders import UnsubscribeMethod

ONE_CLICK = "List-Unsubscribe-Post: List-Unsubscribe=One-Click\n"


def get_action(links, extra_headers=ONE_CLICK, may_post=True):
    raw = f"From: news@shop.example\nList-Unsubscribe: {links}\n{extra_headers}\nHello"
    return find_unsubscribe_action(
        parse_message(truncate_message(raw.encode())), allow_one_click=may_post
    )


def test_one_click_requires_authentication_post_header_and_https():
    mailto_and_https = "<mailto:out@shop.example>,\n <HTTPS://shop.example/out?a=1,2\n &b=é>"
    link = "https://shop.example/out?a=1,2&b=%C3%A9"
    assert get_action(mailto_and_https) == (UnsubscribeMethod.ONE_CLICK, link)
    assert get_action(mailto_and_https, may_post=False) == (UnsubscribeMethod.LINK, link)
    assert get_action(mailto_and_https, extra_headers="") == (UnsubscribeMethod.LINK, link)
    assert get_action("<http://shop.example/out>") == (
        UnsubscribeMethod.LINK,
        "http://shop.example/out",
    )
    assert get_action("https://shop.example/out") == (
        UnsubscribeMethod.ONE_CLICK,
        "https://shop.example/out",
    )


def test_mailto_action_retains_only_recipient_and_subject():
    link = "<mailto:out@shop.example?Subject=stop%0Abcc:%20me&bcc=a@b.example&attach=/notes.txt>"
    draft = "mailto:out@shop.example?subject=stop%20bcc%3A%20me"
    assert get_action(f"<http://shop.example/>, {link}") == (UnsubscribeMethod.MAILTO, draft)


@pytest.mark.parametrize(
    "link",
    [
        "",
        "file://shop.example/notes.txt",
        "javascript:alert(1)",
        "https://bank.example@shop.example/",
        "https://shop.example\\@bank.example/",
        "https://127.0.0.1/",
        "https://0x7f.1/",
        "https://[::1]/",
        "https://[broken/",
        "https://localhost/",
        "http://Printer.LOCAL:80/",
        "https://bänk.example/",
        "mailto:out@shop.example,boss@firm.example",
    ],
)
def test_malformed_misleading_or_local_url_is_rejected(link):
    assert get_action(f"<{link}>") is None
