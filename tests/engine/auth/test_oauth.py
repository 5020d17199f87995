import socket
import ssl
import threading
from dataclasses import replace
from urllib.error import HTTPError
from urllib.parse import parse_qsl, urlsplit
from urllib.request import urlopen

import pytest
from imapclient import IMAPClient

from chaffinch_engine.auth import oauth, presets
from chaffinch_engine.auth.credentials import load_login_secret, resolve_login_secret, save_secret
from chaffinch_engine.types.accounts import OAuthClient
from chaffinch_engine.types.errors import ChaffinchError, SignInRejectedError, TemporaryError
from tests.support.loopback import HOST

ADDRESS = "robin@example.org"


def run_authorization(server, client=None, address=ADDRESS, browser=None):
    browser = browser or server.visit_url
    return oauth.authorize_in_browser(client or server.client, address, browser, threading.Event())


def try_imap_login(account, token):
    context = ssl.create_default_context(cafile=account.server.ca_file)
    with IMAPClient(account.server.host, account.server.port, ssl_context=context) as client:
        client.oauth2_login(account.user, token)
        return client.folder_exists("Junk")


def test_oauth_flow_covers_login_token_rotation_and_revocation(
    authorization_server, oauth_mailbox, secret_service
):
    account = oauth_mailbox.account
    authorization_server.refresh_token_length = 6144
    secret = run_authorization(authorization_server, address=account.address)
    assert try_imap_login(account, resolve_login_secret(account, secret))

    save_secret(account, secret)
    assert try_imap_login(account, load_login_secret(account))
    del authorization_server.refresh_tokens[secret]  # only the rotated token stays valid
    assert try_imap_login(account, load_login_secret(account))

    authorization_server.revoke_all_tokens()
    with pytest.raises(SignInRejectedError, match="revoked"):
        load_login_secret(account)


def test_google_flow_requests_offline_access_and_sends_client_secret(authorization_server):
    client = replace(authorization_server.client, provider="google", client_secret="not secret")
    run_authorization(authorization_server, client)
    authorization_parameters, token_parameters = (
        request.parameters for request in authorization_server.requests
    )
    assert authorization_parameters["access_type"] == "offline"
    assert authorization_parameters["scope"] == "https://mail.google.com/"
    assert "client_secret" not in authorization_parameters
    assert token_parameters["client_secret"] == "not secret"


def test_redirect_server_ignores_wrong_state_and_idle_connections(authorization_server):
    def open_browser(url):
        redirect = dict(parse_qsl(urlsplit(url).query))["redirect_uri"]
        with socket.create_connection((HOST, urlsplit(redirect).port)):
            with pytest.raises(HTTPError):
                urlopen(f"{redirect}/?code=from-an-older-tab&state=old", timeout=5)
            assert "close this page" in authorization_server.visit_url(url)

    refresh_token = run_authorization(authorization_server, browser=open_browser)
    assert refresh_token in authorization_server.refresh_tokens


def test_denied_consent_raises_sign_in_rejected(authorization_server):
    authorization_server.grants_consent = False
    with pytest.raises(SignInRejectedError, match="did not give access"):
        run_authorization(authorization_server)


def test_invalid_client_error_mentions_client_id(authorization_server):
    with pytest.raises(SignInRejectedError, match="client ID"):
        run_authorization(authorization_server, OAuthClient("microsoft", "mistyped"))


def test_authorization_can_be_cancelled(authorization_server):
    cancelled = threading.Event()
    with pytest.raises(ChaffinchError, match="not finished"):
        oauth.authorize_in_browser(
            authorization_server.client, ADDRESS, lambda _: cancelled.set(), cancelled
        )


@pytest.mark.parametrize(
    "outage",
    [
        (503, {}, b"down"),
        (200, {}, b"<html>Hotel Wi-Fi</html>"),
        (200, {}, b"{}"),
        (429, {}, b'{"error": "temporarily_unavailable"}'),
    ],
)
def test_token_endpoint_outage_raises_temporary_error(authorization_server, outage):
    secret = run_authorization(authorization_server)
    authorization_server.token_error_response = outage
    with pytest.raises(TemporaryError):
        oauth.refresh_tokens(authorization_server.client, secret)


def test_token_is_not_sent_to_unverified_endpoint(authorization_server, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(TemporaryError):
        oauth.refresh_tokens(authorization_server.client, "token")
    assert not authorization_server.requests


def test_configured_client_requires_client_id(monkeypatch):
    providers = presets.load_oauth_providers()
    providers["google"] = replace(providers["google"], client_id="id", client_secret="s")
    providers["microsoft"] = replace(providers["microsoft"], client_id="")
    monkeypatch.setattr(presets, "load_oauth_providers", lambda: providers)
    assert oauth.get_configured_client("google") == OAuthClient("google", "id", "s")
    assert oauth.get_configured_client("microsoft") is None
    assert oauth.get_configured_client("") is None
