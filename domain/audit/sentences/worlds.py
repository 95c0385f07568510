"""Sentences about worlds."""

from domain.audit.notices import TrialForwarded
from domain.audit.sentences.registry import Lookup, describe, describe_with_verb, quoted
from domain.common.events import ERASED
from domain.sandboxes.custom.stored import StoredWorld, WorldArchived, WorldCreated, WorldDataStored, WorldRevised


def world_name(id: str, lookup: Lookup) -> str:
    definition = lookup(StoredWorld, id).definition
    return f"the world {quoted(definition.name if definition else ERASED)}"


describe_with_verb(WorldCreated, "created", world_name)
describe_with_verb(WorldRevised, "edited", world_name)
describe_with_verb(WorldArchived, "archived", world_name)
describe(TrialForwarded, lambda e, lookup: f"tried a tool of {world_name(e.world_id, lookup)} on its real server")
describe(WorldDataStored, lambda e, lookup: f"stored {e.size:,} bytes of data for {world_name(e.world_id, lookup)}")
