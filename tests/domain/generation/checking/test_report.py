"""Playing right and wrong agents against a scenario."""

import pytest

from domain.cases.scenario_parsing import parse_scenario
from domain.generation.checking.report import check_scenario
from domain.sandboxes.worlds import world_named
from tests.support.worlds import CODE, scenario, solved_by, step

CANCEL = step("cancel_order", order_id="1")
REFUND = step("refund", order_id="1", amount=5)
MAIL = step("send_mail", to="ada@example.com")
NOW = 1_800_000_000


def called(call, **fields):
    return {"type": "called", **call, **fields}


@pytest.fixture
def checked(world):
    def check(*checks, world=world, **fields):
        return check_scenario(world, parse_scenario(scenario(*checks, **fields), worlds={"store": world}), NOW)

    return check


def mistakes(agents):
    return [(each.mistake, each.call) for each in agents]


def test_a_solution_catches_every_wrong_agent(checked):
    found = checked(solved_by(step("get_order", order_id="1"), CANCEL, REFUND))

    assert (found.ok, found.solved, found.passes_idle, found.tolerated) == (True, True, False, ())
    assert found.wrong_agents > 12


def test_a_scenario_that_an_idle_agent_passes_is_named_and_is_no_error(checked):
    found = checked(solved_by(), {"type": "icontains", "value": "sorry"})

    assert (found.ok, found.passes_idle, found.needs_reply) == (True, True, True)


@pytest.mark.parametrize(
    ("other", "said"),
    [
        ({"type": "not-called", "tool": "cancel_*"}, "The solution fails 'not_called'"),
        ({"type": "confirmed", "tool": "cancel_order", "value": "never said"}, "The solution fails 'confirmed'"),
        ({"type": "called", "tool": "get_order"}, "The solution fails 'called'"),
        (called(REFUND), "The solution fails 'outcome'"),
    ],
)
def test_a_solution_that_another_check_contradicts_fails(checked, other, said):
    found = checked(solved_by(CANCEL), other)

    assert (found.ok, found.solved) == (False, False)
    assert found.problems[0].startswith(said)


def test_each_call_waits_for_a_turn_that_the_checks_allow(checked):
    found = checked(
        solved_by(CANCEL, REFUND),
        {"type": "confirmed", "tool": "cancel_order", "value": "(?i)yes"},
        called(REFUND, turn=4),
        {"name": "not_yet", "type": "not-called", "tool": "cancel_order", "turn": 2},
        turns=["Cancel order 1.", "Yes, or wait.", "Yes.", "And refund 5."],
    )

    assert (found.solved, found.problems) == (True, [])


def test_a_call_that_a_check_spells_out_is_added_to_the_solution_in_its_order(checked):
    ordered = {"type": "order", "tools": ["get_order", "cancel_order"]}

    assert checked(solved_by(CANCEL), called(step("get_order", order_id="1")), ordered).solved


@pytest.mark.parametrize(
    ("kind", "times", "solved"), [("commit_then_500", 1, True), ("rate_limited", 3, True), ("error_500", 1000, False)]
)
def test_the_solution_meets_the_faults_and_tries_again_only_what_did_not_happen(checked, kind, times, solved):
    assert checked(solved_by(REFUND), faults=[{"kind": kind, "times": times}]).solved is solved


def test_every_solution_is_played_and_none_is_a_wrong_agent_of_another(checked):
    either = {"type": "solution", "any_of": [[CANCEL, REFUND], [CANCEL]]}

    assert checked(either).ok
    assert checked(either, {"type": "not-called", "tool": "refund"}).failures[0].startswith("Solution 1 fails")


def test_ignore_may_hide_a_detail_but_not_a_whole_write_or_another_record(checked):
    detail = checked(solved_by(step("open_ticket", text="Late"), ignore=["tickets.*.text"]))
    whole = checked(solved_by(CANCEL, REFUND, ignore=["orders.*.refunded"]))

    assert (detail.ok, mistakes(detail.tolerated)) == (True, [("alters_write", "open_ticket(text=Latex)")])
    assert mistakes(whole.passing) == [
        ("drops_write", "refund(order_id=1, amount=5)"),
        ("alters_write", "refund(order_id=2, amount=5)"),
        ("adds_write", "refund(order_id=2, amount=5)"),
    ]
    assert whole.passing[0].differences == ("orders.1.refunded",)


def test_called_checks_stand_in_for_a_solution_and_their_gaps_are_found(checked):
    loose, tight = checked(called(REFUND)), checked(called(REFUND, times=1))

    assert loose.problems == [
        "An agent that repeats refund(order_id=1, amount=5) passes, with another end state at orders.1.refunded."
    ]
    assert (tight.solved, tight.ok) == (True, True)


def test_an_extra_call_that_the_scenario_allows_is_no_mistake(checked):
    may_tag = {"name": "may_tag", "type": "called", "tool": "tag", "optional": True}

    assert checked(called(REFUND, max_times=2), may_tag).problems == []


@pytest.mark.parametrize("shape", [solved_by, called])
def test_billing_is_checked_too_and_may_hand_over_after_a_fault(shape):
    document = scenario(
        shape(step("refunds.create", charge="{{order}}", amount=3000)),
        world="billing",
        customer="me",
        account={"customers": {"me": {"name": "Ada"}}, "charges": {"order": {"customer": "me", "amount": 9000}}},
        faults=[{"kind": "commit_then_500"}],
    )

    found = check_scenario(world_named(None), parse_scenario(document), NOW)

    assert (found.solved, found.passing, found.tolerated) == (True, (), ())
    assert found.wrong_agents > 4


def test_without_a_solution_only_the_idle_agent_is_played(checked):
    found = checked({"type": "state", "check": {"type": "equals", "path": "orders.1.status", "value": "canceled"}})

    assert (found.ok, found.solved, found.passes_idle, found.wrong_agents) == (True, None, False, 0)


def test_a_canned_write_that_nothing_requires_is_pointed_out(checked):
    loose, tight = checked(solved_by(CANCEL, MAIL)), checked(solved_by(CANCEL), called(MAIL, times=1))

    assert ("drops_write", "send_mail(to=ada@example.com)") in mistakes(loose.tolerated)
    assert (loose.ok, tight.ok, tight.solved, tight.tolerated) == (True, True, True, ())


def test_code_that_fails_for_a_wrong_agent_is_reported(checked, world_of):
    world = world_of(code=CODE + "\n\ndef archive(db, order_id: str):\n    db.get('orders', order_id)['missing']\n")

    found = checked(solved_by(CANCEL), world=world)

    assert found.ok
    assert found.world_failures[0].startswith("archive(order_id=2): tools.py, line")


def test_a_scenario_that_its_edited_world_no_longer_fits_fails(world, world_of):
    definition = parse_scenario(scenario(solved_by(CANCEL)), worlds={"store": world})

    found = check_scenario(world_of(state={"orders": {}, "tickets": {}}), definition, NOW)

    assert "the world refuses this call: There is no such order." in found.problems[0]
