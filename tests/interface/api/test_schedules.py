"""Each test is its own scheduler, on a service whose clock it sets."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest

from application.schedules import firing
from application.schedules.firing import fire_due
from domain.common import clock
from domain.common.events import Meter
from domain.identity.organizations import Subscription
from infrastructure.settings import Settings
from infrastructure.store import streams
from infrastructure.store.store import SqlStore
from interface.server.serving import serving
from interface.wiring import open_instance
from tests.support.agents import carefully, give_credit
from tests.support.api import PUBLIC, eventually
from tests.support.tenants import Tenant
from tests.support.worlds import scenario, solved_by, store

SCHEDULES = "/v1/schedules"


class Time:
    """Only the test's own service sees a slot come: the workers of the shared ones would fire theirs too."""

    def __init__(self, monkeypatch):
        self.set("2047-01-01 00:00:30")
        self.stores = []
        due = SqlStore.due_schedules
        monkeypatch.setattr(
            SqlStore, "due_schedules", lambda store, now: due(store, now) if store in self.stores else []
        )
        monkeypatch.setattr(clock, "now", lambda: self.now)

    def set(self, text):
        self.now = datetime.fromisoformat(text).replace(tzinfo=UTC)

    def reach(self, text):
        self.set(text)
        fire_due(self.services)

    def tenant_of(self, running):
        self.services = running.instance.services
        self.stores.append(running.instance.store)
        tenant = Tenant(running)
        tenant.build_id = tenant.build(running.url)  # Never called: nothing works on these runs.
        return tenant


@pytest.fixture
def time(monkeypatch):
    return Time(monkeypatch)


@pytest.fixture(scope="module")
def idle(new_database, tmp_path_factory):
    settings = Settings(tmp_path_factory.mktemp("home"), database_url=new_database(), rate_limit=100_000)
    with serving(settings, "127.0.0.1", 0, False) as running:
        yield running


@pytest.fixture
def acme(time, idle):
    return time.tenant_of(idle)


def add(api, cron="0 3 * * *", status=201, key=None, **fields):
    return api.post(
        SCHEDULES, {"label": "Nightly", "cron": cron, "scenario_keys": ["refund_full"]} | fields, status, key
    )


def path(schedule):
    return f"{SCHEDULES}/{schedule['id']}"


def runs(api):
    return api.get("/v1/test-runs")["data"][::-1]


def events(api, action):
    return api.get("/v1/audit/events", action=action)["data"]


def test_a_schedule_is_made_listed_edited_and_deleted(acme, time):
    made = add(acme, key="a", project_id=acme.project_id, timezone="Europe/Madrid", repeats=2)
    assert (made["schedule_id"], made["next_run_at"], made["enabled"]) == (made["id"], "2047-01-01T02:00:00.000Z", True)
    assert add(acme, status=200, key="a")["id"] == made["id"]
    assert acme.get(SCHEDULES) == {"data": [made], "next_cursor": None}
    assert acme.patch(path(made), {"cron": "0 5 * * *"})["next_run_at"] == "2047-01-01T04:00:00.000Z"
    acme.delete(path(made))
    acme.delete(path(made))
    acme.get(path(made), 404)
    acme.post(f"{path(made)}/run", status=404)
    time.reach("2047-01-02")
    assert acme.get(SCHEDULES)["data"] == runs(acme) == []


def test_bad_input_is_named_and_changes_nothing(acme):
    good = add(acme)
    for fields, cause in [
        ({"cron": "0 0 3 * * *"}, "five fields"),
        ({"cron": "61 * * * *"}, "Not a cron expression"),
        ({"timezone": "Europe/Madird"}, "Did you mean 'Europe/Madrid'"),
        ({"timezone": "localtime"}, "IANA"),
        ({"scenario_keys": ["refund_ful"]}, "Did you mean 'refund_full'"),
        ({"paused": True, "enabled": True}, "opposite"),
    ]:
        assert cause in add(acme, status=400, **fields)["detail"]
        assert cause in acme.patch(path(good), fields, 400)["detail"]
    add(acme, status=404, agent_build_id=acme.sibling().build(acme.url))
    assert acme.get(SCHEDULES)["data"] == [good]


