"""Inbox clean-ups in one account while another account is unreachable."""

import math

import pytest

from chaffinch_engine.sync.scan import folder_list
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.status import Activity
from tests.support.engine import make_new_spam
from tests.support.mailbox import get_past_time
from tests.support.newsletters import ADDRESS, make_newsletter


def test_unreachable_account_blocks_only_its_own_mail(
    mailbox, dovecot, new_engine, monkeypatch, disabled_retraining, request
):
    monkeypatch.setattr(folder_list, "_INBOX_BACKFILL_LIMIT", 2)
    other_mailbox, old_spam = dovecot.create_mailbox(), make_new_spam()
    request.addfinalizer(other_mailbox.close)
    for raw in (old_spam, *map(make_newsletter, range(4))):
        mailbox.deliver(raw, date=get_past_time(days=400))
    for index in range(4):
        raw = make_newsletter(index).replace(b"larder.example", b"pantry.example")
        other_mailbox.deliver(raw, date=get_past_time(days=400))
    engine = new_engine(other_mailbox)
    service = engine.service
    service.accounts.add(mailbox.account)
    assert not any(result.error for result in service.sync())
    engine.proxy.disconnect_before(r"SELECT|EXAMINE|LIST", times=math.inf)

    sender = service.senders.get_by_name(ADDRESS)
    assert service.inbox.load_senders([sender])
    undo = service.filing.clear_inbox(service.filing.plan_cleanup([sender]))
    assert service.filing.count_cleared(undo) is None
    service.sync()
    assert service.filing.count_cleared(undo) == mailbox.count_messages("Archive") == 4

    with pytest.raises(ChaffinchError):
        service.inbox.load_senders([service.senders.get_by_name("news@pantry.example")])
    with pytest.raises(ChaffinchError):
        service.inbox.check_for_spam()
    assert service.messages.find_inbox_spam() == [engine.get_message_id(old_spam)]

    service.start()
    engine.wait_for_activity(Activity.OFFLINE)
    assert service.inbox.load_senders([sender])
