"""Aggregate status of the accounts, the classifier and pending confirmations."""

from dataclasses import replace
from datetime import date, datetime, time

from chaffinch_engine.service.maintenance import MaintenanceWorker
from chaffinch_engine.service.supervisor import Supervisor
from chaffinch_engine.store import Store
from chaffinch_engine.sync.scan.folder_warnings import get_folder_warnings
from chaffinch_engine.sync.state.corrections import get_pending_relabel
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.training.schedule import RetrainUrgency
from chaffinch_engine.training.settings import read_settings
from chaffinch_engine.types.status import AccountStatus, Activity, Status


def build_status(
    store: Store, model_cache: ModelCache, supervisor: Supervisor, maintenance: MaintenanceWorker
) -> Status:
    settings, readiness = read_settings(store), model_cache.get_readiness()
    report = supervisor.get_report()
    error = (report.error if report else maintenance.error) or store.model.get_error()
    is_retrain_due = model_cache.get_retrain_urgency() is RetrainUrgency.IMMEDIATE and not error
    accounts = []
    for stored in store.accounts.get_all():
        stopped = AccountStatus(stored.account.address, Activity.STOPPED, stored.error)
        status = report.get_account_status(stored) if report else stopped
        if status.activity is Activity.WATCHING and (settings.paused or is_retrain_due):
            status = replace(
                status, activity=Activity.PAUSED if settings.paused else Activity.LEARNING
            )
        is_backfilled = stored.is_backfilled and not is_retrain_due
        accounts.append(
            replace(
                status,
                is_backfilled=is_backfilled,
                last_synced_at=stored.last_synced_at,
                folder_warnings=get_folder_warnings(store, stored.id),
            )
        )
    activities = [account.activity for account in accounts]
    activities.append(Activity.PAUSED if settings.paused else Activity.STOPPED)
    if error and any(account.activity is not Activity.STOPPED for account in accounts):
        activities.append(Activity.ACTION_REQUIRED)
    spam_count, ham_count = store.labels.get_class_counts()
    return Status(
        activity=max(activities, key=list(Activity).index),
        accounts=tuple(accounts),
        threshold=settings.threshold,
        spam_count=spam_count,
        ham_count=ham_count,
        spam_needed=readiness.missing_spam_count,
        ham_needed=readiness.missing_ham_count,
        moved_today=store.moves.count_auto_junked_since(
            datetime.combine(date.today(), time()).timestamp()
        ),
        is_ready=readiness.is_ready,
        pending_relabel=get_pending_relabel(store),
        error=error,
    )
