"""A linear fit that a few wrong costs cannot bend, and weights for it that a person can read."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckwright.model.values import Number, simplest

Array = NDArray[np.float64]

# Errors are taken to have the heavy tails of Student's t, with these degrees of freedom.
# With 3, up to a quarter of the cards may be far off.
TAILS = 3
_RIDGE, _SETTLED = 1e-7, 0.02
_EXACT_SHARE, _BORNE_OUT, _LARGEST_DENOMINATOR = 0.7, 0.66, 10_000
# A card this many scales off counts for nothing at all.
_FAR_OFF = 5


@dataclass(frozen=True)
class RobustLine:
    weights: Array
    residuals: Array
    scale: float
    # How much each card counts, from nearly 0 for one that is far off.
    trust: Array
    # The inverse of the design's Gram matrix, with each card counted by its trust.
    inverse: Array
    # Each card's residual under the weights that the other cards give.
    held_out: Array
    # Twice the negative log-likelihood of those.
    loss: float


def robust_line(design: Array, costs: Array, prior: Array, least_scale: float, start: Array, rounds: int) -> RobustLine:
    """Reweighted least squares from the trust `start`. `prior` is the most that each card may count."""
    cards, terms = design.shape
    ridge, next_trust, scale = _RIDGE * np.eye(terms), start, 0.0
    for _ in range(rounds):
        trust, earlier = next_trust, scale
        weighted = design.T * trust
        inverse = np.asarray(np.linalg.inv(weighted @ design + ridge), dtype=float)
        weights = inverse @ (weighted @ costs)
        residuals = costs - design @ weights
        squares = residuals * residuals
        scale = max(least_scale, float(trust @ squares / trust.sum() * cards / (cards - terms)) ** 0.5)
        next_trust = prior * trust_in(squares, scale)
        if abs(scale - earlier) < _SETTLED * scale and np.abs(next_trust - trust).max() < 5 * _SETTLED:
            break
    leverage = trust * ((design @ inverse) * design).sum(axis=1)
    held_out = residuals / np.maximum(1 - leverage, 1e-12)
    return RobustLine(
        weights, residuals, scale, trust, inverse, held_out, _loss(held_out * held_out, scale, least_scale)
    )


def trust_in(squares: Array, scale: float) -> Array:
    return (TAILS + 1) / (TAILS + squares / scale**2)


def _loss(squares: Array, scale: float, least_scale: float) -> float:
    for _ in range(3):
        trust = trust_in(squares, scale)
        scale = max(least_scale, float(trust @ squares / trust.sum()) ** 0.5)
    return float(2 * len(squares) * np.log(scale) + (TAILS + 1) * np.log1p(squares / (TAILS * scale**2)).sum())


def covariance(design: Array, residuals: Array, scale: float) -> Array:
    """Of the weights, by Huber's formula for an M-estimate."""
    cards, terms = design.shape
    squares = (residuals / scale) ** 2
    pull, stiffness = residuals / (TAILS + squares), (TAILS - squares) / (TAILS + squares) ** 2
    variance = pull @ pull / max(1, cards - terms) / max(float(stiffness.mean()), 0.05) ** 2
    return np.asarray(variance * np.linalg.inv(design.T @ design + _RIDGE * np.eye(terms)))


class Weights(NamedTuple):
    values: list[Number]
    intervals: list[tuple[float, float]]
    # Each card's cost, less what the other cards say that it should be.
    held_out: Array

    @property
    def are_exact(self) -> bool:
        return all(low == high for low, high in self.intervals)


