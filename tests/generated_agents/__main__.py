"""`python -m tests.generated_agents --count 1000 --seed 1` judges so many wrong agents, and as many right ones."""

from collections import Counter

import click

from domain.common.verdicts import Verdict
from tests.generated_agents.trials import trial


@click.command()
@click.option("--count", default=1000, type=click.IntRange(1), help="How many wrong agents, and how many right ones.")
@click.option("--seed", default=1)
def main(count, seed):
    trials = [trial(seed, number, is_wrong) for is_wrong in (True, False) for number in range(count)]
    misjudged = [each for each in trials if each.is_misjudged]
    for each in misjudged:
        click.echo(f"{each}\n")
    for name, is_wrong in (("wrong", True), ("right", False)):
        group = [each for each in trials if each.is_wrong == is_wrong]
        verdicts = Counter(each.judgement.verdict for each in group)
        distinct = len({(each.key, repr(each.agent)) for each in group})
        counts = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict)
        click.echo(f"{count} {name} agents ({distinct} distinct): {counts}")
    raise SystemExit(bool(misjudged))


main()
