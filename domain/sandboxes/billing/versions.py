"""The versions of the provider's API that the sandbox serves, and the requests that differ between them."""

import re
from dataclasses import replace

from domain.sandboxes.billing.rejections import Rejected, Unsupported
from domain.sandboxes.billing.requests import VERSION_HEADER
from domain.sandboxes.calls import Request

OLDEST = "2020-08-27"
WITHOUT_EMBEDDED_CHARGES = "2022-11-15"
ACACIA = "2024-09-30"
BASIL = "2025-03-31"
CLOVER = "2025-09-30"
CURRENT = "2026-12-16"

_RELEASES = ("acacia", "basil", "clover", "dahlia", "endive")
_TOOK_COUPONS = ("customers.update", "subscriptions.create", "subscriptions.update", "invoices.create_preview")


def is_served(request: Request) -> bool:
    """Later versions under a known name only add to it. Previews, betas and unknown names could change anything."""
    if VERSION_HEADER not in request.headers:
        return True
    match = re.fullmatch(r"([0-9]{4}-[0-9]{2}-[0-9]{2})(?:\.([a-z]+))?", request.headers[VERSION_HEADER])
    if not match:
        return False
    return match[2] in _RELEASES if match[1] >= ACACIA else match[1] >= OLDEST and not match[2]


def version_of(request: Request) -> str:
    """The date of the version that the request asks for. Dates in this form sort as text."""
    return request.headers.get(VERSION_HEADER, CURRENT)[: len(CURRENT)]


def in_current_terms(request: Request, operation: str) -> Request:
    """The same request as the current version would spell it. Rejects what its own version does not have."""
    if version_of(request) >= BASIL:
        if operation == "invoices.upcoming" and VERSION_HEADER in request.headers:
            raise Rejected("This version of the API has no upcoming invoice. Use create_preview.", status=404)
        return request
    params = dict(request.params)
    if operation == "subscriptions.update" and "coupon" in params and "discounts" not in params:
        coupon = params.pop("coupon")
        params["discounts"] = coupon and [{"coupon": coupon}]
    for name in ("coupon", "promotion_code"):
        if name in params and operation in _TOOK_COUPONS:
            raise Unsupported(f"the parameter {name}", param=name)
    return replace(request, params=params)
