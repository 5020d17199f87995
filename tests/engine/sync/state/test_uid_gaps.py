from chaffinch_engine.sync.state import uid_gaps
from chaffinch_engine.types.sync_state import Folder, FolderRole, GapCandidate, GapMatch, UidGap

NOW = 900.0
JUNK = Folder(1, 1, "Junk", FolderRole.JUNK, 1, 1, 10, 0, 11, 500.0, 0)


def find_gaps(arrival_dates, end_uid):
    return uid_gaps.find_gaps(JUNK, arrival_dates, end_uid, JUNK.newest_date, NOW)


def make_gap(uid_count):
    return UidGap(range(1, uid_count + 1), 500, 700)


def select_unjunks(probabilities, junk_gaps, other_gaps=(), matches=()):
    candidates = [GapCandidate(index, 600, value) for index, value in enumerate(probabilities)]
    return uid_gaps.select_possible_unjunks(candidates, junk_gaps, other_gaps, matches, 0.9)


def test_gap_dates_are_bounded_by_adjacent_arrivals():
    assert find_gaps({11: 600.0, 13: 700.0, 14: 800.0}, 15) == [UidGap(range(12, 13), 600, 700)]
    assert find_gaps({11: 600.0}, 12) == []


def test_older_arrival_is_not_an_upper_bound():
    assert find_gaps({12: 100.0}, 13) == [UidGap(range(11, 12), 500, NOW)]


def test_sparse_uids_are_detected():
    assert uid_gaps.has_sparse_uids([2, 6, 10, 14])
    assert not uid_gaps.has_sparse_uids([8, 9, 10, 12])


def test_small_gap_protects_one_message_per_uid():
    assert select_unjunks([1.0, 0.999, 0.9999], [make_gap(2)]) == [1, 2]


def test_bulk_deletion_protects_lowest_and_borderline_scores():
    assert select_unjunks([1.0, 0.999, 0.9999], [make_gap(15)]) == [1]
    assert select_unjunks([0.98, 0.999, 0.95], [make_gap(15)]) == [2, 0]


def test_match_of_unknown_source_explains_opposite_gap_first():
    in_trash = [GapMatch(600, None)]
    assert select_unjunks([1.0], [make_gap(1)], [], in_trash) == []
    assert select_unjunks([1.0], [make_gap(1)], [make_gap(1)], in_trash) == [0]
    assert select_unjunks([1.0], [make_gap(1)], [], [GapMatch(800, None)]) == [0]
