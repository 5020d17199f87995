"""Builds the Windows installer under Wine. Installs it, uses it, upgrades it and removes it.

python3 packaging/run.py wine

Wine is not Windows: see docs/install.md for what this cannot show.
"""

import argparse
import json
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import platformdirs
import psutil

from tests.installed.end_to_end import (
    EXAMPLE_COUNT,
    check_filtering,
    check_notices,
    check_resources,
    fill_mailbox,
    report_pass,
)
from tests.installed.windows_build import VERSION, build_installer
from tests.installed.windows_commands import check_commands
from tests.installed.wine import Wine
from tests.support.desktop import Desktop
from tests.support.dovecot import Dovecot
from tests.support.mail import make_near_duplicate, make_spam
from tests.support.waiting import wait_until

WINDOWS_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion"
WIZARD_TITLE = "Set up Chaffinch"
WAIT_OPTIONS = {"timeout": 180, "interval": 1}
ADD_CA_SCRIPT = """
import ctypes, ssl, sys
der = ssl.PEM_cert_to_DER_cert(open(sys.argv[1]).read())
assert ctypes.windll.crypt32.CertAddEncodedCertificateToSystemStoreW("ROOT", der, len(der))
"""


class WindowsInstallation:
    """An installed Chaffinch under Wine, whose windows are driven by keyboard only."""

    def __init__(self, wine, desktop):
        self.wine, self.desktop = wine, desktop
        self.install_directory = wine.profile / "AppData/Local/Programs/Chaffinch"
        self.data_directory = wine.profile / "AppData/Local/chaffinch"
        self.app = wine.to_windows_path(self.install_directory / "chaffinch-app.exe")
        self.command = wine.to_windows_path(self.install_directory / "chaffinch.exe")

    def run(self, *arguments, **options):
        return self.wine.run(self.command, *arguments, **options)

    def get_label_counts(self, **options):
        return json.loads(self.run("status", "--json", **options))["learned"]

    def find_processes(self):
        matches = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.cmdline()[:1] in ([self.app], [self.command]):
                    matches += [process] * (
                        process.environ()["WINEPREFIX"] == str(self.wine.prefix)
                    )
        return matches

    def query_registry(self, key, name):
        """Return the REG_SZ value `name` under `key`, or None if it is absent."""
        key = rf"{WINDOWS_KEY}\{key}"
        output = self.wine.run("reg", "query", key, "/v", name, expected_status=None)
        return output.partition("REG_SZ")[2].strip() or None

    def list_files(self):
        return {path for path in self.wine.drive.rglob("*") if path.is_file()}

    def wait_for_window(self, title):
        return wait_until(lambda: self.desktop.find_window_id(title), **WAIT_OPTIONS)

    def press_keys(self, title, *keys, input_text=""):
        if window := self.desktop.find_window_id(title):
            activate = ("xdotool", "windowactivate", "--sync", window)
            self.desktop.run_command(*activate, "type", input_text)
            self.desktop.run_command(*activate, "key", *keys)

    def press_enter_until_closed(self, title):
        self.wait_for_window(title)
        wait_until(
            lambda: self.press_keys(title, "Return") or not self.desktop.find_window_id(title),
            **WAIT_OPTIONS,
        )


def create_dovecot_with_full_chain():
    """Send the CA certificate too: unlike Windows, Wine 8 accepts a missing issuer."""
    dovecot = Dovecot()
    with (dovecot.root / "server.pem").open("ab") as chain:
        chain.write(Path(dovecot.server.ca_file).read_bytes())
    return dovecot


def check_install(installation, installer):
    setup = installation.wine.start(installer)
    installation.press_enter_until_closed("Chaffinch Setup")
    assert setup.wait(60) == 0
    assert list(installation.wine.profile.glob("**/Start Menu/Programs/Chaffinch.lnk"))
    assert installation.query_registry(r"Uninstall\Chaffinch", "DisplayVersion") == VERSION
    check_resources(installation.install_directory / "_internal")
    check_notices(installation.install_directory / "THIRD-PARTY-NOTICES.txt")
    installation.wait_for_window(WIZARD_TITLE)
    report_pass("the installer installs it, lists it, and opens its wizard")


def check_wizard(installation, mailbox):
    server = mailbox.account.server
    # Autodiscovery is skipped for localhost, so the wizard asks for the server.
    address = mailbox.account.address.partition("@")[0] + "@localhost"
    server_options = (
        "--host",
        server.host,
        "--port",
        server.port,
        "--password-command",
        "echo any",
    )
    output = installation.run("account", "add", address, *server_options, expected_status=1)
    assert "no authority that this computer knows" in output, output
    report_pass("an untrusted certificate is explained in words")
    wine = installation.wine
    wine.run(wine.python, "-c", ADD_CA_SCRIPT, wine.to_windows_path(Path(server.ca_file)))

    installation.press_keys(WIZARD_TITLE, "Return", "sleep", "5", input_text=address)
    installation.press_keys(WIZARD_TITLE, "Tab", "Tab", input_text=server.host)
    installation.press_keys(WIZARD_TITLE, "Tab", input_text=str(server.port))
    installation.press_keys(WIZARD_TITLE, "Tab", "Tab", input_text=mailbox.account.user)
    installation.press_keys(WIZARD_TITLE, "Return", input_text=mailbox.password)
    installation.press_enter_until_closed(WIZARD_TITLE)
    assert installation.get_label_counts() == {"spam": EXAMPLE_COUNT, "ham": EXAMPLE_COUNT}
    entry = wait_until(lambda: installation.query_registry("Run", "Chaffinch"), **WAIT_OPTIONS)
    assert entry.endswith('chaffinch-app.exe" --background'), entry
    report_pass("the wizard signs in, learns the mailbox, and sets Chaffinch to start at login")


