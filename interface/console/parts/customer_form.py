"""The part of a case's form that describes a simulated customer."""

from collections.abc import Callable
from dataclasses import dataclass

from domain.common.errors import Invalid
from domain.sandboxes.simulated_user import DEFAULT_MAX_TURNS, MAX_FACTS, MAX_RULES
from interface.console.forms import Document, Field
from interface.wording.language import _

PLACE = "design.user"


@dataclass(frozen=True)
class CustomerFields:
    needs_model: bool
    words: list[Field]
    rows: list[list[Field]]
    """One for each rule, or for each fact."""
    max_turns: Field

    @property
    def rows_name(self) -> str:
        return "facts" if self.needs_model else "replies"

    @property
    def fields(self) -> list[Field]:
        return [*self.words, *(each for row in self.rows for each in row), self.max_turns]


def customer_fields(user: Document, needs_model: bool, rows: Callable[[str, str, int, int], int]) -> CustomerFields:
    """`rows` says how many rows the form has at a place."""
    limit = Field(f"{PLACE}.max_turns", _("Most turns"), "number", attributes={"placeholder": DEFAULT_MAX_TURNS})
    if not needs_model:
        total = rows(f"{PLACE}.replies", "say", len(user.get("replies", ())), MAX_RULES)
        opening = Field(f"{PLACE}.opening", _("First message"), "area", required=True)
        return CustomerFields(False, [opening], [_rule(f"{PLACE}.replies[{index}]") for index in range(total)], limit)
    total = rows(f"{PLACE}.facts", "name", len(user.get("facts", ())), MAX_FACTS)
    words = [
        Field(f"{PLACE}.goal", _("Goal"), "area", required=True),
        Field(f"{PLACE}.persona", _("Persona"), "area", _("Optional. How the customer writes."), half=True),
        Field(f"{PLACE}.opening", _("First message"), "area", _("Left blank, the model writes it."), half=True),
    ]
    return CustomerFields(True, words, [_fact(f"{PLACE}.facts[{index}]") for index in range(total)], limit)


def customer_values(user: Document) -> Document:
    rules = {f"replies[{index}]": rule for index, rule in enumerate(user.get("replies", ()))}
    facts = enumerate(user.get("facts", {}).items())
    return user | rules | {f"facts[{index}]": {"name": name, "value": value} for index, (name, value) in facts}


def read_customer(form: CustomerFields, sent: Document, places: dict[str, str]) -> Document:
    """Blank rows are left out, so `places` is told where in the form each part of the document came from."""
    user = {name: value for name, value in sent.items() if "[" not in name}
    for index in range(len(form.rows)):
        place = f"{PLACE}.{form.rows_name}[{index}]"
        if not (row := sent.get(f"{form.rows_name}[{index}]")):
            continue
        if not form.needs_model:
            places[f"{PLACE}.replies[{len(user.setdefault('replies', []))}]"] = place
            user["replies"].append(row)
            continue
        for key in {"name", "value"} - row.keys():
            raise Invalid(f"{place}.{key}", _("This is needed."))
        if row["name"] in user.setdefault("facts", {}):
            raise Invalid(f"{place}.name", _("Another fact has this name."))
        user["facts"][row["name"]] = row["value"]
    return user


def _rule(place: str) -> list[Field]:
    example = {"placeholder": "(?i)order (number|id)"}
    return [
        Field(f"{place}.when", _("When the reply matches"), "area", attributes=example | {"rows": 1}),
        Field(f"{place}.say", _("Say"), "area", attributes={"rows": 1}),
        Field(f"{place}.times", _("Most times"), "number"),
    ]


def _fact(place: str) -> list[Field]:
    return [
        Field(f"{place}.name", _("Fact"), attributes={"placeholder": "email"}),
        Field(f"{place}.value", _("Value"), "area", attributes={"rows": 1}),
    ]
