"""The OAuth 2 authorization code flow with PKCE, and access token refresh."""

__lazy_modules__ = [
    "authlib.common.errors",
    "authlib.integrations.requests_client",
    "chaffinch_engine.auth.https",
    "chaffinch_engine.auth.redirect",
]

import queue
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from authlib.common.errors import AuthlibBaseError
from authlib.integrations.requests_client import OAuth2Session

from chaffinch_engine.auth import presets
from chaffinch_engine.auth.background import run_in_daemon_thread
from chaffinch_engine.auth.https import allow_only_verified_https
from chaffinch_engine.auth.redirect import RedirectQueue, listen_for_redirect
from chaffinch_engine.types.accounts import OAuthClient
from chaffinch_engine.types.errors import ChaffinchError, SignInRejectedError, TemporaryError
from chaffinch_engine.types.text import Text

BROWSER_TIMEOUT_SECONDS = 600
TOKEN_TIMEOUT_SECONDS = 30
_CLIENT_ERRORS = {"invalid_client", "unauthorized_client", "deleted_client", "invalid_request"}
_GRANT_ERRORS = {
    "invalid_grant",
    "invalid_scope",
    "access_denied",
    "admin_policy_enforced",
    "interaction_required",
    "consent_required",
}


@dataclass(frozen=True, slots=True)
class Tokens:
    access: str = field(repr=False)
    refresh: str = field(repr=False)


def get_configured_client(provider: str) -> OAuthClient | None:
    """Return the OAuth client that the distributor configured for `provider`, if any."""
    preset = presets.load_oauth_providers().get(provider)
    if not preset or not preset.client_id:
        return None
    return OAuthClient(provider, preset.client_id, preset.client_secret)


def authorize_in_browser(
    client: OAuthClient,
    address: str,
    open_browser: Callable[[str], object],
    cancelled: threading.Event,
) -> str:
    """Wait for the user to authorize `client`, and return the refresh token."""
    provider = _get_provider(client)
    state, verifier = secrets.token_urlsafe(32), secrets.token_urlsafe(64)
    with _create_session(client) as session, listen_for_redirect(state) as (port, redirects):
        session.redirect_uri = f"http://{provider.redirect_host}:{port}"
        url, _ = session.create_authorization_url(
            provider.authorization_url,
            state=state,
            code_verifier=verifier,
            scope=provider.scope,
            login_hint=address,
            **provider.parameters,
        )
        open_browser(url)
        response = _wait_for_redirect(redirects, cancelled)
        if "code" not in response:
            reason = response.get("error", Text("no reason given"))
            raise SignInRejectedError(
                Text(
                    "{provider} did not give access ({reason}).",
                    provider=provider.name,
                    reason=reason,
                ),
                Text(
                    "Sign in again and allow access to your mail. At work, an administrator may "
                    "have to approve it."
                ),
            )
        tokens = _request_tokens(
            provider,
            lambda: session.fetch_token(
                provider.token_url, code=response["code"], code_verifier=verifier
            ),
        )
    if not tokens.refresh:
        raise SignInRejectedError(
            Text("{provider} did not allow Chaffinch to stay signed in.", provider=provider.name),
            Text("Sign in again and allow everything that is asked for."),
        )
    return tokens.refresh


def refresh_tokens(client: OAuthClient, refresh_token: str) -> Tokens:
    """Called at every login, because Gmail ends a session when its access token expires."""
    provider = _get_provider(client)
    with _create_session(client) as session:
        return _request_tokens(
            provider,
            lambda: session.refresh_token(provider.token_url, refresh_token, scope=provider.scope),
        )


def _get_provider(client: OAuthClient) -> presets.OAuthProvider:
    providers = presets.load_oauth_providers()
    if client.provider not in providers:
        raise ChaffinchError(
            Text("Chaffinch cannot sign in through {provider}.", provider=repr(client.provider)),
            Text("Choose one of these: {providers}.", providers=", ".join(providers)),
        )
    return providers[client.provider]


def _create_session(client: OAuthClient) -> Any:
    session = OAuth2Session(
        client.client_id,
        client.client_secret,
        token_endpoint_auth_method="client_secret_post" if client.client_secret else "none",
        code_challenge_method="S256",
        default_timeout=TOKEN_TIMEOUT_SECONDS,
    )
    allow_only_verified_https(session)
    return session


def _wait_for_redirect(redirects: RedirectQueue, cancelled: threading.Event) -> dict[str, str]:
    deadline = time.monotonic() + BROWSER_TIMEOUT_SECONDS
    while not cancelled.is_set() and time.monotonic() < deadline:
        with suppress(queue.Empty):
            return redirects.get(timeout=0.1)
    raise ChaffinchError(
        Text("Signing in was not finished in the browser."), Text("Sign in again.")
    )


def _request_tokens(provider: presets.OAuthProvider, request: Callable[[], Any]) -> Tokens:
    unreachable_error = TemporaryError(
        Text("{provider}'s sign-in service cannot be reached.", provider=provider.name),
        Text("Check the internet connection."),
    )
    try:
        response = run_in_daemon_thread(request).result(TOKEN_TIMEOUT_SECONDS)
        return Tokens(response["access_token"], response.get("refresh_token", ""))
    except AuthlibBaseError as error:
        if error.error in _CLIENT_ERRORS:
            raise SignInRejectedError(
                Text(
                    "{provider} does not accept the client ID or its secret ({reason}).",
                    provider=provider.name,
                    reason=error.error,
                ),
                Text("Check them, then sign in again."),
            ) from error
        if error.error in _GRANT_ERRORS:
            raise SignInRejectedError(
                Text(
                    "The sign-in at {provider} has expired or was revoked.", provider=provider.name
                ),
                Text("Sign in again."),
            ) from error
        raise unreachable_error from error
    except (OSError, ValueError, KeyError) as error:  # no response, or not a token response
        raise unreachable_error from error
