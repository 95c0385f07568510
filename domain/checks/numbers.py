"""Finding the numbers in a text, however they are grouped. A part of a date, a time or an id is not a number."""

import re
from collections.abc import Iterator
from fractions import Fraction

from domain.checks.folding import fold

_LONGEST = 80
_CONTEXT = 24
_MONEY = r"(?:[A-Z]{0,2}[$¢£¥₡₦₩₪₫€₱₲₴₹₺₽₿]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|MXN|BRL|ARS|CLP|COP|PEN|Rs\.?)"

_DIGITS = r"(?:(?<![A-Za-z])[1-9]\d{0,2}(?: \d{3}(?!\d))++|\d++|(?<![\w.,)])\.\d++)(?:[.,']\d++)*+"
_JOINED = re.compile(rf"({_DIGITS}(?:[-/:]{_DIGITS})*+)(?:[eE]([+-]?\d{{1,2}})(?![\w-]))?")
_URL = re.compile(r"https?://\S+")
_GAP = re.compile("[\t\u2014\u2015]|  +")
"""Folding would make a minus of a long dash, and one space of the gap between two columns."""
_LIST_MARKER = re.compile(r"^[ #*]{0,8}\d{1,2}[.)]\**(?= \S)", re.MULTILINE)

_ID_BEFORE = re.compile(r"[A-Za-z][-_]?\Z|\d[_^]\Z")
_ID_AFTER = re.compile(r"[A-Za-z_^]{1,12}\d|[²³¹⁰⁴-⁹]| ?[¼-¾⅐-⅞]")
_MONEY_BEFORE = re.compile(rf"(?<![A-Za-z]){_MONEY} ?-?\Z")
_MONEY_AFTER = re.compile(rf" ?(?:{_MONEY}|euros?|dollars?|dólares|pesos)(?![A-Za-z])")
_MINUS_BEFORE = re.compile(
    rf"(?:(?<![A-Za-z\d%°)$£¥€-])-|(?<!\d )\b(?i:minus|negative) )\**(?:{_MONEY} ?)?\Z|(?<![A-Za-z\d]){_MONEY} ?-\Z"
)
_SCALES = (
    (re.compile(r"(?:bn| billion| mil millones)\b", re.IGNORECASE), 10**9),
    (re.compile(r"(?:M|(?i: million| millones| millón))\b"), 10**6),
    (re.compile(r"(?:k| thousand| mil)\b", re.IGNORECASE), 10**3),
)
_MONEY_SCALES = ((re.compile(r"[bB]\b"), 10**9), (re.compile(r"m\b"), 10**6))


def _notation(mark: str, separator: str) -> re.Pattern[str]:
    """Groups have three digits, or two before the last three, as in India."""
    grouped = rf"[1-9]\d{{0,2}}(?:[{separator}' ]\d{{3}})+|[1-9]\d?(?:,\d\d)+[{separator}]\d{{3}}"
    return re.compile(rf"({grouped}|0|(?!0)\d*)(?:[{mark}](\d+))?")


_NOTATIONS = {".": _notation(".", ","), ",": _notation(",", ".")}


def numbers_in(text: str, decimal_mark: str | None = None) -> Iterator[tuple[str, list[Fraction]]]:
    """Each number as it is written, with its value. One such as 1.250 has two values if nothing says which it is."""
    text = _URL.sub(" ", fold(_GAP.sub(" ; ", text.replace("\u2212 ", "\u2212"))))
    if len(_LIST_MARKER.findall(text)) > 1:
        text = _LIST_MARKER.sub("", text)
    found = [each for each in _JOINED.finditer(text) if len(each[0]) <= _LONGEST and not _is_in_id(each)]
    usual_mark = decimal_mark or _only_mark([each[1] for each in found])
    for each in found:
        before, after = _around(each)
        currency_follows = _MONEY_AFTER.match(after)  # As in 1.250 €, where the point separates thousands.
        is_money = bool(currency_follows or _MONEY_BEFORE.search(before))
        scales = (*_SCALES, *(_MONEY_SCALES if is_money else ()))
        scale = next((size for word, size in scales if word.match(after)), 1) * Fraction(10) ** int(each[2] or 0)
        sign = -1 if _MINUS_BEFORE.search(before) else 1
        for digits in _parts(each[1], decimal_mark, is_list=before.endswith("[") and after.startswith("]")):
            readings = _readings(digits)
            if decimal_mark or len(set(readings.values())) > 1:
                marks = usual_mark or ("." if "," in digits or scale != 1 else "," if currency_follows else ".,")
                readings = {mark: value for mark, value in readings.items() if mark in marks}
            if values := [sign * value * scale for value in dict.fromkeys(readings.values())]:
                yield ("-" if sign < 0 else "") + digits, values
            sign = 1


def _around(found: re.Match[str]) -> tuple[str, str]:
    start, end = found.span()
    return found.string[max(0, start - _CONTEXT) : start], found.string[end : end + _CONTEXT]


def _is_in_id(found: re.Match[str]) -> bool:
    before, after = _around(found)
    return bool((_ID_BEFORE.search(before) and not _MONEY_BEFORE.search(before)) or _ID_AFTER.match(after))


def _readings(digits: str) -> dict[str, Fraction]:
    """The value for each decimal mark with which the digits are one number."""
    matches = ((mark, notation.fullmatch(digits)) for mark, notation in _NOTATIONS.items())
    return {mark: Fraction(re.sub(r"\D", "", f"0{each[1]}") + f".{each[2] or 0}") for mark, each in matches if each}


def _only_mark(numbers: list[str]) -> str | None:
    """The decimal mark of the numbers that can be read in only one way, if they agree."""
    marks = {mark for readings in map(_readings, set(numbers)) if len(readings) == 1 for mark in readings}
    return marks.pop() if len(marks) == 1 else None


def _parts(joined: str, decimal_mark: str | None, is_list: bool) -> list[str]:
    """One number, the ends of a range, or the items of a list. A date, a time or a fraction has none."""
    if re.search("[-/:]", joined):
        ends = joined.split("-")
        values = [_readings(end).values() for end in ends]
        return ends if len(ends) == 2 and all(values) and min(values[0]) < max(values[1]) else []
    readings = _readings(joined)
    if not is_list and (decimal_mark in readings if decimal_mark else readings):
        return [joined]
    items = joined.split(",")
    is_regrouped = decimal_mark and readings and ("." in joined or decimal_mark == ",")
    return [] if is_regrouped else items
