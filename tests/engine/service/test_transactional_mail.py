"""Junking, blocking and clearing a sender exempt its transactional mail, on Dovecot."""

import pytest

from chaffinch_engine.types.bulk_senders import SenderDecision
from chaffinch_engine.types.rules import Condition, Effect, Rule
from tests.support.mail import add_auth_results, compose_message

AIRLINE = "Wren Air <hello@wrenair.example>"
PAYMENT_SERVICE = "service@paywell.example"
UNSUBSCRIBE_HEADERS = {"List-Unsubscribe": "<https://wrenair.example/u>"}
SEEN = [r"\Seen"]


def make_airline_message(subject, text):
    footer = "\n\nGet our app for the latest offers. Manage preferences | Unsubscribe"
    return add_auth_results(
        compose_message(subject, text + footer, AIRLINE, headers=UNSUBSCRIBE_HEADERS)
    )


def make_promotion(city):
    return make_airline_message(f"{city} is on sale", "Save 20% on summer fares this weekend.")


def make_receipt(sender, index):
    return add_auth_results(
        compose_message("Your receipt", f"You paid {index}.50 to Corner Cafe.", sender)
    )


def make_scam_invoice(sender, result="pass"):
    text = "You owe 649.00 for bitcoin. Call us to dispute it."
    return add_auth_results(compose_message("Invoice from Coin Desk", text, sender), result)


def make_code(sender):
    return add_auth_results(
        compose_message("Your sign-in code", "Enter 481516 within ten minutes.", sender)
    )


def deliver_and_get_folders(engine, *messages):
    for raw in messages:
        engine.mailbox.deliver(raw)
    engine.sync()
    return [folder for raw in messages for folder in engine.mailbox.find_folders(raw)]


def get_sender(engine, raw):
    return engine.service.senders.find_by_message(engine.get_message_id(raw))


@pytest.mark.parametrize("action", ["junk", "block", "unsubscribe"])
def test_flight_notices_are_exempt_from_rejected_promotions(mailbox, new_engine, action):
    promotions = [make_promotion("Rome"), make_promotion("Paris")]
    for raw in promotions:
        mailbox.deliver(raw)
    engine = new_engine(mailbox)
    sender = get_sender(engine, promotions[0])
    if action == "junk":
        for raw in promotions:
            mailbox.move_message(raw, "INBOX", "Junk")
    elif action == "block":
        engine.service.senders.block(sender)
    else:
        engine.store.senders.unsubscribe(sender.key, "", 1.0)  # the grace period has expired
    engine.sync()

    folders = deliver_and_get_folders(
        engine,
        make_airline_message("Flight WR318 cancelled", "We are sorry. Please pick another flight."),
        make_airline_message("New gate for WR322", "It now leaves from gate 41 at 18:05."),
        make_promotion("Athens"),
    )

    assert folders == ["INBOX", "INBOX", "Junk"]


@pytest.mark.parametrize("flags", [SEEN, []], ids=["read", "unread"])
def test_block_and_clear_on_scam_invoice_exempt_receipts_and_codes(mailbox, new_engine, flags):
    receipts = [make_receipt(PAYMENT_SERVICE, index) for index in range(10)]
    for raw in [*receipts, invoice := make_scam_invoice(PAYMENT_SERVICE)]:
        mailbox.deliver(raw, flags=flags)
    engine = new_engine(mailbox)
    senders, sender = engine.service.senders, get_sender(engine, invoice)

    senders.block(sender)
    cleared = engine.service.filing.plan_cleanup([sender])
    text = "Save 20% in the big summer sale this weekend."
    promotion = compose_message(
        "Special offers", text, PAYMENT_SERVICE, headers=UNSUBSCRIBE_HEADERS
    )
    folders = deliver_and_get_folders(
        engine, make_code(PAYMENT_SERVICE), add_auth_results(promotion)
    )

    assert folders == ["INBOX", "Junk"]
    assert (sender.is_message_exempt, sender.inbox_count, cleared.message_ids) == (True, 0, ())
    assert [mailbox.find_folders(raw) for raw in receipts] == [["INBOX"]] * 10
    assert senders.get_by_name(PAYMENT_SERVICE).decision is SenderDecision.BLOCKED


@pytest.mark.parametrize(
    ("address", "result", "expected_folder"),
    [
        ("service@paypal.com", "pass", "INBOX"),
        ("service@coin-desk.example", "pass", "Junk"),
        ("service@coin-desk.example", "none", "Junk"),
        ("billing@gmail.com", "pass", "Junk"),
    ],
)
def test_block_without_ham_exempts_only_well_known_domains(
    mailbox, new_engine, address, result, expected_folder
):
    mailbox.deliver(invoice := make_scam_invoice(address, result), "Junk")
    engine = new_engine(mailbox)

    engine.service.senders.block(get_sender(engine, invoice))

    assert deliver_and_get_folders(engine, make_code(address)) == [expected_folder]


def test_person_is_blocked_entirely_and_clear_moves_only_personal_mail(mailbox, new_engine):
    address = "sam@fernmill.example"
    personal_messages = [
        add_auth_results(compose_message(f"Lunch on day {day}?", sender=address))
        for day in range(3)
    ]
    for raw in [*personal_messages, receipt := make_receipt(address, 1)]:
        mailbox.deliver(raw, flags=SEEN)
    engine = new_engine(mailbox)
    sender = get_sender(engine, receipt)

    engine.service.senders.block(sender)
    engine.service.filing.clear_inbox(engine.service.filing.plan_cleanup([sender]))
    engine.sync()

    assert engine.service.rules.get_all() == [Rule(Condition.SENDER_IS, address, Effect.BLOCK)]
    assert sender.inbox_count == len(personal_messages)
    assert [mailbox.find_folders(raw) for raw in personal_messages] == [["Archive"]] * 3
    assert mailbox.find_folders(receipt) == ["INBOX"]
