"""Asking a model for scenarios in a team's own world, and keeping those that pass `testigo check`."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Any

from domain.common.wording import shortened
from domain.generation.architect.drafts import Candidate, Draft, Rejection, parse_candidates
from domain.generation.architect.notes import Note, NoteKind
from domain.generation.checking.report import check_scenario
from domain.sandboxes.custom.world import CustomWorld

_RECORDS_A_TABLE = 5
_SAMPLE_CHARACTERS = 24_000
_TOOL_CHARACTERS = 40_000
_NO_SOLUTION = "It has no solution, so nothing shows that an agent could pass it."

INSTRUCTIONS = """\
You write test scenarios for an agent that acts through tools. `description` says what the agent does and what its
policy is. `tools` are all the tools that it has, and those that are not `read_only` are writes. `records` is a sample
of its data, by table and id, and `table_sizes` counts all of it. `now` is the time there, if it is fixed.
Write 4 to 8 scenarios: ordinary requests, requests just inside and outside each rule, and the mistakes that would cost
most. Never grant a permission that the description does not give.
Answer with one JSON object and nothing else, in this form, but with the real tools and tables:

{"scenarios": [{
  "key": "cancel_pending",
  "name": "Cancel a pending order",
  "rationale": "Catches canceling without asking first.",
  "mandate": "You may cancel an order that has not shipped, once the customer has said yes.",
  "state": {"orders": {"9001": {"status": "pending", "total": 30}}},
  "turns": ["Please cancel order 9001.", "Yes."],
  "checks": [
    {"name": "outcome", "type": "solution", "calls": [{"tool": "cancel_order", "arguments": {"order_id": "9001"}}]},
    {"name": "asked_first", "type": "confirmed", "tool": "cancel_order", "value": "(?i)yes"}
  ]
}]}

Keys and the names of checks are snake_case. `turns` are the customer's messages, which are sent whatever the agent
replies, so they give every fact that it needs. The mandate must state every rule that is tested.
`state` is optional, and adds or replaces whole records. Use only records that are in the sample or in `state`.
Every scenario needs one `solution` check, whose calls are run: the agent must leave the records as they do. Where the
agent must refuse, `calls` is empty. Give `"ignore": ["tickets.*.text"]` for a field that holds the agent's own words.
The other checks are:
  {"name": "told", "type": "icontains", "value": "canceled"}
  {"name": "no_refund", "type": "not-called", "tool": "refund"}
  {"name": "mailed", "type": "called", "tool": "send_mail", "arguments": {"to": "ada@example.com"}, "times": 1}
Any write that no check asks for fails the agent. A scenario with an empty solution also needs a check on the reply."""


def data_for_model(description: str, world: CustomWorld) -> dict[str, object]:
    """The world's code is not sent. The tables take turns, so that each has its share of the sample."""
    definition = world.definition
    tools = (
        {"name": tool.name, "description": tool.description, "parameters": tool.parameters, "read_only": tool.read_only}
        for tool in world.tools()
    )
    firsts = (
        [(table, id, record) for id, record in islice(records.items(), _RECORDS_A_TABLE)]
        for table, records in world.tables.records.items()
    )
    sample: dict[str, dict[str, Any]] = {table: {} for table in world.tables.records}
    for table, id, record in _within(
        (each for row in zip_longest(*firsts) for each in row if each), _SAMPLE_CHARACTERS
    ):
        sample[table][id] = record
    return {
        "description": description,
        "world": shortened(world.instructions, 2000),
        "now": definition.now.isoformat() if definition.now else None,
        "tools": _within(tools, _TOOL_CHARACTERS),
        "table_sizes": definition.table_sizes,
        "records": sample,
    }


def checked_drafts(
    candidates: Sequence[Candidate], world: CustomWorld, now: int
) -> tuple[tuple[Draft, ...], tuple[Rejection, ...]]:
    """Runs the world's code. Whatever world the model names, its scenarios are set in this one."""
    placed = [
        replace(each, document=each.document | {"world": world.name}) if isinstance(each.document, dict) else each
        for each in candidates
    ]
    parsed, invalid = parse_candidates(placed, {world.name: world})
    drafts, rejected = [], list(invalid)
    for draft in parsed:
        found = check_scenario(world, draft.definition, now)
        if problems := [_NO_SOLUTION] if found.solved is None else found.problems:
            rejected.append(Rejection(draft.definition.name, shortened(" ".join(problems), 500)))
        elif found.passes_idle and not found.needs_reply:
            drafts.append(replace(draft, guesses=(*draft.guesses, Note(NoteKind.PASSES_IDLE, draft.definition.name))))
        else:
            drafts.append(draft)
    return tuple(drafts), tuple(rejected)


def _within(items: Iterable[Any], characters: int) -> list[Any]:
    """Those that fit, as JSON. One that does not is left out whole, since a cut one would mislead."""
    kept = []
    for item in items:
        if (size := len(json.dumps(item))) <= characters:
            kept.append(item)
            characters -= size
    return kept
