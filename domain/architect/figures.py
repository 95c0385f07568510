"""Sums of money and spans of time, as they are written in English and Spanish."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from domain.billing.objects import MAX_AMOUNT
from domain.scenarios.wording import decimals, money

_CODES = (
    "aed ars aud bgn bhd bif bob brl cad chf clp cny cop crc czk djf dkk dop egp eur gbp gnf gtq hkd huf idr ils inr "
    "isk jod jpy kes kmf krw kwd mad mga mxn myr ngn nok nzd omr pen php pln pyg ron rwf sar sek sgd thb tnd try twd "
    "uah usd uyu vnd vuv xaf xof xpf zar"
)
_ALSO_WORDS = "ars bob cop mad pen php ron try"
_NAMES = {
    "eur": r"€|euros?",
    "usd": r"us\$|\$|dollars?|d[oó]lar(?:es)?",
    "gbp": r"£|pounds?|libras?",
    "jpy": r"¥|yen(?:es)?",
    "brl": r"r\$",
    "cad": r"ca?\$",
    "aud": r"au?\$",
    "mxn": r"mx\$|pesos?",
    "inr": r"₹",
    "krw": r"₩",
}
_SHARED = re.compile(r"\$|¥|d[oó]l|peso", re.I)
_CODE = "|".join(f"(?-i:{code.upper()})" if code in _ALSO_WORDS.split() else code for code in _CODES.split())
_CURRENCY = "|".join([_CODE, *_NAMES.values()])
_SUM = re.compile(
    rf"(?<!\w)(?:(?P<before>{_CURRENCY})\s?)?(?<![\d.,])(?P<number>\d+(?:[.,]\d+|[\s'’]\d{{3}}(?!\d))*)"
    r"(?:\s?(?P<scale>k|mil|thousand|m|millions?|mill[oó]n(?:es)?)\b)?"
    rf"(?:\s?(?P<after>{_CURRENCY})(?!\w))?",
    re.I,
)

_ENGLISH = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_SPANISH = (
    "un dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis diecisiete dieciocho "
    "diecinueve veinte veintiún veintidós veintitrés veinticuatro veinticinco veintiséis veintisiete veintiocho"
)
_TENS = (
    "twenty thirty forty fifty sixty seventy eighty ninety",
    "veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa",
)
_COUNTS = {
    **dict.fromkeys(("a", "una", "last", "past", "último", "última"), 1),
    **{word: count for words in (_ENGLISH, _SPANISH) for count, word in enumerate(words.split(), 1)},
    **{word: 10 * count for words in _TENS for count, word in enumerate(words.split(), 2)},
    **dict.fromkeys(("hundred", "cien", "ciento"), 100),
}
_COUNT = rf"(?:{'|'.join(_COUNTS)})\b"
_HOURS = {"ho": 1, "da": 24, "dí": 24, "di": 24, "we": 168, "se": 168, "fo": 336, "mo": 720, "me": 720}
_YEAR = 365 * 24
_SPAN = re.compile(
    rf"(?<![\w.,])(?:(?:last|past|a) )?(?P<count>\d{{1,4}}|{_COUNT}(?:(?:[ -]| y | and ){_COUNT}){{0,3}})[ -]?"
    r"(?P<kind>(?:business|working|calendar) )?"
    r"(?P<unit>hours?|horas?|days?|d[ií]as?|weeks?|semanas?|fortnight|months?|mes(?:es)?|years?|años?)\b"
    r"(?P<tail> (?:h[aá]biles|laborables))?",
    re.I,
)


@dataclass(frozen=True)
class Figure:
    value: int
    """In the currency's smallest unit, or in hours. 0 if it cannot be read."""
    start: int
    end: int
    text: str
    currency: str | None = None
    doubt: str | None = None
    """What had to be assumed to read it."""


def currency_named(text: str) -> str | None:
    """The one currency that the text names beyond doubt."""
    names = re.findall(rf"(?<![a-z])(?:{_CURRENCY})(?![a-z])", text, re.I)
    found = {_currency(name) for name in names if not _SHARED.match(name)}
    return found.pop() if len(found) == 1 else None


def sums_in(text: str, named: str | None) -> Iterator[Figure]:
    """Every number that is no span of time. `named` settles a missing sign, and one that currencies share."""
    in_spans = {at for span in spans_in(text) for at in range(span.start, span.end)}
    for found in _SUM.finditer(text):
        if found.start("number") in in_spans:
            continue
        sign = min(filter(None, found.group("after", "before")), key=lambda s: bool(_SHARED.match(s)), default=None)
        currency, doubts = _currency(sign) if sign else named or "eur", []
        if sign and _SHARED.match(sign):
            if named in (("jpy", "cny") if sign == "¥" else set(_CODES.split()) - {"eur", "gbp", "jpy"}):
                currency = named or currency
            else:
                doubts.append(f"Several currencies are written “{sign}”: {currency.upper()} is assumed.")
        amount = _amount(found["number"], found["scale"], currency)
        if amount and decimals(currency) == 3 and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", found["number"]):
            doubts.append(f"“{found[0]}” could have thousands or decimals: {money(amount, currency)} is assumed.")
        if not sign and not named:
            doubts.append(f"“{found[0]}” has no currency: EUR is assumed.")
        yield Figure(amount, *found.span(), found[0], currency, " ".join(doubts) or None)


def spans_in(text: str) -> Iterator[Figure]:
    for found in _SPAN.finditer(text):
        count = 0
        for word in re.findall(r"\w+", found["count"].lower()):
            part = int(word) if word.isdecimal() else _COUNTS.get(word, 0)
            count = max(count, 1) * part if word == "hundred" else count + part
        each = _HOURS.get(found["unit"].lower()[:2], _YEAR)
        hours, doubt = count * each, None
        if found["tail"] or (found["kind"] or "").lower().startswith(("business", "working")):
            hours = 0
        elif each >= _HOURS["mo"]:
            doubt = f"“{found[0]}” has no fixed length: {hours // 24} days are assumed."
        yield Figure(hours, *found.span(), found[0], doubt=doubt)


def _currency(name: str) -> str:
    return next((code for code, names in _NAMES.items() if re.fullmatch(names, name, re.I)), name.lower())


def _amount(number: str, scale: str | None, currency: str) -> int:
    """Three digits after a mark are thousands, unless the currency has three decimals or another mark groups them."""
    decimal_digits = "{1,3}" if decimals(currency) == 3 else "{1,2}"
    found = re.fullmatch(
        rf"(\d{{1,12}}|[1-9]\d{{0,2}}(\D)\d{{3}}(?:\2\d{{3}}){{0,3}})(?:(?!\2)[.,](\d{decimal_digits}))?", number
    )
    if not found:
        return 0
    times = 1 if not scale else 1000 if scale.lower() in ("k", "mil", "thousand") else 1_000_000
    whole = re.sub(r"\D", "", found[1])
    amount = Decimal(f"{whole}.{found[3] or 0}") * times * 10 ** decimals(currency)
    return int(amount) if amount == int(amount) and amount < MAX_AMOUNT else 0
