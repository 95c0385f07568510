"""The smallest world: one lamp, which an agent can switch on. It has no customer, and its write is a GET."""

from domain.checks.registry import CheckType, Parameters, by_name
from domain.common.verdicts import CheckKind, CheckResult
from domain.sandboxes.calls import Call, CallOutcome, Request
from domain.sandboxes.conduct import Conduct, ToolUse
from domain.sandboxes.stage import Stage
from domain.sandboxes.state import State, Tables
from domain.sandboxes.world import ScenarioSummary, Tool, ToolCall, World


class LampWorld(World):
    name = "lamp"
    instructions = "One lamp."
    operations = ("switch_on",)
    check_types = by_name(CheckType("calls", "lit", bool, Parameters({"name": str})))
    default_mandate = "You may switch the lamp on."

    def stage(self, definition, *, now, seed):
        lamp = {"id": "lamp", "on": False}
        return Stage(now, {"lamp": lamp}, {}, "", definition.mandate, definition.turns, definition.faults)

    def validate(self, definition, stage):
        """The registry has read each check, and there is no more to it."""

    def summarize(self, definition, stage, _):
        return ScenarioSummary({check["name"]: "Switch the lamp on." for check in definition.checks}, [], {})

    def tools(self):
        return [Tool("switch_on", "Switch on", "Switches the lamp on.", {"type": "object"}, False, False)]

    def parse(self, sent, secrets):
        path = f"/{sent.name}" if isinstance(sent, ToolCall) else sent.path
        return Request("GET", path if self.is_write(Request("GET", path, {})) else "/unknown", {})

    def is_write(self, request):
        return request.path == "/switch_on"

    def serve(self, stage, earlier, request, *, now, seed):
        if not self.is_write(request):
            return Call(request, None, CallOutcome.REFUSED, 404, {"error": "No such tool."})
        lamp = {"id": "lamp", "on": True}
        return Call(request, "switch_on", CallOutcome.SERVED, 200, lamp, (lamp,))

    def refuse(self, request, outcome):
        return Call(request, None, outcome, 500 if outcome is CallOutcome.ERROR else 403, {"error": outcome.value})

    def conduct(self, stage, calls, finished=True):
        uses = [ToolUse(call.operation, {}, True, True, (), call) for call in calls if call.changes]
        return Conduct(stage, State(Tables({}), {}), uses, finished)

    def check(self, definition, stage, calls, finished=True):
        lit = any(call.changes for call in calls)
        observed = "on" if lit else "off"
        return [CheckResult(check["name"], CheckKind.REQUIRED, lit, "on", observed) for check in definition.checks]
