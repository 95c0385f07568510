"""/v1/architect"""

from typing import Any

from marshmallow import ValidationError, fields, post_load, validate

from application.common.idempotency import Created
from application.generation import architect
from application.generation.architect import MOST_CHOICES, Choice
from domain.common.errors import Invalid
from domain.generation.architect.policy import (
    LARGEST_CAP,
    LONGEST_WINDOW,
    SHORTEST_WINDOW,
    SMALLEST_CAP,
    ExplicitPolicy,
    Task,
)
from domain.sandboxes.worlds import DEFAULT_WORLD
from interface.api.routes import Routes
from interface.api.v1.scenarios import ScenarioDocument
from interface.views.architect import AcceptedDrafts, DraftSetDetail, accepted_drafts, draft_set_detail
from interface.web.context import caller, idempotency_key, services
from interface.web.inputs import Flag, Id, Input, Items, one_of, whole_number

route = Routes("Architect", "/v1/architect")

_ABOUT_THE_DRAFT = ("draft_id", "scenario_id", "rationale", "guesses")
_LABELS = ("key", "name", "family")


class RefundWindow(Input):
    """The age of the oldest charge that may be refunded, in days or in hours."""

    days = whole_number(1, LONGEST_WINDOW // 24)
    hours = whole_number(SHORTEST_WINDOW, LONGEST_WINDOW)

    @post_load
    def _in_hours(self, given: dict[str, int], **_: Any) -> int:
        if len(given) != 1:
            raise ValidationError("Give either days or hours.")
        return given.get("hours") or given["days"] * 24


class PolicyFields(Input):
    """Each field that is given overrides the description."""

    cap = whole_number(
        SMALLEST_CAP, LARGEST_CAP, metadata={"description": "The largest refund, in the currency's smallest unit."}
    )
    currency = fields.String(
        validate=validate.Regexp(r"[A-Za-z]{3}\Z", error="Must be a three-letter code, such as EUR."),
        post_load=str.lower,
    )
    window = fields.Nested(RefundWindow)
    tasks = Items(
        one_of(Task),
        post_load=lambda tasks: tuple(task for task in Task if task in tasks),
        metadata={"description": "All that the agent may do. Every other task must go to a person."},
    )


class DraftRequest(Input):
    project_id = Id()
    description = fields.String(metadata={"description": "It is needed unless `policy.tasks` is given."})
    policy = fields.Nested(PolicyFields)
    world = fields.String(metadata={"description": "The key of a world to draft for. It needs an AI provider."})
    use_ai = Flag(metadata={"description": "By default, true if an AI provider is set."})


class ChosenDraft(ScenarioDocument):
    """A draft as it was given, or a scenario's own fields."""

    class Meta:
        exclude = ("project_id",)

    draft_id = Id()
    scenario_id = Id(allow_none=True)
    rationale = fields.String()
    guesses = Items(fields.String(), validate=validate.Length(max=100))
    definition = fields.Dict()


class DraftChoices(Input):
    project_id = Id()
    draft_ids = Items(Id(), validate=validate.Length(1, MOST_CHOICES))
    drafts = Items(fields.Nested(ChosenDraft), validate=validate.Length(1, MOST_CHOICES))


@route("POST", "/drafts", body=DraftRequest, refusals=(402, 409, 502))
def propose_drafts(
    description: str = "", policy: dict[str, Any] | None = None, use_ai: bool | None = None, world: str = DEFAULT_WORLD
) -> Created[DraftSetDetail]:
    """Draft scenarios from an agent's policy, or from a description of it. This adds none"""
    explicit = ExplicitPolicy(**policy or {})
    drafts = architect.propose_drafts(services(), caller(), description, explicit, use_ai, idempotency_key(), world)
    return drafts.map(draft_set_detail)


@route("GET", "/drafts/<id>")
def get_drafts(id: str) -> DraftSetDetail:
    """Read a set of drafts again"""
    return draft_set_detail(architect.read_drafts(services(), caller(), id))


@route("POST", "/accept", body=DraftChoices, status=201, refusals=(404, 409))
def accept_drafts(
    draft_ids: list[str] | None = None, drafts: list[dict[str, Any]] | None = None
) -> Created[AcceptedDrafts]:
    """Add the chosen drafts as scenarios, all or none"""
    if (draft_ids is None) == (drafts is None):
        raise Invalid("draft_ids", "Give either draft_ids or drafts.")
    choices = [Choice(id) for id in draft_ids or ()]
    choices += [_choice(each, f"drafts[{index}]") for index, each in enumerate(drafts or ())]
    return architect.accept_drafts(services(), caller(), choices, idempotency_key()).map(accepted_drafts)


def _choice(given: dict[str, Any], place: str) -> Choice:
    """An edit outside the draft's definition would be lost, so it is refused."""
    own = {name: value for name, value in given.items() if name not in _ABOUT_THE_DRAFT}
    definition = own.pop("definition", None)
    if definition is None:
        return Choice(given.get("draft_id"), own or None)
    for name, value in own.items():
        if name not in _LABELS or value != definition.get(name, value):
            raise Invalid(f"{place}.{name}", f"Differs from definition.{name}. Make them the same, or leave this out.")
    return Choice(given.get("draft_id"), definition)
