"""The OpenAPI document as one page, which loads nothing and runs no script."""

import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from jinja2 import Environment, PackageLoader

POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"

_LIMITS = ("format", "minLength", "maxLength", "minimum", "maximum", "minItems", "maxItems", "default")


def reference_page(document: Mapping[str, Any]) -> str:
    sections = defaultdict(list)
    for path, item in document["paths"].items():
        for method, operation in item.items():
            if method != "parameters":
                parameters = item.get("parameters", []) + operation.get("parameters", [])
                entry = operation | {"method": method.upper(), "path": path, "parameters": parameters}
                sections[operation["tags"][0]].append(entry)
    pages = Environment(loader=PackageLoader(__name__), autoescape=True, trim_blocks=True, lstrip_blocks=True)
    pages.filters["limits"] = _limits
    schemas = dict(sorted(document["components"]["schemas"].items()))
    return pages.get_template("reference.html").render(info=document["info"], sections=sections, schemas=schemas)


def _limits(schema: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} {json.dumps(schema[name])}" for name in _LIMITS if name in schema)
