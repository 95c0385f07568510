"""/v1/organization and /v1/projects"""

from typing import Any

from marshmallow import fields, validate

from application.common.access import Permission
from application.identity import organizations, projects
from application.identity.ai_provider import set_provider
from application.ports.ai import Provider
from interface.api.routes import Routes
from interface.views.base import ListOf, View
from interface.views.tenancy import OrganizationDetail, ProjectDetail, organization_detail, project_detail
from interface.web.context import caller, services, visible_projects
from interface.web.inputs import Flag, Input, name_field, note_field

route = Routes("Organisation", "/v1", wide=True)


class OrganizationChange(Input):
    name = name_field()
    allow_private_agents = Flag(data_key="allow_private_agent_connections")


class ProviderChoice(Input):
    base_url = fields.String(required=True, validate=validate.Length(1, 2000))
    model = name_field(required=True)
    api_key = note_field(2000, metadata={"format": "password"})


class ProjectName(Input):
    name = name_field(required=True)


class Usage(View):
    """In this calendar month, in UTC."""

    runs: int
    evaluations: int
    tokens: int


@route("GET", "/organization")
def get_organization() -> OrganizationDetail:
    """Read the organisation's settings and subscription"""
    return organization_detail(organizations.read_organization(services(), caller()))


@route("PATCH", "/organization", body=OrganizationChange, needs=Permission.ADMINISTER)
def update_organization(**changes: Any) -> OrganizationDetail:
    """Change the organisation's settings"""
    return organization_detail(organizations.update_organization(services(), caller(), **changes))


@route("GET", "/organization/usage")
def get_usage() -> Usage:
    """What the organisation has used this month

    A key, and a person who is held to some projects, gets only what their own projects have used.
    """
    return Usage(**{meter.value: used for meter, used in organizations.read_usage(services(), caller())[1].items()})


@route("PUT", "/organization/ai-provider", body=ProviderChoice, needs=Permission.ADMINISTER)
def set_ai_provider(**given: Any) -> OrganizationDetail:
    """Give the organisation an OpenAI-compatible provider of its own. Send its key each time"""
    return organization_detail(set_provider(services(), caller(), Provider(**given)))


@route("DELETE", "/organization/ai-provider", needs=Permission.ADMINISTER)
def remove_ai_provider() -> None:
    """Go back to the instance's AI provider"""
    set_provider(services(), caller(), None)


@route("GET", "/projects")
def list_projects() -> ListOf[ProjectDetail]:
    """List the projects that the caller sees, oldest first"""
    return ListOf([project_detail(each) for each in visible_projects()])


@route("POST", "/projects", body=ProjectName, status=201, refusals=(409,), needs=Permission.ADMINISTER)
def create_project(name: str) -> ProjectDetail:
    """Add a project, with the built-in scenarios"""
    return project_detail(projects.create_project(services(), caller(), name))


@route("PATCH", "/projects/<id>", body=ProjectName, refusals=(409,), needs=Permission.ADMINISTER)
def rename_project(id: str, name: str) -> ProjectDetail:
    """Rename a project"""
    return project_detail(projects.rename_project(services(), caller(), id, name))
