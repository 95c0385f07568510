"""The check `state`: one of a probe's checks, made on the world's tables before and after the conversation."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from domain.checks.registry import CheckType, Parameters, check_types, read_check
from domain.checks.state import check_state
from domain.common.errors import Invalid, did_you_mean
from domain.common.json_paths import parse_locator, parse_path
from domain.common.verdicts import CheckResult
from domain.common.wording import Translate, checksum
from domain.sandboxes.calls import Record
from domain.sandboxes.checks.base import ConductCheck
from domain.sandboxes.checks.narrowing import reached_by, table_of
from domain.sandboxes.conduct import Conduct, ToolUse
from domain.sandboxes.state import Change, State


class StateHolds(ConductCheck):
    _held_at_start: bool | None = None

    def validate(self, tools: Mapping[str, dict[str, Any]], conduct: Conduct) -> None:
        table, tables = parse_locator(self._inner["path"]).first_key, conduct.start.table_names
        if table and table not in tables:
            problem = f"must begin with a table, and the world has none named '{table}'.{did_you_mean(table, tables)}"
            raise Invalid("check.path", problem)
        self._on(conduct.start, conduct.start)  # So that the data is first read here, and not under the log's lock.

    def result(self, conduct: Conduct) -> CheckResult:
        """What held at the start and no longer does is broken. Anything else that fails may only be missing."""
        found = self._on(conduct.start, conduct.end)
        if not found.passed and conduct.finished and self.holds_between(conduct.start, conduct.start):
            return self.is_broken(found.expected, found.observed)
        return found

    def doubts(self, conduct: Conduct) -> Iterator[str]:
        found = self._on(conduct.start, conduct.end)
        if not found.passed and found.observed != self._on(conduct.start, conduct.start).observed:
            yield (
                f"A try that did not count left a state that fails the check '{self.name}', "
                "and it is not known whether the agent would have gone on to the right one."
            )

    def allows(self, use: ToolUse, change: Change, conduct: Conduct) -> bool:
        """It covers the records that its path leads into. A path to a whole table covers those added or removed.

        A check that holds before the agent has done anything asks for no change, and so covers nothing.
        """
        if not self._asks_for_a_change(conduct):
            return False
        versions = (change.before, change.after, conduct.start.get(*change.key), conduct.end.get(*change.key))
        depths = {depth for record in versions for depth in self._depths(change.key, record)}
        is_new_or_gone = conduct.start.get(*change.key) is None or (change.after is None and not self._only_adds)
        return max(depths, default=0) >= 2 or (bool(depths) and is_new_or_gone)

    def may_yet_ask_for_any_tool(self, conduct: Conduct) -> bool:
        return self._asks_for_a_change(conduct) and not self.holds_between(conduct.start, conduct.end)

    def may_yet_name_any_record(self, conduct: Conduct) -> bool:
        return self.may_yet_ask_for_any_tool(conduct)

    def holds_between(self, before: State, after: State) -> bool:
        return self._on(before, after).passed

    def is_moved(self, before: State, after: State) -> bool:
        """Whether the path leads to other values than it did."""
        path = parse_path(self._inner["path"])
        return path.find(reached_by(path.text, before)) != path.find(reached_by(path.text, after))

    def names(self, table: str, id: str, conduct: Conduct) -> bool:
        records = (state.get(table, id) for state in (conduct.start, conduct.end))
        return self._asks_for_a_change(conduct) and any(
            depth >= 2 for record in records for depth in self._depths((table, id), record)
        )

    def summary(self, _: Translate) -> str:
        return _("See that {condition}.", condition=check_state([self._inner], {}, {})[0].expected)

    def _asks_for_a_change(self, conduct: Conduct) -> bool:
        """One instance judges one start, so the answer is kept."""
        if self._held_at_start is None:
            self._held_at_start = self.holds_between(conduct.start, conduct.start)
        return not self._held_at_start and self._inner["type"] != "unchanged"

    @property
    def _only_adds(self) -> bool:
        type_ = self._inner["type"]
        return type_ in ("contains", "exists") or (type_ == "count-changed-by" and self._inner["value"] > 0)

    @cached_property
    def _inner(self) -> dict[str, Any]:
        return read_check(self.check["check"], check_types("state"), "check")

    def _on(self, before: State, after: State) -> CheckResult:
        path = self._inner["path"]

        def work_out() -> CheckResult:
            start, end = reached_by(path, before), reached_by(path, after)
            found = check_state([self._inner], start, end, scrub=self.named)[0]
            if found.passed or "…" not in found.observed:
                return found
            whole = self.named(json.dumps(parse_path(path).find(end), ensure_ascii=False, sort_keys=True))
            return replace(found, observed=found.observed + checksum(whole))

        question = [self._inner, self.named is str]
        return replace(before.remembered(after, table_of(path), question, work_out), name=self.name)

    def _depths(self, key: tuple[str, str], record: Record | None) -> Iterator[int]:
        """How deep each match of the path lies, in a state that has only this record."""
        state = {key[0]: {} if record is None else {key[1]: record}}
        return (len(place) for place in parse_locator(self._inner["path"]).locate(state))


TYPES = (CheckType("calls", "state", StateHolds, Parameters({"check": dict[str, Any]})),)
