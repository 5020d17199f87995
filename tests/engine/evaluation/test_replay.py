from contextlib import ExitStack, closing
from itertools import pairwise

import pytest

from chaffinch_engine.evaluation import replay as replay_module
from chaffinch_engine.evaluation.corpus import create_drift_order
from chaffinch_engine.evaluation.mailbox import SimulatedMailbox
from chaffinch_engine.evaluation.metrics import compute_metrics
from chaffinch_engine.evaluation.replay import Replay
from chaffinch_engine.types.labels import LabelSource, Verdict
from chaffinch_engine.types.probability import DEFAULT_THRESHOLD
from chaffinch_engine.types.settings import DEFAULT_METHODS, LearningMethod
from chaffinch_engine.types.simulation import Metrics, Prediction, SimulatedUser
from tests.support.classifier import extract_raw_features
from tests.support.mail import make_ham, make_near_duplicate, make_spam

METHODS_WITHOUT_PRETRAINED = DEFAULT_METHODS - {LearningMethod.PRETRAINED}


@pytest.fixture
def replay_factory(tmp_path_factory):
    with ExitStack() as mailboxes:

        def run_replay(
            count=60,
            methods=METHODS_WITHOUT_PRETRAINED,
            threshold=DEFAULT_THRESHOLD,
            **user_options,
        ):
            mailbox = SimulatedMailbox(tmp_path_factory.mktemp("replay"), methods)
            mailboxes.enter_context(closing(mailbox)).store.settings.put("threshold", threshold)
            replay = Replay(mailbox, SimulatedUser(**user_options), count)
            for index in range(count):
                replay.deliver_message(
                    (make_ham if index % 2 else make_spam)(index // 2), index % 2 == 0
                )
            return replay

        yield run_replay


def test_message_is_scored_before_it_is_labelled(replay_factory):
    as_spam, as_ham = replay_factory(4), replay_factory(4)
    for replay, is_spam in ((as_spam, True), (as_ham, False)):
        replay.deliver_message(make_spam(99), is_spam)
        replay.deliver_message(make_near_duplicate(make_spam(99)), is_spam)
    assert as_spam.outcomes[-2].log_odds == as_ham.outcomes[-2].log_odds
    assert as_spam.outcomes[-1].log_odds > as_ham.outcomes[-1].log_odds


def test_verdicts_are_unsure_until_model_is_ready(replay_factory):
    outcomes = replay_factory(80).outcomes
    assert {outcome.verdict for outcome in outcomes[:20]} == {Verdict.UNSURE}
    metrics = compute_metrics(outcomes[60:])
    assert metrics.recall > 0.8
    assert metrics.false_positive_rate == 0


def test_delay_postpones_labels(replay_factory):
    assert list(replay_factory(20, label_delay=15).get_labels()) == list(range(5))


def test_partial_labels_are_independent_of_methods(replay_factory):
    labels = replay_factory(30, label_fraction=0.3).get_labels()
    assert 4 < len(labels) < 15
    assert replay_factory(30, methods=frozenset(), label_fraction=0.3).get_labels() == labels


def test_only_mistakes_labels_only_wrong_verdicts(replay_factory):
    replay = replay_factory(labels_errors_only=True)
    labels = replay.get_labels()
    assert 20 <= len(labels) < 60
    for index, (is_spam, _, verdict) in enumerate(replay.outcomes):
        assert (index in labels) != (verdict is (Verdict.SPAM if is_spam else Verdict.HAM))


def test_noise_flips_fraction_of_labels(replay_factory):
    labels = replay_factory(20, noise_rate=0.4).get_labels()
    assert 3 < sum(label.is_spam != (index % 2 == 0) for index, label in labels.items()) < 13


@pytest.mark.parametrize("methods", [frozenset(), frozenset({LearningMethod.ACTIVE_LEARNING})])
def test_question_budget_is_fully_used(replay_factory, methods):
    replay = replay_factory(methods=methods, label_fraction=0, query_budget=15)
    assert replay.click_count == len(replay.get_labels()) == 15


def test_group_labels_make_model_ready_with_fewer_clicks(replay_factory):
    without_groups = replay_factory(
        160,
        METHODS_WITHOUT_PRETRAINED - {LearningMethod.CAMPAIGNS},
        label_fraction=0,
        query_budget=10,
    )
    assert not without_groups.mailbox.model_cache.get_readiness().is_ready
    replay = replay_factory(160, label_fraction=0, query_budget=10)
    assert replay.mailbox.model_cache.get_readiness().is_ready
    assert all(label.is_spam == (index % 2 == 0) for index, label in replay.get_labels().items())


def test_self_training_waits_for_grace_period(replay_factory, monkeypatch):
    monkeypatch.setattr(replay_module, "MESSAGES_PER_WEEK", 50)
    labels = replay_factory(150, label_fraction=0.4).get_labels()
    adopted = [index for index, label in labels.items() if label.source is LabelSource.SELF_TRAINED]
    assert adopted
    assert max(adopted) < 150 - 50
    assert all(labels[index].is_spam == (index % 2 == 0) for index in adopted)


def test_threshold_changes_only_when_user_accepts_suggestions(replay_factory):
    replay = replay_factory(100, threshold=0.001)
    assert replay.mailbox.store.settings.get("threshold") == 0.001
    replay.user = SimulatedUser(false_positive_cost=50)
    replay.deliver_message(make_ham(99), False)
    assert replay.mailbox.store.settings.get("threshold") >= 0.5


def test_drift_groups_spam_by_cluster_and_preserves_ham_indices():
    order = create_drift_order(
        {2 * index: extract_raw_features(make_spam(index)) for index in range(48)}, 96, seed=0
    )
    assert sorted(order) == list(range(96))
    assert order[1::2] == list(range(1, 96, 2))
    template_ids = [index // 2 % 8 for index in order[::2]]
    assert sum(previous == current for previous, current in pairwise(template_ids)) > 24


def test_metrics_match_expected_values_and_require_both_classes():
    spam_outcomes = [Prediction(True, 5, Verdict.SPAM), Prediction(True, 0, Verdict.UNSURE)]
    ham_outcomes = [Prediction(False, 3, Verdict.SPAM), *[Prediction(False, -5, Verdict.HAM)] * 199]
    metrics = compute_metrics(spam_outcomes + ham_outcomes)
    assert metrics == Metrics(pytest.approx(1 / 400), 0.5, 0, 1 / 200, 0.5, 1 / 202)
    assert compute_metrics(spam_outcomes) is compute_metrics([]) is None
