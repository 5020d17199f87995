"""A private Cyrus on loopback, which replaces Dovecot under `pytest --imap-server`."""

import subprocess
from dataclasses import fields

import pytest
from imapclient import imap_utf7

from tests.support.dovecot_config import RIGHTS_WITHOUT_KEYWORDS, DovecotConfig
from tests.support.imap_server import ImapServer
from tests.support.loopback import HOST
from tests.support.mailbox import to_crlf

CLASSIC_PREFIX = "INBOX."
SUPPORTED_CONFIG_FIELDS = {"folders", "hidden_capabilities", "keywords", "quota_messages"}


class Cyrus(ImapServer):
    """In the classic namespace, the folder that tests call "A/B" is "INBOX.A.B"."""

    STARTUP_ERROR = "The Cyrus master process exited during startup."

    def __init__(self, installation, config, *, classic_namespace=True):
        _skip_unless_supported(config)
        self._installation = installation
        self._is_classic = classic_namespace
        super().__init__(config)

    def encode_folder_name(self, name):
        if not self._is_classic or name.upper().partition(".")[0] == "INBOX":
            return name
        return CLASSIC_PREFIX + name.removeprefix("INBOX/").replace("/", ".")

    def decode_folder_name(self, server_name):
        if not self._is_classic:
            return server_name
        return server_name.removeprefix(CLASSIC_PREFIX).replace(".", "/")

    def change_password(self, mailbox, password):
        self._write_password(mailbox.account.address, password)
        mailbox.password = password

    def load_messages(self, mailbox, messages, folder="INBOX", seen=False):
        client = mailbox.client
        for raw in messages:
            client.append(folder, to_crlf(raw), [r"\Seen"] if seen else [])

    def make_unreadable(self, *_):
        pytest.skip("make_unreadable edits Dovecot's Maildir")

    def reset_uids(self, *_):
        pytest.skip("reset_uids edits Dovecot's Maildir")

    def _write_config(self):
        root, config = self.root, self.config
        for name in ("state/db", "state/socket", "mail", "run"):
            (root / name).mkdir(parents=True)
        settings = {
            "configdirectory": root / "state",
            "defaultpartition": "default",
            "partition-default": root / "mail",
            "sievedir": root / "sieve",
            "cyrus_user": self._owner.pw_name,
            "servername": "localhost",
            "virtdomains": "userid",
            "altnamespace": int(not self._is_classic),
            "unixhierarchysep": int(not self._is_classic),
            "autocreate_quota": 0,  # creates the Inbox at the first login
            "autocreate_quota_messages": config.quota_messages or -1,
            "specialuse_extra": r"\All \Flagged",
            "suppress_capabilities": " ".join(config.hidden_capabilities),
            "failedloginpause": 0,
            "sasl_pwcheck_method": "auxprop",
            "sasl_auxprop_plugin": "sasldb",
            "sasl_sasldb_path": root / "passwords",
            "sasl_mech_list": "PLAIN LOGIN",
            "tls_server_cert": root / "server.pem",
            "tls_server_key": root / "server.pem",
        }
        (root / "imapd.conf").write_text(
            "".join(f"{name}: {value}\n" for name, value in settings.items() if value != "")
        )

        def format_command(name, *options):
            return f'cmd="{" ".join(self._build_command(name, *options))}"'

        def format_listener(server):
            return f'listen="{HOST}:{server.port}" proto="tcp4"'

        (root / "cyrus.conf").write_text(f"""
START {{
  recover {format_command("ctl_cyrusdb", "-r")}
}}
SERVICES {{
  imap {format_command("imapd")} {format_listener(self.starttls_server)}
  imaps {format_command("imapd", "-s")} {format_listener(self.server)}
}}
DAEMON {{
  idled {format_command("idled", "-d")}
}}
""")

    def _build_command(self, name, *options):
        program = self._installation.find_program(name)
        return [*map(str, (program, "-C", self.root / "imapd.conf", *options))]

    def _spawn_master(self):
        options = ("-M", self.root / "cyrus.conf", "-p", self.root / "run/master.pid", "-D")
        with (self.root / "cyrus.log").open("ab") as log:
            return self._spawn_as_owner(
                self._build_command("master", *options),
                self._installation.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def _write_password(self, address, password):
        name, _, realm = address.partition("@")
        program = self._installation.find_program("saslpasswd2")
        process = self._spawn_as_owner(
            [program, "-p", "-c", "-f", self.root / "passwords", "-u", realm, name],
            self._installation.environment,
            stdin=subprocess.PIPE,
        )
        process.communicate(password.encode())
        assert process.returncode == 0, f"saslpasswd2 failed for {address}"

    def _create_folders(self, mailbox):
        client = mailbox.client
        for name, special_use in self.config.folders:
            # imapclient has no method for RFC 6154's CREATE-SPECIAL-USE.
            quoted_name = b'"%b"' % imap_utf7.encode(self.encode_folder_name(name))
            parameters = [f"(USE ({special_use}))"] if special_use else []
            status, response = client._imap._simple_command("CREATE", quoted_name, *parameters)
            assert status == "OK", f"CREATE {name} failed: {response}"
        if not self.config.keywords:
            for name in mailbox.list_folder_names():
                client.setacl(name, mailbox.account.user, RIGHTS_WITHOUT_KEYWORDS)


def _skip_unless_supported(config):
    if any(special_use == r"\All" for _, special_use in config.folders):
        pytest.skip(r"Cyrus refuses to create a folder with \All")
    for field in fields(DovecotConfig):
        value = getattr(config, field.name)
        if field.name not in SUPPORTED_CONFIG_FIELDS and value != field.default:
            pytest.skip(f"DovecotConfig.{field.name} has no equivalent for Cyrus")
