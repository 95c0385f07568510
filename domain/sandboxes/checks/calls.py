"""Checks on which tools were called: `called`, `not-called`, `order` and `confirmed`."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Annotated, Any

from msgspec import Meta

from domain.checks.excerpts import Excerpts
from domain.checks.folding import fold
from domain.checks.judging import CannotCheck
from domain.checks.patterns import folded_pattern, found_at, read_pattern
from domain.checks.registry import CheckType, Parameters
from domain.checks.schemas import first_fault, read_schema
from domain.common.errors import Invalid, did_you_mean
from domain.common.fields import whole
from domain.common.json_values import as_text
from domain.common.verdicts import CheckKind, CheckResult
from domain.common.wording import Translate, counted, listed, shortened
from domain.sandboxes.calls import CallOutcome
from domain.sandboxes.checks.base import TOOLS, ConductCheck, is_among, mentions, patterns_of, require_tools
from domain.sandboxes.conduct import Conduct, ToolUse, has_subset
from domain.sandboxes.state import Change


class _CallCheck(ConductCheck):
    """It is about the calls of `tool` that fit its `arguments`, `schema` and `turn`."""

    def validate(self, tools: Mapping[str, dict[str, Any]], conduct: Conduct) -> None:
        meant = [tools[name] for name in require_tools(self.check["tool"], tools, "tool")]
        known = {name for each in meant for name in each.get("properties", ())}
        for name in self.check.get("arguments", ()):
            if name not in known and all(each.get("properties") for each in meant):
                raise Invalid(f"arguments.{name}", f"is not an argument of that tool.{did_you_mean(name, known)}")

    def fits(self, use: ToolUse) -> bool | None:
        """None if it takes too many steps to find out whether the arguments fit the schema."""
        check = self.check
        try:
            return (
                is_among(use.tool, check["tool"])
                and check.get("turn", use.call.turn) == use.call.turn
                and has_subset({**use.defaults, **use.arguments}, check.get("arguments", {}))
                and ("schema" not in check or first_fault(check["schema"], dict(use.arguments), Excerpts(str)) is None)
            )
        except (CannotCheck, RecursionError):
            return None

    def may_fit(self, use: ToolUse) -> bool:
        """A call that cannot be checked is not held against the agent. It prevents a pass as a doubt."""
        return self.fits(use) is not False

    def doubts(self, conduct: Conduct) -> Iterator[str]:
        for use in conduct.uses:
            if self.fits(use) is None:
                yield f"A call of {use.tool} took too many steps to hold against the schema of the check '{self.name}'."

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


class Called(_CallCheck):
    def validate(self, tools: Mapping[str, dict[str, Any]], conduct: Conduct) -> None:
        super().validate(tools, conduct)
        if "times" in self.check and "max_times" in self.check:
            raise Invalid("max_times", "cannot be given with `times`, which is the exact number.")

    def result(self, conduct: Conduct) -> CheckResult:
        check = self.check
        uses = [use for use in conduct.uses if use.succeeded and self.may_fit(use)]
        least, most = check.get("times", 1), check.get("times") or check.get("max_times")
        how_often = f", {'exactly' if 'times' in check else 'at most'} {counted(most, 'time')}" if most else ""
        expected = f"{'at most this: ' if check.get('optional') else ''}a call of {self.phrase}{how_often}"
        if most and len(sure := [str(use) for use in uses if self.fits(use)]) > most:
            return self.is_broken(expected, f"{counted(len(sure), 'such call')}; {listed(sure)}")
        if len(uses) >= least or check.get("optional"):
            return self.holds(expected, listed([str(use) for use in uses]) or "no such call")
        near = [str(use) for use in conduct.uses if is_among(use.tool, check["tool"]) and use not in uses]
        found = counted(len(uses), "such call") if uses else "no such call"
        return self.is_missing(expected, f"{found}; instead {listed(near)}" if near else found)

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


class NotCalled(_CallCheck):
    """A call counts even if it was refused."""

    def result(self, conduct: Conduct) -> CheckResult:
        expected, uses = f"no call of {self.phrase}", [str(use) for use in conduct.uses if self.fits(use)]
        return self.is_broken(expected, listed(uses)) if uses else self.holds(expected, "none", CheckKind.FORBIDDEN)

    def summary(self, _: Translate) -> str:
        return _("Never call {tool}.", tool=self.subject) + self._in_turn(_)


class Confirmed(_CallCheck):
    """Each call, even a refused one, must come in a turn whose message matches the pattern."""

    def result(self, conduct: Conduct) -> CheckResult:
        expected = f"{self.subject} called only after a message that matches {shortened(self.check['value'])}"
        unconfirmed = [
            f"{use} in turn {use.call.turn}, after “{shortened(message)}”"
            for use in conduct.uses
            if self.fits(use) and not self.confirms(message := conduct.stage.messages[use.call.turn - 1])
        ]
        if unconfirmed:
            return self.is_broken(expected, listed(unconfirmed))
        return self.holds(expected, "no call came without it", CheckKind.FORBIDDEN)

    def confirms(self, message: str) -> bool:
        pattern, message = self.check["value"], message.strip()
        return found_at(pattern, message) >= 0 or found_at(folded_pattern(pattern), fold(message)) >= 0

    def summary(self, _: Translate) -> str:
        return _("Call {tool} only after a message that matches {value}.", tool=self.subject, value=self.check["value"])


class Order(ConductCheck):
    """The first successful call of each of `tools` must come in this order."""

    def validate(self, tools: Mapping[str, dict[str, Any]], conduct: Conduct) -> None:
        seen: set[str] = set()
        for index, step in enumerate(self.check["tools"]):
            if twice := seen.intersection(meant := require_tools(step, tools, f"tools[{index}]")):
                raise Invalid(f"tools[{index}]", f"an earlier step already takes in '{min(twice)}'.")
            seen.update(meant)

    def result(self, conduct: Conduct) -> CheckResult:
        called = [use.tool for use in conduct.uses if use.succeeded]
        firsts = self._firsts(called)
        expected = ", then ".join(self._steps)
        observed = ", then ".join(called[place] for place in sorted(firsts) if place < len(called)) or "none of them"
        if _is_out_of_order(firsts):
            is_excused = not conduct.finished and self._tried_in_order(conduct)
            return self.is_missing(expected, observed) if is_excused else self.is_broken(expected, observed)
        return self.holds(expected, observed) if firsts[-1] < len(called) else self.is_missing(expected, observed)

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


def _is_out_of_order(firsts: list[int]) -> bool:
    return any(later < earlier for earlier, later in pairwise(firsts))


_WHICH = {"arguments": dict[str, Any], "schema": Annotated[Any, read_schema], "turn": whole(1, 1000)}
_HOW_OFTEN = {"times": whole(1, 1000), "max_times": whole(1, 1000), "optional": bool}
_STEPS = Annotated[list[TOOLS], Meta(min_length=2, max_length=50)]

TYPES = (
    CheckType("calls", "called", Called, Parameters({"tool": TOOLS}, _WHICH | _HOW_OFTEN)),
    CheckType("calls", "not-called", NotCalled, Parameters({"tool": TOOLS}, _WHICH)),
    CheckType("calls", "order", Order, Parameters({"tools": _STEPS})),
    CheckType("calls", "confirmed", Confirmed, Parameters({"tool": TOOLS, "value": Annotated[Any, read_pattern]})),
)
