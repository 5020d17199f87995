"""The catalogs of the shipped languages, and the window in a pseudo-locale."""

import ast
import pickle
import re
import shutil
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import pytest
from babel.messages import pofile
from PySide6.QtCore import QLocale, QTranslator
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QComboBox,
    QDialogButtonBox,
    QLineEdit,
    QListView,
    QPushButton,
    QTabBar,
    QTableView,
    QTreeView,
)

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app import language as window_language
from chaffinch_desktop.app.widgets.disclosure import Disclosure
from chaffinch_engine.imap.errors import build_command_error
from chaffinch_engine.types import errors, text, translation
from chaffinch_engine.types.accounts import Server
from chaffinch_engine.types.accuracy import AccuracyEstimate, Recommendation
from chaffinch_engine.types.rules import Condition, Effect, Rule
from tests.desktop.app.driver import run_event_loop
from tests.desktop.cli.test_commands import run_json_command
from tests.support.mail import compose_message
from tools import translations

# The pseudo-locale is installed as German, for which Qt has catalogs and number formats.
LANGUAGE = "de"
FULLWIDTH = {code: code + 0xFEE0 for code in range(ord("A"), ord("z") + 1) if chr(code).isalpha()}
LANGUAGE_NAMES = [*translation.LANGUAGES.values()]
DATE_FORMAT = re.compile(r"[dMyHhm ,.:]+")


def pseudo_translate(source):
    """Replace the letters outside placeholders with their full-width forms."""
    if DATE_FORMAT.fullmatch(source):
        return source
    if source == translation.NUMBER_PATTERN:
        return "1.000,5 %"
    parts = re.split(r"(\{.*?\}|%L?n)", source)
    parts[::2] = [part.translate(FULLWIDTH) for part in parts[::2]]
    return "".join(parts)


@pytest.fixture(scope="module")
def pseudo_directory(tmp_path_factory):
    """Complete catalogs, made in the way that a translator makes them."""
    directory = tmp_path_factory.mktemp("catalogs")
    translations.update_catalogs(LANGUAGE, directory)
    tree = ElementTree.parse(directory / "chaffinch_de.ts")
    for message in tree.iter("message"):
        message.find("translation").attrib.clear()
        for form in message.findall("*/numerusform") or message.findall("translation"):
            form.text = pseudo_translate(message.findtext("source"))
    tree.write(directory / "chaffinch_de.ts", encoding="utf-8")
    with (directory / "engine_de.po").open("r+b") as file:
        catalog = pofile.read_po(file)
        for message in filter(lambda message: message.id, catalog):
            forms = [*map(pseudo_translate, message.id if message.pluralizable else [message.id])]
            message.string = forms if message.pluralizable else forms[0]
        file.seek(0)
        pofile.write_po(file, catalog)
        file.truncate()
    translations.update_catalogs(LANGUAGE, directory)
    return directory


@pytest.fixture
def pseudo_locale(prepared_app, pseudo_directory, monkeypatch):
    previous_translators = set(prepared_app.findChildren(QTranslator))
    monkeypatch.setitem(translation.LANGUAGES, LANGUAGE, pseudo_translate("Pseudo"))
    monkeypatch.setattr(translation, "CATALOG_DIRECTORY", pseudo_directory)
    monkeypatch.setattr(window_language, "CATALOG_DIRECTORY", pseudo_directory)
    monkeypatch.setenv("LANGUAGE", "en")
    translation.load_catalog.cache_clear()
    window_language.install_language(prepared_app, LANGUAGE)
    yield
    QLocale.setDefault(QLocale("en_US"))
    window_language.install_language(prepared_app, "en")
    for translator in set(prepared_app.findChildren(QTranslator)) - previous_translators:
        prepared_app.removeTranslator(translator)
    translation.load_catalog.cache_clear()


