"""What `testigo run --results` wrote, as objects for `assert`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

_LONGEST_LINE = 400


@dataclass(frozen=True)
class Call:
    tool: str
    arguments: Any
    """A dict, unless the agent reported something else."""
    result: Any
    ok: bool
    """Whether the sandbox served it. False if it was refused, or met a fault."""
    turn: int
    reported: bool = False
    """True if it is the agent's own word, and not a call that the sandbox saw."""


@dataclass(frozen=True)
class Turn:
    message: str
    reply: str | None
    """None if the agent did not answer. `problem` then says why."""
    problem: str | None


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool
    expected: str
    observed: str
    model_judged: bool = False


@dataclass(frozen=True)
class Attempt:
    verdict: str
    transcript: list[Turn]
    calls: list[Call]
    checks: list[Check]
    changes: list[dict[str, Any]]
    state: dict[str, dict[str, Any]] | None = field(repr=False)
    """The sandbox's records at the end, by table and id. None for a case that has no sandbox."""


@dataclass(frozen=True, repr=False)
class Result(Attempt):
    """One case's result. With `repeats`, the details are those of the first attempt that has the case's verdict."""

    id: str
    run_id: str
    run_number: int
    page: str | None
    """The run's address, if it is on a server."""
    explanation: list[str]
    """Why the case did not pass, as lines."""
    attempts: list[Attempt]

    @property
    def passed(self) -> bool:
        return self.verdict == "PASS"

    @property
    def reply(self) -> str | None:
        """The agent's last reply."""
        return self.transcript[-1].reply if self.transcript else None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"<{self.verdict} {self.id!r}, run {self.run_number}>"

    def __str__(self) -> str:
        lines = [f"{self.verdict}: {self.id}", *(f"  {line}" for line in self.explanation), ""]
        for number, turn in enumerate(self.transcript, 1):
            lines.append(_shortened(f"  user:  {turn.message}"))
            lines += [_shortened(f"  call:  {_call_text(call)}") for call in self.calls if call.turn == number]
            lines.append(_shortened(f"  agent: {f'(no reply) {turn.problem}' if turn.reply is None else turn.reply}"))
        where = self.page or f"testigo view {self.run_number}"
        lines += ["", f"This is run {self.run_number}. To see all of it: {where}"]
        return "\n".join(map(_printable, lines))


def results_in(written: Mapping[str, Any]) -> dict[str, Result]:
    """By id. A run can miss its gate though every case passed, as by its evaluation. Then none counts as passed."""
    only_the_gate = written["gate"] != "PASS" and all(case["verdict"] == "PASS" for case in written["cases"])
    of_the_run = {"verdict": written["gate"], "explanation": [written["reason"]]} if only_the_gate else {}
    return {case["id"]: _result(case | of_the_run, written["run"], written["page"]) for case in written["cases"]}


def _result(case: Mapping[str, Any], run: Mapping[str, Any], page: str | None) -> Result:
    attempts = [_attempt(each) for each in case["attempts"]]
    telling = next((each for each in attempts if each.verdict == case["verdict"]), attempts[0])
    return Result(
        **vars(telling) | {"verdict": case["verdict"]},
        id=case["id"],
        run_id=run["test_run_id"],
        run_number=run["number"],
        page=page,
        explanation=case["explanation"],
        attempts=attempts,
    )


def _attempt(attempt: Mapping[str, Any]) -> Attempt:
    reported = [
        Call(each["name"], each["arguments"], each["result"], not each["failed"], number, reported=True)
        for number, turn in enumerate(attempt["transcript"], 1)
        for each in turn.get("reported_calls") or ()
    ]
    return Attempt(
        verdict=attempt["outcome"],
        transcript=[Turn(each["message"], each["reply"], each["problem"]) for each in attempt["transcript"]],
        calls=sorted([*map(_sandbox_call, attempt["sandbox_calls"]), *reported], key=lambda call: call.turn),
        checks=[
            Check(each["name"], each["passed"], each["expected"], each["observed"], each.get("model_judged", False))
            for each in attempt["checks"]
        ],
        changes=attempt["changes"],
        state=attempt["end_state"],
    )


def _sandbox_call(call: Mapping[str, Any]) -> Call:
    tool = call["tool"] or call["operation"] or f"{call['method']} {call['path']}"
    answer = call["response"]
    result = answer["result"] if call["tool"] and answer.keys() == {"result"} else answer  # As the tool returned it.
    return Call(tool, call["params"], result, call["status"] < 400, call["turn"])


def _call_text(call: Call) -> str:
    named = call.arguments if isinstance(call.arguments, dict) else {"arguments": call.arguments}
    arguments = ", ".join(f"{name}={value!r}" for name, value in named.items())
    note = " (reported by the agent)" if call.reported else ""
    return f"{call.tool}({arguments}){note}{'' if call.ok else f' failed: {call.result}'}"


def _shortened(line: str) -> str:
    return line if len(line) <= _LONGEST_LINE else f"{line[: _LONGEST_LINE - 1]}…"


def _printable(line: str) -> str:
    """What an agent wrote must not reach a terminal as control codes."""
    return "".join(each if each.isprintable() else each.encode("unicode_escape").decode() for each in line)
