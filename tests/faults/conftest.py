import pytest

from chaffinch_engine.store import Store
from chaffinch_engine.verdicts.trainer import Trainer


@pytest.fixture(autouse=True)
def disabled_fsync(monkeypatch):
    """No test here simulates power loss, so commits skip fsync. Subprocesses still fsync."""
    monkeypatch.setitem(Store.__init__.__kwdefaults__, "durable", False)


@pytest.fixture
def disabled_retraining(monkeypatch):
    """For protocol tests: the classifier is never retrained."""
    monkeypatch.setattr(Trainer, "retrain_if_due", lambda *_: False)
