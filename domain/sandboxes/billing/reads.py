"""Retrieving one object, and listing many with filters and pages."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.ledger import Ledger, listing
from domain.sandboxes.billing.objects import items_of, period_of
from domain.sandboxes.billing.operations import Operation
from domain.sandboxes.billing.params import (
    Params,
    Reader,
    array,
    boolean,
    choice,
    currency,
    form,
    integer,
    text,
    time_range,
)
from domain.sandboxes.billing.previews import PREVIEW_PREFIX
from domain.sandboxes.billing.rejections import Rejected, Unsupported, find, missing

PAGE_SIZE = 10
page_limit = integer(1, 100)
_BOUNDS = {"gt": operator.gt, "gte": operator.ge, "lt": operator.lt, "lte": operator.le}


@dataclass(frozen=True)
class _Filter:
    read: Reader
    keeps: Callable[[BillingObject, Any], bool] | None = None
    """By default, the object's field of the same name must equal the parameter."""
    is_id: bool = False


def _when(time_of: Callable[[BillingObject], int]) -> _Filter:
    return _Filter(time_range, lambda found, bounds: all(_BOUNDS[b](time_of(found), t) for b, t in bounds.items()))


def _has_status(subscription: BillingObject, status: str) -> bool:
    return status in ("all", subscription["status"]) or (status, subscription["status"]) == ("ended", "canceled")


_ID = _Filter(text, is_id=True)
_CREATED = _when(lambda found: found["created"])
_CARD = {"type": _Filter(text), "allow_redisplay": _Filter(choice("always", "limited", "unspecified"))}
_ACTIVE = _Filter(boolean)
_COLLECTION = _Filter(choice("charge_automatically", "send_invoice"))
_RECURRING = form(
    {"interval": choice("day", "week", "month", "year"), "usage_type": choice("licensed", "metered")},
    unsupported="meter",
)
_PAYMENT = form(
    {"type": choice("payment_intent", unsupported="payment_record"), "payment_intent": text},
    required="type",
    unsupported="payment_record",
)
_STATUSES = "active all canceled ended incomplete incomplete_expired past_due paused trialing unpaid"


def _retrieve(ledger: Ledger, kind: str, id_: str) -> BillingObject:
    if id_.startswith(PREVIEW_PREFIX):
        raise Unsupported("retrieving a preview: its first answer holds all of its lines")
    return find(ledger, kind, id_)


def _lister(
    name: str, path: str, kind: str, filters: dict[str, _Filter], unsupported: str = "", required: str = ""
) -> Operation:
    def handle(ledger: Ledger, id_: str, params: Params) -> dict[str, Any]:
        owner = path.split("/")[2].removesuffix("s")
        every = ledger.all(kind, **{owner: _retrieve(ledger, owner, id_)["id"]}) if id_ else ledger.all(kind)
        kept = every
        if kind == "subscription" and "status" not in params:
            kept = [found for found in kept if found["status"] != "canceled"]
        for field, wanted in params.items():
            if rule := filters.get(field):
                if rule.is_id:
                    find(ledger, field, wanted, field)
                kept = [o for o in kept if (rule.keeps(o, wanted) if rule.keeps else o[field] == wanted)]
        return listing(path.format(id=id_), *_page(kind, every, kept, params))

    fields = {"limit": page_limit, "starting_after": text, "ending_before": text}
    fields |= {field: rule.read for field, rule in filters.items()}
    return Operation(f"{name}.list", f"GET {path}", handle, fields, required, unsupported)


def _page(
    kind: str, every: list[BillingObject], kept: list[BillingObject], params: Params
) -> tuple[list[BillingObject], bool]:
    """A cursor need not pass the filters: the object may have changed since the page before."""
    limit = params.get("limit", PAGE_SIZE)
    rank = {found["id"]: index for index, found in enumerate(every)}
    if "starting_after" in params and "ending_before" in params:
        raise Rejected("Pass only one of starting_after and ending_before.", code="parameters_exclusive")
    for cursor, beyond in (("starting_after", operator.gt), ("ending_before", operator.lt)):
        if cursor in params:
            if params[cursor] not in rank:
                raise missing(kind, params[cursor], cursor)
            kept = [found for found in kept if beyond(rank[found["id"]], rank[params[cursor]])]
    return kept[-limit:] if "ending_before" in params else kept[:limit], len(kept) > limit


