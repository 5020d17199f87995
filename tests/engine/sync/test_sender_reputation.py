"""Authentication, reputation, threads, impersonation and shared senders, on Dovecot."""

from itertools import count

import pytest

from chaffinch_engine.types.classification import VerdictSource
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.senders import AuthenticationStatus, Reputation
from tests.support.auth_headers import (
    add_provider_headers,
    make_icloud_headers,
    make_proton_headers,
    make_received_only_headers,
    make_spf_only_headers,
)
from tests.support.classifier import parse_raw_message
from tests.support.mail import add_auth_results, compose_message, make_ham, make_spam

COLLEAGUE = "Ann Hale <ann@fernmill.example>"
SEEN = [r"\Seen"]
_sample_indices = count(500)


def compose_from_sample(make_sample, sender, subject=None, **options):
    """Compose a message from `sender` with the text of the next `make_sample` result."""
    sample = parse_raw_message(make_sample(next(_sample_indices)))
    return compose_message(subject or sample.subject, sample.text, sender, **options)


def deliver_and_sync(engine, *messages):
    for raw in messages:
        engine.mailbox.deliver(raw)
    engine.sync()
    return engine.service.messages.get_rows([engine.get_message_id(raw) for raw in messages])


def get_folders(rows):
    return [row.folder for row in rows]


@pytest.mark.parametrize(
    "layout",
    [make_icloud_headers, make_proton_headers, make_spf_only_headers, make_received_only_headers],
)
def test_authentication_results_are_accepted_only_from_account_provider(
    mailbox, new_engine, layout
):
    for sender in (COLLEAGUE, COLLEAGUE, COLLEAGUE, "bo@one.example", "cy@two.example"):
        mailbox.deliver(
            add_provider_headers(layout, compose_from_sample(make_ham, sender)), flags=SEEN
        )
    engine = new_engine(mailbox)

    genuine, forged = deliver_and_sync(
        engine,
        add_provider_headers(layout, compose_from_sample(make_ham, COLLEAGUE)),
        add_provider_headers(
            layout,
            compose_from_sample(make_ham, COLLEAGUE),
            "fail",
            forged_authserv_id="mx.host.example",
        ),
    )

    assert genuine.folder == "INBOX"
    if layout is make_received_only_headers:
        assert (genuine.authentication_status, forged.authentication_status) == (
            AuthenticationStatus.UNCHECKED,
            AuthenticationStatus.UNCHECKED,
        )
    else:
        assert (genuine.authentication_status, forged.authentication_status) == (
            AuthenticationStatus.PASSED,
            AuthenticationStatus.FAILED,
        )
        assert forged.warning


def test_authenticated_regular_and_well_known_senders_get_lower_scores(mailbox, new_engine):
    for _ in range(3):
        mailbox.deliver(add_auth_results(compose_from_sample(make_ham, COLLEAGUE)), flags=SEEN)
    engine = new_engine(mailbox)
    senders = ("ann@fernmill.example", "info@wikipedia.org", "info@unheard-of.example")
    raw = make_spam(900)
    original_sender = parse_raw_message(raw).sender.encode()

    rows = deliver_and_sync(
        engine,
        *(add_auth_results(raw.replace(original_sender, sender.encode())) for sender in senders),
    )

    assert [row.reputation for row in rows] == [
        Reputation.REGULAR_SENDER,
        Reputation.WELL_KNOWN_DOMAIN,
        Reputation.UNKNOWN_SENDER,
    ]
    assert rows[0].probability < rows[1].probability < rows[2].probability
    assert (rows[0].folder, rows[2].folder) == ("INBOX", "Junk")


def test_junking_promotions_junks_similar_mail_but_not_receipts(mailbox, new_engine):
    def make_shop_message(subject, text):
        headers = {"List-Unsubscribe": "<https://loom.example/u>"}
        return add_auth_results(
            compose_message(subject, text, "Loom <hello@loom.example>", headers=headers)
        )

    colours = ("Red", "Blue", "Green", "Grey", "Pink")
    promotions = [
        make_shop_message(f"{colour} is back", f"{colour} jumpers are 20% off this week.")
        for colour in colours
    ]
    for raw in promotions:
        mailbox.deliver(raw)
    engine = new_engine(mailbox)
    for raw in promotions[:2]:
        mailbox.move_message(raw, "INBOX", "Junk")
    engine.sync()

    rows = deliver_and_sync(
        engine,
        make_shop_message("Orange is back", "Orange jumpers are 20% off this week."),
        make_shop_message("Your receipt", "Thank you. We have charged 42.00 for one red jumper."),
        make_shop_message("Your sign-in code", "Enter 481516 within ten minutes."),
    )

    assert get_folders(rows) == ["Junk", "INBOX", "INBOX"]


