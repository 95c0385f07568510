"""testigo project"""

import click

from application.identity import projects
from interface.cli.options import NAME, json_option, org_option
from interface.cli.output import print_fields, print_list
from interface.client.operators import local_services, operator_of
from interface.views.tenancy import project_detail


@click.group()
def project() -> None:
    """Create and list projects."""


@project.command()
@click.argument("name", type=NAME)
@org_option
@json_option
def create(name: str, organization_id: str | None, as_json: bool) -> None:
    """Add a project, with the built-in scenarios."""
    with local_services() as services:
        made = projects.create_project(services, operator_of(services, organization_id), name)
    print_fields(project_detail(made), as_json)


@project.command("list")
@org_option
@json_option
def list_(organization_id: str | None, as_json: bool) -> None:
    """List an organisation's projects."""
    with local_services() as services:
        found = projects.list_projects(services, operator_of(services, organization_id))
    print_list([project_detail(each) for each in found], as_json, ("project_id", "name", "created_at"))
