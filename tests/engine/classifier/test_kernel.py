import pytest

from chaffinch_engine.classifier.training import regression
from chaffinch_engine.classifier.training.trainer import train_classifier
from chaffinch_engine.training.bundled import load_pretrained_model
from tests.support.classifier import make_training_examples


def test_gram_matrix_and_sparse_design_give_the_same_scores(monkeypatch):
    examples = [*make_training_examples()[::4]] * 2  # duplicates make the Gram matrix singular
    vectors = [example.vector for example in make_training_examples()]

    def compute_scores():
        result = train_classifier(examples, pretrained=load_pretrained_model())
        return [*result.held_out_scores, *result.classifier.score_batch(vectors)]

    kernel_scores = compute_scores()
    monkeypatch.setattr(regression, "_MAX_KERNEL_ROW_COUNT", -1)
    assert kernel_scores == pytest.approx(compute_scores(), abs=0.01)
