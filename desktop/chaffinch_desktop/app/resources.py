"""Icons and translations that ship with the app."""

from importlib.resources import files

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QIcon

from chaffinch_desktop.app.language import get_window_language
from chaffinch_engine.types.translation import translate

_ROOT = files("chaffinch_resources")


def get_icon_path(name: str) -> str:
    return str(_ROOT / "icons" / f"{name}.svg").replace("\\", "/")


def load_icon(name: str) -> QIcon:
    return QIcon(get_icon_path(name))


def tr(text: str, comment: str = "", count: int = -1) -> str:
    """Translate `text` outside a QObject class. Qt's tools assign it the empty context."""
    return QCoreApplication.translate("", text, comment, count)


def localize(text: str) -> str:
    """Render a sentence of the engine in the window's language. Other text is unchanged."""
    return translate(text, get_window_language())
