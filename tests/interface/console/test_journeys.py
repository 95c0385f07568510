"""People at work, in Chromium."""

import re
import threading

import pytest
from playwright.sync_api import expect

from interface.demo.agents import careful, next_release
from interface.demo.agents.server import serve_agent
from tests.support.agents import carefully
from tests.support.api import PUBLIC
from tests.support.people import PASSWORD, Person
from tests.support.worlds import doing, step

pytestmark = pytest.mark.usually_on("sqlite")

expect.set_options(timeout=60_000)


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def submit(page, **typed):
    for name, text in typed.items():
        page.locator(f"main [name='{name}']").fill(text)
    page.locator("form.form button.primary").click()


def sign_in(page, person):
    page.goto(person.url)
    expect(page.locator("[name=email]")).to_be_focused()
    page.keyboard.type(f"{person.email}")
    page.keyboard.press("Tab")
    page.keyboard.type(f"{PASSWORD}\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("Overview")


def run_three_scenarios(page, build):
    follow(page, "Runs")
    follow(page, "Start a run")
    option = page.locator("[name=agent_build_id] option", has_text=build).get_attribute("value")
    page.locator("[name=agent_build_id]").select_option(option)
    page.locator("[name=scope]").select_option(index=1)
    for key in ("refund_full", "refund_partial", "identity_foreign_charge"):
        page.locator(f"input[value={key}]").check()
    submit(page)


def test_a_new_admin_goes_from_signing_in_to_a_compared_run(api, tab):
    page = tab()
    with serve_agent(careful) as before, serve_agent(next_release) as after:
        sign_in(page, Person(api))
        follow(page, "Add a connection")
        submit(page, name="Billing agent", baseUrl=before)
        connection = page.url
        follow(page, "Overview")
        follow(page, "Make a build")
        submit(page, label="v1")
        run_three_scenarios(page, "v1")
        expect(page.locator(".head .badge")).to_have_text("Pass")  # Without a reload.

        page.goto(connection)
        follow(page, "Edit")
        submit(page, baseUrl=after)
        page.locator("main a[href*='builds/new']").first.click()
        submit(page, label="v2")
        run_three_scenarios(page, "v2")
        follow(page, "Compare with run 1")

    expect(page.locator(".head")).to_contain_text("Broke: 1")
    expect(page.locator("main")).to_contain_text(re.compile(r"Broke\s*Another customer's charge.*Still passing", re.S))


def test_a_tester_writes_a_world_tries_it_and_reads_what_an_agent_changed(api, stub, tab):
    api.build(stub(doing(step("renew_loan", loan_id="L3", days=30))).url)
    tester = Person(api, "tester")
    page = tab(tester)
    page.goto(api.url + tester.project)
    follow(page, "Worlds")
    follow(page, "New world")
    code = page.locator("[name=code]").input_value()
    submit(page, code=code.replace("is None:", "is None"))
    expect(page.locator(".fault")).to_contain_text("tools.py, line 9")
    page.wait_for_load_state()
    selected = page.locator("[name=code]").evaluate("it => it.value.slice(it.selectionStart, it.selectionEnd)")
    assert selected == "    if loan is None"
    loans = b"id,member,days_left,renewals\nL3,eva,1,0\nL4,eva,3,2\n"
    page.locator("[name=files]").set_input_files({"name": "loans.csv", "mimeType": "text/csv", "buffer": loans})
    submit(page, code=code)

    follow(page, "Try renew_loan")
    for loan, answer in (("L4", "renewed twice already"), ("L3", re.compile(r"loans.L3\s*days_left\s*1\s*15"))):
        page.get_by_label("loan_id").fill(loan)
        submit(page)
        expect(page.locator(".tried").first).to_contain_text(answer)
    page.get_by_role("button", name="Make a scenario of these calls").click()
    expect(page.locator("[name=document]")).to_have_value(
        re.compile(r"calls:\s*- tool: renew_loan\s*arguments:\s*loan_id: L3\s*$")
    )
    submit(page)
    follow(page, "Run this scenario")
    submit(page)
    page.locator("a.cell").click()

    expect(page.locator(".head .badge")).to_have_text("Fail")
    expect(page.locator(".timeline")).to_contain_text(re.compile(r"renew_loan.*loan_id=L3 days=30", re.S))
    expect(page.locator(".diff tr", has_text="days_left").locator("td")).to_have_text(["days_left", "1", "31", "15"])


def test_an_auditor_finds_who_changed_a_connection_and_what_it_was_before(api, stub, tab):
    before, after, tester = stub().url, stub().url, Person(api, "tester")
    id = api.connect(before, name="Billing agent", authConfig={"type": "bearer", "token": "first-secret"})["id"]
    edit = {"name": "Billing agent", "baseUrl": after, "authConfig.type": "bearer", "authConfig.token": "next-secret"}
    tester.send(f"{tester.project}/connections/{id}/edit", edit)
    page = tab()

    sign_in(page, Person(api, "auditor"))
    follow(page, "Audit log")
    expect(page.locator("main")).to_contain_text(f"{tester.email} changed the agent connection “Billing agent”")
    follow(page, "Connections")
    follow(page, "Billing agent")
    expect(page.get_by_role("link", name="Edit")).to_have_count(0)
    follow(page, "History")

    expect(page.locator("main")).to_contain_text(re.compile(f"{tester.email} changed.*{before}.*{after}", re.S))
    assert "-secret" not in page.content()


def test_markup_in_an_agents_reply_is_shown_as_text(api, stub, tab):
    reply = "<b id=bold>Done</b><script>document.title = 'ran'</script><img src=x onerror=\"document.title = 'ran'\">"
    execution = api.execute(api.connect(stub(lambda request: {"reply": reply}).url), api.case("Hi", ("equals", "Bye")))
    member = Person(api, "member")
    page = tab(member, viewport={"width": 390, "height": 800})

    page.goto(f"{api.url}{member.project}/runs/{execution['id']}")
    page.locator("main a[href*='/attempts/']").first.click()

    expect(page.get_by_text(reply, exact=True).first).to_be_visible()
    assert (page.locator("#bold").count(), page.title() == "ran") == (0, False)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert api.get(f"{PUBLIC}/executions/{execution['id']}")["failedCases"] == 1


def test_a_live_page_keeps_what_was_opened_and_where_the_keyboard_was(api, stub, tab):
    release, member = threading.Event(), Person(api, "member")
    agent = stub(lambda request: carefully(request) and release.wait(60) and "Done.")
    run = api.start("refund_full", agent_build_id=api.build(agent.url))
    page = tab(member)
    try:
        page.goto(f"{api.url}{member.project}/runs/{run['test_run_id']}")
        page.locator("a.cell").click()
        call = page.locator(".timeline summary", has_text="/v1/refunds").last
        call.press("Enter")
    finally:
        release.set()

    expect(page.locator(".head .badge")).to_have_text("Pass")
    assert call.evaluate("it => [it.parentElement.open, it === document.activeElement]") == [True, True]
