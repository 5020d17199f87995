from itertools import product

import pytest

from chaffinch_engine.store import Store, retention
from chaffinch_engine.store.messages import MessageRecord
from chaffinch_engine.types.labels import Label, LabelSource


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


def add_messages(store, count, label, *, imported=False, size=100):
    with store.transaction():
        last_id = store.messages.get_newest_id()
        for index in range(last_id, last_id + count):
            record = MessageRecord(str(index), "", "", "", bytes(size))
            store.labels.put(store.messages.put(record, index, imported=imported), label)
    return range(last_id + 1, last_id + count + 1)


def get_retained_ids(store, ids):
    return [message_id for message_id in ids if store.messages.get_compressed_content(message_id)]


@pytest.mark.parametrize(
    ("max_examples", "expected_counts"),
    [(40, [10, 10, 10, 10]), (37, [10, 10, 10, 5]), (16, [10, 5, 0, 0])],
)
def test_user_corrections_are_evicted_last(store, monkeypatch, max_examples, expected_counts):
    monkeypatch.setattr(retention, "MAX_EXAMPLE_COUNT", max_examples)
    tiers = [
        add_messages(store, 10, Label(True, LabelSource.USER)),
        add_messages(store, 10, Label(True, LabelSource.USER), imported=True),
        add_messages(store, 10, Label(True, LabelSource.INFERRED)),
        add_messages(store, 10, Label(True, LabelSource.SELF_TRAINED)),
    ]

    store.retention.enforce_limits()

    assert [get_retained_ids(store, ids) for ids in tiers] == [
        list(ids[10 - count :]) for ids, count in zip(tiers, expected_counts, strict=True)
    ]
    assert any(change.message_id is None for change in store.labels.get_changes_after(0)) == (
        max_examples < 40
    )


def test_user_corrections_survive_repeated_eviction_at_size_limit(store, monkeypatch):
    monkeypatch.setattr(retention, "MAX_CONTENT_BYTES", 3000)
    corrections = [
        message_id
        for is_spam in (True, False)
        for message_id in add_messages(store, 5, Label(is_spam, LabelSource.USER))
    ]

    for source, is_spam in product(LabelSource, (True, False)):
        add_messages(store, 30, Label(is_spam, source), imported=source is LabelSource.USER)
        newest = add_messages(store, 30, None)
        store.retention.enforce_limits()

        assert get_retained_ids(store, corrections) == corrections
        assert len(get_retained_ids(store, range(1, newest.stop))) <= 30


def test_eviction_preserves_minority_class(store, monkeypatch):
    monkeypatch.setattr(retention, "MAX_CONTENT_BYTES", 3000)
    spam = add_messages(store, 10, Label(True, LabelSource.INFERRED))
    ham = add_messages(store, 50, Label(False, LabelSource.INFERRED))

    store.retention.enforce_limits()

    assert (len(get_retained_ids(store, spam)), len(get_retained_ids(store, ham))) == (10, 15)


def test_unlabelled_messages_are_evicted_before_examples(store, monkeypatch):
    monkeypatch.setattr(retention, "MAX_CONTENT_BYTES", 3000)
    examples = add_messages(store, 20, Label(False, LabelSource.INFERRED))
    unlabelled = add_messages(store, 30, None)

    store.retention.enforce_limits()

    assert get_retained_ids(store, [*examples, *unlabelled]) == [*examples, *unlabelled[-10:]]


def test_user_labelled_row_survives_content_eviction_and_row_limit(store, monkeypatch):
    monkeypatch.setattr(retention, "MAX_CONTENT_BYTES", 0)
    monkeypatch.setattr(retention, "MAX_ROWS_WITHOUT_CONTENT", 3)
    [unjunked_id] = add_messages(store, 1, Label(False, LabelSource.USER))
    newer = add_messages(store, 5, Label(False, LabelSource.INFERRED))

    store.retention.enforce_limits()

    assert [message_id for message_id in (unjunked_id, *newer) if store.labels.get(message_id)] == [
        unjunked_id,
        *newer[-2:],
    ]


def test_old_mail_stored_later_does_not_evict_recent_mail(store, monkeypatch):
    monkeypatch.setattr(retention, "MAX_UNLABELLED_WITH_CONTENT", 2)
    monkeypatch.setattr(retention, "MAX_ROWS_WITHOUT_CONTENT", 2)
    with store.transaction():
        ids = [
            store.messages.put(MessageRecord(str(received), "", "", "", bytes(100)), received)
            for received in range(8, 0, -1)
        ]

    store.retention.enforce_limits()

    assert get_retained_ids(store, ids) == ids[:2]
    assert [*store.messages.facts.get_facts(ids)] == ids[:4]


def test_database_file_shrinks_after_bulk_eviction(store, monkeypatch):
    monkeypatch.setattr(retention, "MAX_CONTENT_BYTES", 1_000_000)
    add_messages(store, 300, None, size=50_000)

    store.retention.enforce_limits()

    assert sum(path.stat().st_size for path in store.data_directory.iterdir()) < 2_000_000