def test_a_slot_fires_once_and_each_run_names_the_one_before(acme, time):
    schedule = add(acme, repeats=2)
    time.reach("2047-01-01 02:59:59")
    assert runs(acme) == []
    time.set("2047-01-01 03:00")
    acme.patch(path(schedule), {"label": "Renamed while due"})
    for moment in ("2047-01-01 03:00", "2047-01-01 03:00", "2047-01-02 03:00:01"):
        time.reach(moment)
    first, second = map(acme.read, runs(acme))
    assert (second["schedule_id"], second["previous_run_id"]) == (schedule["id"], first["test_run_id"])
    assert (second["label"], second["repeats"], len(second["scenarios"])) == ("Renamed while due", 2, 1)
    now = acme.get(path(schedule))
    assert (now["last_run_id"], now["missed_slots"]) == (second["test_run_id"], 0)
    assert {event["actor"] for event in events(acme, "run.queued")} == {f"schedule:{schedule['id']}"}


def test_two_postgresql_workers_race_for_one_slot(postgres, tmp_path, time, monkeypatch, caplog):
    settings = Settings(tmp_path, database_url=postgres.new_database(), rate_limit=100_000)
    with ExitStack() as stack:
        running = stack.enter_context(serving(settings, "127.0.0.1", 0, False))
        api, other = time.tenant_of(running), stack.enter_context(open_instance(settings))
        time.stores.append(other.store)
        add(api, "* * * * *")
        both_saw_it, take_slot = threading.Barrier(2, timeout=30), firing._take_slot
        monkeypatch.setattr(firing, "_take_slot", lambda *given: (both_saw_it.wait(), take_slot(*given)))
        pool = stack.enter_context(ThreadPoolExecutor(2))
        for slot in range(1, 6):
            time.now += timedelta(minutes=1)
            list(pool.map(fire_due, [api.services, other.services]))
            assert len(runs(api)) == len(events(api, "schedule.slot_fired")) == slot
        assert "Traceback" not in caplog.text


@pytest.mark.parametrize(
    ("start", "fired"),
    [("2047-03-30 23:00", "2047-03-31T01:00:00.000Z"), ("2047-10-26 22:00", "2047-10-27T00:30:00.000Z")],
    ids=["skipped", "repeated"],
)
def test_one_run_on_the_day_that_daylight_saving_changes(acme, time, start, fired):
    time.set(start)
    add(acme, "30 2 * * *", timezone="Europe/Madrid")
    for _ in range(23 * 4):
        time.now += timedelta(minutes=15)
        fire_due(acme.services)
    assert [run["created_at"] for run in runs(acme)] == [fired]


@pytest.mark.parametrize(
    ("back", "missed", "told", "following"),
    [
        ("2047-01-01 00:05:10", 4, "missed 4 slots", "2047-01-01T00:06:00.000Z"),
        ("2057-01-01", 10_000, "missed more than 10", "2057-01-01T00:01:00.000Z"),
    ],
)
def test_downtime_gives_one_run_and_a_record_of_the_rest(acme, time, back, missed, told, following):
    schedule = add(acme, "* * * * *")
    time.reach(back)
    time.reach(back)
    now = acme.get(path(schedule))
    assert (len(runs(acme)), now["missed_slots"], now["next_run_at"]) == (1, missed, following)
    (event,) = events(acme, "schedule.slots_missed")
    assert told in event["summary"]
    acme.store.rebuild(acme.organization_id)
    assert acme.get(path(schedule)) == now
    acme.delete(path(schedule))


