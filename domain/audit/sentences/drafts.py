"""Sentences about drafts."""

from domain.audit.sentences.registry import Lookup, describe, quoted
from domain.cases.scenario import Scenario
from domain.common.wording import counted
from domain.generation.architect.drafts import DraftAccepted, DraftsProposed, Source


def _proposed(event: DraftsProposed, lookup: Lookup) -> str:
    source = "by the AI model" if event.source is Source.AI else "from the library"
    return f"had {counted(len(event.draft_ids), 'scenario')} drafted {source}"


def _accepted(event: DraftAccepted, lookup: Lookup) -> str:
    name = lookup(Scenario, event.scenario_id).label.name
    return f"accepted {'an edited' if event.edited else 'a'} draft as the scenario {quoted(name)}"


describe(DraftsProposed, _proposed)
describe(DraftAccepted, _accepted)