def test_reference_to_sent_message_prevents_junking_unless_sender_was_junked(mailbox, new_engine):
    def make_bounce(rfc_message_id):
        spam_text = parse_raw_message(make_spam(next(_sample_indices))).text
        body = f"{spam_text}\n\nMessage-ID: {rfc_message_id}\nSubject: Hello"
        return compose_message("Undelivered Mail", body, "MAILER-DAEMON@mx.example.org")

    own_id, junked_message = (
        "<own-1@example.org>",
        compose_from_sample(make_spam, "pest@else.example"),
    )
    headers = {"Message-ID": own_id, "Bcc": "hidden@quiet.example"}
    mailbox.deliver(
        compose_message(sender=mailbox.account.address, to="a@b.example", headers=headers), "Sent"
    )
    backscatter = [make_bounce(f"<{index}@forged.example>") for index in range(3)]
    for raw in (*backscatter, junked_message):
        mailbox.deliver(raw)
    engine = new_engine(mailbox)
    for raw in (*backscatter, junked_message):
        mailbox.move_message(raw, "INBOX", "Junk")
    engine.sync()

    rows = deliver_and_sync(
        engine,
        make_bounce(own_id),
        compose_from_sample(
            make_spam, "colleague@else.example", headers={"References": f"<0@x> {own_id} <2@x>"}
        ),
        compose_from_sample(make_spam, "hidden@quiet.example"),
        compose_from_sample(make_spam, "pest@else.example", headers={"In-Reply-To": own_id}),
        make_bounce("<4@forged.example>"),
    )

    assert get_folders(rows) == ["INBOX", "INBOX", "INBOX", "Junk", "Junk"]
    assert [row.verdict_source for row in rows[:3]] == [
        VerdictSource.THREAD,
        VerdictSource.THREAD,
        VerdictSource.CORRESPONDENT,
    ]


def test_authentication_failure_or_spoofed_name_alone_warns_without_moving(mailbox, new_engine):
    for _ in range(3):
        mailbox.deliver(add_auth_results(compose_from_sample(make_ham, COLLEAGUE)), flags=SEEN)
    engine = new_engine(mailbox)

    rows = deliver_and_sync(
        engine,
        add_auth_results(compose_from_sample(make_ham, COLLEAGUE), "fail"),
        add_auth_results(compose_from_sample(make_ham, mailbox.account.address), "fail"),
        add_auth_results(compose_from_sample(make_ham, "Ann Hale <ann.hale.77@gmail.com>")),
        add_auth_results(compose_from_sample(make_ham, "Accounts <accounts@fernrnill.example>")),
    )

    assert get_folders(rows) == ["INBOX"] * 4
    assert all(row.warning for row in rows)
    assert all(
        row.verdict is Verdict.UNSURE and "ann@fernmill.example" in row.warning for row in rows[2:]
    )
    explanation = engine.service.messages.get_detail(rows[0].id).explanation
    assert "failed your provider's check" in explanation.sender_summary[0]
    assert "You have kept 3 messages" in explanation.sender_summary[1]


def test_contact_form_mail_is_classified_by_content(mailbox, new_engine):
    def make_form_message(make_sample):
        mailer = {"X-Mailer": "FormPost 3"}
        return add_auth_results(
            compose_from_sample(
                make_sample, "www@pottery.example", "Message from your site", headers=mailer
            )
        )

    for _ in range(27):
        mailbox.deliver(make_form_message(make_spam), "Junk")
    for _ in range(3):
        mailbox.deliver(make_form_message(make_ham), flags=SEEN)
    engine = new_engine(mailbox)

    rows = deliver_and_sync(
        engine,
        *(make_form_message(make_sample) for make_sample in [make_ham] * 10 + [make_spam] * 8),
    )

    assert {row.reputation for row in rows} == {Reputation.MIXED_SOURCE}
    assert get_folders(rows[:10]) == ["INBOX"] * 10
    assert get_folders(rows[10:]).count("Junk") >= 6
