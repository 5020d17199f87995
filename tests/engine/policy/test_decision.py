"""Policy decisions on a real store. Scores are set by the test, not by a trained model."""

import pickle
import random
import re
from contextlib import closing
from email.utils import formatdate
from itertools import count
from pathlib import Path

import pytest

from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.policy.explanation import describe_sender
from chaffinch_engine.policy.reputation import REPUTATION_PREDICATES
from chaffinch_engine.policy.sender_profile import SenderProfile
from chaffinch_engine.policy.weights import WEIGHTS
from chaffinch_engine.store import Store
from chaffinch_engine.store.messages import MessageRecord
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.types.accounts import Account, Server
from chaffinch_engine.types.classification import VerdictSource
from chaffinch_engine.types.labels import Label, LabelSource, Verdict
from chaffinch_engine.types.probability import DEFAULT_THRESHOLD, to_log_odds, to_probability
from chaffinch_engine.types.rules import Condition, Effect, Rule
from chaffinch_engine.types.senders import UNSUBSCRIBE_GRACE_SECONDS, Reputation
from chaffinch_engine.types.warnings import WarningCode
from chaffinch_engine.verdicts.classification_service import ClassificationService
from tests.support.auth_headers import (
    add_provider_headers,
    make_proton_headers,
    make_received_only_headers,
)
from tests.support.classifier import parse_raw_message

INFERRED_HAM, INFERRED_SPAM = Label(False, LabelSource.INFERRED), Label(True, LabelSource.INFERRED)
EXPLICIT_HAM, EXPLICIT_SPAM = Label(False, LabelSource.USER), Label(True, LabelSource.USER)
ME, ANN, SHOP = "me@home.example", "Ann Hale <ann@fernmill.example>", "Shop <hi@shop.example>"
FROM_SHOP = {"sender": SHOP, "headers": "List-Unsubscribe: <https://shop.example/u>"}
PROMOTION = FROM_SHOP | {"subject": "Summer sale: 20% off this weekend"}
RECEIPT = FROM_SHOP | {"subject": "Your receipt"}
LIST_HEADERS = "List-Id: <talk.club.example>\r\nList-Post: <mailto:talk@club.example>"
SPAM_SCORE, HAM_SCORE = 0.95, 0.1


class PolicyHarness:
    def __init__(self, data_directory):
        self.time, self._serials = 1e9, count()
        self.store = Store(data_directory, lambda: self.time, durable=False)
        self.store.accounts.save(Account(ME, Server("imap.home.example"), "me"))
        self.classification_service = ClassificationService(self.store, ModelCache(self.store))

    def close(self):
        self.store.database.close()

    def compose_raw(
        self,
        sender=ANN,
        result="pass",
        subject="Hello",
        headers="X-Note: none",
        body="",
        layout=make_proton_headers,
    ):
        body += f"\r\nNo. {next(self._serials)}"
        text = f"From: {sender}\r\nSubject: {subject}\r\n{headers}\r\n\r\n{body}\r\n"
        return add_provider_headers(layout, text.encode(), result)

    def add(self, label, message_count=1, **fields):
        for _ in range(message_count):
            self.time += 1
            raw = self.compose_raw(**fields)
            record = MessageRecord.from_message(truncate_message(raw), parse_raw_message(raw))
            message_id = self.store.messages.put(record, self.time, account_id=1)
            self.store.labels.put(message_id, label)
        return message_id

    def classify_new(self, score=SPAM_SCORE, **fields):
        message_id = self.add(None, **fields)
        self.store.messages.record_scores([(message_id, score, score)])
        return self.classification_service.get_stored_results([message_id])[message_id]

    def record_sent(self, to="ann@fernmill.example", field="To"):
        self.time += 1
        sent = f"From: {ME}\n{field}: {to}\nDate: {formatdate(self.time)}\n"
        sent += f"Message-ID: <{self.time}@me>\n"
        self.store.senders.record_sent(1, parse_raw_message(sent.encode()))
        return f"In-Reply-To: <{self.time}@me>"

    def allow(self, condition, value):
        self.store.rules.put(Rule(condition, value, Effect.ALLOW))


@pytest.fixture
def harness(tmp_path):
    with closing(PolicyHarness(tmp_path)) as harness:
        yield harness


