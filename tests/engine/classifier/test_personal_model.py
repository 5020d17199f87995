"""The effect of a few corrections, on top of the pretrained model."""

import pytest

from chaffinch_engine.types.labels import LabelSource
from tests.support.classifier import (
    apply_corrections,
    is_scored_as_spam,
    make_example,
    make_training_examples,
    train_with_pretrained,
)
from tests.support.mail import compose_message, make_ham, make_near_duplicate

INBOX = [make_example(make_ham(n), False, LabelSource.INFERRED) for n in range(120)]
GROUP_FOOTER = (
    '\n\n--\nYou received this message because you are subscribed to the Google Groups "{0}" '
    "group. To unsubscribe from this group and stop receiving emails from it, send an email to "
    "{0}+unsubscribe@googlegroups.com."
)
PRIZES = [
    (
        "Your kettle is reserved",
        "Our spring raffle drew your ticket. A kettle is reserved for you.",
    ),
    ("One step left", "The raffle jury picked your ticket and a cooler is reserved until Friday."),
    (
        "We saved you a drill",
        "Good news from the raffle desk: a drill is reserved for your ticket.",
    ),
    ("Still unclaimed", "A set of pans is reserved, as your raffle ticket came up this morning."),
    ("About your ticket", "Your ticket was drawn in the raffle, so a lamp is reserved for a day."),
    ("A blender for you", "A blender is reserved in your name after this week's raffle draw."),
    ("Last reminder", "The tent from our raffle is reserved for your ticket only until tonight."),
    ("Drawn today", "Today's raffle has ended and a watch is reserved for your ticket."),
    ("Yours if you want it", "There is a speaker reserved for you: your raffle ticket was drawn."),
    ("Ticket 4471", "Raffle ticket 4471 is yours, and with it a suitcase that is reserved now."),
    ("Do not miss it", "We drew your raffle ticket and a mixer is reserved at our depot."),
    ("Second notice", "Your raffle ticket has been drawn. A grill is reserved for two days."),
]
GROUP_POSTS = [
    ("Rehearsal moved", "The hall is being painted, so we rehearse in the school on Tuesday."),
    ("Lift to the match", "I have two seats in the car on Saturday, leaving the square at nine."),
    ("Minutes", "Here are the minutes of last week. Tell me if I got your name wrong."),
    ("Lost glove", "Someone left a red glove by the piano. I will bring it next time."),
]
SCAM_NOTES = [
    "You bought Bitcoin for $699.99. If you did not authorize this, call support at 555-0142 now.",
    "Fraud alert: a charge for an iPhone is pending. To cancel it call our helpdesk on 555-0171.",
    "Your antivirus subscription was renewed for $449. For a refund call 555-0119 immediately.",
    "Unauthorized transaction detected on your account. Call 555-0188 to dispute and cancel it.",
    "We charged $899 for Bitcoin. Didn't authorize this transaction? Call our support 555-0150 "
    "immediately to cancel and claim a refund.",
]


def compose_group_post(n, subject, text):
    group = f"circle{n * 37}"
    return compose_message(
        subject,
        text + GROUP_FOOTER.format(group),
        f"Member {n} <member@site{n}.example>",
        to=f"{group}@googlegroups.com",
        headers={
            "List-Id": f"<{group}.googlegroups.com>",
            "List-Unsubscribe": f"<mailto:{group}+unsubscribe@googlegroups.com>",
        },
    )


def compose_payment_mail(subject, text):
    footer = (
        "Payly is committed to preventing fraudulent emails, and always addresses you by your full "
        "name. Please do not reply to this email. To get in touch with us, open Help and Contact. "
        "Payly Ltd is authorised as an electronic money institution. All rights reserved."
    )
    return compose_message(
        subject, f"Hello, Robin Ashby\n{text}\n{footer}", "Payly <service@payly.example>"
    )


