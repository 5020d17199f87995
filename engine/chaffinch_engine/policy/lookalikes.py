"""Compares display names and domains by their appearance."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from chaffinch_engine.policy.service_words import SERVICE_WORDS
from chaffinch_engine.policy.skeletons import decode_label, fold_homoglyphs, make_skeleton

_MIN_TYPO_LENGTH = 7  # shorter names of unrelated firms often differ by one letter
_MIN_EXTENDED_LENGTH = 4  # shorter labels are acronyms that unrelated firms share
_AFFIX_LENGTH = 3  # one edit leaves either the prefix or the suffix unchanged
_MAX_LABEL_LENGTH = 63  # RFC 1035
_WORD = re.compile(r"[\w.+-]+@[\w.-]+|\w+")
_PARENTHETICAL = re.compile(r"(?<=.)[(\[][^()\[\]@]*[)\]]")
_TITLES = frozenset({"dr", "mr", "mrs", "ms", "prof"})


def normalize_name(name: str) -> str:
    """Return the same string for `Dr. Zoë Hale` and `HALE, Zoe (Sales)`."""
    words = _WORD.findall(fold_homoglyphs(_PARENTHETICAL.sub("", name).casefold()))
    return " ".join(
        sorted(word for word in words if word not in _TITLES and (word[1:] or not word.isascii()))
    )


def get_domain_label(domain: str) -> str:
    return domain.partition(".")[0]


class LookalikeIndex:
    """An index of organizational domains, queried for those that another domain imitates."""

    def __init__(self, domains: Iterable[str]) -> None:
        self._by_affix: dict[tuple[str, int], list[str]] = defaultdict(list)
        self._by_skeleton: dict[str, list[str]] = defaultdict(list)
        for domain in domains:
            skeleton = _make_label_skeleton(domain)
            self._by_skeleton[skeleton].append(domain)
            for affix in _get_affixes(skeleton):
                self._by_affix[affix, len(skeleton)].append(domain)

    def find_matches(self, domain: str) -> list[str]:
        """Return the misspelt domains, then the extended ones."""
        return self.find_misspelt(domain) + self.find_extended(domain)

    def find_misspelt(self, domain: str) -> list[str]:
        """Return the domains that differ by homoglyphs or one edit, closest first.

        The same label under another public suffix is no match, as firms own several.
        """
        skeleton = _make_label_skeleton(domain)
        keys = product(_get_affixes(skeleton), range(len(skeleton) - 1, len(skeleton) + 2))
        candidates = {
            indexed_domain for key in keys for indexed_domain in self._by_affix.get(key, ())
        }
        matches = [
            indexed_domain
            for indexed_domain in candidates
            if _is_within_one_edit(skeleton, _make_label_skeleton(indexed_domain))
            and get_domain_label(indexed_domain) != get_domain_label(domain)
        ]
        return sorted(
            matches,
            key=lambda indexed_domain: (
                _make_label_skeleton(indexed_domain) != skeleton,
                indexed_domain,
            ),
        )

    def find_extended(self, domain: str) -> list[str]:
        """Return the indexed domains to which `domain` adds a service word.

        `fernmill-billing.example` extends `fernmill.example`; `fernmill-choir.example` does not.
        """
        skeleton = _make_label_skeleton(domain)[:_MAX_LABEL_LENGTH]
        matches = set()
        for length in range(_MIN_EXTENDED_LENGTH, len(skeleton)):
            for base, addition in (
                (skeleton[:length], skeleton[length:]),
                (skeleton[-length:], skeleton[:-length]),
            ):
                if (
                    base in self._by_skeleton
                    and SERVICE_WORDS.is_compound(addition)
                    and base not in SERVICE_WORDS
                ):
                    matches.update(self._by_skeleton[base])
        return sorted(matches)


@lru_cache(maxsize=4096)
def _make_label_skeleton(domain: str) -> str:
    return make_skeleton(decode_label(get_domain_label(domain)).replace("-", ""))


def _get_affixes(skeleton: str) -> tuple[str, str]:
    return skeleton[:_AFFIX_LENGTH], skeleton[-_AFFIX_LENGTH:]


def _is_within_one_edit(first: str, second: str) -> bool:
    """Return whether the Damerau-Levenshtein distance is 0, or 1 for long enough strings."""
    if first == second:
        return True
    if max(len(first), len(second)) < _MIN_TYPO_LENGTH:
        return False
    pairs = enumerate(zip(first, second, strict=False))
    mismatch_index = next((index for index, (left, right) in pairs if left != right), None)
    if mismatch_index is None:
        return True
    first, second = first[mismatch_index:], second[mismatch_index:]
    transposed = first[1::-1] + first[2:]
    return first[1:] in (second, second[1:]) or second[1:] == first or transposed == second
