from contextlib import closing

import pytest

from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.policy.rule_index import RuleIndex
from chaffinch_engine.policy.sender_metadata import SenderMetadata
from chaffinch_engine.store import Store
from chaffinch_engine.store.known_domains import load_known_domains
from chaffinch_engine.store.messages import MessageRecord
from chaffinch_engine.types.rules import Condition, Effect, Rule
from chaffinch_engine.types.warnings import SenderWarning, WarningCode


def build_message(*headers, body="Fiction."):
    return "\n".join([*headers, "From: ida@shop.example", "", body]).encode()


def derive_metadata(*headers, **options):
    return SenderMetadata.from_message(
        parse_message(build_message(*headers, **options)), load_known_domains()
    )


@pytest.mark.parametrize(
    ("list_header", "is_match"),
    [
        ("News <news.shop.example>", True),
        ("=?utf-8?q?Caf=C3=A9_=3Cnews=2Eshop?=\n =?utf-8?q?=2Eexample=3E?=", True),
        ("=?utf-8?b?PG5ld3Muc2hvcC5leGFtcGxlPg==?=", True),
        ("=?utf-8?q?=3Cnews.shop.example=3E?= <other.shop.example>", False),
    ],
)
def test_encoded_list_id_matches_rule(list_header, is_match):
    rules = RuleIndex([Rule(Condition.LIST_IS, "news.shop.example", Effect.BLOCK)])

    assert bool(rules.match_sender(derive_metadata(f"List-Id: {list_header}"))) is is_match


@pytest.mark.parametrize(
    ("client", "url", "expected"),
    [
        ("out.shop.example", "https://www.Shop.example:8443/a", True),
        ("out.shop.example", "https://workshop.example/", False),
        ("out.shop.example", "https://shop.example.rented.test/", False),
        ("out.shop.example", "https://shop.example@rented.test/", False),
        ("out.shop.example", "https://rented.test/?to=a@shop.example", False),
        ("out.workshop.example", "https://shop.example/", False),
        ("shop.example.rented.test", "https://shop.example/", False),
        ("out.rented.test (envelope-from <a@shop.example>)", "https://shop.example/", False),
    ],
)
def test_link_and_hop_must_match_sender_organizational_domain(client, url, expected):
    hop = f"Received: from {client} ([192.0.2.1]) by mx.example.org"

    assert derive_metadata(hop, body=url).links_to_sender_domain is expected


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ([], ""),
        (["Reply-To: Ida <IDA@shop.example>"], ""),
        (["Reply-To: ida+ticket7@shop.example"], ""),
        (["Reply-To: a1@reply.desk.co.uk, b@other.example"], "desk.co.uk"),
        (["Reply-To: ida.2@shop.example"], "ida.2@shop.example"),
        (["Reply-To: r-81@shop.example", "List-Unsubscribe: <https://shop.example/u>"], ""),
        (["Reply-To: talk@club.example", "List-Post: <mailto:talk@club.example>"], ""),
    ],
)
def test_reply_to_is_normalized(headers, expected):
    assert derive_metadata(*headers).reply_to == expected


def test_metadata_round_trips_through_store(tmp_path):
    raw = build_message(
        "Authentication-Results: mx.example.org; dmarc=pass",
        "Received: from out.shop.example ([192.0.2.1]) by mx.example.org",
        "Reply-To: help@desk.example",
    )
    record = MessageRecord.from_message(raw, parse_message(raw))
    expected = record.sender_metadata._replace(
        static_warnings=(SenderWarning(WarningCode.LINK_MISMATCH, ("a.example", "b.example")),)
    )
    store = Store(tmp_path, durable=False)
    with closing(store.database):
        message_id = store.messages.put(record._replace(sender_metadata=expected), 0)

        assert store.messages.sender_metadata.get_for_message(message_id) == expected
