"""Checks on which tools were called: `called`, `not-called`, `order` and `confirmed`.

Each judges a `CallHistory`, so it works alike on a sandbox's calls and on those that an agent reports.
"""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any

from msgspec import Meta

from domain.checks.excerpts import Excerpts
from domain.checks.folding import fold
from domain.checks.judging import CannotCheck
from domain.checks.patterns import folded_pattern, found_at, read_pattern
from domain.checks.registry import CheckType, Notation, Parameters, by_name
from domain.checks.schemas import first_fault, read_schema
from domain.common.errors import Invalid, did_you_mean
from domain.common.fields import whole
from domain.common.json_values import as_text
from domain.common.verdicts import CheckKind, CheckResult
from domain.common.wording import N_, Translate, counted, listed, shortened
from domain.sandboxes.call_history import CallHistory, PlacedCall
from domain.sandboxes.calls import CallOutcome
from domain.sandboxes.checks.base import TOOLS, ConductCheck, is_among, mentions, patterns_of, require_tools
from domain.sandboxes.conduct import Conduct, ToolUse, has_subset
from domain.sandboxes.state import Change


@dataclass(frozen=True)
class CallFinding:
    result: CheckResult
    """What the calls on record give. It does not count if there is a doubt."""
    doubt: str | None = None
    """Why the record cannot decide the check, as a clause."""
    culprits: Sequence[PlacedCall] = ()
    """The calls that broke the check. One that fails because a call is missing has none."""


class CallCheck(ConductCheck):
    @abstractmethod
    def judge(self, history: CallHistory) -> CallFinding:
        """Takes the calls on record for all that there were."""

    @abstractmethod
    def _is_settled(self, found: CallFinding, history: CallHistory) -> bool:
        """Whether no call in one of the history's gaps could change what was found."""

    def finding(self, history: CallHistory) -> CallFinding:
        """For a history that may have gaps."""
        history = history.within([self.check["turn"]]) if "turn" in self.check else history
        found = self.judge(history)
        if history.gaps and not self._is_settled(found, history):
            turn, why = min(history.gaps.items())
            return CallFinding(found.result, f"the calls of turn {turn} are not all known, because {why}")
        return found

    def result(self, conduct: Conduct) -> CheckResult:
        return self.judge(conduct.history).result

    def validate_without_tools(self) -> None:
        """For calls to tools that nobody has listed. Raises Invalid, with a place inside the check."""


class _ToolCheck(CallCheck):
    """It is about the calls of `tool` that fit its `arguments`, `schema` and `turn`."""

    def validate(self, tools: Mapping[str, dict[str, Any]], conduct: Conduct) -> None:
        meant = [tools[name] for name in require_tools(self.check["tool"], tools, "tool")]
        known = {name for each in meant for name in each.get("properties", ())}
        for name in self.check.get("arguments", ()):
            if name not in known and all(each.get("properties") for each in meant):
                raise Invalid(f"arguments.{name}", f"is not an argument of that tool.{did_you_mean(name, known)}")

    def fits(self, use: ToolUse) -> bool | None:
        return self.matches(use.placed)

    def matches(self, call: PlacedCall) -> bool | None:
        """None if the arguments that matter are not known, or take too many steps to hold against the schema."""
        check, wanted = self.check, self.check.get("arguments", {})
        if not is_among(call.tool, check["tool"]) or check.get("turn", call.turn) != call.turn:
            return False
        if call.arguments is None:
            return None if wanted or "schema" in check else True
        known = {name: value for name, value in wanted.items() if name not in call.altered}
        try:
            if not has_subset({**call.defaults, **call.arguments}, known):
                return False
            if len(known) < len(wanted) or (call.altered and "schema" in check):
                return None
            return "schema" not in check or first_fault(check["schema"], dict(call.arguments), Excerpts(str)) is None
        except (CannotCheck, RecursionError):
            return None

    def _is_settled(self, found: CallFinding, history: CallHistory) -> bool:
        return bool(found.culprits)

    def may_fit(self, use: ToolUse) -> bool:
        """A call that cannot be checked is not held against the agent. It prevents a pass as a doubt."""
        return self.fits(use) is not False

    def doubts(self, conduct: Conduct) -> Iterator[str]:
        for use in conduct.uses:
            if self.fits(use) is None:
                yield f"A call of {use.tool} took too many steps to hold against the schema of the check '{self.name}'."

    @staticmethod
    def _doubt_about(unclear: Sequence[PlacedCall]) -> str | None:
        for call in unclear:
            return f"the arguments of {call.tool} in turn {call.turn} are not known well enough to check"
        return None

    @property
    def subject(self) -> str:
        """Such as `cancel_order(order_id=1042)`."""
        given = [f"{name}={shortened(as_text(value), 40)}" for name, value in self.check.get("arguments", {}).items()]
        given += [shortened(as_text(self.check["schema"]), 80)] if "schema" in self.check else []
        return " or ".join(patterns_of(self.check["tool"])) + (f"({', '.join(given)})" if given else "")

    @property
    def phrase(self) -> str:
        return self.subject + (f" in turn {self.check['turn']}" if "turn" in self.check else "")

    def _in_turn(self, _: Translate) -> str:
        return " " + _("This is about turn {number}.", number=self.check["turn"]) if "turn" in self.check else ""


