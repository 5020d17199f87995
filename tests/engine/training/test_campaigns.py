from chaffinch_engine.training.campaigns import find_campaigns
from tests.support.classifier import extract_raw_features
from tests.support.mail import compose_message, make_ham, make_near_duplicate, make_spam


def create_cluster_vectors(*sizes):
    """Return vectors for one cluster of near-duplicate spam per size, then for 8 ham messages."""
    duplicates = [
        make_near_duplicate(make_spam(template_id), index)
        for template_id, size in enumerate(sizes)
        for index in range(size)
    ]
    return [extract_raw_features(raw) for raw in (*duplicates, *map(make_ham, range(8)))]


def test_clusters_contain_one_class_without_labels():
    vectors = [
        extract_raw_features(make_message(index))
        for make_message in (make_spam, make_ham)
        for index in range(48)
    ]
    groups = find_campaigns(vectors, [-3.0] * len(vectors))
    grouped = [index for group in groups for index in group.member_indices]
    assert len(set(grouped)) == len(grouped) > 48
    assert all(len({index < 48 for index in group.member_indices}) == 1 for group in groups)
    assert not any(group.is_new_spam for group in groups)


def test_uncertain_cluster_ranks_before_larger_confident_cluster():
    uncertain, confident, *_ = find_campaigns(
        create_cluster_vectors(9, 4), [9.0] * 9 + [0.5] * 4 + [-12.0] * 8
    )
    assert (sorted(uncertain.member_indices), uncertain.is_new_spam) == ([9, 10, 11, 12], True)
    assert (sorted(confident.member_indices), confident.is_new_spam) == ([*range(9)], False)


def test_member_scored_as_ham_is_excluded_from_spam_cluster():
    group, *_ = find_campaigns(create_cluster_vectors(6), [-8.0] + [1.0] * 5 + [-12.0] * 8)
    assert sorted(group.member_indices) == [1, 2, 3, 4, 5]


def test_cluster_size_is_capped_unless_it_scores_as_spam():
    vectors = create_cluster_vectors(45)
    assert len(find_campaigns(vectors, [-3.0] * 45 + [-12.0] * 8)[0].member_indices) == 30
    assert len(find_campaigns(vectors, [1.0] * 45 + [-12.0] * 8)[0].member_indices) == 45


def test_least_typical_member_is_last():
    senders = ["other@elsewhere.example", *["sales@shop.example"] * 3]
    vectors = [
        extract_raw_features(compose_message("Cheap watches", "Genuine copies.", sender))
        for sender in senders
    ]
    [group] = find_campaigns(vectors, [0.0] * 4)
    assert group.member_indices[-1] == 0


def test_shared_header_and_footer_do_not_form_a_cluster():
    bodies = {
        "Choir rehearsal": "We start with the second movement, so please bring a pencil.",
        "Boiler service": "Our engineer can call between eight and noon on Thursday.",
        "Chess ladder": "You have the white pieces against Morgan in round four.",
        "": "",
    }
    footer = "Sent through the village mailing list. Write to the owner to leave."
    vectors = [
        extract_raw_features(compose_message(subject, f"{body}\n{footer}"))
        for subject, body in bodies.items()
    ]
    assert find_campaigns(vectors, [0.0] * 4) == []
    assert find_campaigns([extract_raw_features(compose_message("", ""))] * 3, [0.0] * 3) == []


def test_cluster_requires_three_members():
    assert find_campaigns([], []) == []
    assert find_campaigns([extract_raw_features(make_spam(0))] * 2, [0.0] * 2) == []
    assert len(find_campaigns([extract_raw_features(make_spam(0))] * 3, [1e6] * 3)) == 1


def test_multi_source_cluster_ranks_first_when_searching_for_spam():
    notices = [make_near_duplicate(make_ham(0), index) for index in range(12)]
    adverts = [
        compose_message("Cheap watches", "Genuine copies.", f"a{index}@b{index}.example")
        for index in range(4)
    ]
    vectors = [extract_raw_features(raw) for raw in (*notices, *adverts)]
    assert max(find_campaigns(vectors, [-3.0] * len(vectors))[0].member_indices) < 12
    first, *_ = find_campaigns(vectors, [-3.0] * len(vectors), prioritize_spam=True)
    assert sorted(first.member_indices) == [12, 13, 14, 15]
