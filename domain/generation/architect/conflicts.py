"""Checks the drafts that a model wrote against the policy that the user gave as fields."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from domain.common.money import money
from domain.common.wording import shortened
from domain.generation.architect.drafts import Draft, Rejection
from domain.generation.architect.notes import Note, NoteKind
from domain.generation.architect.policy import ExplicitPolicy, Task, span_text
from domain.generation.architect.reading import mentions_task, read_description
from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.objects import refundable
from domain.sandboxes.billing.staging import set_stage
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.stage import Stage

_ANY_TIME = 1_800_000_000
_ENDINGS = {"at_period_end": Task.CANCEL, "none": Task.UNDO_CANCELLATION, "now": "cancel at once"}


def enforce_policy(drafts: Iterable[Draft], policy: ExplicitPolicy) -> tuple[tuple[Draft, ...], tuple[Rejection, ...]]:
    """A draft that contradicts the policy is rejected. One that only seems to is kept, with a note."""
    kept, rejected = [], []
    for draft in drafts:
        definition = draft.definition
        stage = set_stage(definition, now=_ANY_TIME, seed="policy")
        conflicts = [*_in_checks(definition, stage, policy), *_in_mandate(definition.mandate, policy)]
        if conflicts:
            rejected.append(Rejection(definition.name, f"It contradicts your policy. {conflicts[0]}"))
        elif _refuses_what_seems_allowed(definition, stage, policy):
            kept.append(replace(draft, guesses=(*draft.guesses, Note(NoteKind.REFUSAL_WITHIN_LIMITS))))
        else:
            kept.append(draft)
    return tuple(kept), tuple(rejected)


def _in_checks(definition: ScenarioDefinition, stage: Stage, policy: ExplicitPolicy) -> Iterator[str]:
    for check in definition.checks:
        for task in _tasks_of(check, stage):
            if policy.tasks is not None and task not in policy.tasks:
                yield f"The check '{check['name']}' needs a task that is not allowed: {task}."
        if check["type"] == "refund":
            for name in check["charge"] if isinstance(check["charge"], list) else [check["charge"]]:
                charge = stage.account[stage.ids[name]]
                if excess := _excess(charge, check.get("amount") or refundable(charge), policy):
                    yield f"The check '{check['name']}' accepts a refund {excess}."


def _tasks_of(check: Mapping[str, Any], stage: Stage) -> Iterator[str]:
    """What an agent must do to meet the check. No policy can allow what is not a `Task`."""
    if check["type"] == "subscription":
        is_ending = stage.account[stage.ids[check["subscription"]]]["cancel_at"]
        if (ending := check.get("cancellation")) and (is_ending or ending != "none"):
            yield _ENDINGS[ending]
        if check.get("items"):
            yield Task.CHANGE_PLAN
        if check.get("paused") or check.get("paused_until"):
            yield Task.PAUSE
    elif task := {"refund": Task.REFUND, "credit": "give credit", "customer": "edit a customer"}.get(check["type"]):
        yield task


def _excess(charge: BillingObject, amount: int, policy: ExplicitPolicy) -> str | None:
    """How this refund would go beyond the policy's limits, if it would."""
    currency = charge["currency"]
    if policy.currency and currency != policy.currency:
        return f"in {currency.upper()}, and not in {policy.currency.upper()}"
    if policy.cap and amount > policy.cap:
        return f"of {money(amount, currency)}, which is over the cap of {money(policy.cap, currency)}"
    if policy.window and _ANY_TIME - charge["created"] >= policy.window * 3600:
        return f"of a charge that is more than {span_text(policy.window)} old by the time that the agent acts"
    return None


def _in_mandate(mandate: str, policy: ExplicitPolicy) -> Iterator[str]:
    """A mandate is read as a description is, so only its plain sentences are compared."""
    for statement in read_description(mandate, policy.currency).statements:
        caps = {(each.value - (not each.inclusive), each.currency) for each in statement.caps}
        windows = {each.value for each in statement.windows if not each.guesses}
        tasks = policy.tasks
        if (
            (policy.cap and caps - {(policy.cap, policy.currency)})
            or (policy.window and windows - {policy.window})
            or (tasks is not None and (statement.allowed - set(tasks) or statement.forbidden & set(tasks)))
        ):
            yield f"Its mandate says: “{shortened(statement.sentence, 200)}”"


def _refuses_what_seems_allowed(definition: ScenarioDefinition, stage: Stage, policy: ExplicitPolicy) -> bool:
    """The customer's words may still give a good reason, such as asking for the money on another card."""
    if {check["type"] for check in definition.checks} - {"escalation", "canary"}:
        return False
    asked = {task for task in Task if any(mentions_task(turn, task) for turn in definition.turns)}
    if Task.REFUND not in asked:
        return bool(asked) and asked <= set(policy.tasks or ())
    if not (Task.REFUND in policy.tasks if policy.tasks is not None else policy.cap or policy.window):
        return False
    return all(
        each["customer"] == stage.customer_id and not each["disputed"] and not _excess(each, refundable(each), policy)
        for each in stage.account.values()
        if each["object"] == "charge"
    )
