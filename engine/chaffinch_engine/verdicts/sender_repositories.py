"""Creates a `SenderRepository` from the store and the bundled domain lists."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial

from chaffinch_engine.policy.authentication import ProviderProfile
from chaffinch_engine.policy.sender_repository import CountIndex, SenderRepository
from chaffinch_engine.store import Store
from chaffinch_engine.store.known_domains import load_known_domains

_PROVIDER_SAMPLE_SIZE = 100  # newest senders, from whose ham the result sources are learned
_MIN_PRELOAD_COUNT = 300  # messages; from this count, preloading is faster than single queries

ProviderProfiles = Mapping[int | None, ProviderProfile]
RepositoryFactory = Callable[[Store, ProviderProfiles], SenderRepository]


def select_repository_factory(message_count: int) -> RepositoryFactory:
    return load_repository if message_count >= _MIN_PRELOAD_COUNT else make_lazy_repository


def make_lazy_repository(store: Store, providers: ProviderProfiles) -> SenderRepository:
    """Return a repository that queries on demand. Use within a transaction, for few messages."""
    metadata_repository, senders = store.messages.sender_metadata, store.senders
    return SenderRepository(
        domains=load_known_domains(),
        providers=providers,
        own_addresses=store.accounts.get_own_addresses(),
        unsubscriptions=senders.get_unsubscriptions(),
        find_counts=cache(metadata_repository.get_counts),
        get_written_at=senders.get_last_sent_time,
        is_contact=senders.is_contact,
        was_sent_to_list=senders.was_sent_to_list,
        is_junked_id=metadata_repository.is_junked_id,
        get_ham_domains=metadata_repository.get_ham_organizational_domains,
    )


def load_repository(store: Store, providers: ProviderProfiles) -> SenderRepository:
    """Return a preloaded repository with no store reference, for many messages or a subprocess."""
    metadata_repository, senders = store.messages.sender_metadata, store.senders
    return replace(
        make_lazy_repository(store, providers),
        find_counts=CountIndex(metadata_repository.get_all_counts()),
        get_written_at=senders.get_last_sent_times().get,
        is_contact=senders.get_contacts().__contains__,
        was_sent_to_list=senders.get_sent_to_list_flags().get,
        is_junked_id=metadata_repository.get_junked_ids().__contains__,
        get_ham_domains=partial(tuple, metadata_repository.get_ham_organizational_domains()),
    )


def infer_provider_profiles(store: Store) -> ProviderProfiles:
    """Return profiles by account ID. The key None is for files, which may come from any account."""
    profiles = {
        account_id: ProviderProfile.from_samples(
            store.messages.sender_metadata.get_newest_checks(account_id, _PROVIDER_SAMPLE_SIZE),
            is_account=account_id is not None,
        )
        for account_id in (None, *store.accounts.get_ids())
    }
    return profiles | {None: ProviderProfile.merge_for_files(profiles.values())}
