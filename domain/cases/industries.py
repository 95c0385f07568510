"""The industries that a case can be filed under. Their ids are the same in every installation."""

from dataclasses import dataclass
from uuid import NAMESPACE_URL, uuid5

_NAMES = {
    "banking": "Banking and finance",
    "education": "Education",
    "energy": "Energy and utilities",
    "government": "Government",
    "healthcare": "Healthcare",
    "insurance": "Insurance",
    "legal": "Legal",
    "logistics": "Logistics",
    "media": "Media and entertainment",
    "real_estate": "Real estate",
    "retail": "Retail and e-commerce",
    "software": "Software",
    "telecom": "Telecommunications",
    "travel": "Travel and hospitality",
    "other": "Other",
}


@dataclass(frozen=True)
class Industry:
    id: str
    slug: str
    name: str


_IDS = {slug: str(uuid5(NAMESPACE_URL, f"urn:testigo:industry:{slug}")) for slug in _NAMES}
INDUSTRIES = {id: Industry(id, slug, _NAMES[slug]) for slug, id in _IDS.items()}
