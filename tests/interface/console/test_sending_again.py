"""Back, Reload and a double click, in Chromium."""

import pytest
from playwright.sync_api import Error, expect

from tests.interface.console.test_journeys import submit
from tests.support.api import PUBLIC, Client
from tests.support.people import PASSWORD, Person, words

pytestmark = pytest.mark.usually_on("sqlite")

ALREADY_SENT = "This form was already sent"


@pytest.fixture
def admin(api):
    return Person(api)


def count(admin, action):
    return len(admin.get("/v1/audit/events", action=action)["data"])


def reload_error_page(page):
    """Chromium refuses to reload while it is still putting up its error page, and gives no sign when that is done."""
    for _ in range(50):
        try:
            return page.reload()
        except Error as error:
            if "Not attached to an active page" not in error.message:
                raise
            page.wait_for_timeout(100)
    return page.reload()


def test_a_form_that_is_changed_after_back_is_saved(api, admin, tab):
    page = tab(admin)
    page.goto(f"{api.url}{admin.project}/suites/new")
    submit(page, name=" ")
    expect(page.get_by_role("alert")).to_be_visible()
    submit(page, name="First")
    expect(page.get_by_role("heading", level=1)).to_have_text("First")

    # Chromium shows a page of its own, which asks whether to send the form again.
    with page.expect_event("load"), pytest.raises(Error, match="ERR_CACHE_MISS"):
        page.go_back()
    reload_error_page(page)
    submit(page, name="Second")

    expect(page.get_by_role("heading", level=1)).to_have_text("Second", timeout=10_000)
    assert count(admin, "suite.created") == 2


@pytest.mark.parametrize(
    ("path", "action", "name"),
    [
        ("suites/new", "suite.created", "name"),
        ("plans/new", "plan.created", "name"),
        ("cases/new", "case.created", "design.turns[0].input"),
        ("evaluators/new", "evaluator.created", "name"),
        ("builds/new", "build.registered", "label"),
        ("runs/new", "run.queued", "label"),
        ("schedules/new", "schedule.created", "label"),
        ("architect", "drafts.proposed", "description"),
    ],
)
def test_a_form_is_saved_once_for_each_content_that_it_is_sent_with(api, admin, tab, stub, path, action, name):
    api.build(stub().url)
    before, page = count(admin, action), tab(admin)
    page.goto(f"{api.url}{admin.project}/{path}")
    form = dict(page.locator("main form:has([name=once])").first.evaluate("form => [...new FormData(form)]"))
    needed = {"prompt": "Is it kind?", "cron": "0 3 * * *", "scope": "some", "scenario_keys": "refund_full"}

    for text in ("It refunds up to €60", "It refunds up to €70", "It refunds up to €70"):
        admin.send(f"{admin.project}/{path}", form | needed | {name: text})

    assert count(admin, action) - before == 2


def reloaded(page):
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text(ALREADY_SENT, timeout=10_000)


def test_reloading_makes_no_second_key_unless_the_form_is_sent_on_purpose(api, admin, tab):
    page, before = tab(admin), count(admin, "api_key.issued")
    page.goto(f"{api.url}/console/keys/new")
    submit(page, name="CI")
    expect(page.get_by_role("heading", level=1)).to_have_text("The key is ready")

    reloaded(page)
    reloaded(page)
    assert count(admin, "api_key.issued") == before + 1

    submit(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("The key is ready")
    assert count(admin, "api_key.issued") == before + 2


def test_reloading_leaves_the_copied_invitation_good(api, admin, tab):
    page = tab(admin)
    page.goto(f"{api.url}/console/members/invite")
    submit(page, email=f"{api.project_id}@example.org")
    token = page.get_by_text("/console/join/").inner_text().rpartition("/")[2]

    reloaded(page)

    Client(api.url).post("/v1/invitations/accept", {"token": token, "password": PASSWORD})


def test_reloading_repeats_no_link_connection_test_verification_or_erasure(api, admin, tab, stub):
    connection, page = api.connect(stub().url), tab(admin)
    evaluation = api.evaluate(api.execute(connection, api.case("Hi", ("contains", "Hello"))))
    pages = {
        "report_link.issued": f"{admin.project}/evaluations/{evaluation['id']}/link",
        "connection.tested": f"{admin.project}/connections/{connection['id']}/test",
        "verification.performed": "/console/audit/verification",
        "erasure.performed": f"/console/audit/erasure?subject_id={api.case()['id']}",
    }

    for action, path in pages.items():
        page.goto(api.url + path)
        if action == "erasure.performed":
            page.locator("[name=reason]").fill("Asked.")
            page.locator("[name=sure]").check()
        with page.expect_navigation():
            page.locator("main form button.primary").click()

        reloaded(page)

        assert count(admin, action) == 1, action


def test_a_double_click_shows_the_one_key_that_it_made(api, admin, tab):
    page, before = tab(admin), count(admin, "api_key.issued")
    page.goto(f"{api.url}/console/keys/new")

    with api.store.command(api.organization_id, api.operator.actor):  # The first click waits for this lock.
        page.locator("form.form button.primary").evaluate("b => { b.click(); setTimeout(() => b.click(), 200) }")
        page.wait_for_timeout(600)

    expect(page.get_by_role("heading", level=1)).to_have_text("The key is ready", timeout=10_000)
    assert count(admin, "api_key.issued") == before + 1


def test_a_refused_form_can_be_sent_again_as_it_is(api, admin):
    member = Person(api, "member")
    form = {"once": "1", "email": member.email, "role": "tester"}
    admin.send("/console/members/invite", form, 409)

    admin.delete(f"/v1/users/{member.user_id}")

    assert "The invitation is ready" in words(admin.send("/console/members/invite", form).text)


def test_an_upload_is_imported_once_for_each_content(api, admin):
    for rows in (b"input\nOne\n", b"input\nOne\n", b"input\nTwo\n"):
        answer = admin.send(f"{admin.project}/cases/import", {"once": "1"}, files={"file": ("cases.csv", rows)})
        assert "Cases added: 1." in words(answer.text)

    assert len(api.get(f"{PUBLIC}/test-cases")["data"]) == 2
