"""Reading and changing settings."""

from chaffinch_engine.store import Store
from chaffinch_engine.training.settings import read_settings
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.probability import DEFAULT_THRESHOLD
from chaffinch_engine.types.settings import Settings
from chaffinch_engine.types.text import Text
from chaffinch_engine.types.thresholds import validate_threshold
from chaffinch_engine.types.translation import LANGUAGES

_DEFAULT_EXPECT_MINUTES = 60
_MAX_EXPECT_MINUTES = 24 * 60


class SettingService:
    default_threshold = DEFAULT_THRESHOLD
    default_expect_minutes = _DEFAULT_EXPECT_MINUTES

    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self) -> Settings:
        return read_settings(self._store)

    def update(
        self,
        *,
        threshold: float | None = None,
        paused: bool | None = None,
        notify_of_spam: bool | None = None,
        use_pretrained: bool | None = None,
        auto_restore: bool | None = None,
        expecting_until: float | None = None,
        tune_threshold: bool | None = None,
        cautious: bool | None = None,
        daily_digest: bool | None = None,
    ) -> None:
        """Store the arguments that are not None."""
        validate_threshold(threshold)
        values_by_stored_name = {
            "threshold": threshold,
            "paused": paused,
            "notify_of_spam": notify_of_spam,
            "starter": use_pretrained,
            "bring_back": auto_restore,
            "expecting_until": expecting_until,
            "tune_threshold": tune_threshold,
            "cautious": cautious,
            "digest": daily_digest,
        }
        with self._store.transaction():
            for name, value in values_by_stored_name.items():
                if value is not None:
                    self._store.settings.put(name, value)

    def set_language(self, language: str) -> None:
        """Store a key of `LANGUAGES`, or the empty string for the system's language."""
        if language and language not in LANGUAGES:
            raise ValueError(f"language={language!r} is not in LANGUAGES")
        with self._store.transaction():
            self._store.settings.put("language", language)

    def expect_message(self, minutes: int = _DEFAULT_EXPECT_MINUTES) -> None:
        """For `minutes`, junk nothing by score and notify the user of arrivals in Junk."""
        if not 0 < minutes <= _MAX_EXPECT_MINUTES:
            raise ChaffinchError(
                Text("Chaffinch cannot wait for {minutes} minutes.", minutes=minutes),
                Text("Give 1 to {max_expect_minutes}.", max_expect_minutes=_MAX_EXPECT_MINUTES),
            )
        self.update(expecting_until=self._store.get_time() + minutes * 60)

    def stop_expecting(self) -> None:
        self.update(expecting_until=0.0)

    def get_expecting_until(self) -> float | None:
        """Return the end of the `expect_message` period, or None if it is not active."""
        until = self.get().expecting_until
        return until if until > self._store.get_time() else None
