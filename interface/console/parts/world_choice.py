"""The field in which the red team and the Architect are given a world."""

from interface.console.forms import Field
from interface.console.parts.authoring import world_choices
from interface.wording.language import _


def world_fields(advice: str) -> list[Field]:
    """There is none in a project that has only billing."""
    choices = world_choices()
    return [Field("world", _("World"), "select", advice, choices=choices)] if len(choices) > 1 else []
