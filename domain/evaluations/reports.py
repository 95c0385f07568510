"""What is kept of an evaluation's report: its summaries, its links and its downloads."""

from datetime import datetime, timedelta
from enum import StrEnum

from domain.common.aggregates import Aggregate, Listing, Resource, derived_id
from domain.common.events import Creation, Event, private, shared_fields

LINK_LIFE = timedelta(hours=1)


class Language(StrEnum):
    EN = "en"
    ES = "es"


LANGUAGE_NAMES = {Language.EN: "English", Language.ES: "Spanish"}


@shared_fields
class _SummaryText:
    lang: Language
    text: str = private(default="")
    provider_name: str = private(default="")
    model: str = private(default="")


@shared_fields
class _SummaryFields(_SummaryText):
    project_id: str
    run_id: str
    evaluation_id: str
    evaluator_id: str | None


class SummaryWritten(_SummaryFields, Creation):
    TOPIC = "summary.written"


class SummaryRewritten(_SummaryText, Event):
    TOPIC = "summary.rewritten"


class Summary(_SummaryFields, Resource):
    """A summary of one evaluator's scores, or of the whole evaluation if it names none. Erasing empties its text."""

    TOPIC = "summary"
    NOUN = "summary"
    SUBJECT = "run_id"

    def rewrite(self, lang: Language, text: str, provider_name: str, model: str) -> None:
        self.emit(SummaryRewritten, lang=lang, text=text, provider_name=provider_name, model=model)

    def listing(self) -> Listing:
        return Listing(parent_id=self.evaluation_id)


def summary_id(evaluation_id: str, evaluator_id: str | None, lang: Language) -> str:
    """The whole evaluation has a summary in each language. An evaluator has one, whatever its language."""
    return derived_id(evaluation_id, "summary", evaluator_id or lang)


@shared_fields
class _LinkFields:
    project_id: str
    run_id: str
    evaluation_id: str
    lang: Language
    expires_at: datetime
    live: bool = private(default=False)
    """It is in the payload, so that erasing the run ends the link."""


class ReportLinkIssued(_LinkFields, Creation):
    TOPIC = "report_link.issued"


class ReportLink(_LinkFields, Aggregate):
    """Lets whoever holds its token download one PDF. The token is in no event."""

    TOPIC = "report_link"
    SUBJECT = "run_id"

    def works(self, at: datetime) -> bool:
        return self.live and at < self.expires_at


class ReportDownloaded(Creation):
    TOPIC = "report.downloaded"
    project_id: str
    run_id: str
    evaluation_id: str
    lang: Language
    link_id: str | None = None


class ReportDownload(Aggregate):
    TOPIC = "report"
    SUBJECT = "run_id"
    project_id: str
    run_id: str
