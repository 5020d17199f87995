"""Import and classification of message files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import batched, chain, islice
from pathlib import Path

from chaffinch_engine.classifier.features.extraction import (
    BATCH_SIZE,
    FeatureExtractor,
    FeatureVector,
)
from chaffinch_engine.mail.client_flags import SPAM_LABELS, TRASH_LABELS, parse_gmail_labels
from chaffinch_engine.mail.digest_header import parse_digest_header
from chaffinch_engine.mail.files import (
    STANDARD_INPUT,
    SavedMessage,
    UnreadFile,
    find_messages,
    read_entry,
    read_messages,
)
from chaffinch_engine.mail.identity import compute_identity
from chaffinch_engine.mail.message import Message
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import MAX_READ_BYTES, needs_extended_fetch, truncate_message
from chaffinch_engine.store import Store
from chaffinch_engine.store.messages import MessageRecord
from chaffinch_engine.store.retention import MAX_EXAMPLE_COUNT
from chaffinch_engine.training.bundled import create_extractor
from chaffinch_engine.training.parallel import map_in_chunks
from chaffinch_engine.types.classification import ClassificationResult, Explanation
from chaffinch_engine.types.errors import ChaffinchError, UnreadableMessageError
from chaffinch_engine.types.labels import Label, LabelSource, Verdict
from chaffinch_engine.types.status import ProgressCallback
from chaffinch_engine.types.text import Text
from chaffinch_engine.verdicts.classification_service import ClassificationService
from chaffinch_engine.verdicts.message_classifier import UNREADABLE_RESULT, apply_user_label

_MESSAGES_PER_TRANSACTION = 512
_MIN_PRELOAD_SOURCE_COUNT = 48  # for fewer, querying each sender is faster than loading all
_SMALL_FILE_BYTES = 4 * MAX_READ_BYTES


def import_files(
    store: Store,
    feature_cache: dict[int, FeatureVector] | None,
    spam: Sequence[Path],
    ham: Sequence[Path],
    progress: ProgressCallback,
) -> tuple[int, int, int]:
    """Return the spam, ham and unreadable counts. Add feature vectors to `feature_cache`."""
    _require_readable([*spam, *ham])
    imported_ids: dict[bool, set[int]] = {True: set(), False: set()}
    unreadable_count = processed_count = 0
    sources = (
        (is_spam, str(path), source)
        for is_spam, paths in ((True, spam), (False, ham))
        for path in paths
        for source in _find_sources(path)
    )
    extractor = None if feature_cache is None else create_extractor(store.rules.get_weighted())
    examples = map_in_chunks(partial(_prepare_examples, extractor), sources)
    with store.database.use_bulk_cache():
        for batch in batched(examples, _MESSAGES_PER_TRANSACTION, strict=False):
            processed_count += len(batch)
            unreadable_count += batch.count(None)
            with store.transaction():
                for is_spam, record, features in filter(None, batch):
                    message_id = store.messages.put(record, store.get_time(), imported=True)
                    store.labels.put(message_id, Label(is_spam, LabelSource.USER))
                    imported_ids[is_spam].add(message_id)
                    if (
                        features
                        and feature_cache is not None
                        and len(feature_cache) < MAX_EXAMPLE_COUNT
                    ):
                        feature_cache[message_id] = features
            progress(processed_count, 0)
        store.retention.enforce_limits()
    return len(imported_ids[True] - imported_ids[False]), len(imported_ids[False]), unreadable_count


def classify_files(
    store: Store, classification: ClassificationService, paths: Sequence[Path]
) -> Iterator[tuple[str, ClassificationResult]]:
    sources = ((str(path), source) for path in paths for source in _find_sources(path))
    first_sources = list(islice(sources, _MIN_PRELOAD_SOURCE_COUNT))
    if len(first_sources) < _MIN_PRELOAD_SOURCE_COUNT:
        results: Iterable[tuple[str, ClassificationResult, str]] = _classify_chunk(
            classification.classify_messages, first_sources
        )
    else:
        classify_chunk = partial(_classify_chunk, classification.create_classifier())
        results = map_in_chunks(classify_chunk, chain(first_sources, sources))
    for name, result, spam_identity in results:
        yield (
            name,
            apply_user_label(result, _find_label(store, spam_identity) if spam_identity else None),
        )


def explain_file(store: Store, classification: ClassificationService, path: Path) -> Explanation:
    messages = list(islice(read_messages(path), 2))
    if len(messages) != 1:
        cause = (
            Text("{path} holds several messages.", path=path)
            if messages
            else Text("{path} holds no message.", path=path)
        )
        raise ChaffinchError(cause, Text("Name one, as `classify` prints it."))
    truncated_message = truncate_message(messages[0][1])
    return classification.explain_message(
        parse_message(truncated_message), _find_label(store, compute_identity(truncated_message))
    )


def _find_label(store: Store, message_identity: str) -> Label | None:
    message_id = store.messages.find_id_by_identity(message_identity)
    return None if message_id is None else store.labels.get(message_id)


def _require_readable(paths: Sequence[Path]) -> None:
    """Check all `paths` first, so that a mistyped path does not cause a partial import."""
    for path in paths:
        is_piped = str(path) == STANDARD_INPUT or path.is_fifo() or path.is_char_device()
        if not is_piped:  # a pipe can be read only once
            next(read_messages(path), None)


def _find_sources(path: Path) -> Iterator[SavedMessage | UnreadFile]:
    """Yield small files unopened, for the workers to read. Split large ones, which may be mbox."""
    for source in find_messages(path):
        if isinstance(source, UnreadFile) and source.size <= _SMALL_FILE_BYTES:
            yield source
        else:
            yield from map(_truncate_raw, read_entry(source))


def _truncate_raw(saved: SavedMessage) -> SavedMessage:
    """Truncate `saved.raw` to limit the memory used by queued messages."""
    if len(saved.raw) <= _SMALL_FILE_BYTES or needs_extended_fetch(saved.raw):
        return saved
    return saved._replace(raw=saved.raw[:_SMALL_FILE_BYTES])


def _parse_batch(batch: Sequence[SavedMessage]) -> list[tuple[bytes, Message] | None]:
    """Return (truncated message, parsed message) pairs, and None for an unreadable message."""
    # Finishing each step for the whole batch keeps its code in the CPU cache, and saves a tenth.
    truncated_messages = [_try_truncate_message(saved.raw) for saved in batch]
    return [
        (truncated, parse_message(truncated)) if truncated else None
        for truncated in truncated_messages
    ]


def _try_truncate_message(raw: bytes) -> bytes | None:
    with suppress(UnreadableMessageError):
        return truncate_message(raw)
    return None


def _should_import(saved: SavedMessage, is_spam: bool, path_argument: str) -> bool:
    """Filter by Gmail labels: a Takeout mbox mixes spam, trash and ham, or has a label's name."""
    if saved.is_deleted or parse_digest_header(saved.raw):
        return False
    if saved.name == path_argument or not (labels := parse_gmail_labels(saved.raw)):
        return True
    if is_spam:
        return not labels.isdisjoint(
            {*SPAM_LABELS, Path(path_argument).name.lower().partition(".mbox")[0]}
        )
    return labels.isdisjoint(SPAM_LABELS) and labels.isdisjoint(TRASH_LABELS)


