"""Builds the Windows installer: PyInstaller under Wine, then Linux's own makensis."""

import hashlib
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

from tests.installed.end_to_end import report_pass
from tests.installed.wine import PYTHON_VERSION

ROOT = Path(__file__).resolve().parents[2]
BUILD_INPUTS = (
    "engine",
    "desktop",
    "resources",
    "packaging",
    "docs",
    "pyproject.toml",
    "requirements.lock",
)
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
FREEZE_TIMEOUT_SECONDS = 3600


def build_installer(wine):
    """Build from the working tree. A step is skipped if its inputs have not changed."""
    source = wine.work_directory / "source"
    _copy_sources(source)
    set_required_python(source, PYTHON_VERSION)
    script = source / "packaging/windows/chaffinch.nsi"
    installer_files = set(script.parent.iterdir())
    inputs = {path for name in BUILD_INPUTS for path in _list_files(source / name)}

    def freeze_application():
        libraries = wine.to_windows_path(wine.python.parent / "Library/bin")
        environment = {"WINEPATH": libraries, "PIP_NO_COMPILE": "0"}  # to pip, 0 means no .pyc
        command = (wine.python, "packaging/run.py", "build", "--frozen-only")
        wine.run(*command, cwd=source, environment=environment, timeout=FREEZE_TIMEOUT_SECONDS)

    def run_makensis():
        definitions = (f"-DVersion={VERSION}", f"-DBuild={source}/build", f"-DDist={source}/dist")
        subprocess.run(["makensis", "-V2", "-WX", *definitions, script], check=True)

    _run_if_inputs_changed(
        freeze_application, inputs - installer_files, source / "build/frozen.stamp"
    )
    report_pass("PyInstaller freezes the program")
    _run_if_inputs_changed(run_makensis, inputs, source / "build/installer.stamp")
    (ROOT / "dist").mkdir(exist_ok=True)
    installer = source / f"dist/Chaffinch-{VERSION}-windows-setup.exe"
    installer = Path(shutil.copy(installer, ROOT / "dist"))
    report_pass(f"NSIS builds dist/{installer.name}, {installer.stat().st_size / 1e6:.0f} MB")
    return installer


def set_required_python(source_directory, version):
    """Make run.py and pip accept Python `version` for the copy in `source_directory`.

    requirements.lock is used unchanged: it has no markers on the Python version, and it lists the
    hashes of the wheels for every version.
    """
    (source_directory / ".python-version").write_text(f"{version}\n")
    path = source_directory / "pyproject.toml"
    requirement = f'requires-python = "=={version}.*"'
    path.write_text(re.sub(r"(?m)^requires-python = .*$", requirement, path.read_text()))


def _copy_sources(source):
    source.mkdir(exist_ok=True)
    for name in (*BUILD_INPUTS, "README.md"):
        if (ROOT / name).is_file():
            shutil.copy(ROOT / name, source)
        else:
            shutil.rmtree(source / name, ignore_errors=True)
            shutil.copytree(ROOT / name, source / name, ignore=lambda *_: ["__pycache__"])


def _list_files(path):
    return [entry for entry in (path, *path.rglob("*")) if entry.is_file()]


def _run_if_inputs_changed(step, inputs, stamp_path):
    digest = hashlib.sha256()
    for path in sorted(inputs):
        digest.update(bytes(path) + path.read_bytes())
    if not stamp_path.exists() or stamp_path.read_text() != digest.hexdigest():
        stamp_path.unlink(missing_ok=True)
        step()
        stamp_path.write_text(digest.hexdigest())
