"""Reads the messages in a file, an mbox, a Maildir or a directory tree, and rejects non-mail."""

import bz2
import gzip
import io
import lzma
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from chaffinch_engine.mail.client_flags import (
    is_deleted_in_emlx,
    is_deleted_in_maildir,
    is_deleted_in_mbox,
)
from chaffinch_engine.mail.mbox import is_mbox, split_mbox
from chaffinch_engine.mail.truncation import MAX_FILE_BYTES
from chaffinch_engine.types.errors import ChaffinchError, UnreadableMessageError
from chaffinch_engine.types.text import Text

DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b\x08": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7z": lzma.open,
}

_UNPACK_HINT = Text("Unpack it, and give the mail that is in it.")
_EXPORT_HINT = Text("Export the mail as .eml or mbox files, and give those.")
_RETRAIN_HINT = Text(
    "Chaffinch learns from messages. Give the mail that the other filter learned from."
)
_UNSUPPORTED_FORMATS = [
    (rb"PK(?:\x03\x04|\x05\x06)", Text("{name} is a zip archive."), _UNPACK_HINT),
    (rb"(?s:.{257})ustar[\0 ]", Text("{name} is a tar archive."), _UNPACK_HINT),
    (rb"7z\xbc\xaf\x27\x1c", Text("{name} is a 7-Zip archive."), _UNPACK_HINT),
    (rb"Rar!\x1a\x07", Text("{name} is a RAR archive."), _UNPACK_HINT),
    (
        rb"\x28\xb5\x2f\xfd|\x04\x22\x4d\x18|\x1f\x9d",
        Text("{name} is compressed in a form not read here."),
        _UNPACK_HINT,
    ),
    (b"|".join(map(re.escape, DECOMPRESSORS)), Text("{name} is compressed twice."), _UNPACK_HINT),
    (rb"!BDN", Text("{name} is an Outlook data file."), _EXPORT_HINT),
    (
        rb"\xd0\xcf\x11\xe0",
        Text("{name} is an Outlook .msg file or another Office file."),
        _EXPORT_HINT,
    ),
    (rb"\xcf\xad\x12\xfe", Text("{name} is an Outlook Express folder."), _EXPORT_HINT),
    (
        rb"\x01{4}\r?\n|BABYL OPTIONS:",
        Text("{name} is a mailbox in MMDF or Babyl format."),
        _EXPORT_HINT,
    ),
    (
        rb"// <!-- <mdb:mork",
        Text("{name} is Thunderbird's index of a folder."),
        Text("Give the file without .msf."),
    ),
    (
        rb"SQLite format 3\0(?s:.{52})CHFB",
        Text("{name} is a Chaffinch backup."),
        Text("Restore it instead."),
    ),
    (
        rb"SQLite format 3\0|(?s:.{12})(?:b1\x05|a\x15\x06)\0",
        Text("{name} is a database."),
        _RETRAIN_HINT,
    ),
    (rb"\xfe\xed\xfa\xce", Text("{name} is Thunderbird's word list."), _RETRAIN_HINT),
    # A word and its counts on each line, as bogofilter and SpamBayes write them.
    (rb"(?:[!-\xff]{1,99}+(?: \d++){2,3}\r?\n){3}", Text("{name} is a word list."), _RETRAIN_HINT),
    (rb"\d++,\d++\r?\n.{1,99},\d+,\d+\r?\n", Text("{name} is a word list."), _RETRAIN_HINT),
    (
        rb"v\t\d\tdb_version|[\d. ]+non-token data",
        Text("{name} is SpamAssassin's word list."),
        _RETRAIN_HINT,
    ),
]
_UNSUPPORTED_SIGNATURE = re.compile(
    b"|".join(b"(%b)" % pattern for pattern, _, _ in _UNSUPPORTED_FORMATS)
)


def reject_unsupported_format(name: str, prefix: bytes) -> None:
    if match := _UNSUPPORTED_SIGNATURE.match(prefix):
        _, cause, hint = _UNSUPPORTED_FORMATS[(match.lastindex or 0) - 1]
        raise UnreadableMessageError(cause.format(name=name), hint)


STANDARD_INPUT = "-"

_PREFIX_BYTES = 64 * 1024  # most messages are shorter, and so need a single read
_EMLX_LENGTH = re.compile(rb"(\d{1,12}) *\r?\n")
_MBOX_POSITION = re.compile(r"(.+):([1-9][0-9]{0,11})", re.DOTALL)
# Metadata files that mail clients and file managers store beside messages.
_METADATA_FILE_NAME = re.compile(
    r"\..*|(?:dovecot[-.]|courierimap)(?!.*\.eml$).*|maildirfolder|maildirsize|subscriptions|table_of_contents"
    r"|thumbs\.db|desktop\.ini|__macosx|.*\.(?:msf|plist|emlxpart)",
    re.IGNORECASE,
)


class SavedMessage(NamedTuple):
    name: str
    raw: bytes  # a prefix that is long enough for `truncate_message`
    is_deleted: bool = False  # flagged as deleted by the mail client

    def should_include(self, requested_path: str) -> bool:
        """Return False for a deleted message, unless `requested_path` names it explicitly."""
        return not self.is_deleted or self.name == requested_path


class UnreadFile(NamedTuple):
    """A file in a directory, left unread so that a worker process can read it."""

    name: str
    size: int


