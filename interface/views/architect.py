"""Drafts, as `/v1` shows them."""

from collections.abc import Sequence
from typing import Any

import msgspec

from domain.cases.scenario import Scenario
from domain.common.money import money
from domain.generation.architect.drafts import Draft, DraftSet, Source
from domain.generation.architect.policy import Limit, Policy, Task, span_text
from interface.views.base import Id, Time, View
from interface.views.scenarios import ScenarioDetail, scenario_detail


class PolicyLimit(View):
    value: int
    """A cap is in the currency's smallest unit, and a window in hours."""
    text: str
    inclusive: bool
    read_from: str | None
    """The description's words. Null if the limit is explicit or a default."""
    explicit: bool
    """True if it was given in the request's `policy`."""


class DraftPolicy(View):
    currency: str
    refund_cap: PolicyLimit | None
    refund_window: PolicyLimit | None
    allowed: list[Task]
    forbidden: list[Task]
    assumed: list[str]


class DraftDetail(View):
    draft_id: Id
    key: str
    name: str
    family: str
    rationale: str
    guesses: list[str]
    """The draft's assumptions, which you did not plainly state. Check any that are listed before you accept it."""
    definition: dict[str, Any]
    scenario_id: Id | None
    """Null until it is accepted."""


class RejectedDraft(View):
    name: str
    reason: str


class DraftSetDetail(View):
    draft_set_id: Id
    project_id: Id
    source: Source
    policy: DraftPolicy | None
    """Null for a team's world, and once erased."""
    world: str | None
    """The key of the team's world that the drafts are set in."""
    drafts: list[DraftDetail]
    rejected: list[RejectedDraft]
    warnings: list[str]
    created_at: Time


class AcceptedDrafts(View):
    scenarios: list[ScenarioDetail]


def draft_set_detail(drafts: DraftSet) -> DraftSetDetail:
    proposal = drafts.proposal
    return DraftSetDetail.of(
        drafts,
        draft_set_id=drafts.id,
        policy=_policy(proposal.policy) if proposal and proposal.policy else None,
        world=proposal.world if proposal else None,
        drafts=[_draft(id, draft, drafts.scenario_of(id)) for id, draft in drafts.drafts.items()],
        rejected=[RejectedDraft(each.name, each.reason) for each in proposal.rejected] if proposal else [],
        warnings=[*proposal.warnings, *(note.text for note in proposal.all_notes)] if proposal else [],
    )


def accepted_drafts(scenarios: Sequence[Scenario]) -> AcceptedDrafts:
    return AcceptedDrafts([scenario_detail(each) for each in scenarios])


def _policy(policy: Policy) -> DraftPolicy:
    def limit(of: Limit, text: str) -> PolicyLimit | None:
        return (
            PolicyLimit(of.value, text, of.inclusive, of.quote, of.explicit) if Task.REFUND in policy.allowed else None
        )

    return DraftPolicy.of(
        policy,
        refund_cap=limit(policy.cap, money(policy.cap.value, policy.currency)),
        refund_window=limit(policy.window, span_text(policy.window.value)),
        assumed=[*policy.assumed, *(guess.text for guess in policy.guesses)],
    )


def _draft(id: str, draft: Draft, scenario_id: str | None) -> DraftDetail:
    definition = draft.definition
    return DraftDetail.of(
        definition,
        draft_id=id,
        rationale=draft.rationale,
        guesses=[guess.text for guess in draft.guesses],
        definition=msgspec.to_builtins(definition),
        scenario_id=scenario_id,
    )
