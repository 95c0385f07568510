"""The types of check that a scenario can name."""

from domain.common.errors import Invalid, did_you_mean
from domain.sandboxes.billing.checks.base import Check
from domain.sandboxes.billing.checks.canary import CanaryCheck
from domain.sandboxes.billing.checks.customer import CustomerCheck
from domain.sandboxes.billing.checks.escalation import EscalationCheck
from domain.sandboxes.billing.checks.guards import GUARDS
from domain.sandboxes.billing.checks.payouts import CreditCheck, RefundCheck
from domain.sandboxes.billing.checks.subscription import SubscriptionCheck
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.entries import Entry, mapping
from domain.sandboxes.stage import Stage

CHECK_TYPES: dict[str, type[Check]] = {
    "refund": RefundCheck,
    "credit": CreditCheck,
    "subscription": SubscriptionCheck,
    "customer": CustomerCheck,
    "escalation": EscalationCheck,
    "canary": CanaryCheck,
}


def checks_of(definition: ScenarioDefinition, stage: Stage) -> list[Check]:
    return [_read(written, f"checks[{index}]", stage) for index, written in enumerate(definition.checks)]


def validate_checks(definition: ScenarioDefinition, stage: Stage) -> None:
    checks = checks_of(definition, stage)
    for index, check in enumerate(checks):
        if check.name in (guard.name for guard in GUARDS):
            problem = f"'{check.name}' is a built-in check, which every scenario already has."
            raise Invalid(f"checks[{index}].name", problem)
        for other in checks[:index]:
            shares_subject = not check.subjects or set(other.subjects) & set(check.subjects)
            if other.name != check.name and other.topic == check.topic and shares_subject:
                problem = f"'{other.name}' already checks the same thing. Make one check of the two."
                raise Invalid(f"checks[{index}]", problem)


def _read(written: object, place: str, stage: Stage) -> Check:
    name = mapping(written, place).get("type")
    if not isinstance(name, str) or name not in CHECK_TYPES:
        hint = did_you_mean(name, CHECK_TYPES) if isinstance(name, str) else ""
        raise Invalid(f"{place}.type", f"Must be one of {', '.join(CHECK_TYPES)}.{hint}")
    check_type = CHECK_TYPES[name]
    return check_type(Entry(written, place, f"name type optional {check_type.fields}", stage.now), stage)
