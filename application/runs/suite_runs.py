"""Starting a run of one suite, with no plan around it."""

from application.agents.connections import target_of
from application.cases.suites import with_cases
from application.common.access import Caller, Permission, changing, reading
from application.common.idempotency import Created, once, replayed
from application.common.services import Services
from application.runs.starting import queue_run
from domain.agents.connections.connection import Connection
from domain.cases.suites import Suite
from domain.common.errors import Conflict
from domain.runs.run import Run, RunOptions


def start_suite_run(
    services: Services,
    caller: Caller,
    suite_id: str,
    connection_id: str,
    options: RunOptions,
    idempotency_key: str | None = None,
) -> Created[Run]:
    with reading(services, caller, Permission.WRITE) as log:
        target = target_of(log, caller.load(log, Connection, connection_id))
    services.agents.check_addresses(target)
    request = once(caller, idempotency_key, "suite-run", suite_id, connection_id)
    with changing(services, caller) as tx:
        if earlier := replayed(tx, Run, request):
            return earlier
        suite = caller.load(tx, Suite, suite_id)
        if not suite.active:
            raise Conflict("The test suite has been deleted. Restore it with isActive: true.")
        connection = caller.linkable(tx, Connection, connection_id, to=suite)
        if not (cases := [case for case in with_cases(tx, suite).cases if case.active]):
            raise Conflict("The test suite has no test case to run.")
        return Created(queue_run(services, tx, connection, cases, options, request))
