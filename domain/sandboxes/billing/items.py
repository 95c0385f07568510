"""Applies the `items` parameter to a subscription's items."""

from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.ledger import Ledger
from domain.sandboxes.billing.objects import new_item, priced, terms
from domain.sandboxes.billing.params import Params, merged_metadata, picked
from domain.sandboxes.billing.rejections import Rejected, find, missing


def sellable_price(ledger: Ledger, id_: str, param: str) -> BillingObject:
    price = find(ledger, "price", id_, param)
    if not price["active"]:
        raise Rejected("The price specified is inactive. This field only accepts active prices.", param=param)
    if not price["recurring"]:
        raise Rejected("The price specified is one-time. This field only accepts recurring prices.", param=param)
    return price


def edited_items(
    ledger: Ledger, subscription: str, before: list[BillingObject], edits: list[Params], period: tuple[int, int]
) -> list[BillingObject]:
    """An edit without an id adds an item, and a new price resets the quantity to 1 unless one is passed."""
    items = {item["id"]: item for item in before}
    for index, edit in enumerate(edits):
        place = f"items[{index}]"
        if "id" in edit:
            if edit["id"] not in items:
                raise missing("subscription item", edit["id"], f"{place}[id]")
            item = items[edit["id"]]
            if edit.get("deleted"):
                del items[item["id"]]
                continue
            if edit.get("price", item["price"]["id"]) != item["price"]["id"]:
                item = {**item, **priced(sellable_price(ledger, edit["price"], f"{place}[price]")), "quantity": 1}
        elif "price" in edit and not edit.get("deleted"):
            item = new_item(ledger, subscription, sellable_price(ledger, edit["price"], f"{place}[price]"), period)
        else:
            param = f"{place}[{'id' if edit.get('deleted') else 'price'}]"
            raise Rejected(f"Missing required param: {param}.", code="parameter_missing", param=param)
        items[item["id"]] = {**item, **picked(edit, "quantity"), "metadata": merged_metadata(edit, item["metadata"])}
    prices = [item["price"] for item in items.values()]
    if not prices:
        raise Rejected("A subscription must keep at least one item. To end it, cancel it.", param="items")
    if len({price["id"] for price in prices}) < len(prices):
        raise Rejected("A subscription cannot have two items with the same price.", param="items")
    if len({terms(price) for price in prices}) > 1:
        raise Rejected("All prices on a subscription must have the same currency and interval.", param="items")
    return list(items.values())


def billed_differently(items: list[BillingObject], others: list[BillingObject]) -> list[BillingObject]:
    """The items that the others do not hold at the same price and quantity."""
    held = [(other["price"]["id"], other["quantity"]) for other in others]
    return [item for item in items if (item["price"]["id"], item["quantity"]) not in held]
