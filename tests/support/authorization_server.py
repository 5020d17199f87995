"""An OAuth 2 authorization server that requires PKCE, and a client in place of a browser."""

import base64
import hashlib
import json
import secrets
import ssl
from contextlib import ExitStack
from dataclasses import replace
from urllib.parse import urlencode
from urllib.request import urlopen

from chaffinch_engine.types.accounts import OAuthClient
from tests.support.loopback import HOST, CertificateAuthority
from tests.support.web_server import run_web_server

CLIENT_ID = "client-id-for-tests"


class AuthorizationServer:
    """Use as a context manager. It authorizes the user named by `login_hint`."""

    client = OAuthClient("microsoft", CLIENT_ID)

    def __init__(self, directory):
        self.authority = CertificateAuthority(directory)
        self.reset()

    def __enter__(self):
        self._servers = ExitStack()
        context = self.authority.create_server_context()
        port = self._servers.enter_context(run_web_server(self._handle_request, context))
        self.url = f"https://localhost:{port}"
        port = self._servers.enter_context(run_web_server(self._introspect_token))
        self.introspection_url = f"http://{HOST}:{port}/"  # for Dovecot
        return self

    def __exit__(self, *_):
        self._servers.close()

    def reset(self):
        self.grants_consent = True
        self.token_error_response = None  # (status, headers, body) to return instead of tokens
        self.refresh_token_length = 40
        self.requests = []
        self.revoke_all_tokens()

    def revoke_all_tokens(self):
        self._codes, self.refresh_tokens, self.access_tokens = {}, {}, {}

    def override_endpoints(self, provider):
        return replace(
            provider, authorization_url=f"{self.url}/authorize", token_url=f"{self.url}/token"
        )

    def visit_url(self, url):
        """Request `url`, follow its redirect as a browser would, and return the body."""
        assert url.startswith(f"{self.url}/")
        context = ssl.create_default_context(cafile=self.authority.ca_file)
        with urlopen(url, context=context, timeout=10) as page:
            return page.read().decode()

    def _handle_request(self, request):
        self.requests.append(request)
        if request.path == "/authorize":
            return self._issue_code(request.parameters)
        return self.token_error_response or self._issue_tokens(request.parameters)

    def _issue_code(self, parameters):
        code = secrets.token_urlsafe()
        self._codes[code] = parameters
        result = {"code": code} if self.grants_consent else {"error": "access_denied"}
        query = urlencode({**result, "state": parameters["state"]})
        return 302, {"Location": f"{parameters['redirect_uri']}/?{query}"}, b""

    def _issue_tokens(self, parameters):
        if parameters.get("client_id") != CLIENT_ID:
            return _make_json_response(401, error="invalid_client")
        if parameters["grant_type"] == "refresh_token":
            user = self.refresh_tokens.get(parameters["refresh_token"])
        else:
            user = self._redeem_code(parameters)
        if not user:
            return _make_json_response(400, error="invalid_grant")
        # Like Microsoft: a long access token, and a new refresh token while the old stays valid.
        access, refresh = secrets.token_hex(1000), secrets.token_hex(self.refresh_token_length // 2)
        self.access_tokens[access] = self.refresh_tokens[refresh] = user
        return _make_json_response(
            200, access_token=access, refresh_token=refresh, token_type="Bearer", expires_in=3600
        )

    def _redeem_code(self, parameters):
        authorization_request = self._codes.pop(parameters["code"], None)
        digest = hashlib.sha256(parameters.get("code_verifier", "").encode()).digest()
        expected_parameters = {
            "code_challenge": base64.urlsafe_b64encode(digest).decode().rstrip("="),
            "code_challenge_method": "S256",
            "redirect_uri": parameters.get("redirect_uri"),
        }
        return (
            authorization_request["login_hint"]
            if authorization_request
            and expected_parameters.items() <= authorization_request.items()
            else None
        )

    def _introspect_token(self, request):
        user = self.access_tokens.get(request.parameters["token"])
        return _make_json_response(200, active=bool(user), username=user or "")


def _make_json_response(status, **fields):
    return status, {"Content-Type": "application/json"}, json.dumps(fields).encode()
