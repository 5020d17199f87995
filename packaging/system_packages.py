"""Lists the Linux system dependencies, and installs missing ones with apt."""

import ctypes
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

# Shared libraries that Qt's wheels link to but do not bundle, mapped to their Debian packages.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libbrotlidec.so.1": "libbrotli1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libzstd.so.1": "libzstd1",
}


class Dependency(NamedTuple):
    name: str
    package: str
    probe: Callable[[str], object]  # called with `name`; truthy if it is installed


def _can_load_library(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _is_on_path(program: str) -> bool:
    return bool(shutil.which(program))


def _has_font(file_name: str) -> bool:
    return any(Path("/usr/share/fonts").rglob(file_name))


def _has_dovecot_binary(name: str) -> bool:
    return any(Path("/usr").glob(f"lib*/dovecot/{name}"))


VENV = Dependency("ensurepip", "python{}.{}-venv".format(*sys.version_info), find_spec)
QT = [Dependency(library, package, _can_load_library) for library, package in QT_LIBRARIES.items()]
DOVECOT = Dependency("imap-login", "dovecot-imapd", _has_dovecot_binary)
DESKTOP = [
    Dependency("Xvfb", "xvfb", _is_on_path),
    Dependency("openbox", "openbox", _is_on_path),
    Dependency("trayer", "trayer", _is_on_path),
    Dependency("xdotool", "xdotool", _is_on_path),
    Dependency("xwininfo", "x11-utils", _is_on_path),
    Dependency("DejaVuSans.ttf", "fonts-dejavu-core", _has_font),
]
TESTS = [
    DOVECOT,
    Dependency("gnome-keyring-daemon", "gnome-keyring", _is_on_path),
    Dependency("dbus-daemon", "dbus", _is_on_path),
    *DESKTOP,
    Dependency("NotoSans*CJK*", "fonts-noto-cjk", _has_font),
]
BINUTILS = Dependency("objdump", "binutils", _is_on_path)
BUILD = [BINUTILS, Dependency("dpkg-deb", "dpkg", _is_on_path)]
WINE = [
    *(DOVECOT, *DESKTOP, BINUTILS),
    Dependency("wine", "wine", _is_on_path),
    Dependency("/usr/lib/wine/wine64", "wine64", _is_on_path),
    Dependency("makensis", "nsis", _is_on_path),
]


def ensure_installed(dependencies: Sequence[Dependency]) -> None:
    if sys.platform != "linux":
        return  # Qt's wheels for macOS and Windows bundle all their libraries
    missing = [dependency for dependency in dependencies if not dependency.probe(dependency.name)]
    if not missing:
        return
    packages = [dependency.package for dependency in missing]
    if not _is_on_path("apt-get"):
        sys.exit(
            "This system has no apt, so Chaffinch cannot install what it lacks. Install these "
            "with your package manager, then run the same command again:\n"
            + "\n".join(
                f"  {dependency.name} (in Debian: {dependency.package})" for dependency in missing
            )
        )
    if os.geteuid() != 0 and not _is_on_path("sudo"):
        sys.exit(
            "Some system packages are missing, and there is no sudo. Run this as root, then "
            f"run the same command again:\n  apt-get install {' '.join(packages)}"
        )
    print(f"Installing with apt, as root: {' '.join(packages)}", file=sys.stderr)
    _run_as_root("apt-get", "-qq", "update")
    _run_as_root("apt-get", "-qq", "install", "--no-install-recommends", "--no-remove", *packages)
    if DOVECOT in missing and Path("/run/systemd/system").exists():
        print("Turning off Dovecot's system service: the tests run their own.", file=sys.stderr)
        _run_as_root("systemctl", "disable", "--now", "dovecot.socket", "dovecot.service")


def _run_as_root(*command: str) -> None:
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    unattended = ["env", "DEBIAN_FRONTEND=noninteractive"]
    subprocess.run([*sudo, *unattended, *command], stdout=sys.stderr, check=True)
