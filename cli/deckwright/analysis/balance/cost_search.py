"""Looks for the cost at which a card is fair, in a few noisy trials."""

import math
from collections.abc import Sequence

from deckwright.analysis.balance.effects import Effect
from deckwright.analysis.balance.results import Suggestion
from deckwright.model.values import Number, show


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
            return Suggestion(cost, f"Nearest to fair at {show(cost)}, if a little {left}.", cost, excess)
        if is_halved and not is_clear and noise <= max(least, fault / 3):
            return Suggestion(cost, f"Fair at {show(cost)}.", cost, excess)
        if not is_clear and (is_halved or self._crossing(self._as_good_as_gone)):
            return Suggestion(cost, f"Try {show(cost)}; more matches would settle it.", cost, excess)
        if not is_clear:
            return Suggestion(None, f"No cost was found: at {show(cost)} it is hardly different.", cost, excess)
        if step > 0:
            outcome = "would do" if distance == self._farthest else "was found"
            return Suggestion(None, f"No cost {outcome}: it is still {left} at {show(cost)}.", cost, excess)
        both = f"{'weak' if left == 'strong' else 'strong'} at {own}, it is {left} at {show(cost)}"
        if distance == 1:
            return Suggestion(None, f"No cost would do: {both}.", cost, excess)
        share = fault / (fault + abs(excess.value))
        between = self._costs[self._place(max(1, min(distance - 1, round(share * distance))))]
        return Suggestion(between, f"Try {show(between)}: {both}.", cost, excess)
