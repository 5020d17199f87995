"""Allowing, blocking and unsubscribing from a sender."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from chaffinch_engine.policy.sender_repository import SenderField
from chaffinch_engine.policy.unsubscribe import find_unsubscribe_action
from chaffinch_engine.service import one_click
from chaffinch_engine.service.bulk_senders import BLOCKED_AT, BulkSenderSnapshot
from chaffinch_engine.service.rules import RuleService
from chaffinch_engine.store import Store
from chaffinch_engine.store.bulk_senders import SenderScope
from chaffinch_engine.types.bulk_senders import (
    BulkSender,
    SenderGroupUndoRecord,
    SenderUndoRecord,
    UnsubscribeAction,
    UnsubscribeMethod,
)
from chaffinch_engine.types.classification import VerdictSource
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.rules import Condition, Effect, Rule
from chaffinch_engine.types.senders import AuthenticationStatus
from chaffinch_engine.types.text import Text
from chaffinch_engine.types.timing import Timing
from chaffinch_engine.verdicts.classification_service import ClassificationService
from chaffinch_engine.verdicts.policy_inputs import load_message

_MAX_ID_LENGTH = 18  # digits


class SenderService:
    def __init__(
        self,
        store: Store,
        classification: ClassificationService,
        rules: RuleService,
        timing: Timing,
    ) -> None:
        self._store = store
        self._classification = classification
        self._rules = rules
        # The demo replaces this.
        self.post_unsubscribe: Callable[[str], None] = partial(
            one_click.post_unsubscribe, timing=timing
        )

    def get_all(self) -> list[BulkSender]:
        """Return the bulk senders by descending volume."""
        with self._open_snapshot() as overview:
            return overview.get_all()

    def find_by_message(self, message_id: int) -> BulkSender | None:
        """Return the sender of any message, bulk or not, or None if it has no From address."""
        with self._open_snapshot() as overview:
            return overview.find_by_message(message_id)

    def get_by_name(self, name: str) -> BulkSender:
        """Look up an address or List-Id, optionally as `Name <address>`, or a message ID."""
        with self._open_snapshot() as overview:
            if name.isdecimal() and len(name) <= _MAX_ID_LENGTH:
                sender = overview.find_by_message(int(name))
            else:
                sender = overview.find_by_key(name.rpartition("<")[2].strip("> ").lower())
        if not sender:
            raise ChaffinchError(
                Text("No sender was found for {name}.", name=name),
                Text("Check the list of senders, or add a rule for one who has not written yet."),
            )
        return sender

    def apply_to_all(
        self, decide: Callable[[BulkSender], SenderUndoRecord], senders: Sequence[BulkSender]
    ) -> SenderGroupUndoRecord:
        """Call `decide`, such as `block`, for each sender. An error leaves all unchanged."""
        with self._store.transaction():
            return SenderGroupUndoRecord(tuple(map(decide, senders)))

    def undo_all(self, undo: SenderGroupUndoRecord) -> None:
        with self._store.transaction():
            for record in reversed(undo.records):
                self.undo(record)

    def set_read_later_folder(self, sender: BulkSender, folder: str) -> SenderUndoRecord:
        """Replace the sender's decision, but retain an allow rule: it keeps mail out of Junk."""
        with self._store.transaction():
            undo = self._get_state(sender.key, sender.is_list)
            rule = undo.rule if undo.rule and undo.rule.effect is not Effect.BLOCK else None
            self.undo(SenderUndoRecord(sender.key, sender.is_list, rule, (), folder))
        return undo

    def allow(self, sender: BulkSender) -> SenderUndoRecord:
        with self._store.transaction():
            undo = self.reset(sender)
            self._rules.add(_create_rule(sender, Effect.ALLOW))
        return undo

    def block(self, sender: BulkSender) -> SenderUndoRecord:
        """Block only bulk mail if `sender.is_bulk`: receipts may come from the same address."""
        self.reject_if_spoofed(sender, is_block=True)
        with self._store.transaction():
            undo = self.reset(sender)
            if not sender.is_bulk:
                self._rules.add(_create_rule(sender, Effect.BLOCK))
            elif sender.is_list:
                self._store.senders.unsubscribe("", sender.key, BLOCKED_AT)
            else:
                self._store.senders.unsubscribe(sender.key, "", BLOCKED_AT)
            for result in self._classification.get_stored_results([sender.message_id]).values():
                if result.verdict_source is VerdictSource.RULE and result.verdict is Verdict.HAM:
                    raise ChaffinchError(
                        Text("Your rule allows mail when {rule}.", rule=result.rule),
                        Text("Remove that rule first."),
                    )
        return undo

    def reset(self, sender: BulkSender) -> SenderUndoRecord:
        """Remove every decision about the sender, so that the classifier decides again."""
        with self._store.transaction():
            previous_state = self._get_state(sender.key, sender.is_list)
            self.undo(SenderUndoRecord(sender.key, sender.is_list, None, ()))
        return previous_state

    def get_unsubscribe_action(
        self, sender: BulkSender, *, one_click: bool = True
    ) -> UnsubscribeAction:
        """Select an unsubscribe action without any network request."""
        message_id = sender.message_id
        current_sender, message = (
            self.find_by_message(message_id),
            load_message(self._store, message_id),
        )
        if current_sender and current_sender.can_unsubscribe and message:
            may_post = one_click and self._classification.can_unsubscribe_in_one_click(message_id)
            if method_and_target := find_unsubscribe_action(message, allow_one_click=may_post):
                return UnsubscribeAction(sender, *method_and_target)
        raise ChaffinchError(
            Text("There is no safe way to unsubscribe from {sender}.", sender=sender.key),
            Text("Block the sender instead."),
        )

    def unsubscribe(self, action: UnsubscribeAction) -> SenderUndoRecord:
        """Record the unsubscription and send a one-click request. Front ends open other targets."""
        sender, is_one_click = action.sender, action.method is UnsubscribeMethod.ONE_CLICK
        if action != self.get_unsubscribe_action(sender, one_click=is_one_click):
            raise ChaffinchError(
                Text("That way to unsubscribe is no longer offered."), Text("Try again.")
            )
        (classified,) = self._classification.get_stored_results_with_inputs(
            [sender.message_id]
        ).values()
        list_id = classified.policy_input.metadata.list_id
        if is_one_click:
            self.post_unsubscribe(action.target)
        with self._store.transaction():
            previous_state = self._get_state(sender.key, sender.is_list)
            if previous_state.rule and previous_state.rule.effect is Effect.ALLOW:
                self._store.rules.remove(previous_state.rule)
            self._store.senders.unsubscribe("" if sender.is_list else sender.key, list_id)
        return previous_state

    def undo(self, undo: SenderUndoRecord) -> None:
        store = self._store
        with store.transaction():
            current_state = self._get_state(undo.key, undo.is_list)
            if current_state.rule:
                store.rules.remove(current_state.rule)
            for address, list_id, _ in current_state.unsubscriptions:
                store.senders.resubscribe(address, list_id)
            if undo.rule:
                store.rules.put(undo.rule)
            for unsubscription in undo.unsubscriptions:
                store.senders.unsubscribe(*unsubscription)
            store.read_later.put(undo.key, undo.is_list, undo.read_later_folder)

    def get_inbox_ids(self, sender: BulkSender) -> list[int]:
        """Return the IDs to clear: no transactional mail or DSNs; only bulk mail if `is_bulk`."""
        return self._store.bulk_senders.get_inbox_ids(
            SenderScope(sender.key, sender.is_list, sender.is_bulk)
        )

    def reject_if_spoofed(self, sender: BulkSender, *, is_block: bool) -> None:
        if self._is_spoofed(sender):
            cause = (
                Text("This message may not be from {sender}, whose real mail would be blocked.")
                if is_block
                else Text("This message may not be from {sender}, whose real mail would be moved.")
            )
            raise ChaffinchError(cause.format(sender=sender.key), Text("Mark it as spam instead."))

    @contextmanager
    def _open_snapshot(self) -> Iterator[BulkSenderSnapshot]:
        self._classification.store_missing_facts()
        with self._store.transaction(read_only=True):
            yield BulkSenderSnapshot(self._store, self._classification)

    def _is_spoofed(self, sender: BulkSender) -> bool:
        """Return whether `sender.message_id` appears to spoof an address that sent ham."""
        classified = self._classification.get_stored_results_with_inputs([sender.message_id]).get(
            sender.message_id
        )
        if sender.is_list or not classified:
            return False
        if (
            classified.result.authentication_status is AuthenticationStatus.FAILED
            and self.get_by_name(sender.key).is_authenticated
        ):
            return True
        count_rows = self._store.messages.sender_metadata.get_counts(SenderField.SENDER, sender.key)
        has_other_ham = any(
            row.counts.ham_count and row.metadata != classified.policy_input.metadata
            for row in count_rows
        )
        result = classified.result
        is_forged = any(warning.code.is_authentication_failure for warning in result.warnings)
        return is_forged or (has_other_ham and bool(result.warnings))

    def _get_state(self, key: str, is_list: bool) -> SenderUndoRecord:
        rule_key = _get_condition(is_list), key
        rules = [rule for rule in self._rules.get_all() if (rule.condition, rule.value) == rule_key]
        unsubscriptions = [
            (address, list_id, at)
            for (address, list_id), at in self._store.senders.get_unsubscriptions().items()
            if key == (list_id if is_list else address)
        ]
        folder = self._store.read_later.get_all().get((key, is_list), "")
        return SenderUndoRecord(
            key, is_list, next(iter(rules), None), tuple(unsubscriptions), folder
        )


def _get_condition(is_list: bool) -> Condition:
    return Condition.LIST_IS if is_list else Condition.SENDER_IS


def _create_rule(sender: BulkSender, effect: Effect) -> Rule:
    return Rule(_get_condition(sender.is_list), sender.key, effect)