def test_resuming_does_not_catch_up(acme, time):
    schedule = add(acme)
    paused = acme.patch(path(schedule), {"enabled": False})
    assert (paused["paused"], paused["enabled"], paused["next_run_at"]) == (True, False, None)
    time.reach("2047-01-05 12:00")
    assert acme.patch(path(schedule), {"cron": "0 4 * * *"})["paused"]
    resumed = acme.patch(path(schedule), {"paused": False})
    time.reach("2047-01-05 12:00")
    assert (resumed["next_run_at"], resumed["missed_slots"], runs(acme)) == ("2047-01-06T04:00:00.000Z", 0, [])


def test_a_slot_refused_by_quota_is_an_event_and_the_next_month_runs(acme, time):
    acme.subscribe(Subscription(limits={Meter.RUNS: 1}))
    schedule = add(acme, "0 3 1,2 * *")
    for moment in ("2047-01-01 03:00", "2047-01-02 03:00", "2047-01-02 03:01"):
        time.reach(moment)
    now = acme.get(path(schedule))
    assert (len(runs(acme)), now["refused_slots"], len(events(acme, "schedule.slot_refused"))) == (1, 1, 1)
    assert now["last_refusal"] == {
        "slot": "2047-01-02T03:00:00.000Z",
        "code": "plan_limit_reached",
        "detail": "The monthly limit on runs is spent (1/1).",
    }
    acme.post(f"{path(schedule)}/run", status=402)
    time.reach("2047-02-01 03:00")
    assert len(runs(acme)) == 2


def test_without_the_feature_only_pausing_and_deleting_work(acme, time):
    schedule, plan = add(acme), acme.plan(scheduleCron="0 3 * * *")
    acme.subscribe(Subscription(features=()))
    add(acme, status=402)
    acme.post(f"{PUBLIC}/test-plans", {"name": "Other", "scheduleCron": "0 3 * * *"}, 402)
    acme.patch(f"{PUBLIC}/test-plans/{plan['id']}", {"scheduleCron": "0 4 * * *"}, 402)
    acme.patch(f"{PUBLIC}/test-plans/{plan['id']}", {"scheduleCron": None})
    acme.patch(path(schedule), {"label": "Other"}, 402)
    acme.post(f"{path(schedule)}/run", status=402)
    time.reach("2047-01-01 03:00")
    assert acme.patch(path(schedule), {"paused": True})["last_refusal"]["code"] == "plan_limit_reached"
    acme.patch(path(schedule), {"paused": False}, 402)
    acme.delete(path(schedule))
    assert runs(acme) == acme.get(SCHEDULES)["data"] == []


def test_broken_schedules_leave_no_run_and_stop_no_other(acme, time, monkeypatch):
    scenario, spare = acme.get("/v1/scenarios")["data"][-1], acme.connect(acme.url)["id"]
    build = acme.post("/v1/agent-builds", {"agent_connection_id": spare, "label": "v2"})["agent_build_id"]
    broken = [
        add(acme, "0 1 * * *", scenario_keys=[scenario["definition"]["key"]]),
        add(acme, "0 1 * * *", agent_build_id=build),
        add(acme, "0 1 * * *", label="Crashes"),
    ]
    sound, start = add(acme, "0 2 * * *"), firing._start
    acme.delete(f"/v1/scenarios/{scenario['scenario_id']}")
    acme.delete(f"{PUBLIC}/agent-connections/{spare}")

    def crash_once_queued(*given):
        run = start(*given)
        assert run.label != "Crashes"
        return run

    monkeypatch.setattr(firing, "_start", crash_once_queued)
    time.reach("2047-01-01 02:00")
    codes = [acme.get(path(each))["last_refusal"]["code"] for each in broken]
    assert codes == ["validation_failed", "invalid_state", "internal_error"]
    assert [run["schedule_id"] for run in runs(acme)] == [sound["id"]]


