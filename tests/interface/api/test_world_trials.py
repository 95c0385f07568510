"""Trying a world's tools through the API."""

import pytest

from application.cases import world_trials
from tests.support.worlds import step, store

pytestmark = pytest.mark.usually_on("sqlite")


@pytest.fixture
def trying(api):
    path = f"/v1/worlds/{api.post('/v1/worlds', store())['world_id']}/try"
    return lambda *calls, status=200, **more: api.post(path, {"calls": calls, **more}, status)


def test_calls_build_on_each_other_and_leave_nothing_behind(api, trying):
    size, refund = api.log_size(), step("refund", order_id="9", amount=5)

    trial = trying(refund, refund, step("refnd"), step("refund"), state={"orders": {"9": {"refunded": 1}}})

    assert [call["status"] for call in trial["calls"]] == [200, 200, 404, 400]
    assert [(each["path"], each["before"], each["after"]) for each in trial["changes"]] == [("refunded", 1, 11)]
    assert trying(refund)["calls"][0]["response"] == {"error": {"message": "There is no such order."}}
    assert api.log_size() == size


def test_the_same_calls_at_the_same_time_give_the_same_records(trying):
    first = trying(step("open_ticket", text="Late"), now="2030-01-02T03:04:05Z")

    assert trying(step("open_ticket", text="Late"), now=first["now"]) == first
    assert first["changes"][0]["absent"] == ["before"] and first["changes"][0]["after"]["at"].startswith("2030-01-02")


def test_bad_input_and_too_many_trials_are_refused(trying, monkeypatch):
    assert "Did you mean 'orders'?" in trying(state={"order": {}}, status=400)["detail"]
    assert "years" in trying(now="0001-01-01T00:00:00+05:00", status=400)["detail"]
    assert "At most 50 calls" in trying(*[step("weather")] * 51, status=400)["detail"]
    monkeypatch.setattr(world_trials, "TRIALS_A_MINUTE", 0)
    assert trying(status=429)["code"] == "rate_limit_exceeded"
