"""Selects what a digest lists and counts. Needs no server connection."""

from collections import Counter
from collections.abc import Collection
from datetime import date

from chaffinch_engine.store import Store
from chaffinch_engine.store.accounts import StoredAccount
from chaffinch_engine.sync.reporting.warnings import should_report
from chaffinch_engine.types.digest import Digest, DigestItem
from chaffinch_engine.types.false_positives import ReviewReason
from chaffinch_engine.types.messages import FolderCategory
from chaffinch_engine.types.moves import JunkActor
from chaffinch_engine.types.warning_states import MAX_REPORTED_AGE_SECONDS
from chaffinch_engine.verdicts.classification_service import ClassificationService
from chaffinch_engine.verdicts.suspected_false_positives import find_suspected_false_positives


def build_digest(
    store: Store,
    classification: ClassificationService,
    stored_account: StoredAccount,
    excluded_ids: Collection[int] = (),
) -> Digest:
    """Return today's digest: the recent mail that no digest of another day has listed."""
    account_id, now = stored_account.id, store.get_time()
    today = date.fromtimestamp(now)
    with store.transaction(read_only=True):
        earlier_digests = [
            digest for digest in store.digests.get_all(account_id) if digest.header.day != today
        ]
        listed_keys = {key for digest in earlier_digests for key in digest.header.listed_keys}
        messages = {
            message.message_id: message
            for message in store.digests.get_recent_messages(account_id)
            if message.header_key not in listed_keys and message.message_id not in excluded_ids
        }
        records = [
            record
            for record in store.warnings.get_records(account_id)
            if record.message_id in messages
        ]
        results = classification.get_stored_results([record.message_id for record in records])
        warned_ids = {
            record.message_id
            for record in records
            if should_report(record, results[record.message_id])
        }
        # A borderline message is classified as spam, and nearly every day would have one.
        suspect_ids = [
            suspect.message_id
            for suspect in find_suspected_false_positives(store, classification)
            if suspect.reason is not ReviewReason.BORDERLINE
            and suspect.message_id not in warned_ids
            and (message := messages.get(suspect.message_id))
            and not message.is_read
        ]
        restored_ids = [
            message_id
            for message_id, message in messages.items()
            if message.is_restored and message_id not in warned_ids
        ]
        item_ids = {*warned_ids, *suspect_ids, *restored_ids}
        items = _load_items(store, classification, [*item_ids])
    since = max(
        [now - MAX_REPORTED_AGE_SECONDS, *(digest.written_at for digest in earlier_digests)]
    )
    junked_counts = Counter(
        message.junked_by
        for message_id, message in messages.items()
        if message.received > since and message_id not in item_ids
    )
    return Digest(
        address=stored_account.account.address,
        day=today,
        since=since,
        warned=tuple(items[message_id] for message_id in messages if message_id in warned_ids),
        suspected_false_positives=tuple(items[message_id] for message_id in suspect_ids),
        restored=tuple(items[message_id] for message_id in restored_ids),
        auto_junked_count=junked_counts[JunkActor.CHAFFINCH],
        provider_junked_count=junked_counts[JunkActor.PROVIDER],
    )


def _load_items(
    store: Store, classification: ClassificationService, message_ids: list[int]
) -> dict[int, DigestItem]:
    results = classification.get_stored_results(message_ids)
    return {
        row.id: DigestItem(
            row.id,
            row.sender,
            row.sender_name,
            row.subject,
            row.received,
            results[row.id].warnings,
            row.folder_category is FolderCategory.JUNK,
        )
        for row in store.listing.get_rows(message_ids)
    }
