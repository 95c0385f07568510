"""Choosing policies in a form."""

from collections.abc import Sequence

from application.cases.policies import list_policies, read_policy
from application.ports.store import Query
from interface.console.forms import Field
from interface.web.context import caller, services
from interface.wording.language import _


def policy_fields(name: str = "policy_ids", chosen: Sequence[str] | None = None) -> list[Field]:
    """None if there is nothing to choose. `chosen` is for an edit, where a deleted one stays until it is unticked."""
    choices = {each.id: each.name for each in list_policies(services(), caller(), Query(active=True)).items}
    for id in (id for id in chosen or () if id not in choices):
        choices[id] = _("{key} (no longer in the project)", key=read_policy(services(), caller(), id).name)
    about = _("Their checks are added to every case.")
    return (
        [Field(name, _("Policies"), "checks", about, nullable=chosen is not None, choices=choices)] if choices else []
    )
