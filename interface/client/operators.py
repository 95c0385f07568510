"""Callers for the operator, who runs commands directly on this machine's store."""

import getpass
from typing import cast

import click

from application.common.access import Caller, Permission
from application.common.services import Services
from domain.common.actors import Actor
from domain.common.errors import Invalid, NotFound
from domain.identity.projects import Project
from domain.log.opening import INSTANCE


def services() -> Services:
    """Opens this machine's store on first use. It stays open until the command ends."""
    from infrastructure.settings import Settings
    from interface.wiring import open_instance

    command = click.get_current_context()
    command.obj = command.obj or command.with_resource(open_instance(Settings.from_environment())).services
    return cast(Services, command.obj)


def operator() -> Actor:
    try:
        return Actor("operator", login=getpass.getuser())
    except (KeyError, OSError):  # A container's user may have no name.
        return Actor("operator")


def operator_in(organization_id: str, project_id: str | None = None) -> Caller:
    """Whoever runs commands here holds the master key, and so may do anything."""
    return Caller(operator(), organization_id, project_id, frozenset(Permission))


def operator_of(services: Services, organization_id: str | None) -> Caller:
    """The operator in an organisation. Its id is optional while there is only one."""
    known = services.store.log_ids()[1:]
    if not known:
        raise NotFound("There is no organisation yet. Run `testigo init` first.")
    if organization_id is None and len(known) > 1:
        raise Invalid("--org", f"Name one of the organisations: {', '.join(known)}.")
    if organization_id is not None and organization_id not in known:
        raise NotFound(f"There is no organisation with the id {organization_id}. `testigo org list` shows them.")
    return operator_in(organization_id or known[0])


def auditor_of(services: Services, log_id: str | None, project_id: str | None = None) -> Caller:
    """The operator, limited to one project, one organisation or the instance's own log."""
    if project_id is None:
        return operator_in(INSTANCE) if log_id == INSTANCE else operator_of(services, log_id)
    caller = operator_over(services, project_id, "project")
    with services.store.read(caller.organization_id) as log:
        return operator_in(log.log_id, caller.load(log, Project, project_id).id)


def operator_over(services: Services, id: str, noun: str) -> Caller:
    """The operator in the log that holds this aggregate."""
    log_id = services.store.log_of(id)
    if log_id is None:
        raise NotFound(f"There is no {noun} with the id {id}.")
    return operator_in(log_id)
