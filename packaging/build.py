"""Freezes Chaffinch with PyInstaller and writes this platform's packages to dist/."""

import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

import linux_packages
import notices
from environment import BUILD, DIST, PACKAGING

VERSION = version("chaffinch")
ICON = Path(str(files("chaffinch_resources") / "icons" / "chaffinch.svg"))
FROZEN = BUILD / "frozen"


def render_icon(name: str, pixels: int) -> None:
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(pixels, pixels))
    if not reader.read().save(str(BUILD / name)):
        sys.exit(f"Qt could not draw {name}: {reader.errorString()}")


def freeze_application() -> None:
    spec = PACKAGING / "frozen" / "chaffinch.spec"
    directory_options = ["--workpath", str(BUILD / "work"), "--distpath", str(FROZEN)]
    subprocess.run(
        [
            sys.executable,
            "-m",
            "PyInstaller",
            "--noconfirm",
            "--log-level=WARN",
            *directory_options,
            spec,
        ],
        check=True,
    )


def build_disk_image() -> None:
    contents_directory = BUILD / "image"
    contents_directory.mkdir()
    shutil.move(FROZEN / "Chaffinch.app", contents_directory)
    shutil.copy(BUILD / notices.FILE_NAME, contents_directory)
    (contents_directory / "Applications").symlink_to("/Applications")
    image = DIST / f"Chaffinch-{VERSION}-macos-{platform.machine()}.dmg"
    create_command = ["hdiutil", "create", "-volname", "Chaffinch", "-format", "UDZO", "-ov"]
    subprocess.run([*create_command, "-srcfolder", contents_directory, image], check=True)


def build_windows_installer() -> None:
    definitions = (f"-DVersion={VERSION}", f"-DBuild={BUILD}", f"-DDist={DIST}")
    script = PACKAGING / "windows" / "chaffinch.nsi"
    subprocess.run(["makensis", "-V2", "-WX", *definitions, script], check=True)


def main() -> None:
    should_package = "--frozen-only" not in sys.argv
    if should_package and sys.platform == "win32" and not shutil.which("makensis"):
        sys.exit("The installer needs NSIS 3. Install it and put makensis.exe on the PATH.")
    shutil.rmtree(BUILD, ignore_errors=True)
    BUILD.mkdir()
    DIST.mkdir(exist_ok=True)
    render_icon("chaffinch.ico", 256)
    render_icon("chaffinch.icns", 512)
    freeze_application()
    if not should_package:
        return
    if sys.platform == "darwin":
        build_disk_image()
    elif sys.platform == "win32":
        build_windows_installer()
    else:
        linux_packages.build_packages(FROZEN / "chaffinch", ICON, VERSION)
    print("Built:", *sorted(DIST.glob(f"*{VERSION}*")), sep="\n  ")


if __name__ == "__main__":
    main()
