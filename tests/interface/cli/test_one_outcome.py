"""The exit code, the terminal and every file of one `testigo run` tell the same story."""

from contextlib import closing

from junitparser import JUnitXml

from tests.interface.cli.test_run import Pipeline
from tests.interface.reports.samples import words
from tests.support.models import KEY, model
from tests.support.processes import Home
from tests.support.stub_agent import Raw

FILES = ("--junit", "junit.xml", "--markdown", "pr.md", "--pdf", "run.pdf")


def told(pipeline, exit):
    terminal, folder = pipeline.run(*FILES, exit=exit).stdout, pipeline.home.folder
    junit = JUnitXml.fromfile(str(folder / "junit.xml"))
    return terminal, (folder / "pr.md").read_text(), words((folder / "run.pdf").read_bytes()), junit


def test_a_case_that_fails_a_gating_evaluation_fails_everywhere_unless_the_provider_is_down(tmp_path, stub):
    with closing(Home(tmp_path)) as home:
        pipeline = Pipeline(home, stub)
        pipeline.write("cases: cases.csv\nevaluate: true", "input,contains,expected_output\nhours?,nine,Never\n")

        terminal, markdown, pdf, junit = told(pipeline, exit=1)
        assert "0 passed, 1 failed" in terminal and "0 passed, 1 failed" in markdown
        assert "FAIL The agent failed this run" in pdf and (junit.failures, junit.errors) == (1, 0)
        assert all("Only their words were compared" in text for text in (terminal, markdown, pdf))

        provider = f"{stub(model(lambda *_: Raw(401))).url}/v1"
        home.environment |= {"TESTIGO_AI_BASE_URL": provider, "TESTIGO_AI_MODEL": "m", "TESTIGO_AI_API_KEY": KEY}
        terminal, markdown, pdf, junit = told(pipeline, exit=3)
        assert terminal.startswith("The AI provider answered HTTP 401") and (junit.failures, junit.errors) == (0, 1)
        for text in (terminal, markdown, pdf):
            assert "HTTP 401" in text and "INCONCLUSIVE" in text and "FAIL" not in text.split() and "0%" not in text
        assert "%" not in home.run("compare", 1, 2).stdout.splitlines()[1]
