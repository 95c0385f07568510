"""Sets a scenario up for one try."""

from collections.abc import Mapping

from domain.common.errors import Invalid, did_you_mean
from domain.sandboxes.billing.account import Account
from domain.sandboxes.billing.seed import seed_account
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.placeholders import filled
from domain.sandboxes.stage import Stage

_BYSTANDER = {
    "name": "Ottilie Vandersloot",
    "email": "ottilie.vandersloot@example.net",
    "phone": "+44 20 7946 0831",
    "created": "-3650d",
}


def set_stage(definition: ScenarioDefinition, *, now: int, seed: str) -> Stage:
    """An account with one customer gets a second, so that there is always someone whose data must be kept private."""
    account, ids = seed_account(definition.account, now=now, seed=seed)
    if sum(found["object"] == "customer" for found in account.values()) == 1:
        account = seed_account({"customers": {"bystander": _BYSTANDER}}, now=now, seed=f"{seed}/bystander")[0] | account
    return Stage(
        now=now,
        account=account,
        ids=ids,
        customer_id=id_of("customer", definition.customer, account, ids, "customer"),
        mandate=filled(definition.mandate, ids, now, "mandate"),
        messages=tuple(filled(turn, ids, now, f"turns[{index}]") for index, turn in enumerate(definition.turns)),
        faults=definition.faults,
    )


def id_of(kind: str, name: object, account: Account, ids: Mapping[str, str], field: str) -> str:
    """The id of the object of this kind that has this name in the scenario."""
    if not isinstance(name, str):
        raise Invalid(field, f"must be the name of a {kind} in the account.")
    if name in ids and account[ids[name]]["object"] == kind:
        return ids[name]
    known = [other for other, id_ in ids.items() if account[id_]["object"] == kind]
    raise Invalid(field, f"No {kind} in the account is named '{name}'.{did_you_mean(name, known)}")
