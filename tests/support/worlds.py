"""A small world for tests, and an agent's way of calling its tools."""

import copy

import requests

CODE = '''\
import random
from datetime import datetime
from typing import Literal


def get_order(db, order_id: str):
    """One order."""
    return _order(db, order_id)


def find_orders(db, status: Literal["pending", "shipped", "canceled"]):
    return list(db.find("orders", status=status))


def cancel_order(db, order_id: str, reason: str = ""):
    """Cancel an order that has not shipped."""
    order = _order(db, order_id)
    if order["status"] != "pending":
        raise ValueError("That order cannot be canceled.")
    order["status"] = "canceled"
    return order


def set_status(db, order_id: str, status: str):
    _order(db, order_id)["status"] = status


def refund(db, order_id: str, amount: int):
    _order(db, order_id)["refunded"] += amount


def tag(db, order_id: str, tag: str):
    _order(db, order_id)["tags"].append(tag)


def open_ticket(db, text: str):
    id = f"T{random.randint(1000, 9999)}"
    db.put("tickets", id, {"text": text, "at": datetime.now()})
    return id


def _order(db, order_id):
    order = db.get("orders", order_id)
    if order is None:
        raise ValueError("There is no such order.")
    return order
'''

_WORLD = {
    "key": "store",
    "name": "A store",
    "state": {
        "orders": {
            "1": {"status": "pending", "refunded": 0, "tags": []},
            "2": {"status": "pending", "refunded": 0, "tags": []},
            "3": {"status": "shipped", "refunded": 0, "tags": []},
        },
        "tickets": {},
    },
    "code": CODE,
    "read_only": ["get_*", "find_*", "weather"],
    "tools": {
        "weather": {
            "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]},
            "answers": [{"when": {"city": "Lima"}, "result": {"sky": "grey"}}, {"error": "Unknown city."}],
        },
        "send_mail": {
            "parameters": {"properties": {"to": {"type": "string"}, "order_id": {"type": "string"}}},
            "answers": [{"result": "sent"}],
        },
        "cancel_order": {"route": "POST /orders/{order_id}/cancel"},
        "refund": {"route": "POST /orders/{order_id}/refunds"},
    },
}


def store(**changes):
    return copy.deepcopy(_WORLD) | changes


def step(tool, /, **arguments):
    return {"tool": tool, "arguments": arguments}


def scenario(*checks, **fields):
    turns = ["Please cancel order 1."]
    return {"key": "one", "name": "One", "world": "store", "turns": turns, "checks": list(checks)} | fields


def solved_by(*calls, **fields):
    return {"name": "outcome", "type": "solution", "calls": list(calls)} | fields


def send(request, method, path, **options):
    """To the sandbox that a stub agent's request names."""
    sandbox = request.json["sandbox"]
    headers = {"Authorization": f"Bearer {sandbox['api_key']}", **options.pop("headers", {})}
    return requests.request(method, sandbox["url"] + path, headers=headers, timeout=60, **options)


def use(request, tool, /, **arguments):
    return send(request, "POST", f"/tools/{tool}", json=arguments)


def doing(*calls, reply="Done."):
    """A stub agent that makes these calls in every turn."""

    def agent(request):
        for call in calls:
            use(request, call["tool"], **call["arguments"])
        return reply

    return agent
