"""The runs of several agents as one JUnit file, with a suite for each agent."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, fromstring, indent, tostring

from interface.reports.run_junit import xml_text
from interface.views.agent_results import AgentResult


def agents_junit(results: Sequence[AgentResult], documents: Sequence[bytes | None]) -> bytes:
    """`documents` has each run's own JUnit. An agent without one is an error, so that CI does not show green."""
    root = Element("testsuites", name="Testigo")
    for result, document in zip(results, documents, strict=True):
        label = xml_text(result.label or "")
        suite = fromstring(document)[0] if document else _without_run(result.problem)
        for case in suite.iter("testcase"):  # CI services tell tests apart by class and name alone.
            family = case.get("classname")
            case.set("classname", label if family == suite.get("name") else f"{label}.{family}")
        suite.set("name", label)
        root.append(suite)
    for total in ("tests", "failures", "errors"):
        root.set(total, str(sum(int(suite.attrib[total]) for suite in root)))
    root.set("time", f"{sum(float(suite.attrib['time']) for suite in root):.3f}")
    indent(root)
    whole: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return whole + b"\n"


def _without_run(problem: str) -> Element:
    suite = Element("testsuite", tests="1", failures="0", errors="1", skipped="0", time="0")
    case = SubElement(suite, "testcase", name="The run", time="0")
    SubElement(case, "error", type="INCONCLUSIVE", message=xml_text(problem))
    return suite
