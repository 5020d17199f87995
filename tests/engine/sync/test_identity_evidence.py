"""On Dovecot: identity adjusts the score, and neither junks nor restores a message by itself."""

from datetime import UTC, datetime
from email import message_from_bytes
from email.policy import SMTP
from itertools import count

import pytest

from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.policy.rule_index import RuleIndex
from chaffinch_engine.types.classification import FeatureType, VerdictSource
from chaffinch_engine.types.events import FalsePositivesSuspected
from chaffinch_engine.types.false_positives import ReviewReason
from chaffinch_engine.types.insights import MessageCluster
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.rules import Condition, Effect, Rule
from chaffinch_engine.types.senders import Reputation
from chaffinch_engine.verdicts.policy_inputs import store_missing_facts
from tests.support.automatic_moves import sync_and_get_event_ids
from tests.support.mail import (
    add_auth_results,
    compose_message,
    make_ham,
    make_near_duplicate,
    make_spam,
)
from tests.support.mailbox import get_past_time

COLLEAGUE = "Ann Hale <ann@fernmill.example>"
SENT_ID = "<5c1f07be@example.org>"
_sample_indices = count(600)


def make_dated_ham(sender=COLLEAGUE, result="pass", **options):
    sample = parse_message(truncate_message(make_ham(8 * next(_sample_indices))))
    return add_auth_results(compose_message(sample.subject, sample.text, sender, **options), result)


def make_dated_spam(sender=COLLEAGUE, result="pass", headers=None):
    message = message_from_bytes(make_spam(next(_sample_indices)), policy=SMTP)
    del message["Reply-To"]
    for name, value in {"From": sender, **(headers or {})}.items():
        del message[name]
        message[name] = value
    return add_auth_results(message.as_bytes(), result)


def deliver_and_sync(engine, *messages, folder="INBOX"):
    for raw in messages:
        engine.mailbox.deliver(raw, folder)
    engine.sync()
    return engine.service.messages.get_rows([engine.get_message_id(raw) for raw in messages])


def get_folders(rows):
    return [row.folder for row in rows]


def get_review_reasons(engine):
    return {
        suspect.message_id: suspect.reason for suspect in engine.service.false_positives.get_all()
    }


def junk_messages(engine, messages):
    deliver_and_sync(engine, *messages)
    for raw in messages:
        engine.mark_message(raw, is_spam=True)
    engine.sync()


def send_message(mailbox, to=COLLEAGUE, **options):
    mailbox.deliver(compose_message(sender=mailbox.account.address, to=to, **options), "Sent")


@pytest.fixture
def engine(mailbox, new_engine):
    """An engine whose user has written to COLLEAGUE and has read four authenticated messages."""
    send_message(mailbox, headers={"Message-ID": SENT_ID})
    for _ in range(4):
        mailbox.deliver(make_dated_ham(), flags=[r"\Seen"])
    return new_engine(mailbox)


@pytest.mark.parametrize("arc_result", [b"arc=pass; ", b""], ids=["forwarded", "outdated SPF"])
def test_correspondent_authentication_failure_junks_only_spam(engine, arc_result):
    messages = [make_message(result="fail") for make_message in (make_dated_ham, make_dated_spam)]
    failing = [raw.replace(b"dkim=fail", arc_result + b"dkim=fail", 1) for raw in messages]

    ham_row, spam_row = deliver_and_sync(engine, *failing)

    assert (ham_row.folder, ham_row.verdict) == ("INBOX", Verdict.UNSURE)
    assert "ann@fernmill.example" in ham_row.warning
    assert spam_row.folder == "Junk"
    assert get_review_reasons(engine) == {spam_row.id: ReviewReason.KNOWN_ADDRESS}


def test_expecting_mode_defers_message_that_fails_authentication(engine):
    engine.service.settings.expect_message()
    [row] = deliver_and_sync(engine, raw := make_dated_spam(result="fail"))
    assert (row.folder, row.verdict_source) == ("INBOX", VerdictSource.FORGED)

    engine.service.settings.stop_expecting()
    engine.sync()
    assert engine.mailbox.find_folders(raw) == ["Junk"]


