"""What a turn used and cost, as the agent reports it."""

from dataclasses import astuple, dataclass
from decimal import Decimal
from typing import Annotated, Any

from domain.agents.connections.protocol import Setting, public
from domain.agents.connections.shapes import PathInJson, as_amount
from domain.agents.conversation import Usage
from domain.common.fields import Fields
from domain.common.json_paths import JsonPath, parse_path

MAX_TOKENS = 100_000_000
MAX_EUR = 10_000

_USUAL_PATHS = {
    "inputTokensPath": ("usage.prompt_tokens", "usage.input_tokens"),
    "outputTokensPath": ("usage.completion_tokens", "usage.output_tokens"),
    "costEurPath": ("cost_eur", "usage.cost_eur"),
}
_PRICES = {
    "inputEurPerMillionTokens": "The price of tokens read.",
    "outputEurPerMillionTokens": "The price of tokens written.",
}


def _price(value: Any) -> Decimal:
    if (price := as_amount(value, 1_000_000)) is None:
        raise ValueError("must be a number from 0 to 1,000,000, with a point for decimals")
    return price


USAGE_SETTINGS = (
    public(Setting("inputTokensPath", PathInJson, "Where the answer counts the tokens read.")),
    public(Setting("outputTokensPath", PathInJson, "Where the answer counts the tokens written.")),
    public(Setting("costEurPath", PathInJson, "Where the answer gives the turn's cost.")),
    *(
        public(Setting(key, Annotated[Any, _price], about, schema_type=["number", "string"]))
        for key, about in _PRICES.items()
    ),
)


@dataclass(frozen=True)
class UsageReader:
    input_paths: tuple[JsonPath, ...]
    output_paths: tuple[JsonPath, ...]
    cost_paths: tuple[JsonPath, ...]
    prices: tuple[Decimal, Decimal] | None

    def read(self, document: Any, earlier: Usage | None = None) -> Usage | None:
        """In a stream, each figure replaces the one that an earlier chunk gave."""
        tokens_in, tokens_out = _tokens(self.input_paths, document), _tokens(self.output_paths, document)
        cost = _first(self.cost_paths, document, MAX_EUR)
        if tokens_in is None and tokens_out is None and cost is None:
            return earlier
        if earlier:
            tokens_in = earlier.input_tokens if tokens_in is None else tokens_in
            tokens_out = earlier.output_tokens if tokens_out is None else tokens_out
            cost = earlier.known_eur if cost is None else cost
        estimate = None
        if self.prices and tokens_in is not None and tokens_out is not None:
            estimate = (tokens_in * self.prices[0] + tokens_out * self.prices[1]) / 1_000_000
        return Usage(tokens_in, tokens_out, cost, estimate)


def added(one: Usage | None, other: Usage | None) -> Usage | None:
    """What two requests used together. A figure that only one of them gave is kept."""
    if one is None or other is None:
        return one or other
    pairs = zip(astuple(one), astuple(other), strict=True)
    return Usage(*(first if second is None else (first or 0) + second for first, second in pairs))


def read_usage_settings(fields: Fields) -> UsageReader:
    tokens_in, tokens_out, cost = (
        (fields.get(key),) if key in fields else tuple(map(parse_path, usual)) for key, usual in _USUAL_PATHS.items()
    )
    price_in, price_out = (fields.values.get(key) for key in _PRICES)
    if price_in is None and price_out is None:
        return UsageReader(tokens_in, tokens_out, cost, None)
    if price_in is None or price_out is None:
        raise fields.invalid(list(_PRICES)[price_out is None], "is required with the other price. It can be 0.")
    return UsageReader(tokens_in, tokens_out, cost, (price_in, price_out))


def _tokens(paths: tuple[JsonPath, ...], document: Any) -> int | None:
    count = _first(paths, document, MAX_TOKENS)
    return int(count) if count is not None and count == int(count) else None


def _first(paths: tuple[JsonPath, ...], document: Any, most: int) -> Decimal | None:
    for path in paths:
        for value in path.find(document):
            if (amount := as_amount(value, most)) is not None:
                return amount
    return None
