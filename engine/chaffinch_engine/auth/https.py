"""Makes `requests` verify servers against the system trust store instead of certifi."""

from typing import Any

from requests import Session
from requests.adapters import HTTPAdapter

from chaffinch_engine.auth.tls import create_system_context


class _SystemTrustAdapter(HTTPAdapter):
    def build_connection_pool_key_attributes(self, *args: Any, **kwargs: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*args, **kwargs)
        return host, {**pool, "ssl_context": create_system_context()}

    def cert_verify(self, *args: Any, **kwargs: Any) -> None:
        """Do not load the certifi bundle. `ssl_context` verifies without it."""


def allow_only_verified_https(session: Session) -> None:
    session.adapters.clear()
    session.mount("https://", _SystemTrustAdapter())
