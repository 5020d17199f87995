"""Schedules notifications: rarely for spam, promptly for ham, and always for errors."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.navigation import NavigationTarget, Notification, Section
from chaffinch_desktop.app.resources import localize
from chaffinch_engine.types.events import (
    MailEvent,
    MailMovedFromJunk,
    RaisedWarning,
    SpamMoved,
    WarningsRaised,
)
from chaffinch_engine.types.status import Activity

# Each pair is (delay before the first notification, minimum delay between later ones).
SPAM_DELAYS_MS = (20_000, 30 * 60_000)
HAM_DELAYS_MS = (500, 60_000)
EXPECTED_MESSAGE_DELAYS_MS = (500, 2000)
WARNING_DELAYS_MS = (1000, 10_000)  # after one for ham, which it must replace and not the reverse
_MAX_CAUSE_COUNT = 2


class _BatchTimer(QTimer):
    """Collects message IDs, so that a burst produces one notification."""

    def __init__(
        self, delays_ms: tuple[int, int], on_flush: Callable[[list[int]], None], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._initial_delay_ms, self._repeat_delay_ms = delays_ms
        self._on_flush = on_flush
        self._ids: list[int] = []
        self.setSingleShot(True)
        self.timeout.connect(self._flush_batch)

    def add(self, ids: tuple[int, ...]) -> None:
        self._ids += ids
        if not self.isActive():
            self.start(self._initial_delay_ms)

    def _flush_batch(self) -> None:
        ids, self._ids = self._ids, []
        if ids:
            self._on_flush(ids)
            self.start(self._repeat_delay_ms)


class Notifier(QObject):
    """Notifications contain no message content, since showing spam would deliver it."""

    spam_summary_ready = Signal(object)  # a Notification that may be dropped
    ham_notification_ready = Signal(object)  # a Notification of ham that was, or may be, in Junk
    warning_ready = Signal(object)  # a Notification of new mail that may be a scam
    alert_ready = Signal(object)  # a Notification that must reach the user

    def __init__(self, backend: Backend, parent: QObject) -> None:
        super().__init__(parent)
        self._backend = backend
        self._spam_batch = _BatchTimer(SPAM_DELAYS_MS, self._notify_of_spam, self)
        self._restored_batch = _BatchTimer(HAM_DELAYS_MS, self._notify_of_restored, self)
        self._suspect_batch = _BatchTimer(HAM_DELAYS_MS, self._notify_of_suspects, self)
        self._expected_batch = _BatchTimer(
            EXPECTED_MESSAGE_DELAYS_MS, self._notify_of_expected, self
        )
        self._warning_batch = _BatchTimer(WARNING_DELAYS_MS, self._notify_of_warnings, self)
        self._batched_warnings: dict[int, RaisedWarning] = {}
        self._reported: set[tuple[str, Activity]] = set()
        self._had_error = self._had_pending_relabel = False
        self._offline_timer = QTimer(self, singleShot=True)
        self._offline_timer.timeout.connect(self._report_offline)
        backend.mail_event.connect(self._on_mail_event)
        backend.status_changed.connect(self._check_account_statuses)
        backend.status_changed.connect(self._check_filter_status)

    def _on_mail_event(self, event: MailEvent) -> None:
        if isinstance(event, WarningsRaised):
            self._batched_warnings |= {warning.message_id: warning for warning in event.warnings}
            self._warning_batch.add(tuple(warning.message_id for warning in event.warnings))
            return
        if isinstance(event, SpamMoved):
            batch = self._spam_batch
        elif isinstance(event, MailMovedFromJunk):
            batch = self._restored_batch
        else:
            batch = self._expected_batch if self._backend.expecting_until else self._suspect_batch
        batch.add(event.message_ids)

    def _notify_of_spam(self, ids: list[int]) -> None:
        if self._backend.service.settings.get().notify_of_spam:
            title = self.tr("%Ln spam message(s) moved to Junk", "", len(ids))
            text = self.tr("Open Chaffinch to see what was moved and why.")
            self.spam_summary_ready.emit(
                Notification(title, text, NavigationTarget(Section.HISTORY, ids[-1]))
            )

    def _notify_of_warnings(self, ids: list[int]) -> None:
        warnings, self._batched_warnings = [*self._batched_warnings.values()], {}
        causes = [
            *dict.fromkeys(
                localize(code.description) for warning in warnings for code in warning.codes
            )
        ]
        # The title names a cause, because the window shows nothing else of a notification.
        title = (
            self.tr("Possible scam: {0}")
            if len(warnings) == 1
            else self.tr("%Ln possible scam(s): {0}", "", len(warnings))
        )
        text = (
            self.tr("It is in Junk now. Open Chaffinch to see the warning.")
            if len(warnings) == 1 and warnings[0].is_in_junk
            else self.tr("Open Chaffinch to see the warning before you pay, reply or open a link.")
        )
        section = Section.MESSAGES if warnings[-1].is_in_junk else Section.REVIEW
        self.warning_ready.emit(
            Notification(
                title.format("; ".join(causes[:_MAX_CAUSE_COUNT])),
                text,
                NavigationTarget(section, ids[-1]),
                is_warning=True,
            )
        )

    def _notify_of_restored(self, ids: list[int]) -> None:
        title = self.tr("%Ln good message(s) brought back from Junk", "", len(ids))
        text = self.tr("Look in your Inbox, or open Chaffinch to see why.")
        self.ham_notification_ready.emit(
            Notification(title, text, NavigationTarget(Section.HISTORY, ids[-1]))
        )

    def _notify_of_suspects(self, ids: list[int]) -> None:
        title = self.tr("%Ln message(s) in Junk may be good", "", len(ids))
        text = self.tr("Open Chaffinch to take a look.")
        self.ham_notification_ready.emit(
            Notification(title, text, NavigationTarget(Section.REVIEW, ids[-1]))
        )

    def _notify_of_expected(self, ids: list[int]) -> None:
        title = self.tr("%Ln message(s) just arrived in Junk", "", len(ids))
        text = self.tr("Open Chaffinch to see whether the one you are expecting is there.")
        self.ham_notification_ready.emit(
            Notification(title, text, NavigationTarget(Section.MESSAGES, ids[-1]))
        )

    def _check_filter_status(self) -> None:
        status = self._backend.status
        if status.error and not self._had_error:
            self.alert_ready.emit(Notification(self.tr("Chaffinch needs you"), str(status.error)))
        if status.pending_relabel and not self._had_pending_relabel:
            self.alert_ready.emit(
                Notification(self.tr("Chaffinch has a question"), status.pending_relabel.question)
            )
        self._had_error, self._had_pending_relabel = (
            bool(status.error),
            bool(status.pending_relabel),
        )

    def _check_account_statuses(self) -> None:
        # CONNECTING is included: an account that is retrying has not recovered.
        unhealthy_addresses = self._get_addresses(
            Activity.ACTION_REQUIRED, Activity.OFFLINE, Activity.CONNECTING
        )
        self._reported = {report for report in self._reported if report[0] in unhealthy_addresses}
        self._report_accounts(
            Activity.ACTION_REQUIRED,
            self.tr("Chaffinch needs you"),
            self.tr("Spam is not being filtered for {0}. Open Chaffinch to put it right."),
        )
        if not unhealthy_addresses - {address for address, _ in self._reported}:
            self._offline_timer.stop()
        elif not self._offline_timer.isActive():
            self._offline_timer.start(self._backend.service.timing.offline_timeout_ms)

    def _report_offline(self) -> None:
        self._report_accounts(
            Activity.OFFLINE,
            self.tr("Chaffinch cannot reach your mail"),
            self.tr("Spam is not being filtered for {0}. Chaffinch keeps trying."),
            Activity.CONNECTING,
        )

    def _report_accounts(
        self, activity: Activity, title: str, text: str, *equivalent_activities: Activity
    ) -> None:
        unreported = {
            (address, activity) for address in self._get_addresses(activity, *equivalent_activities)
        } - self._reported
        if unreported:
            self._reported |= unreported
            addresses = ", ".join(sorted(address for address, _ in unreported))
            self.alert_ready.emit(Notification(title, text.format(addresses)))

    def _get_addresses(self, *activities: Activity) -> set[str]:
        accounts = self._backend.status.accounts
        return {account.address for account in accounts if account.activity in activities}
