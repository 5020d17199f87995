"""Per-sender bulk mail statistics, combined with the user's decision about each sender."""

from collections import defaultdict
from collections.abc import Sequence

from chaffinch_engine.policy.sender_metadata import SenderMetadata
from chaffinch_engine.policy.sender_repository import SenderField
from chaffinch_engine.policy.transactional import is_transactional_sender
from chaffinch_engine.store import Store
from chaffinch_engine.store.bulk_senders import SenderMessageCounts, SenderScope
from chaffinch_engine.store.known_domains import load_known_domains
from chaffinch_engine.types.bulk_senders import COUNT_WINDOW_DAYS, BulkSender, SenderDecision
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.rules import Condition, Effect
from chaffinch_engine.types.senders import AuthenticationStatus, MessageCategory
from chaffinch_engine.verdicts.classification_service import ClassificationService, StoredResult

BLOCKED_AT = 0.0  # the timestamp of an unsubscription without a grace period

_DECISIONS_BY_EFFECT = {Effect.ALLOW: SenderDecision.ALLOWED, Effect.BLOCK: SenderDecision.BLOCKED}


class BulkSenderSnapshot:
    """A snapshot of the bulk senders. Use it within one transaction."""

    def __init__(self, store: Store, classification: ClassificationService) -> None:
        self._store = store
        self._classification = classification
        self._since = store.get_time() - COUNT_WINDOW_DAYS * 86_400
        self._rules = {(rule.condition, rule.value): rule.effect for rule in store.rules.get_all()}
        unsubscriptions = store.senders.get_unsubscriptions()
        self._read_later_folders = store.read_later.get_all()
        self._decided_keys = {value for _, value in self._rules}.union(*unsubscriptions)
        self._decided_keys |= {key for key, _ in self._read_later_folders}
        self._unsubscribed_at = {
            ("" if list_id else sender, list_id): at
            for (sender, list_id), at in unsubscriptions.items()
        }

    def get_all(self) -> list[BulkSender]:
        """Return senders by descending volume, excluding spammers and inactive senders."""
        counts_by_scope = defaultdict(list)
        for count in self._store.bulk_senders.get_counts(self._since):
            counts_by_scope[SenderScope(count.key, bool(count.is_list), True)].append(count)
        representative_ids = {
            scope: _select_representative_id(counts)
            for scope, counts in counts_by_scope.items()
            if scope.key in self._decided_keys
            or any(
                count.newest_non_junk_id and (count.received_count or count.inbox_count)
                for count in counts
            )
        }
        classified = self._classification.get_stored_results_with_inputs(
            [*representative_ids.values()]
        )
        names = self._store.bulk_senders.get_display_info(classified)
        senders = []
        for scope, message_id in representative_ids.items():
            sender = self._build_sender(
                scope, counts_by_scope[scope], message_id, classified[message_id], names[message_id]
            )
            if sender.decision or classified[message_id].result.verdict is not Verdict.SPAM:
                senders.append(sender)
        return sorted(
            senders, key=lambda sender: (-sender.received_count, -sender.inbox_count, sender.key)
        )

    def find_by_message(self, message_id: int) -> BulkSender | None:
        classified = self._classification.get_stored_results_with_inputs([message_id]).get(
            message_id
        )
        if not classified or not classified.policy_input.metadata.sender:
            return None
        scope = self._resolve_scope(classified.policy_input.metadata)
        counts = self._store.bulk_senders.get_counts(self._since, scope)
        name = self._store.bulk_senders.get_display_info([message_id])[message_id]
        return self._build_sender(scope, counts, message_id, classified, name)

    def find_by_key(self, key: str) -> BulkSender | None:
        """Look up `key` as a bulk address, then as a List-Id, then as a non-bulk address."""
        for is_list, is_bulk in (False, True), (True, True), (False, False):
            scope = SenderScope(key, is_list, is_bulk)
            if counts := self._store.bulk_senders.get_counts(self._since, scope):
                return self.find_by_message(_select_representative_id(counts))
        return None

    def _build_sender(
        self,
        scope: SenderScope,
        counts: Sequence[SenderMessageCounts],
        message_id: int,
        classified: StoredResult,
        display_info: tuple[str, bool],
    ) -> BulkSender:
        metadata, (name, has_content) = classified.policy_input.metadata, display_info
        has_non_junk = any(count.newest_non_junk_id for count in counts) or not counts
        return BulkSender(
            key=scope.key,
            is_list=scope.is_list,
            name=metadata.list_address if scope.is_list else name,
            received_count=sum(count.received_count for count in counts),
            read_count=sum(count.read_count for count in counts),
            inbox_count=sum(count.inbox_count for count in counts),
            last_received_at=max(
                [count.last_received_at for count in counts] or [classified.policy_input.received]
            ),
            is_authenticated=classified.result.authentication_status is AuthenticationStatus.PASSED,
            can_unsubscribe=bool(
                metadata.can_unsubscribe
                and has_content
                and has_non_junk
                and _is_safe_to_unsubscribe(classified)
            ),
            decision=self._get_decision(scope, metadata),
            message_id=message_id,
            is_bulk=scope.is_bulk,
            is_message_exempt=scope.is_bulk and not metadata.category.is_bulk,
            read_later_folder=self._read_later_folders.get((scope.key, scope.is_list), ""),
        )

    def _resolve_scope(self, metadata: SenderMetadata) -> SenderScope:
        """Return the scope of a block or an Inbox clear for a message with `metadata`."""
        address = metadata.sender
        if metadata.category.is_list_post:
            return SenderScope(
                metadata.list_id or address, bool(metadata.list_id), bool(metadata.list_id)
            )
        if metadata.category is MessageCategory.BULK or metadata.can_unsubscribe:
            return SenderScope(address, False, True)
        rows = self._store.messages.sender_metadata.get_counts(SenderField.SENDER, address)
        is_transactional = is_transactional_sender(address, rows, load_known_domains())
        return SenderScope(address, False, is_transactional)

    def _get_decision(self, scope: SenderScope, metadata: SenderMetadata) -> SenderDecision | None:
        condition = Condition.LIST_IS if scope.is_list else Condition.SENDER_IS
        is_read_later = (scope.key, scope.is_list) in self._read_later_folders
        effect = self._rules.get((condition, scope.key), Effect.WEIGH)
        if is_read_later and effect is Effect.ALLOW:
            return SenderDecision.READ_LATER
        if rule_decision := _DECISIONS_BY_EFFECT.get(effect):
            return rule_decision
        for key in ((scope.key, ""), ("", metadata.list_id)) if scope.is_bulk else ():
            if (at := self._unsubscribed_at.get(key)) is not None:
                return SenderDecision.BLOCKED if at == BLOCKED_AT else SenderDecision.UNSUBSCRIBED
        return SenderDecision.READ_LATER if is_read_later else None


def _select_representative_id(counts: Sequence[SenderMessageCounts]) -> int:
    """Return the newest message ID, preferring non-junked mail without a failed check."""
    latest = max(
        counts,
        key=lambda count: (
            bool(count.newest_non_junk_id),
            not count.has_authentication_failure,
            count.last_received_at,
        ),
    )
    return latest.newest_non_junk_id or latest.newest_id


def _is_safe_to_unsubscribe(classified: StoredResult) -> bool:
    """Return False for possible spam: unsubscribing would confirm that the address is active."""
    result, label = classified.result, classified.policy_input.label
    if (
        result.warning
        or result.authentication_status is AuthenticationStatus.FAILED
        or (label and label.is_spam)
    ):
        return False
    is_trusted = result.verdict is Verdict.UNSURE and result.reputation.is_trusted
    return result.verdict is Verdict.HAM or is_trusted
