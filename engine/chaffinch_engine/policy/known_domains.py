"""Looks up domains in the bundled lists."""

from bisect import bisect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import batched
from typing import Self

from isal import isal_zlib

from chaffinch_engine.mail.domains import get_organizational_domain, list_domain_suffixes
from chaffinch_engine.policy.brands import BrandIndex

_DOMAINS_PER_LINE = 64
_GZIP_WBITS = 31
_ACADEMIC_LABELS = frozenset({"edu", "ac"})


class DomainList:
    """Sorted domains, 64 per line. A set would take six times the memory and load slowly."""

    def __init__(self, text: str = "") -> None:
        self._lines = text.split("\n")

    def __contains__(self, domain: object) -> bool:
        line = self._lines[bisect(self._lines, f"{domain}!") - 1]  # "!" sorts just after a space
        return bool(domain) and f" {domain} " in f" {line} "

    @staticmethod
    def serialize(domains: Iterable[str]) -> str:
        lines = batched(sorted(set(domains)), _DOMAINS_PER_LINE, strict=False)
        return "\n".join(map(" ".join, lines))


@dataclass(frozen=True)
class KnownDomains:
    ranked: DomainList
    free_mail: DomainList
    shared_hosts: DomainList  # hosts that give anyone a subdomain
    brands_text: str

    @classmethod
    def load(cls, read_resource: Callable[[str], bytes]) -> Self:
        """`read_resource` returns the content of a file in chaffinch_resources/domains."""
        ranked, free_mail, shared_hosts = (
            DomainList(isal_zlib.decompress(read_resource(f"{name}.txt.gz"), _GZIP_WBITS).decode())
            for name in ("ranked", "free_mail", "shared_hosts")
        )
        return cls(ranked, free_mail, shared_hosts, read_resource("brands.txt").decode())

    @cached_property
    def brands(self) -> BrandIndex:
        """Built on first use, since only newly received messages are checked against it."""
        return BrandIndex(self.brands_text)

    def has_open_registration(self, domain: str) -> bool:
        """Return whether anyone can get an address at `domain`, so that it identifies no one."""
        is_free_mail = (
            domain in self.free_mail or get_organizational_domain(domain) in self.free_mail
        )
        return is_free_mail or self.is_on_shared_host(domain)

    def is_on_shared_host(self, domain: str) -> bool:
        return any(parent in self.shared_hosts for parent in list_domain_suffixes(domain)[1:])

    def is_established(self, domain: str) -> bool:
        """Universities are excluded: spam from their compromised accounts authenticates too."""
        organizational_domain = get_organizational_domain(domain)
        return (
            organizational_domain in self.ranked
            and not self.has_open_registration(domain)
            and _ACADEMIC_LABELS.isdisjoint(organizational_domain.split(".")[1:])
        )
