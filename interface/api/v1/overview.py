"""/v1/overview"""

from application.runs.overview import read_overview
from interface.api.routes import Routes
from interface.views.overview import ProjectOverview, project_overview
from interface.web.context import caller, services
from interface.web.inputs import Id, Input

route = Routes("Overview", "/v1/overview")


class OverviewChoice(Input):
    project_id = Id()


@route("GET", "", query=OverviewChoice)
def get_overview() -> ProjectOverview:
    """How the project stands: its pass rate over time, what broke last, flaky cases and quota"""
    return project_overview(read_overview(services(), caller()))
