"""Costs that are paid in several kinds of thing: `{fire}{fire}{water}`, `2{fire}`, `2 blood`, `1 ruby + 1 prism`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from deckwright.model import limits
from deckwright.model.names import name_key, singulars
from deckwright.model.values import Number, parse_number, simplest

# What a number with no resource beside it is an amount of.
ANY = "any"

# A choice or a rate is no sum.
_WORD = r"(?!(?:and|or|per|each|if|to|less|more)\b)[^\W\d_][\w'’-]*"
_PART = re.compile(
    rf"[\s+,&]*(?:and\s+)?(?:(?:(?P<times>[0-9]{{1,4}})\s*[x×]?\s*)?\{{(?P<symbol>[^{{}}]{{1,40}})\}}"
    rf"|(?P<amount>[0-9]{{1,6}}(?:\.[0-9]{{1,4}})?)"
    rf"(?:\s+(?P<word>{_WORD}(?: {_WORD})?)|(?P<joined>[^\W\d_]{{3,}}))?)\s*",
    re.IGNORECASE,
)


class Price(NamedTuple):
    amount: Number
    resource: str
    # Written between braces, so meant as a symbol.
    is_symbol: bool = False


@lru_cache(maxsize=4096)
def prices_in(text: str) -> tuple[Price, ...] | None:
    """Each resource once, in the order written. None for text that is no such cost, like `X` or `see below`."""
    if name_key(text) == "free":
        return ()
    parts, done = [], 0
    while done < len(text) <= limits.RESOURCE_COST_CHARACTERS and (match := _PART.match(text, done)):
        parts.append(match)
        done = match.end()
    if done < len(text) or not any(part["symbol"] or part["word"] or part["joined"] for part in parts):
        return None
    prices: dict[str, Price] = {}
    for index, part in enumerate(parts):
        is_repeated = any(
            other["symbol"] == part["symbol"] and not other["times"] for other in parts[index + 1 : index + 2]
        )
        for price in _prices(part, is_repeated):
            earlier = prices.get(price.resource, Price(0, ""))
            prices[price.resource] = price._replace(amount=earlier.amount + price.amount)
    return tuple(prices.values())


def _prices(part: re.Match[str], is_repeated: bool) -> list[Price]:
    if not (symbol := part["symbol"]):
        return [Price(parse_number(part["amount"]) or 0, name_key(part["word"] or part["joined"] or ANY))]
    if (number := parse_number(symbol)) is not None:
        return [Price(int(part["times"] or 0) + number, ANY)]
    # Whoever writes {fire}{fire} for two does not mean the 3 of 3{fire}{fire} to multiply.
    if part["times"] and is_repeated:
        return [Price(int(part["times"]), ANY), Price(1, name_key(symbol), True)]
    return [Price(0 if name_key(symbol) == "x" else int(part["times"] or 1), name_key(symbol), True)]


class Resources(dict[str, Number]):
    """`card.resources`. One that the cost does not need is 0, and `bone` finds `bones`."""

    def key_for(self, name: str) -> str | None:
        wanted = set(singulars(name_key(name)))
        return next((key for key in self if wanted.intersection(singulars(key))), None)


def resources_in(cost: object) -> Resources:
    prices = prices_in(cost) if isinstance(cost, str) else None
    return Resources({price.resource: price.amount for price in prices or ()})


def total_of(cost: Number | str | None) -> Number | str | None:
    """A cost in resources comes to their sum. Any other is itself."""
    prices = prices_in(cost) if isinstance(cost, str) else None
    return cost if prices is None else simplest(sum(price.amount for price in prices))


def by_resource(costs: Iterable[object]) -> dict[str, dict[object, Number]]:
    """For each resource, under its first spelling, how much of it each of the costs needs."""
    spellings, amounts = Resources(), dict[str, dict[object, Number]]()
    for cost in dict.fromkeys(costs):
        for name, amount in resources_in(cost).items():
            spellings[name := spellings.key_for(name) or name] = amount
            amounts.setdefault(name, {})[cost] = amount
    return amounts
