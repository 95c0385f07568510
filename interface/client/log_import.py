"""Sending a log of conversations to a backend, a batch at a time."""

from itertools import chain
from pathlib import Path

from domain.common.errors import Invalid
from domain.common.json_values import well_formed
from infrastructure.files.log_files import batches_of, read_log
from interface.client.backend import Backend
from interface.views.conversations import ConversationImportView


def import_log(backend: Backend, path: Path, shows_calls: bool = False) -> ConversationImportView:
    """If it stops half way, the import stays unfinished."""
    try:
        with path.open("rb") as file:
            batches = batches_of(read_log(file))
            if (first := next(batches, None)) is None:
                raise Invalid("file", "The log has no conversations.")
            return backend.import_conversations(well_formed(path.name)[:200], shows_calls, chain([first], batches))
    except OSError as error:
        raise Invalid(str(path), f"It cannot be read: {error.strerror}.") from None
    except Invalid as invalid:
        raise Invalid(str(path), invalid.problem) from None
