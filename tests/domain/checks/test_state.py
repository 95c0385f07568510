import pytest

from domain.checks.state import check_state, parse_state_checks
from domain.common.errors import Invalid

OLD, NEW = {"id": 1, "state": "paid"}, {"id": 2, "state": "open"}
SAME = {"owner": "Ana Gil", "notes": [], "nothing": None}
BEFORE = {"balance": 0.1, "due": "20.00", "flag": 1, "orders": [OLD], "gone": 1, **SAME}
AFTER = {"balance": 0.3, "due": "0.01", "flag": True, "orders": [OLD, NEW], "ticket": 7, **SAME}
OPEN = "$.orders[?@.state == 'open']"


def passes(kind, path, *value):
    checks = parse_state_checks([{"type": kind, "path": path, **({"value": value[0]} if value else {})}], "checks")
    (result,) = check_state(checks, BEFORE, AFTER)
    assert "could not be made" not in result.observed
    return result.passed


@pytest.mark.parametrize(
    "check",
    [
        ("equals", "orders.1.state", "open"),
        ("equals", "nothing", None),
        ("not-equals", "flag", 1),
        ("contains", "owner", "Gil"),
        ("contains", "orders", {"state": "open"}),
        ("contains", "$.orders[*].id", 2),
        ("contains", "$", {"ticket": 7}),
        ("not-contains", "$.orders[*].id", True),
        ("not-contains", "notes", "late"),
        ("exists", "nothing"),
        ("not-exists", "gone"),
        ("count", "orders", 2),
        ("count", "$['orders']", 2),
        ("count", OPEN, 1),
        ("count", "$.notes[*]", 0),
        ("not-count", "notes", 1),
        ("changed", "flag"),
        ("changed", "gone"),
        ("changed", "ticket"),
        ("unchanged", "orders[0]"),
        ("changed-by", "balance", 0.2),
        ("changed-by", "due", "-19.99"),
        ("count-changed-by", "orders", 1),
        ("count-changed-by", OPEN, 1),
    ],
    ids=str,
)
def test_a_true_claim_passes(check):
    assert passes(*check)


@pytest.mark.parametrize(
    "check",
    [
        ("equals", "flag", 1),
        ("equals", "$.orders[*].state", "open"),
        ("not-equals", "$.orders[*].state", "open"),
        ("contains", "orders", {"state": "open", "id": 1}),
        ("not-contains", "ticket", 8),
        ("exists", "gone"),
        ("count", "owner", 7),
        ("changed", "owner"),
        ("unchanged", "flag"),
        ("unchanged", "gone"),
        ("changed-by", "balance", 0.19999999999999998),
        ("changed-by", "flag", 0),
        ("changed-by", "ticket", 7),
        ("count-changed-by", "orders", -1),
    ],
    ids=str,
)
def test_a_false_or_undecidable_claim_fails(check):
    assert not passes(*check)


@pytest.mark.parametrize("path", ["odrers", "$.odrers", "$.odrers[*]", "$.odrers[?@.id == 1]"])
def test_a_misspelt_path_passes_nothing_but_not_exists(path):
    checks = [("unchanged",), ("changed",), ("not-equals", 1), ("not-contains", 1), ("count", 0), ("not-count", 1)]
    checks += [("changed-by", 0), ("count-changed-by", 0)]
    assert [kind for kind, *value in checks if passes(kind, path, *value)] == []


@pytest.mark.parametrize(
    ("documents", "place"),
    [
        ([], "checks"),
        ([{"type": "exists"}], "checks[0].path"),
        ([{"type": "not-changed", "path": "a"}], "checks[0].type"),
        ([{"type": "changed", "path": "a", "value": 1}], "checks[0].value"),
        ([{"type": "changed-by", "path": "a", "value": True}], "checks[0].value"),
        ([{"type": "count", "path": "a", "value": -1}], "checks[0].value"),
        ([{"type": "contains", "path": "a", "value": {}}], "checks[0].value"),
    ],
)
def test_a_bad_check_is_refused_at_its_place(documents, place):
    with pytest.raises(Invalid) as refusal:
        parse_state_checks(documents, "checks")
    assert refusal.value.field == place


def test_a_result_shows_both_sides_scrubbed_before_they_are_escaped():
    checks = parse_state_checks([{"type": "unchanged", "path": "a"}], "checks")
    (result,) = check_state(checks, {"a": 1}, {"a": {'s"k': 's"k'}}, scrub=lambda text: text.replace('s"k', "***"))
    assert (result.name, result.observed) == ("probe: unchanged", '1 before, {"***": "***"} afterwards')
