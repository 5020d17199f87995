"""Finds the messages that left the indexed part of a watched folder, by bisection."""

from typing import NamedTuple

from chaffinch_engine.imap.mail_session import MailSession
from chaffinch_engine.store.inbox_index import InboxIndexRepository, IndexCursor
from chaffinch_engine.types.sync_state import Folder


class IndexDiff(NamedTuple):
    vanished: list[int]
    unknown: list[int]  # in the indexed range, but omitted from an earlier response
    cursor: IndexCursor


def compute_index_diff(
    session: MailSession, index: InboxIndexRepository, folder: Folder, untracked_count: int
) -> IndexDiff | None:
    """Return None if nothing changed, or if a concurrent expunge makes the listing unreliable.

    No UID is ever added below `folder.first_uid`, so an equal count implies an equal set.
    """
    if not (cursor := index.get_cursor(folder)):
        return None
    indexed_count = index.count_entries(folder, range(folder.first_uid))
    if cursor.unindexed_count + indexed_count == untracked_count:
        return None
    vanished: list[int] = []
    unknown: list[int] = []
    unindexed_count = 0
    # Pairs of sequence numbers and the range that contains exactly their UIDs.
    intervals = [(range(1, untracked_count + 1), range(folder.first_uid))]
    while intervals:
        numbers, uids = intervals.pop()
        is_indexed = uids.start >= cursor.lowest_uid or not cursor.unindexed_count
        if uids.stop <= cursor.lowest_uid:
            unindexed_count += len(numbers)
        elif is_indexed and index.count_entries(folder, uids) == len(numbers):
            continue
        elif len(numbers) > session.page_size:
            middle = numbers[len(numbers) // 2]
            if not (probed := _fetch_uids(session, range(middle, middle + 1), uids)):
                return None
            intervals.append((range(numbers.start, middle), range(uids.start, probed[0])))
            intervals.append((range(middle, numbers.stop), range(probed[0], uids.stop)))
        else:
            if len(listed := set(_fetch_uids(session, numbers, uids))) != len(numbers):
                return None
            stored = set(index.get_uids(folder, uids))
            vanished += stored - listed
            unknown += [uid for uid in listed - stored if uid >= cursor.lowest_uid]
            unindexed_count += sum(uid < cursor.lowest_uid for uid in listed)
    return IndexDiff(vanished, unknown, cursor._replace(unindexed_count=unindexed_count))


def _fetch_uids(session: MailSession, numbers: range, expected_uids: range) -> list[int]:
    entries = session.fetch_by_sequence(numbers[0], numbers[-1]) if numbers else []
    return [entry.uid for entry in entries if entry.uid in expected_uids]
