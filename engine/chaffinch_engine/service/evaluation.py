"""Exposes corpus evaluation to the front ends, which may import only this package."""

from chaffinch_engine.evaluation.corpus import evaluate_corpus, read_index

__all__ = ["evaluate_corpus", "read_index"]
