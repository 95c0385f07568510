"""Sums of money as people write them, and as the provider counts them."""

import re
from dataclasses import dataclass
from decimal import Decimal

SIGNS = {"eur": "€", "usd": "$", "gbp": "£", "jpy": "¥"}
WITHOUT_DECIMALS = {"jpy"}

_CURRENCIES = {
    **{code: code for code in SIGNS},
    **{sign: code for code, sign in SIGNS.items()},
    "euro": "eur",
    "dollar": "usd",
    "pound": "gbp",
    "yen": "jpy",
}
_CURRENCY = "|".join(re.escape(name) for name in sorted(_CURRENCIES, key=len, reverse=True))
_NUMBER = r"\d+(?:[.,]\d+)*"
_SUM = re.compile(
    rf"(?<![a-z])({_CURRENCY})\s?({_NUMBER})|(?<![\w#])({_NUMBER})\s?({_CURRENCY})s?(?!\w|\s?\d)", re.IGNORECASE
)


@dataclass(frozen=True)
class Money:
    amount: int
    """In the currency's smallest unit: cents, or whole yen."""
    currency: str

    def __str__(self) -> str:
        figure = f"{self.amount:,}" if self.currency in WITHOUT_DECIMALS else f"{Decimal(self.amount) / 100:,.2f}"
        return SIGNS.get(self.currency, f"{self.currency.upper()} ") + figure


def sums_in(text: str) -> list[Money]:
    """Reads `€1,200.50`, `12,50 EUR` and `500 yen` alike."""
    return [_money(found[2] or found[3], found[1] or found[4]) for found in _SUM.finditer(text)]


def _money(number: str, currency_name: str) -> Money:
    currency = _CURRENCIES[currency_name.lower()]
    # A mark before three digits groups thousands. Any other is the decimal point.
    whole, *fraction = re.split(r"[.,]", re.sub(r"[.,](?=\d{3})", "", number))
    figure = Decimal(f"{whole}.{''.join(fraction)}")
    return Money(int(figure if currency in WITHOUT_DECIMALS else figure * 100), currency)
