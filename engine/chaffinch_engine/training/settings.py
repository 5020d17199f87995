"""Reads the user's settings, with their defaults."""

from typing import Any

from chaffinch_engine.store import Store
from chaffinch_engine.types.probability import DEFAULT_THRESHOLD
from chaffinch_engine.types.settings import Settings


def read_settings(store: Store) -> Settings:
    def get_value(stored_name: str, default: Any) -> Any:
        value = store.settings.get(stored_name)
        return default if value is None else value

    defaults = Settings(DEFAULT_THRESHOLD)
    return Settings(
        threshold=get_value("threshold", defaults.threshold),
        paused=get_value("paused", defaults.paused),
        notify_of_spam=get_value("notify_of_spam", defaults.notify_of_spam),
        use_pretrained=get_value("starter", defaults.use_pretrained),
        auto_restore=get_value("bring_back", defaults.auto_restore),
        expecting_until=get_value("expecting_until", defaults.expecting_until),
        tune_threshold=get_value("tune_threshold", defaults.tune_threshold),
        cautious=get_value("cautious", defaults.cautious),
        daily_digest=get_value("digest", defaults.daily_digest),
        language=get_value("language", defaults.language),
    )