def test_own_device_mail_is_not_junked_and_allow_rule_overrides_score(engine, mailbox):
    address = mailbox.account.address
    report = compose_message(
        "Backup finished", "The backup of volume 1 finished at 02:10.", address
    )
    rows = deliver_and_sync(
        engine, add_auth_results(report, "fail"), make_dated_spam(address, "fail")
    )
    assert get_folders(rows) == ["INBOX", "Junk"]

    engine.service.rules.add(Rule(Condition.SENDER_IS, address, Effect.ALLOW))
    [row] = deliver_and_sync(engine, make_dated_spam(address, "fail"))
    assert (row.folder, row.verdict_source, row.verdict) == (
        "INBOX",
        VerdictSource.RULE,
        Verdict.UNSURE,
    )


def test_forgeries_do_not_disable_warning_or_revert_earlier_forgeries(mailbox, new_engine):
    for result in ["pass"] * 3 + ["fail"] * 4:
        mailbox.deliver(make_dated_ham(result=result), flags=[r"\Seen"])
    engine = new_engine(mailbox)
    forgeries = [make_dated_spam(result="fail") for _ in range(4)]
    for raw in forgeries:
        deliver_and_sync(engine, raw)

    failing, passing = deliver_and_sync(engine, make_dated_ham(result="fail"), make_dated_ham())

    assert (bool(failing.warning), bool(passing.warning)) == (True, False)
    assert [mailbox.find_folders(raw) for raw in forgeries] == [["Junk"]] * 4


def test_junking_scams_from_relay_does_not_junk_its_ham(mailbox, new_engine):
    def make_enquiry(text):
        headers = {"List-Unsubscribe": "<https://market.example/u>"}
        sender = "Market <relay@market.example>"
        return add_auth_results(
            compose_message("New message about your advert", text, sender, headers=headers)
        )

    def make_genuine(index):
        item = ("bicycle", "bookcase", "pram", "desk", "kettle")[index % 5]
        return make_enquiry(f"Hello, is the {item} still available? I could come at {index} past.")

    def make_scam(index):
        return make_enquiry(
            f"Dear seller, I pay {index}00 extra by wire transfer. My shipping agent needs your "
            "bank details and a gift card for the insurance fee. Act now to claim the money."
        )

    for index in range(30):
        mailbox.deliver(make_genuine(index), flags=[r"\Seen"])
    engine = new_engine(mailbox)
    junk_messages(engine, [make_scam(1), make_scam(2)])

    rows = deliver_and_sync(engine, *map(make_genuine, range(30, 35)))

    assert get_folders(rows) == ["INBOX"] * 5
    [scam_row] = deliver_and_sync(engine, make_scam(3))
    assert scam_row.probability > max(row.probability for row in rows)


def test_junked_mailing_affects_only_similar_mail(engine):
    def make_mailing(subject, text):
        headers = {"List-Unsubscribe": "<https://wrenair.example/u>"}
        sender = "Wren Air <hello@wrenair.example>"
        return add_auth_results(compose_message(subject, text, sender, headers=headers))

    def make_promotion(city):
        text = f"Fly to {city} from 29.99. Save 20% on every seat in our sale. Book by Friday!"
        return make_mailing(f"Sale: {city} from 29.99", text)

    junk_messages(engine, [make_promotion("Lisbon"), make_promotion("Oslo")])

    rows = deliver_and_sync(
        engine,
        make_promotion("Vienna"),
        make_mailing("Flight WR318 cancelled", "We are sorry. WR318 will not operate today."),
        make_mailing("Gate change", "WR204 to Oslo now leaves from gate 14."),
    )

    assert get_folders(rows) == ["Junk", "INBOX", "INBOX"]
    assert rows[0].verdict_source is VerdictSource.JUNKED


def test_junking_two_newsletter_issues_junks_third_on_another_topic(engine):
    def make_issue(subject, text):
        headers = {"List-Unsubscribe": "<https://fernpost.example/u>"}
        text = f"{text} Read more in this week's newsletter, and share it with a friend."
        return add_auth_results(
            compose_message(subject, text, "Fern Post <news@fernpost.example>", headers=headers)
        )

    issues = [
        make_issue("This week: ten autumn walks", "Our editors' favourite trails and pubs."),
        make_issue("Top stories: the best new cookbooks", "Five books worth the shelf space."),
        make_issue("Weekend reads: why owls are back", "Plus our podcast, and tips for gardeners."),
    ]
    assert get_folders(deliver_and_sync(engine, make_near_duplicate(issues[2]))) == ["INBOX"]
    junk_messages(engine, issues[:2])

    assert get_folders(deliver_and_sync(engine, issues[2])) == ["Junk"]


