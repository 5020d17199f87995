"""The page of mail to check: warnings, suspected false positives and active learning questions."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShowEvent

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.browser import MessageBrowser
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.mail.similar_messages import SimilarMessagesDialog
from chaffinch_desktop.app.mail.table import Column, MessageTable
from chaffinch_desktop.app.pages.page import Page
from chaffinch_desktop.app.widgets.controls import create_action, create_button
from chaffinch_desktop.app.widgets.layout import create_row
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.false_positives import ReviewReason
from chaffinch_engine.types.insights import MessageCluster
from chaffinch_engine.types.messages import MessageQuery
from chaffinch_engine.types.review import ReviewCategory, ReviewItem


class ReviewPage(Page):
    def __init__(self, backend: Backend, marker: MessageMarker) -> None:
        super().__init__(backend, marker)
        self._items: list[ReviewItem] = []
        self._groups: list[MessageCluster] = []
        # (newest message ID, model ready).
        self._last_recompute_state: tuple[int, bool] | None = None
        self._is_recomputing = False
        self._cooldown_timer = QTimer(self, singleShot=True)
        self._cooldown_timer.timeout.connect(self.refresh_if_visible)

        self.table = MessageTable(backend, self.tr("Mail to check"), Column.RECEIVED)
        self.browser = MessageBrowser(backend, marker, self.table)
        for action, key in (
            (self.browser.spam_action, self.tr("S", "key that marks as spam")),
            (self.browser.ham_action, self.tr("N", "key that marks as not spam")),
        ):
            action.setShortcuts([action.shortcut(), QKeySequence(key)])
        skip_action = create_action(
            self, self.tr("Skip"), self._select_next_row, self.tr("K", "key that skips")
        )
        self.message_actions = [*self.browser.message_actions, skip_action]
        self._groups_button = create_button(self.tr("Similar messages…"), self._open_groups)
        self._groups_button.setToolTip(self.tr("Mark messages that are much alike in one go."))
        self._dismiss_button = create_button(self.tr("Leave in Junk"), self._dismiss_suspects)
        self._dismiss_button.setToolTip(
            self.tr("Takes all the mail in Junk off this list. Nothing is moved or learned.")
        )
        self._groups_button.hide()
        self._dismiss_button.hide()
        title = Label(self.tr("To check"), "title")
        self.set_content(
            create_row(title, self._groups_button, self._dismiss_button, stretched=title),
            self.browser,
            stretched=self.browser,
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._cooldown_timer.stop()
        super().showEvent(event)

    def refresh(self) -> None:
        service = self.service
        self.backend.submit_read(
            self,
            lambda: (service.review_list.get_items(), service.insights.get_clusters()),
            self._show_items,
        )
        self.backend.submit_background_read(
            self,
            lambda: max(service.messages.find_ids(MessageQuery()), default=0),
            self._recompute_if_stale,
        )

    def reveal_message(self, message_id: int) -> None:
        self.browser.reveal_message(message_id)
        self.refresh()

    def _show_items(self, result: tuple[list[ReviewItem], list[MessageCluster]]) -> None:
        self._items, self._groups = result
        if self._is_recomputing or self._last_recompute_state is None:
            self.browser.empty_state.show_message(
                self.tr("Looking through your mail…"), self.tr("This takes a moment.")
            )
        else:
            self.browser.empty_state.show_message(
                self.tr("Nothing to check"),
                self.tr(
                    "Mail appears here when it has a warning, when it is in Junk but may be good, "
                    "or when Chaffinch is unsure about it."
                ),
            )
        self.table.subtitles = {item.message_id: self._format_reason(item) for item in self._items}
        self.browser.show_ids([item.message_id for item in self._items])
        self._dismiss_button.setVisible(any(item.suspect for item in self._items))
        self._groups_button.setVisible(bool(self._groups))

    def _format_reason(self, item: ReviewItem) -> str:
        if not item.suspect:  # the table shows a warning's own text
            return self.tr("Is this spam?") if item.category is ReviewCategory.QUESTION else ""
        reason = {
            ReviewReason.KNOWN_SENDER: self.tr("From a sender you know"),
            ReviewReason.CLASSIFIED_HAM: self.tr("Does not read like spam"),
            ReviewReason.KNOWN_ADDRESS: self.tr("Uses an address you know"),
            ReviewReason.UNSURE: self.tr("Could be either"),
            ReviewReason.BORDERLINE: self.tr("Probably spam"),
            ReviewReason.FIRST_CONTACT: self.tr("A first message from someone new"),
        }[item.suspect.reason]
        purge_template = self.tr("{0} · may be deleted soon")
        return purge_template.format(reason) if item.suspect.is_purge_imminent else reason

    def _select_next_row(self) -> None:
        if row_count := len(self.table.ids):
            self.table.select_only_row((self.table.currentIndex().row() + 1) % row_count)

    def _dismiss_suspects(self) -> None:
        message_ids = [item.message_id for item in self._items if item.suspect]
        dismiss = partial(self.service.false_positives.dismiss, message_ids)
        self.backend.submit_write(self, dismiss, lambda _: self.backend.refresh())

    def _open_groups(self) -> None:
        dialog = SimilarMessagesDialog(self, self.backend, self.marker, self._groups)
        dialog.finished.connect(self._recompute_suggestions)
        dialog.open()

    def _recompute_if_stale(self, newest_message_id: int) -> None:
        state = (newest_message_id, self.backend.status.is_ready)
        if state != self._last_recompute_state and not (
            self._is_recomputing or self._cooldown_timer.isActive()
        ):
            self._last_recompute_state = state
            self._recompute_suggestions()

    def _recompute_suggestions(self) -> None:
        def start_recompute(_: None) -> None:
            self.backend.run_in_thread(
                self,
                self.service.insights.refresh_review,
                self._on_recompute_finished,
                self._on_recompute_finished,
            )

        if not self._is_recomputing:
            self._is_recomputing = True
            # The no-op write orders the recompute after the labels that are still queued.
            self.backend.submit_write(self, lambda: None, start_recompute)

    def _on_recompute_finished(self, error: ChaffinchError | None) -> None:
        if error:
            self.backend.failed.emit(error)
        self._is_recomputing = False
        self._cooldown_timer.start(self.service.timing.min_review_recompute_interval_ms)
        self.refresh()
