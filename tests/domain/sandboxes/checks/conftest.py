import re

import msgspec
import pytest

from domain.cases.scenario_parsing import parse_scenario
from domain.sandboxes.billing.checks.judging import check_effects
from domain.sandboxes.billing.forms import parse_request
from domain.sandboxes.billing.objects import items_of, period_of
from infrastructure.files.scenario_library import built_in_scenarios
from tests.support.judged_try import NOW, JudgedTry


class Play(JudgedTry):
    """Sends lines such as `POST refunds charge=<latest> @Header:value #key` to the provider, and judges them.

    Parameters that start with a brace are sent as a JSON body.
    """

    def __init__(self, definition, lines):
        super().__init__(definition)
        self.definition = definition
        self.calls = [self.send(self._request(self.filled(line))) for line in lines]

    def filled(self, text):
        return re.sub("<(.+?)>", self._value, text)

    def _request(self, line):
        line, _, key = line.partition(" #")
        line, _, header = line.partition(" @")
        method, path, *pairs = line.split()
        headers = [dict([header.split(":")])] if header else []
        return parse_request(method, f"/v1/{path}", b"", "&".join(pairs).encode(), key or None, *headers)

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

    def verdict(self, *replies):
        """The verdict, followed by the names of the checks that failed."""
        judgement = self.judgement(*map(self.filled, replies or ["Done."]))
        return " ".join([judgement.verdict, *(check.name for check in judgement.checks if not check.passed)])


@pytest.fixture(scope="session")
def document():
    """A built-in scenario's document, with some top-level fields replaced."""
    library = {each.key: each for each in built_in_scenarios()}
    return lambda key_, **fields: msgspec.json.decode(msgspec.json.encode(library[key_])) | fields


@pytest.fixture(scope="session")
def play(document):
    return lambda key, *lines, **fields: Play(parse_scenario(document(key, **fields)), lines)
