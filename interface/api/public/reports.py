"""/api/v1/public/evaluations/{id}/report and the related routes, and /downloads"""

from flask import Response, g, request
from marshmallow import fields

from application.common.idempotency import Created
from application.evaluations import links, reports, summaries
from domain.common.clock import iso
from domain.common.errors import NotFound
from domain.evaluations.reports import LINK_LIFE, Language
from interface.api.routes import Routes, json_response
from interface.reports.evaluation_pdf import evaluation_pdf, file_name
from interface.views.evaluation_reports import (
    EvaluationReport,
    ReportPdfUrl,
    SummaryResult,
    evaluation_report,
    summary_result,
)
from interface.web.context import caller, download, idempotency_key, own_url, services
from interface.web.inputs import Flag, Id, PublicInput
from interface.web.problems import PUBLIC_API, problem_response
from interface.wording.language import LOCALES

route = Routes("Reports", PUBLIC_API)

_PDF = "application/pdf"
_DOWNLOADS = f"{PUBLIC_API}/downloads/"


class ReportLanguage(PublicInput):
    lang = fields.Enum(Language, by_value=True, load_default=Language.EN)


class SummaryRequest(ReportLanguage):
    force = Flag(load_default=False)


class EvaluatorSummaryRequest(SummaryRequest):
    evaluator_id = Id(required=True)


@route("GET", "/evaluations/<id>/report", query=ReportLanguage, refusals=(409,))
def get_report(id: str, lang: Language) -> EvaluationReport:
    """Read the report of a completed evaluation. No model is asked"""
    return evaluation_report(reports.read_report(services(), caller(), id, LOCALES[lang]))


@route("GET", "/evaluations/<id>/report-pdf", query=ReportLanguage, refusals=(409,), files={_PDF: bytes})
def get_report_pdf(id: str, lang: Language) -> Response:
    """Download the report as a PDF. No model is asked"""
    return reports.download_report(services(), caller(), id, LOCALES[lang], _pdf)


@route(
    "POST",
    "/evaluations/<id>/report-pdf-url",
    body=ReportLanguage,
    refusals=(409,),
    files={"application/json": ReportPdfUrl},
)
def create_report_pdf_url(id: str, lang: Language) -> Response:
    """Make a link that downloads the PDF with no key, any number of times for an hour"""
    link = links.issue_link(services(), caller(), id, lang)
    view = ReportPdfUrl(own_url(_DOWNLOADS + link.token), iso(link.expires_at), int(LINK_LIFE.total_seconds()))
    return _not_stored(json_response(view, 200))


@route("GET", "/downloads/<token>", files={_PDF: bytes}, keyless=True)
def download_by_link(token: str) -> Response:
    """Download a PDF by its link. It needs no key"""
    return links.follow_link(services(), token, LOCALES, _pdf, g.request_id)


@route("POST", "/evaluations/<id>/summary", body=SummaryRequest, refusals=(402, 409, 502))
def summarise_evaluation(id: str, lang: Language, force: bool) -> Created[SummaryResult]:
    """Write the executive summary

    One is kept for each language, and given again unless `force` is true.
    """
    return _summary(id, lang, force, None)


@route("POST", "/evaluations/<id>/evaluator-summary", body=EvaluatorSummaryRequest, refusals=(402, 409, 502))
def summarise_evaluator(id: str, evaluator_id: str, lang: Language, force: bool) -> Created[SummaryResult]:
    """Write the analysis of one evaluator's scores

    One is kept for each evaluator, whatever its language, and given again unless `force` is true.
    """
    return _summary(id, lang, force, evaluator_id)


def _summary(id: str, lang: Language, force: bool, evaluator_id: str | None) -> Created[SummaryResult]:
    result = summaries.summarise(services(), caller(), id, LOCALES[lang], force, evaluator_id, idempotency_key())
    return Created(summary_result(result), result.replayed)


def _no_route(error: Exception) -> Response:
    """A token that is missing, or has a slash, matches no route. It is answered as any other bad one."""
    return problem_response(NotFound(links.NO_SUCH_LINK) if f"{request.path}/".startswith(_DOWNLOADS) else error)


route.blueprint.app_errorhandler(404)(_no_route)


def _pdf(report: reports.Report) -> Response:
    return _not_stored(download(evaluation_pdf(report), _PDF, file_name(report)))


def _not_stored(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    return response
