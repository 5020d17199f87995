from dataclasses import replace

import pytest

from chaffinch_engine.store import Store
from chaffinch_engine.training.threshold_tuning import tune_threshold_if_enabled
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.messages import MessageQuery
from chaffinch_engine.types.rules import Condition, Effect, Rule
from tests.support.app import find_message_id, sync_accounts
from tests.support.mail import compose_message, make_spam


@pytest.mark.parametrize("is_first_overridden", [True, False])
def test_each_account_moves_and_lists_by_its_threshold(
    synced_service, mailbox, new_mailbox, is_first_overridden
):
    service, second_mailbox = synced_service, new_mailbox()
    service.accounts.add(second_mailbox.account)
    work, home = (mailbox, second_mailbox) if is_first_overridden else (second_mailbox, mailbox)
    sync_accounts(service)
    service.accounts.set_threshold_override(work.account.address, 1.0)
    work_spam, home_spam, shared_spam = (make_spam(index) for index in (100, 101, 102))
    for target, raw in (
        (work, work_spam),
        (work, shared_spam),
        (home, home_spam),
        (home, shared_spam),
    ):
        target.deliver(raw)
    # Both accounts store `shared_spam` before either moves it, so one is not its listed account.
    for paused in (True, False, False):
        service.settings.update(paused=paused)
        sync_accounts(service)

    assert [work.find_folders(raw) for raw in (work_spam, shared_spam)] == [["INBOX"]] * 2
    assert [home.find_folders(raw) for raw in (home_spam, shared_spam)] == [["Junk"]] * 2
    work_id, home_id = (find_message_id(service, raw) for raw in (work_spam, home_spam))
    rows = service.messages.get_rows([work_id, home_id])
    assert [row.verdict for row in rows] == [Verdict.UNSURE, Verdict.SPAM]
    assert service.messages.get_detail(work_id).explanation.result.verdict is Verdict.UNSURE
    spam_ids = service.messages.find_ids(MessageQuery(verdict=Verdict.SPAM))
    assert (work_id in spam_ids, home_id in spam_ids) == (False, True)
    estimate = service.insights.estimate_accuracy(mailbox.account.address)
    assert (estimate.true_positive_count == 0) is is_first_overridden


def test_override_is_independent_of_configuration_and_tuning(synced_service, mailbox):
    service, address = synced_service, mailbox.account.address
    store = Store(service.data_directory)
    service.settings.update(threshold=0.9999, tune_threshold=True, cautious=False)
    before = store.accounts.find_by_address(address)
    service.accounts.set_threshold_override(address, 0.99985)
    after = store.accounts.find_by_address(address)
    assert (after.revision, after.is_backfilled) == (before.revision, True)

    service.accounts.update(replace(mailbox.account, watch_only=True))
    with pytest.raises(ChaffinchError):
        service.accounts.set_threshold_override(address, 95)
    tune_threshold_if_enabled(store)
    assert service.accounts.get_threshold_overrides() == {address: 0.99985}
    assert (service.settings.get().threshold, service.insights.get_scores()) == (0.9999, [])
    assert service.insights.suggest_threshold(address) < 0.99985

    service.accounts.set_threshold_override(address, None)
    tune_threshold_if_enabled(store)
    assert service.accounts.get_threshold(address) == service.settings.get().threshold < 0.9999


def test_preview_scores_equal_list_scores_after_retraining(synced_service, mailbox):
    service = synced_service
    offers = [compose_message(f"Offer {n}.", f"Zorblax pills, batch {n}.") for n in range(8)]
    for raw in offers:
        mailbox.deliver(raw)
    sync_accounts(service)
    offer_ids = [find_message_id(service, raw) for raw in offers]
    on_arrival = service.messages.get_rows(offer_ids)[0].probability
    service.messages.mark(offer_ids, is_spam=True)
    service.training.retrain()

    previewed = {score.id: score.probability for score in service.insights.get_scores()}
    assert previewed == {row.id: row.probability for row in service.messages.get_rows([*previewed])}
    assert previewed[offer_ids[0]] > on_arrival

    ham_id = next(score.id for score in service.insights.get_scores() if not score.is_spam)
    [row] = service.messages.get_rows([ham_id])
    service.rules.add(Rule(Condition.SENDER_IS, row.sender, Effect.ALLOW))
    assert ham_id not in [score.id for score in service.insights.get_scores()]