def compose_payment_request(name, note):
    return compose_payment_mail(
        f"{name} sent you a money request",
        f"{name} sent you a money request.\nNote from {name}:\n{note}\nPayment request details. "
        "Pay now. Don't recognise this request? Make sure that you know this person.",
    )


@pytest.mark.parametrize("label_source", [LabelSource.USER, LabelSource.INFERRED])
@pytest.mark.parametrize("other_spam_count", [0, 40])
def test_four_examples_of_new_campaign_generalize_without_junking_similar_ham(
    other_spam_count, label_source
):
    prizes = [
        compose_group_post(n, subject, f"{text} Confirm delivery at https://gift{n}.example/go")
        for n, (subject, text) in enumerate(PRIZES)
    ]
    posts = [compose_group_post(50 + n, *post) for n, post in enumerate(GROUP_POSTS)]
    examples = [*INBOX, *make_training_examples(other_spam_count)[:other_spam_count]]
    before = train_with_pretrained(examples).classifier
    after = train_with_pretrained(
        [*examples, *(make_example(raw, True, label_source) for raw in prizes[:4])]
    )

    assert sum(is_scored_as_spam(before, raw) for raw in prizes[4:]) <= 2
    assert sum(is_scored_as_spam(after.classifier, raw) for raw in prizes[4:]) >= 6
    assert not any(is_scored_as_spam(after.classifier, raw) for raw in posts)


def test_sender_with_both_classes_is_classified_by_content():
    receipts = [
        compose_payment_mail(f"Receipt for your payment to {shop}", f"You paid {n}.50 to {shop}.")
        for n, shop in enumerate(["Pier Books", "Corner Bakery", "City Rail", "Grocer"] * 2)
    ]
    scams = [compose_payment_request(f"Billing {n}", note) for n, note in enumerate(SCAM_NOTES)]
    real_request = compose_payment_request("Maya Okafor", "Your half of the pizza on Friday")
    ham_examples = [*INBOX, *(make_example(raw, False, LabelSource.INFERRED) for raw in receipts)]
    spam_examples = [make_example(raw, True) for raw in scams[:4]]
    corrected = apply_corrections(train_with_pretrained(ham_examples).classifier, *spam_examples)
    retrained = train_with_pretrained(ham_examples + spam_examples).classifier

    for classifier in (corrected, retrained):
        assert not is_scored_as_spam(classifier, real_request)
        assert not is_scored_as_spam(classifier, make_near_duplicate(receipts[0]))
        assert is_scored_as_spam(classifier, make_near_duplicate(scams[0]))
    assert is_scored_as_spam(retrained, scams[4])


@pytest.mark.parametrize("is_transactional", [True, False])
def test_junked_transactional_confirmations_do_not_generalize_to_other_senders(is_transactional):
    def compose_confirmation(n):
        return compose_message(
            "Please confirm your subscription",
            f"Thanks for signing up to the Club {n} newsletter. Please confirm your subscription: "
            f"https://club{n}.example/confirm If you did not ask for this, you can ignore it and "
            "you will not be subscribed. We only write about once a month, with news of events.",
            f"Club {n} <hello@club{n}.example>",
        )

    flood = [
        make_example(compose_confirmation(n), True)._replace(is_transactional=is_transactional)
        for n in range(80)
    ]
    corrected = apply_corrections(train_with_pretrained(INBOX).classifier, *flood)
    for classifier in (corrected, train_with_pretrained(INBOX + flood).classifier):
        assert is_scored_as_spam(classifier, compose_confirmation(500)) != is_transactional
        assert is_scored_as_spam(classifier, make_near_duplicate(compose_confirmation(3)))


def test_personal_coefficients_grow_with_spam_count():
    initial_coefficients, vectors = (
        train_with_pretrained(
            [*INBOX, *make_training_examples(count)[:count]]
        ).classifier.model.coefficients
        for count in (0, 120)
    )
    assert initial_coefficients == pytest.approx([1, 0, 0], abs=0.05)
    assert min(vectors[1:]) > 0.5
