"""Selects the user's language, and renders a `Text` in it from the gettext catalogs."""

import gettext
import locale
import os
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, override

from chaffinch_engine.types.text import JoinedText, PluralText, Text

SOURCE_LANGUAGE = "en"
# The shipped languages, by ISO 639-1 code, each with its name in that language.
LANGUAGES = {SOURCE_LANGUAGE: "English", "de": "Deutsch", "es": "Español"}

CATALOG_DIRECTORY = files("chaffinch_resources") / "translations"


def select_language(preference: str = "") -> str:
    """Return `preference` if it is shipped, else the system's language, else English."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    system = next(filter(None, map(os.environ.get, variables)), None)
    names = (system or locale.normalize((locale.getlocale()[0] or "").split("_")[0])).split(":")
    codes = (name[:2].lower() for name in (preference, *names))
    return next((code for code in codes if code in LANGUAGES), SOURCE_LANGUAGE)


def translate(text: str, language: str) -> str:
    """Render `text` in `language`. A sentence that its catalog lacks stays English."""
    if language == SOURCE_LANGUAGE or not isinstance(text, Text):
        return text
    if isinstance(text, JoinedText):
        return text.template.join(translate(part, language) for part in text.parts)
    catalog = load_catalog(language)
    if isinstance(text, PluralText):
        template = catalog.ngettext(text.template, text.plural_template, text.number)
    else:
        template = catalog.gettext(text.template)
    if not text.arguments:
        return template
    return _LocalizingFormatter(language).vformat(template, (), text.arguments)


@cache
def load_catalog(language: str) -> gettext.NullTranslations:
    path = CATALOG_DIRECTORY / f"engine_{language}.mo"
    if not path.is_file():
        return gettext.NullTranslations()
    with path.open("rb") as file:
        return gettext.GNUTranslations(file)


# Translators: Replace only the thousands separator, the decimal mark and the percent sign, which
# may follow a space.
NUMBER_PATTERN = Text("1,000.5%")


class _LocalizingFormatter(Formatter):
    def __init__(self, language: str) -> None:
        self._language = language

    @override
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, str):
            value = translate(value, self._language)
        formatted = format(value, format_spec)
        if format_spec and isinstance(value, int | float):
            pattern = translate(NUMBER_PATTERN, self._language)
            symbols = {",": pattern[1], ".": pattern[5], "%": pattern[7:]}
            return formatted.translate(str.maketrans(symbols))
        return formatted
