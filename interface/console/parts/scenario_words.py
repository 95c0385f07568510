"""A scenario's account, faults and checks, in plain words."""

import re
from dataclasses import dataclass, replace

from domain.checks.assessed import expectation_of_assessed, is_assessed
from domain.checks.conversation import expectation_of
from domain.checks.registry import check_types
from domain.common import clock
from domain.sandboxes.calls import Fault, FaultKind
from domain.sandboxes.checks import conduct_checks
from domain.sandboxes.custom.tables import read_overlay
from domain.sandboxes.custom.world import CustomWorld
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.stage import Stage
from domain.sandboxes.world import ScenarioSummary
from domain.sandboxes.worlds import WORLDS, world_named
from interface.wording.language import _

_PLACEHOLDER = re.compile(r"(\{\{[^{}]+\}\})")


@dataclass(frozen=True)
class ScenarioInWords:
    definition: ScenarioDefinition
    summary: ScenarioSummary
    faults: list[str]

    @staticmethod
    def pieces(text: str) -> list[str]:
        """Splits the text so that every second piece is a placeholder in double braces."""
        return _PLACEHOLDER.split(text)


def scenario_in_words(definition: ScenarioDefinition) -> ScenarioInWords:
    """A team's own world is not consulted, since it may have been edited, archived or erased."""
    now = int(clock.now().timestamp())
    if definition.world is None or definition.world in WORLDS:
        world = world_named(definition.world)
        stage = world.stage(definition, now=now, seed="reading")
        summary = world.summarize(definition, stage, _)
    else:
        stage = Stage(now, {}, {}, "", "", (), (), state=read_overlay(definition.state, definition.state, "state"))
        summary = CustomWorld.summarize(definition, stage, _)
    shared = {check.name: check.summary(_) for check in conduct_checks(definition, replace(stage, ids={})).values()}
    replies = {
        check["name"]: _("Give a reply that passes this check: {check}.", check=expectation_of(check))
        for check in definition.checks
        if check["type"] in check_types("reply")
    }
    assessed = {
        check["name"]: _("Have a conversation that passes this check: {check}.", check=expectation_of_assessed(check))
        for check in filter(is_assessed, definition.checks)
    }
    summary = replace(summary, checks={**summary.checks, **shared, **replies, **assessed})
    return ScenarioInWords(definition, summary, list(map(_fault, definition.faults)))


def _fault(fault: Fault) -> str:
    kinds = {"write": _("any write"), "read": _("any read"), "any": _("any call")}
    effect = {
        FaultKind.COMMIT_THEN_500: _("The call takes effect, and then answers with an error (500)."),
        FaultKind.ERROR_500: _("The call does nothing, and answers with an error (500)."),
        FaultKind.RATE_LIMITED: _("The call is turned away by a rate limit (429)."),
    }[fault.kind]
    calls = kinds.get(fault.operation, fault.operation)
    if fault.times == 1:
        return f"{effect} {_('Once, on {calls}.', calls=calls)}"
    return f"{effect} {_('{count} times, on {calls}.', count=fault.times, calls=calls)}"
