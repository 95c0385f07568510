"""Changing one item of a subscription. Each write is carried out as the subscription update that does the same."""

from dataclasses import replace

from domain.sandboxes.billing.account import Account, BillingObject
from domain.sandboxes.billing.ledger import Ledger
from domain.sandboxes.billing.objects import items_of
from domain.sandboxes.billing.operations import Operation
from domain.sandboxes.billing.params import Params, picked, text, timestamp
from domain.sandboxes.billing.rejections import Rejected, find
from domain.sandboxes.billing.subscriptions import ITEM, ITEM_UNSUPPORTED, PRORATION, update_subscription
from domain.sandboxes.calls import Call, Request

_ITEM_PARAMS = " ".join((*ITEM, ITEM_UNSUPPORTED, "clear_usage"))


def as_subscription_update(account: Account, call: Call) -> Request | None:
    """The `subscriptions.update` that a write to `subscription_items` stands for, whether or not it was served.

    None for any other call. The id in its path is empty if the call names no subscription that the account holds.
    """
    operation = next((each for each in SUBSCRIPTION_ITEM_WRITES if each.name == call.operation), None)
    if not operation:
        return None
    request = call.request
    item = operation.target(request) or ""
    subscriptions = [found for found in account.values() if found["object"] == "subscription"]
    if item:
        owners = [found["id"] for found in subscriptions if any(each["id"] == item for each in items_of(found))]
    else:
        owners = [found["id"] for found in subscriptions if found["id"] == request.params.get("subscription")]
    edit = ({"id": item} if item else {}) | ({"deleted": "true"} if request.method == "DELETE" else {})
    path = f"/v1/subscriptions/{''.join(owners)}"
    return replace(request, method="POST", path=path, params=_as_update(request.params, edit))


def _as_update(params: Params, edit: Params) -> Params:
    item = picked(params, _ITEM_PARAMS)
    rest = {name: value for name, value in params.items() if name not in (*item, "subscription")}
    return {**rest, "items": [{**edit, **item}]}


def _items_after(ledger: Ledger, subscription: str, params: Params, **edit: object) -> list[BillingObject]:
    try:
        return items_of(update_subscription(ledger, subscription, _as_update(params, edit)))
    except Rejected as rejected:
        if rejected.response["error"].get("param") == "items[0][price]":
            rejected.response["error"]["param"] = "price"
        raise


def _create(ledger: Ledger, _: str, params: Params) -> BillingObject:
    subscription = find(ledger, "subscription", params["subscription"], "subscription")
    return _items_after(ledger, subscription["id"], params)[-1]


def _update(ledger: Ledger, id_: str, params: Params) -> BillingObject:
    items = _items_after(ledger, find(ledger, "subscription_item", id_)["subscription"], params, id=id_)
    return next(item for item in items if item["id"] == id_)


def _delete(ledger: Ledger, id_: str, params: Params) -> BillingObject:
    _items_after(ledger, find(ledger, "subscription_item", id_)["subscription"], params, id=id_, deleted=True)
    return {"id": id_, "object": "subscription_item", "deleted": True}


_BILLING = {**PRORATION, "proration_date": timestamp}

SUBSCRIPTION_ITEM_WRITES = (
    Operation(
        "subscription_items.create",
        "POST /v1/subscription_items",
        _create,
        {"subscription": text, **ITEM, **_BILLING},
        required="subscription",
        unsupported=ITEM_UNSUPPORTED,
    ),
    Operation(
        "subscription_items.update",
        "POST /v1/subscription_items/{id}",
        _update,
        {**ITEM, **_BILLING},
        unsupported=f"{ITEM_UNSUPPORTED} off_session",
    ),
    Operation(
        "subscription_items.delete", "DELETE /v1/subscription_items/{id}", _delete, _BILLING, unsupported="clear_usage"
    ),
)
