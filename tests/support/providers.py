"""Dovecot and proxy settings that reproduce each mail provider's reported behaviour."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

GMAIL_FOLDERS = (
    ("[Gmail]/Шлак", r"\Junk"),  # identifiable only by its special-use attribute
    ("[Gmail]/Кошче", r"\Trash"),
    ("[Gmail]/All Mail", r"\All"),
    ("[Gmail]/Starred", r"\Flagged"),
    ("[Gmail]/Sent Mail", r"\Sent"),
)


@dataclass(frozen=True)
class ProviderProfile:
    folders: tuple[tuple[str, str], ...]  # Junk, then Trash, then the rest
    settings: dict = field(default_factory=dict)  # keyword arguments of DovecotConfig
    install_quirks: Callable = lambda proxy: None


def _replace_in_responses(proxy, command, pattern, replacement):
    proxy.rewrite_responses(command, lambda response: re.sub(pattern, replacement, response))


def _install_outlook_quirks(proxy):
    proxy.stub_response("LOGIN|AUTHENTICATE PLAIN", "NO LOGIN failed.")
    _replace_in_responses(proxy, "", rb"UIDVALIDITY \d+", b"UIDVALIDITY 14")


def _install_icloud_quirks(proxy):
    proxy.stub_response(r"LOGIN \S*@", "NO [AUTHENTICATIONFAILED] Authentication Failed")
    proxy.stub_response(r".*FETCH.*RFC822[ )]", "OK Fetched nothing")


def _install_gmx_quirks(proxy):
    _replace_in_responses(proxy, "UID SEARCH", rb"\* SEARCH[ \d]*", b"* SEARCH")
    proxy.stub_response("ID ", "BAD Unknown command")


def _install_netease_quirks(proxy):
    fault = proxy.stub_response("SELECT|EXAMINE", "NO SELECT Unsafe Login")
    unlimited = fault.times
    proxy.run_before("LOGIN", lambda: setattr(fault, "times", unlimited), unlimited)
    proxy.run_before("ID ", lambda: setattr(fault, "times", 0), unlimited)
    _replace_in_responses(proxy, "SELECT|EXAMINE", rb"\* OK \[UIDNEXT.*\n", b"")


def _install_zoho_quirks(proxy):
    proxy.rewrite_commands(" XLIST ", " LIST ")
    _replace_in_responses(proxy, "XLIST", rb"^\* LIST(.*?)\\Junk", rb"* LIST\1\\Spam")
    _replace_in_responses(proxy, "XLIST", rb"^\* LIST", b"* XLIST")
    _replace_in_responses(proxy, "LIST", rb" ?\\(Junk|Trash)", b"")


PROVIDERS = {
    "Gmail": ProviderProfile(GMAIL_FOLDERS),
    "Outlook": ProviderProfile(
        (("Junk Email", ""), ("Deleted Items", ""), ("Sent Items", "")),
        {"hidden_capabilities": ("CONDSTORE", "QRESYNC", "SPECIAL-USE"), "keywords": False},
        _install_outlook_quirks,
    ),
    "Yahoo": ProviderProfile(
        (("Bulk", r"\Junk"), ("Trash", r"\Trash")),
        {"extra_capabilities": ("MESSAGELIMIT=1000",), "max_connections": 5},
    ),
    "iCloud": ProviderProfile(
        (("Junk", ""), ("Deleted Messages", ""), ("Sent Messages", "")),
        {"hidden_capabilities": ("MOVE", "SPECIAL-USE")},
        _install_icloud_quirks,
    ),
    "Fastmail": ProviderProfile((("Spam", r"\Junk"), ("Trash", r"\Trash"))),
    "GMX": ProviderProfile(
        (("Spamverdacht", ""), ("Gelöscht", "")), install_quirks=_install_gmx_quirks
    ),
    "Proton Bridge": ProviderProfile(
        (("Spam", r"\Junk"), ("Trash", r"\Trash"), ("All Mail", r"\All"))
    ),
    "NetEase": ProviderProfile(
        (("垃圾邮件", ""), ("已删除", "")),
        {"hidden_capabilities": ("IDLE", "MOVE", "CONDSTORE", "QRESYNC", "SPECIAL-USE")},
        _install_netease_quirks,
    ),
    "Zoho": ProviderProfile(
        (("Unwanted", r"\Junk"), ("Thrown away", r"\Trash")),
        {"hidden_capabilities": ("SPECIAL-USE",), "extra_capabilities": ("XLIST",)},
        _install_zoho_quirks,
    ),
}
