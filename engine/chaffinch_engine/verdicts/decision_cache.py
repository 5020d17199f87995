"""Caches the policy decisions of stored messages until one of their inputs changes."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from chaffinch_engine.policy.decision import (
    PolicyDecision,
    evaluate_policy,
    make_validity_predicate,
)
from chaffinch_engine.policy.rule_index import RuleIndex
from chaffinch_engine.store import Store
from chaffinch_engine.store.message_facts import ScoreRow
from chaffinch_engine.verdicts.policy_inputs import PolicyInputLoader
from chaffinch_engine.verdicts.sender_repositories import (
    ProviderProfiles,
    infer_provider_profiles,
    select_repository_factory,
)


class _StoreVersion(NamedTuple):
    newest_id: int = 0
    last_label_change: int = 0
    senders_revision: Hashable = None


class DecisionCache:
    """Thread-safe: each cache is replaced atomically, together with its store version."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._providers: tuple[_StoreVersion, ProviderProfiles] = _StoreVersion(), {}
        self._decisions: tuple[_StoreVersion, object, dict[Hashable, PolicyDecision]] = (
            _StoreVersion(),
            None,
            {},
        )

    def get_provider_profiles(self) -> ProviderProfiles:
        with self._store.transaction(read_only=True):
            version, (cached_version, providers) = self._get_store_version(), self._providers
            if cached_version != version:
                self._providers = _, providers = version, infer_provider_profiles(self._store)
        return providers

    def get_decisions(self, score_rows: Sequence[ScoreRow]) -> list[PolicyDecision]:
        """Return a decision for each of `score_rows`. Call within a transaction."""
        store, all_rules = self._store, self._store.rules.get_all()
        version, (cached_version, cached_dependencies, decisions) = (
            self._get_store_version(),
            self._decisions,
        )
        providers = self.get_provider_profiles()
        dependencies = (version.senders_revision, providers, all_rules)
        if (cached_version, cached_dependencies) != (version, dependencies):
            decisions = (
                self._filter_valid_decisions(decisions, cached_version, version)
                if cached_dependencies == dependencies
                else {}
            )
            self._decisions = version, dependencies, decisions
        rules = RuleIndex(all_rules)
        input_loader = PolicyInputLoader(store, rules, score_rows)
        keys = input_loader.get_cache_keys()
        rows_by_key = dict(zip(keys, score_rows, strict=True))
        if missing_keys := {
            rows_by_key[key][0]: key for key in rows_by_key.keys() - decisions.keys()
        }:
            repository = select_repository_factory(len(missing_keys))(store, providers)
            for message_id, policy_input in input_loader.load_inputs(missing_keys):
                decisions[missing_keys[message_id]] = evaluate_policy(
                    policy_input, rules, repository
                )
        return [decisions[key] for key in keys]

    def _get_store_version(self) -> _StoreVersion:
        store = self._store
        return _StoreVersion(
            store.messages.get_newest_id(),
            store.labels.get_last_change_id(),
            store.senders.get_revision(),
        )

    def _filter_valid_decisions(
        self,
        decisions: dict[Hashable, PolicyDecision],
        cached_version: _StoreVersion,
        version: _StoreVersion,
    ) -> dict[Hashable, PolicyDecision]:
        messages = self._store.messages
        relabelled_ids = messages.facts.get_ids_relabelled_after(cached_version.last_label_change)
        # Retraining clears the change log, and another thread may have cached a newer version.
        is_complete = (
            len(relabelled_ids) == version.last_label_change - cached_version.last_label_change
        )
        if not is_complete or version.newest_id < cached_version.newest_id:
            return {}
        changed_facts = messages.facts.get_facts(
            relabelled_ids + messages.facts.get_ids_after(cached_version.newest_id)
        )
        metadata_by_id = messages.sender_metadata.get(
            {facts.metadata_id or 0 for facts in changed_facts.values()}
        )
        is_valid = make_validity_predicate(metadata_by_id.values())
        return {key: decision for key, decision in decisions.copy().items() if is_valid(decision)}
