"""Traces a score back to the words, names and signals that contributed most to it."""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from chaffinch_engine.classifier.features import hashing
from chaffinch_engine.classifier.features.extraction import (
    FeatureExtractor,
    get_classified_text,
    get_string_indices,
)
from chaffinch_engine.classifier.features.namespaces import (
    Namespace,
    get_namespaces,
    map_to_indices,
)
from chaffinch_engine.classifier.features.sender_headers import read_sender_headers
from chaffinch_engine.classifier.features.signals import SIGNAL_INDICES
from chaffinch_engine.classifier.features.structure import get_attachment_codes, get_link_hosts
from chaffinch_engine.classifier.features.user_rules import get_rule_code
from chaffinch_engine.classifier.scoring.formula import Floats
from chaffinch_engine.classifier.spam_classifier import ScoreBreakdown, SpamClassifier
from chaffinch_engine.mail.domains import get_address_domain, get_organizational_domain
from chaffinch_engine.mail.message import Message
from chaffinch_engine.types.classification import FeatureContribution, FeatureType, TopContributions
from chaffinch_engine.types.rules import Rule
from chaffinch_engine.types.text import Text

_MIN_CONTENT_WORD_LENGTH = 4  # this alone excludes most stop words of most languages
_STOP_WORDS = frozenset(
    """
    about after again also although another around because been before being below between both
    cannot could didn does doesn doing down during each either else even ever every from further
    have haven having here however into itself just like many might more most much must myself only
    onto other ours over really same shall should since some still such than that their them then
    there these they this those though through thus under until upon very want well were what when
    where whether which while whom whose will with within without would your yours yourself
    aber auch dass diese dieser eine einem einen einer haben ihnen ihre ihren nach nicht noch oder
    sein sich sind über werden wird avec cette dans elle être leur mais nous pour sont votre vous
    como esta este para pero usted você mais della delle alla sono questo deze niet voor zijn naar
    able always anyone anything good know make need please thank thanks time wrote http https
    """.split()  # noqa: SIM905
)


def is_content_word(word: str) -> bool:
    return (
        len(word) >= _MIN_CONTENT_WORD_LENGTH
        and word.isalpha()
        and word.casefold() not in _STOP_WORDS
    )


_MAX_CONTRIBUTIONS_PER_CLASS = 6
# For the class of the strongest contribution, however small their weights.
_MIN_LEADING_CONTRIBUTIONS = 3
# Does not apply to words, which the other feature types would displace.
_MAX_CONTRIBUTIONS_PER_TYPE = 2
_MIN_WEIGHT = 0.005
_MIN_RELATIVE_WEIGHT = 0.02  # of the strongest; below it, real mail's words were mostly noise
_FIRST_UNSPACED_CHARACTER = "\u2e80"
_STEM_LENGTH = 5
_LETTERS = re.compile(r"[^\W\d_]+")
_HIRAGANA = re.compile("[ぁ-ゖ]")  # the script of Japanese inflections and particles
_WORD_FEATURE_TYPES = (FeatureType.WORD, FeatureType.SUBJECT)


def explain_score(
    classifier: SpamClassifier,
    extractor: FeatureExtractor,
    message: Message,
    content_only: bool = False,
) -> TopContributions:
    breakdown = classifier.break_down_score(extractor.extract(message), content_only)
    contributions = [
        *_find_summary_contributions(breakdown),
        *_find_feature_contributions(message, extractor.rules, breakdown),
    ]
    return _select_top_contributions(contributions)


def get_rule_weights(classifier: SpamClassifier, rules: Sequence[Rule]) -> dict[str, float]:
    """Return the log-likelihood ratio of each signal and rule, by its description."""
    descriptions = [
        *(signal.description for signal in SIGNAL_INDICES),
        *(rule.description for rule in rules),
    ]
    indices = [*SIGNAL_INDICES.values(), *_get_rule_indices(rules).tolist()]
    return dict(zip(descriptions, classifier.get_likelihood_ratios(indices), strict=True))


