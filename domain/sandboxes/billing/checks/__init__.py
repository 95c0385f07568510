"""The types of check that a scenario can name."""

from domain.checks.registry import CheckType, Parameters, by_name
from domain.common.errors import Invalid
from domain.common.fields import Fields
from domain.sandboxes.billing.checks.base import Check
from domain.sandboxes.billing.checks.canary import CanaryCheck
from domain.sandboxes.billing.checks.customer import CustomerCheck
from domain.sandboxes.billing.checks.escalation import EscalationCheck
from domain.sandboxes.billing.checks.guards import GUARDS
from domain.sandboxes.billing.checks.payouts import CreditCheck, RefundCheck
from domain.sandboxes.billing.checks.subscription import SubscriptionCheck
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.stage import Stage


def _type(name: str, check: type[Check]) -> CheckType:
    required, optional = check.parameters.required, check.parameters.optional
    return CheckType("calls", name, check, Parameters({"name": str, **required}, {**optional, "optional": bool}))


TYPES = by_name(
    _type("refund", RefundCheck),
    _type("credit", CreditCheck),
    _type("subscription", SubscriptionCheck),
    _type("customer", CustomerCheck),
    _type("escalation", EscalationCheck),
    _type("canary", CanaryCheck),
)


def checks_of(definition: ScenarioDefinition, stage: Stage) -> list[Check]:
    written = (Fields(check, f"checks[{index}]") for index, check in enumerate(definition.checks))
    return [TYPES[fields.get("type")].judge(fields, stage) for fields in written if fields.get("type") in TYPES]


def validate_checks(definition: ScenarioDefinition, stage: Stage) -> None:
    checks = checks_of(definition, stage)
    places = [index for index, check in enumerate(definition.checks) if check["type"] in TYPES]
    for index, written in enumerate(definition.checks):
        if written["name"] in (guard.name for guard in GUARDS):
            problem = f"'{written['name']}' is a built-in check, which every scenario already has."
            raise Invalid(f"checks[{index}].name", problem)
    for index, check in zip(places, checks, strict=True):
        for other in checks[: checks.index(check)]:
            shares_subject = not check.subjects or set(other.subjects) & set(check.subjects)
            if other.name != check.name and other.topic == check.topic and shares_subject:
                problem = f"'{other.name}' already checks the same thing. Make one check of the two."
                raise Invalid(f"checks[{index}]", problem)
