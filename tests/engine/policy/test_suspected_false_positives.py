from chaffinch_engine.policy.suspected_false_positives import (
    is_probably_ham,
    select_suspected_false_positives,
)
from chaffinch_engine.types.classification import ClassificationResult, RestoreReason, VerdictSource
from chaffinch_engine.types.false_positives import JunkMessage, ReviewReason
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.probability import get_verdict
from chaffinch_engine.types.senders import AuthenticationStatus, Reputation
from chaffinch_engine.types.warnings import SenderWarning, WarningCode

DAY = 86_400
NOW = 1000 * DAY


def build_result(probability) -> ClassificationResult:
    return ClassificationResult(
        probability, get_verdict(probability, 0.9), VerdictSource.CLASSIFIER, score=probability
    )


def build_junk_entry(message_id, result, age_days=1, is_open=True):
    return JunkMessage(message_id, NOW - age_days * DAY, False, False, is_open), result


def select_suspects(junk):
    results_by_id = {entry.message_id: result for entry, result in junk}
    return select_suspected_false_positives([entry for entry, _ in junk], results_by_id, NOW)


def select_suspect_ids(junk):
    return [suspect.message_id for suspect in select_suspects(junk)]


def test_suspects_are_ordered_by_reputation_then_imminent_purge_and_score():
    junk = [
        build_junk_entry(0, build_result(0.999)),
        build_junk_entry(1, build_result(0.95)),
        build_junk_entry(2, build_result(0.5)),
        build_junk_entry(3, build_result(0.01)),
        build_junk_entry(4, build_result(0.1), age_days=27),
        build_junk_entry(
            5,
            build_result(0.999)._replace(
                verdict=Verdict.HAM, verdict_source=VerdictSource.CORRESPONDENT
            ),
        ),
        build_junk_entry(
            6, build_result(0.01)._replace(verdict=Verdict.SPAM, verdict_source=VerdictSource.RULE)
        ),
        build_junk_entry(7, build_result(0.05), age_days=300),
    ]
    suspects = select_suspects(junk)
    assert [
        (suspect.message_id, suspect.reason, suspect.is_purge_imminent) for suspect in suspects
    ] == [
        (5, ReviewReason.KNOWN_SENDER, False),
        (4, ReviewReason.CLASSIFIED_HAM, True),
        (3, ReviewReason.CLASSIFIED_HAM, False),
        (7, ReviewReason.CLASSIFIED_HAM, False),
        (2, ReviewReason.UNSURE, False),
        (1, ReviewReason.BORDERLINE, False),
    ]


def test_unsure_suspects_are_capped_and_likely_false_positives_are_not():
    unsure = [build_junk_entry(n, build_result(0.5 + n / 1000)) for n in range(100)]
    false_positives = [
        build_junk_entry(n, build_result(0.6)._replace(restore_reason=RestoreReason.CORRESPONDENT))
        for n in range(100, 170)
    ]
    assert select_suspect_ids(unsure) == [*range(10)]
    assert set(range(100, 170)) <= set(select_suspect_ids(unsure + false_positives))
    assert (
        select_suspect_ids(
            [
                build_junk_entry(
                    0,
                    build_result(0.5)._replace(verdict_source=VerdictSource.NOT_READY, score=None),
                )
            ]
        )
        == []
    )


def test_dismissal_adds_no_older_suspects_and_does_not_hide_newer_ones():
    junk = [
        build_junk_entry(n, build_result(0.5 + n / 100), age_days=2, is_open=n >= 3)
        for n in range(10)
    ]
    assert select_suspect_ids(junk) == []
    assert select_suspect_ids([*junk, build_junk_entry(10, build_result(0.8))]) == [10]


def test_regular_sender_is_probably_ham_only_when_authenticated():
    assert is_probably_ham(
        build_result(0.5)._replace(
            is_known_sender=True,
            reputation=Reputation.REGULAR_SENDER,
            authentication_status=AuthenticationStatus.PASSED,
        )
    )
    assert not is_probably_ham(
        build_result(0.5)._replace(is_known_sender=True, reputation=Reputation.REGULAR_SENDER)
    )


def test_message_with_warning_is_never_probably_ham():
    result = build_result(0.3)._replace(
        verdict_source=VerdictSource.CORRESPONDENT, is_known_sender=True
    )
    warning = SenderWarning(WarningCode.REPLY_TO_CHANGED, ("else.example",))

    assert is_probably_ham(result)
    assert not is_probably_ham(result._replace(warnings=(warning,)))


def test_all_auto_junked_known_sender_and_first_contact_messages_are_suspects():
    results = [
        build_result(0.9999)._replace(is_known_sender=True),
        build_result(0.9999)._replace(is_first_contact=True),
    ] * 30
    in_junk = [
        build_junk_entry(index, result)
        for index, result in enumerate([*results, build_result(0.9999)])
    ]
    auto_junked = [(entry._replace(is_auto_junked=True), result) for entry, result in in_junk]

    assert sorted(select_suspect_ids(auto_junked)) == [*range(60)]
    assert select_suspect_ids(in_junk) == []
