"""The official Stripe SDK: which calls and parameters its types offer, and a line from it to a sandbox in memory."""

import inspect
import json
import re
import sys
import types
import typing
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from operator import attrgetter
from urllib.parse import unquote, urlsplit

import stripe
import stripe.params

from domain.sandboxes.billing.forms import parse_request

SERVICES = (
    "charges coupons credit_notes customers customers.balance_transactions disputes invoice_items invoices "
    "payment_intents payment_methods prices products refunds subscription_items subscription_schedules subscriptions"
)
OPTIONS = tuple(stripe.RequestOptions.__annotations__)
ID = "ID"

stripe.enable_telemetry = False


class _InMemory(stripe.HTTPClient):
    name = "memory"

    def __init__(self, answer):
        super().__init__()
        self._answer = answer

    def request(self, method, url, headers, post_data=None, *, _usage=None):
        parts, body = urlsplit(url), (post_data or "").encode()
        key = headers.get("Idempotency-Key")
        call = self._answer(parse_request(method, unquote(parts.path), parts.query.encode(), body, key, headers))
        return json.dumps(call.response), call.status, {}


def client_for(answer):
    """A client whose requests the SDK encodes as usual, and that `answer` then gets in place of a server."""
    nowhere = {"api": "http://127.0.0.1"}
    return stripe.StripeClient(
        "sk_test_1", base_addresses=nowhere, max_network_retries=0, http_client=_InMemory(answer)
    )


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    """With ID in place of each id."""
    params: type

    def matches(self, method, path):
        return method == self.method and re.fullmatch(self.path.replace(ID, "[^/]+"), path)


@cache
def routes():
    """Every method of the billing services. Each is called once, to see which request it makes."""
    requests, found = [], []
    client = client_for(lambda request: requests.append(request) or types.SimpleNamespace(response={}, status=200))
    for service in (attrgetter(name)(client.v1) for name in SERVICES.split()):
        for name, method in inspect.getmembers(service, inspect.ismethod):
            parameters = inspect.signature(method).parameters
            if not name.startswith("_") and not name.endswith("_async") and "params" in parameters:
                method(*[ID] * list(parameters).index("params"), {})
                shape = getattr(stripe.params, re.search(r"\w+Params", str(parameters["params"].annotation))[0])
                found.append(Route(requests[-1].method, requests[-1].path, shape))
    return found


@cache
def fields_of(shape):
    """Each parameter's type, without the request options that some of the SDK's types mix in."""
    own = types.SimpleNamespace(__annotations__={k: v for k, v in shape.__annotations__.items() if k not in OPTIONS})
    return typing.get_type_hints(own, vars(sys.modules[shape.__module__]))


def required_of(shape):
    return [name for name in fields_of(shape) if "NotRequired" not in str(shape.__annotations__[name])]


def drawn_params(dice, shape, plausible, extra=1):
    """The required parameters, and so many of the others."""
    names = list(fields_of(shape))
    names = dict.fromkeys(required_of(shape) + dice.sample(names, min(extra, len(names))))
    return {name: drawn_value(dice, name, fields_of(shape)[name], plausible) for name in names}


def drawn_value(dice, name, hint, plausible):
    """Any value of the type. `plausible(name, type)` gives a text or a number that suits the parameter."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return drawn_value(dice, name, dice.choice(arguments), plausible)
    if origin is typing.Literal:
        return dice.choice(arguments)
    if origin is list:
        return [drawn_value(dice, name, arguments[0], plausible)]
    if hint is bool:
        return dice.random() < 0.5
    if hint in (str, int):
        return plausible(name, hint)
    if hint in (float, Decimal):
        return hint("12.5")
    if hasattr(hint, "__required_keys__"):
        return drawn_params(dice, hint, plausible, dice.randint(1, 2))
    return {"ticket": f"T-{dice.randrange(100)}"}
