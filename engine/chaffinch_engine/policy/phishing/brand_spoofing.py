"""Detects a brand name in the display name or domain of a sender that is not that brand."""

from functools import lru_cache

from chaffinch_engine.mail.domains import (
    get_address_domain,
    get_organizational_domain,
    strip_public_suffix,
)
from chaffinch_engine.mail.message import Message
from chaffinch_engine.policy.brands import Brand, BrandMatch, BrandName, Distinctiveness
from chaffinch_engine.policy.known_domains import KnownDomains
from chaffinch_engine.policy.lookalikes import get_domain_label
from chaffinch_engine.policy.phishing.arguments import make_warning
from chaffinch_engine.policy.service_words import (
    ACCOUNT_WORDS,
    CORPORATE_WORDS,
    GENERIC_WORDS,
    PRODUCT_WORDS,
    SERVICE_WORDS,
    Vocabulary,
)
from chaffinch_engine.policy.skeletons import decode_label, make_skeleton, split_tokens
from chaffinch_engine.types.warnings import SenderWarning, WarningCode

_MAX_NAME_LENGTH = 200
_MIN_UNIQUE_NAME_LENGTH = 8  # in the ranked list, unrelated domains are one edit from shorter names
_MAX_ADDRESS_LENGTH = 254  # RFC 5321
# Alias services that rewrite From and keep the original display name.
_RELAY_DOMAINS = frozenset({
    "33mail.com", "addy.io", "anonaddy.com", "anonaddy.me", "appleid.com", "duck.com",
    "mozmail.com", "passmail.net", "simplelogin.co", "simplelogin.com", "sneakemail.com",
    "spamgourmet.com",
})  # fmt: skip
# Shared hosts on which organisations run their own help desks.
_HELP_DESK_DOMAINS = frozenset({"atlassian.net", "freshdesk.com", "zendesk.com"})
# Free-mail providers reserve these. The last is the fixed sender of Exchange's bounces.
_SERVER_MAILBOXES = (
    "postmaster@", "mailer-daemon@", "microsoftexchange329e71ec88ae4615bbc36ab6ce41109e@",
)  # fmt: skip
# Local parts that no person writes from. A person called Chase may well write from support@.
_AUTOMATED_MAILBOXES = Vocabulary([
    "alert", "alerts", "donotreply", "fraud", "noreply", "secure", "security", "verification",
    "verify",
])  # fmt: skip
# Words that identify the sender as a third party, not the brand.
_THIRD_PARTY_WORDS = Vocabulary([
    "agency", "alumni", "blog", "club", "community", "consultant", "consulting", "dealer", "digest",
    "expert", "experts", "fan", "fans", "forum", "list", "meetup", "partner", "partners", "podcast",
    "repair", "repairs", "reseller", "tips", "training", "users", "via", "weekly",
])  # fmt: skip


def check_sender(message: Message, domains: KnownDomains) -> SenderWarning | None:
    address = message.sender[-_MAX_ADDRESS_LENGTH:]
    host = get_address_domain(address).rstrip(".")
    organizational_domain = get_organizational_domain(host)
    if "." not in host or organizational_domain in _RELAY_DOMAINS or domains.is_established(host):
        return None  # an established domain may be a platform that sends for the brand
    is_free_mail = host in domains.free_mail or organizational_domain in domains.free_mail
    if not is_free_mail:
        if (
            organizational_domain in domains.brands.brands_by_domain
            and not domains.is_on_shared_host(host)
        ):
            return None
        if brand := _find_brand_in_host(host, domains):
            return make_warning(WarningCode.LOOKALIKE_BRAND_DOMAIN, brand.name, host)
    is_report = "multipart/report" in message.part_types[:1]
    if address.startswith(_SERVER_MAILBOXES) and (is_free_mail or is_report):
        return None  # a mail server names its product in a bounce: "Microsoft Outlook"
    matches = list(domains.brands.find_names(message.sender_name[:_MAX_NAME_LENGTH]))
    # A mailing platform names its customer in the local part: acme.com@reply.platform.example.
    customer = (
        address.rpartition("@")[0] if host != organizational_domain and not is_free_mail else ""
    )
    if any(
        _is_brand_host(host, match.name) or match.name.brand.owns_domain(customer)
        for match in matches
    ):
        return None
    aliases = {word for match in matches for word in split_tokens(match.name.skeleton)}
    claims = [match.name for match in matches if _claims_brand(match, address, aliases)]
    if not claims:
        return None
    name = max(claims, key=lambda name: len(name.skeleton))
    code = WarningCode.BRAND_ON_FREE_MAIL if is_free_mail else WarningCode.BRAND_ON_UNRELATED_DOMAIN
    return make_warning(code, name.text, host)