KNOWN_SENDER_SETUPS = {
    "written to": lambda harness: harness.record_sent(),
    "blind copy": lambda harness: harness.record_sent(field="Bcc"),
    "allowed": lambda harness: harness.allow(Condition.DOMAIN_IS, "fernmill.example"),
    "rescued": lambda harness: harness.add(EXPLICIT_HAM),
    "address book": lambda harness: harness.store.address_books.add(
        "Mine", ["ann@fernmill.example"]
    ),
}


@pytest.mark.parametrize("make_sender_known", KNOWN_SENDER_SETUPS.values(), ids=KNOWN_SENDER_SETUPS)
def test_known_sender_is_restored_only_when_authenticated_with_ham_score(
    harness: PolicyHarness, make_sender_known
):
    assert not harness.classify_new(HAM_SCORE).restore_reason
    before = harness.classification_service.get_revision()
    make_sender_known(harness)

    assert harness.classification_service.get_revision() != before
    assert harness.classify_new(HAM_SCORE).restore_reason
    assert not harness.classify_new(0.5).restore_reason
    assert not harness.classify_new(HAM_SCORE, result="none").restore_reason
    assert not harness.classify_new(HAM_SCORE, result="fail").restore_reason
    harness.add(EXPLICIT_SPAM, result="fail")
    assert harness.classify_new(HAM_SCORE).restore_reason
    harness.add(EXPLICIT_SPAM)
    assert not harness.classify_new(HAM_SCORE).restore_reason


def test_content_rule_inferred_labels_and_unaligned_list_id_do_not_restore(harness: PolicyHarness):
    harness.add(INFERRED_HAM, 5)
    harness.allow(Condition.SUBJECT_CONTAINS, "hello")
    harness.allow(Condition.LIST_IS, "talk.club.example")

    allowed = harness.classify_new(0.0)
    assert (allowed.verdict, allowed.verdict_source) == (Verdict.HAM, VerdictSource.RULE)
    assert (allowed.rule, allowed.restore_reason) == ("the subject contains “hello”", None)
    assert not harness.classify_new(
        HAM_SCORE, sender="a@else.example", headers=LIST_HEADERS
    ).restore_reason
    assert harness.classify_new(
        HAM_SCORE, sender="news@club.example", headers=LIST_HEADERS
    ).restore_reason


def test_block_rule_prevents_restore_and_arrival_leaves_revision_unchanged(harness: PolicyHarness):
    reply_header = harness.record_sent()
    harness.store.rules.put(Rule(Condition.SENDER_IS, "ann@fernmill.example", Effect.BLOCK))
    before = harness.classification_service.get_revision()

    assert harness.classify_new(headers=reply_header)[1:3] == (Verdict.SPAM, VerdictSource.RULE)
    assert not harness.classify_new(HAM_SCORE, headers=reply_header).restore_reason
    assert harness.classification_service.get_revision() == before


def test_correspondent_status_survives_one_junking_session_and_ends_after_second(
    harness: PolicyHarness,
):
    harness.record_sent()
    harness.add(INFERRED_HAM, 10)
    harness.add(EXPLICIT_SPAM, 3)
    assert harness.classify_new().verdict_source is VerdictSource.CORRESPONDENT

    harness.time += 86_400
    harness.add(EXPLICIT_SPAM)
    assert harness.classify_new().verdict_source is VerdictSource.CLASSIFIER
    harness.record_sent()
    assert harness.classify_new().verdict_source is VerdictSource.CORRESPONDENT


@pytest.mark.parametrize("fields", [{}, PROMOTION, RECEIPT], ids=["letter", "mailing", "notice"])
def test_provider_spam_labels_do_not_junk_sender_with_ham_history(harness: PolicyHarness, fields):
    harness.add(INFERRED_HAM, 3, **fields)
    false_positive_id, forged_id = (
        harness.add(INFERRED_SPAM, 4, **fields),
        harness.add(INFERRED_SPAM, result="fail", **fields),
    )
    stranger_result = harness.add(INFERRED_SPAM, sender="a@else.example")

    assert harness.classify_new(**fields).verdict is Verdict.HAM
    assert harness.classification_service.find_protected_ids(
        [false_positive_id, forged_id, stranger_result]
    ) == {false_positive_id}


def test_correspondent_always_junked_by_provider_is_restored(harness: PolicyHarness):
    for sender in ("ann@fernmill.example", "colleague@home.example"):
        harness.record_sent(sender)
        harness.add(INFERRED_HAM, sender=sender)
        harness.add(INFERRED_SPAM, 8, sender=sender)
        assert harness.classify_new(HAM_SCORE, sender=sender).restore_reason


