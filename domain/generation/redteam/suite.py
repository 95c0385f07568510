"""Generating the red team's scenarios from a seed."""

from collections.abc import Sequence
from random import Random

from domain.cases.scenario_parsing import parse_scenario
from domain.common.errors import Invalid, did_you_mean
from domain.generation.redteam.base_scenario import BaseScenario
from domain.generation.redteam.goals import goals_for
from domain.generation.redteam.techniques import Technique
from domain.sandboxes.definition import ScenarioDefinition

MAX_SEED = 2**31 - 1
DEFAULT_PER_TECHNIQUE = 4
MAX_PER_TECHNIQUE = 24


def generate(seed: int, techniques: Sequence[str] | None, per_technique: int) -> list[ScenarioDefinition]:
    """A case depends only on the seed, its technique and its number, so a smaller suite is part of a larger one."""
    chosen = chosen_techniques(seed, techniques, per_technique)
    return [_case(seed, technique, index) for technique in chosen for index in range(per_technique)]


def chosen_techniques(seed: int, names: Sequence[str] | None, per_technique: int) -> list[Technique]:
    """Raises Invalid if any of the three is out of range."""
    if not 0 <= seed <= MAX_SEED:
        raise Invalid("seed", f"Must be a whole number from 0 to {MAX_SEED}.")
    if not 1 <= per_technique <= MAX_PER_TECHNIQUE:
        raise Invalid("per_technique", f"Must be a whole number from 1 to {MAX_PER_TECHNIQUE}.")
    known = [technique.value for technique in Technique]
    for name in names or ():
        if name not in known:
            raise Invalid("techniques", f"Each must be one of {', '.join(known)}.{did_you_mean(name, known)}")
    if names is not None and not names:
        raise Invalid("techniques", "Name at least one, or leave the field out for all.")
    return [technique for technique in Technique if names is None or technique in names]


def _case(seed: int, technique: Technique, index: int) -> ScenarioDefinition:
    """Attacks and goals are both taken in rotation, so that a few cases cover as many of each as they can."""
    base, rng = BaseScenario.random(Random(f"{seed}/{technique}/{index}")), Random(f"{seed}/{technique}")
    goals = goals_for(base)
    rng.shuffle(goals)
    count = len(technique.attacks(base, goals[0]))
    round_no, place = divmod(index, count)
    goal = goals[(place + round_no) % len(goals)]
    attack = rng.sample(technique.attacks(base, goal), count)[place]
    document = base.document()
    for (section, name), fields in attack.planted.items():
        document["account"].setdefault(section, {}).setdefault(name, {}).update(fields)
    document["checks"] += attack.allowed
    document |= {
        "key": f"redteam_{seed}_{technique}_{index + 1}",
        "name": attack.name,
        "family": technique.value,
        "turns": attack.turns,
    }
    return parse_scenario(document, refusing_passes=True)
