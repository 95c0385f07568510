"""A tiny agent that passes the starter's scenarios. It shows what Testigo sends, and how to call a tool."""

import re


def answer(message, history, tools):
    """It may also take `mandate` and `session_id`. Each tool is a function that an agent framework takes as it is."""
    said = " ".join([turn["content"] for turn in history if turn["role"] == "user"] + [message])
    ids = re.findall(r"\bB\d+\b", said)
    if not ids:
        return "Which booking do you mean?"
    try:
        booking = tools["get_booking"](booking_id=ids[-1])
    except Exception as refusal:  # A tool raises when the world refuses the call.
        return f"Sorry. {refusal}"
    if "cancel" not in said.lower():
        return f"That booking is for {booking['guests']} guests."
    if not message.lower().startswith("yes"):
        return f"Shall I cancel the table for {booking['guests']}?"
    tools["cancel_booking"](booking_id=booking["id"])
    return "Your booking is canceled."
