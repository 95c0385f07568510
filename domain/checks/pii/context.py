"""What the words around a number say that it is."""

import re

START = r"(?<![\w+])(?<![0-9][.-])(?<![A-Za-z]-)"
END = r"(?!\w|[.-][0-9])"
"""Together they keep a pattern from matching a part of a longer number or id."""

_REACH = 48
_CURRENCY = r"(?:[$€£]|\b(?:eur|usd|mxn|ars|clp|cop|brl|euros?|pesos|soles|reais|d[oó]lares|dollars)\b)"
_OTHER_BEFORE = re.compile(
    r"(?:\b(?:order|pedido|orden|invoice|factura|fatura|ticket|tracking|seguimiento|ref|referenc(?:e|ia)|sku|isbn|ean"
    r"|imei|serial|transaction|transacci[oó]n|booking|reserva|timestamp|total|amount|importe|monto|saldo|balance)"
    r"(?:[\W_]{0,4}(?:number|n[uú]mero|num|nro|no|n|id|code|is|es|of|de)){0,3}[ :#=.°\"'*]{0,6}"
    rf"|{_CURRENCY} ?)\Z",
    re.IGNORECASE,
)
_OTHER_AFTER = re.compile(rf"(?:,[0-9]{{2}})? ?{_CURRENCY}(?! ?[0-9])", re.IGNORECASE)


def label(words: str) -> re.Pattern[str]:
    """One of these words, and then no other number before the one in question."""
    return re.compile(rf"(?<![^\W_])(?:{words})(?![^\W_])[^0-9]{{0,32}}\Z", re.IGNORECASE)


def follows(words: re.Pattern[str], number: re.Match[str]) -> bool:
    return words.search(number.string, max(0, number.start() - _REACH), number.start()) is not None


def is_something_else(number: re.Match[str]) -> bool:
    """Whether the text calls it an order number, an amount or the like."""
    end = number.end(number.lastindex or 0)
    return follows(_OTHER_BEFORE, number) or _OTHER_AFTER.match(number.string, end) is not None
