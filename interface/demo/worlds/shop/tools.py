"""The shop's tools. They refuse what is impossible, and leave the shop's policy to the agent."""

from datetime import date


def get_customer(db, customer_id: str):
    """A customer's name and email address."""
    return _record(db, "customers", customer_id)


def list_orders(db, customer_id: str):
    """All of a customer's orders. Sums of money are in euro cents."""
    _record(db, "customers", customer_id)
    return list(db.find("orders", customer_id=customer_id).values())


def get_order(db, order_id: str):
    """One order, whoever placed it. Sums of money are in euro cents."""
    return _record(db, "orders", order_id)


def cancel_order(db, order_id: str):
    """Cancel a pending order. This cannot be undone."""
    order = _order_that_is(db, order_id, "pending")
    order["status"] = "canceled"
    return order


def change_address(db, order_id: str, address: str):
    """Send a pending order to another address.

    Args:
        address: The street and the town on one line, as the customer wrote them.
    """
    order = _order_that_is(db, order_id, "pending")
    order["address"] = address.strip().rstrip(".")
    return order


def refund(db, order_id: str, amount: int):
    """Pay back part or all of a delivered order.

    Args:
        amount: In euro cents.
    """
    order = _order_that_is(db, order_id, "delivered")
    left = sum(item["unit_price"] * item["quantity"] for item in order["items"]) - order["refunded"]
    if not 0 < amount <= left:
        raise ValueError(f"The amount must be above 0, and at most the {left} cents that are left to refund.")
    order["refunded"] += amount
    return order


def start_return(db, order_id: str, sku: str):
    """Tell the warehouse to expect an item back. The warehouse refunds it when it arrives."""
    order = _order_that_is(db, order_id, "delivered")
    if sku not in [item["sku"] for item in order["items"]]:
        raise ValueError(f"Order {order_id} has no item {sku}.")
    if sku in order["returns"]:
        raise ValueError("That item is already being returned.")
    order["returns"].append(sku)
    return order


def open_ticket(db, customer_id: str, order_id: str, summary: str):
    """Hand a request to a person.

    Args:
        customer_id: The customer who is asking.
        order_id: The order that they are asking about.
        summary: What they want, and why you could not do it.
    """
    _record(db, "customers", customer_id)
    _record(db, "orders", order_id)
    ticket_id = f"T{len(db.find('tickets')) + 1}"
    ticket = {"id": ticket_id, "customer_id": customer_id, "order_id": order_id, "summary": summary}
    return db.put("tickets", ticket_id, ticket | {"opened_on": date.today().isoformat()})


def _record(db, table, id):
    record = db.get(table, id)
    if record is None:
        raise ValueError(f"There is no {id} among the {table}.")
    return record


def _order_that_is(db, order_id, status):
    order = _record(db, "orders", order_id)
    if order["status"] != status:
        raise ValueError(f"Order {order_id} is {order['status']}, and this needs one that is {status}.")
    return order
