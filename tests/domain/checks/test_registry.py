"""What a type of check declares reaches the manual and the schemas."""

from pathlib import Path

import pytest

from domain.checks import parse_checks
from domain.checks.registry import check_types
from domain.common.errors import Invalid
from domain.sandboxes.worlds import world_named
from infrastructure.files.ci_file.keys import json_schema

MANUAL = (Path(__file__).parents[3] / "docs" / "checks.md").read_text()


def test_every_reply_check_has_its_words_and_both_forms():
    types = check_types("reply")
    for name, kind in types.items():
        assert kind.label and kind.expects and kind.parameters.hint, name
        assert bool(kind.parameters.notation) == ("value" in kind.fields), name
        assert (name.removeprefix("not-") if kind.is_negated else f"not-{name}") in types


@pytest.mark.parametrize("looks_at", ["reply", "state"])
def test_the_manual_has_every_type(looks_at):
    for name, kind in check_types(looks_at).items():
        assert kind.looks_at == looks_at
        assert f"| `{name.removeprefix('not-')}` |" in MANUAL


def test_the_schema_of_a_ci_file_lists_the_types_with_their_fields():
    properties = json_schema()["properties"]
    assert "json-path (path, value, exact)" in properties["cases"]["description"]
    assert all(f"{name} (name, " in properties["scenarios"]["description"] for name in world_named(None).check_types)


def test_a_suggestion_ends_with_its_question_mark():
    with pytest.raises(Invalid, match=r"Did you mean 'email'\?$"):
        parse_checks([{"type": "no-pii", "value": "emial"}], "checks")