def _prepare_examples(
    extractor: FeatureExtractor | None, chunk: list[tuple[bool, str, SavedMessage | UnreadFile]]
) -> list[tuple[bool, MessageRecord, FeatureVector | None] | None]:
    """Return None for an unreadable message. Features are None if `extractor` is None."""
    labelled_messages = (
        (is_spam, saved)
        for is_spam, path_argument, source in chunk
        for saved in read_entry(source)
        if _should_import(saved, is_spam, path_argument)
    )
    examples: list[tuple[bool, MessageRecord, FeatureVector | None] | None] = []
    for batch in batched(labelled_messages, BATCH_SIZE, strict=False):
        parsed_batch = _parse_batch([saved for _, saved in batch])
        messages = [parsed[1] for parsed in parsed_batch if parsed]
        features = iter(extractor.extract_batch(messages) if extractor else ())
        examples += [
            parsed and (is_spam, MessageRecord.from_message(*parsed), next(features, None))
            for (is_spam, _), parsed in zip(batch, parsed_batch, strict=True)
        ]
    return examples


def _classify_chunk(
    classifier: Callable[[list[Message]], list[ClassificationResult]],
    chunk: list[tuple[str, SavedMessage | UnreadFile]],
) -> list[tuple[str, ClassificationResult, str]]:
    """Return (name, result, identity). Identity is set only for spam, to look up a ham label."""
    saved_messages = (
        saved
        for path_argument, source in chunk
        for saved in read_entry(source)
        if saved.should_include(path_argument)
    )
    results = []
    for batch in batched(saved_messages, BATCH_SIZE, strict=False):
        parsed_batch = _parse_batch(batch)
        batch_results = iter(classifier([parsed[1] for parsed in parsed_batch if parsed]))
        for saved, parsed in zip(batch, parsed_batch, strict=True):
            result = next(batch_results) if parsed else UNREADABLE_RESULT
            is_spam = result.verdict is Verdict.SPAM
            results.append(
                (saved.name, result, compute_identity(parsed[0]) if parsed and is_spam else "")
            )
    return results
