"""Customer search, in the provider's query language: `name~"ana" AND metadata["tier"]:"gold"`."""

import operator
import re
from collections.abc import Callable
from typing import Any

from domain.billing.calls import BillingObject
from domain.billing.ledger import Ledger, listing
from domain.billing.operations import Operation
from domain.billing.params import Params, text
from domain.billing.reads import PAGE_SIZE, page_limit
from domain.billing.rejections import Rejected

Test = Callable[[BillingObject], bool]

MAX_CLAUSES = 10
_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_CLAUSE = re.compile(
    rf"(?P<negated>-?)(?:metadata\[(?P<key>{_QUOTED})\]|(?P<field>\w+))\s*(?P<sign>[:~=]|[<>]=?)\s*"
    rf"(?P<value>{_QUOTED}|[0-9]{{1,12}}|(?i:null))(?:\s+(?:(?P<joiner>(?i:AND|OR))\s+)?|$)"
)
_SIGNS = {":": operator.eq, "=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def _bad(problem: str) -> Rejected:
    return Rejected(f"Invalid search query: {problem}.", param="query")


def _unquoted(quoted: str) -> str:
    return re.sub(r"\\(.)", r"\1", quoted[1:-1])


def _words(value: str) -> str:
    return f" {' '.join(value.casefold().split())} "


def _test(clause: re.Match[str]) -> Test:
    """Case never matters. `:` finds whole words in a row, but all of a metadata value; `~` finds any part."""
    field, key, sign, value = clause["field"], clause["key"], clause["sign"], clause["value"]
    if field == "created":
        if sign == "~" or not value.isdigit():
            raise _bad("created must be compared with a number")
        return lambda customer: bool(_SIGNS[sign](customer["created"], int(value)))
    if not key and field not in ("email", "name", "phone"):
        raise _bad(f"customers can be searched by created, email, metadata, name and phone, not by {field}")

    def held(customer: BillingObject) -> str:
        return (customer["metadata"].get(_unquoted(key)) if key else customer[field]) or ""

    if sign == ":" and value.lower() == "null":
        return lambda customer: not held(customer)
    if sign not in ((":",) if key else (":", "~")) or value[0] not in "\"'":
        raise _bad("text must be in quotes, after ':' or, outside metadata, '~'")
    wanted = _unquoted(value)
    if key:
        return lambda customer: wanted.casefold() == held(customer).casefold()
    if sign == ":":
        return lambda customer: _words(wanted) in _words(held(customer))
    if len(wanted) < 3:
        raise _bad("'~' needs at least 3 characters")
    return lambda customer: wanted.casefold() in held(customer).casefold()


def _query(value: Any, param: str) -> Test:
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
    tests = [(_test(clause), bool(clause["negated"])) for clause in clauses]
    combine = any if "OR" in joiners else all
    return lambda customer: combine(test(customer) != negated for test, negated in tests)


def _search(ledger: Ledger, _: str, params: Params) -> dict[str, Any]:
    every, limit = ledger.all("customer"), params.get("limit", PAGE_SIZE)
    if "page" in params:
        ids = [customer["id"] for customer in every]
        if params["page"] not in ids:
            raise Rejected("Invalid page: pass the next_page of an earlier result.", param="page")
        every = every[ids.index(params["page"]) :]
    found = [customer for customer in every if params["query"](customer)]
    next_page = found[limit]["id"] if len(found) > limit else None
    page = listing("/v1/customers/search", found[:limit], next_page is not None)
    return {**page, "object": "search_result", "next_page": next_page}


SEARCH = Operation(
    "customers.search",
    "GET /v1/customers/search",
    _search,
    {"query": _query, "limit": page_limit, "page": text},
    required="query",
)
