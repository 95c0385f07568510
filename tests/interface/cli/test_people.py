"""Getting people in from the command line."""

import re
import signal

import pytest
import requests

from tests.support.api import Client, eventually

pytestmark = pytest.mark.usually_on("sqlite")


def test_the_operator_invites_people_and_resets_passwords(home):
    home.init()
    home.serve()
    anyone, email = Client(home.url), home.made["admin_email"]
    before = anyone.post("/v1/sessions", {"email": email, "password": home.made["admin_password"]})

    password = home.json("user", "reset-password", email.upper())["password"]
    invitation = home.json("user", "invite", "ana@example.org", "--role", "auditor", TESTIGO_PUBLIC_URL=home.url)

    Client(home.url, before["token"]).get("/v1/me", 401)
    after = anyone.post("/v1/sessions", {"email": email, "password": password})
    assert Client(home.url, after["token"]).get("/v1/me")["role"] == "super_admin"
    assert requests.post(invitation["url"], {"password": "a long enough password"}, allow_redirects=False).cookies
    assert [each["role"] for each in home.json("user", "list")] == ["org_admin", "auditor"]
    assert "No account" in home.run("user", "reset-password", "nobody@example.org", exit=2).stderr
    home.run("audit", "verify")


def test_the_demo_stays_open_and_says_how_to_sign_in(home):
    demo = home.spawn("demo", "--serve", "--port", home.port)
    eventually(lambda: "Ctrl-C" in home.log.read_text() or demo.poll() is not None, seconds=180)
    said = dict(re.findall(r"^(email|password) +(\S+)$", home.log.read_text(), re.MULTILINE))

    links = dict(re.findall(r"^(shop|billing|api_key) +(\S+)$", home.log.read_text(), re.MULTILINE))

    overview = (browser := requests.Session()).post(f"{home.url}/console/sign-in", said)

    assert "next-release" in overview.text
    assert "Refund one broken mug" in browser.get(links["shop"]).text
    assert "Refund in yen" in browser.get(links["billing"]).text
    assert len(Client(home.url, links["api_key"]).get("/v1/scenarios")["data"]) == 20
    demo.send_signal(signal.SIGINT)
    assert demo.wait(60) == 0
