"""Detects a link whose text names another domain than its target."""

import re
from collections import Counter
from functools import cached_property
from urllib.parse import unquote

from chaffinch_engine.mail.domains import get_address_domain, get_organizational_domain
from chaffinch_engine.mail.message import Link, Message
from chaffinch_engine.policy.known_domains import KnownDomains
from chaffinch_engine.policy.lookalikes import get_domain_label
from chaffinch_engine.policy.phishing.arguments import make_warning
from chaffinch_engine.policy.skeletons import fold_homoglyphs
from chaffinch_engine.types.warnings import SenderWarning, WarningCode

_MAX_TEXT_LENGTH = 200
_MIN_TRACKED_URL_COUNT = 3  # a tracker has a URL for each link; phishing repeats one or two
_LABEL_BOUNDARY = re.compile(r"\.[^\W\d_]")  # a fast test that rejects ordinary sentences
_HOST = r"(?:[\w-]{1,63}+\.){1,8}[^\W\d_]{2,24}+(?![\w-])"
_DISPLAYED_URL = re.compile(rf"(?:https?://|(?<![\w.@-])(?=www\.))({_HOST})")
_DISPLAYED_DOMAIN = re.compile(rf"(?:.* )?({_HOST})(?:/\S*)?\.?")
# Browsers treat a backslash as a slash, and everything before the last "@" as credentials.
_TARGET = re.compile(r"(?i:https?):[/\\]*+(?:[^/\\?#]*@)?(\[[^\]]*\]|[^/\\?#:\s]+)(.*)")
_TRACKER_LABEL = re.compile(
    r"(?:[a-z]{1,2}|act|click\w*|clk|clic|links?|lnk|track\w*|trk|e?mail\w*|eml|news\w*|url|urls"
    r"|redirect|info|list|lists)[\d-]*"
)
_TRACKER_PATH = re.compile(
    r"click|redir|/(?:[a-z]{1,2}|track|out|url|link)[/?]|[\w=%+-]{40}", re.IGNORECASE
)
_COMMON_SUFFIXES = (".com", ".org", ".net", ".gov", ".edu", ".co.uk", ".de", ".fr", ".jp", ".br")
# Link scanners and click trackers that the ranked list omits or that count as shared hosts.
_REDIRECTOR_DOMAINS = frozenset({
    "awstrack.me", "cudasvc.com", "mimecast.com", "mimecastprotect.com", "mjt.lu", "office365.us",
    "phplist.com", "proofpoint.com", "urldefense.com", "urldefense.us", "app.link", "onelink.me",
})  # fmt: skip
_SCANNER_HOST_SUFFIX = ".safelinks.protection.outlook.com"
# Ranked hosts on which anyone can publish a page or an anonymous redirect.
_ANONYMOUS_DOMAINS = frozenset({
    "bit.ly", "cutt.ly", "dweb.link", "forms.gle", "googleapis.com", "ipfs.io", "is.gd", "rb.gy",
    "rebrand.ly", "shorturl.at", "t.ly", "tinyurl.com",
})  # fmt: skip


def check_links(message: Message, domains: KnownDomains) -> SenderWarning | None:
    checker = _LinkChecker(message, domains)
    for link in message.links:
        may_name_domain = "." in link.text and _LABEL_BOUNDARY.search(link.text)
        if may_name_domain and not _is_plain_url(link) and (warning := checker.check_link(link)):
            return warning
    return None


def _is_plain_url(link: Link) -> bool:
    """Return whether the text is the target itself, with no credentials that pose as a host."""
    return "@" not in link.text and link.target in (link.text, f"http://{link.text}")


class _LinkChecker:
    """Checks one message's links. Message-level values are computed only after a mismatch."""

    def __init__(self, message: Message, domains: KnownDomains) -> None:
        self._message = message
        self._domains = domains

    def check_link(self, link: Link) -> SenderWarning | None:
        displayed_host = self._parse_displayed_host(link.text[:_MAX_TEXT_LENGTH])
        if not displayed_host or not (target := _TARGET.match(link.target)):
            return None
        target_host = target[1].lower().rstrip(".")
        displayed, actual = (
            get_organizational_domain(displayed_host),
            get_organizational_domain(target_host),
        )
        if displayed == actual or self._is_redirector(target_host, target[2], displayed_host):
            return None
        is_tracker = self._is_mailing or _has_tracker_syntax(target_host, target[2])
        if brand := self._domains.brands.brands_by_domain.get(displayed):
            is_benign = brand.owns_domain(actual) or (is_tracker and actual == self._sender_domain)
        else:  # replies quote signatures, whose link text and target often differ
            is_same_label = get_domain_label(actual) == get_domain_label(displayed)
            is_benign = is_tracker or is_same_label or "in-reply-to" in self._header_names
        return (
            None if is_benign else make_warning(WarningCode.LINK_MISMATCH, displayed, target_host)
        )

    def _parse_displayed_host(self, text: str) -> str:
        """Return the host that `text` names, or an empty string.

        Without a scheme or `www.`, the domain must be recognizable: `setup.py` is a valid host.
        """
        text = text.lower()
        if url := _DISPLAYED_URL.search(text):
            return url[1] if url[1].isascii() else self._find_brand_host(url[1])
        if not (domain := _DISPLAYED_DOMAIN.fullmatch(text)):
            return ""
        host = domain[1]
        is_recognizable = host.isascii() and (
            host.endswith(_COMMON_SUFFIXES)
            or get_organizational_domain(host) in self._domains.ranked
            or get_organizational_domain(host) == self._sender_domain
        )
        return host if is_recognizable and " " not in text else self._find_brand_host(host)

    def _find_brand_host(self, host: str) -> str:
        host = fold_homoglyphs(host)
        return (
            host if get_organizational_domain(host) in self._domains.brands.brands_by_domain else ""
        )

    def _is_redirector(self, host: str, path: str, displayed_host: str) -> bool:
        """Return whether the target is a link scanner or a known or evident click tracker."""
        organizational_domain = get_organizational_domain(host)
        if organizational_domain in _ANONYMOUS_DOMAINS or host in self._domains.shared_hosts:
            return False
        return (
            organizational_domain in _REDIRECTOR_DOMAINS
            or host.endswith(_SCANNER_HOST_SUFFIX)
            or (
                organizational_domain in self._domains.ranked
                and not self._domains.is_on_shared_host(host)
            )
            or f"//{displayed_host}" in unquote(unquote(path)).lower()
            or self._url_counts[host] >= _MIN_TRACKED_URL_COUNT
        )

    @cached_property
    def _sender_domain(self) -> str:
        return get_organizational_domain(get_address_domain(self._message.sender))

    @cached_property
    def _header_names(self) -> set[str]:
        return {name for name, _ in self._message.headers}

    @cached_property
    def _is_mailing(self) -> bool:
        return "list-unsubscribe" in self._header_names and "list-post" not in self._header_names

    @cached_property
    def _url_counts(self) -> Counter[str]:
        """The number of distinct URLs for each host."""
        targets = map(_TARGET.match, {link.target for link in self._message.links})
        return Counter(target[1].lower() for target in targets if target)


def _has_tracker_syntax(host: str, path: str) -> bool:
    """Return whether the URL has a tracker's subdomain, or its path or opaque token."""
    has_label = host != get_organizational_domain(host) and _TRACKER_LABEL.fullmatch(
        get_domain_label(host)
    )
    return bool(has_label or _TRACKER_PATH.search(path))