@pytest.mark.parametrize("language", translation.LANGUAGES)
def test_shipped_catalogs_are_current_and_complete(language):
    directory = Path(translation.CATALOG_DIRECTORY)
    assert translations.find_outdated_files(language, directory) == [], "See docs/development.md."
    assert [*translations.find_problems(language, directory)] == []


def test_missing_translations_and_changed_placeholders_are_reported(pseudo_directory, tmp_path):
    assert [*translations.find_problems(LANGUAGE, pseudo_directory)] == []
    shutil.copytree(pseudo_directory, tmp_path, dirs_exist_ok=True)
    for name, source, translated in (
        ("engine_de.po", "Sign in again.", ""),
        ("engine_de.po", "It was sent from {source}.", "Es kam von {quelle}."),
        ("chaffinch_de.ts", "(no subject)", ""),
        ("chaffinch_de.ts", "Spam score {0}", "Spam-Wert"),
    ):
        content = (tmp_path / name).read_text("utf-8")
        pattern = f'(?<=[">]){re.escape(pseudo_translate(source))}(?=["<])'
        (tmp_path / name).write_text(re.sub(pattern, translated, content), "utf-8")

    assert set(translations.find_problems(LANGUAGE, tmp_path)) == {
        "de: untranslated: 'Sign in again.'",
        "de: different placeholders: 'It was sent from {source}.'",
        "de: untranslated: '(no subject)'",
        "de: different placeholders: 'Spam score {0}'",
    }


def test_stored_sentence_is_translated_with_its_arguments(pseudo_locale):
    estimate = AccuracyEstimate(True, True, 0, 0, 2000, 162, (), Recommendation.NOTHING)
    untrusted_text = "{0} {count.real} %s \x1e"
    error = build_command_error(Server("a.example"), untrusted_text)
    original = text.join_texts([estimate.summary, error.message])

    for restored in (
        pickle.loads(pickle.dumps(original)),
        text.deserialize_text(text.serialize_text(original)),
    ):
        assert restored == original
        assert "2,000 messages that you kept, 162 look" in restored
        translated = translation.translate(restored, LANGUAGE)
        assert pseudo_translate("2.000 messages that you kept, 162 look") in translated
        assert f"a.example {pseudo_translate('refused a request')}: {untrusted_text}" in translated
    for prose in ("Stored by {an} earlier release.", "\x1e[]"):
        assert (
            translation.translate(text.deserialize_text(text.serialize_text(prose)), LANGUAGE)
            == prose
        )


def find_calls(package, function_names):
    """Yield (path, node) for each call of one of `function_names` in the source of `package`."""
    for path in Path(files(package)).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in function_names:
                yield path, node


def test_window_strings_are_extracted(pseudo_directory):
    """lupdate silently skips a call inside an f-string, and one without a literal."""
    tree = ElementTree.parse(pseudo_directory / "chaffinch_de.ts")
    sources = {element.text for element in tree.iter("source")}
    skipped = [
        f"{path.name}:{call.lineno}"
        for path, call in find_calls("chaffinch_desktop", {"tr", "self.tr"})
        if getattr(call.args[0], "value", None) not in sources
    ]
    assert skipped == []


def test_engine_errors_are_marked_for_translation():
    """Covers the errors that the pseudo-locale never triggers. Only commands evaluate corpora."""
    error_names = {name for name in vars(errors) if name.endswith("Error")}
    unmarked = [
        f"{path.name}:{argument.lineno}"
        for path, call in find_calls("chaffinch_engine", error_names)
        for argument in call.args
        if isinstance(argument, ast.Constant | ast.JoinedStr) and path.parent.name != "evaluation"
    ]
    assert unmarked == []


def test_language_choice_is_shared_by_window_and_command(app_launcher, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "xx:de_AT")
    monkeypatch.setitem(translation.LANGUAGES, "de", "Deutsch")
    user = app_launcher()
    user.click_button("Cancel")
    user.open_page("Settings")

    user.select_option("Language", "English")
    user.wait_for_backend()

    data = run_json_command("language")
    assert (data["setting"], data["language"]) == ("en", "en")
    data = run_json_command("language", "system")
    assert (data["setting"], data["language"]) == (None, "de")


