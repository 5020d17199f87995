"""Mail account configuration. It never contains passwords or tokens."""

from dataclasses import dataclass
from enum import StrEnum


class Security(StrEnum):
    TLS = "tls"
    STARTTLS = "starttls"

    @property
    def default_port(self) -> int:
        return 993 if self is Security.TLS else 143


@dataclass(frozen=True, slots=True)
class Server:
    host: str
    port: int = 993
    security: Security = Security.TLS
    ca_file: str = ""
    trusted_fingerprint: str = ""  # SHA-256 of the one certificate that the user chose to trust


@dataclass(frozen=True, slots=True)
class OAuthClient:
    provider: str  # a key of the presets' OAuth table: "microsoft" or "google"
    client_id: str
    client_secret: str = ""  # Google issues one to desktop apps and says that it is not secret


@dataclass(frozen=True, slots=True)
class Account:
    address: str
    server: Server
    user: str
    password_command: str = ""
    oauth: OAuthClient | None = None
    junk_folder: str = ""  # empty: detected by SPECIAL-USE attribute or name
    watch_only: bool = False
    watched_folders: tuple[str, ...] = ()  # in addition to the Inbox
    ham_folders: tuple[str, ...] = ()  # in addition to the Inbox and the archive


class DiscoverySource(StrEnum):
    PRESET = "preset"
    AUTOCONFIG = "autoconfig"
    SRV = "srv"


@dataclass(frozen=True, slots=True)
class DiscoveryResult:
    """Discovered server settings for an address. Shown to the user before any secret is sent."""

    source: DiscoverySource
    server: Server
    user: str
    provider_name: str = ""
    password_help: str = ""  # user-facing instructions for obtaining a password
    accepts_password: bool = True
    oauth_provider: str = ""
    oauth_help: str = ""  # how to get a client ID


@dataclass(frozen=True, slots=True)
class FolderOptions:
    names: tuple[str, ...]  # candidates for the Junk, watched and ham roles
    junk: str  # empty when the user has to choose
    archives: tuple[str, ...] = ()  # always used as ham for training, even if not selected
