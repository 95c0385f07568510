"""Payment cards and bank accounts."""

import re
from functools import cache

from domain.checks.pii.context import END, START, is_something_else

_CARD = re.compile(
    # It looks ahead, so that a group of digits before the card does not swallow the card's start.
    rf"(?=[2-6]){START}(?=([0-9]{{13,19}}|[0-9]{{4}}(?:[ .-][0-9]{{4}}){{3}}|[0-9]{{4}}[ -][0-9]{{6}}[ -][0-9]{{4,5}})"
    rf"{END})"
)
_ISSUED = re.compile(
    r"4(?:.{12}|.{15}|.{18})|(?:5[0-8]|2[2-7]).{14}|3[47].{13}|3[0689].{12}|35.{14}|6(?:.{15}|.{18})",
)
"""The first digits and the lengths that card networks use."""
_IBAN = re.compile(r"(?<![^\W_])[A-Za-z]{2}[0-9]{2}(?=((?:[ -]?[A-Za-z0-9]){11,30}))")
_GROUP = re.compile(r"[A-Za-z0-9]++(?!\w)")


def has_card(text: str) -> bool:
    return any(_is_card(match[1]) and not is_something_else(match) for match in _CARD.finditer(text))


def without_ibans(text: str) -> str:
    """The text with a semicolon for each IBAN, whose digits could pass for a card or a phone."""
    kept, position = [], 0
    for match in _IBAN.finditer(text):
        if match.start() >= position and (end := _iban_end(match)):
            kept.append(text[position : match.start()])
            position = end
    return ";".join([*kept, text[position:]])


def _is_card(number: str) -> bool:
    from stdnum import luhn

    digits = re.sub("[ .-]", "", number)
    return bool(_ISSUED.fullmatch(digits) and luhn.is_valid(digits))


def _iban_end(match: re.Match[str]) -> int | None:
    """Words may follow an IBAN as if they were more of its groups, so its country's length says where it ends."""
    from stdnum import iban

    length, compact = _iban_length(match[0][:2].upper()), ""
    for group in _GROUP.finditer(match.string, match.start(), match.end(1) + 1):
        compact += group[0]
        if len(compact) >= length:
            return group.end() if len(compact) == length and iban.is_valid(compact, check_country=False) else None
    return None


@cache
def _iban_length(country: str) -> int:
    """The registry spells each country's account number as counts of characters, such as `4!a6!n8!n`."""
    from stdnum import numdb

    layout = numdb.get("iban").info(country)[0][1].get("bban", "")
    return len("ES00") + sum(map(int, re.findall("[0-9]+", layout)))
