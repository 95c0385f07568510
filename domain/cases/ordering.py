"""An ordered membership: a case in a suite, or a suite in a plan."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from domain.common.aggregates import new_id
from domain.common.errors import Conflict


@dataclass(frozen=True)
class Member:
    """This shape is stored: fields are only ever added."""

    id: str
    target_id: str
    sort_order: int


def admit(members: Sequence[Member], targets: Sequence[str], sort_order: int | None, what: str) -> tuple[Member, ...]:
    """Makes members for the targets. They are numbered from `sort_order`, or else placed after the last member."""
    present = {member.target_id for member in members}
    for target in targets:
        if target in present:
            raise Conflict(f"The {what} already has {target}.", code="duplicate_membership")
        present.add(target)
    first = (members[-1].sort_order + 1 if members else 0) if sort_order is None else sort_order
    return tuple(Member(new_id(), target, first + offset) for offset, target in enumerate(targets))


def joined(members: tuple[Member, ...], more: tuple[Member, ...]) -> tuple[Member, ...]:
    if members and _place(more[0]) < _place(members[-1]):
        return tuple(sorted(members + more, key=_place))
    return members + more


def without(members: Iterable[Member], target_id: str) -> tuple[Member, ...]:
    return tuple(member for member in members if member.target_id != target_id)


def _place(member: Member) -> tuple[int, str]:
    return member.sort_order, member.id
