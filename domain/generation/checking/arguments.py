"""Makes up arguments that a world's tools are likely to accept, from their schemas and the world's records."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from domain.common.json_values import as_text
from domain.generation.checking.rehearsal import Rehearsal, Step
from domain.sandboxes.calls import Record

_OTHER_RECORDS = 8
_MOST_NAMED = 4
_DEEPEST = 4
_ID_ENDING = re.compile(r"_?(id|number|no|code|key)$", re.IGNORECASE)


class Arguments:
    """`examples` are calls that are known to work, such as those of the solution."""

    def __init__(self, rehearsal: Rehearsal, examples: Sequence[Step]) -> None:
        self._rehearsal, self._examples, self._tables = rehearsal, examples, rehearsal.records

    @cached_property
    def named(self) -> list[str]:
        """The ids of the records that the scenario is about: those in its calls, and then those in its messages."""
        words = [as_text(value) for step in self._examples for name, value in step.arguments.items()]
        words += re.findall(r"[\w@-]+(?:\.[\w@-]+)*", " ".join(self._rehearsal.stage.messages))
        words.append(self._rehearsal.stage.customer_id)
        return [word for word in dict.fromkeys(words) if any(word in table for table in self._tables.values())]

    def table_for(self, tool: str, name: str) -> str | None:
        """The table whose ids the argument takes, going by its name, or else by the examples."""
        stem = _ID_ENDING.sub("", name).lower()
        for table in self._tables:
            singular = re.sub(r"ies$", "y", table.lower()).removesuffix("s")
            if stem in (table.lower(), singular, singular.removesuffix("e")) or (not stem and singular in tool.lower()):
                return table
        values = [step.arguments[name] for step in self._examples if name in step.arguments]
        ids = [str(each) for each in values if isinstance(each, str) or (type(each) is int and stem != name.lower())]
        return next((table for id in ids for table, records in self._tables.items() if id in records), None)

    def calls_of(self, tool: str, own: bool) -> Iterator[Step]:
        """Calls about the scenario's `own` records, or about others. A tool that takes no id has one, of its own."""
        schema = self._rehearsal.tools[tool].parameters
        properties, required = schema.get("properties", {}), schema.get("required", ())
        example = next((step.arguments for step in self._examples if step.tool == tool), {})
        tables = {name: self.table_for(tool, name) for name in (*required, *example, *properties)}
        subject, table = next(((name, table) for name, table in tables.items() if table), (None, None))

        def call(record: Record) -> Step:
            made_up = {name: self._value(tool, name, properties.get(name), record) for name in required}
            return Step(tool, made_up | dict(example))

        if subject and table:
            for id in self._ids_in(table, own):
                yield call(self._tables[table][id]).having(subject, _typed(id, properties.get(subject)))
        elif own:
            yield call({})

    def others_than(self, step: Step, name: str) -> Iterator[Any]:
        """Other values for one argument of the call."""
        value, schema = step.arguments[name], self._rehearsal.tools[step.tool].parameters.get("properties", {})
        if choices := _plain(schema.get(name)).get("enum"):
            yield from (choice for choice in choices if choice != value)
        elif (table := self.table_for(step.tool, name)) and str(value) in self._tables[table]:
            ids = (*self._ids_in(table, own=True), *self._ids_in(table, own=False))
            yield from (_typed(id, schema.get(name)) for id in ids if id != str(value))
        else:
            seen = self._texts_in(name) if isinstance(value, str) else []
            yield from islice((each for each in seen if each != value), 3)
            yield from _near(value)

    def _ids_in(self, table: str, own: bool) -> list[str]:
        if own:
            return [id for id in self.named if id in self._tables[table]][:_MOST_NAMED]
        return list(islice((id for id in self._tables[table] if id not in self.named), _OTHER_RECORDS))

    def _value(self, tool: str, name: str, written: Any, record: Record, depth: int = 0) -> Any:
        schema, held = _plain(written), record.get(name)
        if choices := schema.get("enum"):
            return next((choice for choice in choices if choice != held), choices[0])
        if (table := self.table_for(tool, name)) and (ids := self._ids_in(table, True) or self._ids_in(table, False)):
            return _typed(str(held) if str(held) in self._tables[table] else ids[0], schema)
        match schema.get("type"):
            case "integer" | "number":
                return schema.get("minimum", 1)
            case "boolean":
                return not held
            case "array":
                return [self._value(tool, name, schema.get("items"), {}, depth + 1)] if depth < _DEEPEST else []
            case "object":
                inner = schema.get("properties", {}) if depth < _DEEPEST else {}
                return {key: self._value(tool, key, each, {}, depth + 1) for key, each in inner.items()}
        return next((each for each in self._texts_in(name) if each != held), "as requested")

    def _texts_in(self, field: str) -> list[str]:
        """What the first records of each table have in a field of this name."""
        seen = (each.get(field) for records in self._tables.values() for each in islice(records.values(), 20))
        return list(dict.fromkeys(each for each in seen if isinstance(each, str) and each))


def _plain(schema: Any) -> Mapping[str, Any]:
    """The first alternative of a schema that has several."""
    if not isinstance(schema, dict):
        return {}
    if alternatives := schema.get("anyOf") or schema.get("oneOf"):
        return _plain(alternatives[0])
    return schema | {"type": schema["type"][0]} if isinstance(schema.get("type"), list) else schema


def _typed(id: str, schema: Any) -> str | int:
    return int(id) if _plain(schema).get("type") in ("integer", "number") and id.isdecimal() else id


def _near(value: Any) -> Iterator[Any]:
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, int | float):
        yield from (value + 1, value - 1)
    elif isinstance(value, str):
        yield f"{value}x"
    elif isinstance(value, list) and value:
        yield value[:-1]
        yield from ([other, *value[1:]] for other in _near(value[0]))
    elif isinstance(value, dict):
        yield from (value | {key: other} for key, each in value.items() for other in islice(_near(each), 1))
