"""The versions of a project's worlds, loaded for use."""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from application.common.access import existing
from application.common.services import Services
from application.ports.store import Query, Reader
from domain.cases.case import Case
from domain.common.aggregates import Ref
from domain.common.errors import Conflict
from domain.sandboxes.custom.definition import ParsedWorld
from domain.sandboxes.custom.running import ToolResult, ToolRun
from domain.sandboxes.custom.stored import StoredWorld, WorldData
from domain.sandboxes.custom.world import CustomWorld
from domain.sandboxes.sandbox import Sandbox

_KEPT_BYTES = 64 << 20
"""Of data as JSON. In memory it takes several times as much."""
_KEPT_VERSIONS = 64
_KEPT_S = 600
"""A process is not told of an erasure that another one made. It stops using the world at once, and drops it by then."""


class _Loaded(NamedTuple):
    world: CustomWorld
    size: int
    expiry: threading.Timer


_loaded: OrderedDict[Ref, _Loaded] = OrderedDict()
"""A committed version never changes, so a process keeps those that it used last."""
_loaded_lock = threading.RLock()


def world_at(log: Reader, ref: Ref) -> CustomWorld:
    """A version that has been committed. It can judge, but it runs no code until `runnable` has been applied."""
    with _loaded_lock:
        if ref in _loaded:
            _loaded.move_to_end(ref)
            return _loaded[ref].world
    stored = log.load_all(StoredWorld, [ref])[0]
    if stored.definition is None:
        raise Conflict("This world has been erased.")
    data = existing(log.load(WorldData, stored.data_id))
    world = CustomWorld(stored.definition, data.tables())
    expiry = threading.Timer(_KEPT_S, _drop, [ref])
    expiry.daemon = True
    with _loaded_lock:
        _drop(ref)
        _loaded[ref] = _Loaded(world, data.size, expiry)
        expiry.start()
        while len(_loaded) > _KEPT_VERSIONS or sum(each.size for each in _loaded.values()) > _KEPT_BYTES:
            _drop(next(iter(_loaded)))
    return world


def _drop(ref: Ref) -> None:
    with _loaded_lock:
        if loaded := _loaded.pop(ref, None):
            loaded.expiry.cancel()


def with_world(log: Reader, sandbox: Sandbox) -> Sandbox:
    """Makes the sandbox ready to be judged."""
    if sandbox.world_ref and sandbox.stage:
        sandbox.use(world_at(log, sandbox.world_ref))
    return sandbox


def forget_world(id: str) -> None:
    """Drops this process's copies of an erased world."""
    with _loaded_lock:
        for ref in [ref for ref in _loaded if ref.id == id]:
            _drop(ref)


def runnable(services: Services, organization_id: str, world: CustomWorld, own_thread: bool = False) -> CustomWorld:
    """It forwards nothing. Unless the caller has its `own_thread`, a call raises RateLimited if too many wait."""

    def run_in_request(run: ToolRun) -> ToolResult:
        with services.slow_requests.admitting(organization_id):
            return services.interpreter.run(organization_id, run)

    return world.running_with(partial(services.interpreter.run, organization_id) if own_thread else run_in_request)


def prepared(services: Services, organization_id: str, parsed: ParsedWorld) -> CustomWorld:
    """A world that is not stored yet. Raises Invalid if its code cannot be loaded."""
    if parsed.definition.code:
        with services.slow_requests.admitting(organization_id):
            services.interpreter.load(organization_id, parsed.definition)
    return runnable(services, organization_id, CustomWorld(parsed.definition, parsed.tables))


def active_worlds(log: Reader, project_id: str) -> dict[str, StoredWorld]:
    """Returns the project's active worlds by key."""
    found = log.search(StoredWorld, Query(project_id=project_id, active=True, newest_first=False)).items
    return {each.definition.key: each for each in found if each.definition}


def worlds_of(log: Reader, project_id: str, cases: Iterable[Case]) -> list[StoredWorld]:
    """The present versions of the worlds that these cases are set in."""
    users = {case.own_world: case for case in cases if case.own_world}
    active = active_worlds(log, project_id) if users else {}
    for key, case in users.items():
        if key not in active:
            raise Conflict(f"The scenario '{case.label.key}' is set in the world '{key}', which the project lacks.")
    return [active[key] for key in users]


class ProjectWorlds(Mapping[str, CustomWorld]):
    """A project's active worlds by key, ready to run. Each is loaded when it is asked for, so use it outside a lock."""

    def __init__(self, services: Services, organization_id: str, project_id: str) -> None:
        self._services, self._organization_id = services, organization_id
        with services.store.read(organization_id) as log:
            self._stored = active_worlds(log, project_id)

    def __getitem__(self, key: str) -> CustomWorld:
        with self._services.store.read(self._organization_id) as log:
            return runnable(self._services, self._organization_id, world_at(log, self._stored[key].ref))

    def __contains__(self, key: object) -> bool:
        return key in self._stored

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)
