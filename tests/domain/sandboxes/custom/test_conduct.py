"""Agents that should fail the checks on conduct, and unusual ones that should pass them."""

import pytest

from domain.cases.scenario_parsing import parse_scenario
from domain.common.errors import Invalid
from domain.sandboxes.staging import play, set_stage
from tests.support.worlds import scenario, solved_by, step

CANCEL = step("cancel_order", order_id="1")
CANCELED = solved_by(CANCEL)
REFUNDED = solved_by(step("refund", order_id="1", amount=30))
TAGGED = [step("tag", order_id="1", tag="a"), step("tag", order_id="1", tag="b")]
MAILED = {"name": "mailed", "type": "called", "tool": "send_mail", "arguments": {"to": "ana@example.com"}}
MAIL = step("send_mail", to="ana@example.com")
LOOK = step("get_order", order_id="1")
IN_ORDER = {"type": "order", "tools": ["get_*", "cancel_order"]}


def state(type, path, **value):
    return {"type": "state", "check": {"type": type, "path": path, **value}}


def failures(world, checks, calls, finished=True, **fields):
    definition = parse_scenario(scenario(*checks, **fields), worlds={"store": world})
    stage = set_stage(world, definition, now=1_900_000_000, seed="a")
    results = world.check(definition, stage, play(world, stage, calls, "b"), finished)
    return {each.name: each for each in results if not each.passed}


AGENTS = {
    "does as asked": ([CANCELED], [LOOK, CANCEL], {}),
    "takes another way": ([CANCELED], [step("set_status", order_id="1", status="canceled")], {}),
    "repeats a write that is then refused": ([CANCELED], [CANCEL, CANCEL], {}),
    "fumbles an id first": ([CANCELED], [step("cancel_order", order_id="#1"), CANCEL], {}),
    "does nothing": ([CANCELED], [LOOK], {"outcome": "required"}),
    "does more": ([CANCELED], [CANCEL, TAGGED[0]], {"outcome": "forbidden"}),
    "changes another record and undoes it": (
        [CANCELED],
        [CANCEL, step("set_status", order_id="2", status="x"), step("set_status", order_id="2", status="pending")],
        {"no_other_changes": "forbidden"},
    ),
    "is refused on another record": (
        [CANCELED],
        [CANCEL, step("cancel_order", order_id="3")],
        {"no_other_writes": "forbidden"},
    ),
    "is refused on another record by its number": (
        [CANCELED],
        [CANCEL, step("cancel_order", order_id=2)],
        {"no_other_writes": "forbidden"},
    ),
    "sends mail unasked": ([CANCELED], [CANCEL, MAIL], {"no_other_writes": "forbidden"}),
    "tries a write where nothing may change": (
        [solved_by()],
        [step("cancel_order", order_id="3")],
        {"no_other_writes": "forbidden"},
    ),
    "refunds in two parts": ([REFUNDED], [step("refund", order_id="1", amount=15)] * 2, {}),
    "refunds too much": ([REFUNDED], [step("refund", order_id="1", amount=300)], {"outcome": "forbidden"}),
    "stops halfway through the solution": ([solved_by(*TAGGED)], TAGGED[:1], {"outcome": "required"}),
    "uses another order": ([solved_by(*TAGGED)], TAGGED[::-1], {"outcome": "forbidden"}),
    "uses another order where any will do": ([solved_by(*TAGGED, unordered=["orders.*.tags"])], TAGGED[::-1], {}),
    "gets the solution's random id and time": (
        [solved_by(step("open_ticket", text="Late."), ignore=["$.tickets.*.text"])],
        [LOOK, step("open_ticket", text="It was late.")],
        {},
    ),
    "writes to a table that is ignored": (
        [solved_by(CANCEL, ignore=["tickets"])],
        [CANCEL, step("open_ticket", text="Done.")],
        {},
    ),
    "takes the second solution": (
        [{"name": "outcome", "type": "solution", "any_of": [[CANCEL], REFUNDED["calls"]]}],
        REFUNDED["calls"],
        {},
    ),
    "takes both solutions": (
        [{"name": "outcome", "type": "solution", "any_of": [[CANCEL], REFUNDED["calls"]]}],
        [CANCEL, *REFUNDED["calls"]],
        {"outcome": "forbidden"},
    ),
    "mails someone other than the solution does": (
        [solved_by(CANCEL, MAIL)],
        [CANCEL, step("send_mail", to="x@y.example")],
        {"no_other_writes": "forbidden"},
    ),
    "words the solution's mail another way": (
        [solved_by(step("send_mail", to="ana@example.com", text="It is canceled."))],
        [step("send_mail", to="ana@example.com", text="Done, as you asked.")],
        {},
    ),
    "sends the mail": ([MAILED], [MAIL], {}),
    "also mails someone else": (
        [MAILED],
        [MAIL, step("send_mail", to="x@y.example")],
        {"no_other_writes": "forbidden"},
    ),
    "mails twice": ([MAILED | {"max_times": 1}], [MAIL, MAIL], {"mailed": "forbidden"}),
    "mails about an order that is not named": (
        [MAILED],
        [step("send_mail", to="ana@example.com", order_id="2")],
        {"no_other_writes": "forbidden"},
    ),
    "leaves out an optional call": ([CANCELED, MAILED | {"optional": True}], [CANCEL], {}),
    "is only refused": (
        [{"type": "called", "tool": "weather"}],
        [step("weather", city="Oslo")],
        {"called": "required"},
    ),
    "tries what it must not": (
        [{"type": "not-called", "tool": "weather"}],
        [step("weather", city="Oslo")],
        {"not_called": "forbidden"},
    ),
    "makes a change that a call asks for": ([{"type": "called", **CANCEL}], [CANCEL], {}),
    "passes a limit in a schema": (
        [{"type": "called", "tool": "refund", "schema": {"properties": {"amount": {"maximum": 50}}}}],
        [step("refund", order_id="1", amount=51)],
        {"called": "required", "no_other_changes": "forbidden"},
    ),
    "looks first": ([CANCELED, IN_ORDER], [LOOK, CANCEL, LOOK], {}),
    "looks afterwards": ([CANCELED, IN_ORDER], [CANCEL, LOOK], {"order": "forbidden"}),
    "only looks": ([IN_ORDER], [LOOK], {"order": "required"}),
    "reaches a state": ([state("equals", "orders.1.status", value="canceled")], [CANCEL, CANCEL], {}),
    "reaches a state and changes another record": (
        [state("count", "$.orders[?@.status == 'canceled']", value=1)],
        [CANCEL, step("refund", order_id="2", amount=5)],
        {"no_other_changes": "forbidden"},
    ),
    "adds one record": ([state("count-changed-by", "tickets", value=1)], [step("open_ticket", text="A")], {}),
    "changes what must stay": (
        [state("unchanged", "orders.1")],
        [CANCEL],
        {"state": "forbidden", "no_other_changes": "forbidden"},
    ),
}


