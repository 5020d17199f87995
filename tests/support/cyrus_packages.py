"""Unpacks Debian's Cyrus packages. Installing them would remove Dovecot."""

import re
import subprocess
import sysconfig
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.loopback import require_program

PACKAGES = ("cyrus-common", "cyrus-imapd", "sasl2-bin", "libsasl2-modules", "libsasl2-modules-db")


class CyrusInstallation:
    def __init__(self, root):
        self._root = root
        architecture = sysconfig.get_config_var("MULTIARCH")
        library_directories = [root / "usr/lib" / architecture, root / "lib" / architecture]
        self.environment = {
            "LD_LIBRARY_PATH": ":".join(map(str, library_directories)),
            "SASL_PATH": str(library_directories[0] / "sasl2"),
        }

    def find_program(self, name):
        directories = ("usr/lib/cyrus/bin", "usr/sbin")
        return next(path for parent in directories if (path := self._root / parent / name).exists())


@contextmanager
def unpack_cyrus():
    """Download PACKAGES and the libraries that the system lacks into a temporary directory."""
    with TemporaryDirectory(prefix="cyrus-packages-") as directory:
        root = Path(directory)
        root.chmod(0o755)  # the server runs as another user if the tests run as root
        plan = _run_apt_get(root, "--simulate", "--no-install-recommends", "install", *PACKAGES)
        _run_apt_get(root, "download", *{*PACKAGES, *re.findall(r"^Inst (lib\S+)", plan, re.M)})
        for package_path in root.glob("*.deb"):
            subprocess.run([require_program("dpkg"), "-x", package_path, root], check=True)
        yield CyrusInstallation(root)


def _run_apt_get(working_directory, *arguments):
    command = [require_program("apt-get"), *arguments]
    result = subprocess.run(command, cwd=working_directory, capture_output=True, text=True)
    assert result.returncode == 0, f"{command} failed. Run `apt-get update`.\n{result.stderr}"
    return result.stdout
