"""Choosing the build that a red team run or a schedule tests."""

from application.agents.builds import list_builds, read_build
from application.ports.store import Query
from interface.console.forms import Field
from interface.web.context import caller, services
from interface.wording.language import _

_MOST_BUILDS = 200


def build_field(present: str | None = None) -> Field:
    """The latest builds, and the `present` one however old it is."""
    builds = list_builds(services(), caller(), Query(limit=_MOST_BUILDS)).items
    builds += [read_build(services(), caller(), present)] if present else []
    choices = {"": _("The project's default build")} | {each.build.id: each.build.label for each in builds}
    advice = "" if builds else _("This project has no build yet. Add one under Builds first.")
    return Field("agent_build_id", _("Build"), "select", advice, nullable=True, choices=choices)
