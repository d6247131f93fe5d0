"""Costs beside their estimates, as one self-contained page."""

from collections.abc import Sequence
from typing import NamedTuple

from deckwright.checks.cost_report import CardCost, CostReport, FitTerm, brief
from deckwright.model.deck import Deck
from deckwright.model.values import is_number
from deckwright.render.faces.pictures.symbols import CREDIT
from deckwright.reports.pages import VERDICT_COLORS, Axis, axis_over, page, row_of_cards

_MOST_DOTS, _MOST_ROWS = 3000, 100


class CostDot(NamedTuple):
    x: float
    y: float
    color: str
    label: str
    is_accused: bool


def costs_page(deck: Deck, report: CostReport, doubted: Sequence[CardCost], sheets: str, faces: int) -> bytes:
    """`sheets` is a render, as HTML, of the first `faces` of the doubted cards."""
    placed = [card for card in report.cards if card.gap is not None]
    accused = [card for card in placed if card.is_accused]
    others = [card for card in placed if not card.is_accused]
    dots = [_dot(card, report.target) for card in [*others[:: 1 + len(others) // _MOST_DOTS], *accused[:_MOST_DOTS]]]
    return page(
        "costs.html",
        title=f"{deck.title}: {report.target} and estimate",
        subtitle="This measures how well each card agrees with the others, not how strong it is in play.",
        report=report,
        judged=sum(card.verdict != "unknown" for card in placed),
        most_rows=_MOST_ROWS,
        accused=len(accused),
        dots=dots,
        axis=axis_over([value for dot in dots for value in (dot.x, dot.y)]),
        axis_of_weights=_axis_of_weights,
        colors=VERDICT_COLORS,
        doubted=doubted[:_MOST_ROWS],
        more=len(doubted[_MOST_ROWS:]),
        uncosted=[card for card in report.cards if card.estimate is not None and card.gap is None][:_MOST_ROWS],
        sheets=row_of_cards(sheets),
        faces=faces,
        credit=CREDIT,
        brief=brief,
    )


def _dot(card: CardCost, target: str) -> CostDot:
    x, y = (float(value) if is_number(value) else 0 for value in (card.estimate, card.actual))
    return CostDot(
        x, y, VERDICT_COLORS[card.verdict or "unknown"], f"{card.name}: {card.standing(target)}", card.is_accused
    )


def _axis_of_weights(terms: Sequence[FitTerm]) -> Axis:
    return axis_over([end for term in terms for end in term.interval])
