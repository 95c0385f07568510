"""Search, in the provider's query language: `name~"ana" AND metadata["tier"]:"gold"`."""

import operator
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.ledger import Ledger, listing
from domain.sandboxes.billing.operations import Operation
from domain.sandboxes.billing.params import Params, Reader, text
from domain.sandboxes.billing.reads import PAGE_SIZE, page_limit
from domain.sandboxes.billing.rejections import Rejected
from domain.sandboxes.billing.shapes import complete

Test = Callable[[BillingObject], bool]

MAX_CLAUSES = 10
_CARD = " ".join(
    f"payment_method_details.card.{name}" for name in ("brand", "exp_month", "exp_year", "fingerprint", "last4")
)
_FIELDS = {
    "charge": f"amount billing_details.address.postal_code created currency customer disputed {_CARD} refunded status",
    "customer": "created email name phone",
    "invoice": "created currency customer last_finalization_error_code last_finalization_error_type number "
    "receipt_number status subscription total",
    "payment_intent": "amount created currency customer status",
    "price": "active currency lookup_key product type",
    "product": "active description name shippable url",
    "subscription": "canceled_at created status",
}
_NUMBERS = ("amount", "canceled_at", "created", "total")
_FREE_TEXT = ("description", "email", "name", "number", "phone", "receipt_number", "url")
_PATHS = {"subscription": "parent.subscription_details.subscription"}
_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_CLAUSE = re.compile(
    rf"(?P<negated>-?)(?:metadata\[(?P<key>{_QUOTED})\]|(?P<field>[\w.]+))\s*(?P<sign>[:~=]|[<>]=?)\s*"
    rf"(?P<value>{_QUOTED}|[0-9]{{1,12}}|(?i:null|true|false))(?:\s+(?:(?P<joiner>(?i:AND|OR))\s+)?|$)"
)
_SIGNS = {":": operator.eq, "=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def _bad(problem: str) -> Rejected:
    return Rejected(f"Invalid search query: {problem}.", param="query")


def _unquoted(quoted: str) -> str:
    return re.sub(r"\\(.)", r"\1", quoted[1:-1])


def _words(value: str) -> str:
    return f" {' '.join(value.casefold().split())} "


def _held(found: BillingObject, field: str) -> Any:
    """`field` may be a dotted path."""
    value: Any = found
    for name in _PATHS.get(field, field).split("."):
        value = (value or {}).get(name)
    return value


def _test(kind: str, clause: re.Match[str]) -> Test:
    """Case never matters. `:` finds whole words in a row in free text, or else the whole value. `~` finds any part."""
    field, key, sign, value = clause["field"], clause["key"], clause["sign"], clause["value"]
    fields = searchable_fields(kind)
    if not key and field not in fields:
        raise _bad(f"{kind}s can be searched by {', '.join(fields)} and metadata, not by {field}")

    def held(found: BillingObject) -> str:
        value = found["metadata"].get(_unquoted(key)) if key else _held(found, field)
        return "" if value is None else str(value)

    if sign == ":" and value.lower() == "null":
        return lambda found: not (found["amount_refunded"] if field == "refunded" else held(found))
    if field in _NUMBERS:
        if sign == "~" or not value.isdigit():
            raise _bad(f"{field} must be compared with a number")
        return lambda found: held(found) != "" and bool(_SIGNS[sign](int(held(found)), int(value)))
    is_quoted, is_free_text = value[0] in "\"'", field in _FREE_TEXT
    if sign not in ((":", "~") if is_free_text else (":",)) or (not is_quoted and (is_free_text or key)):
        raise _bad("text must be in quotes, after ':' or, in free text such as a name, '~'")
    wanted = _unquoted(value) if is_quoted else value
    if not is_free_text:
        return lambda found: wanted.casefold() == held(found).casefold()
    if sign == ":":
        return lambda found: _words(wanted) in _words(held(found))
    if len(wanted) < 3:
        raise _bad("'~' needs at least 3 characters")
    return lambda found: wanted.casefold() in held(found).casefold()


def _query(kind: str, value: Any, param: str) -> Test:
    query, position = text(value, param).strip(), 0
    clauses: list[re.Match[str]] = []
    while position < len(query) or not clauses:
        clause = _CLAUSE.match(query, position)
        if not clause:
            raise _bad(f'expected a clause such as email:"ana@example.com" at character {position + 1}')
        clauses.append(clause)
        position = clause.end()
    joiners = {(clause["joiner"] or "AND").upper() for clause in clauses[:-1]}
    if len(joiners) > 1 or len(clauses) > MAX_CLAUSES:
        raise _bad(f"up to {MAX_CLAUSES} clauses can be joined, by AND or by OR but not both")
    tests = [(_test(kind, clause), bool(clause["negated"])) for clause in clauses]
    combine = any if "OR" in joiners else all
    return lambda found: combine(test(found) != negated for test, negated in tests)


def _searcher(kind: str) -> Operation:
    path = f"/v1/{kind}s/search"

    def handle(ledger: Ledger, _: str, params: Params) -> dict[str, Any]:
        every, limit = ledger.all(kind), params.get("limit", PAGE_SIZE)
        if "page" in params:
            ids = [each["id"] for each in every]
            if params["page"] not in ids:
                raise Rejected("Invalid page: pass the next_page of an earlier result.", param="page")
            every = every[ids.index(params["page"]) :]
        found = [each for each in every if params["query"](complete(ledger, each))]
        next_page = found[limit]["id"] if len(found) > limit else None
        page = listing(path, found[:limit], next_page is not None)
        return page | {"object": "search_result", "next_page": next_page}

    fields: dict[str, Reader] = {"query": partial(_query, kind), "limit": page_limit, "page": text}
    return Operation(f"{kind}s.search", f"GET {path}", handle, fields, required="query")


def searchable_fields(kind: str) -> list[str]:
    return _FIELDS[kind].split()


SEARCHES = tuple(_searcher(kind) for kind in _FIELDS)
