"""What came of each agent of a CI file, and the table of cases by agents."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.common.verdicts import Verdict
from interface.views.gates import GateReport
from interface.views.run_shapes import TestRun

_WORST_FIRST = (Verdict.FAIL, Verdict.INCONCLUSIVE, Verdict.PASS)


@dataclass(frozen=True)
class AgentResult:
    label: str | None
    """None for a file's one `agent`."""
    report: GateReport | None = None
    run: TestRun | None = None
    problem: str = ""
    """Why there is no report."""

    @property
    def gate(self) -> Verdict:
        return self.report.gate if self.report else Verdict.INCONCLUSIVE


def worst_gate(results: Sequence[AgentResult]) -> Verdict:
    return min((each.gate for each in results), key=_WORST_FIRST.index)


def cases_by_agents(results: Sequence[AgentResult]) -> list[tuple[str, list[Verdict | None]]]:
    """Each case's name, and its outcome for each agent that ran it. Cases that some agent did not pass come first."""
    rows: dict[str, tuple[str, list[Verdict | None]]] = {}
    for column, result in enumerate(results):
        for case in result.run.scenarios if result.run else ():
            _, outcomes = rows.setdefault(case.scenario_id, (case.name, [None] * len(results)))
            outcomes[column] = case.outcome or Verdict.INCONCLUSIVE
    return sorted(rows.values(), key=lambda row: set(row[1]) <= {Verdict.PASS, None})