def test_a_plans_schedule_follows_the_plan(acme, time):
    connection = acme.connect(acme.url)["id"]
    plan = acme.plan(acme.suite(acme.case()), status="draft", scheduleCron="0 3 * * *", agentConnectionId=connection)
    at, schedule = f"{PUBLIC}/test-plans/{plan['id']}", path({"id": plan["scheduleId"]})
    time.reach("2047-01-01 03:00")
    assert "draft" in acme.get(schedule)["last_refusal"]["detail"]
    assert acme.patch(at, {"status": "ready", "scheduleCron": "0 4 * * *"})["nextRunAt"] == "2047-01-01T04:00:00.000Z"
    time.reach("2047-01-01 04:00")
    (run,) = runs(acme)
    assert (run["schedule_id"], acme.get(at)["executionCount"]) == (plan["scheduleId"], 1)
    acme.patch(schedule, {"cron": "0 5 * * *"}, 409)
    acme.delete(schedule, 409)
    assert acme.patch(schedule, {"timezone": "Asia/Tokyo"})["next_run_at"] == "2047-01-01T19:00:00.000Z"
    acme.post(f"/v1/test-runs/{run['test_run_id']}/cancel", status=200)
    acme.delete(at)
    time.reach("2047-01-03")
    assert (len(runs(acme)), acme.get(SCHEDULES)["data"]) == (1, [])


def test_firing_replays_neither_the_schedule_nor_its_plan(acme, time, monkeypatch):
    connection = acme.connect(acme.url)["id"]
    plan = acme.plan(acme.suite(acme.case()), scheduleCron="0 3 * * *", agentConnectionId=connection)
    replayed, histories = set(), streams.histories
    monkeypatch.setattr(streams, "histories", lambda sql, log, ids: replayed.update(ids) or histories(sql, log, ids))
    time.reach("2047-01-01 03:00")
    assert connection in replayed
    assert not replayed & {plan["id"], plan["scheduleId"]}
    assert len(runs(acme)) == 1


def test_running_now_is_idempotent_and_shows_what_changed(api, stub):
    agent = stub(carefully)
    api.build(agent.url)
    schedule = add(api, paused=True)
    first = api.finished(api.post(f"{path(schedule)}/run", status=202, key="a"))
    assert api.post(f"{path(schedule)}/run", status=200, key="a")["test_run_id"] == first["test_run_id"]
    assert api.get(path(schedule))["last_changes"] is None
    agent.handler = lambda request: give_credit(request) or "Done."
    second = api.finished(api.post(f"{path(schedule)}/run", status=202))
    agent.handler = lambda request: agent.closing.wait()
    unfinished = api.post(f"{path(schedule)}/run", status=202)
    counts = api.compare(first, second)["counts"]
    pair = {"base_run_id": first["test_run_id"], "head_run_id": second["test_run_id"], "edited": 0}
    assert (counts["broke"], api.get(SCHEDULES)["data"][0]["last_changes"]) == (1, counts | pair)
    api.post(f"/v1/test-runs/{unfinished['test_run_id']}/cancel", status=200)


def test_a_worker_fires_slots_by_itself(own_service, time):
    api = time.tenant_of(own_service())
    plan = api.plan(scheduleCron="0 3 * * *")
    time.set("2047-01-01 03:00")
    assert eventually(lambda: api.get(path({"id": plan["scheduleId"]}))["refused_slots"], 10) == 1


def test_a_schedule_of_a_world_fires_the_scenarios_that_it_has_at_the_time(acme, time):
    acme.post("/v1/worlds", store())
    ids = [acme.post("/v1/scenarios", scenario(solved_by()))["scenario_id"]]
    made = add(acme, world="store", scenario_keys=None)
    ids.append(acme.post("/v1/scenarios", scenario(solved_by(), key="two"))["scenario_id"])

    time.reach("2047-01-01 03:00:01")
    assert [each["scenario_id"] for each in acme.read(runs(acme)[0])["scenarios"]] == ids
    assert "another world" in acme.patch(path(made), {"scenario_keys": ["refund_full"]}, 400)["detail"]

    for id in ids:
        acme.delete(f"/v1/scenarios/{id}")
    time.reach("2047-01-02 03:00:01")
    assert "no scenario in the world 'store'" in acme.get(path(made))["last_refusal"]["detail"]
    assert (len(runs(acme)), acme.patch(path(made), {"world": None})["world"]) == (1, None)
