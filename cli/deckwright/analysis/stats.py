"""What a deck is made of, which of its cards are outclassed, and the odds of drawing them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from deckwright.analysis.dominance import first_betters
from deckwright.checks.pricing import price_cards
from deckwright.checks.scope import Scope
from deckwright.checks.selection import cards_where
from deckwright.formula.errors import AlreadyReportedError
from deckwright.model.deck import Card
from deckwright.model.field import Field
from deckwright.model.finding import Finding, usage_error
from deckwright.model.names import counted
from deckwright.model.notations import notation_of
from deckwright.model.options import option
from deckwright.model.resources import by_resource, resources_in
from deckwright.model.ruleset import BUILT_IN_FIELDS, MAIN, RESOURCES, Ruleset
from deckwright.model.values import Number, Report, is_number, jsonable, show, simplest

_MOST_KINDS, _MOST_DRAWS = 24, 1000

_MOST_BARS = 16


class Bar(NamedTuple):
    label: str
    copies: int
    is_number: bool


@dataclass(frozen=True)
class Odds(Report):
    """The chance that `draws` cards from the main section hold `at_least` of the `matching` copies."""

    formula: str
    draws: int
    at_least: int
    matching: int
    cards: int
    probability: Fraction

    def sentence(self) -> str:
        """What follows the percentage."""
        return (
            f"to draw at least {self.at_least} with {self.formula} in {counted(self.draws, 'card')}"
            f" ({self.matching} of {self.cards} match)."
        )

    def to_json(self) -> dict[str, Any]:
        exact = str(self.probability) if self.probability.denominator.bit_length() < 10_000 else None
        return super().to_json() | {"probability": float(self.probability), "exact": exact}


@dataclass(frozen=True)
class StatsReport(Report):
    """Counts are of copies, over all sections. `outclassed` maps a card's name to that of one that beats it."""

    cards: int = 0
    different_cards: int = 0
    sections: dict[str, int] = field(default_factory=dict)
    mean_cost: Number | None = None
    curve: dict[Any, int] = field(default_factory=dict)
    breakdowns: dict[str, dict[Any, int]] = field(default_factory=dict)
    outclassed: dict[str, str] = field(default_factory=dict)
    odds: Odds | None = None
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # The deck's name and each breakdown's label, for people.
    title: str = field(default="", repr=False)
    headings: dict[str, str] = field(default_factory=dict, repr=False)

    def charts(self) -> list[tuple[str, list[Bar]]]:
        """The tallies worth drawing. A field in which all cards are alike has nothing to show."""
        varied = [
            (self.headings[name], counts)
            for name, counts in self.breakdowns.items()
            if len(counts) > 1 or self.cards not in counts.values()
        ]
        return [(heading, binned(counts)) for heading, counts in [("Cost curve", self.curve), *varied] if counts]

    def to_json(self) -> dict[str, Any]:
        def bars(counts: dict[Any, int], key: str) -> list[dict[str, Any]]:
            return [{key: jsonable(value), "count": count} for value, count in counts.items()]

        return super().to_json() | {
            "curve": bars(self.curve, "cost"),
            "breakdowns": {name: bars(counts, "value") for name, counts in self.breakdowns.items()},
            "outclassed": [{"card": card, "by": better} for card, better in self.outclassed.items()],
        }


def analyse(
    scope: Scope, as_pool: bool = False, odds: str | None = None, draws: int | None = None, at_least: int = 1
) -> StatsReport:
    if (odds is None) != (draws is None):
        example = " ".join([option("odds", '"card.cost <= 2"'), option("draws", 5)])
        raise usage_error(f"{option('odds')} and {option('draws')} go together.", f"For example: {example}.")
    deck, report = scope.deck, price_cards(scope, as_pool)
    costs = {card: cost.cost for card, cost in zip(deck.copies(), report.cards, strict=True)}
    copies = {card: count for card, count in deck.copies().items() if count}
    priced = [(cost, count) for card, count in copies.items() if is_number(cost := costs[card])]
    sections: Counter[str] = Counter()
    for entry in deck.entries:
        sections[entry.section] += entry.count
    breakdowns = {
        name: tally
        for name, part in deck.ruleset.fields.items()
        if name not in (*BUILT_IN_FIELDS, *deck.ruleset.spec.resources) and "abilities" not in part.type
        if (tally := _tally(_values(name, copies, scope), copies, notation_of(part).lists_one_stat))
        and (len(tally) <= _MOST_KINDS or all(map(is_number, tally)))
    }
    breakdowns = {name: _in_enum_order(tally, deck.ruleset.fields[name]) for name, tally in breakdowns.items()}
    headings = {name: deck.ruleset.title_of(name) for name in breakdowns}
    paid = {card: deck.ruleset.written_cost(card.fields) for card in copies if not deck.ruleset.spec.cost}
    for resource, amounts in by_resource(paid.values()).items():
        name = f"{RESOURCES}.{resource}"
        breakdowns[name] = _tally({card: amounts.get(cost) for card, cost in paid.items()}, copies, False)
        headings[name] = f"Cost in {resource}"
    return StatsReport(
        cards=sum(copies.values()),
        different_cards=len(copies),
        sections=dict(sections),
        mean_cost=simplest(Fraction(sum(cost * count for cost, count in priced), sum(count for _, count in priced)))
        if priced
        else None,
        curve=_tally(costs, copies, False),
        breakdowns=breakdowns,
        outclassed=_outclassed(costs, deck.ruleset),
        odds=_odds(scope, odds, draws, at_least) if odds is not None and draws is not None else None,
        findings=report.findings,
        notes=report.notes,
        title=deck.title,
        headings=headings,
    )


