"""Organizational domains (RFC 7489), by the Public Suffix List."""

from functools import cache, lru_cache

from publicsuffixlist import PublicSuffixList

_MAX_HOST_LENGTH = 255


def get_address_domain(address: str) -> str:
    return address.rpartition("@")[2]


@lru_cache(maxsize=4096)
def get_organizational_domain(host: str) -> str:
    """Return `example.co.uk` for `mail.example.co.uk`. A public suffix is returned unchanged."""
    return _load_public_suffix_list().privatesuffix(host[-_MAX_HOST_LENGTH:]) or host


def list_domain_suffixes(host: str) -> list[str]:
    """Return `a.example.org`, `example.org` and `org` for `a.example.org`."""
    labels = host[-_MAX_HOST_LENGTH:].split(".")
    return [".".join(labels[index:]) for index in range(len(labels))]


def strip_public_suffix(host: str) -> str:
    """Return `mail.example` for `mail.example.co.uk`."""
    suffix = get_organizational_domain(host).partition(".")[2]
    return host.removesuffix(".").removesuffix(f".{suffix}")


@cache
def _load_public_suffix_list() -> PublicSuffixList:
    # IDNA-encoding the few non-ASCII suffixes would triple the load time.
    return PublicSuffixList(accept_encoded_idn=False)
