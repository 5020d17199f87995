"""Selects the window's language and installs its catalogs."""

import os

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from chaffinch_engine.types.translation import (
    CATALOG_DIRECTORY,
    LANGUAGES,
    SOURCE_LANGUAGE,
    select_language,
)

_LANGUAGE_PROPERTY = "language"


def get_window_language() -> str:
    app = QCoreApplication.instance()
    return (app and app.property(_LANGUAGE_PROPERTY)) or SOURCE_LANGUAGE


def install_language(app: QCoreApplication, preference: str = "") -> None:
    """Use `preference` if it is shipped, else the first of the system's languages that is."""
    system_codes = [name.partition("-")[0] for name in QLocale().uiLanguages()]
    system_language = next((code for code in system_codes if code in LANGUAGES), SOURCE_LANGUAGE)
    # On macOS and Windows only Qt knows the system's language, and the summary needs it too.
    if system_language != select_language():
        os.environ["LANGUAGE"] = system_language
    language = preference if preference in LANGUAGES else system_language
    app.setProperty(_LANGUAGE_PROPERTY, language)
    # A system whose language is not shipped keeps its own formats of dates and numbers.
    is_fallback = language == SOURCE_LANGUAGE and not preference
    if not is_fallback and QLocale().language() != QLocale(language).language():
        QLocale.setDefault(QLocale(language))
    qt_directory = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    # English supplies the plural forms. Install it first: later translators take priority.
    for name, directory in (
        (f"chaffinch_{SOURCE_LANGUAGE}", str(CATALOG_DIRECTORY)),
        (f"chaffinch_{language}", str(CATALOG_DIRECTORY)),
        (f"qtbase_{language}", qt_directory),
    ):
        translator = QTranslator(app)
        if translator.load(name, directory):
            app.installTranslator(translator)
