"""Discovers the IMAP server for an address. Queries only DNS and the address's own domain."""

__lazy_modules__ = ["chaffinch_engine.auth"]  # requests and dnspython are slow to import

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial

from chaffinch_engine.auth import autoconfig, dns_records, presets
from chaffinch_engine.auth.background import run_in_daemon_thread
from chaffinch_engine.auth.host_names import normalize_host_name
from chaffinch_engine.types.accounts import DiscoveryResult
from chaffinch_engine.types.timing import DEFAULT_TIMING, Timing


def discover_server(address: str, timing: Timing = DEFAULT_TIMING) -> DiscoveryResult | None:
    """Try the presets, autoconfig, SRV records, then a preset for the domain's mail exchanger."""
    address = address.strip()
    local_part, _, raw_domain = address.rpartition("@")
    domain = normalize_host_name(raw_domain)
    if not local_part or not domain:
        return None
    if preset := presets.find_by_domain(domain):
        return preset.to_discovery(address)
    result = _run_lookups(address, domain, timing.discovery_timeout_seconds)
    if result and (preset := presets.find_by_host(result.server.host)):
        return replace(preset.to_discovery(address), source=result.source, user=result.user)
    return result


def discover_from_host(host: str) -> DiscoveryResult | None:
    """Return the preset for `host`, for its help text. Its `user` is empty."""
    preset = presets.find_by_host(host)
    return preset.to_discovery("") if preset else None


def _run_lookups(address: str, domain: str, timeout_seconds: float) -> DiscoveryResult | None:
    """Run all lookups concurrently, so that together they take at most `timeout_seconds`."""
    lookups_by_priority = (
        autoconfig.discover_from_subdomain,
        autoconfig.discover_from_well_known_path,
        dns_records.discover_from_srv,
        dns_records.discover_from_mx,
    )
    deadline = time.monotonic() + timeout_seconds
    for future in [
        run_in_daemon_thread(partial(lookup, address, domain)) for lookup in lookups_by_priority
    ]:
        with suppress(TimeoutError):
            if result := future.result(max(0, deadline - time.monotonic())):
                return result
    return None
