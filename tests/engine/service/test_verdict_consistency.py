"""The message list, its verdict filter and the explanation agree after every change."""

from chaffinch_engine.store import Store
from chaffinch_engine.types.classification import VerdictSource
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.messages import MessageQuery, SortKey
from chaffinch_engine.types.rules import Condition, Effect, Rule
from chaffinch_engine.types.senders import AuthenticationStatus, Reputation
from tests.support.app import find_message_id, sync_accounts
from tests.support.classifier import parse_raw_message
from tests.support.mail import add_auth_results, compose_message, make_spam


def get_consistent_verdict(service, message_id):
    messages = service.messages
    [row] = messages.get_rows([message_id])
    result = messages.get_detail(message_id).explanation.result
    assert (result.verdict, result.verdict_source, result.probability) == (
        row.verdict,
        row.verdict_source,
        row.probability,
    )
    assert [
        verdict
        for verdict in Verdict
        if message_id in messages.find_ids(MessageQuery(verdict=verdict))
    ] == [row.verdict]
    return row.verdict, row.verdict_source


def test_verdicts_agree_after_rule_threshold_retraining_and_new_correspondent(
    synced_service, mailbox
):
    raw = make_spam(100)
    mailbox.deliver(raw, flags=[r"\Seen"])
    sync_accounts(synced_service)
    message_id, parsed = find_message_id(synced_service, raw), parse_raw_message(raw)
    assert get_consistent_verdict(synced_service, message_id) == (
        Verdict.SPAM,
        VerdictSource.CLASSIFIER,
    )

    for condition, value in (
        (Condition.SENDER_IS, parsed.sender),
        (Condition.SUBJECT_CONTAINS, parsed.subject),
        (Condition.TEXT_CONTAINS, " ".join(parsed.text.split()[2:6])),
    ):
        synced_service.rules.add(Rule(condition, value, Effect.ALLOW))
        assert get_consistent_verdict(synced_service, message_id) == (
            Verdict.HAM,
            VerdictSource.RULE,
        )
        synced_service.rules.remove(Rule(condition, value, Effect.ALLOW))

    synced_service.training.retrain()
    assert get_consistent_verdict(synced_service, message_id) == (
        Verdict.SPAM,
        VerdictSource.CLASSIFIER,
    )
    Store(synced_service.data_directory).settings.put("threshold", 1.0)
    assert get_consistent_verdict(synced_service, message_id) == (
        Verdict.UNSURE,
        VerdictSource.CLASSIFIER,
    )

    mailbox.deliver(compose_message(sender=mailbox.account.address, to=parsed.sender), "Sent")
    sync_accounts(synced_service)
    verdict, verdict_source = get_consistent_verdict(synced_service, message_id)
    assert (verdict is not Verdict.SPAM, verdict_source) == (True, VerdictSource.CORRESPONDENT)
    by_score = synced_service.messages.get_rows(
        synced_service.messages.find_ids(MessageQuery(sort=SortKey.SCORE))
    )
    probabilities = [row.probability for row in by_score]
    assert probabilities == sorted(probabilities, reverse=True)


def test_backup_restores_sender_reputation(service, tmp_path):
    raw_messages = [
        add_auth_results(compose_message(f"Note {n}", sender="ann@fernmill.example"))
        for n in range(4)
    ]
    *ham_paths, new_path = (tmp_path / f"{n}.eml" for n in range(4))
    for path, raw in zip((*ham_paths, new_path), raw_messages, strict=True):
        path.write_bytes(raw)
    service.training.import_files([], ham_paths)
    service.training.write_backup(tmp_path / "backup")
    service.training.reset()
    assert service.training.explain_file(new_path).result.reputation is Reputation.UNKNOWN_SENDER

    service.training.restore_backup(tmp_path / "backup")

    result = service.training.explain_file(new_path).result
    assert (result.authentication_status, result.reputation) == (
        AuthenticationStatus.PASSED,
        Reputation.REGULAR_SENDER,
    )
