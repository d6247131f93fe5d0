"""New cards of a given cost."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from deckwright.builder.inventor import Inventor, possible_values, whole_numbers
from deckwright.checks.rules import card_test
from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError
from deckwright.load.formats.typed import TypedCard, TypedLines
from deckwright.load.loader import Loader
from deckwright.load.values.problems import allowed
from deckwright.model import limits
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.finding import CardsError, DeckwrightError, Finding, usage_error
from deckwright.model.names import field_key, listed
from deckwright.model.notations import notation_of
from deckwright.model.options import option
from deckwright.model.progress import Progress
from deckwright.model.ruleset import MAIN
from deckwright.model.values import Number, is_number, show

_TRIES, _TRIES_FOR_VARIETY = 5000, 300


def generate(
    loader: Loader, cost: Number | None, count: int, seed: int, stats: Sequence[tuple[str, object]], progress: Progress
) -> Deck:
    if not 0 < count <= limits.DECK_COPIES:
        raise usage_error(f"{option('count')} cannot be {count}.", f"Ask for 1 to {limits.DECK_COPIES:,} cards.")
    if count > 1 and (own := [name for name, _ in stats if field_key(name) in ("name", "id")]):
        raise usage_error(f"{count} cards cannot share one {own[0]}.", "Leave it out, and they are named for you.")
    deck = loader.typed_deck(TypedLines("new cards"))
    maker = _Maker(deck, cost, random.Random(seed), stats)
    cards = maker.cards(count, progress)
    return replace(deck, entries=[Entry(card, 1, MAIN, card.at) for card in cards], pool_files=[])


class _Maker:
    def __init__(
        self, deck: Deck, cost: Number | None, generator: random.Random, stats: Sequence[tuple[str, object]]
    ) -> None:
        self._ruleset = ruleset = deck.ruleset
        self._cost = cost
        self._generator = generator
        self._inventor = Inventor(ruleset, generator)
        self._scope = Scope(deck)
        self._is_legal = card_test(self._scope)
        self._given = self._read_given(stats)
        self._seen_stats: set[str] = set()
        if ruleset.spec.cost and "cost" in self._given:
            raise usage_error(
                "The cost follows from a card's stats.", f"Ask for one with {option('cost', self._given['cost'])}."
            )
        if cost is not None and not ruleset.spec.cost:
            self._given["cost"] = cost
        self._ranges = ruleset.spec.generate.ranges if ruleset.spec.generate else {}
        self._upgrades = [
            name
            for name in (ruleset.spec.generate.upgrades if ruleset.spec.generate else [])
            if name not in self._given
        ]

    def _read_given(self, stats: Sequence[tuple[str, object]]) -> dict[str, Any]:
        reader = self._inventor.reader
        raw = reader.raw_card(TypedCard(stats).listing(self._ruleset, lambda _: False).lines[0].node, 1)
        reader.written_part(raw)
        if raw.findings:
            raise DeckwrightError(
                *(
                    replace(
                        found,
                        message=found.message.removeprefix("Card 1: ").replace("; it is passed over", ""),
                        severity="error",
                    )
                    for found in raw.findings
                )
            )
        return {name: node.texts() for name, node in raw.values.items()}

    def cards(self, count: int, progress: Progress) -> list[Card]:
        def turns() -> Iterator[int]:
            for done in range(count):
                progress("Making cards", "", done, count)
                yield done

        everything = (
            None if self._ranges or not self._inventor.defining_fields() else self._inventor.every_card(self._given)
        )
        legal = [card for card in everything or [] if self._is_legal(card)]
        suitable = [card for card in legal if self._cost is None or self._cost_of(card) == self._cost]
        if everything is not None and not suitable:
            raise self._none_exists(legal)
        if self._upgrades:
            costs = sorted({cost for card in suitable if is_number(cost := self._cost_of(card))})
            chosen = [
                self._search(lambda: self._upgraded(self._generator.choice(costs) if costs else self._cost))
                for _ in turns()
            ]
        elif suitable:
            rounds = (self._generator.sample(suitable, len(suitable)) for _ in range(-(-count // len(suitable))))
            chosen = [card for shuffled in rounds for card in shuffled][:count]
        else:
            chosen = [self._search(self._random, varied=True) for _ in turns()]
        return [self._inventor.named(card) for card in chosen]

    def _cost_of(self, card: Card | None) -> Any:
        try:
            return card and self._scope.view(card).cost()
        except AlreadyReportedError:
            return None

    def _none_exists(self, legal: list[Card]) -> CardsError:
        costs = sorted({cost for card in legal if is_number(cost := self._cost_of(card))})
        hint = (
            f"The possible costs are {listed(map(show, costs), most=30)}."
            if costs
            else "Give fewer stats, or other ones."
        )
        what = (
            "has those stats"
            if self._cost is None
            else f"costs {show(self._cost)}" + " with those stats" * bool(self._given)
        )
        return CardsError(Finding("no-legal-card", f"No legal card {what}.", hint, actual=self._cost))

    def _search(self, attempt: Callable[[], Card | None], varied: bool = False) -> Card:
        """With `varied`, the first tries pass over stats that an earlier card has."""
        costs, repeat = set(), None
        for tries in range(_TRIES):
            card = attempt()
            costs.add(self._cost_of(card))
            if card and (self._cost is None or self._cost_of(card) == self._cost) and self._is_legal(card):
                stats = repr(card.fields | {"name": None, "id": None})
                if not varied or stats not in self._seen_stats:
                    self._seen_stats.add(stats)
                    return card
                repeat = card
            if repeat and tries > _TRIES_FOR_VARIETY:
                return repeat
        wanted = "" if self._cost is None else f" that costs {show(self._cost)}"
        seen = listed(map(show, sorted(filter(is_number, costs))), most=15)
        hint = (
            f"They cost {seen}. " * bool(seen)
            + "Give some stats yourself, or widen `generate: {ranges: ...}` in the ruleset."
        )
        raise DeckwrightError(Finding("solver-gave-up", f"{_TRIES:,} random tries gave no legal card{wanted}.", hint))

    def _options(self, name: str) -> Sequence[Any]:
        field = self._ruleset.fields[name]
        if name in self._ranges:
            return whole_numbers(field, *self._ranges[name])
        if options := possible_values(field):
            return options
        if field.is_numeric or notation_of(field).holds_numbers:
            least = (
                field.minimum if field.minimum is not None else 1 if field.maximum is None else min(0, field.maximum)
            )
            return whole_numbers(field, least, least + max(9, 2 * (self._cost or 0) + 1))
        if field.default is not None or name not in self._ruleset.required:
            return [None]
        if field.items and field.items.enum:
            return field.items.enum
        if field.type in ([], ["string"]) and not field.bounds():
            return field.examples or ["?"]
        raise usage_error(f"{name} cannot be made up.", f"Give it as {name}=VALUE, with {allowed(field)}.")

    def _random_values(self) -> dict[str, Any]:
        fields = self._ruleset.fields
        # In a game that requires nothing, a card with no stats at all would be legal, but of no use.
        wanted = self._ranges or (
            [] if self._inventor.defining_fields() else self._ruleset.spec.fields.keys() & fields.keys()
        )
        unconditional = [
            name
            for name in fields
            if name in wanted and not any(fields[name].required_when.values()) and not fields[name].ignore
        ]
        names = [
            name
            for name in dict.fromkeys([*self._inventor.defining_fields(), *unconditional])
            if name not in self._given
        ]
        values = {name: self._generator.choice(self._options(name) or [None]) for name in names} | self._given
        for name, field in fields.items():
            if name not in values and field.required_when and field.is_required_of(values):
                values[name] = self._generator.choice(self._options(name) or [None])
        return values

    def _random(self) -> Card | None:
        return self._inventor.card(self._random_values())

    def _upgraded(self, cost: Number | None) -> Card | None:
        """From the weakest card, each point is spent on one of the upgrades, picked at random."""
        steps = {name: list(self._options(name)) for name in self._upgrades}
        values = self._random_values() | {name: options.pop(0) for name, options in steps.items() if options}
        card = self._inventor.card(values)
        while cost is not None and is_number(so_far := self._cost_of(card)) and so_far < cost and any(steps.values()):
            name = self._generator.choice([name for name, options in steps.items() if options])
            values[name] = steps[name].pop(0)
            card = self._inventor.card(values)
        return card