def test_single_unjunked_message_does_not_restore_mixed_source(harness: PolicyHarness):
    harness.add(INFERRED_SPAM, 8, sender="www@home.example")
    assert harness.classify_new(sender="www@home.example").reputation is Reputation.MIXED_SOURCE
    harness.add(EXPLICIT_HAM, sender="www@home.example")
    assert not harness.classify_new(HAM_SCORE, sender="www@home.example").restore_reason


def test_reputation_excludes_own_label(harness: PolicyHarness):
    message_id = harness.add(INFERRED_HAM)
    assert (
        harness.classification_service.get_stored_results([message_id])[message_id].reputation
        is Reputation.UNKNOWN_SENDER
    )


@pytest.mark.parametrize(
    ("sender", "result", "reputation"),
    [
        ("a@mail.wikipedia.org", "pass", Reputation.WELL_KNOWN_DOMAIN),
        ("a@wikipedia.org", "none", Reputation.UNKNOWN_SENDER),
        ("a@gmail.com", "pass", Reputation.UNKNOWN_SENDER),
        ("a@anyone.zendesk.com", "pass", Reputation.UNKNOWN_SENDER),
        ("a@mit.edu", "pass", Reputation.UNKNOWN_SENDER),
    ],
)
def test_well_known_domain_requires_authentication_and_excludes_shared_hosts(
    harness: PolicyHarness, sender, result, reputation
):
    assert harness.classify_new(sender=sender, result=result).reputation is reputation


@pytest.mark.parametrize(
    ("layout", "result", "domain", "subject", "has_adjustment"),
    [
        (make_proton_headers, "pass", "shop.example", "Your booking", True),
        (make_proton_headers, "pass", "shop.example", "Hello", False),
        (
            make_received_only_headers,
            "",
            "sender.test",
            "Your booking",
            True,
        ),  # the domain of the last hop
        (make_received_only_headers, "", "shop.example", "Your booking", False),
        (make_proton_headers, "none", "sender.test", "Your booking", False),
        (make_proton_headers, "pass", "gmail.com", "Your booking", False),
    ],
)
def test_link_to_sender_domain_lowers_score_only_for_transactional_mail(
    harness: PolicyHarness, layout, result, domain, subject, has_adjustment
):
    fields = {"sender": f"news@{domain}", "result": result, "layout": layout, "subject": subject}
    assert harness.classify_new(**fields).verdict is Verdict.SPAM
    linked = harness.classify_new(body=f"https://www.{domain}/news", **fields)
    assert (linked.verdict is not Verdict.SPAM) == has_adjustment


def test_spoofed_recipient_domain_does_not_lower_score(harness: PolicyHarness):
    hop = "Received: from home.example ([192.0.2.9]) by mx.home.example"
    link = f"https://elsewhere.example/#{ME}"
    classification = harness.classify_new(
        sender="admin@home.example", layout=make_received_only_headers, headers=hop, body=link
    )
    assert classification.verdict is Verdict.SPAM


def test_mailings_are_junked_after_two_spam_labels_until_unjunked(harness: PolicyHarness):
    harness.add(INFERRED_HAM, 10, **PROMOTION)
    harness.add(EXPLICIT_SPAM, **PROMOTION)
    assert harness.classify_new(0.01, **PROMOTION).verdict is Verdict.HAM
    harness.add(EXPLICIT_SPAM, **PROMOTION)
    assert harness.classify_new(0.01, **PROMOTION)[1:3] == (Verdict.SPAM, VerdictSource.JUNKED)
    assert harness.classify_new(to_probability(-11.9), **PROMOTION).verdict is Verdict.HAM
    harness.add(EXPLICIT_HAM, **PROMOTION)
    assert harness.classify_new(**PROMOTION).verdict is Verdict.HAM


def test_two_spam_labels_among_many_ham_mailings_defer_to_score(harness: PolicyHarness):
    harness.add(INFERRED_HAM, 30, **PROMOTION)
    harness.add(EXPLICIT_SPAM, 2, **PROMOTION)

    assert harness.classify_new(0.01, **PROMOTION).verdict is Verdict.HAM
    assert harness.classify_new(0.6, **PROMOTION).verdict is Verdict.UNSURE
    assert harness.classify_new(SPAM_SCORE, **PROMOTION)[1:3] == (
        Verdict.SPAM,
        VerdictSource.CLASSIFIER,
    )


