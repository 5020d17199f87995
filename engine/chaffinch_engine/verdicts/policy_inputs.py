"""Creates the `PolicyInput` of stored messages from their stored facts."""

from bisect import bisect
from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import batched

from chaffinch_engine.mail.message import Message, create_stub_message
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.policy.decision import PolicyInput
from chaffinch_engine.policy.rule_index import RuleIndex
from chaffinch_engine.policy.sender_metadata import SenderMetadata
from chaffinch_engine.policy.sender_repository import ThreadRelation, classify_thread
from chaffinch_engine.policy.sent_messages import hash_referenced_ids
from chaffinch_engine.store import Store
from chaffinch_engine.store.known_domains import load_known_domains
from chaffinch_engine.store.message_facts import ScoreRow
from chaffinch_engine.store.messages import MAX_SUMMARY_FIELD_LENGTH
from chaffinch_engine.types.errors import UnreadableMessageError
from chaffinch_engine.types.rules import Condition, Rule
from chaffinch_engine.types.senders import UNSUBSCRIBE_GRACE_SECONDS

_TRANSACTION_BATCH_SIZE = 500


class PolicyInputLoader:
    """Use within a transaction. Read-only: facts that are not stored yet are computed."""

    def __init__(self, store: Store, rules: RuleIndex, score_rows: Sequence[ScoreRow]) -> None:
        self._store, self._score_rows = store, score_rows
        self._ids = ids = [score_row[0] for score_row in score_rows]
        sent_keys = store.messages.facts.get_referenced_sent_keys(ids)
        junked_ids = store.messages.facts.find_junked_thread_members(ids)
        self._threads = {
            message_id: self._classify_thread(
                sent_keys.get(message_id, ()), message_id in junked_ids
            )
            for message_id in {*sent_keys, *junked_ids}
        }
        self._matched_rules = _find_content_rule_matches(store, rules, ids)

    def get_cache_keys(self) -> list[Hashable]:
        """Return a cache key for each message. Messages with equivalent policy inputs share one."""
        store, threads, matched_rules = self._store, self._threads, self._matched_rules
        deadlines = sorted(
            unsubscribed_at + UNSUBSCRIBE_GRACE_SECONDS
            for unsubscribed_at in store.senders.get_unsubscriptions().values()
        )
        unsubscribed = store.messages.facts.get_unsubscribed_dates(self._ids) if deadlines else {}
        key_suffixes = {
            message_id: (
                threads.get(message_id),
                matched_rules.get(message_id),
                message_id in unsubscribed and bisect(deadlines, unsubscribed[message_id][0]),
            )
            for message_id in {*threads, *matched_rules, *unsubscribed}
        }
        return [
            (shared_key or -message_id, key_suffixes[message_id])
            if message_id in key_suffixes
            else shared_key or -message_id
            for message_id, shared_key, _ in self._score_rows
        ]

    def load_inputs(self, ids: Collection[int]) -> Iterator[tuple[int, PolicyInput]]:
        store = self._store
        message_facts = store.messages.facts.get_facts(ids)
        metadata_by_id = store.messages.sender_metadata.get(
            {facts_row.metadata_id or 0 for facts_row in message_facts.values()}
        )
        for message_id, (metadata_id, label, received) in message_facts.items():
            if metadata_id:
                metadata = metadata_by_id[metadata_id]
                thread = self._threads.get(message_id, ThreadRelation.NONE)
            else:
                metadata, keys = _recompute_metadata(store, message_id)
                thread = self._classify_thread(keys)
            yield (
                message_id,
                PolicyInput(
                    metadata, thread, self._matched_rules.get(message_id, ()), received, label
                ),
            )

    def _classify_thread(self, keys: Sequence[int], cites_junked: bool = False) -> ThreadRelation:
        return classify_thread(
            map(self._store.senders.was_sent_to_list, keys), cites_junked=cites_junked
        )


def store_missing_facts(store: Store, rules: RuleIndex) -> None:
    """Store missing facts in batches. Call outside a transaction, so that others can write."""
    facts = store.messages.facts
    for ids in batched(facts.get_ids_needing_metadata(), _TRANSACTION_BATCH_SIZE, strict=False):
        parsed_metadata = {message_id: _recompute_metadata(store, message_id) for message_id in ids}
        with store.transaction():
            for message_id in facts.get_facts(ids):  # some may have been erased meanwhile
                store.messages.sender_metadata.put(message_id, *parsed_metadata[message_id])
            store.senders.increment_revision()
    condition_keys = {_get_condition_key(rule) for rule in rules.content_rules}
    if facts.get_condition_cursors().keys() - condition_keys:
        with store.transaction():
            facts.record_condition_matches(condition_keys, 0, [])
    untested_ids = facts.get_ids_after(_get_last_tested_id(store, rules)) if condition_keys else []
    for ids in batched(untested_ids, _TRANSACTION_BATCH_SIZE, strict=False):
        matches = [
            (message_id, _get_condition_key(rule))
            for message_id in ids
            for rule in _match_content_rules(store, rules, message_id)
        ]
        with store.transaction():
            facts.record_condition_matches(condition_keys, ids[-1], matches)


def load_message(store: Store, message_id: int) -> Message | None:
    """Return None if the message's content is no longer stored, or is unreadable."""
    with suppress(UnreadableMessageError):
        if truncated_message := store.messages.get_truncated_message(message_id):
            return parse_message(truncated_message)
    return None


def _recompute_metadata(store: Store, message_id: int) -> tuple[SenderMetadata, list[int]]:
    summary = store.messages.facts.get_summary(message_id)
    message = load_message(store, message_id)
    if message is None and (
        stored_metadata := store.messages.sender_metadata.get_for_message(message_id)
    ):
        return stored_metadata, []
    message = message or create_stub_message(*summary[:3])
    metadata = SenderMetadata.from_message(message, load_known_domains(), summary.account_id)
    return metadata, hash_referenced_ids(message)


def _find_content_rule_matches(
    store: Store, rules: RuleIndex, ids: Sequence[int]
) -> dict[int, tuple[Rule, ...]]:
    if not rules.content_rules:
        return {}
    last_tested_id = _get_last_tested_id(store, rules)
    stored_matches = {
        message_id: tuple(
            rule for rule in rules.content_rules if _get_condition_key(rule) in condition_keys
        )
        for message_id, condition_keys in store.messages.facts.get_matched_conditions(ids).items()
    }
    return stored_matches | {
        message_id: matches
        for message_id in ids
        if message_id > last_tested_id
        and (matches := _match_content_rules(store, rules, message_id))
    }


def _match_content_rules(store: Store, rules: RuleIndex, message_id: int) -> tuple[Rule, ...]:
    subject = store.messages.facts.get_summary(message_id).subject
    needs_text = any(rule.condition is Condition.TEXT_CONTAINS for rule in rules.content_rules)
    message = (
        load_message(store, message_id)
        if needs_text or len(subject) >= MAX_SUMMARY_FIELD_LENGTH
        else None
    )
    return rules.match_content(message or create_stub_message(subject=subject))


def _get_condition_key(rule: Rule) -> str:
    return f"{rule.condition} {rule.value}"


def _get_last_tested_id(store: Store, rules: RuleIndex) -> int:
    last_tested_ids = store.messages.facts.get_condition_cursors()
    return min(last_tested_ids.get(_get_condition_key(rule), 0) for rule in rules.content_rules)
