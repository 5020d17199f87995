"""Provider presets from providers.toml, whose keys are the dataclasses' field names."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from chaffinch_engine.types.accounts import DiscoveryResult, DiscoverySource, Security, Server
from chaffinch_engine.types.text import Text


@dataclass(frozen=True, slots=True)
class OAuthProvider:
    name: str
    authorization_url: str
    token_url: str
    scope: str
    redirect_host: str
    help: str
    client_id: str
    client_secret: str = ""
    parameters: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Preset:
    name: str
    host: str
    domains: list[str]
    password_help: str
    mail_exchangers: list[str] = field(default_factory=list)
    port: int = 993
    security: str = Security.TLS
    user: str = "%EMAILADDRESS%"
    takes_password: bool = True
    oauth: str = ""

    def to_discovery(self, address: str) -> DiscoveryResult:
        return DiscoveryResult(
            DiscoverySource.PRESET,
            Server(self.host, self.port, Security(self.security)),
            expand_placeholders(self.user, address),
            provider_name=self.name,
            password_help=self.password_help,
            accepts_password=self.takes_password,
            oauth_provider=self.oauth,
            oauth_help=load_oauth_providers()[self.oauth].help if self.oauth else "",
        )


def expand_placeholders(template: str, address: str) -> str:
    """Replace the placeholders of Thunderbird's autoconfig format."""
    local_part, _, domain = address.rpartition("@")
    values = {"ADDRESS": address, "LOCALPART": local_part, "DOMAIN": domain}
    return re.sub("%EMAIL(ADDRESS|LOCALPART|DOMAIN)%", lambda match: values[match[1]], template)


def load_oauth_providers() -> dict[str, OAuthProvider]:
    return {
        key: OAuthProvider(**{**fields, "help": Text(fields["help"])})
        for key, fields in _load_provider_data()["oauth"].items()
    }


def load_presets() -> list[Preset]:
    data = _load_provider_data()
    return [
        Preset(**{**fields, "password_help": Text(data["password_help"][fields["password_help"]])})
        for fields in data["provider"]
    ]


def find_by_domain(domain: str) -> Preset | None:
    return next((preset for preset in load_presets() if domain in preset.domains), None)


def find_by_host(host: str) -> Preset | None:
    """Match `host`, except 127.0.0.1: a bridge's preset uses it, but so can any local server."""
    host = host.lower()
    if host == "127.0.0.1":
        return None
    return next((preset for preset in load_presets() if host == preset.host), None)


def find_by_mx_host(host: str) -> Preset | None:
    """Return the preset with the longest matching suffix, because providers share MX domains."""
    matches = {
        domain: preset
        for preset in load_presets()
        for domain in preset.mail_exchangers
        if is_within_domain(host, domain)
    }
    return matches[max(matches, key=len)] if matches else None


def is_within_domain(host: str, domain: str) -> bool:
    return f".{host.lower()}".endswith(f".{domain}")


@cache
def _load_provider_data() -> dict[str, Any]:
    return tomllib.loads((files("chaffinch_resources") / "providers.toml").read_text("utf-8"))
