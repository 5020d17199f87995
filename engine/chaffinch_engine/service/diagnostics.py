"""Builds the diagnostic report from an allow-list.

Every value is a number, a boolean, or a string that the program defines. Never add a string from
the user, a server or a message: host names, folder names, paths and error texts can all identify.
"""

import platform
import re
import ssl
import sys
from importlib.metadata import version

from chaffinch_engine.auth.presets import find_by_host
from chaffinch_engine.store import SQLITE_VERSION, Store
from chaffinch_engine.store.schema import MIGRATIONS
from chaffinch_engine.training.settings import read_settings
from chaffinch_engine.types.accounts import Account
from chaffinch_engine.types.diagnostics import DiagnosticReport
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.status import AccountStatus, Status
from chaffinch_engine.types.translation import select_language


def build_diagnostic_report(store: Store, status: Status) -> DiagnosticReport:
    settings, now = read_settings(store), store.get_time()
    accounts = {stored.account.address: stored.account for stored in store.accounts.get_all()}
    return {
        "version": version("chaffinch"),
        "system": _describe_system(),
        "state": status.activity.value,
        "error": _get_error_type(status.error),
        "settings": {
            "threshold": settings.threshold,
            "tune_threshold": settings.tune_threshold,
            "paused": settings.paused,
            "expecting": settings.expecting_until > now,
            "pretrained": settings.use_pretrained,
            "auto_restore": settings.auto_restore,
            "daily_summary": settings.daily_digest,
            "language": select_language(settings.language),
        },
        "filter": {
            "ready": status.is_ready,
            "spam_learned": status.spam_count,
            "ham_learned": status.ham_count,
            "spam_needed": status.spam_needed,
            "ham_needed": status.ham_needed,
            "moved_today": status.moved_today,
            "rule_count": len(store.rules.get_all()),
            "question_pending": status.pending_relabel is not None,
        },
        "accounts": [
            _describe_account(accounts[account_status.address], account_status, now)
            for account_status in status.accounts
            if account_status.address in accounts
        ],
    }


def _describe_system() -> DiagnosticReport:
    # Only the leading number: the suffix of a custom kernel can name its owner.
    release = re.match(r"[\d.]*", platform.mac_ver()[0] or platform.release())
    return {
        "os": sys.platform,
        "os_release": release[0] if release else "",
        "architecture": platform.machine(),
        "python": platform.python_version(),
        "frozen": hasattr(sys, "frozen"),
        "sqlite": SQLITE_VERSION,
        "openssl": ssl.OPENSSL_VERSION,
        "database_format": len(MIGRATIONS),
    }


def _describe_account(account: Account, status: AccountStatus, now: float) -> DiagnosticReport:
    server, preset = account.server, find_by_host(account.server.host)
    secret_source = "command" if account.password_command else "keyring"
    synced_at = status.last_synced_at
    return {
        "provider": preset.name if preset else "other",
        "security": server.security.value,
        "default_port": server.port == server.security.default_port,
        "custom_ca": bool(server.ca_file),
        "pinned_certificate": bool(server.trusted_fingerprint),
        "sign_in": "oauth" if account.oauth else secret_source,
        "watch_only": account.watch_only,
        "junk_folder_chosen": bool(account.junk_folder),
        "extra_watched_folder_count": len(account.watched_folders),
        "extra_ham_folder_count": len(account.ham_folders),
        "folder_warning_count": len(status.folder_warnings),
        "state": status.activity.value,
        "error": _get_error_type(status.error),
        "trained": status.is_backfilled,
        "minutes_since_check": None if synced_at is None else int((now - synced_at) / 60),
    }


def _get_error_type(error: ChaffinchError | None) -> str | None:
    return None if error is None else type(error).__name__
