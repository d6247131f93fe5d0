"""The costs that a card could have, and the search among them for the fair one, in a few noisy trials."""

import math
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from deckwright.analysis.balance_report import CostCheck, Effect
from deckwright.analysis.estimates import cost_step
from deckwright.checks.rules import card_test
from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model.deck import Card, Deck
from deckwright.model.field import Field
from deckwright.model.values import Number, is_number, show, simplest

# A field and a term of the cost, for games in which no one field of a card is its price.
_SURCHARGE = "balance_surcharge"
_MOST_STEPS = 40


class Repriced(NamedTuple):
    cost: Number
    card: Card


class Suggestion(NamedTuple):
    cost: Number | None
    advice: str
    check: CostCheck | None = None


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
        bare, is_legal = self.deck.without_claims(card), card_test(scope)
        for fields in self._changes(card):
            version = replace(bare, fields=bare.fields | fields)
            with suppress(AlreadyReportedError):
                if is_number(cost := scope.view(version).cost()) and is_legal(version):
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
        unit = price_unit(costs, most_parts=10)
        top = max(3 * max(costs), max(costs) + 10 * unit)
        unit *= max(1, math.ceil((top - min(0, own)) / unit / _MOST_STEPS))
        steps = range(math.ceil((min(0, own) - own) / unit), math.floor((top - own) / unit) + 1)
        return [simplest(own + step * unit) for step in steps]


def price_unit(prices: Set[Number], most_parts: int | None = None) -> Fraction:
    """What these prices go by. With `most_parts`, a whole is split into no more than so many."""
    common, parts = cost_step(list(prices)).as_integer_ratio()
    # Costs of 100 and 200 go by hundreds, but 2 and 4 are most likely no more than chance.
    whole = common if common % 5 == 0 and len(prices) > 2 else 1
    return Fraction(whole, min(parts, most_parts or parts))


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


class CostSearch:
    """Goes by places in `costs`, which rise. An excess is an effect less that of the fair cards."""

    def __init__(self, costs: Sequence[Number], place: int, excess: Effect, is_strong: bool) -> None:
        self._costs, self._own, self._excess = costs, place, excess
        self._direction = 1 if is_strong else -1
        # Trials go by their distance from the card's own place, and their excess is positive while the fault remains.
        self._farthest = len(costs) - 1 - place if is_strong else place
        self._trials: dict[int, list[Effect]] = {0: [Effect(abs(excess.value) or excess.error, excess.error)]}
        # The effect of a dear card levels off, and noise would carry a search for exactly 0 far along that level.
        self._as_good_as_gone = min(1.5 * excess.error, self._trials[0][0].value / 5)

    @property
    def can_move(self) -> bool:
        return self._farthest > 0

    def _place(self, distance: int) -> int:
        return self._own + self._direction * distance

    def _means(self) -> dict[int, float]:
        return {
            distance: sum(each.value / each.error**2 for each in trials) / sum(each.error**-2 for each in trials)
            for distance, trials in sorted(self._trials.items())
        }

    def _crossing(self, left: float) -> float | None:
        """Where a straight line between two trials first leaves only so much of the fault, if any does."""
        means = {distance: mean - left for distance, mean in self._means().items()}
        if (beyond := next((distance for distance, mean in means.items() if mean <= 0), None)) is None:
            return None
        before = max(distance for distance in means if distance < beyond)
        return before + (beyond - before) * means[before] / (means[before] - means[beyond])

    def next_place(self, is_last: bool = False) -> int:
        """The one to try next or, at last, to check."""
        means, crossing = self._means(), self._crossing(self._as_good_as_gone)
        tried = max(means)
        if crossing is not None:
            level = self._crossing(0)
            nearest = math.ceil(crossing) if level is None else min(round(level), math.ceil(crossing))
            untried = [] if is_last else sorted({math.floor(crossing), math.ceil(crossing)} - means.keys())
            distance = min(untried, key=lambda each: abs(each - crossing), default=nearest)
        elif is_last and (near := [distance for distance, mean in means.items() if mean < means[0] / 3]):
            distance = near[0]
        elif not tried:
            distance = math.ceil(self._own / 2)
        else:
            gained = means[0] - means[tried]
            distance = min(3 * tried, round(tried * means[0] / gained)) if gained > 0 else 3 * tried
        return self._place(max(1, min(self._farthest, distance)))

    def record(self, place: int, excess: Effect | None) -> None:
        """With no excess, the card was too dear for any deck, which is as weak as a card can be."""
        seen = excess or Effect(-abs(self._excess.value), self._excess.error)
        self._trials.setdefault(abs(place - self._own), []).append(Effect(self._direction * seen.value, seen.error))

    def at_its_limit(self) -> Suggestion:
        end, verdict = ("more", "strong") if self._direction > 0 else ("less", "weak")
        return Suggestion(None, f"No cost would do: it cannot cost {end}, and is {verdict} as it is.")

    def conclude(self, place: int, excess: Effect | None, least: float) -> Suggestion:
        """From the check on fresh seeds. An excess below `least` does not matter."""
        cost, own = self._costs[place], show(self._costs[self._own])
        if excess is None:
            return Suggestion(None, f"No cost would do: at {show(cost)} too few players can afford it.")
        check = CostCheck(cost, excess.value, excess.interval)
        left = "strong" if excess.value > 0 else "weak"
        fault, noise = abs(self._excess.value), 2.5 * excess.error
        is_halved, is_clear = abs(excess.value) <= max(least, fault / 2), abs(excess.value) > max(least, excess.reach)
        distance = abs(place - self._own)
        # A cost that its check refutes is advised only if the next one is plainly out on the other side.
        step = 1 if excess.value * self._direction > 0 else -1
        if (
            is_halved
            and is_clear
            and any(-step * each.value > each.reach for each in self._trials.get(distance + step, ()))
        ):
            return Suggestion(cost, f"Nearest to fair at {show(cost)}, if a little {left}.", check)
        if is_halved and not is_clear and noise <= max(least, fault / 3):
            return Suggestion(cost, f"Fair at {show(cost)}.", check)
        if not is_clear and (is_halved or self._crossing(self._as_good_as_gone)):
            return Suggestion(cost, f"Try {show(cost)}; more matches would settle it.", check)
        if not is_clear:
            return Suggestion(None, f"No cost was found: at {show(cost)} it is hardly different.", check)
        if step > 0:
            outcome = "would do" if distance == self._farthest else "was found"
            return Suggestion(None, f"No cost {outcome}: it is still {left} at {show(cost)}.", check)
        both = f"{'weak' if left == 'strong' else 'strong'} at {own}, it is {left} at {show(cost)}"
        if distance == 1:
            return Suggestion(None, f"No cost would do: {both}.", check)
        share = fault / (fault + abs(excess.value))
        between = self._costs[self._place(max(1, min(distance - 1, round(share * distance))))]
        return Suggestion(between, f"Try {show(between)}: {both}.", check)
