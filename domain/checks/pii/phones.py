"""Phone numbers: international ones, and national ones that their label or their punctuation gives away."""

import re
from contextlib import suppress
from functools import lru_cache

from domain.checks.pii.context import END, START, follows, is_something_else, label

_REGIONS = (
    *("ES", "US", "MX", "AR", "CO", "CL", "PE", "BR", "UY", "EC"),
    *("VE", "BO", "PY", "CR", "PA", "GT", "SV", "HN", "NI", "CU"),
)
_NUMBER = re.compile(rf"(?=[+(0-9]){START}\(?\+? ?[0-9](?:[ .()-]{{0,3}}+[0-9]){{6,16}}{END}")
_GROUP = re.compile(r"[0-9]+")
_LABEL = label(
    r"tel|tlf|tfno|tel[eé]fonos?|telefone|(?:tele|cell)?phone(?:number)?|fono|mobile|m[oó]vil|cell?|celular|whatsapp"
    r"|fax|sms|call(?:ed|ing)?|dial|ll[aá]m[aeo]\w{0,5}|lig(?:ue|ar)|(?:reach|text|contact) (?:me|us|him|her|them)"
    r"|cont[aá]ct[ae](?:me|nos)|mi n[uú]mero(?: es)?(?! de)|my number"
)
_USUAL = {
    re.compile(r"(?:1[ .-])?(?:\([0-9]{3}\) ?[0-9]{3}[ .-]|[0-9]{3}([.-])[0-9]{3}\1)[0-9]{4}"): ("US", "MX", "CO"),
    re.compile(r"[6-9][0-9]{2}(?:[ .-][0-9]{2}){3}|[67][0-9]{2} [0-9]{3} [0-9]{3}"): ("ES",),
    re.compile(r"9[0-9] [0-9]{3} [0-9]{2} [0-9]{2}"): ("ES",),
    re.compile(r"\(0?[0-9]{2,3}\) ?[0-9]{3,5}[ -][0-9]{4}"): ("BR", "MX", "AR"),
    re.compile(r"0?[0-9]{2} (?:15[ -])?[0-9]{4,5}-[0-9]{4}|(?:55|33|81) [0-9]{4} [0-9]{4}"): ("BR", "MX", "AR"),
    re.compile(r"[0-9]{3} [0-9]{3} [0-9]{4}"): ("US", "MX", "CO"),
}
_MEXICAN_MOBILE = re.compile(r"^\+52 ?1")
"""The 1 is no longer dialled, but people and WhatsApp still write it."""
_FEWEST_DIGITS = 7


def has_phone(text: str) -> bool:
    return any(_is_phone(match) for match in _NUMBER.finditer(text))


def _is_phone(match: re.Match[str]) -> bool:
    number = match[0]
    regions: tuple[str, ...]
    if "+" in number or follows(_LABEL, match):
        regions = ("ES",) if "+" in number else _REGIONS
        # Another number, such as an hour, may follow as if it were one more group.
        candidates = [number[: group.end()] for group in _GROUP.finditer(number)]
    else:
        regions = next((where for shape, where in _USUAL.items() if shape.fullmatch(number)), ())
        candidates = [number]
    return (
        bool(regions)
        and not is_something_else(match)
        and any(_is_valid(each, regions) for each in reversed(candidates) if len(each) >= _FEWEST_DIGITS)
    )


@lru_cache(maxsize=1024)
def _is_valid(number: str, regions: tuple[str, ...]) -> bool:
    import phonenumbers

    for region in regions:
        with suppress(phonenumbers.NumberParseException):
            if phonenumbers.is_valid_number(phonenumbers.parse(_MEXICAN_MOBILE.sub("+52", number), region)):
                return True
    return False
