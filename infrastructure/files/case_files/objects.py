"""A case written as an object, in JSON or YAML."""

from collections.abc import Callable
from typing import Any

from domain.cases.design import MAX_TURNS
from domain.checks import CHECK_TYPES, parse_checks
from domain.common.errors import Invalid
from infrastructure.files.case_files import values
from infrastructure.files.case_files.names import REMARKS, Names, child, has_key

_TURN_KEYS = ("input", "expected_output", "checks")
_CASE = Names(*_TURN_KEYS, "turns", "probe", "design", "type", *values.LABELS, *REMARKS)
_DESIGN = Names("turns", "probe")
_TURN = Names(*_TURN_KEYS, *REMARKS)
_MESSAGE = Names("role", "content")
_CHECKS = Names(*CHECK_TYPES)


def case_of(document: object, path: str) -> dict[str, Any]:
    _refuse_loose_checks(document, path)
    fields = _CASE.fields(document, path)
    if fields.get("type", "simple") not in ("simple", "conversational"):
        raise Invalid(child(path, "type"), "must be simple or conversational. A check goes in `checks`.")
    given = {name: _read(read, fields, name, path) for name, read in values.LABELS.items() if name in fields}
    if "design" in fields:
        _refuse_beside("design", (*_TURN_KEYS, "turns", "probe"), fields, path)
        path = child(path, "design")
        fields = _DESIGN.fields(fields["design"], path)
    return {"design": _design(fields, path)} | {name: value for name, value in given.items() if value}


def _design(fields: dict[str, Any], path: str) -> dict[str, Any]:
    if "turns" in fields:
        _refuse_beside("turns", _TURN_KEYS, fields, path)
    turns = _turns(fields["turns"], child(path, "turns")) if "turns" in fields else [_turn(fields, path)]
    if "probe" not in fields:
        return {"turns": turns}
    from domain.cases.probes import parse_probe  # Slow to import.

    parse_probe(fields["probe"], child(path, "probe"))
    return {"turns": turns, "probe": fields["probe"]}


def _turns(documents: object, path: str) -> list[dict[str, Any]]:
    """As in the API, an assistant's message is the expected output of the user's before it."""
    turns: list[dict[str, Any]] = []
    for index, document in enumerate(documents if isinstance(documents, list) else ()):
        place = f"{path}[{index}]"
        if not has_key(document, ["role"]):
            _refuse_loose_checks(document, place)
            turns.append(_turn(_TURN.fields(document, place), place))
            continue
        said = _MESSAGE.fields(document, place)
        content = _read(values.message, said, "content", place)
        if said.get("role") == "user":
            turns.append({"input": content, "checks": []})
        elif said.get("role") == "assistant" and turns and "expected_output" not in turns[-1]:
            turns[-1]["expected_output"] = content
        else:
            raise Invalid(child(place, "role"), "must be user, or assistant right after a user.")
    if not 1 <= len(turns) <= MAX_TURNS:
        raise Invalid(path, f"must be a list of 1 to {MAX_TURNS} turns.")
    return turns


def _turn(fields: dict[str, Any], path: str) -> dict[str, Any]:
    turn = {"input": _read(values.message, fields, "input", path)}
    if fields.get("expected_output", "") != "":
        turn["expected_output"] = _read(values.text, fields, "expected_output", path)
    return turn | {"checks": list(parse_checks(fields.get("checks", ()), child(path, "checks")))}


def _read(read: Callable[[Any], Any], fields: dict[str, Any], name: str, path: str) -> Any:
    try:
        return read(fields.get(name))
    except ValueError as error:
        raise Invalid(child(path, name), str(error)) from None


def _refuse_beside(whole: str, parts: tuple[str, ...], fields: dict[str, Any], path: str) -> None:
    for name in parts:
        if name in fields:
            raise Invalid(child(path, name), f"cannot stand beside `{whole}`. Move it inside.")


def _refuse_loose_checks(document: object, path: str) -> None:
    for key in document if isinstance(document, dict) else ():
        if kind := _CHECKS.get(key):
            raise Invalid(child(path, key), f"A check goes in a list, as in `checks: [{{type: {kind}, value: …}}]`.")
