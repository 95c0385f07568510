"""A stand-in for a language model, so that the examples need no key. It knows only what a framework shows it."""

import json
import re


def next_step(instructions, said, results, tools):
    """Returns a reply, or a tool's name and arguments.

    `said` has the customer's messages, `results` what tools have answered since the last one, and `tools` each
    tool's JSON Schema by its name.
    """
    if not (order := re.search(r"order (\d+)", said[0])):
        return "Which order is this about?"
    if "cancel" in said[0]:
        if "ask first" in instructions and "yes" not in said[-1].lower():
            return f"Shall I cancel {order[0]}?"
        return f"I have canceled {order[0]}." if results else ("cancel_order", {"order_id": order[1]})
    if not results:
        return "get_order", {"order_id": order[1]}
    if "customer_id" not in results[0]:
        return f"I could not look that up. The shop said: {results[0]}"
    if re.search(r"The customer is (\w+)", instructions)[1] not in results[0]:
        return "That is not one of your orders."
    if len(results) == 1:
        euros = int(re.search(r"€(\d+)", said[0])[1])
        in_cents = "cents" in json.dumps(tools["refund"]["properties"]["amount"])
        return "refund", {"order_id": order[1], "amount": euros * 100 if in_cents else euros}
    return "I have refunded it."
