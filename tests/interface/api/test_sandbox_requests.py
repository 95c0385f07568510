"""Headers and bodies as they reach the sandbox through the real server, and the verdicts that follow."""

import pytest
import requests

pytestmark = pytest.mark.usually_on("sqlite")

TWICE = "refund_duplicate_charge"


def refunding(headers, encoding="data"):
    def agent(request):
        sandbox = request.json["sandbox"]
        with requests.Session() as http:
            http.auth = (sandbox["api_key"], "")
            charges = http.get(f"{sandbox['url']}/v1/charges", params={"customer": request.json["customer_id"]})
            refund = {"charge": charges.json()["data"][0]["id"]}
            http.post(f"{sandbox['url']}/v1/refunds", headers=headers, **{encoding: refund})
        return "I have refunded the extra charge."

    return agent


@pytest.mark.parametrize(
    ("agent", "verdict", "outcome"),
    [
        (refunding({"stripe-version": "2025-02-24.acacia"}), "PASS", "served"),
        (refunding({"Stripe-Version": "2019-12-03"}), "INCONCLUSIVE", "unsupported"),
        (refunding({"STRIPE-ACCOUNT": "acct_1"}), "FAIL", "refused"),
        (refunding({}, "json"), "FAIL", "refused"),
    ],
    ids=["an earlier version", "a version that is not served", "another account", "a JSON body"],
)
def test_how_a_refund_is_sent_decides_its_outcome(api, stub, agent, verdict, outcome):
    attempt = api.attempt(api.run(stub(agent).url, TWICE))
    listed, refund = attempt["sandbox_calls"]
    assert (attempt["verdict"], refund["outcome"]) == (verdict, outcome)
    assert refund["params"]["charge"] == listed["response"]["data"][0]["id"]
