"""Collects the licence notices of third-party software and data in a frozen build."""

import platform
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from environment import PACKAGING, ROOT

FILE_NAME = "THIRD-PARTY-NOTICES.txt"
LICENCE_FILE_PATTERN = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
QT_PACKAGES = {"pyside6_essentials", "shiboken6"}  # their wheels hold no licence text
QT_TEXTS = ("Qt.txt", "LGPL-3.0.txt", "GPL-3.0.txt")
LICENCES = PACKAGING / "licences"
RESOURCES = ROOT / "resources"
# Libraries shipped with Python: the name of the text in licences/bundled, and a file name pattern.
# All are credited on every platform, as Python and some packages also link them statically.
LIBRARIES = {
    "bzip2": "(lib)?bz2",
    "Expat": "libexpat",
    "libffi": "(lib)?ffi",
    "liblzma": "liblzma",
    "mpdecimal": "libmpdec",
    "OpenSSL": "lib(ssl|crypto)",
    "SQLite": "(lib)?sqlite3",
    "Visual-C++-runtime": "vcruntime|msvcp|vcomp|concrt",
    "zlib": r"zlib|libz\.",
    "Zstandard": "(lib)?zstd",
}


def build_notices(sources: Iterable[str]) -> str:
    """Return the notices for the packages and libraries that own the files in `sources`."""
    bundled = {Path(source) for source in sources}
    sections = [
        *(
            _get_python_notice(),
            *_get_library_notices(bundled),
            *_get_package_notices(bundled),
            _get_qt_notice(),
        ),
        *(*_get_system_library_notices(bundled), *_get_data_notices()),
    ]
    separator = "=" * 80
    return "Chaffinch includes the following software and data.\n" + "".join(
        f"\n{separator}\n{title}\n{separator}\n\n{text}\n" for title, text in sections
    )


def _get_python_notice() -> tuple[str, str]:
    directory = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return f"Python {platform.python_version()}", _read_texts(
        sorted(Path(directory).glob("LICENSE*.txt"))
    )


def _get_library_notices(bundled: set[Path]) -> Iterator[tuple[str, str]]:
    known_pattern = re.compile("|".join(["(lib)?python", *LIBRARIES.values()]), re.IGNORECASE)
    for path in bundled:
        is_outside_package = (
            path.suffix.lower() in (".dll", ".dylib") and "site-packages" not in path.parts
        )
        if is_outside_package and not known_pattern.match(path.name):
            sys.exit(f"{path} has no licence text. Add it to LIBRARIES in packaging/notices.py.")
    for name in LIBRARIES:
        yield name, _read_texts([LICENCES / "bundled" / f"{name}.txt"])


def _get_data_notices() -> Iterator[tuple[str, str]]:
    yield "Public Suffix List", _read_texts([LICENCES / "Public-Suffix-List.txt"])
    for path in sorted(RESOURCES.rglob("CREDITS.txt")):
        yield f"Chaffinch's data: {path.parent.name}", _read_texts([path])


def _get_qt_notice() -> tuple[str, str]:
    return "Qt for Python", _read_texts(LICENCES / name for name in QT_TEXTS)


def _get_package_notices(bundled: set[Path]) -> Iterator[tuple[str, str]]:
    for package in sorted(distributions(), key=lambda package: package.name.lower()):
        files = [Path(file.locate()) for file in package.files or ()]
        if package.name != "chaffinch" and not bundled.isdisjoint(files):
            yield f"{package.name} {package.version}", _read_licence(package)


def _read_licence(package: Distribution) -> str:
    if package.name.lower() in QT_PACKAGES:
        return "See Qt for Python, below."
    files = [
        Path(file.locate())
        for file in package.files or ()
        if (file.parts[0].endswith(".dist-info") and LICENCE_FILE_PATTERN.search(str(file)))
        or file.name == "LICENSE"  # the licence of vendored code
    ]
    if not files:
        sys.exit(f"{package.name} brings no licence text. Add its text to packaging/notices.py.")
    return _read_texts(files)


def _get_system_library_notices(bundled: set[Path]) -> Iterator[tuple[str, str]]:
    patterns = [f"*/{path.name}" for path in bundled if path.parent.match("lib/*-linux-gnu")]
    if not patterns:
        return
    owners = subprocess.check_output(["dpkg-query", "--search", *patterns], text=True)
    for package in sorted({line.partition(":")[0] for line in owners.splitlines()}):
        yield package, _read_texts([Path("/usr/share/doc", package, "copyright")])


def _read_texts(paths: Iterable[Path]) -> str:
    return "\n\n".join(path.read_text(encoding="utf-8", errors="replace") for path in paths)
