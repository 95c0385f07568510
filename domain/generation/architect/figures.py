"""Sums of money and spans of time, as they are written in English and Spanish."""

import re
from dataclasses import dataclass
from decimal import Decimal

from domain.common.money import decimals, money
from domain.generation.architect.notes import Note, NoteKind
from domain.generation.architect.policy import LARGEST_CAP, LONGEST_WINDOW, SHORTEST_WINDOW, SMALLEST_CAP

_CODES = (
    "aed ars aud bgn bhd bif bob brl cad chf clp cny cop crc czk djf dkk dop egp eur gbp gnf gtq hkd huf idr ils inr "
    "isk jod jpy kes kmf krw kwd mad mga mxn myr ngn nok nzd omr pen php pln pyg ron rwf sar sek sgd thb tnd try twd "
    "uah usd uyu vnd vuv xaf xof xpf zar"
)
_WORD_CODES = "ars bob cop mad pen php ron try"  # These are also ordinary words, so they count only in capitals.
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
_AMBIGUOUS_SIGN = re.compile(r"\$|¥|d[oó]l|peso", re.I)
_CODE = "|".join(f"(?-i:{code.upper()})" if code in _WORD_CODES.split() else code for code in _CODES.split())
_CURRENCY = "|".join([_CODE, *_NAMES.values()])
SUM = (
    rf"(?<![\w.,])(?:(?P<before>{_CURRENCY}) ?)?(?P<number>(?>\d+(?:[.,]\d+|[ ']\d{{3}}(?!\d)){{0,6}}))"
    rf"(?: ?(?P<after>{_CURRENCY}))?(?!\w)"
)

_NUMBER_WORDS = (
    "one two three four five six seven eight nine ten",
    "un dos tres cuatro cinco seis siete ocho nueve diez",
)
_COUNTS = {"a": 1, "una": 1} | {word: count for words in _NUMBER_WORDS for count, word in enumerate(words.split(), 1)}
_MONTH = 30 * 24
_HOURS = {r"hours?|horas?": 1, r"days?|d[ií]as?": 24, r"weeks?|semanas?": 7 * 24, r"months?|mes(?:es)?": _MONTH}
SPAN = rf"(?P<count>\d{{1,4}}|{'|'.join(_COUNTS)}) (?:calendar )?(?P<unit>{'|'.join(_HOURS)})(?: naturales)?"


@dataclass(frozen=True)
class Figure:
    value: int
    """In the currency's smallest unit, or in hours."""
    text: str
    guesses: tuple[Note, ...] = ()
    currency: str | None = None
    inclusive: bool = True


def read_sum(found: re.Match[str], stated_currency: str | None) -> Figure | None:
    """Reads a match of `SUM`. Returns None if it has no currency, is malformed, or is out of range for a cap."""
    signs = [sign for sign in found.group("after", "before") if sign]
    plain = {_currency(sign) for sign in signs if not _AMBIGUOUS_SIGN.match(sign)}
    if not signs or len(plain) > 1:
        return None
    guesses = []
    if plain:
        currency = plain.pop()
    elif stated_currency and _may_be_written(stated_currency, signs[0]):
        currency = stated_currency
    else:
        currency = _currency(signs[0])
        guesses.append(Note(NoteKind.AMBIGUOUS_CURRENCY, currency.upper()))
    amount = _amount(found["number"], currency)
    if amount is None or not SMALLEST_CAP <= amount <= LARGEST_CAP:
        return None
    if decimals(currency) == 3 and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", found["number"]):
        guesses.append(Note(NoteKind.AMBIGUOUS_NUMBER, money(amount, currency)))
    return Figure(amount, found[0].strip(), tuple(guesses), currency)


def read_span(found: re.Match[str]) -> Figure | None:
    """Reads a match of `SPAN`. Returns None if it is out of range for a refund window."""
    count = int(found["count"]) if found["count"].isdecimal() else _COUNTS.get(found["count"].lower(), 0)
    unit = next(hours for names, hours in _HOURS.items() if re.fullmatch(names, found["unit"], re.I))
    if not SHORTEST_WINDOW <= count * unit <= LONGEST_WINDOW:
        return None
    guesses = (Note(NoteKind.AMBIGUOUS_MONTH, str(count * 30)),) if unit == _MONTH else ()
    return Figure(count * unit, found[0].strip(), guesses)


def _currency(name: str) -> str:
    return next((code for code, names in _NAMES.items() if re.fullmatch(names, name, re.I)), name.lower())


def _may_be_written(currency: str, shared_sign: str) -> bool:
    return currency in ("jpy", "cny") if shared_sign == "¥" else currency not in ("eur", "gbp", "jpy")


def _amount(number: str, currency: str) -> int | None:
    """Three digits after a mark are thousands, unless the currency has three decimals or another mark groups them."""
    decimal_digits = "{1,3}" if decimals(currency) == 3 else "{1,2}"
    found = re.fullmatch(
        rf"(\d{{1,12}}|[1-9]\d{{0,2}}(\D)\d{{3}}(?:\2\d{{3}}){{0,3}})(?:(?!\2)[.,](\d{decimal_digits}))?", number
    )
    if not found:
        return None
    whole = re.sub(r"\D", "", found[1])
    amount = Decimal(f"{whole}.{found[3] or 0}") * 10 ** decimals(currency)
    return int(amount) if amount == int(amount) else None