def _is_brand_host(host: str, name: BrandName) -> bool:
    """Return whether `host` is the brand's domain, help desk or mailing domain (`acmemail.com`)."""
    organizational_domain, label = (
        get_organizational_domain(host),
        get_domain_label(name.brand.domains[0]),
    )
    if organizational_domain in _HELP_DESK_DOMAINS:
        return host == f"{label}.{organizational_domain}"
    if organizational_domain.startswith(label) and organizational_domain.endswith(".com"):
        # Brands register such domains themselves, often defensively.
        addition = make_skeleton(organizational_domain.removeprefix(label).removesuffix(".com"))
        is_exclusive = name.distinctiveness is Distinctiveness.EXCLUSIVE
        allowed_words = CORPORATE_WORDS if is_exclusive else PRODUCT_WORDS
        if not addition or addition in allowed_words:
            return True
    return name.brand.owns_domain(organizational_domain)


def _claims_brand(match: BrandMatch, address: str, aliases: set[str]) -> bool:
    """Return whether a display name presents the sender as the brand, and not as someone else.

    `aliases` are the words of all brand names in the display name.
    """
    if not all(word in GENERIC_WORDS for word in match.words_before):
        return False
    words = match.words_before + match.words_after
    other_words = [word for word in match.words_after if word not in GENERIC_WORDS]
    local_part, _, host = make_skeleton(address).rpartition("@")
    if match.name.distinctiveness is Distinctiveness.AMBIGUOUS:
        if other_words or match.name.skeleton in host.replace("-", ""):
            return False
        mailbox_words = ["".join(tokens := split_tokens(local_part)), *tokens]
        return any(word in SERVICE_WORDS for word in words) or any(
            word in _AUTOMATED_MAILBOXES for word in mailbox_words
        )
    other_words = [word for word in other_words if word not in aliases and _is_word(word)]
    # An unrelated organization has its full name in its address: Amazon Watch at amazonwatch.org.
    if any(word in _THIRD_PARTY_WORDS or word in f"{local_part}@{host}" for word in other_words):
        return False
    is_exclusive = match.name.distinctiveness is Distinctiveness.EXCLUSIVE
    has_account_word = any(word in ACCOUNT_WORDS for word in words)
    return len(other_words) <= is_exclusive + has_account_word


def _is_word(skeleton: str) -> bool:
    """Return False for an initial or a serial number."""
    return not skeleton.isascii() or (len(skeleton) > 1 and skeleton.isalpha())


@lru_cache(maxsize=1024)
def _find_brand_in_host(host: str, domains: KnownDomains) -> Brand | None:
    organizational_domain = get_organizational_domain(host)
    if organizational_domain in domains.ranked and not domains.is_on_shared_host(host):
        return None  # a university's subdomain
    brands = domains.brands
    *subdomains, label = strip_public_suffix(host).split(".")
    if subdomains and domains.is_on_shared_host(host):
        label = subdomains.pop()
    for index in range(len(subdomains) - 1):  # paypal.com.notices.example
        if brand := brands.brands_by_domain.get(".".join(subdomains[index : index + 2])):
            return brand
    matches = list(brands.find_names(decode_label(label)))
    if any(_is_brand_host(host, match.name) for match in matches):
        return None
    suffix = make_skeleton(host.rpartition(".")[2])
    names = [match.name for match in matches if _imitates_brand(match, suffix)]
    names += [name for name in brands.find_misspelt(label) if _is_typosquat(label, name)]
    return names[0].brand if names else None


def _imitates_brand(match: BrandMatch, suffix: str) -> bool:
    """Return whether a DNS label that contains a brand's name poses as the brand."""
    words = match.words_before + match.words_after
    other_words = [word for word in words if word not in GENERIC_WORDS]
    has_account_word = any(word in ACCOUNT_WORDS for word in (*words, suffix))
    if any(word in _THIRD_PARTY_WORDS for word in other_words):
        return False
    if match.name.distinctiveness is Distinctiveness.AMBIGUOUS:
        return has_account_word and not other_words and len(match.name.skeleton) > 3
    if not words:  # the bare name under another suffix may be an unrelated firm's
        return has_account_word or match.name.distinctiveness is Distinctiveness.EXCLUSIVE
    if other_words and match.name.distinctiveness is Distinctiveness.ORDINARY:
        return has_account_word
    return any(word in SERVICE_WORDS for word in words)


def _is_typosquat(label: str, name: BrandName) -> bool:
    """Exclude the edits that often produce a legitimate name: finance, barclay, lacoste."""
    skeleton = make_skeleton(decode_label(label))
    if name.distinctiveness is Distinctiveness.AMBIGUOUS:
        return skeleton == name.skeleton and not (label.isascii() and label.isalpha())
    is_short = len(name.skeleton) < _MIN_UNIQUE_NAME_LENGTH
    if is_short and name.distinctiveness is Distinctiveness.ORDINARY:
        is_shorter = len(skeleton) < len(name.skeleton)
        return not is_shorter and set(skeleton) - {"-"} == set(name.skeleton)  # doubled, transposed
    return skeleton.startswith(name.skeleton[0]) and skeleton.endswith(name.skeleton[-1])