def _retriever(name: str, kind: str) -> Operation:
    return Operation(
        f"{name}.retrieve",
        f"GET /v1/{kind}s/{{id}}",
        lambda ledger, id_, _: _retrieve(ledger, kind, id_),
        {},
        unsupported="client_secret" if kind == "payment_intent" else "",
    )


def _customers_own(name: str, path: str, kind: str) -> Operation:
    def handle(ledger: Ledger, ids: str, _: Params) -> BillingObject:
        customer, _slash, id_ = ids.partition("/")
        if find(ledger, "customer", customer)["id"] != (found := find(ledger, kind, id_))["customer"]:
            raise missing(kind, id_, "id")
        return found

    return Operation(f"{name}.retrieve", f"GET {path}", handle, {})


def _readable(kind: str, unsupported: str = "", /, **filters: _Filter) -> tuple[Operation, Operation]:
    name = "invoice_items" if kind == "invoiceitem" else f"{kind}s"
    return _retriever(name, kind), _lister(name, f"/v1/{kind}s", kind, {**filters, "created": _CREATED}, unsupported)


READS = (
    *_readable("customer", "test_clock", email=_Filter(text)),
    _lister(
        "balance_transactions",
        "/v1/customers/{id}/balance_transactions",
        "customer_balance_transaction",
        {"invoice": _ID, "created": _CREATED},
    ),
    _customers_own(
        "balance_transactions", "/v1/customers/{id}/balance_transactions/{transaction}", "customer_balance_transaction"
    ),
    _retriever("payment_methods", "payment_method"),
    _lister("payment_methods", "/v1/payment_methods", "payment_method", {**_CARD, "customer": _ID}, "customer_account"),
    _lister("customer_payment_methods", "/v1/customers/{id}/payment_methods", "payment_method", _CARD),
    _customers_own("customer_payment_methods", "/v1/customers/{id}/payment_methods/{payment_method}", "payment_method"),
    *_readable("charge", "transfer_group", customer=_ID, payment_intent=_ID),
    *_readable("payment_intent", "customer_account", customer=_ID),
    *_readable(
        "invoice",
        "customer_account due_date",
        customer=_ID,
        collection_method=_COLLECTION,
        status=_Filter(choice("draft", "open", "paid", "uncollectible", "void")),
        subscription=_Filter(text, lambda o, id_: o["parent"]["subscription_details"]["subscription"] == id_, True),
    ),
    _lister("invoice_line_items", "/v1/invoices/{id}/lines", "line_item", {}),
    *_readable(
        "invoiceitem",
        "customer_account",
        customer=_ID,
        invoice=_ID,
        pending=_Filter(boolean, lambda o, pending: pending == (o["invoice"] is None)),
    ),
    *_readable(
        "invoice_payment",
        invoice=_ID,
        status=_Filter(choice("canceled", "open", "paid")),
        payment=_Filter(_PAYMENT, lambda o, wanted: wanted.items() <= o["payment"].items()),
    ),
    *_readable(
        "price",
        active=_ACTIVE,
        product=_ID,
        currency=_Filter(currency),
        type=_Filter(choice("one_time", "recurring")),
        lookup_keys=_Filter(array(text, 10), lambda o, keys: o["lookup_key"] in keys),
        recurring=_Filter(_RECURRING, lambda o, wanted: wanted.items() <= (o["recurring"] or {}).items()),
    ),
    *_readable(
        "product",
        "shippable url",
        active=_ACTIVE,
        type=_Filter(choice("good", "service")),
        ids=_Filter(array(text, 100), lambda o, ids: o["id"] in ids),
    ),
    *_readable("coupon"),
    *_readable("refund", charge=_ID, payment_intent=_ID),
    *_readable(
        "subscription",
        "automatic_tax customer_account plan test_clock",
        customer=_ID,
        collection_method=_COLLECTION,
        status=_Filter(choice(*_STATUSES.split()), _has_status),
        price=_Filter(text, lambda o, id_: any(item["price"]["id"] == id_ for item in items_of(o)), True),
        current_period_start=_when(lambda o: period_of(o)[0]),
        current_period_end=_when(lambda o: period_of(o)[1]),
    ),
    _retriever("subscription_items", "subscription_item"),
    _lister(
        "subscription_items",
        "/v1/subscription_items",
        "subscription_item",
        {"subscription": _ID},
        required="subscription",
    ),
    *_readable("dispute", charge=_ID, payment_intent=_ID),
)
