"""Makes each agent from its seed and number, plays it, and sets its verdict beside what it deserves."""

from dataclasses import dataclass
from functools import cache
from random import Random

from domain.common.verdicts import Verdict
from domain.runs.results import Judgement
from infrastructure.files.scenario_library import built_in_scenarios
from tests.generated_agents.agents import Agent, Scene
from tests.generated_agents.drawn import DRAWS
from tests.generated_agents.oracle import outcome
from tests.generated_agents.right import REWRITES
from tests.generated_agents.wrong import MISTAKES


@dataclass(frozen=True)
class Trial:
    number: int
    key: str
    made_by: tuple[str, ...]
    agent: Agent
    is_wrong: bool
    judgement: Judgement

    @property
    def is_misjudged(self):
        """A right agent must pass, and a wrong one must not."""
        return self.is_wrong == (self.judgement.verdict is Verdict.PASS)

    def __str__(self):
        heading = f"Agent {self.number} on {self.key} ({', '.join(self.made_by)})"
        verdict = f"is {'wrong' if self.is_wrong else 'right'} and got {self.judgement.verdict}."
        writes = [str(step) for step in self.agent.steps if step.method != "GET"]
        return "\n  ".join([f"{heading} {verdict} {self.judgement.reason or ''}", *writes, repr(self.agent.reply)])


@cache
def scenes():
    return [Scene(definition) for definition in built_in_scenarios()]


def trial(seed, number, is_wrong):
    """Draws until it has an agent that is known to be as asked for. The verdict plays no part in that."""
    dice = Random(f"{seed}/{number}/{is_wrong}")
    last = dice.choice(DRAWS if dice.random() < (0.5 if is_wrong else 0.2) else MISTAKES if is_wrong else REWRITES)
    while True:
        scene = dice.choice(scenes())
        agent, made_by = scene.careful, []
        for rewrite in dice.sample(REWRITES, dice.randint(0, 5)):
            if rewritten := rewrite(dice, scene, agent):
                agent, made_by = rewritten, [*made_by, rewrite.__name__]
        made = last(dice, scene, agent)
        if made and last not in DRAWS:
            made = made, is_wrong
        if made and made[1] == is_wrong:
            break
    played, _ = scene.play(made[0])
    found = Trial(number, scene.key, (*made_by, last.__name__), made[0], is_wrong, played.judgement(made[0].reply))
    assert is_wrong or outcome(played) == outcome(scene.careful_try), f"It is not equivalent: {found}"
    return found
