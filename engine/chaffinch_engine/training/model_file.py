"""The model file: one memory-mapped NumPy record, described by a JSON record in the database."""

import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import BaseFileLock, FileLock
from isal import isal_zlib
from numpy.lib import format as npy_format

from chaffinch_engine.classifier.spam_classifier import MODEL_VERSION, SpamClassifier
from chaffinch_engine.store import Store
from chaffinch_engine.training.schedule import TrainingMetadata

_RECORD_VERSION = f"{MODEL_VERSION}.npy"  # the suffix identifies the file format


class ModelRecord(NamedTuple):
    """Stored as a JSON array, so the order of the fields is part of the format."""

    file_name: str
    checksum: int
    last_change: int  # ID of the last label change that the model includes
    metadata: TrainingMetadata


def create_lock(store: Store) -> BaseFileLock:
    """Hold from reading the examples until `remove_stale_files`, so the newest model wins."""
    return FileLock(store.data_directory / "model.lock", mode=0o600)


def read_record(store: Store) -> ModelRecord | None:
    """Return None if the record is missing or corrupt, or has another version."""
    match json.loads(store.model.get_record() or "null"):
        case [version, file_name, checksum, last_change, metadata] if version == _RECORD_VERSION:
            return ModelRecord(file_name, checksum, last_change, TrainingMetadata(*metadata))
    return None


def write_model(
    store: Store, classifier: SpamClassifier, last_change: int, metadata: TrainingMetadata
) -> ModelRecord:
    arrays = classifier.to_arrays()
    # A .npz file cannot be memory-mapped, so each array is a field of one structured scalar.
    dtype = np.dtype([(key, array.dtype, array.shape) for key, array in arrays.items()], align=True)
    model = np.zeros((), dtype)
    for key, array in arrays.items():
        model[key] = array
    _get_model_directory(store).mkdir(mode=0o700, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=_get_model_directory(store), suffix=".arrays")
    path = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            # `np.save` raises an OSError without errno when the disk is full.
            npy_format.write_array_header_1_0(file, npy_format.header_data_from_array_1_0(model))
            file.write(model.reshape(1).view(np.uint8).data)
    except OSError:
        path.unlink()
        raise
    return ModelRecord(path.name, _compute_checksum(path), last_change, metadata)


def publish_record(store: Store, record: ModelRecord) -> None:
    with store.transaction():
        store.model.put_record(json.dumps([_RECORD_VERSION, *record]).encode())
        store.labels.delete_changes(last_change_id=record.last_change)


def remove_stale_files(store: Store, record: ModelRecord) -> None:
    for path in _get_model_directory(store).glob("*.arrays"):
        if path.name != record.file_name:
            with suppress(OSError):  # Windows cannot delete a file that another process has mapped
                path.unlink()


def has_valid_checksum(store: Store, record: ModelRecord) -> bool:
    try:
        return _compute_checksum(_get_model_directory(store) / record.file_name) == record.checksum
    except OSError:
        return False


def load_model(store: Store, record: ModelRecord) -> SpamClassifier:
    model = np.asarray(np.load(_get_model_directory(store) / record.file_name, mmap_mode="r"))
    return SpamClassifier.from_arrays({key: model[key] for key in model.dtype.names or ()})


def _get_model_directory(store: Store) -> Path:
    return store.data_directory / "model"


def _compute_checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 18):
            checksum = isal_zlib.crc32(block, checksum)
    return checksum
