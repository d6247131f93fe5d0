"""What cards cost, term by term."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckwright.checks.costs import CardCost as CardCost
from deckwright.checks.costs import CostReport as CostReport
from deckwright.checks.pricing import price_cards
from deckwright.checks.scope import Scope
from deckwright.jobs.result import Result
from deckwright.load.formats.typed import TypedCard
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.model.deck import Deck
from deckwright.model.finding import usage_error
from deckwright.model.options import option
from deckwright.write.tables import csv_bytes


@dataclass(frozen=True, kw_only=True)
class CostRequest:
    as_pool: bool = False
    # Tried in place of the game's own cost.
    formula: str | None = None
    # Put the cards whose written cost is furthest off first.
    compare: bool = False


def cost(loader: Loader, deck: DeckOrFile, request: CostRequest) -> Result[CostReport]:
    """Raises CardsError if a card cannot be read. A broken rule is only listed in the report."""
    report = price_cards(Scope(loader.deck_or_sheet(deck)), request.as_pool, request.formula)
    if request.compare:
        ranked = sorted(report.cards, key=lambda card: 1 if (gap := card.difference) is None else min(gap, -gap))
        report = replace(report, cards=ranked)
    return Result(report)


def typed_card(loader: Loader, stats: Sequence[tuple[str, object]]) -> Deck:
    """One card, given by its fields."""
    if not loader.game:
        hint = f"Add {option('game')}, such as {option('game', 'dice-duel')}."
        raise usage_error("Stats need a game.", f"{hint} To change a setting, use {option('settings')}.")
    return loader.typed_deck(TypedCard(stats))


def cost_table(report: CostReport, compare: bool) -> list[list[object]]:
    """A row of headings, and then one for each card."""
    values: list[list[object]]
    if compare:
        headings = ["declared", "cost", "difference"]
        values = [[card.declared, card.cost, card.difference] for card in report.cards]
    else:
        terms = list(dict.fromkeys(name for card in report.cards for name in card.terms))
        terms = terms if len(terms) > 1 else []
        headings, values = [*terms, "cost"], [[*map(card.terms.get, terms), card.cost] for card in report.cards]
    has_ids = any(card.id and card.id != card.name for card in report.cards)
    rows = [
        [card.name, *([card.id or ""] if has_ids else []), card.count, *more]
        for card, more in zip(report.cards, values, strict=True)
    ]
    return [["name", *(["id"] if has_ids else []), "count", *headings], *rows]


def cost_csv(report: CostReport, compare: bool) -> bytes:
    return csv_bytes(cost_table(report, compare))
