"""Downloads and classifies indexed messages, and stores them without a label."""

from collections.abc import Sequence

from chaffinch_engine.imap.mail_session import MailSession
from chaffinch_engine.store import Store
from chaffinch_engine.sync.inbox.header_scan import request_samples_if_due
from chaffinch_engine.sync.scan.ingestor import MessageIngestor
from chaffinch_engine.sync.scan.message_fetch import Download
from chaffinch_engine.sync.state import keywords
from chaffinch_engine.types.inbox import InboxTask
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.sync_state import Folder, JunkState
from chaffinch_engine.verdicts.classification_service import ClassificationService


class OldMessageLoader:
    def __init__(
        self, store: Store, classification: ClassificationService, ingestor: MessageIngestor
    ) -> None:
        self._store = store
        self._classification = classification
        self._ingestor = ingestor

    def load_messages(
        self, session: MailSession, folder: Folder, uids: Sequence[int], task: InboxTask
    ) -> None:
        """Perform `task` for `uids`. A UID that the server refuses stays unstored and unchecked."""
        store, ingestor = self._store, self._ingestor
        session.reset_download_results()
        downloads = ingestor.download_messages(session, folder, uids, is_new=False).downloads
        downloads = ingestor.classify_downloads(folder, downloads)
        unchecked_uids = session.download_errors.keys() | {
            download.entry.uid for download in downloads if not _is_scored(download)
        }
        disposable_ids = []
        with store.transaction():
            for download in downloads:
                is_suspect = _is_suspect(download)
                if task is InboxTask.CHECK and not is_suspect:
                    continue
                known_id = store.messages.find_id_by_identity(download.record.identity)
                had_content = known_id and store.messages.get_compressed_content(known_id)
                message_id = self._record_message(folder, download, is_known=bool(known_id))
                if not (had_content or is_suspect or _is_bulk_sample(download, task)):
                    disposable_ids.append(message_id)
            store.folders.inbox_tasks.finish(folder, uids, set(uids) - unchecked_uids)
            if task is InboxTask.SAMPLE:
                request_samples_if_due(store, folder)
        # Content rules are matched first. The content would only displace that of recent mail.
        self._classification.store_missing_facts()
        with store.transaction():
            for message_id in disposable_ids:
                store.messages.delete_content(message_id)

    def _record_message(self, folder: Folder, download: Download, *, is_known: bool) -> int:
        store, account_id = self._store, folder.account_id
        entry, _, record, classification = download
        received = entry.internal_date or store.get_time()
        message_id = store.messages.put(record, received, account_id=account_id)
        if not is_known:
            store.folders.inbox_index.mark_old(message_id)
        if classification:
            store.messages.record_classification(message_id, classification)
        if not store.folders.get_locations_by_uid(folder, [entry.uid]):
            store.folders.remove_locations(folder, [entry.uid])
            store.folders.add_location(
                folder,
                entry.uid,
                message_id,
                has_junk_keyword=keywords.has_any(entry.flags, keywords.JUNK),
            )
            # The location is old, so it is no evidence that a duplicate has left Junk.
            store.message_states.put(
                account_id,
                message_id,
                store.message_states.get(account_id, message_id).junk_state or JunkState.OUTSIDE,
                store.folders.get_newest_location_id(),
            )
            store.message_states.update(
                account_id, message_id, is_read=keywords.was_read(entry.flags)
            )
        return message_id


def _is_scored(download: Download) -> bool:
    return download.classification is not None and download.classification.score is not None


def _is_suspect(download: Download) -> bool:
    """Exclude mail that the user answered, forwarded, flagged or marked as not junk."""
    return (
        download.classification is not None
        and download.classification.verdict is Verdict.SPAM
        and not keywords.was_handled(download.entry.flags - {keywords.SEEN.lower()})
    )


def _is_bulk_sample(download: Download, task: InboxTask) -> bool:
    """Unsubscribing needs the headers of one of the sender's mailings."""
    metadata = download.record.sender_metadata
    return task is InboxTask.SAMPLE and metadata is not None and metadata.category.is_bulk
