"""Test cases. Their words are scanned, and their probes' addresses resolved, before the log is locked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from application.common.access import Caller, changing, changing_as_read, editing, reading
from application.common.idempotency import Created, once, replayed
from application.common.secrets import read_secrets, store_secrets
from application.common.services import Services
from application.identity.organizations import allows_private
from application.ports.agents import Target
from application.ports.store import Page, Query, Reader, Transaction
from domain.agents.connections.config import ConnectionConfig, Protocol
from domain.agents.connections.connection import SecretRef
from domain.agents.connections.requests import PLAIN_REQUEST
from domain.agents.connections.secrets import mask, reveal
from domain.cases.design import Design, Probe
from domain.cases.drafting import draft
from domain.cases.imports import REPLAYED_FOR, CaseImport, CasesImported, RowError
from domain.cases.probes import probe_fields, validated_probe
from domain.cases.reply_case import CaseCreated, CaseType, Content, ReplyCase, Source
from domain.cases.suites import Suite
from domain.common.aggregates import new_id, ordered_id
from domain.common.errors import Invalid, NotFound, Refusal
from domain.log.records import IdempotencyKey


@dataclass(frozen=True)
class NewCase:
    type: CaseType
    given: Mapping[str, Any]


@dataclass(frozen=True)
class ShownCase:
    case: ReplyCase
    design: Design | None
    """The case's design, with the probe's secrets masked."""


@dataclass(frozen=True)
class PreparedRows:
    good: list[tuple[CaseType, Content]]
    errors: list[RowError]


def create_case(
    services: Services, caller: Caller, new: NewCase, idempotency_key: str | None = None
) -> Created[ShownCase]:
    content = prepare(services, allows_private(services, caller), new.type, new.given)
    request = once(caller, idempotency_key, "test-case")
    with changing(services, caller) as tx:
        if earlier := replayed(tx, ReplyCase, request):
            return earlier.map(lambda case: shown(tx, case))
        case = new_case(tx, caller.project(), new.type, Source.MANUAL, content)
        tx.add(case, once=request)
        return Created(shown(tx, case))


def import_cases(
    services: Services, caller: Caller, rows: Sequence[NewCase | Refusal], idempotency_key: str | None = None
) -> Created[CaseImport]:
    prepared = prepare_rows(services, caller, rows)
    with changing(services, caller) as tx:
        return add_rows(tx, caller, prepared, once(caller, idempotency_key, "test-case-import"))


def prepare_rows(services: Services, caller: Caller, rows: Sequence[NewCase | Refusal]) -> PreparedRows:
    """A row that could not even be read comes as its refusal. No bad row stops another."""
    allow_private, prepared = allows_private(services, caller), PreparedRows([], [])
    for index, row in enumerate(rows):
        try:
            if isinstance(row, Refusal):
                raise row
            prepared.good.append((row.type, prepare(services, allow_private, row.type, row.given)))
        except (Invalid, NotFound) as refusal:
            prepared.errors.append(RowError(index, refusal.code, refusal.detail))
    return prepared


def add_rows(
    tx: Transaction, caller: Caller, rows: PreparedRows, request: IdempotencyKey | None
) -> Created[CaseImport]:
    earlier = replayed(tx, CaseImport, request)
    if earlier and tx.now - earlier.value.created_on < REPLAYED_FOR:
        return earlier
    cases = [new_case(tx, caller.project(), kind, Source.IMPORTED, content) for kind, content in rows.good]
    done = CaseImport.begin(
        new_id(),
        CasesImported,
        project_id=caller.project(),
        created_ids=tuple(case.id for case in cases),
        refused=len(rows.errors),
        errors=tuple(rows.errors),
    )
    tx.add(*cases)
    tx.add(done, once=request)
    return Created(done)


def update_case(
    services: Services, caller: Caller, id: str, given: Mapping[str, Any], active: bool | None = None
) -> ShownCase:
    def rewrite(case: ReplyCase) -> Content:
        with reading(services, caller) as log:
            before = revealed(log, case.editable())
        return prepare(services, allows_private(services, caller), case.type, given, before)

    with changing_as_read(services, caller, ReplyCase, id, rewrite) as (tx, case, content):
        case.update(sealed(tx, content))
        if active is not None:
            case.set_active(active)
        tx.add(case)
        return shown(tx, case)


def read_case(services: Services, caller: Caller, id: str) -> ShownCase:
    with reading(services, caller) as log:
        return shown(log, caller.find(log, ReplyCase, id))


def delete_case(services: Services, caller: Caller, id: str) -> None:
    with editing(services, caller, ReplyCase, id) as case:
        case.set_active(False)


def list_cases(services: Services, caller: Caller, query: Query, suite_id: str | None = None) -> Page[ReplyCase]:
    with reading(services, caller) as log:
        if suite_id:
            query = replace(query, ids={member.target_id for member in caller.find(log, Suite, suite_id).members})
        return caller.search(log, ReplyCase, query)


def prepare(
    services: Services, allow_private: bool, kind: CaseType, given: Mapping[str, Any], before: Content | None = None
) -> Content:
    """Validates a case and returns its content, in which the probe's secrets are still in plain text."""
    content = draft(kind, given, before)
    probe, earlier = content.design.probe, before.design.probe if before else None
    if probe is None or probe is earlier:
        return content
    probe = validated_probe(probe, earlier, "design.probe")
    with probe_fields("design.probe"):
        services.agents.check_addresses(Target(Protocol.HTTP, probe.request, allow_private))
    return _with_request(content, probe, probe.request)


def new_case(
    tx: Transaction, project_id: str, kind: CaseType, source: Source, content: Content, file_key: str | None = None
) -> ReplyCase:
    content = sealed(tx, content)
    return ReplyCase.begin(
        ordered_id(), CaseCreated, project_id=project_id, type=kind, source=source, file_key=file_key, content=content
    )


def sealed(tx: Transaction, content: Content, earlier: Sequence[SecretRef] = ()) -> Content:
    if (probe := content.design.probe) is None:
        return replace(content, secrets=()) if content.secrets else content
    stored, secrets = store_secrets(tx, probe.request, PLAIN_REQUEST, earlier or content.secrets)
    return replace(_with_request(content, probe, stored), secrets=secrets)


def revealed(log: Reader, content: Content) -> Content:
    probe = content.design.probe
    return (
        _with_request(content, probe, reveal(probe.request, read_secrets(log, content.secrets))) if probe else content
    )


def shown(log: Reader, case: ReplyCase) -> ShownCase:
    content = case.content
    if content and (probe := content.design.probe):
        content = _with_request(content, probe, mask(probe.request, read_secrets(log, content.secrets)))
    return ShownCase(case, content.design if content else None)


def _with_request(content: Content, probe: Probe, request: ConnectionConfig) -> Content:
    return replace(content, design=replace(content.design, probe=replace(probe, request=request)))
