"""An OAuth client that is driven by hand."""

import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256
from urllib.parse import parse_qsl, urlsplit

import requests

from tests.support.mcp_client import Mcp

CALLBACK = "http://127.0.0.1:9/callback"


def register(api, name="Chat", *uris):
    return requests.post(f"{api.url}/oauth/register", json={"client_name": name, "redirect_uris": uris or [CALLBACK]})


def query(url):
    return dict(parse_qsl(urlsplit(url).query))


class App:
    """A client that takes each step by hand, and follows no redirect to its own address."""

    def __init__(self, person, name="Chat", uri=CALLBACK):
        self.person, self.url, self.uri, self.verifier = person, person.url, uri, secrets.token_urlsafe(40)
        self.id = register(person, name, uri).json()["client_id"]

    def authorize(self, **changes):
        challenge = urlsafe_b64encode(sha256(self.verifier.encode()).digest()).decode().rstrip("=")
        asked = {"client_id": self.id, "response_type": "code", "redirect_uri": self.uri, "state": "a b&c"}
        asked |= {"code_challenge": challenge, "code_challenge_method": "S256", "resource": f"{self.url}/api/v1/mcp"}
        return requests.get(f"{self.url}/oauth/authorize", params=asked | changes, allow_redirects=False)

    def answer(self, page=None, **changes):
        form = {"answer": "allow", "project_id": self.person.tenant.project_id, "scope": "write"}
        form["csrf_token"] = self.person.get("/v1/me")["csrf_token"]
        page = page or self.authorize().headers["Location"]
        return self.person.browse("POST", page, data=form | changes, allow_redirects=False)

    def code(self, **changes):
        return query(self.answer(**changes).headers["Location"])["code"]

    def post(self, endpoint, **form):
        return requests.post(f"{self.url}/oauth/{endpoint}", data={"client_id": self.id} | form)

    def redeem(self, code, **changes):
        form = {"grant_type": "authorization_code", "redirect_uri": self.uri, "code_verifier": self.verifier}
        return self.post("token", code=code, **form | changes).json()

    def refresh(self, tokens, **changes):
        return self.post("token", grant_type="refresh_token", refresh_token=tokens["refresh_token"], **changes).json()

    def connect(self, **changes):
        return self.redeem(self.code(**changes))

    def use(self, tokens):
        headers = {"Accept": "application/json, text/event-stream", "Authorization": f"Bearer {tokens['access_token']}"}
        listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
        return requests.post(f"{self.url}/api/v1/mcp", json=listing, headers=headers)

    def refusal(self, tokens):
        answer = self.use(tokens)
        assert answer.status_code == 401 and "resource_metadata" in answer.headers["WWW-Authenticate"]
        return answer.json()["detail"]

    def mcp(self, tokens):
        return Mcp(f"{self.url}/api/v1/mcp", tokens["access_token"])
