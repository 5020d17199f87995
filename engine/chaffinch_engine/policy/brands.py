"""An index of frequently impersonated brands, by name and by domain."""

from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from chaffinch_engine.policy.lookalikes import LookalikeIndex, get_domain_label
from chaffinch_engine.policy.service_words import GENERIC_WORDS
from chaffinch_engine.policy.skeletons import fold_homoglyphs, make_skeleton, split_tokens

_PREFIX_LENGTH = 2  # the length of the shortest name
_MIN_SKELETON_MATCH_LENGTH = 5  # shorter names collide with real ones: DHL and DHI
# Country-code TLDs that are sold worldwide as generic ones.
_GENERIC_COUNTRY_SUFFIXES = frozenset(
    {"cc", "cf", "co", "ga", "gq", "io", "me", "ml", "pw", "su", "tk", "to", "tv", "ws"}
)


class Distinctiveness(StrEnum):
    """How likely others are to use a name. The value is the name's suffix in brands.txt."""

    AMBIGUOUS = "?"  # also a personal name, a common word or a shared acronym
    ORDINARY = ""  # resellers and unrelated firms combine it with other words
    EXCLUSIVE = "!"  # no one else's name starts with it


class Brand(NamedTuple):
    name: str
    domains: tuple[str, ...]

    def owns_domain(self, organizational_domain: str) -> bool:
        """Return whether the domain is listed, or has a listed label under a country-code TLD."""
        if organizational_domain in self.domains:
            return True
        label, _, suffix = organizational_domain.partition(".")
        labels = [get_domain_label(domain) for domain in self.domains]
        is_country = len(suffix.rpartition(".")[2]) == 2 and suffix not in _GENERIC_COUNTRY_SUFFIXES
        return (is_country and label in labels) or (suffix == labels[0] and len(suffix) > 4)


class BrandName(NamedTuple):
    brand: Brand
    text: str
    skeleton: str
    distinctiveness: Distinctiveness


class BrandMatch(NamedTuple):
    """A brand's name in a text, and the skeletons of the words around it."""

    name: BrandName
    words_before: list[str]
    words_after: list[str]


class BrandIndex:
    def __init__(self, text: str = "") -> None:
        """`text` has the format that brands.txt describes."""
        self.brands_by_domain: dict[str, Brand] = {}
        self._names_by_prefix: dict[str, list[BrandName]] = defaultdict(list)
        self._names_by_domain: dict[str, BrandName] = {}
        for line in text.splitlines():
            if line and not line.startswith("#"):
                self._add_brand(line)
        self._lookalike_index = LookalikeIndex(self._names_by_domain)

    def _add_brand(self, line: str) -> None:
        names_field, _, domains_field = line.partition(" | ")
        entries = names_field.split(", ")
        brand = Brand(entries[0].rstrip("?!"), tuple(domains_field.split()))
        if not brand.domains:
            raise ValueError(f"brand line {line!r} has no domain after ' | '")
        self.brands_by_domain.update(dict.fromkeys(brand.domains, brand))
        for entry in entries:
            text = entry.rstrip("?!")
            skeleton = "".join(split_tokens(make_skeleton(text)))
            name = BrandName(brand, text, skeleton, Distinctiveness(entry.removeprefix(text)))
            self._names_by_prefix[skeleton[:_PREFIX_LENGTH]].append(name)
            is_domain_label = skeleton == make_skeleton(get_domain_label(brand.domains[0]))
            if is_domain_label and len(skeleton) >= _MIN_SKELETON_MATCH_LENGTH:
                self._names_by_domain[brand.domains[0]] = name

    def find_misspelt(self, organizational_domain: str) -> list[BrandName]:
        """Return the names whose main domain is within one edit of `organizational_domain`."""
        domains = self._lookalike_index.find_misspelt(organizational_domain)
        return [self._names_by_domain[domain] for domain in domains]

    def find_names(self, text: str) -> Iterator[BrandMatch]:
        """Yield each brand name in `text`, ignoring case, spacing, punctuation and homoglyphs."""
        tokens = split_tokens(make_skeleton(text))
        joined = "".join(tokens)
        for start in range(len(joined) - 1):
            for name in self._names_by_prefix.get(joined[start : start + _PREFIX_LENGTH], ()):
                if joined.startswith(name.skeleton, start):
                    match = _split_around_name(name, tokens, start)
                    if match and _has_exact_spelling(name, text):
                        yield match


def _split_around_name(name: BrandName, tokens: list[str], start: int) -> BrandMatch | None:
    """Return None if the name at offset `start` is part of an unrelated word, as in `Appleton`."""
    match, end, offset = BrandMatch(name, [], []), start + len(name.skeleton), 0
    for token in tokens:
        prefix, suffix = token[: max(start - offset, 0)], token[max(end - offset, 0) :]
        for part, words in ((prefix, match.words_before), (suffix, match.words_after)):
            if part == token or GENERIC_WORDS.is_compound(part):
                words.append(part)
            elif part:
                return None
        offset += len(token)
    return match


def _has_exact_spelling(name: BrandName, text: str) -> bool:
    """Return False if a short name matches `text` only through ASCII confusables."""
    if len(name.skeleton) >= _MIN_SKELETON_MATCH_LENGTH:
        return True
    expected, actual = ("".join(split_tokens(fold_homoglyphs(part))) for part in (name.text, text))
    return expected in actual
