"""The menu that allows or blocks all mail from a message's sender, domain or list."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.mail.sender_actions import SenderActions
from chaffinch_desktop.app.resources import tr
from chaffinch_desktop.app.widgets.controls import create_action
from chaffinch_desktop.app.widgets.dialog import ask_confirmation
from chaffinch_desktop.app.widgets.text import escape_menu_text
from chaffinch_engine.types.bulk_senders import BulkSender
from chaffinch_engine.types.messages import MessageDetail
from chaffinch_engine.types.rules import Condition, Effect, Rule

_MAX_NAME_LENGTH = 60


class SenderMenu(QMenu):
    def __init__(self, backend: Backend, marker: MessageMarker, parent: QWidget) -> None:
        super().__init__(tr("This sender"), parent)
        self._backend = backend
        self._marker = marker
        self._parent = parent
        self._detail: MessageDetail | None = None
        self._bulk_sender: BulkSender | None = None
        self.sender_actions = SenderActions(backend, marker, parent)
        self.aboutToShow.connect(self._populate_menu)

    def show_message(self, detail: MessageDetail | None) -> None:
        if not (detail and self._detail and detail.row.id == self._detail.row.id):
            self._on_sender_loaded((None, None))
        self._detail = detail
        self.setEnabled(detail is not None)
        if detail:
            get_sender, message_id = self._backend.service.senders.find_by_message, detail.row.id
            self._backend.submit_read(
                self, lambda: (message_id, get_sender(message_id)), self._on_sender_loaded
            )

    def _on_sender_loaded(self, result: tuple[int | None, BulkSender | None]) -> None:
        is_current = self._detail and self._detail.row.id == result[0]
        self._bulk_sender = sender = result[1] if is_current else None
        self.sender_actions.show_senders([sender] if sender else [])
        self.sender_actions.unsubscribe_action.setVisible(bool(sender and sender.can_unsubscribe))

    def _populate_menu(self) -> None:
        self.clear()
        if self._detail is None:
            return
        sender = self._detail.row.sender
        allow_template, block_template = (
            self.tr("Keep mail from {0}"),
            self.tr("Block mail from {0}"),
        )
        sender_key = self._bulk_sender.key if self._bulk_sender else ""
        is_bulk = bool(self._bulk_sender and self._bulk_sender.is_bulk)
        if sender_key:
            self.sender_actions.allow_action.setText(
                escape_menu_text(allow_template.format(_truncate_name(sender_key)))
            )
            block_sender_template = (
                self.tr("Block mailings from {0}") if is_bulk else block_template
            )
            self.sender_actions.block_action.setText(
                escape_menu_text(block_sender_template.format(_truncate_name(sender_key)))
            )
            self.addActions(self.sender_actions.all_actions)
        for condition, value, subject_template in (
            # Until the sender has loaded, it is unknown whether a block must exempt receipts.
            (Condition.SENDER_IS, sender if sender_key else "", "{0}"),
            (Condition.DOMAIN_IS, sender.rpartition("@")[2], self.tr("everyone at {0}")),
            (Condition.LIST_IS, self._detail.list_id, self.tr("the mailing list {0}")),
        ):
            if value and value != sender_key:
                self.addSeparator()
                for effect, template in (
                    (Effect.ALLOW, allow_template),
                    (Effect.BLOCK, block_template),
                ):
                    text = template.format(subject_template.format(_truncate_name(value)))
                    on_trigger = partial(
                        self._on_rule_selected, text, Rule(condition, value, effect)
                    )
                    self.addAction(create_action(self, escape_menu_text(text), on_trigger))

    def _on_rule_selected(self, text: str, rule: Rule) -> None:
        add_rule = partial(self._add_rule, text, rule)
        if (rule.condition, rule.effect) == (Condition.DOMAIN_IS, Effect.BLOCK):
            detail = self.tr(
                "Mail from every address there will go to Junk, however good it looks. "
                "Many people share the domain of a mail provider."
            )
            ask_confirmation(
                self._parent, self.tr("{0}?").format(text), detail, self.tr("Block"), add_rule
            )
        else:
            add_rule()

    def _add_rule(self, text: str, rule: Rule) -> None:
        def add_rule() -> set[Rule]:
            """Add `rule` and return the rules that it replaces."""
            previous_rules = set(rules.get_all())
            rules.add(rule)
            return previous_rules - set(rules.get_all()) or previous_rules & {rule}

        def undo_rule(replaced_rules: set[Rule]) -> None:
            rules.remove(rule)
            for replaced_rule in replaced_rules:
                rules.add(replaced_rule)

        def on_added(replaced_rules: set[Rule]) -> None:
            self._marker.report_undoable_action(
                self.tr("New rule: {0}.").format(text),
                partial(undo_rule, replaced_rules),
                self.tr("Your rules are as they were."),
            )

        rules = self._backend.service.rules
        self._backend.submit_write(self, add_rule, on_added)


def _truncate_name(name: str) -> str:
    return name if len(name) < _MAX_NAME_LENGTH else "…" + name[-50:]
