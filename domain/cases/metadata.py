"""What a case keeps of the row that it came from, beside what it says and checks."""

import re
from collections.abc import Mapping
from typing import Any

from domain.cases.design import MAX_TEXT
from domain.common.errors import Invalid
from domain.common.json_values import as_text


def checked_metadata(metadata: Mapping[str, Any]) -> dict[str, Any]:
    if len(as_text(metadata)) > MAX_TEXT:
        raise Invalid("metadata", f"As JSON, it can have at most {MAX_TEXT:,} characters. Name the fields to keep.")
    return dict(metadata)


def as_variables(metadata: Mapping[str, Any]) -> dict[str, Any]:
    """A placeholder has no spaces, so `Best Answer` is `{{Best_Answer}}`."""
    return {re.sub(r"\s", "_", name): value for name, value in metadata.items()}
