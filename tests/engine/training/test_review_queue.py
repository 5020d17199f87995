from chaffinch_engine.training.review_queue import TARGET_LOG_ODDS, select_question_indices
from tests.support.classifier import extract_raw_features
from tests.support.mail import make_ham, make_near_duplicate, make_spam


def test_most_uncertain_messages_are_selected():
    vectors = [extract_raw_features(make_ham(index)) for index in range(40)]
    scores = [-15.0, 15.0] * 20
    scores[7], scores[20] = TARGET_LOG_ODDS + 0.5, TARGET_LOG_ODDS
    assert select_question_indices(vectors, scores, 2) == [20, 7]


def test_only_one_near_duplicate_is_selected():
    duplicates = [
        extract_raw_features(make_near_duplicate(make_spam(0), index)) for index in range(6)
    ]
    others = [extract_raw_features(make_ham(index)) for index in range(8)]
    selected = select_question_indices(duplicates + others, [TARGET_LOG_ODDS] * 6 + [1.0] * 8, 4)
    assert len(set(selected)) == 4
    assert sum(index < 6 for index in selected) == 1


def test_selection_is_limited_by_pool_size_and_count():
    assert select_question_indices([], [], 10) == []
    assert select_question_indices([extract_raw_features(make_ham(0))], [0.0], 0) == []
    assert sorted(
        select_question_indices([extract_raw_features(make_ham(0))] * 3, [0.0] * 3, 10)
    ) == [0, 1, 2]
