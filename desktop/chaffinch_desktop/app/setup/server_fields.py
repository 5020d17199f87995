"""Input fields for entering IMAP server settings manually."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from chaffinch_desktop.app.widgets.controls import ValueComboBox
from chaffinch_desktop.app.widgets.layout import create_form
from chaffinch_engine.types.accounts import Security, Server


class ServerFields(QWidget):
    changed = Signal()

    def __init__(self, server: Server, user: str) -> None:
        super().__init__()
        self._base_server = server
        self.host = QLineEdit(server.host, placeholderText="imap.example.com")
        self._port = QSpinBox(minimum=1, maximum=65535, value=server.port)
        self._security = ValueComboBox(
            "", [("SSL/TLS", Security.TLS), ("STARTTLS", Security.STARTTLS)]
        )
        self._security.select_value(server.security)
        self._user = QLineEdit(user)
        self.setLayout(
            create_form(
                (self.tr("Incoming server"), self.host),
                (self.tr("Encryption"), self._security),
                (self.tr("Port"), self._port),
                (self.tr("User name"), self._user),
            )
        )
        self._security.currentIndexChanged.connect(self._update_default_port)
        self.host.textChanged.connect(self.changed)
        self._port.valueChanged.connect(self.changed)

    def get_server(self) -> Server:
        host, port = self.host.text().strip(), self._port.value()
        is_same_endpoint = (host, port) == (self._base_server.host, self._base_server.port)
        return replace(
            self._base_server,
            host=host,
            port=port,
            security=self._security.get_value(),
            trusted_fingerprint=self._base_server.trusted_fingerprint if is_same_endpoint else "",
        )

    def get_user(self) -> str:
        return self._user.text().strip()

    def pin_certificate(self, server: Server, fingerprint: str) -> None:
        """Pin `fingerprint`, only for the host and port of `server`."""
        self._base_server = replace(server, trusted_fingerprint=fingerprint)

    def _update_default_port(self) -> None:
        if self._port.value() in [security.default_port for security in Security]:
            self._port.setValue(self._security.get_value().default_port)
