"""Discovers a domain's IMAP server from its SRV and MX records."""

from typing import Any

import dns.exception
import dns.resolver

from chaffinch_engine.auth import presets
from chaffinch_engine.auth.host_names import normalize_host_name
from chaffinch_engine.types.accounts import DiscoveryResult, DiscoverySource, Security, Server

QUERY_TIMEOUT_SECONDS = 4
SECURITY_BY_SERVICE = {"_imaps": Security.TLS, "_imap": Security.STARTTLS}


def discover_from_srv(address: str, domain: str) -> DiscoveryResult | None:
    """RFC 6186. A target of "." means that the service is not offered."""
    for service, security in SECURITY_BY_SERVICE.items():
        records = _query_records(f"{service}._tcp.{domain}", "SRV")
        for record in sorted(records, key=lambda record: (record.priority, -record.weight)):
            if record.port and (host := normalize_host_name(record.target.to_text())):
                return DiscoveryResult(
                    DiscoverySource.SRV, Server(host, record.port, security), address
                )
    return None


def discover_from_mx(address: str, domain: str) -> DiscoveryResult | None:
    """Return the preset of the provider that hosts a custom `domain`, by its primary MX record."""
    primary_record = min(
        _query_records(domain, "MX"), key=lambda record: record.preference, default=None
    )
    preset = primary_record and presets.find_by_mx_host(
        primary_record.exchange.to_text(omit_final_dot=True)
    )
    return preset.to_discovery(address) if preset else None


def _query_records(name: str, record_type: str) -> list[Any]:
    try:
        # Not cached, because the DNS configuration changes with the network.
        return list(
            dns.resolver.Resolver().resolve(f"{name}.", record_type, lifetime=QUERY_TIMEOUT_SECONDS)
        )
    except dns.exception.DNSException, OSError:
        return []