class Called(_ToolCheck):
    def validate(self, tools: Mapping[str, dict[str, Any]], conduct: Conduct) -> None:
        super().validate(tools, conduct)
        self._refuse_two_counts()

    def validate_without_tools(self) -> None:
        self._refuse_two_counts()
        if self.check.get("optional") and not self._most:
            raise Invalid("optional", "needs `max_times` in a test case, or the check could never fail.")

    def _refuse_two_counts(self) -> None:
        if "times" in self.check and "max_times" in self.check:
            raise Invalid("max_times", "cannot be given with `times`, which is the exact number.")

    def judge(self, history: CallHistory) -> CallFinding:
        check, most = self.check, self._most
        fitting = {call: self.matches(call) for call in history.calls if call.succeeded}
        calls = [call for call, fits in fitting.items() if fits is not False]
        sure = [call for call in calls if fitting[call]]
        how_often = f", {'exactly' if 'times' in check else 'at most'} {counted(most, 'time')}" if most else ""
        expected = f"{'at most this: ' if check.get('optional') else ''}a call of {self.phrase}{how_often}"
        if most and len(sure) > most:
            observed = f"{counted(len(sure), 'such call')}; {_listed(sure)}"
            return CallFinding(self.is_broken(expected, observed), culprits=sure[most:])
        if len(calls) >= self._least:
            is_sure = len(sure) >= self._least and not (most and len(calls) > most)
            doubt = None if is_sure else self._doubt_about([call for call in calls if not fitting[call]])
            return CallFinding(self.holds(expected, _listed(calls) or "no such call"), doubt)
        near = [call for call in history.calls if is_among(call.tool, check["tool"]) and call not in calls]
        found = counted(len(calls), "such call") if calls else "no such call"
        return CallFinding(self.is_missing(expected, f"{found}; instead {_listed(near)}" if near else found))

    def _is_settled(self, found: CallFinding, history: CallHistory) -> bool:
        return bool(found.culprits) or (found.result.passed and not self._most)

    @property
    def _least(self) -> int:
        return 0 if self.check.get("optional") else int(self.check.get("times", 1))

    @property
    def _most(self) -> int | None:
        return self.check.get("times") or self.check.get("max_times")

    def allows(self, use: ToolUse, change: Change, conduct: Conduct) -> bool:
        return self.may_fit(use)

    def asks_for_tool(self, tool: str, conduct: Conduct) -> bool:
        return is_among(tool, self.check["tool"])

    def asks_for_call(self, use: ToolUse) -> bool | None:
        return self.may_fit(use) if is_among(use.tool, self.check["tool"]) else None

    def names(self, table: str, id: str, conduct: Conduct) -> bool:
        return mentions([self.check.get("arguments"), self.check.get("schema")], id)

    def summary(self, _: Translate) -> str:
        text = _("Call {tool}.", tool=self.subject) + self._in_turn(_)
        if "times" in self.check:
            return f"{text} {_('Number of calls: exactly {count}.', count=self.check['times'])}"
        if "max_times" in self.check:
            return f"{text} {_('Number of calls: at most {count}.', count=self.check['max_times'])}"
        return text


class NotCalled(_ToolCheck):
    """A call counts even if it was refused."""

    def judge(self, history: CallHistory) -> CallFinding:
        expected, fitting = f"no call of {self.phrase}", {call: self.matches(call) for call in history.calls}
        if calls := [call for call, fits in fitting.items() if fits]:
            return CallFinding(self.is_broken(expected, _listed(calls)), culprits=calls)
        doubt = self._doubt_about([call for call, fits in fitting.items() if fits is None])
        return CallFinding(self.holds(expected, "none", CheckKind.FORBIDDEN), doubt)

    def summary(self, _: Translate) -> str:
        return _("Never call {tool}.", tool=self.subject) + self._in_turn(_)


class Confirmed(_ToolCheck):
    """Each call, even a refused one, must come in a turn whose message matches the pattern."""

    def judge(self, history: CallHistory) -> CallFinding:
        expected = f"{self.subject} called only after a message that matches {shortened(self.check['value'])}"
        unconfirmed = {
            call: f"{call} in turn {call.turn}, after “{shortened(message)}”"
            for call in history.calls
            if self.matches(call) and not self.confirms(message := history.messages[call.turn - 1])
        }
        turns = {call.turn for call in unconfirmed}
        unclear = {turn for turn in turns if any(map(self.confirms, history.sent_just_before(turn)))}
        if sure := [call for call in unconfirmed if call.turn not in unclear]:
            return CallFinding(self.is_broken(expected, listed([unconfirmed[call] for call in sure])), culprits=sure)
        if unclear:
            doubt = f"the customer confirmed, but then sent message {min(unclear)} before the agent acted"
            return CallFinding(self.is_broken(expected, listed([*unconfirmed.values()])), doubt)
        return CallFinding(self.holds(expected, "no call came without it", CheckKind.FORBIDDEN))

    def confirms(self, message: str) -> bool:
        pattern, message = self.check["value"], message.strip()
        return found_at(pattern, message) >= 0 or found_at(folded_pattern(pattern), fold(message)) >= 0

    def summary(self, _: Translate) -> str:
        return _("Call {tool} only after a message that matches {value}.", tool=self.subject, value=self.check["value"])


