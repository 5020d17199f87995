"""FETCH results, and the UID sets that request them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

DELETED_FLAG = "\\deleted"
_MAX_UID_SET_LENGTH = 600  # characters, so that a command stays under 1,000 bytes


class FetchItem(NamedTuple):
    uid: int
    flags: frozenset[str]  # lower case
    internal_date: float | None = None  # INTERNALDATE as a Unix timestamp
    content: bytes = b""

    @property
    def is_deleted(self) -> bool:
        return DELETED_FLAG in self.flags


def build_fetch_results(response: Mapping[int, Mapping[bytes, Any]]) -> list[FetchItem]:
    """Convert the result of `IMAPClient.fetch`, sorted by UID.

    Its keys are UIDs after UID FETCH. After FETCH they are sequence numbers and UID is an item.
    """
    entries = (
        _build_fetch_result(items.get(b"UID", key), items) for key, items in response.items()
    )
    return sorted(entries, key=lambda entry: entry.uid)


def format_uid_sets(uids: Iterable[int], max_count: int) -> Iterator[str]:
    """Yield sets such as `4:9,12`, limited to `max_count` UIDs and about _MAX_UID_SET_LENGTH."""
    ranges: list[str] = []
    first = last = count = length = 0
    for uid in sorted(uids):
        if count == max_count or length > _MAX_UID_SET_LENGTH:
            yield ",".join(ranges)
            ranges, count, length = [], 0, 0
        if ranges and uid == last + 1:
            length -= len(ranges.pop()) + 1
            ranges.append(f"{first}:{uid}")
        else:
            first = uid
            ranges.append(str(uid))
        last, count, length = uid, count + 1, length + len(ranges[-1]) + 1
    if ranges:
        yield ",".join(ranges)


def normalize_flags(flags: Iterable[bytes | int | None]) -> frozenset[str]:
    """Return `flags` as lower-case text. IMAPClient parses a numeric keyword as an int."""
    return frozenset(
        flag.decode(errors="replace").lower() if isinstance(flag, bytes) else str(flag)
        for flag in flags
    )


def _build_fetch_result(uid: int, items: Mapping[bytes, Any]) -> FetchItem:
    timestamp = None
    if internal_date := items.get(b"INTERNALDATE"):
        with suppress(ValueError, OverflowError):
            timestamp = internal_date.timestamp()
    body = next((value for name, value in items.items() if name.startswith(b"BODY[")), None)
    content = body if isinstance(body, bytes) else b""
    return FetchItem(uid, normalize_flags(items.get(b"FLAGS") or ()), timestamp, content)