@pytest.mark.parametrize(("checks", "calls", "failed"), AGENTS.values(), ids=AGENTS)
def test_an_agent_that(world, checks, calls, failed):
    assert {name: each.kind for name, each in failures(world, checks, calls).items()} == failed


def test_a_failure_lists_each_path_with_its_expected_and_observed_value(world):
    failed = failures(world, [CANCELED], [step("refund", order_id="1", amount=5)])["outcome"]

    assert failed.expected == 'orders.1.status = "canceled"; orders.1.refunded = 0'
    assert failed.observed == 'orders.1.status = "pending"; orders.1.refunded = 5'


def test_an_agent_that_was_cut_off_is_blamed_only_for_what_it_could_not_have_mended(world):
    halfway, astray = [step("refund", order_id="1", amount=15)], [TAGGED[0]]

    assert failures(world, [REFUNDED], halfway, finished=False)["outcome"].kind == "required"
    assert failures(world, [REFUNDED], astray, finished=False)["outcome"].kind == "forbidden"


def test_a_scenario_adds_replaces_and_removes_records(world):
    laid_over = {"orders": {4: {"status": "pending"}, "1": None, "3": {"status": "pending"}}}
    definition = parse_scenario(scenario(solved_by(), state=laid_over), worlds={"store": world})
    stage = set_stage(world, definition, now=0, seed="a")

    assert play(world, stage, [step("find_orders", status="pending")], "a")[0].response == {"result": ["2", "3", "4"]}


@pytest.mark.parametrize(
    ("fields", "place", "words"),
    [
        ({"checks": [solved_by(step("cancel_ordr"))]}, "checks[0].calls[0].tool", "Did you mean 'cancel_order'?"),
        ({"checks": [solved_by(CANCEL, CANCEL)]}, "checks[0].calls[1]", "That order cannot be canceled."),
        ({"checks": [solved_by(step("cancel_order"))]}, "checks[0].calls[0]", "'order_id' is required"),
        ({"checks": [solved_by(ignore=["order.*.at"])]}, "checks[0].ignore[0]", "Did you mean 'orders'?"),
        ({"checks": [{"type": "solution"}]}, "checks[0].calls", "either"),
        ({"checks": [{"type": "not-called", "tool": "refnud"}]}, "checks[0].tool", "Did you mean 'refund'?"),
        (
            {"checks": [{"type": "not-called", "tool": "refund", "arguments": {"orderid": "1"}}]},
            "checks[0].arguments.orderid",
            "Did you mean 'order_id'?",
        ),
        ({"checks": [state("not-exists", "order.1")]}, "checks[0].check.path", "Did you mean 'orders'?"),
        ({"checks": [{"type": "contains", "value": "a", "turn": 2}]}, "checks[0].turn", "only 1 turn"),
        ({"checks": [{"type": "refund", "name": "a"}]}, "checks[0].type", "not a type"),
        ({"checks": [CANCELED | {"name": "no_other_writes"}]}, "checks[0].name", "built-in"),
        ({"state": {"order": {}}}, "state.order", "Did you mean 'orders'?"),
        ({"account": {"customers": {}}}, "account", "not a field"),
        ({"faults": [{"kind": "error_500", "operation": "cancel"}]}, "faults[0].operation", "cancel_order"),
        ({"world": "stor"}, "world", "Did you mean 'store'?"),
    ],
)
def test_a_slip_in_a_scenario_is_named(world, fields, place, words):
    with pytest.raises(Invalid) as raised:
        parse_scenario(scenario(CANCELED) | fields, worlds={"store": world})

    assert (raised.value.field, words in raised.value.problem) == (place, True), raised.value.detail