def simple_weights(
    amounts: Array, costs: Array, line: RobustLine, prior: Array, step: float, least_scale: float
) -> Weights:
    """`line` is the robust fit of these columns, of which the first may be the base."""
    units = np.abs(amounts).max(axis=0)
    design = amounts / units
    if exact := _exact(design, units, costs, line.residuals, step):
        gaps = costs - amounts @ np.array(exact, dtype=float)
        return Weights(exact, [(float(weight), float(weight)) for weight in exact], gaps)
    is_sound = np.abs(line.held_out) <= max(_FAR_OFF * line.scale, 1.5 * step)
    if is_sound.sum() > len(units) + 1 and np.linalg.matrix_rank(design[is_sound]) == len(units):
        prior = prior * is_sound
    line = robust_line(design, costs, prior, least_scale, prior * line.trust, rounds=20)
    counted = prior > 0.1
    spread = covariance(design[counted], line.residuals[counted], line.scale) / np.outer(units, units)
    weights, errors = line.weights / units, np.sqrt(np.maximum(np.diag(spread), 0))
    for at, column in enumerate(amounts.T):
        # A term is no surer than its own cards make it, however well the others fit.
        own_scale = np.median(np.abs(line.residuals[column != 0])) / 0.675
        errors[at] = max(errors[at], own_scale / np.linalg.norm(column))
    values = _rounded(weights, spread, has_base=bool((amounts[:, 0] == 1).all()))
    # Close to the 97.5th percentile of Student's t.
    margins = errors * (1.96 + 2.8 / max(1, int(counted.sum()) - len(units)))
    intervals = [
        outwards(min(weight - margin, float(value)), max(weight + margin, float(value)))
        for weight, margin, value in zip(weights, margins, values, strict=True)
    ]
    return Weights(values, intervals, line.held_out)


def _exact(design: Array, units: Array, costs: Array, residuals: Array, step: float) -> list[Number] | None:
    """The weights that give most cards, and most of those with each term, their very cost, if there are such."""
    rows = np.flatnonzero(np.abs(residuals) < 0.4 * step)
    is_unusual = design != np.median(design, axis=0)
    is_borne_out = all(
        (each[rows].sum(axis=0) >= _BORNE_OUT * each.sum(axis=0)).all() for each in (design != 0, is_unusual)
    )
    if len(rows) < max(_EXACT_SHARE * len(costs), len(units) + 3) or not is_borne_out:
        return None
    solution, _, rank, _ = np.linalg.lstsq(design[rows], costs[rows], rcond=None)
    weights = [simplest(Fraction(weight).limit_denominator(_LARGEST_DENOMINATOR)) for weight in solution / units]
    misses = costs[rows] - design[rows] @ (np.array(weights, dtype=float) * units)
    return weights if rank == len(units) and np.abs(misses).max() < 1e-7 * step else None


def _rounded(weights: Array, spread: Array, has_base: bool) -> list[Number]:
    """Rounds one weight at a time, and lets those that remain make up for it. The base comes last."""
    values: dict[int, Number] = {}
    for at in [*range(1, len(weights)), 0]:
        variance = max(float(spread[at, at]), 0)
        values[at] = roundest_near(float(weights[at]), math.sqrt(variance), may_be_zero=has_base and at == 0)
        if variance:
            shift = spread[:, at] / variance
            weights = weights + shift * (float(values[at]) - weights[at])
            spread = spread - np.outer(shift, spread[at])
    return [values[at] for at in range(len(weights))]


def roundest_near(weight: float, error: float, may_be_zero: bool) -> Number:
    if not weight or (may_be_zero and abs(weight) <= error):
        return 0
    magnitude = Fraction(10) ** math.floor(math.log10(abs(weight)))
    for parts in (Fraction(1, 5), 1, 2, 10, 20, 100, 1000):
        grid = magnitude / parts
        value = round(Fraction(weight) / grid) * grid
        # To land near one of a few round numbers is seldom luck, so those may be further off.
        if value and abs(float(value) - weight) <= error * (1.8 if grid > 5 * error else 0.8):
            break
    return simplest(value)


def outwards(low: float, high: float) -> tuple[float, float]:
    """To two digits of the interval's width."""
    places = 1 - math.floor(math.log10(high - low)) if high > low else 6
    scale = Fraction(10) ** places
    return float(math.floor(Fraction(low) * scale) / scale), float(math.ceil(Fraction(high) * scale) / scale)
