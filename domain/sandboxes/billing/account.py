"""The state of a billing sandbox."""

from collections.abc import Iterable, Mapping

from domain.sandboxes.calls import Call, Record

BillingObject = Record
"""An object of the provider's current API, with `id`, `object` and the fields that can vary."""

Account = Mapping[str, BillingObject]
"""Every object of one sandbox, by id, oldest first."""


def after(account: Account, calls: Iterable[Call]) -> Account:
    return {**account, **{changed["id"]: changed for call in calls for changed in call.changes}}
