"""The model cache on Dovecot: corrections, failures and corruption cause no false positives."""

import sqlite3
from contextlib import closing

import pytest

from chaffinch_engine.training import model_file
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.types.classification import FeatureType
from chaffinch_engine.types.rules import Condition, Effect, Rule
from chaffinch_engine.types.status import Activity
from tests.support.classifier import extract_raw_features, is_scored_as_spam
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.mail import compose_message, make_ham, make_near_duplicate
from tests.support.waiting import wait_until

PRIZE_SPAM = compose_message(
    subject="CONGRATULATIONS! Claim your prize",
    sender="claims77@lucky-draw.example",
    body="Dear beneficiary, your email address has won 2,500,000 USD in our international lottery. "
    "To claim your funds, kindly send your full name, address and phone number to our agent.",
    headers={
        "Reply-To": "agent@claims-desk.example",
        "X-Mailer": "Microsoft Outlook Express 6.00.2600.0000",
    },
)


def compose_notice(index):
    return compose_message(
        subject=f"URGENT: payment of ${index}.50 needs your attention!",
        sender=f"alerts{index}@harbour.example",
        body=f"Dear customer, a payment of ${index}.50 was made with your card. If it was not you, "
        "click here now to verify your account. This is an automatic message. Do not reply.",
    )


def score_probes(model_cache):
    probes = [make_near_duplicate(make_new_ham()), make_new_ham(1), make_new_spam()]
    return (
        model_cache.get_classifier()
        .score_batch([extract_raw_features(raw) for raw in probes])
        .tolist()
    )


def test_undo_restores_exact_scores_while_retraining_is_due(engine, mailbox):
    mailbox.deliver(make_new_ham())
    engine.sync()
    engine.service.rules.add(Rule(Condition.TEXT_CONTAINS, "zither", Effect.WEIGH))
    model_cache = ModelCache(engine.store)
    before = score_probes(model_cache)

    undo = engine.service.messages.mark([engine.get_message_id(make_new_ham())], is_spam=True)
    assert score_probes(model_cache) != before
    engine.service.messages.undo(undo)

    assert model_cache.get_retrain_urgency()
    assert score_probes(model_cache) == score_probes(ModelCache(engine.store)) == before


def test_bulk_corrections_affect_only_near_duplicates_before_retraining(engine, mailbox):
    notices = [compose_notice(index) for index in range(7)]
    for raw in notices:
        mailbox.deliver(raw, flags=["\\Seen"])
    engine.sync()
    model_cache = ModelCache(engine.store)
    before = score_probes(model_cache)

    engine.service.messages.mark([engine.get_message_id(raw) for raw in notices], is_spam=True)

    assert score_probes(model_cache) == before
    assert is_scored_as_spam(model_cache.get_classifier(), make_near_duplicate(notices[0]))
    assert model_cache.get_retrain_urgency()


def test_training_failure_is_reported_and_saved_model_stays_in_use(engine, monkeypatch):
    def raise_disk_full(*_):
        raise OSError(28, "No space left on device")

    engine.service.rules.add(Rule(Condition.TEXT_CONTAINS, "zither", Effect.WEIGH))
    with monkeypatch.context() as patch:
        patch.setattr(model_file, "write_model", raise_disk_full)
        engine.deliver_and_assert_junked(make_new_spam())
        assert "No space left" in engine.service.get_status().error.cause

    engine.sync()
    assert engine.service.get_status().error is None


@pytest.mark.parametrize("position", [0, 40, -5])
def test_corrupt_model_record_triggers_retraining(engine, position):
    with closing(sqlite3.connect(engine.store.database.path)) as database, database:
        record = bytearray(engine.store.model.get_record())
        record[position] ^= 0x81
        database.execute("UPDATE model SET record = ?", [bytes(record)])

    assert not engine.service.get_status().is_ready
    engine.deliver_and_assert_junked(make_new_spam())
    assert engine.service.get_status().is_ready


def test_spam_delivered_without_model_is_junked_after_retraining(engine, mailbox):
    engine.service.close()
    for path in (engine.data_directory / "model").iterdir():
        path.unlink()
    mailbox.deliver(make_new_spam())
    restarted = type(engine.service)(engine.data_directory)
    with closing(restarted):
        restarted.start()
        engine.wait_until_junked(make_new_spam())
        wait_until(lambda: restarted.get_status().activity is Activity.WATCHING)


def test_provider_false_positives_do_not_junk_similar_ham(mailbox, new_engine):
    for index in range(25):
        mailbox.deliver(compose_notice(index), flags=[r"\Seen"])
    engine = new_engine(mailbox)
    for index in range(25, 28):
        mailbox.deliver(compose_notice(index), "Junk")
    engine.sync()
    engine.service.training.retrain()

    for index in range(28, 34):
        mailbox.deliver(compose_notice(index))
    engine.sync()

    assert (mailbox.count_messages("INBOX"), mailbox.count_messages("Junk")) == (31, 3)


def test_allowlisted_mail_in_junk_is_excluded_from_training(engine, mailbox):
    engine.service.settings.update(auto_restore=False)
    engine.service.rules.add(Rule(Condition.DOMAIN_IS, "harbour.example", Effect.ALLOW))
    engine.service.training.retrain()
    before = score_probes(ModelCache(engine.store))
    for index in range(3):
        mailbox.deliver(compose_notice(index), "Junk")
    engine.sync()
    engine.service.training.retrain()

    assert score_probes(ModelCache(engine.store)) == before


def test_pretrained_model_classifies_without_spam_examples_until_disabled(mailbox, new_engine):
    for index in range(120):
        mailbox.deliver(make_ham(index))
    engine = new_engine(mailbox, trained=False)
    status = engine.service.get_status()
    assert (status.is_ready, status.spam_needed) == (True, 0)

    engine.deliver_and_assert_junked(PRIZE_SPAM)
    evidence = engine.service.messages.get_detail(
        engine.get_message_id(PRIZE_SPAM)
    ).explanation.contributions
    assert FeatureType.PRETRAINED in {
        contribution.feature_type for contribution in evidence.for_spam
    }

    engine.service.settings.update(use_pretrained=False)
    mailbox.deliver(make_near_duplicate(PRIZE_SPAM))
    engine.sync()
    status = engine.service.get_status()
    assert (status.is_ready, status.spam_needed) == (False, 10)
    assert mailbox.find_folders(make_near_duplicate(PRIZE_SPAM)) == ["INBOX"]
