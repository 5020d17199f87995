"""Updates and compiles the catalogs of all shipped languages, and lists what is untranslated.

    python -m tools.translations

`chaffinch_xx.ts` holds the window's strings, and `engine_xx.po` the engine's. Qt Linguist opens
both. The languages are those of `LANGUAGES` in `chaffinch_engine.types.text`.
"""

import io
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from string import Formatter
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir

from chaffinch_engine.auth import presets
from chaffinch_engine.types.translation import (
    CATALOG_DIRECTORY,
    LANGUAGES,
    NUMBER_PATTERN,
    SOURCE_LANGUAGE,
)

_MODEL_NOTICE = "Translated by an AI model. No native speaker has reviewed it."


def extract_engine_catalog() -> Catalog:
    catalog = Catalog(fuzzy=False)
    for package in ("chaffinch_engine", "chaffinch_desktop"):
        for path, _, message_id, comments, _ in extract_from_dir(
            str(files(package)),
            keywords={"Text": (1,), "PluralText": (1, 2)},
            comment_tags=["Translators:"],
            strip_comment_tags=True,
        ):
            catalog.add(message_id, locations=[(path, 0)], auto_comments=comments)
    for help_text in (
        *(provider.help for provider in presets.load_oauth_providers().values()),
        *(preset.password_help for preset in presets.load_presets()),
    ):
        catalog.add(str(help_text), locations=[("providers.toml", 0)])
    return catalog


def update_catalogs(language: str, directory: Path) -> None:
    """Add new strings to the catalogs of `language`, remove obsolete ones, and compile them."""
    window_path = directory / f"chaffinch_{language}.ts"
    _run_qt_tool(
        "lupdate",
        *("-extensions", "py", str(files("chaffinch_desktop.app")), "-no-obsolete"),
        *("-locations", "none", "-target-language", language, "-ts", str(window_path)),
    )
    _run_qt_tool("lrelease", "-nounfinished", str(window_path))
    if language == SOURCE_LANGUAGE:
        return
    engine_path = directory / f"engine_{language}.po"
    if engine_path.exists():
        catalog = _read_engine_catalog(engine_path)
    else:
        catalog = Catalog(language, project="Chaffinch", header_comment=f"# {_MODEL_NOTICE}")
        catalog.fuzzy = False
        catalog.revision_date = catalog.creation_date
        catalog.last_translator = catalog.language_team = catalog.msgid_bugs_address = "Chaffinch"
        catalog.version = "1"
    catalog.update(extract_engine_catalog(), no_fuzzy_matching=True, update_creation_date=False)
    with engine_path.open("wb") as file:
        pofile.write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    with engine_path.with_suffix(".mo").open("wb") as file:
        mofile.write_mo(file, _read_engine_catalog(engine_path))


def find_outdated_files(language: str, directory: Path) -> list[str]:
    """Return the names of the files that `update_catalogs` would create or change."""
    with TemporaryDirectory() as name:
        updated_directory = Path(shutil.copytree(directory, name, dirs_exist_ok=True))
        update_catalogs(language, updated_directory)
        return [
            path.name
            for path in sorted(updated_directory.iterdir())
            if _read_normalized(path) != _read_normalized(directory / path.name)
        ]


def find_problems(language: str, directory: Path) -> Iterator[str]:
    """Yield each string that is untranslated, or whose translation has other placeholders."""
    for source, translations in _read_entries(language, directory):
        if not translations or not all(translations):
            yield f"{language}: untranslated: {source!r}"
        elif any(_parse_placeholders(text) != _parse_placeholders(source) for text in translations):
            yield f"{language}: different placeholders: {source!r}"
        elif source == NUMBER_PATTERN and not re.fullmatch(r"1.000.5\s?.", translations[0]):
            yield f"{language}: different digits: {source!r}"


def _read_entries(language: str, directory: Path) -> Iterator[tuple[str, Sequence[str]]]:
    """Yield (source, plural forms of its translation). An unfinished translation has no forms."""
    for element in ElementTree.parse(directory / f"chaffinch_{language}.ts").iter("message"):
        if language == SOURCE_LANGUAGE and not element.get("numerus"):
            continue
        forms = element.findall("translation/numerusform") or element.findall("translation")
        is_unfinished = element.find("translation[@type='unfinished']") is not None
        texts = [] if is_unfinished else [form.text or "" for form in forms]
        yield element.findtext("source", ""), texts
    if language == SOURCE_LANGUAGE:
        return
    for message in _read_engine_catalog(directory / f"engine_{language}.po"):
        if message.id:
            source = message.id if isinstance(message.id, str) else message.id[-1]
            strings = [message.string] if isinstance(message.string, str) else message.string
            yield source, [] if message.fuzzy else strings or []


def _parse_placeholders(template: str) -> set[str] | None:
    """Return None if `template` is malformed. A date's format may differ between languages."""
    try:
        fields = [*Formatter().parse(template.replace("%Ln", "{%n}").replace("%n", "{%n}"))]
    except ValueError:
        return None
    return {
        name if spec and spec.startswith("%") else f"{name}:{spec}"
        for _, name, spec, _ in fields
        if name is not None
    }


def _read_engine_catalog(path: Path) -> Catalog:
    return pofile.read_po(io.BytesIO(path.read_bytes()), abort_invalid=True)


def _read_normalized(path: Path) -> bytes | None:
    """Ignore line endings, which Git may convert."""
    return path.read_bytes().replace(b"\r\n", b"\n") if path.exists() else None


def _run_qt_tool(name: str, *arguments: str) -> None:
    executable = Path(sys.executable).with_name(f"pyside6-{name}")
    subprocess.run([executable, "-silent", *arguments], check=True)


def main() -> int:
    directory = Path(str(CATALOG_DIRECTORY))
    problems: list[str] = []
    for language in LANGUAGES:
        update_catalogs(language, directory)
        problems += find_problems(language, directory)
    print("\n".join(problems) or "All catalogs are complete.")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
