"""Entry point of the worker process. `sys.argv[1]` is the job's name."""

import os
import sys
from contextlib import closing
from pathlib import Path

from chaffinch_engine.store import Store
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.types.startup import optimize_short_lived_process
from chaffinch_engine.verdicts.trainer import Trainer
from chaffinch_engine.verdicts.worker import Job


def perform_job(data_directory: Path, job: Job) -> None:
    store = Store(data_directory)
    with closing(store.database):
        trainer = Trainer(store, ModelCache(store))
        if job is Job.RETRAIN:
            trainer.retrain()
        else:
            trainer.refresh_review_queue()


if __name__ == "__main__":
    optimize_short_lived_process()
    perform_job(Path(os.environ["CHAFFINCH_HOME"]), Job(sys.argv[1]))
