"""The manual's opening examples work as they are written, and its links lead somewhere."""

import os
import re
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from infrastructure.files.case_files import read_cases
from interface.demo.worlds import STARTER, files_of
from tests.support.agents import carefully
from tests.support.api import eventually
from tests.support.processes import TESTIGO, Home
from tests.support.stub_agent import StubAgent

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def first_example(page):
    return re.search(r"^```(\w+)\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.DOTALL | re.MULTILINE).groups()


def answer(request):
    return carefully(request) if request.json.get("sandbox") else "Hello! You can ask for a refund within 30 days."


@pytest.fixture(scope="module")
def follow(tmp_path_factory):
    """Runs a page's first example beside a server whose project has a default build, and returns what it printed."""
    with closing(Home(tmp_path_factory.mktemp("manual"))) as home, StubAgent(answer) as agent:
        api, _ = home.init(), home.serve()
        api.build(agent.url)
        environment = home.environment | {"TESTIGO_URL": home.url, "TESTIGO_API_KEY": api.key, "AGENT_URL": agent.url}
        environment["PATH"] = f"{Path(TESTIGO).parent}{os.pathsep}{os.environ['PATH']}"

        def run(page):
            script = first_example(page)[1].replace("http://127.0.0.1:7878", home.url)
            command = ["bash", "-euo", "pipefail", "-c", script]
            done = subprocess.run(
                command, env=environment, cwd=home.folder, capture_output=True, text=True, timeout=180
            )
            assert done.returncode == 0, done.stdout + done.stderr
            return done.stdout

        yield run


@pytest.mark.parametrize(
    ("page", "printed"),
    [
        ("api.md", "200 OK"),
        ("architect.md", "A refund just over the €60.00 cap"),
        ("ci.md", "3 passed, 0 failed, 0 inconclusive"),
        ("evaluations.md", "1 passed, 0 failed, 0 inconclusive"),
        ("faults.md", '"test_run_id"'),
        ("local-agents.md", "1 passed, 0 failed, 0 inconclusive"),
        ("monitoring.md", "testigo_queue_wait_seconds"),
        ("people.md", "ana@example.com"),
        ("plans.md", '"Returns"'),
        ("redteam.md", '"instruction_override"'),
        ("runs.md", '"status": "'),
        ("scenarios.md", "2 passed, 0 failed, 0 inconclusive"),
        ("schedules.md", '"next_run_at"'),
    ],
)
def test_a_pages_first_example_works(follow, page, printed):
    assert printed in follow(page)


def on_path(home):
    return home.environment | {"PATH": f"{Path(TESTIGO).parent}{os.pathsep}{os.environ['PATH']}"}


def in_shell(script, home):
    command = ["bash", "-euc", script]
    return subprocess.run(command, env=on_path(home), cwd=home.folder, capture_output=True, text=True, timeout=180)


def test_the_quick_start_leads_from_one_function_to_its_failure_in_a_browser(tmp_path, tab):
    function, script = re.findall(r"^```\w+\n(.*?)^```", (ROOT / "README.md").read_text(), re.DOTALL | re.MULTILINE)[:2]
    new, run, view = script.splitlines()
    home, opened = Home(tmp_path), tmp_path / "opened"
    (tmp_path / "agent.py").write_text(function)

    failed = in_shell(f"{new}\n{run}", home)
    assert failed.returncode == 1 and "2 passed, 1 failed" in failed.stdout, failed.stdout + failed.stderr
    assert failed.stderr.endswith("run: testigo view 1\n")

    environment = on_path(home) | {"BROWSER": "sh -c 'echo $0 > opened' %s"}  # It hands the link to our Chromium.
    command = ["bash", "-c", f"exec {view}"]
    with subprocess.Popen(command, env=environment, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as viewer:
        try:
            page, link = tab(), eventually(lambda: opened.exists() and opened.read_text().strip())
            page.goto(link)
            page.get_by_role("link", name="Knows about refunds").click()
            assert "Sorry, I don't know." in page.locator(".timeline").inner_text()
        finally:
            viewer.terminate()
        assert link in viewer.stdout.read() and viewer.wait() == 0


def test_the_starter_world_passes_from_an_empty_folder_as_its_page_and_the_readme_say(tmp_path):
    script = first_example("worlds.md")[1]

    done = in_shell(script, Home(tmp_path))

    assert done.returncode == 0 and "2 passed, 0 failed, 0 inconclusive" in done.stdout, done.stdout + done.stderr
    assert script in (ROOT / "README.md").read_text()


@pytest.mark.parametrize("page", ["README.md", "docs/worlds.md"])
def test_what_a_page_quotes_from_the_starter_world_is_in_it(page):
    quotes = re.findall(r"^```\w+\n# world/(\S+)\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)

    assert quotes
    for name, text in quotes:
        assert text in files_of(STARTER)[name]


def test_a_leaf_hash_can_be_computed_as_the_log_format_says(follow):
    computed, recorded = follow("log-format.md").splitlines()[-2:]

    assert computed == recorded and len(computed) == 44


@pytest.mark.parametrize("page", ["case-files.md", "checks.md"])
def test_a_pages_first_example_is_a_case_file(page, tmp_path):
    suffix, text = first_example(page)
    (file := tmp_path / f"cases.{suffix}").write_text(text)

    assert len(read_cases(file, pytest.fail)) == 1


def test_every_link_leads_to_a_file_and_a_heading():
    prose = {page: re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE) for page in PAGES}
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose[page])]

    assert links
    for page, link in links:
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), (page.name, link)
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], (page, link)
