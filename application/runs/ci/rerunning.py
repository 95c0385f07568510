"""Which cases `--only-failed` may leave out, because they have already passed."""

from collections.abc import Iterator, Sequence

from application.cases.policies import chosen_policies
from application.cases.world_versions import worlds_of
from application.common.access import Caller
from application.evaluations.outcomes import outcomes_of
from application.ports.store import Reader
from application.runs.ci.request import LAST, FileRun
from application.runs.lineage import runs_with
from application.runs.policies import policy_definitions
from application.runs.reading import find_run
from domain.agents.connections.connection import Connection
from domain.cases.case import Case
from domain.common.aggregates import Ref
from domain.common.errors import Conflict, NotFound
from domain.common.verdicts import Verdict
from domain.runs.evaluation_settings import EvaluationSettings
from domain.runs.results import Ending
from domain.runs.run import Run


def earlier_run(log: Reader, caller: Caller, file_key: str, reference: str) -> Run:
    run = next(_ended(log, caller.project(), file_key), None) if reference == LAST else find_run(log, caller, reference)
    if run is None:
        raise NotFound("This file has no run that has ended.")
    run.require_ended()
    return run


def still_to_pass(
    log: Reader,
    earlier: Run,
    asked: FileRun,
    agent: Connection,
    cases: Sequence[Case],
    terms: EvaluationSettings | None,
) -> list[Case]:
    """Those that did not pass, are new, were edited or are in an edited world.

    It is empty only if the earlier run's result can stand.
    """
    passed: dict[Ref, bool] = {}
    worlds = {world.editable().key: world.ref for world in worlds_of(log, agent.project_id, cases)}
    for run in _back_to_a_whole_run(log, earlier):
        if not _carries_over(log, run, asked, agent, terms):
            break
        # A pass in another version of a world says nothing of this one.
        outdated = {case.ref for case in cases if case.own_world and worlds[case.own_world] not in run.worlds}
        passed = {ref: ok and ref not in outdated for ref, ok in _passed(log, run).items()} | passed
    if chosen := [case for case in cases if not passed.get(case.ref)]:
        return chosen
    if earlier.partial or not all(passed.values()):
        raise Conflict(f"Run {earlier.number} leaves nothing to run again, and proves no whole file. Run all of it.")
    is_another_build = asked.label is not None and asked.label != earlier.label
    return list(cases) if is_another_build else []


def _ended(log: Reader, project_id: str, file_key: str) -> Iterator[Run]:
    return runs_with(log, project_id, {"file": [file_key], "ending": list(Ending)})


def _back_to_a_whole_run(log: Reader, run: Run) -> Iterator[Run]:
    """A partial run says nothing of the cases that it left out, so the runs before it are asked."""
    yield run
    if run.partial and run.file_key:
        for each in _ended(log, run.project_id, run.file_key):
            if each.number < run.number:
                yield each
                if not each.partial:
                    return


def _carries_over(log: Reader, run: Run, asked: FileRun, agent: Connection, terms: EvaluationSettings | None) -> bool:
    """A pass counts only for the agent that earned it, and only if it was no easier to earn than it is now."""
    (then,) = log.load_all(Connection, [run.connection])
    is_same_agent = (then.protocol, then.config, then.secrets) == (agent.protocol, agent.config, agent.secrets)
    was_evaluated = bool(
        terms and run.evaluation and run.evaluation.gates and set(run.evaluation.evaluators) == set(terms.evaluators)
    )
    held_to = {key: each.checks for key, each in policy_definitions(log, run).items()}
    policies = [each.usable() for each in chosen_policies(log, agent.project_id, asked.policy_ids)]
    has_same_policies = held_to == {each.key: each.checks for each in policies} and len(run.policies) == len(policies)
    return is_same_agent and has_same_policies and run.repeats >= asked.repeats and (was_evaluated or not terms)


def _passed(log: Reader, run: Run) -> dict[Ref, bool]:
    """An evaluation that gates can pass with some cases failing it. Those are run again too."""
    outcomes = outcomes_of(log, run)
    passed = {id for id, verdict in outcomes.verdicts.items() if verdict is Verdict.PASS}
    if run.evaluation and run.evaluation.gates:
        passed &= {id for id, grade in outcomes.grades.items() if grade.passed}
    return {ref: ref.id in passed for ref in run.cases}
