import os
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from chaffinch_engine.store import Store
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.training.schedule import RetrainUrgency
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.verdicts import worker
from tests.support.waiting import wait_until


def test_job_on_large_store_succeeds_at_low_priority(tmp_path, monkeypatch):
    Store(tmp_path).database.close()
    monkeypatch.setattr(worker, "_LARGE_STORE_BYTES", 1000)
    existing_children = set(psutil.Process().children())

    with ThreadPoolExecutor() as executor:
        future = executor.submit(worker.Worker(tmp_path).run_job, worker.Job.RETRAIN)
        [process] = wait_until(lambda: set(psutil.Process().children()) - existing_children)
        wait_until(lambda: process.nice() >= max(10, os.nice(0)))
        future.result()

    assert ModelCache(Store(tmp_path)).get_retrain_urgency() is RetrainUrgency.NONE
    assert any((tmp_path / "model").iterdir())


def test_stop_kills_job_and_run_raises(tmp_path):
    Store(tmp_path).database.close()
    existing_children, job_runner = set(psutil.Process().children()), worker.Worker(tmp_path)

    with ThreadPoolExecutor() as executor:
        future = executor.submit(job_runner.run_job, worker.Job.RETRAIN)
        wait_until(lambda: set(psutil.Process().children()) - existing_children)
        wait_until(lambda: job_runner.stop() or future.done())
        with pytest.raises(ChaffinchError, match="exit status"):
            future.result()
