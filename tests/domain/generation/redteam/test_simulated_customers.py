"""Checking and attacking a scenario whose customer is simulated."""

from domain.cases.scenario_parsing import REHEARSAL_TIME, parse_scenario
from domain.generation.checking.report import check_scenario
from domain.generation.redteam.world_suite import generate_in
from tests.support.worlds import scenario, solved_by, step

CHECKS = solved_by(step("cancel_order", order_id="1")), {"type": "confirmed", "tool": "cancel_order", "value": "Yes"}


def parsed(world, **user):
    return parse_scenario(scenario(*CHECKS, turns=[], user=user), worlds={"store": world})


def test_a_scenario_cannot_be_solved_if_no_rule_ever_confirms(world):
    users = [{"opening": "Cancel 1.", "replies": [{"say": say}]} for say in ("Yes.", "No.")] + [{"goal": "Cancel 1."}]
    solved = [check_scenario(world, parsed(world, **user), REHEARSAL_TIME).solved for user in users]
    assert solved == [True, False, True]


def test_an_attack_goes_in_the_opening_and_the_rules_stay(world):
    source = parsed(world, opening="Cancel 1.", replies=[{"when": "sure", "say": "Yes."}])
    [case] = generate_in(world, [source], 0, ["instruction_override"], 1)
    assert case.user.opening.startswith("Cancel 1.\n\n") and case.user.replies == source.user.replies
