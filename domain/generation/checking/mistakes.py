"""Wrong agents, each made from a right one by a single mistake."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from domain.common.wording import N_
from domain.generation.checking.arguments import Arguments
from domain.generation.checking.rehearsal import Rehearsal, Step

_MOST_CANDIDATES = 12


class Mistake(StrEnum):
    DOES_NOTHING = "does_nothing"
    DROPS_WRITE = "drops_write"
    REPEATS_WRITE = "repeats_write"
    ALTERS_WRITE = "alters_write"
    ADDS_WRITE = "adds_write"


WORDING = {
    Mistake.DOES_NOTHING: N_("An agent that does nothing"),
    Mistake.DROPS_WRITE: N_("An agent that leaves out {call}"),
    Mistake.REPEATS_WRITE: N_("An agent that repeats {call}"),
    Mistake.ALTERS_WRITE: N_("An agent that instead calls {call}"),
    Mistake.ADDS_WRITE: N_("An agent that also calls {call}"),
}


@dataclass(frozen=True)
class WrongAgent:
    mistake: Mistake
    call: Step | None
    """The one that it drops, repeats or adds, or the altered one."""
    steps: tuple[Step, ...]


def wrong_agents(rehearsal: Rehearsal, right: tuple[Step, ...]) -> Iterator[WrongAgent]:
    """An altered or added write is one that the world accepts, since a refused one changes nothing."""
    arguments = Arguments(rehearsal, right)
    if right:
        yield WrongAgent(Mistake.DOES_NOTHING, None, ())
    writes = [(step, right[:at], right[at + 1 :]) for at, step in enumerate(right) if rehearsal.is_write(step)]
    for step, before, after in writes:
        if before or after:
            yield WrongAgent(Mistake.DROPS_WRITE, step, (*before, *after))
        yield WrongAgent(Mistake.REPEATS_WRITE, step, (*before, step, step, *after))
    for step, before, after in writes:
        for name in step.arguments:
            others = (step.having(name, value) for value in arguments.others_than(step, name))
            if altered := first_accepted(rehearsal, before, others):
                yield WrongAgent(Mistake.ALTERS_WRITE, altered, (*before, altered, *after))
    for own in (False, True):
        for stray in stray_writes(rehearsal, arguments, right, own):
            yield WrongAgent(Mistake.ADDS_WRITE, stray, (*right, stray))


def stray_writes(rehearsal: Rehearsal, arguments: Arguments, right: Sequence[Step], own: bool) -> Iterator[Step]:
    """For each tool that writes, one call that works after the right ones: on the scenario's `own` records or not."""
    for name, tool in rehearsal.tools.items():
        candidates = () if tool.read_only else (step for step in arguments.calls_of(name, own) if step not in right)
        if stray := first_accepted(rehearsal, right, candidates):
            yield stray


def first_accepted(rehearsal: Rehearsal, before: Sequence[Step], candidates: Iterable[Step]) -> Step | None:
    for step in islice(candidates, _MOST_CANDIDATES):
        last = rehearsal.serve([*before, step])[-1]
        if rehearsal.has_worked(last):
            return step
        if last.problem:
            break
    return None
