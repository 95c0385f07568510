"""Policies in a CI file, both here and against a server."""

import json

from tests.interface.cli.test_run_worlds import project  # noqa: F401

POLICY = "key: polite\nname: Be polite\nchecks:\n  - {{type: {type}, value: Done}}\n"


def test_a_pass_carries_over_only_under_the_same_policies(project):  # noqa: F811
    def hold_to(*policies, type="contains"):
        project.write({"polite.yaml": POLICY.format(type=type)})
        project.choose(cases=[{"input": "Hi"}], policies=policies)

    project.agent.handler = lambda request: "Done."
    hold_to("polite.yaml", type="contians")
    assert "polite.yaml, line 4" in project.testigo("run", exit=2).output
    hold_to("polite")
    assert "no policy with the key 'polite'" in project.testigo("run", exit=2).output
    hold_to("polite.yaml")
    assert json.loads(project.testigo("run", "--json").stdout)["policies"][0]["version"] == 1

    hold_to("polite.yaml", type="not-contains")
    said = project.testigo("run", "--only-failed", "last", "--baseline", "1", exit=1).output

    assert "policy polite: not_contains" in said and "`polite` was edited" in said


def test_a_forgiven_policy_hides_no_wrong_answer_and_a_dropped_one_is_named(project, tmp_path):  # noqa: F811
    case, results = {"input": "Capital?", "expected_output": "It is Paris."}, tmp_path / "results.json"
    project.write({"polite.yaml": POLICY.format(type="contains")})
    project.choose(cases=[case], policies=["polite.yaml"])
    project.agent.handler = lambda request: "It is Paris."
    project.testigo("run", exit=1)
    project.testigo("run", "--baseline", "1")

    project.agent.handler = lambda request: "Nobody knows that."
    assert "got worse" in project.testigo("run", "--baseline", "1", exit=1).output

    project.agent.handler = lambda request: "It is Paris."
    project.choose(cases=[case], policies=[])
    project.testigo("run", "--baseline", "1", "--results", str(results))
    assert "`polite` was removed" in str(json.loads(results.read_text())["warnings"])
