"""Rules for how use cases are written."""

from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_only_aggregates_emit_events():
    modules = [
        path for layer in ("application", "infrastructure", "interface") for path in (ROOT / layer).rglob("*.py")
    ]

    emitting = [str(path.relative_to(ROOT)) for path in modules if ".emit(" in path.read_text(encoding="utf-8")]

    assert modules
    assert emitting == [], "Give the aggregate a method that says what happened, and call that."