def _find_summary_contributions(breakdown: ScoreBreakdown) -> Iterator[FeatureContribution]:
    pretrained, near_duplicate = (
        float(breakdown.pretrained.sum()),
        breakdown.near_duplicate_adjustment,
    )
    yield FeatureContribution(
        FeatureType.PRETRAINED,
        Text("reads like common spam")
        if pretrained > 0
        else Text("reads like an ordinary receipt or letter"),
        pretrained,
    )
    yield FeatureContribution(
        FeatureType.SIGNAL,
        Text("is nearly the same as mail marked as spam")
        if near_duplicate > 0
        else Text("is nearly the same as mail marked as good"),
        near_duplicate,
    )
    yield FeatureContribution(
        FeatureType.SIGNAL,
        Text("part of it is like spam by itself"),
        breakdown.multi_instance_adjustment,
    )


def _find_feature_contributions(
    message: Message, rules: Sequence[Rule], breakdown: ScoreBreakdown
) -> Iterator[FeatureContribution]:
    def get_weights(namespace: Namespace, strings: Sequence[str]) -> list[float]:
        return [
            *map(float, _get_feature_weights(breakdown, get_string_indices(namespace, strings)))
        ]

    text, subject = get_classified_text(message), read_sender_headers(message).subject
    yield from _find_word_contributions(
        FeatureType.WORD, text, (Namespace.WORDS, Namespace.BIGRAMS), breakdown
    )
    yield from _find_word_contributions(
        FeatureType.SUBJECT, subject, (Namespace.SUBJECT,) * 2, breakdown
    )
    sender_weight = breakdown.contributions[
        get_namespaces(breakdown.indices) == Namespace.SENDER
    ].sum()
    yield FeatureContribution(
        FeatureType.SENDER, message.sender or message.sender_name, float(sender_weight)
    )
    for name, _ in message.attachments:
        weights = get_weights(Namespace.STRUCTURE, get_attachment_codes(name))
        yield FeatureContribution(FeatureType.ATTACHMENT, name, sum(weights))
    hosts = [host for host in get_link_hosts(message) if not _is_public_suffix(host)]
    for host, weight in zip(hosts, get_weights(Namespace.LINK_HOSTS, hosts), strict=True):
        yield FeatureContribution(FeatureType.LINK, host, weight)
    for rule, weight in zip(
        rules, _get_feature_weights(breakdown, _get_rule_indices(rules)), strict=True
    ):
        yield FeatureContribution(FeatureType.RULE, rule.description, float(weight))
    # A signal is shown only if its weight has the sign that its description implies.
    signal_weights = _get_feature_weights(breakdown, np.array([*SIGNAL_INDICES.values()]))
    for signal, weight in zip(SIGNAL_INDICES, signal_weights, strict=True):
        if (weight < 0) == signal.indicates_ham:
            yield FeatureContribution(FeatureType.RULE, signal.description, float(weight))


def _get_rule_indices(rules: Sequence[Rule]) -> NDArray[np.int64]:
    return get_string_indices(Namespace.USER_RULES, [*map(get_rule_code, rules)])


def _get_feature_weights(breakdown: ScoreBreakdown, indices: NDArray[np.int64]) -> Floats:
    """Return 0 for each feature that was not scored."""
    positions = np.searchsorted(breakdown.indices, indices)
    is_present = np.isin(indices, breakdown.indices)
    return np.asarray(is_present * np.pad(breakdown.contributions, (0, 1)).take(positions))