def test_junked_confirmation_flood_does_not_junk_requested_confirmations(engine):
    def make_confirmation(index):
        text = (
            f"Thanks for signing up to Club {index}. Please confirm your subscription at "
            f"https://club{index}.example/confirm If you did not ask for this, you can ignore it."
        )
        sender = f"Club {index} <hello@club{index}.example>"
        return add_auth_results(compose_message("Please confirm your subscription", text, sender))

    junk_messages(engine, [*map(make_confirmation, range(80))])
    engine.service.messages.resolve_pending_relabel(
        engine.service.get_status().pending_relabel, is_confirmed=True
    )
    engine.sync()

    requested = map(make_confirmation, (501, 502, 503))
    rows = deliver_and_sync(engine, *requested, make_near_duplicate(make_confirmation(7)))
    assert get_folders(rows) == ["INBOX"] * 3 + ["Junk"]


def test_spam_with_usual_headers_of_hijacked_account_is_not_restored(engine):
    samples = [parse_message(truncate_message(make_spam(index))) for index in range(700, 708)]
    messages = [
        add_auth_results(compose_message(sample.subject, sample.text, COLLEAGUE))
        for sample in samples
    ]

    rows = deliver_and_sync(engine, make_dated_ham(), *messages, folder="Junk")

    assert get_folders(rows) == ["INBOX"] + ["Junk"] * 8


def test_spam_from_hijacked_account_is_not_restored(engine):
    rows = deliver_and_sync(
        engine, make_dated_ham(), *(make_dated_spam() for _ in range(8)), folder="Junk"
    )

    assert get_folders(rows) == ["INBOX"] + ["Junk"] * 8


def test_thread_reference_does_not_suppress_display_name_spoofing_warning(engine):
    reply = {"headers": {"In-Reply-To": SENT_ID}}
    spoofed = "Ann Hale <ann.hale.77@gmail.com>"

    *spoofed_rows, genuine_row = deliver_and_sync(
        engine,
        make_dated_spam(spoofed, **reply),
        make_dated_ham(spoofed, **reply),
        make_dated_ham("Bo Reed <bo@else.example>", **reply),
        folder="Junk",
    )

    assert get_folders(spoofed_rows) == ["Junk", "Junk"]
    assert all("ann@fernmill.example" in row.warning for row in spoofed_rows)
    assert (genuine_row.folder, genuine_row.warning) == ("INBOX", "")


@pytest.mark.parametrize("is_stale", [True, False])
def test_stale_correspondent_triggers_notification_instead_of_restore(
    mailbox, new_engine, is_stale
):
    send_message(
        mailbox, date=datetime(2019, 5, 1, tzinfo=UTC) if is_stale else get_past_time(days=40)
    )
    for days in range(15, 0, -1):
        mailbox.deliver(make_dated_ham(), "Junk", date=get_past_time(days=days))
    engine = new_engine(mailbox)

    mailbox.deliver(raw := make_dated_ham(), "Junk")

    assert (
        sync_and_get_event_ids(engine, FalsePositivesSuspected)
        == [engine.get_message_id(raw)] * is_stale
    )
    assert mailbox.find_folders(raw) == ["Junk" if is_stale else "INBOX"]


def test_replies_to_junked_message_are_junked_from_any_domain(engine):
    pitch_id = "<pitch-1@getleadly.example>"

    def make_follow_up(sender, text):
        headers = {"In-Reply-To": pitch_id, "References": pitch_id}
        return add_auth_results(
            compose_message("Re: Quick question", text, sender, headers=headers)
        )

    pitch = compose_message(
        "Quick question",
        "We book sales calls for firms like yours. Do you have 15 minutes this week?",
        "Jo Marsh <jo@getleadly.example>",
        headers={"Message-ID": pitch_id},
    )
    junk_messages(engine, [add_auth_results(pitch)])

    rows = deliver_and_sync(
        engine,
        make_follow_up("Jo Marsh <jo@tryleadly.example>", "Just bumping this. Any thoughts?"),
        make_follow_up("Jo Marsh <j.marsh@leadlyhq.example>", "Did you see my note below?"),
        make_follow_up("Jo Marsh <jo@leadly-team.example>", "Should I close your file? Jo"),
        make_follow_up("Bo Reed <bo@else.example>", "I got this too. See you at lunch on Friday."),
        make_dated_ham("Jo Marsh <jo@allotments.example>"),
    )

    assert get_folders(rows) == ["Junk"] * 3 + ["INBOX"] * 2


