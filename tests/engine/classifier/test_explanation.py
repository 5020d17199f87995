import pytest

from chaffinch_engine.types.classification import FeatureType, TopContributions
from chaffinch_engine.types.signals import Signal
from tests.support.classifier import (
    apply_corrections,
    explain_raw_message,
    extract_raw_features,
    make_example,
    make_training_examples,
    parse_raw_message,
    train_with_pretrained,
    train_without_pretrained,
)
from tests.support.mail import (
    add_auth_results,
    compose_message,
    make_ham,
    make_near_duplicate,
    make_spam,
)

TEXT_FEATURE_TYPES = (FeatureType.WORD, FeatureType.SUBJECT)


def test_contributions_quote_message_and_are_sorted_by_weight():
    classifier = train_without_pretrained()
    for n in range(100, 108):
        for raw, sign in ((make_spam(n), 1), (make_ham(n), -1)):
            parsed = parse_raw_message(raw)
            explanation = explain_raw_message(classifier, raw)
            contributions = explanation.for_spam if sign > 0 else explanation.for_ham
            weights = [sign * contribution.weight for contribution in contributions]
            assert weights == sorted(weights, reverse=True)
            assert weights[-1] > 0
            words = [
                contribution.text
                for contribution in contributions
                if contribution.feature_type is FeatureType.WORD
            ]
            assert words
            assert all(word in " ".join(parsed.text.split()) for word in words)


def test_explanation_includes_sender_link_and_chinese_words():
    def compose_advert(n):
        body = f"代开发票{n} http://deals.example/{n}" if n % 2 else f"你好{n}"
        return compose_message(
            f"通知{n}", body, "ads@deals.example" if n % 2 else f"a{n}@b.example"
        )

    classifier = train_without_pretrained(
        make_training_examples() + [make_example(compose_advert(n), True) for n in range(10)]
    )
    spam_contributions = explain_raw_message(
        classifier, compose_message("", "发票", "ads@deals.example")
    ).for_spam
    assert (FeatureType.SENDER, "ads@deals.example") in [
        (contribution.feature_type, contribution.text) for contribution in spam_contributions
    ]
    spam_contributions = explain_raw_message(
        classifier, compose_message("", "开发票 http://deals.example/x")
    ).for_spam
    assert (FeatureType.LINK, "deals.example") in [
        (contribution.feature_type, contribution.text) for contribution in spam_contributions
    ]
    assert any("发" in contribution.text for contribution in spam_contributions)


def test_contributions_are_bounded_disjoint_and_exclude_stop_words():
    classifier = train_without_pretrained()
    for n in range(100, 108):
        mixed = parse_raw_message(make_ham(n)).text + parse_raw_message(make_spam(n)).text
        explanation = explain_raw_message(
            classifier, compose_message(parse_raw_message(make_spam(n)).subject, mixed)
        )
        word_sets = [
            {
                word
                for contribution in contributions
                if contribution.feature_type in TEXT_FEATURE_TYPES
                for word in contribution.text.lower().split()
            }
            for contributions in (explanation.for_spam, explanation.for_ham)
        ]
        assert any(word_sets) and word_sets[0].isdisjoint(word_sets[1])
        assert {"the", "and", "a", "your", "with", "that"}.isdisjoint(word_sets[0] | word_sets[1])
        all_contributions = [*explanation.for_spam, *explanation.for_ham]
        assert len(all_contributions) <= 12
        assert not [
            contribution for contribution in all_contributions if "headers" in contribution.text
        ]


def test_warning_signals_are_never_listed_as_ham_contributions():
    def compose_tracked_message(n):
        html = f'<a href="http://clicks.example/{n}">http://club.example</a> Minutes {n}'
        return add_auth_results(compose_message(f"Minutes {n}", "Minutes", html=html), "fail")

    classifier = train_without_pretrained(
        make_training_examples()
        + [make_example(compose_tracked_message(n), False) for n in range(20)]
    )

    warnings = {Signal.AUTHENTICATION_FAILURE.description, Signal.MISMATCHED_LINK.description}
    ham_contributions = explain_raw_message(classifier, compose_tracked_message(21)).for_ham
    assert ham_contributions
    assert not [contribution for contribution in ham_contributions if contribution.text in warnings]


def test_explanation_omits_kana_endings_overlaps_and_public_suffixes():
    def compose_advert(n):
        return compose_message("", f"お問い合わせ 会員情報更新 http://shop{n}.co.jp/")

    classifier = train_without_pretrained(
        make_training_examples() + [make_example(compose_advert(n), True) for n in range(10)]
    )
    spam_contributions = explain_raw_message(classifier, compose_advert(11)).for_spam
    characters = "".join(
        contribution.text
        for contribution in spam_contributions
        if contribution.feature_type is FeatureType.WORD
    )
    assert (
        characters
        and len(characters) == len(set(characters))
        and not set(characters) & set("おいわせ")
    )
    assert "co.jp" not in [contribution.text for contribution in spam_contributions]


def test_near_duplicate_is_top_contribution():
    classifier = train_without_pretrained()
    classifier = apply_corrections(classifier, make_example(make_ham(104), True))
    assert (
        "nearly the same"
        in explain_raw_message(classifier, make_near_duplicate(make_ham(104))).for_spam[0].text
    )


def test_untrained_classifier_has_empty_explanation():
    assert explain_raw_message(train_without_pretrained([]), b"Subject: \n\n") == TopContributions()


@pytest.mark.parametrize("content_only", [False, True])
def test_score_breakdown_sums_to_score(content_only):
    classifier = apply_corrections(
        train_with_pretrained(make_training_examples()).classifier,
        make_example(make_ham(104), True),
    )
    padded = compose_message(
        body="\n".join(
            parse_raw_message(raw).text for raw in (make_spam(100), *map(make_ham, range(8)))
        )
    )
    for raw in (make_spam(100), make_ham(100), make_near_duplicate(make_ham(104)), padded):
        parts = classifier.break_down_score(extract_raw_features(raw), content_only)
        total = (
            parts.contributions.sum()
            + parts.intercept
            + parts.multi_instance_adjustment
            + parts.near_duplicate_adjustment
        )
        [score] = classifier.score_batch([extract_raw_features(raw)], [content_only])
        assert total == pytest.approx(score, abs=1e-3)