def read_messages(path: Path) -> Iterator[tuple[str, bytes]]:
    """Yield each message's name and leading bytes, in a stable order."""
    for entry in find_messages(path):
        yield from (
            message[:2] for message in read_entry(entry) if message.should_include(str(path))
        )


def find_messages(path: Path) -> Iterator[SavedMessage | UnreadFile]:
    """Yield the entries at `path`, which may also be "-" (stdin) or `MBOX:POSITION`."""
    name = str(path)
    with _translate_read_errors(name):
        if name != STANDARD_INPUT and path.is_dir():
            yield from _list_files("" if name == "." else name)
        elif (match := _MBOX_POSITION.fullmatch(name)) and not os.path.lexists(name):
            yield _read_mbox_message(match[1], int(match[2]))
        else:
            yield from _read_file(name)


def read_entry(entry: SavedMessage | UnreadFile) -> Iterator[SavedMessage]:
    """Yield the messages in `entry`. A non-mail file yields one empty message, not an error."""
    if isinstance(entry, SavedMessage):
        yield entry
        return
    try:
        with _translate_read_errors(entry.name):
            yield from _read_file(entry.name)
    except UnreadableMessageError:
        yield SavedMessage(entry.name, b"")


@contextmanager
def _translate_read_errors(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        if isinstance(error, OSError) and error.errno:
            raise ChaffinchError(
                Text(
                    "Cannot read {name}: {reason}.",
                    name=error.filename or name,
                    reason=error.strerror,
                ),
                Text("Check that the path exists and that you may read it."),
            ) from error
        raise UnreadableMessageError(
            Text("{name} is a compressed file that is damaged or cut short.", name=name),
            Text("Fetch or copy it again."),
        ) from error


def _list_files(directory: str) -> Iterator[UnreadFile]:
    """Yield files recursively. Names are `str`: creating a Path costs as much as the read."""
    with os.scandir(directory or ".") as iterator:
        entries = {entry.name: entry for entry in iterator}
    is_maildir = "cur" in entries and entries["cur"].is_dir()
    for name, entry in sorted(entries.items()):
        if _METADATA_FILE_NAME.fullmatch(name):
            continue
        if entry.is_file():
            yield UnreadFile(entry.path if directory else name, entry.stat().st_size)
        # A Maildir's other subdirectories hold partial deliveries or other folders, such as Junk.
        elif entry.is_dir(follow_symlinks=False) and (not is_maildir or name in ("cur", "new")):
            yield from _list_files(entry.path if directory else name)


def _read_mbox_message(file_name: str, position: int) -> SavedMessage:
    for message in islice(_read_file(file_name), position - 1, position):
        return SavedMessage(f"{file_name}:{position}", message.raw)
    raise ChaffinchError(
        Text(
            "{file_name} has no message number {position}.", file_name=file_name, position=position
        ),
        Text("Give a name that `classify` prints."),
    )


def _read_file(name: str) -> Iterator[SavedMessage]:
    is_piped = name == STANDARD_INPUT
    with nullcontext(sys.stdin.buffer) if is_piped else open(name, "rb") as file:  # noqa: PTH123
        prefix = file.read(_PREFIX_BYTES)
        if decompress := DECOMPRESSORS.get(prefix[:3]):
            with decompress(_prepend_prefix(prefix, file)) as decompressed:
                yield from _read_uncompressed(name, decompressed.read(_PREFIX_BYTES), decompressed)
        else:
            yield from _read_uncompressed(name, prefix, file)
        # Drain the pipe, or the writing process would fail with EPIPE.
        while is_piped and file.read(_PREFIX_BYTES):
            pass


def _read_uncompressed(name: str, prefix: bytes, remainder: BinaryIO) -> Iterator[SavedMessage]:
    if is_mbox(prefix):
        messages = split_mbox(_prepend_prefix(prefix, remainder), prefix)
        first_messages = list(islice(messages, 2))
        for position, raw in enumerate(chain(first_messages, messages), 1):
            yield SavedMessage(
                f"{name}:{position}" if len(first_messages) > 1 else name,
                raw,
                is_deleted_in_mbox(raw),
            )
        return
    reject_unsupported_format(name, prefix)
    raw = (
        prefix
        if len(prefix) < _PREFIX_BYTES
        else prefix + remainder.read(MAX_FILE_BYTES - len(prefix))
    )
    # Apple Mail's .emlx format: a length, the message, a property list.
    if length_match := _EMLX_LENGTH.match(raw):
        end = length_match.end() + int(length_match[1])
        yield SavedMessage(name, raw[length_match.end() : end], is_deleted_in_emlx(raw[end:]))
    else:
        yield SavedMessage(name, raw, is_deleted_in_maildir(name))


def _prepend_prefix(prefix: bytes, remainder: BinaryIO) -> BinaryIO:
    """Return a stream of `prefix` followed by `remainder`, as a pipe cannot seek to offset 0."""
    return io.BufferedReader(_ConcatenatedStream(io.BytesIO(prefix), remainder))


class _ConcatenatedStream(io.RawIOBase):
    def __init__(self, first: Any, second: Any) -> None:
        self._first, self._second = first, second

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return int(self._first.readinto(buffer) or self._second.readinto(buffer))
