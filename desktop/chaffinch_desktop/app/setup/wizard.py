"""The five-step account setup wizard."""

import re
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.inbox_cleanup import InboxCleanupPanel
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.resources import load_icon
from chaffinch_desktop.app.setup.accuracy_estimate import AccuracyEstimateCard
from chaffinch_desktop.app.setup.folders import FoldersForm
from chaffinch_desktop.app.setup.options import SetupOptions
from chaffinch_desktop.app.setup.sign_in import SignInForm, SignInResult
from chaffinch_desktop.app.widgets.controls import ProgressBar, create_button
from chaffinch_desktop.app.widgets.dialog import Dialog
from chaffinch_desktop.app.widgets.fitting import PageStack, resize_within_screen
from chaffinch_desktop.app.widgets.layout import (
    STRETCH,
    create_card,
    create_column,
    create_form,
    create_panel,
    create_row,
    update_tab_order,
)
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_engine.types.accounts import Account, DiscoveryResult, Server
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.status import Activity

_STEP_COUNT = 5
_BACKFILL_STEP = 4


class _Step(NamedTuple):
    title: str
    page: QWidget
    button_text: str
    on_continue: Callable[[], None]


class SetupWizard(Dialog):
    def __init__(self, parent: QWidget, backend: Backend, marker: MessageMarker) -> None:
        super().__init__(parent, "")
        self.setWindowTitle(self.tr("Set up Chaffinch"))
        self._backend = backend
        self._marker = marker
        self._accounts = backend.service.accounts
        self._is_first_account = not self._accounts.get_all()
        self._address = QLineEdit(placeholderText="name@example.com")
        self._progress = ProgressBar(self.tr("Learning from your mail"))
        self._progress_text = Label(role="muted")
        self._steps: list[_Step] = []
        self._stack = PageStack()
        self._back_button = create_button(self.tr("Back"), self._pop_step)
        self._options = SetupOptions(backend, is_first_account=self._is_first_account)
        self._options.hide()
        self.set_content(
            self._stack,
            "",
            lambda: self._steps[-1].on_continue(),
            self._back_button,
            footer=self._options,
        )
        backend.status_changed.connect(self._show_progress)
        self._show_address_step()

    def _show_address_step(self) -> None:
        logo = QLabel()
        logo.setPixmap(load_icon("chaffinch").pixmap(72, 72))
        introduction = Label(
            self.tr(
                "Chaffinch moves the spam that your provider misses to Junk, and brings back "
                "good mail that was put there. You keep your own mail program."
            )
        )
        assurances = (
            self.tr("It throws no mail away, and it tells you why it moved each message."),
            self.tr("It filters while this computer is awake and Chaffinch is running."),
            self.tr(
                "To learn, it stores parts of your mail on this computer. They are sent nowhere."
            ),
        )
        page = create_column(
            create_row(logo, introduction, spacing=16, stretched=introduction),
            create_form((self.tr("Your email address"), self._address)),
            create_card(
                Label(self.tr("Good to know"), "strong"),
                *(Label(text, "muted") for text in assurances),
            ),
            STRETCH,
            spacing=18,
        )
        title = (
            self.tr("Welcome to Chaffinch") if self._is_first_account else self.tr("Add an account")
        )
        self._push_step(title, create_panel(page), self.tr("Continue"), self._discover_server)
        self._address.setFocus()

    def _discover_server(self) -> None:
        address = self._get_entered_address()
        if not re.fullmatch(r"[^@\s]+@[^@\s]+", address):
            self.notice.show_message(
                self.tr("Enter an address like name@example.com."), severity="error"
            )
        elif address.casefold() in (
            account.address.casefold() for account in self._accounts.get_all()
        ):
            self.notice.show_message(
                self.tr("That account is already set up. You can change it in Settings."),
                severity="error",
            )
        else:
            self._show_waiting(self.tr("Looking for your mail server…"))
            self._backend.run_in_thread(
                self,
                lambda: self._accounts.discover(address),
                self._show_sign_in_step,
                self._on_error,
            )

    def _show_sign_in_step(self, discovery: DiscoveryResult | None) -> None:
        address = self._get_entered_address()
        server, user = (discovery.server, discovery.user) if discovery else (Server(""), address)
        page = SignInForm(self._backend, self.notice, Account(address, server, user), is_new=True)
        page.apply_discovery(discovery)
        page.busy_changed.connect(self.main_button.setDisabled)
        page.signed_in.connect(self._show_folders_step)
        title = self.tr("Sign in to your mail")
        self._push_step(title, page, self.tr("Sign in"), page.submit)
        page.focus_first_empty_field()

    def _show_folders_step(self, signed_in: SignInResult) -> None:
        def add_account() -> None:
            try:
                account = page.get_account()
            except ChaffinchError as error:
                self._on_error(error)
                return
            self._show_waiting(self.tr("Saving your account…"))
            self.cancel_button.setEnabled(False)
            self._backend.run_in_thread(
                self,
                lambda: self._accounts.add(account, signed_in.secret),
                self._show_backfill_step,
                self._on_error,
            )

        page = FoldersForm(signed_in.account)
        page.set_folders(signed_in.folders)
        self._push_step(
            self.tr("Where should spam go?"), page, self.tr("Start learning"), add_account
        )
        self.main_button.setFocus()

    def _show_backfill_step(self, _: object) -> None:
        def stop_backfill() -> None:
            stop_button.setEnabled(False)
            self._backend.submit_write(self, lambda: self._accounts.stop_backfill(address))

        address = self._get_entered_address()
        explanation = self.tr(
            "Chaffinch is reading your Junk folder to see what spam looks like, and your other "
            "mail to see what does not. It moves nothing and marks nothing as read."
        )
        stop_explanation = self.tr("If you stop early, it keeps what it has learned so far.")
        stop_button = create_button(self.tr("Stop early"), stop_backfill)
        progress_row = create_row(self._progress_text, stop_button, stretched=self._progress_text)
        page = create_column(
            Label(explanation),
            create_card(self._progress, progress_row),
            Label(stop_explanation, "muted"),
            STRETCH,
        )
        # The account is stored from here on, so every way of closing the dialog saves the options.
        self._options.show()
        self.finished.connect(self._options.save_options)
        title = self.tr("Learning from your mail")
        self._push_step(title, create_panel(page), self.tr("Continue"), self._show_progress)
        self.main_button.setEnabled(False)
        self.cancel_button.setText(self.tr("Carry on in the background"))
        self.setFocus()
        self._show_progress()
        self._backend.refresh()

    def _show_progress(self) -> None:
        if len(self._steps) != _BACKFILL_STEP:
            return
        address = self._get_entered_address().casefold()
        matches = [
            account
            for account in self._backend.status.accounts
            if account.address.casefold() == address
        ]
        if matches and matches[0].is_backfilled:
            self._show_final_step(matches[0].address)
            return
        completed, total = (matches and matches[0].backfill_progress) or (0, 0)
        self._progress.show_progress(completed, total)
        self._progress_text.setText(formatting.format_progress(completed, total))
        if error := self._backend.start_error or (matches and matches[0].error):
            self.notice.show_error(error)
        elif matches and matches[0].activity is Activity.PAUSED:
            resume = (self.tr("Resume"), self._backend.toggle_pause)
            self.notice.show_message(self.tr("Chaffinch is paused."), resume, severity="warning")
        else:
            self.notice.hide()

    def _show_final_step(self, address: str) -> None:
        estimate_card = AccuracyEstimateCard(self._backend, address)
        cleanup_panel = InboxCleanupPanel(self._backend, self._marker, address)
        page = create_panel(create_column(cleanup_panel, estimate_card, stretched=cleanup_panel))
        self._push_step(self.tr("Your account is set up"), page, self.tr("Finish"), self.accept)
        self.cancel_button.hide()
        self.main_button.setFocus()
        resize_within_screen(self, max(self.width(), 850), 660)
        estimate_card.load_estimate()
        cleanup_panel.load_messages()

    def _get_entered_address(self) -> str:
        return self._address.text().strip()

    def _push_step(
        self, title: str, page: QWidget, button_text: str, on_continue: Callable[[], None]
    ) -> None:
        self._steps.append(_Step(title, page, button_text, on_continue))
        self._show_step()

    def _pop_step(self) -> None:
        self._steps.pop().page.deleteLater()
        self._show_step()
        (self._address if len(self._steps) == 1 else self.main_button).setFocus()

    def _show_step(self) -> None:
        title, page, button_text, _ = self._steps[-1]
        self._stack.show_page(page)
        self.title.setText(title)
        self.main_button.setText(button_text)
        self.footnote.setText(self.tr("Step {0} of {1}").format(len(self._steps), _STEP_COUNT))
        self._back_button.setVisible(1 < len(self._steps) < _BACKFILL_STEP)
        self.notice.hide()
        self._set_waiting(False)
        update_tab_order(self)

    def _show_waiting(self, progress_text: str) -> None:
        self.notice.show_message(progress_text)
        self._set_waiting(True)

    def _on_error(self, error: ChaffinchError) -> None:
        self.notice.show_error(error)
        self._set_waiting(False)

    def _set_waiting(self, is_waiting: bool) -> None:
        self.cancel_button.setEnabled(True)
        for widget in (self._stack, self._back_button, self.main_button):
            widget.setEnabled(not is_waiting)
