"""The public and the fictional mail that the pretrained model is fitted to, by source."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from chaffinch_engine.classifier.features.batch import FeatureBatch
from chaffinch_engine.classifier.features.extraction import FeatureExtractor
from chaffinch_engine.classifier.features.namespaces import FEATURE_COUNT, Namespace
from chaffinch_engine.classifier.training.dataset import binarize_matrix, create_matrix
from chaffinch_engine.mail.domains import get_address_domain
from chaffinch_engine.mail.message import Message, create_stub_message
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message

FICTIONAL_DIRECTORY = Path(__file__).parent / "mail"

_TEXT_ONLY_SOURCES = frozenset({"spanish", "portuguese", "mathematics", "standards"})
_MAX_SPAM_SIMILARITY = 0.5  # Jaccard, of bigrams


class Document(NamedTuple):
    message: Message
    author: str  # the address or, for an organisation, the domain
    raw: bytes = b""
    relay: str = ""  # the platform whose boilerplate wraps the text


class Source(NamedTuple):
    name: str
    is_spam: bool
    documents: Sequence[Document]
    has_real_headers: bool = True
    is_fictional: bool = False

    def limit_per_author(self, max_count: int) -> Source:
        counts: Counter[str] = Counter()
        documents = []
        for document in self.documents:
            counts[document.author] += 1
            if counts[document.author] <= max_count:
                documents.append(document)
        return self._replace(documents=documents)


def read_public_sources(mail_directory: Path) -> list[Source]:
    """`mail_directory` holds `sources` and `present-day`. Spam is without near-duplicates."""
    present_day = mail_directory / "present-day"
    spam = {path.name: [path] for path in sorted((mail_directory / "sources/spam").iterdir())}
    spam["osst"] = sorted(present_day.glob("*/spam"))
    ham = {
        path.name: [path] for path in sorted((mail_directory / "sources/correspondence").iterdir())
    }
    ham["usrp"] = sorted(present_day.glob("*/correspondence"))
    ham |= {f"organisations-{part}": [present_day / part / "wanted"] for part in ("learn", "check")}
    spam_sources = [
        Source(f"{name}-spam", True, _read_files(paths)) for name, paths in spam.items()
    ]
    return [
        *_remove_near_duplicates(spam_sources),
        *(
            Source(name, False, _read_files(paths), name not in _TEXT_ONLY_SOURCES)
            for name, paths in ham.items()
        ),
    ]


def read_fictional_sources() -> list[Source]:
    entries = [*read_entries(sorted(FICTIONAL_DIRECTORY.glob("*.toml")))]
    return [
        Source(
            "fictional-spam" if is_spam else "fictional",
            is_spam,
            [
                _to_document(entry)
                for entry in entries
                if entry["kind"].startswith("scam-") == is_spam
            ],
            has_real_headers=False,
            is_fictional=True,
        )
        for is_spam in (True, False)
    ]


def read_entries(paths: Iterable[Path]) -> Iterator[dict[str, Any]]:
    for path in paths:
        yield from tomllib.loads(path.read_text(encoding="utf-8"))["mail"]


def _to_document(entry: Mapping[str, str]) -> Document:
    message = replace(create_stub_message(subject=entry["subject"]), text=entry["text"])
    return Document(message, entry["from"], relay=entry.get("relay", ""))


def _read_files(directories: Iterable[Path]) -> list[Document]:
    documents = []
    for directory in directories:
        for path in sorted(directory.iterdir()):
            message = parse_message(truncate_message(raw := path.read_bytes()))
            author = (
                get_address_domain(message.sender) if directory.name == "wanted" else message.sender
            )
            documents.append(Document(message, author, raw))
    return documents


def _remove_near_duplicates(sources: Sequence[Source]) -> list[Source]:
    """Deduplicate across sources, retaining a campaign's first message in the smallest source."""
    sources = sorted(sources, key=lambda source: len(source.documents))
    messages = [document.message for source in sources for document in source.documents]
    batch = FeatureBatch(FeatureExtractor(frozenset()).extract_batch(messages))
    matrix = binarize_matrix(create_matrix(batch, batch.indices, FEATURE_COUNT))
    matrix = matrix[:, np.unique(batch.indices[batch.get_positions(Namespace.BIGRAMS)])]
    overlaps, sizes = (matrix @ matrix.T).toarray(), batch.sizes[:, Namespace.BIGRAMS]
    is_similar = overlaps > _MAX_SPAM_SIMILARITY * (sizes[:, None] + sizes - overlaps)
    is_duplicate = iter(np.tril(is_similar, -1).any(axis=1))
    return [
        source._replace(
            documents=[document for document in source.documents if not next(is_duplicate)]
        )
        for source in sources
    ]
