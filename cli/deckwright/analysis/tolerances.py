"""How far from its estimate a cost must be before it looks wrong."""

import math
from collections.abc import Sequence
from fractions import Fraction

from deckwright.model.values import Number, simplest

_FEWEST_TO_COMPARE, _FEWEST_FOR_THIRDS = 10, 150
_STANDARD_DEVIATIONS = 3
# Three quarters of a bell curve lie within this many standard deviations.
_THREE_QUARTERS = 1.15
_SHARE_WITHOUT_PEERS = 0.2


def cost_step(costs: Sequence[Number]) -> Number:
    """The largest number of which all the costs are multiples."""
    distinct = set(costs)
    step = Fraction(
        math.gcd(*(cost.numerator for cost in distinct)), math.lcm(*(cost.denominator for cost in distinct))
    )
    return simplest(step) or 1


def tolerances(costs: Sequence[Number], gaps: Sequence[float]) -> list[float]:
    """For each card. A gap of less than one step is only rounding, and one that many cards have is no mistake."""
    step = float(cost_step(costs))
    estimates = [float(cost) - gap for cost, gap in zip(costs, gaps, strict=True)]
    if len(costs) < _FEWEST_TO_COMPARE:
        return [max(0.99 * min(step, 1), _SHARE_WITHOUT_PEERS * abs(estimate)) for estimate in estimates]
    limits = [max(0.99 * step, _usual_reach(gaps))] * len(costs)
    if len(costs) >= _FEWEST_FOR_THIRDS:
        # Dear cards are often priced more loosely than cheap ones.
        dearest = sorted(range(len(costs)), key=estimates.__getitem__)[-len(costs) // 3 :]
        reach = _usual_reach([gaps[at] for at in dearest])
        for at in dearest:
            limits[at] = max(limits[at], reach)
    return limits


def _usual_reach(gaps: Sequence[float]) -> float:
    deviation = sorted(map(abs, gaps))[3 * len(gaps) // 4] / _THREE_QUARTERS
    # Few cards give only a rough idea of the spread.
    return _STANDARD_DEVIATIONS * deviation * (1 + 5 / len(gaps))
