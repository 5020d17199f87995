"""A private Dovecot on loopback."""

import grp
import time

from tests.support.dovecot_config import write_config
from tests.support.imap_server import ImapServer
from tests.support.loopback import require_program

MAX_HARD_LINKS_PER_FILE = 1000


class Dovecot(ImapServer):
    STARTUP_ERROR = "Dovecot did not start. The tests need 2.3 or 2.4."

    def change_password(self, mailbox, password):
        """Change it on the server only: the account's password command still prints the old one."""
        time.sleep(1.1)  # Dovecot checks a password file for changes once a second
        self._write_password(mailbox.account.address, password)
        mailbox.password = password

    def load_messages(self, mailbox, messages, folder="INBOX", seen=False):
        """Write `messages` directly into the Maildir, which is much faster than APPEND."""
        mailbox.count_messages(folder)  # creates the Maildir
        target = self._get_maildir_path(mailbox, folder) / "cur"
        timestamp = int(time.time())
        previous_raw = written_path = None
        for index, raw in enumerate(messages):
            name = (
                f"{timestamp}.M{next(self._id_counter)}.test,S={len(raw)}:2,{'S' if seen else ''}"
            )
            # A hard link is much faster to create and to delete than a file.
            if raw is previous_raw and index % MAX_HARD_LINKS_PER_FILE:
                (target / name).hardlink_to(written_path)
            else:
                written_path, previous_raw = target / name, raw
                written_path.write_bytes(raw)

    def make_unreadable(self, mailbox, raw):
        """Remove the server's read permission from the file of `raw` in the Inbox."""
        files = self._get_maildir_path(mailbox).glob("*/*")
        [path] = [
            file
            for file in files
            if file.is_file() and file.read_bytes() == raw.replace(b"\r", b"")
        ]
        path.chmod(0)

    def reset_uids(self, mailbox, folder="INBOX"):
        """Give `folder` a new UIDVALIDITY and its messages new UIDs. Drops every connection."""
        validity = mailbox.get_uid_validity(folder)
        self.stop()
        maildir = self._get_maildir_path(mailbox, folder)
        for index_path in [
            *maildir.glob("dovecot.index*"),
            *self._get_maildir_path(mailbox).glob("*.list.*"),
        ]:
            index_path.unlink()
        (maildir / "dovecot-uidlist").write_text(f"3 V{validity + 1} N1\n")
        self._chown_to_owner(maildir / "dovecot-uidlist")
        self.start()

    def read_log(self):
        return (self.root / "dovecot.log").read_text(errors="replace")

    def _get_maildir_path(self, mailbox, folder="INBOX"):
        maildir_root = self.root / "mail" / mailbox.account.address.partition("@")[0] / "Maildir"
        if folder == "INBOX":
            return maildir_root
        return maildir_root.joinpath(
            *folder.removeprefix(self.config.prefix).split(self.config.separator)
        )

    def _write_password(self, address, password):
        name = address.partition("@")[0]
        path = self.root / "users" / name
        path.write_text(f"{name}:{{PLAIN.HEX}}{password.encode().hex()}\n")
        self._chown_to_owner(path)

    def _write_config(self):
        (self.root / "users").mkdir()
        self._config_file = write_config(
            self.config,
            self.root,
            self._owner.pw_name,
            grp.getgrgid(self._owner.pw_gid).gr_name,
            self.server.port,
            self.starttls_server.port,
        )

    def _spawn_master(self):
        return self._spawn_as_owner([require_program("dovecot"), "-F", "-c", self._config_file], {})

    def _create_folders(self, mailbox):
        for name, _ in self.config.folders:
            mailbox.create_folder(self.config.prefix + name)
