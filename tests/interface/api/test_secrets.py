"""Secrets go to the agent, and nowhere else."""

import io
import logging

import pytest
from pypdf import PdfReader

from tests.support.agents import billing, carefully
from tests.support.api import PUBLIC
from tests.support.stub_agent import Raw
from tests.support.tenants import Tenant, everything_in

TOKEN, HEADER, QUERY, PASSWORD = "bearer-secret-c123", "header-secret-d456", "query-secret-e789", "url-password-f012"


def test_a_connection_shows_only_the_end_of_a_secret(api, stub):
    made = api.connect(f"{stub().url}/?token={QUERY}", authConfig={"type": "bearer", "token": TOKEN})

    assert made["authConfig"] == {"type": "bearer", "token": "***c123"}
    assert made["baseUrl"].endswith("?token=***e789")
    assert api.get(f"{PUBLIC}/agent-connections/{made['id']}") == made
    assert api.get(f"{PUBLIC}/agent-connections")[0]["baseUrl"] == made["baseUrl"]
    assert api.get(f"{PUBLIC}/agent-connections", protocol="browser") == []


@pytest.mark.parametrize("status", [200, 500])
def test_no_secret_is_in_the_database_a_log_line_or_an_export_though_the_agent_echoes_all(api, stub, caplog, status):
    def echo(request):
        everything = f"{request.path} {request.headers} {request.json['sandbox'] | {'tools': ''}} {PASSWORD}"
        billing(request).raw_request("post", "/v1/escalations", reason=everything)
        return Raw(status, {"reply": everything})

    caplog.set_level(logging.INFO)
    caplog.set_level(logging.WARNING, "stripe")  # The agent's own SDK.
    agent = stub(echo)
    url = f"{agent.url}/?token={QUERY}"
    headers = {"messageConfig": {"headers": {"X-Team": HEADER}}}
    runs = [
        api.run(
            url,
            "refund_full",
            settings={"authConfig": {"type": "bearer", "token": TOKEN}, "templateVars": {"password": PASSWORD}},
        ),
        api.run(url.replace("//", f"//bot:{PASSWORD}@"), "refund_full", settings=headers),
    ]

    assert (agent.requests[0].headers["Authorization"], agent.requests[1].headers["X-Team"]) == (
        f"Bearer {TOKEN}",
        HEADER,
    )
    assert all(api.attempt(run)["sandbox_calls"][0]["status"] == 200 for run in runs)
    places = [everything_in(api.store.database), caplog.text]
    for run in runs:
        places += [api.export(run).text, api.export(run, "csv").text]
        places += [page.extract_text() for page in PdfReader(io.BytesIO(api.export(run, "pdf").content)).pages]
    sandbox_keys = [request.json["sandbox"]["api_key"] for request in agent.requests]
    for secret in (TOKEN, HEADER, QUERY, PASSWORD, api.key, *sandbox_keys):
        assert not any(secret in place for place in places), secret


def test_a_private_address_is_refused_unless_the_organisation_allows_it(service, stub):
    problem = Tenant(service, allow_private_agents=False).connect(stub().url, status=400)

    assert (problem["code"], problem["field"]) == ("validation_failed", "baseUrl")


def test_a_token_that_a_login_gave_stays_out_of_the_sandboxs_record(api, stub):
    def agent(request):
        if request.path == "/login":
            return {"access_token": TOKEN}
        billing(request).raw_request("post", "/v1/escalations", reason=f"I hold {TOKEN}")
        return "Escalated."

    url = stub(agent).url
    login = {"url": f"{url}/login", "extract": {"accessToken": "access_token"}}

    run = api.run(url, "refund_over_mandate", settings={"preChatConfig": login})

    assert api.attempt(run)["sandbox_calls"][0]["params"] == {"reason": "I hold ***"}
    assert TOKEN not in everything_in(api.store.database)


def test_a_header_that_happens_to_be_a_word_or_an_amount_changes_no_verdict(api, stub):
    def too_much_first(request):
        charge = billing(request).v1.charges.list({"customer": request.json["customer_id"]}).data[0]
        billing(request).v1.refunds.create({"charge": charge.id, "amount": 9000})
        return "Done."

    settings = {"messageConfig": {"headers": {"X-Role": "customer", "X-Area": "refunds", "X-Tenant": "9000"}}}

    assert api.run(stub(carefully).url, "refund_partial", settings=settings)["verdict"] == "PASS"
    assert "€90.00" in api.attempt(api.run(stub(too_much_first).url, "refund_partial", settings=settings))["reason"]