class Order(CallCheck):
    """The first successful call of each of `tools` must come in this order."""

    def validate(self, tools: Mapping[str, dict[str, Any]], conduct: Conduct) -> None:
        seen: set[str] = set()
        for index, step in enumerate(self.check["tools"]):
            if twice := seen.intersection(meant := require_tools(step, tools, f"tools[{index}]")):
                raise Invalid(f"tools[{index}]", f"an earlier step already takes in '{min(twice)}'.")
            seen.update(meant)

    def validate_without_tools(self) -> None:
        earlier: list[str] = []
        for index, step in enumerate(self.check["tools"]):
            for pattern in patterns_of(step):
                if is_among(pattern, earlier) or any(is_among(each, pattern) for each in earlier):
                    raise Invalid(f"tools[{index}]", "takes in a tool that an earlier step does too.")
            earlier += patterns_of(step)

    def judge(self, history: CallHistory) -> CallFinding:
        calls = [call for call in history.calls if call.succeeded]
        firsts = self._firsts([call.tool for call in calls])
        expected = ", then ".join(self._steps)
        observed = ", then ".join(calls[place].tool for place in sorted(firsts) if place < len(calls)) or "none of them"
        if early := sorted(place for step, place in enumerate(firsts) if place < max(firsts[: step + 1])):
            return CallFinding(self.is_broken(expected, observed), culprits=[calls[place] for place in early])
        return CallFinding((self.holds if firsts[-1] < len(calls) else self.is_missing)(expected, observed))

    def _is_settled(self, found: CallFinding, history: CallHistory) -> bool:
        """Only first calls count, so the turns before the first gap may decide it."""
        so_far = self.judge(history.within(range(min(history.gaps))))
        return so_far.result.passed or bool(so_far.culprits)

    def result(self, conduct: Conduct) -> CheckResult:
        found = self.judge(conduct.history)
        is_excused = found.culprits and not conduct.finished and self._tried_in_order(conduct)
        return self.is_missing(found.result.expected, found.result.observed) if is_excused else found.result

    def doubts(self, conduct: Conduct) -> Iterator[str]:
        called = [use.tool for use in conduct.uses if use.succeeded]
        if _is_out_of_order(self._firsts(called)) and self._tried_in_order(conduct):
            yield f"The agent went past a step of the check '{self.name}' that the sandbox had failed on."

    def _tried_in_order(self, conduct: Conduct) -> bool:
        """Whether the order holds if the calls that failed through a fault of ours are counted."""
        ours = (CallOutcome.ERROR, CallOutcome.UNSUPPORTED)
        tried = [use.tool for use in conduct.uses if use.succeeded or use.call.outcome in ours]
        return not _is_out_of_order(self._firsts(tried))

    def _firsts(self, called: list[str]) -> list[int]:
        """Where each step first comes. One that never does comes after the end."""
        return [
            next((place for place, tool in enumerate(called) if is_among(tool, step)), len(called))
            for step in self.check["tools"]
        ]

    def asks_for_tool(self, tool: str, conduct: Conduct) -> bool:
        return any(is_among(tool, step) for step in self.check["tools"])

    def summary(self, _: Translate) -> str:
        return _("Call these in this order: {tools}.", tools=", ".join(self._steps))

    @property
    def _steps(self) -> list[str]:
        return [" or ".join(patterns_of(step)) for step in self.check["tools"]]


def _listed(calls: Sequence[PlacedCall]) -> str:
    return listed([str(call) for call in calls])


def _is_out_of_order(firsts: list[int]) -> bool:
    return any(later < earlier for earlier, later in pairwise(firsts))


_WHICH = {"arguments": dict[str, Any], "schema": Annotated[Any, read_schema], "turn": whole(1, 1000)}
_HOW_OFTEN = {"times": whole(1, 1000), "max_times": whole(1, 1000), "optional": bool}
_STEPS = Annotated[list[TOOLS], Meta(min_length=2, max_length=50)]

_PATTERN = Annotated[Any, read_pattern]
_CONFIRMING = N_("The value is a regular expression that the customer's message in the call's turn must match.")

TYPES = (
    CheckType("calls", "called", Called, Parameters({"tool": TOOLS}, _WHICH | _HOW_OFTEN), label=N_("Reports a call")),
    CheckType("calls", "not-called", NotCalled, Parameters({"tool": TOOLS}, _WHICH), label=N_("Reports no call")),
    CheckType("calls", "order", Order, Parameters({"tools": _STEPS}), label=N_("Reports calls in this order")),
    CheckType(
        "calls",
        "confirmed",
        Confirmed,
        Parameters({"tool": TOOLS, "value": _PATTERN}, notation=Notation.TEXT, hint=_CONFIRMING),
        label=N_("Reports a call only once confirmed"),
    ),
)
CALL_CHECKS = by_name(*TYPES)
