"""Creates the clone's .venv and keeps it in sync with requirements.lock."""

import hashlib
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
LOCK = ROOT / "requirements.lock"
PACKAGING = ROOT / "packaging"
BUILD = ROOT / "build"
DIST = ROOT / "dist"


def get_executable_path(name: str) -> str:
    return str(VENV / ("Scripts" if sys.platform == "win32" else "bin") / name)


def ensure_installed() -> None:
    """Run each step only if its stamp file does not match the fingerprint of its inputs."""
    stamp_path, fingerprint = VENV / "packages.stamp", _compute_fingerprint(LOCK)
    if not _is_stamp_current(stamp_path, fingerprint):
        print(f"Installing Chaffinch's Python packages in {VENV}", file=sys.stderr)
        # Clear only a directory that has our stamp file: any other belongs to the user.
        venv.create(
            VENV, clear=stamp_path.exists(), symlinks=sys.platform != "win32", with_pip=True
        )
        _pip_install("--require-hashes", "--requirement", str(LOCK))
        stamp_path.write_text(fingerprint)
    stamp_path, fingerprint = VENV / "project.stamp", _compute_fingerprint(ROOT / "pyproject.toml")
    if not _is_stamp_current(stamp_path, fingerprint):
        _pip_install("--no-build-isolation", "--editable", str(ROOT))
        stamp_path.write_text(fingerprint)


def _compute_fingerprint(path: Path) -> str:
    # A venv is valid only at the path, and with the interpreter, that it was created for.
    installation = f"{ROOT} {sys.base_prefix} {sys.version_info[:2]}"
    return hashlib.sha256(ascii(installation).encode() + path.read_bytes()).hexdigest()


def _is_stamp_current(stamp_path: Path, fingerprint: str) -> bool:
    return stamp_path.exists() and stamp_path.read_text() == fingerprint


def _pip_install(*arguments: str) -> None:
    pip = [get_executable_path("python"), "-m", "pip", "--disable-pip-version-check"]
    subprocess.run(
        [*pip, "install", "--quiet", "--no-deps", *arguments], stdout=sys.stderr, check=True
    )
