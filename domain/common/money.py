"""Sums of money, which are counted in their currency's smallest unit."""

_SYMBOLS = {"eur": "€", "usd": "$", "gbp": "£", "jpy": "¥"}
_NO_DECIMALS = "bif clp djf gnf jpy kmf krw mga pyg rwf vnd vuv xaf xof xpf"
_THREE_DECIMALS = "bhd jod kwd omr tnd"
_DECIMALS = {**dict.fromkeys(_NO_DECIMALS.split(), 0), **dict.fromkeys(_THREE_DECIMALS.split(), 3)}


def decimals(currency: str) -> int:
    return _DECIMALS.get(currency, 2)


def money(amount: int, currency: str) -> str:
    """`amount` is in the currency's smallest unit."""
    places = decimals(currency)
    whole, part = divmod(abs(amount), 10**places)
    number = f"{whole:,}.{part:0{places}}" if places else f"{whole:,}"
    return ("-" if amount < 0 else "") + _SYMBOLS.get(currency, f"{currency.upper()} ") + number