def collect_texts(user):
    """Yield what the current page shows, including tooltips, menus and accessible names."""
    yield from user.get_screen_text().splitlines()
    yield from (action.text() for action in user.active_window.findChildren(QAction))
    for widget in user.find_visible_widgets():
        yield from (re.sub("<.*?>", "", widget.toolTip()), widget.accessibleName())
        if isinstance(widget, QLineEdit):
            yield widget.placeholderText()
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QTableView | QTreeView | QListView):
            yield from user.get_row_texts(widget.accessibleName())


def find_english(texts):
    """Return the texts with a Latin word that is not an address, a path, a name or Qt's German."""
    months = [QLocale().monthName(n, QLocale.FormatType.ShortFormat) for n in range(1, 13)]
    allowed = r"\S*\w[@./+]\w\S*|Chaffinch|PayPal|localhost|Junk|INBOX|Entf|und|" + "|".join(
        [*months, *LANGUAGE_NAMES]
    )
    return {line for line in texts if re.search("[A-Za-z]{3}", re.sub(allowed, "", line))}


def compose_cyrillic(subject, sender, **options):
    """Return mail without Latin words, so that every Latin word on the screen is the app's."""
    return compose_message(subject, f"{subject} сегодня", f"Иван <{sender}>", **options)


def test_window_shows_no_english_in_pseudo_locale(pseudo_locale, app_launcher, mailbox, dovecot):
    spam = [compose_cyrillic(f"Выигрыш миллион {n}", f"a{n}@prize.example") for n in range(12)]
    ham = [compose_cyrillic(f"Встреча отдела {n}", "ivan@work.example") for n in range(12)]
    dovecot.load_messages(mailbox, spam, "Junk")
    dovecot.load_messages(mailbox, ham, seen=True)
    user = app_launcher(mailbox.account)
    user.wait_until_watching()
    user.service.rules.add(Rule(Condition.SUBJECT_CONTAINS, "Скидка", Effect.BLOCK))
    link = '<a href="https://evil.example/">https://www.paypal.com/</a>'
    mailbox.deliver(compose_cyrillic("Счёт", "billing@paypa1.com", html=link))
    mailbox.deliver(compose_cyrillic("Скидка", "shop@shop.example"))
    user.wait_for_condition(lambda: user.service.insights.get_history(1))
    texts = set()

    def collect_page_texts():
        user.wait_for_backend()
        run_event_loop(20)
        user.wait_for_backend()
        texts.update(collect_texts(user))

    def collect_tab_texts():
        for disclosure in user.find_visible_widgets(Disclosure):
            disclosure.findChild(QPushButton).setChecked(True)
        collect_page_texts()
        for table in user.find_visible_widgets(QTableView):
            for row in range(min(3, table.model().rowCount())):
                table.selectRow(row)
                collect_page_texts()

    sidebar = user.find_widget(pseudo_translate("Pages"))
    for page_index in range(sidebar.model().rowCount()):
        sidebar.setCurrentIndex(sidebar.model().index(page_index, 0))
        collect_tab_texts()
        for bar in user.find_visible_widgets(QTabBar):
            for tab_index in range(1, bar.count()):
                bar.setCurrentIndex(tab_index)
                collect_tab_texts()
    user.shell.window._marker.report_error(build_command_error(Server("a.example"), "Нет"))
    collect_page_texts()
    user.shell.window.add_account()
    collect_page_texts()
    user.active_window.close()

    english_lines = find_english(texts)
    assert not english_lines, "\n".join(sorted(english_lines))
    for engine_text in ("the subject contains", "It was sent from", "refused a request", "hidden"):
        assert any(pseudo_translate(engine_text) in line for line in texts), engine_text
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    assert buttons.buttons()[0].text() == "Abbrechen"
    assert formatting.format_integer(12_345) == "12.345"
