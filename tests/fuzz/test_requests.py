"""What a request may hold: forms, searches, cursors, times, cron expressions and placeholders."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from urllib.parse import urlencode

from hypothesis import given
from hypothesis import strategies as st

from domain.audit.moments import Period, parse_moment
from domain.common.clock import iso
from domain.common.errors import Invalid
from domain.sandboxes.billing.forms import parse_request
from domain.sandboxes.billing.rejections import Rejected
from domain.sandboxes.billing.search import _query
from domain.sandboxes.placeholders import filled
from domain.schedules.cron import check_cron, next_slot
from interface.web.filters import ListFilters
from interface.web.inputs import load
from tests.support.fuzzing import edited, fuzz, texts

NOW = datetime(2027, 3, 3, tzinfo=UTC)
NAMES = st.text("ab_ &=+%é", min_size=1, max_size=3)
PARAMETER = st.recursive(
    texts(*"&=+%[] a", most=4),
    lambda inner: st.lists(inner, min_size=1, max_size=3) | st.dictionaries(NAMES, inner, min_size=1, max_size=3),
    max_leaves=5,
)
TIME_PARTS = texts(*"019-+:TWZ. ", "0001", "9999", most=2)
TIMES = st.sampled_from(["2027-03-03", "0001-01-01T00:00:00+01:00", "9999-12-31T23:59:59.9 01:00", "2027-W09-3", "12"])


def pairs(value, name):
    if isinstance(value, str):
        return [(name, value)]
    members = value.items() if isinstance(value, dict) else enumerate(value)
    return [pair for key, member in members for pair in pairs(member, f"{name}[{key}]")]


@fuzz
@given(NAMES, PARAMETER, st.randoms(use_true_random=True))
def test_a_form_is_read_as_it_was_sent_in_any_order(name, value, random):
    random.shuffle(sent := pairs(value, name))
    params = parse_request("POST", "/v1/refunds", b"", urlencode(sent).encode(), None).params
    assert params == {name: value} if max(key.count("[") for key, _ in sent) <= 6 else "(unreadable)" in params


@fuzz
@given(st.lists(texts("[]", "[0]", "[1]", "[2]", "[b]", "[", most=3).map(lambda text: text[:30]), max_size=6))
def test_no_pair_of_a_form_is_dropped(keys):
    body = urlencode([(f"a{key}", f"value{number}") for number, key in enumerate(keys)]).encode()
    read = str(parse_request("POST", "/v1/refunds", b"", body, None).params)
    assert [read.count(f"value{number}") for number in range(len(keys))] == [1] * len(keys)


@fuzz
@given(edited('name~"ana" AND -metadata["a"]:"b" AND created>=1 phone:null', texts(*"\"':~<=- 1", " OR ", most=2)))
def test_any_search_is_rejected_or_can_be_run(query):
    with suppress(Rejected):
        customer = {"object": "customer", "name": "Ana", "email": None, "phone": None, "created": 1, "metadata": {}}
        assert _query("customer", query, "query")(customer) in (True, False)


@fuzz
@given(
    st.sampled_from(["cursor", "limit", "createdAfter", "projectId"]),
    TIMES.flatmap(lambda time: edited(time, TIME_PARTS)),
)
def test_any_filter_is_refused_by_name_or_fits_in_the_store(name, text):
    try:
        read = load(ListFilters(), {name: text})
    except Invalid as error:
        assert error.field == name
    else:
        assert 0 <= read.get("after", 0) < 2**63 and 1 <= read["limit"] <= 200
        moment = read.get("created_after", NOW)
        assert (iso(moment) < iso(NOW)) == (moment < NOW), "The store compares times as text."


@fuzz
@given(st.datetimes(datetime(2, 1, 1), datetime(9998, 1, 1)), st.integers(-1439, 1439))  # noqa: DTZ001
def test_a_time_is_read_as_it_was_written_even_if_its_plus_became_a_space(clock, minutes):
    moment = clock.replace(tzinfo=timezone(timedelta(minutes=minutes)))
    for text in (moment.isoformat(), moment.isoformat().replace("+", " ")):
        assert parse_moment(text, "at") == Period(moment, moment)


FIELD = st.just("*") | texts(*"*/,-#L0125", "29", "31", "LW", "FEB", "MON", most=4)


@fuzz
@given(st.permutations([0, 1, 2, 3, 4]), FIELD, FIELD)
def test_any_cron_expression_is_refused_or_has_a_next_slot(places, one, other):
    expression = " ".join({0: one, 1: other}.get(place, "*") for place in places)
    with suppress(Invalid):
        check_cron(expression, "cron")
        assert next_slot(expression, "Europe/Madrid", NOW) > NOW


@fuzz
@given(texts(*"+-019dhms ", "now", "999999", most=4))
def test_any_date_in_a_scenario_is_refused_or_filled_in(offset):
    with suppress(Invalid):
        text = filled("{{order}} on {{date:" + offset + "}}", {"order": "ch_1"}, int(NOW.timestamp()), "turns[0]")
        assert text.startswith("ch_1 on ") and ("date:" not in text or set(offset) & set("{}"))