def check_upgrade(installation, installer, mailbox):
    (stale := installation.install_directory / "_internal/of-an-earlier-release.dll").touch()
    old_processes, label_counts = installation.find_processes(), installation.get_label_counts()
    assert old_processes
    assert installation.wine.start(installer, "/S").wait(600) == 0
    assert not psutil.wait_procs(old_processes, 5)[1]
    assert not stale.exists()
    mailbox.deliver(new_spam := make_near_duplicate(make_spam(2)))
    wait_until(lambda: mailbox.find_folders(new_spam) == ["Junk"], **WAIT_OPTIONS)
    assert installation.get_label_counts()["ham"] == label_counts["ham"]
    assert not installation.desktop.find_window_id("Chaffinch")
    report_pass("an upgrade stops the app and starts the new one, which signs in and filters")

    assert installation.wine.start(installation.app).wait(120) == 0
    installation.wait_for_window("Chaffinch")
    report_pass("opening it again shows its window")


def check_damaged_database(installation, data_directory):
    (data_directory / "chaffinch.sqlite3").write_bytes(b"not a database" * 100)
    environment = {"CHAFFINCH_HOME": installation.wine.to_windows_path(data_directory)}
    app = installation.wine.start(installation.app, environment=environment)
    installation.press_enter_until_closed("Chaffinch has a problem")
    assert app.wait(60) == 1
    assert "is damaged" in (data_directory / "logs/chaffinch.log").read_text("utf-8")
    report_pass("a damaged database gets a dialog and a log line")


def check_demo(installation):
    demo = installation.wine.start(installation.app, "demo")
    installation.wait_for_window("Chaffinch (demo)")
    profile = installation.wine.profile
    wait_until(lambda: list(profile.glob("**/chaffinch-demo-*/model/*")), **WAIT_OPTIONS)
    time.sleep(10)  # for mail to arrive, so that the model is in use
    installation.press_keys("Chaffinch (demo)", "ctrl+q")
    assert demo.wait(60) == 0
    assert not (remaining_paths := list(profile.glob("**/chaffinch-demo-*/**/*"))), remaining_paths
    assert not list(profile.glob("**/chaffinch-demo-*"))
    report_pass("the demo learns its mailbox, and leaves no folder")


def check_uninstall(installation, files_before):
    blocked_process = installation.wine.start(
        installation.command, "classify", "-", stdin=subprocess.PIPE
    )
    wait_until(
        lambda: any(p.cmdline()[0] == installation.command for p in installation.find_processes())
    )
    installation.wine.start(installation.install_directory / "uninstall.exe", "/S").wait(60)
    wait_until(lambda: not installation.query_registry("Run", "Chaffinch"), **WAIT_OPTIONS)
    blocked_process.communicate(timeout=10)
    assert not installation.find_processes()
    assert not installation.install_directory.exists()
    assert not installation.query_registry(r"Uninstall\Chaffinch", "DisplayName")
    assert not (installation.data_directory / "app.lock").exists(), (
        "The app was killed, not asked to quit."
    )
    remaining_paths = {
        path
        for path in installation.list_files() - files_before
        if installation.data_directory not in path.parents
    }
    # An NSIS uninstaller deletes itself by running from a copy in the temporary directory.
    assert all(path.match("Temp/~nsu*.tmp/Un*.exe") for path in remaining_paths), remaining_paths
    assert (installation.data_directory / "chaffinch.sqlite3").exists()
    report_pass("uninstalling stops it, and leaves only the user's data")


def main():
    parser = argparse.ArgumentParser(prog="python3 packaging/run.py wine", description=__doc__)
    cache = platformdirs.user_cache_path("chaffinch-wine")
    parser.add_argument(
        "--folder", type=Path, default=cache, help=f"where its work is kept ({cache})"
    )
    work_directory = parser.parse_args().folder.resolve()
    work_directory.mkdir(parents=True, exist_ok=True)
    with Desktop() as desktop, Wine(work_directory, desktop.display) as wine:
        installer = build_installer(wine)
        installation = WindowsInstallation(wine, desktop)
        files_before = installation.list_files()
        with (
            create_dovecot_with_full_chain() as dovecot,
            closing(dovecot.create_mailbox()) as mailbox,
            tempfile.TemporaryDirectory() as temporary_directory,
        ):
            fill_mailbox(mailbox)
            check_install(installation, installer)
            check_wizard(installation, mailbox)
            check_filtering(installation, mailbox)
            check_commands(installation, Path(temporary_directory))
            check_upgrade(installation, installer, mailbox)
            check_damaged_database(installation, Path(temporary_directory))
            check_demo(installation)
            check_uninstall(installation, files_before)


if __name__ == "__main__":
    main()
