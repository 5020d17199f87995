"""Sign-in by password or OAuth2. The server is shown before any credential is sent."""

import threading
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import batched

from PySide6.QtCore import QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QGuiApplication, QHideEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.setup.server_fields import ServerFields
from chaffinch_desktop.app.widgets.controls import ValueComboBox, create_button
from chaffinch_desktop.app.widgets.dialog import ask_confirmation
from chaffinch_desktop.app.widgets.layout import (
    STRETCH,
    create_card,
    create_column,
    create_form,
    create_panel,
    create_row,
    create_scroll_area,
)
from chaffinch_desktop.app.widgets.notice import Notice
from chaffinch_desktop.app.widgets.text import HelpText, Label
from chaffinch_engine.types.accounts import Account, DiscoveryResult, FolderOptions, OAuthClient
from chaffinch_engine.types.errors import ChaffinchError, UntrustedCertificateError


@dataclass(frozen=True, slots=True)
class SignInResult:
    account: Account
    folders: FolderOptions
    secret: str | None = field(repr=False)  # None: keep the saved secret


class SignInForm(QWidget):
    signed_in = Signal(object)
    busy_changed = Signal(bool)
    _browser_requested = Signal(str)

    def __init__(self, backend: Backend, notice: Notice, account: Account, is_new: bool) -> None:
        super().__init__()
        self._backend = backend
        self._accounts = backend.service.accounts
        self._notice = notice
        self._account = account
        self._is_new = is_new
        self._cancelled = threading.Event()
        # The last OAuth2 grant, so that a retry does not open the browser again.
        self._cached_grant: tuple[OAuthClient, str] | None = None
        self._server_label = Label()
        self._fields = ServerFields(account.server, account.user)
        self._change_button = create_button(self.tr("Change…"), self._show_fields, "quiet")
        (self._fields if account.server.host else self._change_button).hide()
        self._method = ValueComboBox("")
        self._password_help = HelpText()
        self._password = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self._oauth_help = HelpText()
        self._client_id = QLineEdit(account.oauth.client_id if account.oauth else "")
        self._client_secret = QLineEdit(account.oauth.client_secret if account.oauth else "")
        self._form = create_form(
            (self.tr("Sign in with"), self._method),
            (self.tr("Password"), self._password),
            (self.tr("Client ID"), self._client_id),
            (self.tr("Client secret"), self._client_secret),
        )
        keyring_label = Label(
            self.tr("Your sign-in is kept with this computer’s saved passwords."), "muted"
        )
        server = create_card(
            create_row(self._server_label, self._change_button, stretched=self._server_label),
            self._fields,
        )
        help_labels = (self._password_help, self._oauth_help)
        self._content = create_scroll_area(
            create_column(server, *help_labels, create_panel(self._form), keyring_label, STRETCH)
        )
        self.setLayout(create_column(self._content))
        if not is_new:
            self._password.setPlaceholderText(self.tr("Leave empty to keep the saved one"))
        self._fields.changed.connect(self._show_server)
        self._method.currentIndexChanged.connect(self._show_method)
        self._browser_requested.connect(self._open_browser)
        self._password_help.set_help_text("")
        self._set_methods(True, ["microsoft", "google"])
        self._method.select_value(account.oauth.provider if account.oauth else "")
        self._show_server()

    def apply_discovery(self, discovery: DiscoveryResult | None) -> None:
        """Restrict the sign-in methods to those that the discovered provider supports."""
        if (
            discovery
            and discovery.provider_name
            and discovery.server.host == self._fields.get_server().host
        ):
            selected_provider = self._method.get_value()
            self._password_help.set_help_text(discovery.password_help)
            providers = filter(None, dict.fromkeys([discovery.oauth_provider, selected_provider]))
            self._set_methods(discovery.accepts_password, list(providers))
            self._method.select_value(selected_provider)

    def focus_first_empty_field(self) -> None:
        empty_field = self._client_id if self._method.get_value() else self._password
        if not self._fields.get_server().host:
            empty_field = self._fields.host
        empty_field.setFocus()

    def submit(self) -> None:
        client = self._get_oauth_client()
        account = replace(
            self._account,
            server=self._fields.get_server(),
            user=self._fields.get_user(),
            oauth=client,
        )
        password = self._password.text()
        keeps_password = not self._is_new and not self._account.oauth
        if not account.server.host or not account.user:
            self._notice.show_message(
                self.tr("Enter the server and the user name."), severity="error"
            )
        elif client and not client.client_id:
            self._notice.show_message(
                self.tr("Enter a client ID, as described above."), severity="error"
            )
        elif not client and not password and not keeps_password:
            self._notice.show_message(self.tr("Enter your password."), severity="error")
        else:
            if client or password:
                account = replace(account, password_command="")
            self._cancelled = threading.Event()
            self._set_busy(True)
            self._notice.show_message(self.tr("Signing in…"), (self.tr("Stop"), self._end_attempt))
            attempt = partial(self._attempt_sign_in, account, password or None, self._cancelled)
            self._backend.run_in_thread(
                self,
                attempt,
                partial(self._on_success, self._cancelled),
                partial(self._on_error, self._cancelled, account),
            )

    def hideEvent(self, event: QHideEvent) -> None:
        # A spontaneous hide is a minimize, perhaps to reach the browser: do not cancel.
        if not event.spontaneous():
            self._end_attempt()

    def _attempt_sign_in(
        self, account: Account, secret: str | None, cancelled: threading.Event
    ) -> SignInResult:
        """Obtain the secret and check the login. Runs off the GUI thread."""
        if account.oauth:
            if self._cached_grant and self._cached_grant[0] == account.oauth:
                secret = self._cached_grant[1]
            else:
                secret = self._accounts.sign_in_with_browser(
                    account.oauth, account.address, self._browser_requested.emit, cancelled
                )
            self._cached_grant = (account.oauth, secret)
        return SignInResult(account, self._accounts.validate(account, secret), secret)

    def _on_success(self, cancelled: threading.Event, result: SignInResult) -> None:
        if not cancelled.is_set():
            self._end_attempt()
            self.signed_in.emit(result)

    def _on_error(
        self, cancelled: threading.Event, account: Account, error: ChaffinchError
    ) -> None:
        if cancelled.is_set():
            return
        self._end_attempt()
        if isinstance(error, UntrustedCertificateError) and error.fingerprint:
            show_certificate = partial(self._show_certificate, account, error.fingerprint)
            self._notice.show_error(error, (self.tr("See certificate…"), show_certificate))
        else:
            self._cached_grant = None
            self._notice.show_error(error)
            self.focus_first_empty_field()
            self._password.selectAll()
            # Delayed until the layout has made room for the notice.
            QTimer.singleShot(50, self, lambda: self._content.ensureWidgetVisible(self._password))

    def _show_certificate(self, account: Account, fingerprint: str) -> None:
        def pin_certificate() -> None:
            self._fields.pin_certificate(account.server, fingerprint)
            self.submit()

        digits = fingerprint.replace(":", "").upper()
        pairs = ["".join(pair) for pair in batched(digits, 2, strict=False)]
        detail = self.tr(
            "Nobody vouches for it. Trust it only if the server is your own, or a program on this "
            "computer such as Proton Mail Bridge. Otherwise a stranger could be posing as your "
            "provider to get your password.\n\nSHA-256 fingerprint:\n{0}\n{1}"
        ).format(":".join(pairs[:16]), ":".join(pairs[16:]))
        question = self.tr("Trust the certificate of {0}?").format(account.server.host)
        ask_confirmation(self, question, detail, self.tr("Trust this certificate"), pin_certificate)

    def _open_browser(self, url: str) -> None:
        self._notice.show_message(
            self.tr("Carry on in your browser. If it did not open, paste the link there."),
            (self.tr("Stop"), self._end_attempt),
            (self.tr("Copy link"), lambda: QGuiApplication.clipboard().setText(url)),
        )
        QDesktopServices.openUrl(QUrl(url))

    def _end_attempt(self) -> None:
        self._cancelled.set()
        self._notice.hide()
        self._set_busy(False)

    def _set_busy(self, busy: bool) -> None:
        self._content.setEnabled(not busy)
        self.busy_changed.emit(busy)

    def _get_oauth_client(self) -> OAuthClient | None:
        if not (provider := self._method.get_value()):
            return None
        secret = self._client_secret.text().strip() if provider == "google" else ""
        entered_client = OAuthClient(provider, self._client_id.text().strip(), secret)
        return self._accounts.get_oauth_client(provider) or entered_client

    def _set_methods(self, takes_password: bool, providers: list[str]) -> None:
        browser_template = self.tr("{0}, in your browser")
        options = [(self.tr("A password"), "")] if takes_password else []
        self._method.set_options(
            options
            + [(browser_template.format(provider.title()), provider) for provider in providers]
        )
        self._show_method()

    def _show_method(self) -> None:
        provider = self._method.get_value()
        needs_client = bool(provider) and self._accounts.get_oauth_client(provider) is None
        self._oauth_help.set_help_text(
            self._accounts.get_oauth_help(provider) if needs_client else ""
        )
        is_only_method = self._method.count() == 1
        self._password_help.setVisible(
            bool(self._password_help.text()) and (is_only_method or not provider)
        )
        self._form.setRowVisible(self._method, not is_only_method)
        self._form.setRowVisible(self._password, not provider)
        self._form.setRowVisible(self._client_id, needs_client)
        self._form.setRowVisible(self._client_secret, needs_client and provider == "google")

    def _show_server(self) -> None:
        if host := self._fields.get_server().host:
            text = self.tr("Chaffinch will sign in to {0} at {1}, over an encrypted connection.")
        else:
            text = self.tr(
                "Chaffinch could not find the server for {0}. "
                "Your provider’s help pages list it under “IMAP settings”."
            )
        self._server_label.setText(text.format(self._account.address, host))

    def _show_fields(self) -> None:
        self._fields.show()
        self._fields.host.setFocus()
        self._change_button.hide()
