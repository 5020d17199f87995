import gzip
import subprocess
import sys
from pathlib import Path

import pytest

from chaffinch_engine.policy.known_domains import DomainList
from chaffinch_engine.policy.lookalikes import LookalikeIndex, normalize_name
from chaffinch_engine.policy.sender_metadata import SenderMetadata
from chaffinch_engine.store.known_domains import load_known_domains
from chaffinch_engine.types.senders import MessageCategory
from tests.support.classifier import parse_raw_message
from tests.support.mail import compose_message

TOOL_PATH = Path(__file__).parents[3] / "tools" / "make_domain_lists.py"
UNSUBSCRIBE_HEADERS = {"List-Unsubscribe": "<https://shop.example/u>"}


@pytest.mark.parametrize("display_name", ["HALE, Zoe (Sales)", "Dr. Zoë M. Hale", "Zое Ha\u200ble"])
def test_normalized_name_ignores_order_titles_accents_and_homoglyphs(display_name):
    assert normalize_name(display_name) == normalize_name("Zoe Hale") != normalize_name("Zoe Hall")


@pytest.mark.parametrize(
    ("domain", "is_lookalike"),
    [
        *((f"{name}.test", True) for name in ("fernmi11", "femmill", "fern-mill", "fernmilll")),
        *((f"{name}.test", True) for name in ("fernmlil", "efrnmill", "xn--frnmill-7gg")),
        *((f"{name}.test", False) for name in ("fernmill", "fernhall", "acne")),
    ],
)
def test_lookalike_domains_match(domain, is_lookalike):
    assert (
        bool(LookalikeIndex(["fernmill.example", "acme.example"]).find_matches(domain))
        is is_lookalike
    )


@pytest.mark.parametrize(
    ("subject", "headers", "expected_category"),
    [
        ("Lunch?", {}, MessageCategory.PERSONAL),
        ("Save 20% on your next order with code SPRING", UNSUBSCRIBE_HEADERS, MessageCategory.BULK),
        ("Your order is on its way", UNSUBSCRIBE_HEADERS, MessageCategory.TRANSACTIONAL),
        ("481 516 is your sign-in code", UNSUBSCRIBE_HEADERS, MessageCategory.TRANSACTIONAL),
        ("Ihre Buchungsbestätigung", UNSUBSCRIBE_HEADERS, MessageCategory.TRANSACTIONAL),
        ("ご注文ありがとうございます", UNSUBSCRIBE_HEADERS, MessageCategory.TRANSACTIONAL),
        ("Tuning", {"List-Post": "<mailto:talk@lists.example>"}, MessageCategory.LIST_POST),
        ("Tuning", {"List-Post": "<mailto:sam@example.com>"}, MessageCategory.REWRITTEN_LIST_POST),
        ("Undelivered", {"From": "MAILER-DAEMON@mx.example"}, MessageCategory.DSN),
    ],
)
def test_message_category_is_derived_from_subject_and_headers(subject, headers, expected_category):
    assert (
        SenderMetadata.from_message(
            parse_raw_message(compose_message(subject, headers=headers)), load_known_domains()
        ).category
        is expected_category
    )


def test_domain_list_tool_selects_top_domains_from_ranked_csv(tmp_path):
    domains = [f"site{n}.example" for n in range(300)]
    ranked, other = tmp_path / "ranked.csv", tmp_path / "other.txt"
    ranked.write_text(
        "Rank,Domain\r\n"
        + "".join(f'{n},"{domain.upper()}",7\r\n' for n, domain in enumerate(domains))
    )
    other.write_text("free.example\n")

    options = ["--top", "200", "--into", tmp_path]
    subprocess.run([sys.executable, TOOL_PATH, ranked, other, other, *options], check=True)

    domain_list = DomainList(gzip.decompress((tmp_path / "ranked.txt.gz").read_bytes()).decode())
    assert [
        domain for domain in (*domains, "", "a", "ite1.example", "zz") if domain in domain_list
    ] == domains[:200]
