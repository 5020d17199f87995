import pickle

import pytest

from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.store import Store
from chaffinch_engine.store.messages import MessageRecord
from chaffinch_engine.training import feature_cache
from chaffinch_engine.training.bundled import create_extractor
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.rules import Condition, Effect, Rule
from chaffinch_engine.types.settings import LearningMethod
from chaffinch_engine.verdicts.trainer import Trainer
from tests.support.mail import make_ham, make_spam

TRUNCATED_MESSAGES = [
    truncate_message(raw) for raw in (make_spam(0), make_ham(0), make_ham(1), b"Subject:")
]
MESSAGE_IDS = [1, 2, 3, 4]


@pytest.fixture
def store(tmp_path):
    """A store after one training."""
    store = Store(tmp_path)
    for index, truncated_message in enumerate(TRUNCATED_MESSAGES):
        message_id = store.messages.put(
            MessageRecord.from_message(truncated_message, parse_message(truncated_message)), 0
        )
        store.labels.put(message_id, Label(index == 0, LabelSource.USER))
    Trainer(store, ModelCache(store)).retrain()
    return store


def assert_vectors_match_extraction(store, *methods):
    cached = ModelCache(store, *methods).features.get_vectors(MESSAGE_IDS)
    expected = [
        create_extractor(store.rules.get_weighted(), *methods).extract(
            parse_message(truncated_message)
        )
        for truncated_message in TRUNCATED_MESSAGES
    ]
    assert [*map(pickle.dumps, cached)] == [*map(pickle.dumps, expected)]


def get_cached_ids(store):
    return store.database.fetch_column("SELECT message_id FROM features")


def test_cached_vectors_are_loaded_without_parsing(store, monkeypatch):
    monkeypatch.setattr(feature_cache, "parse_message", lambda _: pytest.fail("parse() was called"))

    assert_vectors_match_extraction(store)


def test_changed_methods_or_feature_rules_invalidate_cache(store):
    assert_vectors_match_extraction(store, frozenset(LearningMethod))
    store.rules.put(Rule(Condition.TEXT_CONTAINS, "e", Effect.WEIGH))
    assert_vectors_match_extraction(store)


def test_corrupt_vectors_are_extracted_again(store):
    store.database.execute("UPDATE features SET packed = substr(packed, 1, 40)")

    assert_vectors_match_extraction(store)


def test_vectors_are_deleted_with_message_content_even_during_training(store):
    store.messages.delete_content(1)
    assert get_cached_ids(store) == MESSAGE_IDS[1:]

    features = ModelCache(store, frozenset(LearningMethod)).features
    features.get_vectors(MESSAGE_IDS[1:])
    store.retention.erase_training()
    features.save_new_vectors()
    assert get_cached_ids(store) == []
