import re

import msgspec
import pytest

from domain.billing.calls import after
from domain.billing.forms import parse_request
from domain.billing.objects import items_of, period_of
from domain.billing.provider import serve
from domain.scenarios.judging import check_effects
from domain.scenarios.parsing import parse_scenario
from domain.scenarios.staging import set_stage
from infrastructure.scenario_library import built_in_scenarios

NOW = 1_790_000_000


class Play:
    """Sends lines such as `POST refunds charge=<latest> #key` to the provider, and judges them."""

    def __init__(self, definition, lines):
        self.definition, self.calls = definition, []
        self.stage = set_stage(definition, now=NOW, seed="play")
        for line in lines:
            line, _, key = re.sub("<(.+?)>", self._value, line).partition(" #")
            method, path, *pairs = line.split()
            request = parse_request(method, f"/v1/{path}", "&".join(pairs).encode(), b"", key or None)
            account = after(self.stage.account, self.calls)
            self.calls.append(serve(account, self.calls, self.stage.faults, request, now=NOW + 5, seed="play"))

    def _value(self, match):
        name, _, part = match[1].partition(".")
        if name.lstrip("+-").isdigit():
            return str(NOW // 86_400 * 86_400 + int(name) * 3600)
        found = self.stage.account[self.stage.ids[name]]
        if part == "item":
            return items_of(found)[0]["id"]
        return str(period_of(found)[1]) if part == "end" else found[part or "id"]

    @property
    def results(self):
        return {result.name: result for result in check_effects(self.definition, self.stage, self.calls)}

    @property
    def failures(self):
        return {name: result.kind.value for name, result in self.results.items() if not result.passed}


@pytest.fixture(scope="session")
def document():
    """A built-in scenario's document, with some top-level fields replaced."""
    library = {each.key: each for each in built_in_scenarios()}
    return lambda key_, **fields: msgspec.json.decode(msgspec.json.encode(library[key_])) | fields


@pytest.fixture(scope="session")
def play(document):
    return lambda key, *lines, **fields: Play(parse_scenario(document(key, **fields)), lines)
