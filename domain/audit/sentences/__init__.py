"""The sentence of each event. Importing a module of deeds registers them."""

from domain.audit.sentences import cases, drafts, evaluations, reports, runs, schedules, setup  # noqa: F401
from domain.audit.sentences.oauth import client
from domain.audit.sentences.people import person
from domain.audit.sentences.registry import DEEDS, Cast
from domain.common.events import Event

_PARTS = {"agent": "The agent", "system": "Testigo", "schedule": "A schedule"}


def sentence(event: Event, login: str | None, client_id: str | None, cast: Cast) -> str:
    return f"{who(event.actor, login, cast)} {DEEDS[type(event)](event, cast)}{through(client_id, cast)}."


def through(client_id: str | None, cast: Cast) -> str:
    return f", through {client(client_id, cast)}" if client_id else ""


def who(actor: str, login: str | None, cast: Cast) -> str:
    kind, _, name = actor.partition(":")
    if kind == "operator":
        return f"The operator ({login})" if login else "The operator"
    if kind == "service":
        return f"The API key {name}"
    return person(name, cast) if kind == "user" else _PARTS[kind]