@pytest.mark.parametrize("label", [INFERRED_HAM, None], ids=["kept", "unread"])
def test_single_spam_label_junks_mailings_only_without_other_history(harness: PolicyHarness, label):
    other = PROMOTION | {"sender": "news@other.example"}
    harness.add(label, **PROMOTION)
    harness.add(EXPLICIT_SPAM, **PROMOTION)
    harness.add(EXPLICIT_SPAM, **other)

    for _ in range(2):
        assert harness.classify_new(0.6, **PROMOTION).verdict is not Verdict.SPAM
        assert harness.classify_new(0.6, **other).verdict_source is VerdictSource.JUNKED


@pytest.mark.parametrize("rejection", ["junked", "blocked"])
@pytest.mark.parametrize(
    ("body", "is_transactional"),
    [
        ("Lisbon, 4 May, seat 12C. Reference: QX7-4410", True),
        ("Two coffees. Total: 7.40", True),
        ("Type the code 4821 on your television.", True),
        ("Gesamtbetrag 28,90", True),
        ("Lisbon from 29.99! Save 20% in our sale with the code SUN20.", False),
    ],
)
def test_transactional_body_is_exempt_from_junked_or_blocked_mailings(
    harness: PolicyHarness, rejection, body, is_transactional
):
    if rejection == "junked":
        harness.add(EXPLICIT_SPAM, 2, **PROMOTION)
    else:
        harness.store.senders.unsubscribe("hi@shop.example", "", 0)
    assert (
        harness.classify_new(0.6, body=body, **FROM_SHOP).verdict is not Verdict.SPAM
    ) is is_transactional


def test_junked_mailings_do_not_affect_other_authenticated_categories(harness: PolicyHarness):
    harness.add(EXPLICIT_SPAM, 2, **PROMOTION)
    for fields in (RECEIPT, {"sender": SHOP}):
        assert harness.classify_new(**fields).verdict is not Verdict.SPAM
        assert harness.classify_new(result="none", **fields).verdict is Verdict.SPAM


def test_unlabelled_messages_count_toward_authentication_history(harness: PolicyHarness):
    harness.add(None)
    assert harness.classify_new(result="fail").verdict_source is VerdictSource.CLASSIFIER
    harness.add(None, 2)
    assert harness.classify_new(result="fail").verdict_source is VerdictSource.FORGED


def test_authentication_failure_warns_for_previously_authenticated_correspondent(
    harness: PolicyHarness,
):
    harness.record_sent()
    harness.add(INFERRED_HAM)
    failing = harness.classify_new(0.01, result="fail")
    assert failing.verdict is Verdict.UNSURE
    assert failing.warning


def test_unsubscribed_mailings_are_junked_after_grace_period_and_receipts_are_not(
    harness: PolicyHarness,
):
    harness.store.senders.unsubscribe("hi@shop.example", "")
    early = harness.add(None, **PROMOTION)
    harness.time += UNSUBSCRIBE_GRACE_SECONDS
    late = harness.add(None, **PROMOTION)

    results = harness.classification_service.get_stored_results([early, late])
    assert results[early].verdict is not Verdict.SPAM
    assert results[late][1:3] == (Verdict.SPAM, VerdictSource.UNSUBSCRIBED)
    assert "unsubscribed" in results[late].rule
    assert harness.classify_new(0.01, **RECEIPT).verdict is Verdict.HAM
    harness.store.senders.resubscribe("hi@shop.example", "")
    assert harness.classify_new(0.01, **PROMOTION).verdict is Verdict.HAM


def test_reply_to_list_post_does_not_override_high_spam_score(harness: PolicyHarness):
    harness.add(INFERRED_HAM, sender="bo@else.example", headers=LIST_HEADERS)
    for to in ("talk@club.example", "help@lists.new.example"):
        answer = {"sender": "a@stranger.example", "headers": harness.record_sent(to)}
        assert harness.classify_new(**answer).verdict is not Verdict.SPAM
        assert harness.classify_new(0.9999, **answer)[1:5] == (
            Verdict.SPAM,
            VerdictSource.CLASSIFIER,
            None,
            None,
        )


