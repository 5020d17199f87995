"""Filter controls for lists: a search field and an account selector."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.resources import load_icon, tr
from chaffinch_desktop.app.widgets.controls import ValueComboBox, create_action
from chaffinch_desktop.app.widgets.list_view import ListView


class SearchField(QLineEdit):
    """Down or Enter moves the focus to the `results` list."""

    def __init__(self, name: str, results: ListView[Any]) -> None:
        super().__init__(placeholderText=tr("Search"), clearButtonEnabled=True)
        self._results = results
        self.setAccessibleName(name)
        self.addAction(load_icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.find_action = create_action(self, tr("Search"), self.setFocus, "Ctrl+F")
        self.returnPressed.connect(results.take_focus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self._results.take_focus()
        else:
            super().keyPressEvent(event)


class AccountComboBox(ValueComboBox):
    """Shown only when there is more than one account."""

    def __init__(self, backend: Backend) -> None:
        super().__init__(tr("Account"))
        self._accounts = backend.service.accounts
        self._addresses: list[str] | None = None
        self.setMinimumContentsLength(11)
        self.setSizeAdjustPolicy(
            ValueComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )

    def refresh(self) -> None:
        addresses = [account.address for account in self._accounts.get_all()]
        if addresses != self._addresses:
            self._addresses = addresses
            self.set_options(
                [(tr("All accounts"), ""), *((address, address) for address in addresses)]
            )
            self.setVisible(len(addresses) > 1)