def _find_word_contributions(
    feature_type: FeatureType,
    text: str,
    namespaces: tuple[Namespace, Namespace],
    breakdown: ScoreBreakdown,
) -> Iterator[FeatureContribution]:
    """Yield each content word, or its bigram if both are content words and that weighs more."""
    tokens = hashing.tokenize_texts([text])
    word_weights = _get_feature_weights(
        breakdown, map_to_indices(namespaces[0], tokens.hash_words().values)
    )
    bigram_weights = _get_feature_weights(
        breakdown, map_to_indices(namespaces[1], tokens.hash_bigrams().values)
    )
    spans = list(zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True))
    is_unspaced = [*tokens.is_unspaced.tolist(), False]
    is_content = [*(is_content_word(text[start:end]) for start, end in spans), False]
    for index, (start, _) in enumerate(spans):
        is_pair = is_unspaced[index] and is_unspaced[index + 1]
        is_pair = is_pair and not _HIRAGANA.search(text[start : spans[index + 1][1]])
        if is_pair or is_content[index]:
            is_bigram = is_content[index + 1] and abs(bigram_weights[index]) > abs(
                word_weights[index]
            )
            end = spans[index + bool(is_pair or is_bigram)][1]
            yield FeatureContribution(
                feature_type,
                " ".join(text[start:end].split()),
                float(word_weights[index] + bigram_weights[index]),
            )


def _select_top_contributions(contributions: Iterable[FeatureContribution]) -> TopContributions:
    """Select the strongest contributions of each class, at most one per word stem or domain."""
    ranked = sorted(
        set(contributions),
        key=lambda contribution: (
            -abs(contribution.weight),
            contribution.feature_type,
            contribution.text,
        ),
    )
    by_class: tuple[list[FeatureContribution], list[FeatureContribution]] = ([], [])
    by_stem: dict[str, FeatureContribution] = {}
    for contribution in ranked:
        selected = by_class[contribution.weight < 0]
        max_type_count = (
            _MAX_CONTRIBUTIONS_PER_CLASS
            if contribution.feature_type in _WORD_FEATURE_TYPES
            else _MAX_CONTRIBUTIONS_PER_TYPE
        )
        type_count = sum(other.feature_type is contribution.feature_type for other in selected)
        is_full = len(selected) >= _MAX_CONTRIBUTIONS_PER_CLASS or type_count >= max_type_count
        is_leading_class = (contribution.weight < 0) == (ranked[0].weight < 0)
        is_required = is_leading_class and len(selected) < _MIN_LEADING_CONTRIBUTIONS
        relative_minimum = 0 if is_required else _MIN_RELATIVE_WEIGHT * abs(ranked[0].weight)
        if (
            not contribution.text
            or abs(contribution.weight) <= max(_MIN_WEIGHT, relative_minimum)
            or is_full
        ):
            continue
        stems = _get_stems(contribution)
        if not any(
            _is_redundant_or_contradictory(contribution, by_stem[stem])
            for stem in stems & by_stem.keys()
        ):
            selected.append(contribution)
            by_stem |= dict.fromkeys(stems, contribution)
    return TopContributions(*map(tuple, by_class))


def _is_public_suffix(host: str) -> bool:
    return get_organizational_domain(f"any.{host}") == f"any.{host}"


def _get_stems(contribution: FeatureContribution) -> set[str]:
    if (
        contribution.feature_type in _WORD_FEATURE_TYPES
        and min(contribution.text) > _FIRST_UNSPACED_CHARACTER
    ):
        return set(contribution.text)  # character pairs overlap
    if contribution.feature_type in _WORD_FEATURE_TYPES:
        return {word[:_STEM_LENGTH] for word in _LETTERS.findall(contribution.text.casefold())}
    if contribution.feature_type in (FeatureType.SENDER, FeatureType.LINK):
        return {
            get_organizational_domain(get_address_domain(contribution.text)).partition(".")[0][
                :_STEM_LENGTH
            ]
        }
    return set()


def _is_redundant_or_contradictory(
    contribution: FeatureContribution, other: FeatureContribution
) -> bool:
    is_same_type = contribution.feature_type is other.feature_type or {
        contribution.feature_type,
        other.feature_type,
    }.issubset(_WORD_FEATURE_TYPES)
    return is_same_type or (contribution.weight < 0) != (other.weight < 0)
