"""promptfoo's assertions as checks. One that no check can stand for is refused, never dropped."""

import json
import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

from domain.cases.checks import parse_turn_checks
from domain.checks import parse_checks
from domain.common.errors import Invalid, did_you_mean
from domain.common.fields import place_of
from domain.common.json_values import read_json
from infrastructure.files.case_files.documents import Document
from infrastructure.files.case_files.names import Names
from infrastructure.files.case_files.promptfoo_files import names_file
from infrastructure.files.case_files.rows import quoted

_LISTS = ("contains-all", "contains-any", "icontains-all", "icontains-any")
_HONOURED = ("equals", "contains", "icontains", *_LISTS, "starts-with", "regex", "is-json", "latency", "similar")
_OTHERS = re.compile(
    r"javascript|fn|eval|python|ruby|webhook|file|grade|llm-rubric|search-rubric|agent-rubric|g-eval|factuality|pi"
    r"|classifier|moderation|guardrails|cost|levenshtein|bleu|gleu|meteor|human|select-best|max-score"
    r"|(?:answer|conversation)-relevance|context-(?:faithfulness|recall|relevance)|perplexity(?:-score)?|rouge-[nls]"
    r"|(?:contains|is)-(?:json|html|sql|xml)|is-refusal|finish-reason|tool-call-f1|word-count|skill-used|trajectory"
    r"|promptfoo|(?:is-valid|model-graded|trace)-[a-z-]+"
)
_CELL = re.compile(r"((?:not-)?([a-z][a-z0-9-]{0,40}))(?:\((\d{1,15}(?:\.\d+)?)\))?(?::(.*))?", re.DOTALL)
_KEYS = Names("type", "value", "threshold", "weight", "metric", "assert", "exact")
_ITEM = re.compile(r'\s*+(?:"((?:[^"\\]|\\.|"")*+)"\s*+|([^",][^,]*+)?)(?:,|\Z)', re.DOTALL)

SAME_MEANING = "In whatever words, the agent's reply "
"""How the rubric that stands for `similar` begins."""
ABOUT_SIMILAR = (
    "`similar` is judged by the AI provider, which is asked whether the reply means the same as the value. promptfoo "
    "compares embeddings instead, so its `threshold` has no effect here, and verdicts may differ."
)

Render = Callable[[str], str]


def assertion_in(cell: str) -> dict[str, Any]:
    """Reads an `__expected` cell. Text with no type is the expected reply, unless it looks like a misspelt type."""
    if parts := _CELL.fullmatch(cell):
        kind, base, threshold, value = parts.groups()
        misspelt = (threshold or value) and get_close_matches(base, _HONOURED, cutoff=0.8)
        if base in _HONOURED or _OTHERS.fullmatch(base) or misspelt:
            return {"type": kind, "value": (value or "").strip() or None, "threshold": threshold}
    return {"type": "equals", "value": cell}


def checks_of(assertions: object, path: str, render: Render) -> list[dict[str, Any]]:
    if not isinstance(assertions, list):
        raise Invalid(path, "must be a list of assertions.")
    return [check for index, each in enumerate(assertions) for check in _checks(each, f"{path}[{index}]", render)]


