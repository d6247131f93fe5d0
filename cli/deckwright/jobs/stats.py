"""What a deck is made of, and the odds of drawing its cards."""

from dataclasses import dataclass
from pathlib import Path

from deckwright.analysis.stats import Bar as Bar
from deckwright.analysis.stats import Odds as Odds
from deckwright.analysis.stats import StatsReport as StatsReport
from deckwright.analysis.stats import analyse
from deckwright.checks.scope import Scope
from deckwright.files.saving import Destination
from deckwright.jobs.result import Result, require_html
from deckwright.load.loader import DeckOrFile, Loader


@dataclass(frozen=True, kw_only=True)
class StatsRequest:
    as_pool: bool = False
    odds: str | None = None
    draws: int | None = None
    at_least: int = 1
    # An HTML page to make as well.
    report: Path | None = None
    force: bool = False


def stats(loader: Loader, deck: DeckOrFile, request: StatsRequest) -> Result[StatsReport]:
    deck = loader.one_deck_or_sheet(deck, request.as_pool)
    report = analyse(Scope(deck), request.as_pool, request.odds, request.draws, request.at_least)
    if not request.report:
        return Result(report)
    from deckwright.reports.pages import stats_page

    require_html(request.report)
    return Result(report, {Destination(request.report, request.force): stats_page(deck, report)})
