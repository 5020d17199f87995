"""Warnings that still need the user's attention, and the daily digest."""

from chaffinch_engine.store import Store
from chaffinch_engine.sync.reporting.digest_content import build_digest
from chaffinch_engine.sync.reporting.digest_format import format_body, format_subject
from chaffinch_engine.sync.reporting.warnings import should_report
from chaffinch_engine.training.settings import read_settings
from chaffinch_engine.types.digest import DigestReport
from chaffinch_engine.types.translation import select_language
from chaffinch_engine.verdicts.classification_service import ClassificationService


class ReportService:
    def __init__(self, store: Store, classification: ClassificationService) -> None:
        self._store = store
        self._classification = classification

    def get_warned_ids(self) -> list[int]:
        """Return the recent messages with a warning that are in a watched folder, newest first."""
        store = self._store
        with store.transaction(read_only=True):
            records = [
                record
                for stored_account in store.accounts.get_all()
                for record in store.warnings.get_records(stored_account.id)
                if record.is_recent and record.is_in_watched_folder
            ]
            if not records:
                return []
            results = self._classification.get_stored_results(
                [record.message_id for record in records]
            )
        warned_ids = {
            record.message_id
            for record in records
            if should_report(record, results[record.message_id])
        }
        return sorted(warned_ids, reverse=True)

    def get_digests(self, address: str = "") -> list[DigestReport]:
        """Return today's digest of the account with `address`, or of all. Nothing is written."""
        store = self._store
        language = select_language(read_settings(store).language)
        return [
            DigestReport(
                digest,
                format_subject(digest, language),
                format_body(digest, language),
                is_written=bool(store.digests.get_for_day(stored_account.id, digest.day)),
            )
            for stored_account in store.accounts.get_all()
            if address in ("", stored_account.account.address)
            for digest in [build_digest(store, self._classification, stored_account)]
        ]
