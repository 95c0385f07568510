"""Choosing the build that a run or a schedule tests."""

from application.agents.builds import list_builds, read_build
from application.ports.store import Query
from interface.console.forms import Field
from interface.web.context import caller, services
from interface.wording.language import _

_MOST_BUILDS = 200


def build_choices(wanted: str | None) -> tuple[dict[str, str], str | None]:
    """Returns the labels of the newest builds and of `wanted`, however old it is, and the default build's id."""
    found = list_builds(services(), caller(), Query(limit=_MOST_BUILDS)).items
    found += [read_build(services(), caller(), wanted)] if wanted else []
    default = next((each.build.id for each in found if each.default), None)
    return {each.build.id: each.build.label for each in found}, default


def build_field(present: str | None = None) -> Field:
    builds = build_choices(present)[0]
    choices = {"": _("The project's default build")} | builds
    advice = "" if builds else _("This project has no build yet. Add one under Builds first.")
    return Field("agent_build_id", _("Build"), "select", advice, nullable=True, choices=choices)
