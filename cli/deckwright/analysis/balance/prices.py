"""The costs that a card could have, and the card as it would be at each."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from deckwright.checks.rules import RuleCheck, is_card_rule
from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.field import Field
from deckwright.model.values import Number, is_number, simplest

# A field and a term of the cost, for games in which no one field of a card is its price.
_SURCHARGE = "balance_surcharge"
_MOST_STEPS = 40


class Repriced(NamedTuple):
    cost: Number
    card: Card


class Prices:
    """`deck` is an empty one, under the rules that repriced cards need."""

    def __init__(self, deck: Deck, costs: Mapping[Card, Any]) -> None:
        self._costs = {card: cost for card, cost in costs.items() if is_number(cost)}
        self.deck, self.field = deck, _price_field(deck, self._costs)
        if self.field is None:
            ruleset = deck.ruleset
            spec = ruleset.spec.model_copy(update={"cost": {**ruleset.spec.cost, _SURCHARGE: f"card.{_SURCHARGE}"}})
            fields = {**ruleset.fields, _SURCHARGE: Field.model_validate({"type": "number"})}
            self.deck = replace(deck, ruleset=replace(ruleset, spec=spec, fields=fields))

    def versions(self, card: Card) -> list[Repriced]:
        """From the cheapest up, with the card itself among them. Empty if its cost is no plain number."""
        if card not in self._costs or (self.field == "cost" and not is_number(card.fields["cost"])):
            return []
        scope, versions = Scope(self.deck), {}
        bare = self.deck.without_claims(card)
        for fields in self._changes(card):
            version = replace(bare, fields=bare.fields | fields)
            with suppress(AlreadyReportedError):
                if is_number(cost := scope.view(version).cost()) and _is_legal(version, scope):
                    versions[cost] = version
        return [Repriced(*each) for each in sorted((versions | {self._costs[card]: card}).items())]

    def _changes(self, card: Card) -> list[dict[str, Any]]:
        if self.field is None:
            return [{_SURCHARGE: cost - self._costs[card]} for cost in self._steps(card)]
        field = self.deck.ruleset.fields[self.field]
        values = field.enum or [cost for cost in self._steps(card) if _is_within(cost, field)]
        return [{self.field: value} for value in values]

    def _steps(self, card: Card) -> list[Number]:
        """From 0 to well past the dearest card, in the unit that the pool's costs go by."""
        costs, own = set(self._costs.values()), self._costs[card]
        whole = math.gcd(*(cost.numerator for cost in costs))
        # Costs of 100 and 200 go by hundreds, but 2 and 4 are most likely no more than chance.
        unit = Fraction(whole if whole and whole % 5 == 0 and len(costs) > 2 else 1)
        unit /= min(10, math.lcm(*(cost.denominator for cost in costs)))
        top = max(3 * max(costs), max(costs) + 10 * unit)
        unit *= max(1, math.ceil((top - min(0, own)) / unit / _MOST_STEPS))
        steps = range(math.ceil((min(0, own) - own) / unit), math.floor((top - own) / unit) + 1)
        return [simplest(own + step * unit) for step in steps]


def _price_field(deck: Deck, costs: Mapping[Card, Number]) -> str | None:
    """The field that sets the cost, such as `mana` or a rarity. An engine may read that, and not the cost."""
    ruleset = deck.ruleset
    if not ruleset.spec.cost:
        return "cost"
    read = sorted(Vocabulary(ruleset).fields_read(ruleset.spec.cost.values()))
    if len(read) == 1 and ruleset.fields[read[0]].enum:
        return read[0]
    read = [name for name in read if ruleset.fields[name].better != "higher"]
    return next((name for name in read if all(card.fields.get(name) == cost for card, cost in costs.items())), None)


def _is_within(value: Number, field: Field) -> bool:
    return (
        (field.minimum is None or value >= field.minimum)
        and (field.maximum is None or value <= field.maximum)
        and (field.exclusive_minimum is None or value > field.exclusive_minimum)
        and (field.exclusive_maximum is None or value < field.exclusive_maximum)
        and not (field.multiple_of and value % field.multiple_of)
    )


def _is_legal(card: Card, scope: Scope) -> bool:
    ruleset, vocabulary = scope.ruleset, Vocabulary(scope.ruleset)
    entries = [Entry(card, 1, ruleset.counted_sections[0], card.at)]
    return not any(
        next(RuleCheck(name, rule, scope, entries).breaches(), None)
        for name, rule in ruleset.spec.rules.items()
        if rule.severity == "error" and is_card_rule(rule, vocabulary)
    )
