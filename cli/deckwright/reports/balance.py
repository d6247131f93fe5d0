"""Each card's effect on winning, as one self-contained page."""

from collections.abc import Iterable
from typing import NamedTuple

from deckwright.analysis.balance_report import BalanceReport, CardEffect, in_points, interval_in_points
from deckwright.model.ruleset import Ruleset
from deckwright.model.values import is_number, show
from deckwright.reports.pages import VERDICT_COLORS, Axis, axis_over, page, row_of_cards

_PLAYERS = {"bot": "the game's bots", "search": "bots that search", "random": "bots that move at random"}


class EffectDot(NamedTuple):
    """On a plot of 100 by 100. `to` is the cost that it should move to."""

    card: CardEffect
    x: float
    y: float
    to: float | None
    is_named: bool


def balance_page(ruleset: Ruleset, report: BalanceReport, bots: str, sheets: str, faces: int) -> bytes:
    """`sheets` is a render, as HTML, of so many `faces`."""
    priced = [card for card in report.cards if is_number(card.cost) and card.effect is not None]
    costs = axis_over([float(cost) for card in priced for cost in (card.cost, card.suggested_cost) if is_number(cost)])
    effects = _axis_in_points(card.interval for card in report.cards if card.interval)
    return page(
        "balance.html",
        title=f"{ruleset.title} balance",
        subtitle=f"{ruleset.label()}; {report.games:,} matches, seed {report.seed}",
        players=_PLAYERS[bots],
        report=report,
        accused=[card for card in report.cards if card.is_accused],
        costs=costs,
        effects=effects,
        dots=_dots(priced, costs, effects) if len({card.cost for card in priced}) > 1 else [],
        axis_in_points=_axis_in_points,
        colors=VERDICT_COLORS,
        sheets=row_of_cards(sheets),
        faces=faces,
        in_points=in_points,
        interval_in_points=interval_in_points,
        show=show,
    )


def _axis_in_points(intervals: Iterable[tuple[float, float]]) -> Axis:
    return axis_over([100 * end for interval in intervals for end in interval])


def _dots(cards: list[CardEffect], costs: Axis, effects: Axis) -> list[EffectDot]:
    """The worst cards are named first, and a name that would run into another is left out."""
    dots: list[EffectDot] = []
    for card in sorted(cards, key=lambda card: -abs(card.effect or 0)):
        x, y = costs.share(float(card.cost or 0)), effects.share(100 * (card.effect or 0))
        is_free = not any(dot.is_named and abs(dot.x - x) < 16 and abs(dot.y - y) < 4 for dot in dots)
        to = None if card.suggested_cost is None else costs.share(float(card.suggested_cost))
        dots.append(EffectDot(card, x, y, to, card.is_accused and is_free))
    return dots[::-1]
