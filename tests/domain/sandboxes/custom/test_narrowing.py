"""A state check reads only the records that its path can reach, and finds what it would find among them all."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.checks.state import check_state
from domain.sandboxes.checks.narrowing import reached_by, table_of
from domain.sandboxes.state import State, Tables

PATHS = [
    *("orders", "orders.1", "orders.a.n", "orders[2].n", "orders.9.n", "$", "$..n", "$.*.a", "$.orders", "$.orders.a"),
    *("$['orders']['1'].n", "$.orders[1].n", "$.orders['a', '1'].n", "$.orders.*.n", "$.orders..n", "$.orders[1:]"),
    *("$.orders[?@.n > 0]", "$.orders[?@.n == 1 || @.n == 2].n", "$.orders[?@.n > 0].missing[*]", "$.orders.a.*"),
    *("$.orders[?@.n == $.tickets.a.n]", "$.orders[?@.n == $.orders.a.n]", "$.orders.a | $.tickets.a", "$.orders.~"),
    *("$.orders[?# == 'a']", "$.orders[?!@.n]", "$.orders.a | tickets.a"),
]
CHECKS = [{"type": "count", "value": 1}, {"type": "equals", "value": 1}, {"type": "not-exists"}, {"type": "unchanged"}]

ids, records = st.sampled_from(["1", "2", "a", "b"]), st.fixed_dictionaries({}, optional={"n": st.integers(0, 2)})


def tables(of):
    return st.fixed_dictionaries({"orders": st.dictionaries(ids, of), "tickets": st.dictionaries(ids, of)})


@settings(max_examples=25)
@given(tables(records), tables(st.none() | records), tables(st.none() | records))
def test_the_part_gives_the_same_results_as_the_whole(data, first, second):
    states = [State(Tables(data), overlay) for overlay in (first, second)]
    for path in PATHS:
        checks = [check | {"path": path} for check in CHECKS]
        parts, wholes = [reached_by(path, each) for each in states], [each.whole() for each in states]
        assert check_state(checks, *parts) == check_state(checks, *wholes), path


@pytest.mark.parametrize("path", ["orders.7.n", "$.orders['7']", "$.orders[?@.n == 7].n"])
def test_a_path_to_a_few_records_is_given_those_and_the_changed_ones(path):
    data = Tables({"orders": {str(n): {"n": n} for n in range(100)}, "tickets": {"a": {}}})
    state = State(data, {"orders": {"3": {"n": 0}, "4": None}})
    assert reached_by(path, state) == {"orders": {"3": {"n": 0}, "7": {"n": 7}}}


def test_a_finding_is_shared_only_by_attempts_that_agree_on_what_it_reads():
    start, asked = State(data := Tables({"orders": {}, "tickets": {}}), {}), []
    for name, path, overlay in [
        ("first", "orders", {}),
        ("another table changed", "orders", {"tickets": {"a": {}}}),
        ("its table changed", "orders", {"orders": {"a": {"n": 1}}}),
        ("true is not 1", "orders", {"orders": {"a": {"n": True}}}),
        ("another question", "$..n", {}),
        ("it reads every table", "$..n", {"tickets": {"a": {}}}),
    ]:
        asked.append(start.remembered(State(data, overlay), table_of(path), path, lambda name=name: name) == name)
    assert asked == [True, False, True, True, True, True]
