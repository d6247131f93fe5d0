"""The page of `cost --report`, for which the doubted cards are drawn."""

from dataclasses import replace
from pathlib import Path

from deckwright.checks.costs import CardCost, CostReport
from deckwright.jobs.render import RenderRequest, render
from deckwright.load.loader import Loader
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.progress import Progress
from deckwright.model.ruleset import MAIN
from deckwright.reports.costs import costs_page

_MOST_FACES = 12


def cost_page(
    loader: Loader, deck: Deck, report: CostReport, costs: dict[Card, CardCost], path: Path, progress: Progress
) -> bytes:
    doubted = [card for card, cost in costs.items() if cost.is_far_off]
    if not report.fit:
        doubted.sort(key=lambda card: (not costs[card].is_accused, -abs(float(costs[card].gap or 0))))
    shown, sheets = doubted[:_MOST_FACES], ""
    if shown:
        # The other cards stay, with no copies, since a card's colour can depend on them.
        entries = [Entry(card, 1, MAIN, card.at) for card in shown] + [replace(each, count=0) for each in deck.entries]
        request = RenderRequest(output=path, as_pool=True, wants_preview=True, force=True)
        sheets = render(loader, [replace(deck, entries=entries)], request, progress).report.preview
    return costs_page(deck, report, [costs[card] for card in doubted], sheets, len(shown))
