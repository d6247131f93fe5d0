"""A linear fit that a few wrong costs cannot bend: its errors are taken to have the heavy tails of Student's t."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# The degrees of freedom. With 3, up to a quarter of the cards may be far off.
TAILS = 3
_RIDGE, _SETTLED = 1e-7, 0.02


@dataclass(frozen=True)
class Line:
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


def robust_line(design: Array, costs: Array, prior: Array, least_scale: float, start: Array, rounds: int) -> Line:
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
        next_trust = prior * _trust(squares, scale)
        if abs(scale - earlier) < _SETTLED * scale and np.abs(next_trust - trust).max() < 5 * _SETTLED:
            break
    leverage = trust * ((design @ inverse) * design).sum(axis=1)
    held_out = residuals / np.maximum(1 - leverage, 1e-12)
    return Line(weights, residuals, scale, trust, inverse, held_out, _loss(held_out * held_out, scale, least_scale))


def _trust(squares: Array, scale: float) -> Array:
    return (TAILS + 1) / (TAILS + squares / scale**2)


def _loss(squares: Array, scale: float, least_scale: float) -> float:
    for _ in range(3):
        trust = _trust(squares, scale)
        scale = max(least_scale, float(trust @ squares / trust.sum()) ** 0.5)
    return float(2 * len(squares) * np.log(scale) + (TAILS + 1) * np.log1p(squares / (TAILS * scale**2)).sum())


def covariance(design: Array, residuals: Array, scale: float) -> Array:
    """Of the weights, by Huber's formula for an M-estimate."""
    cards, terms = design.shape
    squares = (residuals / scale) ** 2
    pull, stiffness = residuals / (TAILS + squares), (TAILS - squares) / (TAILS + squares) ** 2
    variance = pull @ pull / max(1, cards - terms) / max(float(stiffness.mean()), 0.05) ** 2
    return np.asarray(variance * np.linalg.inv(design.T @ design + _RIDGE * np.eye(terms)))
