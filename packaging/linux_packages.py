"""Packages the frozen application as a .deb and as a portable archive."""

import os
import platform
import shutil
import subprocess
import tarfile
from pathlib import Path

import notices
from environment import BUILD, DIST, PACKAGING
from system_packages import QT_LIBRARIES

TEMPLATES = PACKAGING / "linux"
COMPLETION_FILES = {
    "bash": "bash-completion/completions/chaffinch",
    "zsh": "zsh/vendor-completions/_chaffinch",
    "fish": "fish/vendor_completions.d/chaffinch.fish",
}


def build_packages(frozen_directory: Path, icon: Path, version: str) -> None:
    os.umask(0o022)  # packaged files must be world-readable, whatever the builder's umask
    root = BUILD / "deb"
    shutil.copytree(frozen_directory, root / "usr/lib/chaffinch", symlinks=True)
    _write_file(root / "usr/lib/systemd/user/chaffinch.service", TEMPLATES / "chaffinch.service")
    share_directory = root / "usr/share"
    _write_file(share_directory / "applications/chaffinch.desktop", TEMPLATES / "chaffinch.desktop")
    _write_file(share_directory / "icons/hicolor/scalable/apps/chaffinch.svg", icon)
    _write_file(share_directory / "doc/chaffinch" / notices.FILE_NAME, BUILD / notices.FILE_NAME)
    for shell, name in COMPLETION_FILES.items():
        completion_environment = os.environ | {"_CHAFFINCH_COMPLETE": f"{shell}_source"}
        _write_file(
            share_directory / name,
            subprocess.check_output([frozen_directory / "chaffinch"], env=completion_environment),
        )
    subprocess.run(["chmod", "-R", "u=rwX,go=rX", root], check=True)
    _build_portable_archive(root, version)
    _build_deb(root, version)


def _build_portable_archive(root: Path, version: str) -> None:
    path = DIST / f"chaffinch-{version}-linux-{platform.machine()}.tar.gz"
    contents = {
        "usr/lib/chaffinch": "chaffinch",
        "usr/share": "chaffinch/share",
        "usr/lib/systemd": "chaffinch/share/systemd",
    }
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        for source, name in contents.items():
            archive.add(root / source, name, filter=_clear_owner)


def _clear_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def _build_deb(root: Path, version: str) -> None:
    (root / "usr/bin").mkdir()
    (root / "usr/bin/chaffinch").symlink_to("../lib/chaffinch/chaffinch")
    control = (TEMPLATES / "control").read_text()
    control = control.format(
        version=version,
        architecture=subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip(),
        kibibytes=sum(path.lstat().st_size for path in root.rglob("*")) // 1024,
        libc=platform.libc_ver()[1],
        qt_libraries=", ".join(QT_LIBRARIES.values()),
    )
    _write_file(root / "DEBIAN/control", control.encode())
    subprocess.run(["dpkg-deb", "--root-owner-group", "-Zzstd", "--build", root, DIST], check=True)


def _write_file(path: Path, content: Path | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.read_bytes() if isinstance(content, Path) else content)
