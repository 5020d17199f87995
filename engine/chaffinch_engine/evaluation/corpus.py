"""Evaluates a new classifier on a labelled corpus, optionally with simulated concept drift."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from itertools import batched
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from chaffinch_engine.classifier.features.extraction import FeatureVector
from chaffinch_engine.classifier.features.similarity import compute_embeddings
from chaffinch_engine.evaluation.mailbox import SimulatedMailbox
from chaffinch_engine.evaluation.metrics import WARM_UP_COUNT, compute_metrics
from chaffinch_engine.evaluation.replay import Replay
from chaffinch_engine.mail.charsets import decode_text
from chaffinch_engine.mail.files import read_messages
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import normalize_line_endings, truncate_message
from chaffinch_engine.training.bundled import create_extractor
from chaffinch_engine.training.settings import read_settings
from chaffinch_engine.types.errors import ChaffinchError, UnreadableMessageError
from chaffinch_engine.types.labels import LabelSource
from chaffinch_engine.types.probability import DEFAULT_THRESHOLD
from chaffinch_engine.types.settings import LearningMethod
from chaffinch_engine.types.simulation import EvaluationResult, SimulatedUser

_DRIFT_CLUSTER_COUNT = 8


def create_drift_order(
    spam_vectors: Mapping[int, FeatureVector], message_count: int, seed: int
) -> list[int]:
    """Return a permutation of `range(message_count)` that moves only the keys of `spam_vectors`."""
    from sklearn.cluster import MiniBatchKMeans

    order = np.arange(message_count)
    if len(spam_vectors) > _DRIFT_CLUSTER_COUNT:
        spam_indices = np.array(list(spam_vectors))
        cluster_ids = MiniBatchKMeans(_DRIFT_CLUSTER_COUNT, random_state=seed).fit_predict(
            compute_embeddings(list(spam_vectors.values()))
        )
        order[spam_indices] = spam_indices[np.argsort(cluster_ids, kind="stable")]
    return [int(index) for index in order]


_CHUNK_SIZE = 128


def evaluate_corpus(
    index_path: Path,
    methods: frozenset[LearningMethod],
    user: SimulatedUser,
    *,
    threshold: float | None = None,
    drift: bool = False,
    seed: int = 0,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> EvaluationResult:
    is_spam, paths = read_index(index_path)
    order: Sequence[int] = range(len(paths))
    if drift:
        spam_indices = [index for index in order if is_spam[index]]
        spam_vectors = zip(
            spam_indices, read_features([paths[index] for index in spam_indices]), strict=True
        )
        order = create_drift_order(
            {index: vector for index, vector in spam_vectors if vector}, len(paths), seed
        )
    unreadable_count = 0
    try:
        with (
            TemporaryDirectory(prefix="chaffinch-") as directory,
            closing(SimulatedMailbox(Path(directory), methods)) as mailbox,
        ):
            mailbox.store.settings.put("threshold", threshold or DEFAULT_THRESHOLD)
            replay = Replay(mailbox, user, len(paths), seed)
            for index in order:
                unreadable_count += (
                    replay.deliver_message(
                        read_first_message(paths[index]), is_spam[index]
                    ).message_id
                    is None
                )
                progress(len(replay.outcomes), len(paths))
            labels, threshold = replay.get_labels(), read_settings(mailbox.store).threshold
    except OSError as error:
        raise ChaffinchError.from_os_error(error) from error
    warm_up_count = WARM_UP_COUNT if len(paths) >= 2 * WARM_UP_COUNT else 0
    return EvaluationResult(
        predictions=tuple(
            outcome for _, outcome in sorted(zip(order, replay.outcomes, strict=True))
        ),
        warm_up_count=warm_up_count,
        metrics=compute_metrics(replay.outcomes[warm_up_count:]),
        unreadable_count=unreadable_count,
        click_count=replay.click_count,
        self_trained_count=sum(
            label.source is LabelSource.SELF_TRAINED for label in labels.values()
        ),
        threshold=threshold,
    )


def read_index(index_path: Path) -> tuple[list[bool], list[Path]]:
    """Return each listed message's label (True for spam) and path."""
    hint = "Each line must be `spam PATH` or `ham PATH`, with PATH relative to the index."
    try:
        text = decode_text(normalize_line_endings(index_path.read_bytes()))
    except OSError as error:
        raise ChaffinchError(f"Cannot read {index_path}: {error.strerror}.", hint) from error
    is_spam, paths = [], []
    for line_number, line in enumerate(text.split("\n"), 1):
        match line.strip().split(maxsplit=1):
            case [label, name] if label.lower() in ("spam", "ham"):
                path = index_path.parent / name.replace("\\", "/")
                if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
                    raise ChaffinchError(
                        f"Line {line_number} of {index_path}: no file {name!r}.", hint
                    )
                is_spam.append(label.lower() == "spam")
                paths.append(path)
            case [_, *_]:
                raise ChaffinchError(
                    f"Line {line_number} of {index_path} reads {line[:60]!r}.", hint
                )
    if not paths:
        raise ChaffinchError(f"{index_path} lists no messages.", hint)
    return is_spam, paths


def read_first_message(path: Path) -> bytes:
    with suppress(UnreadableMessageError):
        return next((raw for _, raw in read_messages(path)), b"")
    return b""


def read_features(paths: Sequence[Path]) -> Iterator[FeatureVector | None]:
    """Yield the features of each file's first message, or None if it is unreadable."""
    for chunk in batched(paths, _CHUNK_SIZE, strict=False):
        messages = {}
        for index, path in enumerate(chunk):
            with suppress(UnreadableMessageError):
                messages[index] = parse_message(truncate_message(read_first_message(path)))
        vectors = dict(
            zip(messages, create_extractor().extract_batch([*messages.values()]), strict=True)
        )
        yield from map(vectors.get, range(len(chunk)))
