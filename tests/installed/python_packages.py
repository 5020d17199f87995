"""Installs HEAD outside the checkout, from a wheel and from git, and tests each installation.

python -m tests.installed.python_packages
"""

import os
import subprocess
import tempfile
import venv
from pathlib import Path

from tests.installed.end_to_end import InstalledCommand, check_end_to_end, check_resources
from tests.support.dovecot import Dovecot
from tests.support.secret_service import SecretService

GIT_URL = f"git+{Path(__file__).resolve().parents[2].as_uri()}"


def check_installation(source, directory):
    venv.create(directory / "venv", with_pip=True)
    pip = [directory / "venv/bin/pip", "--quiet"]
    requirement = f"chaffinch[demo] @ {GIT_URL}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", directory, GIT_URL], check=True)
        # Without the `demo` extra, which the main commands must not need.
        [requirement] = directory.glob("*.whl")
    subprocess.run([*pip, "install", requirement], check=True)
    check_resources(*directory.glob("venv/lib/python*/site-packages"))

    with Dovecot() as dovecot, SecretService() as keyring:
        environment = {
            "PATH": os.defpath,
            "HOME": str(directory),
            "DBUS_SESSION_BUS_ADDRESS": keyring.address,
        }
        chaffinch = InstalledCommand([directory / "venv/bin/chaffinch"], directory, environment)
        tls_options = ("--ca-file", dovecot.server.ca_file)
        check_end_to_end(chaffinch, dovecot.create_mailbox(), keyring, *tls_options)


if __name__ == "__main__":
    for source in ("wheel", "git URL"):
        print(f"From a {source}", flush=True)
        with tempfile.TemporaryDirectory() as temporary_directory:
            check_installation(source, Path(temporary_directory))
