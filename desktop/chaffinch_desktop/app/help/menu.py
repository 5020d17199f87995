"""The Help menu: the guide, the diagnostic report and the version."""

from importlib.metadata import version

from PySide6.QtCore import qVersion
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.help.guide import GuideWindow
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.widgets.controls import create_action
from chaffinch_desktop.app.widgets.dialog import Dialog
from chaffinch_desktop.app.widgets.layout import STRETCH, create_column
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_engine.types.diagnostics import DiagnosticReport, format_report


class HelpMenu(QMenu):
    def __init__(self, window: QWidget, backend: Backend, marker: MessageMarker) -> None:
        super().__init__(window)
        self._main_window = window
        self._backend = backend
        self._marker = marker
        self._guide: GuideWindow | None = None
        self.setTitle(self.tr("&Help"))
        self.addActions(
            [
                create_action(self, self.tr("User guide"), self._open_guide, "F1"),
                create_action(self, self.tr("Copy diagnostic report"), self._request_report),
                create_action(self, self.tr("About Chaffinch"), self._open_about_dialog),
            ]
        )

    def _open_guide(self) -> None:
        self._guide = self._guide or GuideWindow(self._main_window)
        self._guide.show()
        self._guide.raise_()
        self._guide.activateWindow()

    def _request_report(self) -> None:
        self._backend.submit_read(self, self._backend.service.get_diagnostics, self._copy_report)

    def _copy_report(self, report: DiagnosticReport) -> None:
        desktop: DiagnosticReport = {
            "qt": qVersion(),
            "platform": QGuiApplication.platformName(),
            "scale": self._main_window.devicePixelRatio(),
        }
        QGuiApplication.clipboard().setText("\n".join(format_report(report | {"window": desktop})))
        self._marker.report_outcome(
            self.tr(
                "The report is copied. Paste it where you ask for help. It holds no mail, "
                "addresses or passwords."
            )
        )

    def _open_about_dialog(self) -> None:
        dialog = Dialog(self._main_window, self.tr("About Chaffinch"))
        texts = create_column(
            Label(self.tr("Version {0}").format(version("chaffinch")), "strong"),
            Label(self.tr("A personal spam filter. It judges your mail on this computer.")),
            STRETCH,
        )
        dialog.set_content(texts, self.tr("Close"), dialog.accept)
        dialog.cancel_button.hide()
        dialog.setMinimumSize(440, 240)
        dialog.resize(dialog.minimumSize())
        dialog.open()
