"""The field in which the red team and the Architect are given a world."""

from application.cases.worlds import list_worlds
from application.ports.store import Query
from domain.sandboxes.worlds import DEFAULT_WORLD
from interface.console.forms import Field
from interface.web.context import caller, services
from interface.wording.language import _


def world_fields(advice: str) -> list[Field]:
    """There is none in a project that has only billing."""
    found = list_worlds(services(), caller(), Query(active=True)).items
    own = {each.definition.key: each.definition.name for each in found if each.definition}
    return [Field("world", _("World"), "select", advice, choices={DEFAULT_WORLD: _("Billing")} | own)] if own else []
