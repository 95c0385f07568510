"""Links."""

from domain.aggregates import Resource


class ReportLink(Resource):
    TOPIC = "report_link"


class Summary(Resource):
    TOPIC = "summary"


class ReportDownload(Resource):
    TOPIC = "report"
