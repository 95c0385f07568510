"""Someone who is held to some projects sees nothing of the others."""

from datetime import timedelta

import pytest
import time_machine

from application.identity.organizations import require_quota
from domain.common import clock
from domain.common.aggregates import new_id
from domain.common.errors import LimitReached
from domain.common.events import Meter
from domain.common.model_calls import ModelAsked, ModelCall, Purpose
from domain.identity.organizations import Subscription
from tests.interface.console.test_every_page import crawl
from tests.support.every_route import sample_requests
from tests.support.people import Person, words

HIDDEN = "Zqhidden"


def spend(tenant, tokens):
    with tenant.store.command(tenant.organization_id, tenant.operator.actor) as tx:
        tx.add(
            ModelCall.begin(new_id(), ModelAsked, project_id=tenant.project_id, purpose=Purpose.DRAFTS, tokens=tokens)
        )


def tokens_seen_by(client):
    return client.get("/v1/organization/usage")["tokens"]


def test_usage_counts_only_the_projects_that_the_caller_sees(api, stub):
    second, hidden = api.sibling(), api.sibling()
    for tenant, tokens in ((api, 11), (second, 200), (hidden, 765_000)):
        spend(tenant, tokens)
        tenant.run(stub().url, "refund_full")
    one, two = Person(api, "tester", (api.project_id,)), Person(api, "member", (api.project_id, second.project_id))

    assert one.get("/v1/organization/usage") == {"runs": 1, "evaluations": 0, "tokens": 11}
    assert [tokens_seen_by(each) for each in (api, two, Person(api, "tester"))] == [11, 211, 765_211]
    assert "Runs 1 " in (page := words(one.open("/console/settings"))) and "Tokens 11 " in page

    spend(api, 5)
    assert [tokens_seen_by(one), tokens_seen_by(one)] == [16, 16]
    with time_machine.travel(clock.now() + timedelta(days=32)):
        spend(api, 3)
        assert tokens_seen_by(api) == 3


def test_the_overview_counts_only_the_projects_that_the_caller_sees(api):
    spend(api, 11)
    spend(api.sibling(), 700)

    def tokens(client):
        quota = client.get("/v1/overview", project_id=api.project_id)["quota"]
        return next(each["used"] for each in quota if each["meter"] == "tokens")

    assert [tokens(each) for each in (api, Person(api, "tester", (api.project_id,)), Person(api))] == [11, 11, 711]


def test_someone_held_to_a_project_is_told_when_the_others_have_spent_the_limit(api):
    api.subscribe(Subscription(limits={Meter.TOKENS: 500}))
    spend(api.sibling(), 765)

    page = words(Person(api, "tester", (api.project_id,)).open("/console/settings"))

    assert "Limit reached" in page and "Tokens 0 " in page


def test_a_refusal_for_a_spent_limit_does_not_say_how_much_the_others_used(api):
    api.subscribe(Subscription(limits={Meter.TOKENS: 500}))
    spend(api.sibling(), 765)

    with api.store.read(api.organization_id) as log, pytest.raises(LimitReached) as refusal:
        require_quota(log, Meter.TOKENS)

    assert refusal.value.detail == "The monthly limit on tokens is spent (500/500)."


@pytest.mark.usually_on("sqlite")
def test_no_page_or_route_has_a_name_or_a_figure_of_another_project(api, stub):
    hidden, admin = api.sibling(), Person(api)
    admin.patch(f"/v1/projects/{hidden.project_id}", {"name": HIDDEN})
    admin.post("/v1/keys", {"project_id": hidden.project_id, "scope": "read", "name": HIDDEN})
    admin.post("/v1/invitations", {"email": "new@example.org", "role": "tester", "project_ids": [hidden.project_id]})
    Person(hidden, "tester", (hidden.project_id,))
    connection = hidden.connect(stub().url, name=HIDDEN)
    hidden.evaluate(hidden.execute(connection, hidden.case(HIDDEN, ("contains", "Hello"), title=HIDDEN)))
    hidden.build(stub().url, HIDDEN)
    spend(hidden, 918_273_645)
    samples = [each for each in sample_requests(api, stub()) if each.method == "GET" and not each.keyless]
    person = Person(api, "project_admin", (api.project_id,))

    seen = [(kind, answer.text) for kind, answer in crawl(person)]
    seen += [(each.template, each.send(client).text) for each in samples for client in (person, api)]

    assert len({kind for kind, _ in seen}) > 90
    assert HIDDEN in admin.open("/console/audit") + admin.open("/console/keys")
    secrets = (HIDDEN, "918273645", "918,273,645")
    assert {kind for kind, text in seen if any(secret in text for secret in secrets)} == set()
