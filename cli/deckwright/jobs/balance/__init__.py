"""Which cards are too strong or too weak, and what they should cost."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

from deckwright.analysis.balance_report import BalanceReport as BalanceReport
from deckwright.analysis.balance_report import CardEffect as CardEffect
from deckwright.analysis.balance_report import CostCheck as CostCheck
from deckwright.analysis.balance_report import FieldEffect as FieldEffect
from deckwright.analysis.balance_report import GoingFirst as GoingFirst
from deckwright.analysis.balance_report import SeatEffect as SeatEffect
from deckwright.analysis.balance_report import in_points as in_points
from deckwright.analysis.balance_report import interval_in_points as interval_in_points
from deckwright.files.saving import Destination
from deckwright.jobs.result import Result, require_html
from deckwright.jobs.simulate import workers
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.model import limits
from deckwright.model.finding import usage_error
from deckwright.model.names import listed, quote
from deckwright.model.options import option
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.play.match_setup import BOTS
from deckwright.play.search import EFFORT
from deckwright.play.simulation import batch_size

# By default. Matches with no decisions in them are quick, and a bot that searches is slow.
_GAMES, _GAMES_WITHOUT_DECISIONS, _GAMES_WITH_SEARCH = 4000, 30_000, 200


@dataclass(frozen=True, kw_only=True)
class BalanceRequest:
    # To measure the cards. The search for costs plays more.
    games: int | None = None
    seed: int = 0
    seats: int | None = None
    # The one kind that plays every deck.
    bots: str = "bot"
    effort: int = EFFORT
    report: Path | None = None
    force: bool = False
    # Where the matches are played: on the executor, or else in so many processes. None is one a core.
    executor: Executor | None = None
    processes: int | None = 1
    # Is given what has been measured so far, if the program is interrupted or terminated.
    when_stopped: Callable[[BalanceReport], object] | None = None


def balance(
    loader: Loader, files: Sequence[DeckOrFile], request: BalanceRequest, progress: Progress = UNWATCHED
) -> Result[BalanceReport]:
    """Raises CardsError if a card cannot be read, or if the cards make no legal deck."""
    # These import numpy, which is slow to load.
    from deckwright.jobs.balance.study import study
    from deckwright.jobs.balance.trial import Runner, open_cards

    _check(request, len(files))
    tested = open_cards(loader, files, request.effort, request.seats)
    destination = Destination(request.report, request.force) if request.report else None
    loader.workspace.check(*filter(None, [destination]))
    usual = _GAMES_WITHOUT_DECISIONS if tested.setup.engine.exact else _GAMES
    games = request.games or (_GAMES_WITH_SEARCH if request.bots == "search" else usual)
    batches = -(-games // batch_size([request.bots])) + bool(tested.files[0].ruleset.shared_sections)
    with workers(request.executor, request.processes, batches) as executor:
        runner = Runner(request.bots, executor, progress)
        report, cards = study(tested, runner, games, request.seed)
        if runner.interruption:
            if request.when_stopped:
                request.when_stopped(report)
            raise runner.interruption
    if destination:
        from deckwright.jobs.pages_with_faces import balance_report_page

        page = balance_report_page(loader, tested.files, report, cards, request.bots, destination.path, progress)
        return Result(report, {destination: page})
    return Result(report)


def _check(request: BalanceRequest, files: int) -> None:
    if not files:
        raise usage_error("There are no cards to balance.", "Name a deck or a pool.")
    if request.games is not None and not 1 <= request.games <= limits.BALANCE_GAMES:
        raise usage_error(f"{option('games')} cannot be {request.games}.", f"Play 1 to {limits.BALANCE_GAMES:,}.")
    if request.bots not in BOTS:
        hint = f"One kind plays every deck: {listed(BOTS, 'or')}."
        raise usage_error(f"{option('bots')} cannot be {quote(request.bots)}.", hint)
    require_html(request.report)
