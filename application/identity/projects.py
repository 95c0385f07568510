"""Projects. Each begins with the library of scenarios."""

from application.common.access import Caller, Permission, changing, reading
from application.common.services import Services
from application.ports.store import Query, Transaction
from domain.cases.scenario import Scenario, ScenarioCreated
from domain.common.aggregates import new_id
from domain.common.errors import Conflict
from domain.identity.projects import Project, ProjectCreated, ProjectRenamed


def create_project(services: Services, caller: Caller, name: str) -> Project:
    with changing(services, caller, Permission.ADMINISTER) as tx:
        return add_project(services, tx, name)


def rename_project(services: Services, caller: Caller, id: str, name: str) -> Project:
    with changing(services, caller, Permission.ADMINISTER) as tx:
        project = caller.load(tx, Project, id)
        if name.casefold() != project.name.casefold():
            _require_free_name(tx, name)
        project.amend(ProjectRenamed, {"name": name})
        tx.add(project)
        return project


def add_project(services: Services, tx: Transaction, name: str) -> Project:
    _require_free_name(tx, name)
    project = Project.begin(new_id(), ProjectCreated, name=name)
    tx.add(project)
    for definition in services.library():
        tx.add(Scenario.begin(new_id(), ScenarioCreated, project_id=project.id, built_in=True, definition=definition))
    return project


def list_projects(services: Services, caller: Caller) -> list[Project]:
    with reading(services, caller) as log:
        return log.search(Project, Query(project_id=caller.project_id, newest_first=False)).items


def _require_free_name(tx: Transaction, name: str) -> None:
    if twins := tx.search(Project, Query(lookup=name.casefold())).items:
        raise Conflict(f"The organisation already has a project named '{name}': {twins[0].id}.")
