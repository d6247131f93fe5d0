"""The pages of `cost --report` and `balance --report`, for which the doubted cards are drawn."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from deckwright.analysis.balance_report import BalanceReport
from deckwright.checks.cost_report import CardCost, CostReport
from deckwright.jobs.render import RenderRequest, render
from deckwright.load.loader import Loader
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.progress import Progress
from deckwright.model.ruleset import MAIN
from deckwright.reports.balance import balance_page
from deckwright.reports.costs import costs_page

_MOST_FACES = 12


def cost_page(
    loader: Loader, deck: Deck, report: CostReport, costs: dict[Card, CardCost], path: Path, progress: Progress
) -> bytes:
    doubted = [card for card, cost in costs.items() if cost.is_far_off]
    if not report.fit:
        doubted.sort(key=lambda card: (not costs[card].is_accused, -abs(float(costs[card].gap or 0))))
    shown = doubted[:_MOST_FACES]
    sheets = _drawn_faces(loader, deck, shown, path, progress)
    return costs_page(deck, report, [costs[card] for card in doubted], sheets, len(shown))


def balance_report_page(
    loader: Loader,
    files: Sequence[Deck],
    report: BalanceReport,
    cards: Sequence[Card],
    bots: str,
    path: Path,
    progress: Progress,
) -> bytes:
    """`cards` has the card of each of the report's lines."""
    accused = {card: abs(line.effect or 0) for card, line in zip(cards, report.cards, strict=True) if line.is_accused}
    worst = sorted(accused, key=lambda card: -accused[card])[:_MOST_FACES]
    whole = replace(files[0], entries=[entry for deck in files for entry in deck.entries])
    sheets = _drawn_faces(loader, whole, [card for card in accused if card in worst], path, progress)
    return balance_page(whole.ruleset, report, bots, sheets, len(worst))


def _drawn_faces(loader: Loader, deck: Deck, cards: Sequence[Card], path: Path, progress: Progress) -> str:
    if not cards:
        return ""
    # The other cards stay, with no copies, since a card's colour can depend on them.
    entries = [Entry(card, 1, MAIN, card.at) for card in cards] + [replace(each, count=0) for each in deck.entries]
    request = RenderRequest(output=path, as_pool=True, wants_preview=True, force=True)
    return render(loader, [replace(deck, entries=entries)], request, progress).report.preview
