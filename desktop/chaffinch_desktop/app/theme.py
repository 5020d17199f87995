"""Colours and the style sheet, following the system's light or dark setting."""

from dataclasses import asdict, dataclass
from importlib.resources import files
from string import Template

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from chaffinch_desktop.app.resources import get_icon_path
from chaffinch_engine.types.labels import Verdict


@dataclass(frozen=True, slots=True)
class Colours:
    window: str
    sidebar: str
    surface: str
    line: str
    outline: str
    text: str
    muted: str
    accent: str
    on_accent: str
    accent_tint: str
    spam: str
    spam_tint: str
    ham: str
    ham_tint: str
    unsure: str
    unsure_tint: str

    def get_verdict_colours(self, verdict: Verdict) -> tuple[str, str]:
        """Return the (foreground, background) colours for `verdict`."""
        if verdict is Verdict.UNSURE:
            return self.unsure, self.unsure_tint
        return (self.spam, self.spam_tint) if verdict is Verdict.SPAM else (self.ham, self.ham_tint)


LIGHT = Colours(
    window="#f8f7f4",
    sidebar="#eeece6",
    surface="#ffffff",
    line="#e2dfd8",
    outline="#b9b6ae",
    text="#1f2730",
    muted="#59636f",
    accent="#2b6593",
    on_accent="#ffffff",
    accent_tint="#dfebf5",
    spam="#a63d1f",
    spam_tint="#fbe5dc",
    ham="#216b48",
    ham_tint="#def1e5",
    unsure="#7a5500",
    unsure_tint="#fbefcc",
)
DARK = Colours(
    window="#1c1f24",
    sidebar="#15171b",
    surface="#252930",
    line="#343943",
    outline="#59616e",
    text="#e8eaed",
    muted="#a3acb8",
    accent="#82b6e0",
    on_accent="#10202e",
    accent_tint="#283d50",
    spam="#f5a287",
    spam_tint="#4a2b23",
    ham="#88d5aa",
    ham_tint="#203f30",
    unsure="#ebc96f",
    unsure_tint="#43391c",
)


def get_colours() -> Colours:
    return Theme.current


class Theme(QObject):
    current = LIGHT

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._app = app
        # Some desktops report no colour scheme and only provide a palette.
        self._was_initially_dark = _is_dark(app.palette())
        app.setStyle("Fusion")
        app.styleHints().colorSchemeChanged.connect(self._apply_scheme)
        self._apply_scheme(app.styleHints().colorScheme())

    def _apply_scheme(self, scheme: Qt.ColorScheme) -> None:
        is_unknown = scheme == Qt.ColorScheme.Unknown
        theme_colours = (
            DARK
            if scheme == Qt.ColorScheme.Dark or (is_unknown and self._was_initially_dark)
            else LIGHT
        )
        Theme.current = theme_colours
        point_size = self._app.font().pointSizeF()
        style_sheet = Template((files("chaffinch_resources") / "style.qss").read_text("utf-8"))
        self._app.setPalette(_create_palette(theme_colours))
        self._app.setStyleSheet(
            style_sheet.substitute(
                asdict(theme_colours),
                title_size=f"{point_size * 1.6:.1f}pt",
                heading_size=f"{point_size * 1.15:.1f}pt",
                figure_size=f"{point_size * 2.2:.1f}pt",
                **{name: get_icon_path(name) for name in ("up", "down", "tick")},
            )
        )


def _is_dark(palette: QPalette) -> bool:
    return palette.window().color().lightness() < palette.windowText().color().lightness()


def _create_palette(theme_colours: Colours) -> QPalette:
    palette = QPalette(QColor(theme_colours.surface), QColor(theme_colours.window))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), theme_colours.text),
        ((role.Base, role.ToolTipBase), theme_colours.surface),
        ((role.Highlight, role.Link, role.Accent), theme_colours.accent),
        ((role.HighlightedText,), theme_colours.on_accent),
        ((role.PlaceholderText,), theme_colours.muted),
    ):
        for colour_role in roles:
            palette.setColor(colour_role, QColor(colour))
    for colour_role in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, colour_role, QColor(theme_colours.outline))
    return palette