def _values(name: str, cards: Iterable[Card], scope: Scope) -> dict[Card, Any]:
    """A field that a formula gives need not be written."""
    if name not in scope.ruleset.checked_fields:
        return {card: card.fields.get(name) for card in cards}
    values = dict.fromkeys(cards)
    for card in values:
        with suppress(AlreadyReportedError):
            values[card] = scope.view(card).part(name)
    return values


def _tally(values: dict[Card, Any], copies: dict[Card, int], first_only: bool) -> dict[Any, int]:
    """Numbers in their order, then words from the commonest. A card counts once for each item of a list."""
    tally: Counter[Any] = Counter()
    for card, count in copies.items():
        items = values[card] if isinstance(values[card], list) else [values[card]]
        for item in dict.fromkeys(
            each for each in items[: 1 if first_only else None] if not isinstance(each, dict | list | None)
        ):
            tally[show(item) if isinstance(item, bool) else item] += count
    return dict(sorted(tally.items(), key=lambda pair: (0, pair[0]) if is_number(pair[0]) else (1, -pair[1])))


def _in_enum_order(tally: dict[Any, int], part: Field) -> dict[Any, int]:
    """A game lists its rarities from common to rare, and a chart should too."""
    return {value: tally[value] for value in (part.items or part).enum or () if value in tally} | tally


def _outclassed(costs: dict[Card, Any], ruleset: Ruleset) -> dict[str, str]:
    """Only cards that are alike in all but their ranked stats are compared, since an ability may be worth anything."""
    signs = {name: 1 if part.better == "higher" else -1 for name, part in ruleset.fields.items() if part.better}
    alike = [
        name
        for name in ruleset.fields
        if name not in (*signs, *ruleset.spec.resources) and not ruleset.is_claim(name)
        if (name == "text" or name not in BUILT_IN_FIELDS)
    ]
    groups: dict[object, list[tuple[tuple[Number, ...], Card]]] = {}
    for card, cost in costs.items() if signs else ():
        stats = {
            name: value if isinstance(value, list) else [value]
            for name in signs
            if (value := card.fields.get(name)) is not None
        }
        if (
            stats
            and (cost is None or is_number(cost))
            and all(is_number(item) for items in stats.values() for item in items)
        ):
            merits = (*(signs[name] * item for name, items in stats.items() for item in items), -(cost or 0))
            # Two blood is not cheaper than three bones.
            paid = sorted(resources_in(ruleset.written_cost(card.fields)).items())
            shape = [(name, len(items)) for name, items in stats.items()], paid if len(paid) > 1 else dict(paid).keys()
            groups.setdefault(repr((shape, cost is None, [card.fields.get(name) for name in alike])), []).append(
                (merits, card)
            )
    beaten: dict[Card, Card] = {}
    for group in groups.values():
        first_with = dict(reversed(group))
        betters = first_betters(list(first_with))
        beaten |= {card: first_with[betters[merits]] for merits, card in group if merits in betters}
    return {card.name: beaten[card].name for card in costs if card in beaten}


def _odds(scope: Scope, formula: str, draws: int, at_least: int) -> Odds:
    main = [entry for entry in scope.deck.entries if entry.section == MAIN and entry.count]
    wanted = set(cards_where(formula, (entry.card for entry in main), scope, "odds"))
    matching = sum(entry.count for entry in main if entry.card in wanted)
    size, replaces = sum(entry.count for entry in main), scope.ruleset.spec.draws_with_replacement
    most = _MOST_DRAWS if replaces and size else min(size, _MOST_DRAWS)
    if not 0 <= draws <= most or at_least < 0:
        raise usage_error(
            f"{draws} cards cannot be drawn from {counted(size, 'card')}."
            if at_least >= 0
            else f"{option('at_least')} cannot be negative.",
            f"Give {option('draws')} from 0 to {most}.",
        )
    hits, others = range(at_least, draws + 1), size - matching
    if replaces:
        chance = Fraction(sum(math.comb(draws, k) * matching**k * others ** (draws - k) for k in hits), size**draws)
    else:
        chance = Fraction(
            sum(math.comb(matching, k) * math.comb(others, draws - k) for k in hits), math.comb(size, draws)
        )
    return Odds(formula, draws, at_least, matching, size, chance)


def binned(counts: Mapping[Any, int]) -> list[Bar]:
    """Close whole numbers get a bar each, gaps included, so that a curve keeps its shape. Many are grouped."""
    numbers = {value: count for value, count in counts.items() if is_number(value)}
    words = [Bar(show(value), count, False) for value, count in counts.items() if value not in numbers]
    if not numbers:
        return words
    low, high = min(numbers), max(numbers)
    if all(isinstance(value, int) for value in numbers) and high - low < _MOST_BARS:
        step = math.gcd(*(int(value - low) for value in numbers)) if len(numbers) > 3 else 1
        return [Bar(str(value), numbers.get(value, 0), True) for value in range(int(low), int(high) + 1, step)] + words
    # A few values that lie far apart, such as prices, are better named than grouped.
    if len(numbers) <= _MOST_BARS and (high - low >= 2 * len(numbers) or high - low < _MOST_BARS):
        return [Bar(show(value), count, True) for value, count in numbers.items()] + words
    magnitude = 10 ** max(0, math.floor(math.log10((high - low) / _MOST_BARS)))
    step = next(
        factor * magnitude
        for factor in (1, 2, 5, 10, 20)
        if high // (factor * magnitude) - low // (factor * magnitude) < _MOST_BARS
    )
    starts = range(low // step * step, int(high // step * step) + 1, step)
    are_whole = all(isinstance(value, int) for value in numbers)
    return [
        Bar(
            f"{start} to {start + step - 1}" if are_whole else f"{start} to <{start + step}",
            sum(count for value, count in numbers.items() if start <= value < start + step),
            True,
        )
        for start in starts
    ] + words