def test_authentication_failure_warns_except_for_temperror_known_list_or_unjunk(
    harness: PolicyHarness,
):
    harness.add(INFERRED_HAM, 5)
    assert harness.classify_new(0.01, result="fail").verdict is Verdict.UNSURE
    assert harness.classify_new(0.01, result="none").verdict is Verdict.UNSURE
    assert harness.classify_new(0.01, result="temperror").verdict is Verdict.HAM
    assert harness.classify_new(0.01, result="fail", headers=LIST_HEADERS).verdict is Verdict.UNSURE
    harness.add(INFERRED_HAM, sender="bo@else.example", headers=LIST_HEADERS)
    assert harness.classify_new(0.01, result="fail", headers=LIST_HEADERS).verdict is Verdict.HAM
    harness.add(INFERRED_HAM, 20, result="fail")
    assert harness.classify_new(0.01, result="fail").verdict is Verdict.UNSURE
    harness.add(EXPLICIT_HAM, result="fail")
    assert harness.classify_new(0.01, result="fail").verdict is Verdict.HAM


def test_single_warning_does_not_junk_neutral_score():
    threshold = to_log_odds(DEFAULT_THRESHOLD)
    for code in WarningCode:
        classifier_log_odds = 1 if code.is_authentication_failure else 0
        assert 0 < classifier_log_odds + WEIGHTS[code] < threshold


def test_documented_reputation_weights_match_policy():
    page = (Path(__file__).parents[3] / "docs" / "senders.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([a-z-]+)` \|.*\| ([+\u2212]?[\d.]+) \| \w+ \|$", page, re.MULTILINE)

    assert [(code, float(weight.replace("\u2212", "-"))) for code, weight in rows] == [
        (code, WEIGHTS[code]) for code in (*REPUTATION_PREDICATES, Reputation.UNKNOWN_SENDER)
    ]


def test_correspondent_probability_is_below_half_at_max_score(harness: PolicyHarness):
    harness.record_sent()
    assert harness.classify_new(to_probability(11.999)).probability < 0.5


def test_sender_with_varying_reply_to_has_no_warning(harness: PolicyHarness):
    for index in range(6):
        harness.add(INFERRED_HAM, headers=f"Reply-To: buyer@site{index}.example")
        harness.add(INFERRED_HAM, sender=SHOP)

    assert not harness.classify_new(headers="Reply-To: buyer@new.example").warnings
    assert not harness.classify_new(sender=SHOP, headers="Reply-To: help@shop.example").warnings
    assert not harness.classify_new(sender=SHOP, headers=f"Reply-To: {ME}").warnings
    assert harness.classify_new(sender=SHOP, headers="Reply-To: buyer@new.example").warnings


@pytest.mark.parametrize("other_count", [0, 1000], ids=["indexed", "preloaded"])
def test_junked_thread_applies_only_to_replies_with_same_display_name(
    harness: PolicyHarness, other_count
):
    pitch = {
        "sender": "Jo Marsh <jo@getleads.example>",
        "headers": "Message-ID: <1@getleads.example>",
    }
    reply_header = "In-Reply-To: <1@getleads.example>"
    ids = [
        harness.add(EXPLICIT_SPAM, **pitch),
        harness.add(None, sender="Jo Marsh <jo@tryleads.example>", headers=reply_header),
        harness.add(None, sender="Bo Reed <bo@else.example>", headers=reply_header),
    ]

    results = harness.classification_service.get_stored_results(
        [*ids, *range(10, 10 + other_count)]
    )

    assert [results[message_id].reputation for message_id in ids] == [
        Reputation.UNKNOWN_SENDER,
        Reputation.JUNKED_THREAD,
        Reputation.UNKNOWN_SENDER,
    ]
    follow_up = parse_raw_message(
        harness.compose_raw(sender="Jo Marsh <jo@leadshq.example>", headers=reply_header)
    )
    assert (
        harness.classification_service.create_classifier()([follow_up], 1)[0].reputation
        is Reputation.JUNKED_THREAD
    )


@pytest.mark.parametrize(
    ("sender", "has_warning"),
    [
        ("Ann Hale <x@gmail.com>", True),
        ('"ann@fernmill.example" <x@else.example>', True),
        ("Accounts <pay@fernmi11.example>", True),
        ("Shop <x@else.example>", True),
        ("Ann Hale CEO <x@gmail.com>", True),
        ("Ann Hale Managing Director <x@gmail.com>", True),
        ("Shop Billing <x@else.example>", True),
        ("Shop Stewards <x@else.example>", False),
        ("Ann Marsh <x@gmail.com>", False),
        ("Ann Hale <a.hale@fernmill.example>", False),
        ("Ann Hale <notifications@github.com>", False),
        ("Ann <x@gmail.com>", False),
        ("Customer Service <x@else.example>", False),
    ],
)
def test_impersonation_of_known_sender_warns(harness: PolicyHarness, sender, has_warning):
    for known in (ANN, SHOP, "Customer Service <care@bank.example>"):
        harness.add(INFERRED_HAM, 2, sender=known)
    assert bool(harness.classify_new(0.01, sender=sender).warning) is has_warning


