"""The options of a private Dovecot, and the generation of its configuration file."""

import subprocess
from dataclasses import dataclass

from tests.support.loopback import HOST, require_program

CAPABILITIES = (
    *("IMAP4rev1", "SASL-IR", "ID", "ENABLE", "IDLE", "UNSELECT", "CHILDREN", "NAMESPACE"),
    *("UIDPLUS", "LIST-EXTENDED", "CONDSTORE", "QRESYNC", "ESEARCH", "LIST-STATUS", "MOVE"),
    *("LITERAL+", "SPECIAL-USE"),
)
DEFAULT_FOLDERS = (
    ("Junk", r"\Junk"),
    ("Trash", r"\Trash"),
    ("Sent", r"\Sent"),
    ("Drafts", r"\Drafts"),
    ("Archive", r"\Archive"),
)
# Every right but "w", which covers the flags other than \Seen and \Deleted.
RIGHTS_WITHOUT_KEYWORDS = "lrstipekxa"


@dataclass(frozen=True)
class DovecotConfig:
    folders: tuple[tuple[str, str], ...] = DEFAULT_FOLDERS  # (name, special-use attribute or "")
    hidden_capabilities: tuple[str, ...] = ()
    extra_capabilities: tuple[str, ...] = ()
    prefix: str = ""  # of every folder but the Inbox, such as "INBOX."
    separator: str = "/"
    quota_messages: int = 0
    keywords: bool = True  # whether custom flags can be stored
    max_connections: int = 50  # per user
    tls: bool = True
    oauth_introspection_url: str = ""


def write_config(config, root, owner, group, tls_port, starttls_port):
    capabilities = [name for name in CAPABILITIES if name not in config.hidden_capabilities]
    folders = "\n".join(
        f'mailbox "{name}" {{\n auto = no\n special_use = {special_use}\n}}'
        for name, special_use in config.folders
        if special_use
    )
    text = f"""
base_dir = {root}/run
state_dir = {root}/state
log_path = {root}/dovecot.log
protocols = imap
listen = {HOST}
default_internal_user = {owner}
default_internal_group = {group}
default_login_user = {owner}
first_valid_uid = 1
ssl = {"yes" if config.tls else "no"}
auth_failure_delay = 0
auth_mechanisms = plain login {"xoauth2 oauthbearer" if config.oauth_introspection_url else ""}
mail_uid = {owner}
mail_gid = {group}
mail_fsync = never
mail_max_userip_connections = {config.max_connections}
imap_capability = {" ".join([*capabilities, *config.extra_capabilities])}
namespace inbox {{
  inbox = yes
  prefix = {config.prefix}
  separator = {config.separator}
  {folders}
}}
service anvil {{
  chroot =
  # No growing delay after failed logins: every test comes from the same address.
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {starttls_port}
  }}
  inet_listener imaps {{
    port = {tls_port if config.tls else 0}
  }}
}}
"""
    version = subprocess.check_output([require_program("dovecot"), "--version"], text=True)
    render_version_settings = (
        _render_2_3_settings if version.startswith("2.3.") else _render_2_4_settings
    )
    path = root / "dovecot.conf"
    path.write_text(render_version_settings(config, root) + text, encoding="utf-8")
    return path


def _render_2_3_settings(config, root):
    text = f"""
default_vsz_limit = 0
ssl_cert = <{root}/server.pem
ssl_key = <{root}/server.pem
mail_location = maildir:~/Maildir:LAYOUT=fs:UTF-8
service imap-login {{
  service_count = 0
}}
userdb {{
  driver = static
  args = home={root}/mail/%n allow_all_users=yes
}}
passdb {{
  driver = passwd-file
  mechanisms = plain login
  args = username_format=%n {root}/users/%n
}}
"""
    if config.oauth_introspection_url:
        (root / "oauth2.conf").write_text(_render_introspection_settings(config))
        text += f"""
passdb {{
  driver = oauth2
  mechanisms = xoauth2 oauthbearer
  args = {root}/oauth2.conf
}}
"""
    if config.quota_messages:
        text += f"""
mail_plugins = $mail_plugins quota
plugin {{
  quota = count
  quota_vsizes = yes
  quota_rule = *:messages={config.quota_messages}
}}
"""
    if not config.keywords:
        (root / "acl").write_text(f"* owner {RIGHTS_WITHOUT_KEYWORDS}\n")
        text += f"""
mail_plugins = $mail_plugins acl
plugin {{
  acl = vfile:{root}/acl
}}
"""
    return text


def _render_2_4_settings(config, root):
    text = f"""
dovecot_config_version = 2.4.0
dovecot_storage_version = 2.4.0
default_vsz_limit = unlimited
ssl_server_cert_file = {root}/server.pem
ssl_server_key_file = {root}/server.pem
mail_driver = maildir
mail_path = ~/Maildir
mailbox_list_layout = fs
mailbox_list_utf8 = yes
service imap-login {{
  restart_request_count = unlimited
}}
userdb static {{
  allow_all_users = yes
  fields {{
    home = {root}/mail/%{{user | username}}
  }}
}}
passdb passwd-file {{
  auth_username_format = %{{user | username}}
  passwd_file_path = {root}/users/%{{user | username}}
}}
"""
    if config.oauth_introspection_url:
        text += f"oauth2 {{\n{_render_introspection_settings(config)}}}\n"
    if config.quota_messages:
        text += f"""
mail_plugins {{
  quota = yes
}}
quota messages {{
  message_count = {config.quota_messages}
}}
"""
    if not config.keywords:
        text += f"""
mail_plugins {{
  acl = yes
}}
acl_driver = vfile
acl owner {{
  rights = {RIGHTS_WITHOUT_KEYWORDS}
}}
"""
    return text


def _render_introspection_settings(config):
    return f"""
introspection_url = {config.oauth_introspection_url}
introspection_mode = post
username_attribute = username
active_attribute = active
active_value = true
"""
