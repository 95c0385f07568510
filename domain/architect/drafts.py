"""Drafts."""

from domain.aggregates import Resource


class DraftSet(Resource):
    TOPIC = "drafts"
