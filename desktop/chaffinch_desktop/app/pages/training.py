"""Controls for training from files, backup, restore and reset."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDate, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFrame

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.widgets.controls import ProgressBar, create_button
from chaffinch_desktop.app.widgets.dialog import ask_confirmation
from chaffinch_desktop.app.widgets.disclosure import Disclosure
from chaffinch_desktop.app.widgets.files import FileMode, open_file_dialog
from chaffinch_desktop.app.widgets.layout import STRETCH, create_column, create_panel, create_row
from chaffinch_desktop.app.widgets.notice import Notice
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_desktop.plain_text import sanitize_line
from chaffinch_engine.types.errors import ChaffinchError


class DropZone(QFrame):
    def __init__(self, title: str, on_files: Callable[[list[Path]], None]) -> None:
        super().__init__()
        self._on_files = on_files
        self.setProperty("role", "drop")
        self.setAccessibleName(title)
        self.setAcceptDrops(True)
        label = Label(title, "strong")
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        files_button = create_button(
            self.tr("Files…"),
            partial(open_file_dialog, self, title, FileMode.ExistingFiles, on_files),
        )
        directory_button = create_button(
            self.tr("Folder…"), partial(open_file_dialog, self, title, FileMode.Directory, on_files)
        )
        for picker_button in (files_button, directory_button):
            picker_button.setAccessibleDescription(title)
        self.setLayout(
            create_column(
                label, create_row(STRETCH, files_button, directory_button, STRETCH), margin=12
            )
        )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _get_dropped_paths(event):
            _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        _accept_as_copy(event)
        self._on_files(_get_dropped_paths(event))


def _accept_as_copy(event: QDropEvent) -> None:
    """Accept `event` as a copy: a file manager deletes the originals of an accepted move."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()


def _get_dropped_paths(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


class TrainingCard(QFrame):
    _progress_changed = Signal(int, int)

    def __init__(self, backend: Backend, marker: MessageMarker) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._backend = backend
        self._marker = marker
        self._training = backend.service.training
        self._notice = Notice()
        self._progress = ProgressBar(self.tr("Progress"))
        self._progress.hide()
        self._progress_changed.connect(self._progress.show_progress)
        zones = create_row(
            DropZone(self.tr("Drop spam here"), lambda paths: self._train_from_files(paths, [])),
            DropZone(
                self.tr("Drop good mail here"), lambda paths: self._train_from_files([], paths)
            ),
        )
        back_up = create_button(self.tr("Back up…"), self._select_backup_path)
        restore = create_button(
            self.tr("Restore…"),
            partial(
                open_file_dialog,
                self,
                self.tr("Restore"),
                FileMode.ExistingFile,
                self._confirm_restore,
            ),
        )
        reset_button = create_button(self.tr("Start over…"), self._confirm_reset)
        import_hint = Label(
            self.tr(
                "Teach Chaffinch with mail that you saved from a mail program "
                "(.eml or mbox files, or a Maildir folder)."
            ),
            "muted",
        )
        buttons = create_row(back_up, restore, STRETCH, reset_button)
        self._controls = create_panel(create_column(buttons, Disclosure(import_hint, zones)))
        title = Label(self.tr("What Chaffinch has learned"), "heading")
        instructions = Label(
            self.tr("Keep a copy of it, for example to take to a new computer."), "muted"
        )
        self.setLayout(
            create_column(
                title, instructions, self._progress, self._notice, self._controls, margin=14
            )
        )

    def _train_from_files(self, spam_paths: list[Path], ham_paths: list[Path]) -> None:
        def format_outcome(counts: tuple[int, int, int]) -> str:
            text = self.tr("Learned from {0} spam and {1} good messages.")
            text = text.format(*map(formatting.format_integer, counts[:2]))
            if counts[2]:
                text += " " + self.tr("Skipped %Ln that could not be read.", "", counts[2])
            return text

        def report_progress(completed: int, total: int) -> None:
            if completed % max(total // 200, 1) == 0:
                self._progress_changed.emit(completed, total)

        train_from_files = partial(
            self._training.import_files, spam_paths, ham_paths, report_progress
        )
        self._run_operation(self.tr("Learning…"), train_from_files, format_outcome)

    def _select_backup_path(self) -> None:
        name = f"chaffinch-{QDate.currentDate().toString(Qt.DateFormat.ISODate)}.backup"
        open_file_dialog(self, self.tr("Back up"), FileMode.AnyFile, self._create_backup, name)

    def _create_backup(self, paths: list[Path]) -> None:
        outcome_template = self.tr(
            "Saved as {0}. It contains text from your mail, so keep it private."
        )
        back_up = partial(self._training.write_backup, paths[0])
        self._run_operation(
            self.tr("Backing up…"),
            back_up,
            lambda _: outcome_template.format(sanitize_line(paths[0].name)),
        )

    def _confirm_restore(self, paths: list[Path]) -> None:
        restore = partial(self._training.restore_backup, paths[0])
        ask_confirmation(
            self,
            self.tr("Restore from {0}?").format(paths[0].name),
            self.tr(
                "It replaces what Chaffinch has learned, your rules, your address books and "
                "your choices about senders. Your mail is not touched."
            ),
            self.tr("Restore"),
            partial(self._replace_training_data, restore, self.tr("The backup has been restored.")),
        )

    def _confirm_reset(self) -> None:
        outcome = self.tr("Chaffinch has forgotten what it learned, and is starting again.")
        ask_confirmation(
            self,
            self.tr("Forget everything that Chaffinch has learned?"),
            self.tr("It then learns again from your mailbox. Your mail is not touched."),
            self.tr("Start over"),
            partial(self._replace_training_data, self._training.reset, outcome),
        )

    def _replace_training_data(self, operation: Callable[[], object], outcome: str) -> None:
        self._marker.clear_undo_stack()
        self._run_operation(self.tr("One moment…"), operation, lambda _: outcome)

    def _run_operation[T](
        self, progress_text: str, operation: Callable[[], T], format_outcome: Callable[[T], str]
    ) -> None:
        def on_success(result: T) -> None:
            self._end_operation()
            self._notice.show_message(format_outcome(result))

        def on_error(error: ChaffinchError) -> None:
            self._end_operation()
            self._notice.show_error(error)

        self._controls.setEnabled(False)
        self._progress.show_progress(0, 0)
        self._notice.show_message(progress_text)
        self._backend.run_in_thread(self, operation, on_success, on_error)

    def _end_operation(self) -> None:
        self._controls.setEnabled(True)
        self._progress.hide()
        self._backend.refresh()
