"""Phishing checks that depend only on the message and the bundled lists."""

from chaffinch_engine.mail.message import Message
from chaffinch_engine.policy.known_domains import KnownDomains
from chaffinch_engine.policy.phishing.attachments import check_attachments
from chaffinch_engine.policy.phishing.brand_spoofing import check_sender
from chaffinch_engine.policy.phishing.links import check_links
from chaffinch_engine.types.warnings import SenderWarning, WarningCode

_SEVERITY_ORDER = (
    WarningCode.DISGUISED_EXECUTABLE,
    WarningCode.LOOKALIKE_BRAND_DOMAIN,
    WarningCode.BRAND_ON_FREE_MAIL,
    WarningCode.BRAND_ON_UNRELATED_DOMAIN,
    WarningCode.DISGUISED_HTML,
    WarningCode.LINK_MISMATCH,
)


def find_warnings(message: Message, domains: KnownDomains) -> tuple[SenderWarning, ...]:
    """Return at most one warning each for sender, attachments and links, most serious first."""
    checks = (check_sender, check_attachments, check_links)
    warnings = [warning for check in checks if (warning := check(message, domains))]
    return tuple(sorted(warnings, key=lambda warning: _SEVERITY_ORDER.index(warning.code)))
