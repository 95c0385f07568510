"""What the CI client calls: /v1/file-runs, /v1/file-imports, and a run's gate."""

from decimal import Decimal
from typing import Any

from marshmallow import fields, validate

from application.cases.documents import Documents, import_documents
from application.common.idempotency import Created
from application.runs.ci import file_runs, gating, replaying
from application.runs.ci.request import MAX_AGENT_LABEL, MAX_EVALUATORS, FileRun, FileTests
from domain.agents.connections.config import ConnectionConfig, Protocol
from domain.cases.design import MAX_TEXT, MAX_TURNS
from domain.cases.metadata import checked_metadata
from domain.cases.policy import MAX_POLICIES
from domain.cases.reply_case import Difficulty
from domain.cases.selection import MAX_VALUES, Selection
from domain.runs.run import MAX_CASES
from interface.api.routes import Routes
from interface.views.base import fields_of
from interface.views.file_imports import FileImport, file_import
from interface.views.gates import GateReport, StartedFileRun, gate_report
from interface.views.replays import FileReplay, file_replay
from interface.views.runs import run_summary
from interface.web.context import caller, idempotency_key, services
from interface.web.inputs import ExactDecimal, Flag, Id, Input, Items, Tags, name_field, note_field, one_of
from interface.web.run_options import RUN_OPTIONS

route = Routes("CI", "/v1")


class FileAgent(Input):
    base_url = fields.String(required=True, validate=validate.Length(1, 4000))
    auth_config = fields.Dict()
    message_config = fields.Dict()
    pre_chat_config = fields.Dict(allow_none=True)
    post_chat_config = fields.Dict(allow_none=True)
    template_vars = fields.Dict(allow_none=True)
    environment = name_field()
    environments = fields.Dict(allow_none=True)


class FileTurn(Input):
    input = note_field(MAX_TEXT, 1, allow_none=False, required=True)
    expected_output = note_field(MAX_TEXT)
    checks = Items(fields.Dict())


class FileDesign(Input):
    turns = Items(fields.Nested(FileTurn), load_default=list, validate=validate.Length(max=MAX_TURNS))
    user = fields.Dict(allow_none=True)
    probe = fields.Dict(allow_none=True)
    checks = Items(fields.Dict())


class FileCase(Input):
    design = fields.Nested(FileDesign, required=True)
    title = name_field(allow_none=True)
    description = note_field()
    language = note_field(35)
    category = note_field(200)
    tags = Tags()
    difficulty = one_of(Difficulty, allow_none=True)
    metadata = fields.Dict(validate=checked_metadata)


class CheckFileAgent(Input):
    project_id = Id()
    file = note_field(4096, 1, allow_none=False, required=True)
    agent_label = note_field(
        MAX_AGENT_LABEL, 1, metadata={"description": "Which of the file's agents this is. Each has its own `last` run."}
    )
    protocol = one_of(Protocol, required=True)
    config = fields.Nested(FileAgent, required=True)
    only_failed = note_field(100, 1, metadata={"description": "A run's id or number, or `last`."})


class FileSelection(Input):
    texts = Items(name_field(), validate=validate.Length(max=MAX_VALUES))
    tags = Items(name_field(), validate=validate.Length(max=MAX_VALUES))
    ids = Items(note_field(1000, 1, allow_none=False), validate=validate.Length(max=MAX_CASES))


class TestsOfFile(Input):
    cases = Items(fields.Nested(FileCase), validate=validate.Length(max=MAX_CASES))
    worlds = Items(fields.Dict())
    all_scenarios = Flag()
    scenario_keys = Items(fields.String())
    scenarios = Items(fields.Dict())
    policies = Items(fields.Dict(), validate=validate.Length(max=MAX_POLICIES))
    policy_keys = Items(name_field(), validate=validate.Length(max=MAX_POLICIES))
    evaluate = Flag()
    evaluators = Items(
        fields.String(),
        validate=validate.Length(max=MAX_EVALUATORS),
        metadata={"description": "Slugs. The run is then evaluated, by these alone."},
    )
    selection = fields.Nested(FileSelection)


class StartFileRun(CheckFileAgent, TestsOfFile):
    class Meta:
        include = RUN_OPTIONS


class ImportFile(Input):
    project_id = Id()
    worlds = Items(fields.Dict(), load_default=list)
    scenarios = Items(fields.Dict(), load_default=list)


class GateRules(Input):
    baseline = note_field(100, 1, metadata={"description": "A run's id or number, or `last`."})
    min_pass_rate = ExactDecimal(1, allow_none=True)


@route("POST", "/file-runs", body=StartFileRun, status=202, refusals=(402, 404, 409))
def start_file_run(config: dict[str, Any], **asked: Any) -> Created[StartedFileRun]:
    """Start a run of a CI file

    Its agent and its cases are kept under the name `file`, and its worlds and scenarios under their keys. Each is
    changed only where it differs from last time.
    """
    selection = Selection(**asked.pop("selection", {}))
    request = FileRun(config=ConnectionConfig(**config), selection=selection, **asked)
    started = file_runs.start_file_run(services(), caller(), request, idempotency_key())
    return started.map(lambda run: StartedFileRun(**fields_of(run_summary(run)), warnings=request.warnings))


@route("POST", "/file-runs/check", body=CheckFileAgent, status=204, refusals=(404, 409))
def check_file_agent(config: dict[str, Any], **asked: Any) -> None:
    """Check that a CI file's agent would be accepted

    It calls no agent and changes nothing. A client asks this of each of a file's agents before it runs the first.
    """
    file_runs.check_agent(services(), caller(), FileRun(config=ConnectionConfig(**config), **asked))


@route("POST", "/file-imports", body=ImportFile, refusals=(409,))
def import_file(worlds: Documents, scenarios: Documents) -> FileImport:
    """Add worlds and scenarios, or replace those that have their keys

    All are saved or none is. One that has not changed gets no new version.
    """
    return file_import(import_documents(services(), caller(), worlds, scenarios))


@route("POST", "/test-runs/<id>/replay", body=TestsOfFile, refusals=(409,))
def replay_test_run(id: str, **asked: Any) -> FileReplay:
    """Judge a run's recorded conversations by a CI file's checks

    It calls no agent and stores no run, case or verdict.
    """
    tests = FileTests(selection=Selection(**asked.pop("selection", {})), **asked)
    return file_replay(replaying.replay_run(services(), caller(), id, tests))


@route("POST", "/test-runs/<id>/gate", body=GateRules, refusals=(409,))
def gate_test_run(id: str, baseline: str | None = None, min_pass_rate: Decimal | None = None) -> GateReport:
    """Decide whether a run that has ended lets a release through, and record that"""
    return gate_report(gating.gate_run(services(), caller(), id, baseline, min_pass_rate))