PHISHING_CASES = {
    "brand": (
        {"sender": "PayPal Service <noreply@secure-notices.net>"},
        {"sender": "Chase Miller <chase@secure-notices.net>"},
        "secure-notices.net",
    ),
    "name with a word added": (
        {"sender": "Ann Hale CEO <office@else.example>"},
        {"sender": "Ann Marsh <ann@else.example>"},
        "ann@fernmill.example",
    ),
    "link": (
        {"html": '<a href="https://login.else.example/">www.paypal.com</a>'},
        {"html": '<a href="https://www.paypal.com/help">www.paypal.com</a>'},
        "else.example",
    ),
    "Reply-To": (
        {"headers": {"Reply-To": "ann.hale@else.example"}},
        {"headers": {"Reply-To": "office@fernmill.example"}},
        "else.example",
    ),
}


@pytest.mark.parametrize(
    ("phishing", "control", "cause"), PHISHING_CASES.values(), ids=PHISHING_CASES
)
def test_phishing_warning_raises_score_and_prevents_ham_verdict(engine, phishing, control, cause):
    row, control_row = deliver_and_sync(
        engine, make_dated_ham(**phishing), make_dated_ham(**control), folder="Junk"
    )

    assert (row.folder, row.verdict) == ("Junk", Verdict.UNSURE)
    assert cause in row.warning
    assert not get_review_reasons(engine)[row.id].is_strong
    contribution = engine.service.messages.get_detail(row.id).explanation.contributions.for_spam[0]
    assert (contribution.feature_type, contribution.weight) == (FeatureType.POLICY, 2.0)
    assert (control_row.verdict, control_row.warning) == (Verdict.HAM, "")


def test_verified_ham_requires_known_sender(engine):
    known_sender_row, stranger_row = deliver_and_sync(
        engine, make_dated_ham(), make_dated_ham("Bo Reed <bo@else.example>")
    )

    assert (known_sender_row.verdict, known_sender_row.is_known_ham) == (Verdict.HAM, True)
    assert (stranger_row.verdict, stranger_row.is_known_ham) == (Verdict.HAM, False)
    assert stranger_row.reputation is Reputation.UNKNOWN_SENDER


def test_junked_personal_first_contact_is_suspected_false_positive(engine):
    def make_personal_spam(sender, **headers):
        text = "I hold an unclaimed fund of $25.6 million for you. Send your bank details now."
        return add_auth_results(
            compose_message("YOUR UNCLAIMED FUND", text, sender, headers=headers)
        )

    personal, diverted = deliver_and_sync(
        engine,
        make_personal_spam("Bo Reed <bo@one.example>"),
        make_personal_spam("Cy Reed <cy@two.example>", **{"Reply-To": "claims@three.example"}),
    )

    assert get_folders([personal, diverted]) == ["Junk", "Junk"]
    assert get_review_reasons(engine)[personal.id] is ReviewReason.FIRST_CONTACT
    assert get_review_reasons(engine).get(diverted.id) is not ReviewReason.FIRST_CONTACT


def test_review_groups_separate_messages_with_warnings(engine):
    senders = ["Shop <hi@shop.example>", "PayPal <hi@secure-notices.net>"] * 3
    rows = deliver_and_sync(engine, *map(make_dated_ham, senders))
    with engine.store.transaction():
        engine.store.suggestions.put_review(
            [], [MessageCluster(tuple(row.id for row in rows), False)]
        )

    assert [set(group.message_ids) for group in engine.service.insights.get_clusters()] == [
        {row.id for row in rows[start::2]} for start in (0, 1)
    ]


def test_outdated_sender_metadata_refresh_stores_warnings(engine):
    [row] = deliver_and_sync(engine, make_dated_ham("PayPal <hi@secure-notices.net>"))
    with engine.store.transaction():
        engine.store.database.execute("UPDATE origins SET findings = ''")
        engine.store.database.execute("INSERT INTO outdated_origins VALUES (?)", row.id)
        engine.store.senders.increment_revision()
    assert not engine.service.messages.get_rows([row.id])[0].warning

    store_missing_facts(engine.store, RuleIndex([]))

    assert "PayPal" in engine.service.messages.get_rows([row.id])[0].warning
