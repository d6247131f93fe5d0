"""Costs that are paid in several kinds of thing: `{fire}{fire}{water}`, `2{fire}`, `2 blood`, or several columns."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from deckwright.model import limits
from deckwright.model.names import name_key, singulars
from deckwright.model.values import Number, is_number, parse_number, show, simplest

# What a number with no resource beside it is an amount of.
ANY = "any"
COST_WORDS = "costs?|price|pay|payment|kosten|coût|coste|costo"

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


def resource_called(field: str) -> str:
    """What a column of amounts is of: `wood_cost` holds wood."""
    words = name_key(re.sub(r"(?<=[a-z])(?=[A-Z])|[_()-]", " ", field))
    return " ".join(re.sub(rf"\b(?:{COST_WORDS}|in)\b", "", words).split()) or ANY


def cost_in_fields(fields: Mapping[str, Any], names: Sequence[str]) -> Number | str | None:
    """What some fields of a card come to, as one would write it in a single cell. None if they are all blank."""
    values = {name: value for name in names if (value := fields.get(name)) not in (None, "", "-", "–", [])}
    amounts = {name: value for name, value in values.items() if is_number(value) or name_key(show(value)) == "x"}
    by_slot = {_slot_of(name): name for name in amounts if _slot_of(name)}
    paired = {name: by_slot[_slot_of(name)] for name in values if name not in amounts and _slot_of(name) in by_slot}
    parts = []
    for name, value in values.items():
        if name not in amounts:
            amount = amounts[paired[name]] if name in paired else 1
            parts += [_paid(amount, show(item)) for item in (value if isinstance(value, list) else [value]) if amount]
        elif value and name not in paired.values():
            parts.append(show(value) if _slot_of(name) else _paid(value, resource_called(name)))
    if (prices := prices_in(text := " + ".join(parts))) is None:
        return simplest(sum(amounts.values())) if values and not re.search(r"[^0-9.+ ]", text) else text or None
    return (
        " + ".join(_paid(each.amount, f"{{{each.resource}}}" if each.is_symbol else each.resource) for each in prices)
        or 0
    )


def _slot_of(name: str) -> str:
    """`pay1_amount` goes with `pay1_type`."""
    return "".join(re.findall("[0-9]", name))


def _paid(amount: object, words: str) -> str:
    """`words` name a resource, or several, or are a cost by themselves."""
    if words == ANY:
        return show(amount)
    if amount == 1 and (prices_in(words) is not None or parse_number(words) is not None):
        return words
    if len(items := re.split(r"\s*[,;+]\s*", words)) > 1:
        return " + ".join(_paid(amount, item) for item in items if item)
    if prices_in(f"1 {words}") or " or " in words or not is_number(amount):
        return f"{show(amount)} {words}"
    return f"{show(amount)}{{{words}}}"