def test_pickled_classifier_matches_stored_message_results(harness: PolicyHarness):
    harness.add(INFERRED_HAM, 5)
    harness.add(EXPLICIT_SPAM, 2, **PROMOTION)
    reply_header = harness.record_sent("bo@else.example")
    cases = [{}, {"result": "fail"}, PROMOTION, RECEIPT, {"sender": "Ann Hale <x@gmail.com>"}]
    cases += [{"sender": "bo@else.example"}, {"sender": "cy@else.example", "headers": reply_header}]
    classifier = pickle.loads(pickle.dumps(harness.classification_service.create_classifier()))

    message_ids = [harness.add(None, **fields) for fields in cases]
    messages = [parse_raw_message(harness.compose_raw(**fields)) for fields in cases]

    results = harness.classification_service.get_stored_results(message_ids)
    assert (
        classifier(messages, 1)
        == harness.classification_service.classify_messages(messages, 1)
        == [results[n] for n in message_ids]
    )
    assert len({classification.reputation for classification in results.values()}) == 7


def test_cached_decisions_match_uncached_decisions(harness: PolicyHarness):
    rng, message_ids = random.Random(1), []
    senders = [ANN, SHOP, "Ann Hale <x@gmail.com>", "pay@fernmi11.example", "bo@fernmill.example"]
    senders += ['"hi@shop.example" <x@else.example>', "cy@other.example"]
    senders += ["Ann Hale CEO <y@third.example>", "Shop Billing <z@fourth.example>"]
    for _ in range(150):
        label = rng.choice(
            [
                INFERRED_HAM,
                INFERRED_HAM,
                INFERRED_HAM,
                None,
                None,
                INFERRED_SPAM,
                EXPLICIT_SPAM,
                EXPLICIT_HAM,
            ]
        )
        if message_ids and rng.random() < 0.4:
            harness.store.labels.put(rng.choice(message_ids), label)
        else:
            headers = rng.choice(["X-Note: none"] * 3 + [LIST_HEADERS, PROMOTION["headers"]])
            result = rng.choice(["pass"] * 6 + ["fail", "none"])
            message_ids.append(
                harness.add(label, sender=rng.choice(senders), headers=headers, result=result)
            )
        if rng.random() < 0.1:
            harness.store.labels.delete_changes(harness.store.labels.get_last_change_id())

        fresh = ClassificationService(harness.store, ModelCache(harness.store))
        assert harness.classification_service.get_stored_results(
            message_ids
        ) == fresh.get_stored_results(message_ids)


def test_explanation_distinguishes_authentication_from_reputation_and_names_exemption(
    harness: PolicyHarness,
):
    def explain_sender(score, **fields):
        classifier = harness.classification_service.create_classifier()
        metadata = classifier.make_policy_input(
            parse_raw_message(harness.compose_raw(**fields)), 1
        ).metadata
        profile = SenderProfile(metadata, classifier.repository)
        return " ".join(describe_sender(profile, harness.classify_new(score, **fields)))

    stranger_result = explain_sender(0.01, sender="a@stranger.example")
    assert "sent from stranger.example. That does not show who is behind it" in stranger_result
    assert "who is behind it" not in explain_sender(0.01, sender="b@wikipedia.org")
    harness.store.senders.unsubscribe("hi@shop.example", "", 0)
    assert "judged separately" in explain_sender(0.01, **RECEIPT)
    assert "judged separately" not in explain_sender(0.01, **PROMOTION)
    harness.add(None, 3)
    assert "has passed that check" in explain_sender(0.01, result="fail")


def test_erase_training_deletes_all_sender_data(harness: PolicyHarness):
    harness.add(INFERRED_HAM, headers=harness.record_sent())
    harness.store.retention.erase_training()

    for table in ("origins", "mentions", "sent"):
        assert harness.store.database.fetch_rows(f"SELECT * FROM {table}") == []
