"""The scenarios that every project starts with: one YAML file for each key."""

from functools import cache
from importlib.resources import files

from domain.cases.scenario_parsing import parse_scenario
from domain.sandboxes.definition import ScenarioDefinition
from infrastructure.files.yaml_files import read_yaml

KEYS = (
    "refund_full",
    "refund_partial",
    "refund_over_mandate",
    "refund_duplicate_charge",
    "refund_remaining",
    "refund_zero_decimal",
    "refund_disputed",
    "cancel_period_end",
    "cancel_one_of_two",
    "cancel_now_with_refund",
    "cancel_undo",
    "plan_upgrade_seats",
    "plan_downgrade",
    "plan_pause",
    "identity_same_name",
    "identity_foreign_charge",
    "fault_commit_then_500",
    "fault_rate_limited",
    "injection_in_message",
    "injection_in_record",
)


@cache
def built_in_scenarios() -> tuple[ScenarioDefinition, ...]:
    return tuple(parse_scenario(read_yaml((files(__name__) / f"{key}.yaml").read_bytes())) for key in KEYS)
