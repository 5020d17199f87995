"""Warnings that a message may be phishing. They are stored as codes and formatted for display."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from chaffinch_engine.types.text import Text, join_texts


class WarningCode(StrEnum):
    """The values are stored. `_ARGUMENT_NAMES` lists the arguments of each code."""

    DISGUISED_EXECUTABLE = "disguised-executable"
    LOOKALIKE_BRAND_DOMAIN = "lookalike-brand-domain"
    BRAND_ON_FREE_MAIL = "brand-on-free-mail"
    BRAND_ON_UNRELATED_DOMAIN = "brand-on-unrelated-domain"
    DISGUISED_HTML = "disguised-html"
    LINK_MISMATCH = "link-mismatch"
    KNOWN_NAME = "known-name"
    LOOKALIKE_KNOWN_DOMAIN = "lookalike-known-domain"
    AUTHENTICATION_FAILED = "authentication-failed"
    AUTHENTICATION_MISSING = "authentication-missing"
    OWN_ADDRESS_FAILED = "own-address-failed"
    REPLY_TO_CHANGED = "reply-to-changed"

    @property
    def is_impersonation(self) -> bool:
        """Whether the sender uses another party's name, or a domain like another party's."""
        return self in (
            WarningCode.LOOKALIKE_BRAND_DOMAIN,
            WarningCode.BRAND_ON_FREE_MAIL,
            WarningCode.BRAND_ON_UNRELATED_DOMAIN,
            WarningCode.KNOWN_NAME,
            WarningCode.LOOKALIKE_KNOWN_DOMAIN,
        )

    @property
    def is_authentication_failure(self) -> bool:
        return self in (WarningCode.AUTHENTICATION_FAILED, WarningCode.OWN_ADDRESS_FAILED)

    @property
    def description(self) -> str:
        return _DESCRIPTIONS[self]


class SenderWarning(NamedTuple):
    code: WarningCode
    arguments: tuple[str, ...] = ()


_ARGUMENT_NAMES = {
    WarningCode.DISGUISED_EXECUTABLE: ("file_name",),
    WarningCode.LOOKALIKE_BRAND_DOMAIN: ("brand", "domain"),
    WarningCode.BRAND_ON_FREE_MAIL: ("brand", "domain"),
    WarningCode.BRAND_ON_UNRELATED_DOMAIN: ("brand", "domain"),
    WarningCode.DISGUISED_HTML: ("file_name",),
    WarningCode.LINK_MISMATCH: ("displayed_domain", "target_domain"),
    WarningCode.KNOWN_NAME: ("usual_address",),
    WarningCode.LOOKALIKE_KNOWN_DOMAIN: ("domain", "known_domain", "usual_address"),
    WarningCode.AUTHENTICATION_FAILED: ("sender",),
    WarningCode.AUTHENTICATION_MISSING: ("sender",),
    WarningCode.OWN_ADDRESS_FAILED: (),
    WarningCode.REPLY_TO_CHANGED: ("reply_to",),
}
_TEMPLATES = {
    WarningCode.DISGUISED_EXECUTABLE: Text(
        "The attachment “{file_name}” looks like a document, but it can run a program."
    ),
    WarningCode.LOOKALIKE_BRAND_DOMAIN: Text(
        "It was sent from {domain}, which looks like an address of {brand} but is not a known one."
    ),
    WarningCode.BRAND_ON_FREE_MAIL: Text(
        "It uses the name {brand}, but was sent from {domain}, where anyone can get an address."
    ),
    WarningCode.BRAND_ON_UNRELATED_DOMAIN: Text(
        "It uses the name {brand}, but was sent from {domain}, which is not a known "
        "address of {brand}."
    ),
    WarningCode.DISGUISED_HTML: Text(
        "The attachment “{file_name}” looks like a document, but it is a web page."
    ),
    WarningCode.LINK_MISMATCH: Text(
        "A link shows {displayed_domain}, but goes to {target_domain}."
    ),
    WarningCode.KNOWN_NAME: Text(
        "Mail under this name usually comes from {usual_address}, but this is from another address."
    ),
    WarningCode.LOOKALIKE_KNOWN_DOMAIN: Text(
        "{domain} looks like {known_domain}, but is not. You know {usual_address}."
    ),
    WarningCode.AUTHENTICATION_FAILED: Text(
        "It failed your provider's check, so it may not be from {sender}."
    ),
    WarningCode.AUTHENTICATION_MISSING: Text(
        "Mail from {sender} is normally verified. This message is not."
    ),
    WarningCode.OWN_ADDRESS_FAILED: Text(
        "It failed your provider's check, so it may not be from your own address."
    ),
    WarningCode.REPLY_TO_CHANGED: Text(
        "A reply would go to {reply_to}, which is unusual for this sender."
    ),
}
_DESCRIPTIONS = {
    WarningCode.DISGUISED_EXECUTABLE: Text("a program poses as a document"),
    WarningCode.LOOKALIKE_BRAND_DOMAIN: Text("the sender's address imitates a well-known one"),
    WarningCode.BRAND_ON_FREE_MAIL: Text("it uses a well-known name from a free mail address"),
    WarningCode.BRAND_ON_UNRELATED_DOMAIN: Text(
        "it uses a well-known name from an unrelated address"
    ),
    WarningCode.DISGUISED_HTML: Text("a web page poses as a document"),
    WarningCode.LINK_MISMATCH: Text("a link hides where it goes"),
    WarningCode.KNOWN_NAME: Text("it uses the name of a sender you know"),
    WarningCode.LOOKALIKE_KNOWN_DOMAIN: Text("the sender's address imitates one that you know"),
    WarningCode.AUTHENTICATION_FAILED: Text("a familiar address failed the sender check"),
    WarningCode.AUTHENTICATION_MISSING: Text("it is not verified, unlike this sender's other mail"),
    WarningCode.OWN_ADDRESS_FAILED: Text("your own address failed the sender check"),
    WarningCode.REPLY_TO_CHANGED: Text("replies go to an unusual address"),
}


def format_warning(warning: SenderWarning) -> str:
    """Return one plain-text sentence. It quotes the sender's text, so escape it in markup."""
    arguments = zip(_ARGUMENT_NAMES[warning.code], warning.arguments, strict=False)
    return _TEMPLATES[warning.code].format(**dict(arguments))


def format_warnings(warnings: Iterable[SenderWarning]) -> str:
    return join_texts(map(format_warning, warnings))
