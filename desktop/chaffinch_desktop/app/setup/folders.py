"""The form that selects the Junk folder, other watched and ham folders, and watch-only mode."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QTreeWidgetItem, QWidget

from chaffinch_desktop.app.widgets.controls import ValueComboBox, create_table, fill_table
from chaffinch_desktop.app.widgets.layout import STRETCH, create_column, create_form, create_panel
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_engine.types.accounts import Account, FolderOptions
from chaffinch_engine.types.errors import ChaffinchError

_WATCH_COLUMN, _HAM_COLUMN = 1, 2
_CHECK_STATES = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class FoldersForm(QWidget):
    def __init__(self, account: Account) -> None:
        super().__init__()
        self._account = account
        self._names: list[str] = []
        self._archives: tuple[str, ...] = ()
        self._ham_folders = set(account.ham_folders)  # user-selected; archives are always used
        self._detected_junk_folder = ""
        self._junk_combo_box = ValueComboBox("")
        self._junk_combo_box.setSizeAdjustPolicy(
            ValueComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._junk_combo_box.currentIndexChanged.connect(self._hide_junk_row)
        self._hint_label = Label(role="muted")
        self._watch_only = QCheckBox(self.tr("Move nothing: only show what looks like spam"))
        self._watch_only.setChecked(account.watch_only)
        self._folder_table = create_table(
            self.tr("Other folders"),
            *(self.tr("Folder"), self.tr("Filter new mail here"), self.tr("Learn as good mail")),
        )
        self._folder_table.setSelectionBehavior(self._folder_table.SelectionBehavior.SelectItems)
        self._folder_table.setProperty("role", "cells")
        self._folder_table.itemChanged.connect(self._on_item_changed)
        explanation = Label(
            self.tr(
                "The Inbox is always filtered. Chaffinch learns good mail from it and from the "
                "ticked folders, and from others only if those hold very little."
            )
        )
        self._folder_panel = create_panel(create_column(explanation, self._folder_table))
        self._folder_panel.hide()
        self._junk_combo_box.setEnabled(False)
        junk = create_form((self.tr("Move spam to"), self._junk_combo_box))
        layout = create_column(
            junk, self._hint_label, self._watch_only, self._folder_panel, STRETCH
        )
        layout.setStretchFactor(self._folder_panel, 100)
        self.setLayout(layout)

    def set_folders(self, folders: FolderOptions) -> None:
        self._detected_junk_folder = folders.junk
        self._names = [name for name in folders.names if name.upper() != "INBOX"]
        fill_table(self._folder_table, [(name,) for name in self._names])
        self._archives = folders.archives
        with QSignalBlocker(self._folder_table):
            for name, item in self._get_folder_items():
                item.setCheckState(
                    _WATCH_COLUMN, _CHECK_STATES[name in self._account.watched_folders]
                )
        self._update_ham_column()
        placeholder_options = [] if folders.junk else [(self.tr("Choose a folder…"), "")]
        self._junk_combo_box.set_options(
            placeholder_options + [(name, name) for name in self._names]
        )
        self._junk_combo_box.select_value(folders.junk)
        self._junk_combo_box.setEnabled(True)
        self._folder_panel.setVisible(len(self._names) > 1)
        advice = self.tr("Chaffinch learns what spam looks like from the mail in this folder.")
        if placeholder_options:
            advice += " " + self.tr("If you have no Junk folder, make one in your mail program.")
        self._hint_label.setText(advice)

    def get_account(self) -> Account:
        """Return the edited account. If no folder list was loaded (offline), keep its folders."""
        account = replace(self._account, watch_only=self._watch_only.isChecked())
        if not self._junk_combo_box.isEnabled():
            return account
        if not (junk := self._junk_combo_box.get_value()):
            raise ChaffinchError(
                self.tr("Chaffinch could not tell which folder is Junk."),
                self.tr("Choose the folder that your spam should go to."),
            )
        return replace(
            account,
            junk_folder=account.junk_folder if junk == self._detected_junk_folder else junk,
            watched_folders=self._get_checked_folders(_WATCH_COLUMN),
            ham_folders=tuple(
                name for name in self._get_checked_folders(_HAM_COLUMN) if name in self._ham_folders
            ),
        )

    def _on_item_changed(self, item: QTreeWidgetItem, column_index: int) -> None:
        name = self._names[self._folder_table.indexOfTopLevelItem(item)]
        if column_index == _HAM_COLUMN and name not in self._archives:
            self._ham_folders ^= {name}
        self._update_ham_column()

    def _update_ham_column(self) -> None:
        with QSignalBlocker(self._folder_table):
            for name, item in self._get_folder_items():
                is_archive = name in self._archives
                item.setCheckState(
                    _HAM_COLUMN, _CHECK_STATES[is_archive or name in self._ham_folders]
                )
                item.setText(_HAM_COLUMN, self.tr("Always") if is_archive else "")

    def _get_folder_items(self) -> list[tuple[str, QTreeWidgetItem]]:
        items = filter(None, map(self._folder_table.topLevelItem, range(len(self._names))))
        return list(zip(self._names, items, strict=True))

    def _get_checked_folders(self, column_index: int) -> tuple[str, ...]:
        return tuple(
            name
            for name, item in self._get_folder_items()
            if item.checkState(column_index) == Qt.CheckState.Checked
            and name != self._junk_combo_box.get_value()
        )

    def _hide_junk_row(self) -> None:
        for name, item in self._get_folder_items():
            item.setHidden(name == self._junk_combo_box.get_value())
