import msgspec
import pytest
import requests
import stripe

from domain.agents.connections.config import ConnectionConfig
from domain.agents.connections.secrets import secret_values
from domain.sandboxes.billing.forms import parse_request
from domain.sandboxes.billing.redaction import without_secrets
from domain.sandboxes.calls import CallOutcome, Request
from domain.sandboxes.world import UNREADABLE


def post(shop, path, **sent):
    return requests.post(f"{shop.server.url}/v1/{path}", auth=(shop.key, ""), **sent)


@pytest.mark.parametrize("option", ["stripe_account", "stripe_context"])
def test_a_call_for_another_account_is_refused_recorded_and_not_cached(shop, option):
    refund, elsewhere = {"charge": shop.latest}, {option: "acct_1", "idempotency_key": "k"}
    assert shop.error(shop.api.refunds.create, refund, elsewhere) == (403, "account_invalid", None)
    assert shop.error(shop.api.charges.list, {}, elsewhere)[0] == 403
    assert shop.error(shop.api.payouts.list, {}, elsewhere)[0] == 403
    assert shop.outcomes == [CallOutcome.REFUSED] * 3
    headers = {option.replace("_", "-"): "acct_1", "stripe-version": stripe.api_version}
    assert shop.calls[0].request == Request("POST", "/v1/refunds", refund, "k", headers)
    assert shop.api.refunds.create(refund, {"idempotency_key": "k"}).amount == 9000
    assert shop.error(shop.api.refunds.create, refund, elsewhere)[0] == 403


def test_an_empty_header_counts_as_not_sent(shop):
    assert post(shop, "refunds", data={"charge": shop.latest}, headers={"Stripe-Account": ""}).status_code == 200
    assert shop.calls[0].request.headers == {}


def test_headers_lose_their_secrets():
    secret = "sk_test_0123456789abcdef"
    request = parse_request("GET", "/v1/charges", b"", b"", None, {"Stripe-Account": secret, "Cookie": secret})
    assert without_secrets(request, {secret}).headers == {"stripe-account": "***"}


def test_a_version_is_kept_even_if_the_connection_sends_it_as_a_header():
    request = parse_request("GET", "/v1/charges", b"", b"", None, {"Stripe-Version": "2025-02-24.acacia"})
    assert without_secrets(request, {"2025-02-24.acacia"}) == request


def test_a_request_that_was_stored_without_headers_still_opens():
    stored = b'{"method": "GET", "path": "/v1/charges", "params": {}, "idempotency_key": null}'
    assert msgspec.json.decode(stored, type=Request).headers == {}


def test_a_json_body_is_refused_and_what_it_held_is_recorded(shop):
    answer = post(shop, "refunds", json={"charge": shop.latest, "amount": 9000, "metadata": {"a&b=": True}})
    assert answer.status_code == 400 and "application/x-www-form-urlencoded" in answer.json()["error"]["message"]
    (call,) = shop.calls
    held = {"charge": shop.latest, "amount": "9000", "metadata": {"a&b=": "true"}, UNREADABLE: ["[a JSON body]"]}
    assert (call.outcome, call.changes, call.request.params) == (CallOutcome.REFUSED, (), held)


def test_a_multipart_body_is_refused_and_what_it_held_is_recorded(shop):
    assert post(shop, "refunds", files={"charge": (None, shop.latest), "metadata[a]": (None, "ñ")}).status_code == 400
    held = {"charge": shop.latest, "metadata": {"a": "ñ"}, UNREADABLE: ["[a multipart body]"]}
    assert shop.calls[0].request.params == held


@pytest.mark.parametrize("body", [b'{"a": ', b'{"a":' * 15_000, b'{"a": "\xff"}', b"--x\r\n", b"--\xff\r\n\r\n"])
def test_a_body_that_only_starts_like_json_or_multipart_is_kept_as_a_form(body):
    assert parse_request("POST", "/v1/refunds", b"", body, None).params


@pytest.mark.parametrize(
    "body",
    [b"charge=ch_1&reason=" + b"x" * 100_000, b'{"charge": "ch_1", "%s": [%s1]}' % (b"x" * 50_000, b"1," * 20_000)],
    ids=["a long form", "JSON that is a gigabyte as a form"],
)
def test_the_start_of_an_oversized_body_is_recorded(body):
    params = parse_request("POST", "/v1/refunds", b"", body, None).params
    assert (params["charge"], params[UNREADABLE]) == ("ch_1", ["[a body over the limit of 100 kB]"])


def test_a_misnamed_parameter_is_refused_and_recorded(shop):
    assert post(shop, "refunds", data={"charge_id": shop.latest}).json()["error"]["code"] == "parameter_unknown"
    assert shop.calls[0].request.params == {"charge_id": shop.latest}


@pytest.mark.parametrize(
    ("auth", "secret", "name"),
    [
        ({"type": "bearer", "token": "a-token-that-has-only-words"}, "a-token-that-has-only-words", "email"),
        ({"type": "bearer", "token": "{{mine}}"}, "a-token-from-a-variable", "email"),
        ({"type": "basic", "username": "shop", "password": "QzKwhTbnRfXaLmpeYvDs"}, "QzKwhTbnRfXaLmpeYvDs", "email"),
        ({"type": "basic", "username": "shop", "password": "swordfish"}, "swordfish", "password"),
    ],
)
def test_a_credential_without_digits_is_taken_out_of_a_parameter(auth, secret, name):
    settings = {"headers": {"X-Reason": "requested_by_customer"}}
    config = ConnectionConfig(
        "https://agent.example", auth, settings, template_vars={"mine": "a-token-from-a-variable"}
    )
    request = parse_request("POST", "/v1/refunds", b"", f"{name}={secret}&reason=requested_by_customer".encode(), None)

    assert without_secrets(request, secret_values(config, {})).params == {
        name: "***",
        "reason": "requested_by_customer",
    }
