"""A run as a report for a person to read."""

from domain.common.verdicts import Verdict
from interface.reports.pdf import render_pdf
from interface.reports.run_findings import findings
from interface.reports.run_summary import families, headline, is_flaky, overall, reliability, total_cost
from interface.views.run_shapes import RunExport

CAPS = {
    "families": 15,
    "flaky": 8,
    "failures": 40,
    "inconclusive": 40,
    "cases": 200,
    "checks": 6,
    "turns": 6,
    "writes": 8,
}
"""How many of each are shown. The report says how many more there are, and its figures count them all."""

_WORST_FIRST = (Verdict.FAIL, Verdict.INCONCLUSIVE, None, Verdict.PASS)


def run_pdf(export: RunExport) -> bytes:
    return render_pdf(
        "run.html",
        run=export,
        caps=CAPS,
        headline=headline(export),
        overall=overall(export),
        cost=total_cost(export),
        families=families(export.scenarios),
        flaky=[case for case in export.scenarios if is_flaky(case)],
        is_flaky=is_flaky,
        reliability=reliability(export),
        failures=findings(export.scenarios, Verdict.FAIL),
        inconclusive=findings(export.scenarios, Verdict.INCONCLUSIVE),
        cases=sorted(export.scenarios, key=lambda case: _WORST_FIRST.index(case.outcome)),
        checkpoint=export.checkpoint,
    )
