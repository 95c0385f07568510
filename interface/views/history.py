"""A resource's history, and erasures."""

from typing import Any

from application.audit.replaying import PastState, Revision
from domain.audit.erasure import Erasable, Erasure
from domain.common.clock import iso
from interface.views.audit import AuditEvent, audit_event
from interface.views.base import Id, Time, View, fields_of


class ResourceState(View):
    position: int
    resource_type: str
    state: dict[str, Any]


class FieldChange(View):
    field: str
    before: Any
    after: Any
    secret: bool


class ResourceChange(AuditEvent):
    changes: list[FieldChange]


class ErasureReceipt(View):
    erasure_id: Id
    subject_type: Erasable
    subject_id: Id
    payloads_erased: int
    reason: str
    erased_at: Time


def resource_state(past: PastState) -> ResourceState:
    return ResourceState(**vars(past))


def resource_change(revision: Revision) -> ResourceChange:
    changes = [FieldChange(**vars(change)) for change in revision.changes]
    return ResourceChange(**fields_of(audit_event(revision.entry)), changes=changes)


def erasure_receipt(erasure: Erasure) -> ErasureReceipt:
    return ErasureReceipt.of(
        erasure, erasure_id=erasure.id, payloads_erased=erasure.payloads, erased_at=iso(erasure.created_on)
    )
