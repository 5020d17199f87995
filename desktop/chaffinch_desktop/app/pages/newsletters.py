"""The page that lists bulk senders with their read counts and the user's choices."""

from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.inbox_scan import InboxScanBar
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.mail.search import SearchField
from chaffinch_desktop.app.mail.sender_actions import SenderActions
from chaffinch_desktop.app.pages.page import Page
from chaffinch_desktop.app.widgets.controls import EmptyHint, create_action_button
from chaffinch_desktop.app.widgets.fitting import FlowLayout
from chaffinch_desktop.app.widgets.layout import create_column, create_panel
from chaffinch_desktop.app.widgets.list_model import Cell, RowCells
from chaffinch_desktop.app.widgets.list_view import ColumnSpec, ListView
from chaffinch_desktop.app.widgets.notice import EmptyState
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_engine.service import Service
from chaffinch_engine.types.bulk_senders import COUNT_WINDOW_DAYS, BulkSender, SenderDecision
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.messages import MessageRow

_SenderKey = tuple[str, bool]  # (address or List-Id, is_list)


class _SenderListing(NamedTuple):
    senders: list[BulkSender]
    latest_messages: dict[int, MessageRow]  # by `BulkSender.message_id`


class NewslettersPage(Page):
    def __init__(self, backend: Backend, marker: MessageMarker) -> None:
        super().__init__(backend, marker)
        self._senders: dict[_SenderKey, BulkSender] = {}
        self._latest_messages: dict[int, MessageRow] = {}
        # The sort key: maxima since the page was shown, so that a cleared sender keeps its row.
        self._max_inbox_counts: dict[_SenderKey, int] = {}
        self._choice_cells = {
            SenderDecision.ALLOWED: Cell(self.tr("Kept"), badge=Verdict.HAM),
            SenderDecision.READ_LATER: Cell(self.tr("Read later"), badge=Verdict.HAM),
            SenderDecision.BLOCKED: Cell(self.tr("Blocked"), badge=Verdict.SPAM),
            SenderDecision.UNSUBSCRIBED: Cell(self.tr("Unsubscribed"), badge=Verdict.UNSURE),
        }
        self._period_text = self.tr("in %Ln day(s)", "", COUNT_WINDOW_DAYS)
        headings = [
            ColumnSpec(self.tr("Sender"), stretch=4),
            ColumnSpec(self.tr("Latest"), stretch=3),
            ColumnSpec(self.tr("In Inbox")),
            ColumnSpec(self.tr("You read"), [self._format_read_count(888, 888), self._period_text]),
            ColumnSpec(
                self.tr("Your choice"), [cell.text + "nn" for cell in self._choice_cells.values()]
            ),
        ]
        self.table = ListView(self.tr("Newsletters"), headings, self._load_rows)
        self.table.setSelectionMode(ListView.SelectionMode.ExtendedSelection)
        self.table.selection_changed.connect(self._show_selection)
        EmptyHint(self.table, self.tr("No sender matches."))
        self._search_field = SearchField(self.tr("Search senders"), self.table)
        self._search_field.textChanged.connect(self._apply_search_filter)
        self._sender_actions = SenderActions(backend, marker, self)
        self.table.set_context_actions(self._sender_actions.all_actions)
        self.message_actions = [*self._sender_actions.all_actions, self._search_field.find_action]
        self._empty_state = EmptyState()
        buttons = FlowLayout(*map(create_action_button, self._sender_actions.all_actions))
        self._stack = QStackedWidget()
        self._stack.addWidget(self._empty_state)
        self._stack.addWidget(create_panel(create_column(self._search_field, self.table, buttons)))
        purpose = self.tr(
            "Newsletters, offers and lists in your Inbox or from the last %Ln day(s). "
            "You can select several at once. "
            "Nobody is contacted unless you choose to unsubscribe.",
            "",
            COUNT_WINDOW_DAYS,
        )
        self.set_content(
            Label(purpose, "muted"), InboxScanBar(backend), self._stack, stretched=self._stack
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._max_inbox_counts.clear()
        super().showEvent(event)

    def refresh(self) -> None:
        self.backend.submit_read(self, partial(_load_listing, self.service), self._show_senders)

    def _show_senders(self, listing: _SenderListing) -> None:
        senders = {(sender.key, sender.is_list): sender for sender in listing.senders}
        counts = self._max_inbox_counts
        for key, sender in senders.items():
            counts[key] = max(counts.get(key, 0), sender.inbox_count)
        self._senders = dict(sorted(senders.items(), key=lambda item: -counts[item[0]]))
        self._latest_messages = listing.latest_messages
        self._empty_state.show_message(
            self.tr("No newsletters yet"),
            self.tr("Those who send you mail in bulk appear here, for you to keep or be rid of."),
        )
        self._stack.setCurrentIndex(int(bool(senders)))
        self._apply_search_filter()

    def _apply_search_filter(self) -> None:
        words = self._search_field.text().casefold().split()
        self.table.show_ids(
            [
                key
                for key, sender in self._senders.items()
                if all(word in f"{sender.name} {sender.key}".casefold() for word in words)
            ]
        )
        self._show_selection()

    def _show_selection(self) -> None:
        selected = self.table.get_selected_ids()
        self._sender_actions.show_senders(
            [self._senders[key] for key in selected if key in self._senders]
        )

    def _load_rows(self, keys: list[_SenderKey]) -> dict[_SenderKey, RowCells]:
        return {key: self._create_cells(self._senders[key]) for key in keys if key in self._senders}

    def _create_cells(self, sender: BulkSender) -> RowCells:
        latest_message = self._latest_messages.get(sender.message_id)
        subject = formatting.format_subject(latest_message) if latest_message else ""
        source_text = (
            self.tr("Sent from {0}. Your provider confirms that, but not that the mail is honest.")
            if sender.is_authenticated
            else self.tr("Your provider does not confirm that this was sent from {0}.")
        )
        address = latest_message.sender if latest_message else sender.key
        return (
            Cell(
                sender.name or sender.key,
                sender.key if sender.name else "",
                tooltip_text=source_text.format(address),
            ),
            Cell(subject, formatting.format_short_time(sender.last_received_at)),
            Cell(formatting.format_integer(sender.inbox_count)),
            Cell(
                self._format_read_count(sender.read_count, sender.received_count),
                self._period_text if sender.received_count else "",
            ),
            self._choice_cells[sender.decision] if sender.decision else Cell(""),
        )

    def _format_read_count(self, read_count: int, received_count: int) -> str:
        if not received_count:
            return ""
        return self.tr("{0} of {1}").format(
            formatting.format_integer(read_count), formatting.format_integer(received_count)
        )


def _load_listing(service: Service) -> _SenderListing:
    """Also load the subjects here: `get_rows` classifies, which is too slow for a paint event."""
    senders = service.senders.get_all()
    rows = service.messages.get_rows([sender.message_id for sender in senders])
    return _SenderListing(senders, {row.id: row for row in rows})
