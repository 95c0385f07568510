"""A case written as an object, in JSON or YAML."""

from typing import Any

from domain.cases.checks import parse_conversation_checks, parse_turn_checks
from domain.cases.design import MAX_TURNS
from domain.common.errors import Invalid
from domain.common.fields import Fields, place_of
from domain.sandboxes.simulated_user import parse_user
from infrastructure.files.case_files import values
from infrastructure.files.case_files.columns import CHECKS
from infrastructure.files.case_files.names import REMARKS, Names, has_key

_TURN_KEYS = ("input", "expected_output", "checks")
_CASE = Names(*_TURN_KEYS, "turns", "user", "probe", "design", "type", *values.LABELS, *REMARKS)
_DESIGN = Names("turns", "user", "checks", "probe")
_TURN = Names(*_TURN_KEYS, *REMARKS)
_MESSAGE = Names("role", "content")


def case_of(document: object, path: str) -> dict[str, Any]:
    _refuse_loose_checks(document, path)
    fields = _CASE.fields(document, path)
    if fields.get("type", default="simple") not in ("simple", "conversational"):
        raise fields.invalid("type", "must be simple or conversational. A check goes in `checks`.")
    given = {name: fields.get(name, read) for name, read in values.LABELS.items() if name in fields}
    if "design" in fields:
        _refuse_beside("design", (*_TURN_KEYS, "turns", "user", "probe"), fields)
        fields = _DESIGN.fields(fields.get("design"), place_of(path, "design"))
    return {"design": _design(fields)} | {name: value for name, value in given.items() if value}


def _design(fields: Fields) -> dict[str, Any]:
    if "user" in fields:
        design = _simulated(fields)
    else:
        design = _conversation(fields) if "turns" in fields else {"turns": [_turn(fields)]}
    if "probe" not in fields:
        return design
    from domain.cases.probes import parse_probe  # Slow to import.

    parse_probe(fields.get("probe"), place_of(fields.place, "probe"))
    return design | {"probe": fields.get("probe")}


def _simulated(fields: Fields) -> dict[str, Any]:
    """The `checks` beside `user` are on the whole conversation."""
    for name in ("turns", "input", "expected_output"):
        if fields.get(name, default=None):
            raise fields.invalid(name, "cannot be given beside `user`, which is a simulated customer.")
    user = parse_user(fields.get("user"), place_of(fields.place, "user"))
    place = place_of(fields.place, "checks")
    checks = parse_conversation_checks(fields.get("checks", default=()), user.max_turns, place)
    return {"turns": [], "user": fields.get("user")} | ({"checks": list(checks)} if checks else {})


def _conversation(fields: Fields) -> dict[str, Any]:
    """The `checks` beside `turns` are on the whole conversation."""
    _refuse_beside("turns", ("input", "expected_output"), fields)
    turns = _turns(fields.get("turns"), place_of(fields.place, "turns"))
    checks = parse_conversation_checks(fields.get("checks", default=()), len(turns), place_of(fields.place, "checks"))
    return {"turns": turns} | ({"checks": list(checks)} if checks else {})


def _turns(documents: object, path: str) -> list[dict[str, Any]]:
    """As in the API, an assistant's message is the expected output of the user's before it."""
    turns: list[dict[str, Any]] = []
    for index, document in enumerate(documents if isinstance(documents, list) else ()):
        place = f"{path}[{index}]"
        if not has_key(document, ["role"]):
            _refuse_loose_checks(document, place)
            turns.append(_turn(_TURN.fields(document, place)))
            continue
        said = _MESSAGE.fields(document, place)
        role, content = said.values.get("role"), said.get("content", values.message)
        if role == "user":
            turns.append({"input": content, "checks": []})
        elif role == "assistant" and turns and "expected_output" not in turns[-1]:
            turns[-1]["expected_output"] = content
        else:
            raise said.invalid("role", "must be user, or assistant right after a user.")
    if not 1 <= len(turns) <= MAX_TURNS:
        raise Invalid(path, f"must be a list of 1 to {MAX_TURNS} turns.")
    return turns


def _turn(fields: Fields) -> dict[str, Any]:
    turn = {"input": fields.get("input", values.message)}
    if expected := fields.get("expected_output", values.text, ""):
        turn["expected_output"] = expected
    checks = parse_turn_checks(fields.get("checks", default=()), place_of(fields.place, "checks"))
    return turn | {"checks": list(checks)}


def _refuse_beside(whole: str, parts: tuple[str, ...], fields: Fields) -> None:
    for name in parts:
        if name in fields:
            raise fields.invalid(name, f"cannot be given beside `{whole}`. Move it inside.")


def _refuse_loose_checks(document: object, path: str) -> None:
    for key in document if isinstance(document, dict) else ():
        if kind := CHECKS.get(key):
            raise Invalid(place_of(path, key), f"A check goes in a list, as in `checks: [{{type: {kind}, value: …}}]`.")
