"""Testing the tests of a stored world."""

from application.cases.world_versions import active_worlds, runnable, world_at
from application.cases.worlds import scenarios_in
from application.common.access import Caller, Permission, reading
from application.common.services import Services
from application.ports.store import Reader
from domain.common import clock
from domain.common.errors import Invalid, did_you_mean
from domain.generation.checking.report import ScenarioCheck, check_scenario
from domain.sandboxes.custom.stored import StoredWorld
from domain.sandboxes.custom.world import CustomWorld
from domain.sandboxes.definition import ScenarioDefinition


def check_world(services: Services, caller: Caller, id: str) -> list[ScenarioCheck]:
    """Each active scenario of the world, oldest first. It runs the world's code, and records nothing."""
    with reading(services, caller, Permission.WRITE) as log:
        world, definitions = _with_scenarios(services, log, caller, caller.find(log, StoredWorld, id))
    now = int(clock.now().timestamp())
    return [check_scenario(world, definition, now) for definition in definitions]


def world_with_scenarios(services: Services, caller: Caller, key: str) -> tuple[CustomWorld, list[ScenarioDefinition]]:
    """The project's world that a request names in `world`, ready to run."""
    with reading(services, caller, Permission.WRITE) as log:
        if key not in (worlds := active_worlds(log, caller.project())):
            raise Invalid("world", f"The project has no world '{key[:80]}'.{did_you_mean(key[:80], worlds)}")
        return _with_scenarios(services, log, caller, worlds[key])


def _with_scenarios(
    services: Services, log: Reader, caller: Caller, stored: StoredWorld
) -> tuple[CustomWorld, list[ScenarioDefinition]]:
    stored.editable()
    world = runnable(services, caller.organization_id, world_at(log, stored.ref))
    return world, [each.definition for each in scenarios_in(log, stored) if each.definition]
