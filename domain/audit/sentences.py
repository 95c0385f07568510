"""The sentence of each event. Importing a module of deeds registers them."""

from domain.audit import (  # noqa: F401
    architect_deeds,
    authoring_deeds,
    evaluation_deeds,
    report_deeds,
    run_deeds,
    schedule_deeds,
    setup_deeds,
)
from domain.audit.narration import DEEDS, Cast
from domain.audit.oauth_deeds import client
from domain.audit.people_deeds import person
from domain.events import Event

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
