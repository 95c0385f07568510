"""`testigo view`: the console on a local home, with no account."""

import re
from collections import Counter
from contextlib import ExitStack, closing
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
import requests
from click.testing import CliRunner

from application.identity.organizations import initialise, own_project
from application.ports.store import EventQuery
from domain.common import clock
from infrastructure.settings import Settings
from interface.cli.view import view
from interface.client.operators import operator, operator_in
from interface.console.viewer import LINK_LIFE
from interface.server.viewing import viewing
from interface.wiring import open_instance
from tests.support.agents import carefully
from tests.support.people import words
from tests.support.processes import Home
from tests.support.stub_agent import StubAgent


class LocalHome:
    """A home that was never set up, with one failed run."""

    def __init__(self, home, services):
        self.home, self.services = home, services
        self.run_id = home.json("run", exit=1)["test_run_id"]
        self.caller = operator_in(*own_project(services, operator()))

    def events(self):
        with self.services.store.read(self.caller.organization_id) as log:
            return [each.envelope for each in log.records(EventQuery())]


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    agent = StubAgent(lambda request: carefully(request) if request.json.get("sandbox") else "No.")
    with closing(Home(tmp_path_factory.mktemp("view"))) as home, agent, open_instance(Settings(home.path)) as instance:
        case = "{title: Refund, input: 'refund?', checks: [{type: contains, value: days}]}"
        text = f"agent: {{url: '{agent.url}'}}\ncases: [{case}]\nscenarios: [refund_full]\n"
        (home.folder / "testigo.yaml").write_text(text)
        yield LocalHome(home, instance.services)


@pytest.fixture
def new_link(local):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(viewing(local.services, local.caller, local.run_id))


def signed_in(link):
    browser = requests.Session()
    page = browser.get(link)
    assert page.status_code == 200, words(page.text)
    return browser, page


def test_the_link_signs_in_one_browser_and_tells_the_next_that_it_was_used(new_link):
    link = new_link()
    assert not requests.head(link).cookies
    assert "not valid" in requests.get(f"{link}ñ").text

    browser, page = signed_in(link)
    late = requests.get(link)

    assert "Run 1 Fail" in words(page.text) and "Read-only view" in page.text
    assert late.status_code == 403 and "already used" in late.text and not late.cookies
    assert "still signed in" in browser.get(link).text
    assert "not signed in" in requests.get(page.url).text and "Refund" not in requests.get(page.url).text


def test_a_link_expires(new_link, monkeypatch):
    link, later = new_link(), clock.now() + LINK_LIFE
    monkeypatch.setattr(clock, "now", lambda: later)

    answer = requests.get(link, headers={"Accept-Language": "es"})

    assert answer.status_code == 403 and "ha caducado" in answer.text and not answer.cookies


def test_a_session_is_good_only_for_the_view_that_opened_it(new_link):
    browser, page = signed_in(new_link())
    other, (token,) = urlsplit(new_link()), browser.cookies.get_dict(path="/").keys() - {"testigo_project"}
    cookie = {f"testigo_view_{other.port}": browser.cookies[token]}

    assert requests.get(f"http://{other.netloc}{urlsplit(page.url).path}", cookies=cookie).status_code == 403


def test_another_host_name_gets_nothing_and_does_not_use_the_link(new_link):
    link = new_link()
    assert requests.get(link, headers={"Host": "127.0.0.1.example.org"}).status_code == 403
    browser, page = signed_in(link)
    cookies = browser.cookies.get_dict()

    for host, status in (("example.org", 403), ("localhost:9", 200)):
        assert requests.get(page.url, headers={"Host": host}, cookies=cookies).status_code == status


def test_every_link_leads_to_a_page_and_looking_adds_nothing_to_the_log(local, new_link):
    before = len(local.events())
    browser, first = signed_in(new_link())
    waiting, kinds = [first.url], Counter()

    while waiting:
        page = browser.get(waiting.pop())
        assert page.status_code == 200, (page.url, words(page.text))
        for link in re.findall(r'<a [^>]*href="(/[^"]*)"', page.text):
            kinds[kind := re.sub(r"[0-9a-f-]{36}|\d+|\?.*", "", link)] += 1
            if kinds[kind] == 1:
                waiting.append(urljoin(page.url, unescape(link)))

    assert len(kinds) > 20 and len(local.events()) == before


def test_it_exports_as_the_operator_and_can_change_or_start_nothing(local, new_link):
    browser, page = signed_in(new_link())
    form = {"csrf_token": re.search(r'name="csrf_token" value="(\w+)"', page.text)[1], "format": "html"}
    before = len(local.events())

    assert browser.post(f"{page.url}/export", {"format": "html"}).status_code == 403
    assert browser.post(f"{page.url}/export", form).text.startswith("<!doctype html>")
    for path in ("new", "/console/keys/new", "/console/audit/erasure"):
        assert browser.post(urljoin(page.url, path), form).status_code == 403
    for path in ("/console/sign-in", "/console/account", "/console/members", "/v1/test-runs", "/api/v1/mcp"):
        assert browser.get(urljoin(page.url, path)).status_code == 404

    added = local.events()[before:]
    assert {each.topic for each in added} == {"run.exported", "request.refused"}
    assert {each.actor for each in added} == {"operator"}


def test_the_home_can_be_set_up_afterwards_and_viewed_again(local, new_link):
    signed_in(new_link())

    made = initialise(
        local.services, operator(), organization="Acme", project="Default", email="a@b.c", allow_private_agents=False
    )

    assert made.project_id == local.caller.project_id
    assert "Acme" in signed_in(new_link())[1].text


def test_it_says_what_to_do_when_there_is_nothing_to_show(local, tmp_path):
    def refusal(*arguments, home=local.home.path, url=""):
        environment = {"TESTIGO_HOME": str(home), "TESTIGO_URL": url}
        return str(CliRunner().invoke(view, ["--no-open", *arguments], env=environment).exception)

    assert "no run to view yet" in refusal(home=tmp_path)
    assert "no run with the number 7" in refusal("7")
    assert "unset TESTIGO_URL" in refusal(url="http://127.0.0.1:9")
