"""Entry point of the frozen application."""

import os
import sys
from pathlib import Path

import upgrades

from chaffinch_desktop.cli import main

if sys.platform == "linux":
    # A password command or a browser must load the system's libraries, not the bundle's.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    # Worker processes must then rerun the bootloader's set-up to find the bundled libraries.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if sys.argv[1:] in ([], ["--background"], ["watch"]):
        upgrades.restart_on_upgrade(Path(sys.executable), sys.argv[1:] or ["--background"])

main()