def _checks(assertion: object, path: str, render: Render) -> list[dict[str, Any]]:
    kind = assertion.get("type") if isinstance(assertion, dict) else None
    if not isinstance(kind, str):
        raise Invalid(path, "An assertion is an object with a `type`. A `$ref` is not followed.")
    if kind.removeprefix("not-") not in _HONOURED and kind not in ("assert-set", "llm-rubric"):
        hint = "" if _OTHERS.fullmatch(kind.removeprefix("not-")) else did_you_mean(kind[:60], _HONOURED)
        hint = hint or f" These are, with their not- forms: {', '.join(_HONOURED)}. So is llm-rubric."
        raise Invalid(place_of(path, "type"), f"The assertion {quoted(kind)} is not supported.{hint}")
    fields = _KEYS.fields(assertion, path)
    if fields.values.get("weight") == 0:
        raise fields.invalid("weight", "A weight of 0 is not supported: every check must pass.")
    takes = {"assert-set": "assert", "latency": "threshold"}.get(kind.removeprefix("not-"), "value")
    for key in ("value", "threshold", "assert"):
        if key in fields and key != takes and (key, kind.removeprefix("not-")) != ("threshold", "similar"):
            raise fields.invalid(key, f"`{key}` is not supported on '{kind}', which takes `{takes}`.")
    if "exact" in fields and takes != "value":
        raise fields.invalid("exact", f"`exact` is not supported on '{kind}', which compares no text.")
    if kind == "assert-set":
        return checks_of(fields.values.get("assert"), place_of(path, "assert"), render)
    shared = {"name": metric} if (metric := fields.values.get("metric")) else {}
    shared |= {"exact": fields.get("exact")} if "exact" in fields else {}
    try:
        value = _rendered(written := fields.values.get(takes), render)
        if kind.removeprefix("not-") in ("equals", *_LISTS) and _names_data_file(written):
            value = read_json(value)
        checks = _translated(kind, value)
        return list(parse_turn_checks([check | shared for check in checks], ""))
    except (ValueError, Invalid) as error:
        problem = error.problem if isinstance(error, Invalid) else error
        raise fields.invalid(takes, f"The {takes} of '{kind}': {problem}") from None


def _names_data_file(value: object) -> bool:
    return isinstance(value, str) and names_file(value) and value.lower().endswith((".json", ".yaml", ".yml"))


def _rendered(value: Any, render: Render) -> Any:
    if isinstance(value, list):
        return [_rendered(item, render) for item in value]
    return render(value) if isinstance(value, str) else value


def _translated(kind: str, value: Any) -> list[dict[str, Any]]:
    base = kind.removeprefix("not-")
    if base in _LISTS:
        value = _items(value) if isinstance(value, str) else value
        if not isinstance(value, list) or not value:
            raise ValueError("must be a list of texts.")
    if kind in ("icontains-all", "not-icontains-any"):
        return [{"type": kind[:-4], "value": item} for item in value]
    if kind == "icontains-any":
        words = (check["value"] for check in parse_checks([{"type": "icontains", "value": v} for v in value], ""))
        escaped = (re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", word) for word in words)
        return [{"type": "regex", "value": "(?i)" + "|".join(escaped), "name": kind}]
    if kind == "not-icontains-all":
        raise ValueError("no check says exactly this. Use not-icontains-any or not-contains-all.")
    if base == "similar":
        return [{"type": "rubric", "value": _same_meaning(value, kind != base), "name": kind}]
    if base == "is-json":
        return [{"type": kind} if value is None else _schema_check(kind, value)]
    if kind == "equals" and isinstance(value, dict | list):
        return [{"type": "json-path", "path": "$", "value": value, "name": kind}]
    return [{"type": "rubric" if kind == "llm-rubric" else kind, "value": value}]


def _same_meaning(value: Any, is_negated: bool) -> str:
    texts = value if isinstance(value, list) else [value]
    if not texts or not all(isinstance(text, str) and text.strip() for text in texts):
        raise ValueError("must be a text, or a list of texts.")
    some = "means the same as none of" if is_negated else "means the same as at least one of"
    return f"{SAME_MEANING}{some} these texts: {json.dumps(texts, ensure_ascii=False)}"


def _items(text: str) -> list[str]:
    """Commas separate the items, except within quotes. There, a quote is doubled or follows a backslash."""
    items, position = [], 0
    while position < len(text):
        if not (item := _ITEM.match(text, position)):
            raise ValueError("an item that starts with a quote must end with one, before the next comma.")
        if item[1] is not None:
            items.append(re.sub(r'\\(["\\])|"(")', r"\1\2", item[1]))
        elif item[2]:
            items.append(item[2].strip())
        position = item.end()
    return items


def _schema_check(kind: str, value: Any) -> dict[str, Any]:
    if kind != "is-json":
        raise ValueError("a schema is not supported here, since not-json-schema fails a reply that is not JSON.")
    if isinstance(value, str) and value.lstrip().startswith("```"):
        raise ValueError("the schema has a Markdown code fence (```) around it.")
    schema = Document("", value).yaml_value() if isinstance(value, str) else value
    if '"format": "' in json.dumps(schema):
        raise ValueError("the schema's `format` would not be checked. Use `pattern`.")
    return {"type": "json-schema", "value": schema}
