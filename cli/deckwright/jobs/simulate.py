"""Many matches between bots."""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from deckwright.files.processes import MOST_PROCESSES as MOST_PROCESSES
from deckwright.files.processes import process_pool
from deckwright.files.saving import Destination, LongOutput
from deckwright.games import built_in_engines
from deckwright.jobs.result import Result, notes_of
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.model import limits
from deckwright.model.deck import Deck
from deckwright.model.finding import usage_error
from deckwright.model.names import listed
from deckwright.model.options import option
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.play import simulation
from deckwright.play.match import Engine
from deckwright.play.own.loading import engine_in_file
from deckwright.play.results import CardRecord as CardRecord
from deckwright.play.results import Matchup as Matchup
from deckwright.play.results import SimulationReport as SimulationReport
from deckwright.play.search import EFFORT as EFFORT
from deckwright.play.table import BOTS, Table, engine_for, table_for, text_only_cards


@dataclass(frozen=True, kw_only=True)
class SimulationRequest:
    # For each pair of decks.
    games: int = 1000
    seed: int = 0
    exact: bool = False
    # One kind for each deck, or one for all.
    bots: Sequence[str] = ()
    effort: int = EFFORT
    allow_illegal: bool = False
    log: Path | None = None
    report: Path | None = None
    force: bool = False
    # Where the matches are played: on the executor, or else in so many processes. None is one a core.
    executor: Executor | None = None
    processes: int | None = 1


def own_engine(loader: Loader) -> Engine | None:
    """Runs the loader's `engine_file`, if it has one."""
    return engine_in_file(loader.workspace, loader.engine_file) if loader.engine_file else None


def set_table(
    decks: Sequence[Deck], allow_illegal: bool = False, loader: Loader | None = None, effort: int = EFFORT
) -> Table:
    """With the loader's `engine_file`, or else with the engine that the decks' ruleset names."""
    if not 1 <= effort <= limits.SEARCH_EFFORT:
        raise usage_error(f"{option('effort')} cannot be {effort}.", f"It goes from 1 to {limits.SEARCH_EFFORT:,}.")
    engine = engine_for(decks[0].ruleset, built_in_engines(), own_engine(loader) if loader else None)
    return replace(table_for(decks, engine, allow_illegal), effort=effort)


def simulate(
    loader: Loader, files: Sequence[DeckOrFile], request: SimulationRequest, progress: Progress = UNWATCHED
) -> Result[SimulationReport]:
    _check(request, len(files))
    decks = loader.all_of(loader.deck, files)
    loader.workspace.check(*(Destination(path, request.force) for path in (request.log, request.report) if path))
    table = set_table(decks, request.allow_illegal, loader, request.effort)
    log = LongOutput(request.log) if request.log else None
    names = [deck.file for deck in decks]
    report = simulation.solve(table, names) if request.exact else _play(table, names, request, log, progress)
    notes = notes_of(decks)
    report = replace(report, findings=[*text_only_cards(decks, table), *report.findings], notes=notes)
    made: dict[Destination, bytes | LongOutput] = {}
    if request.log and log:
        made[Destination(request.log, request.force)] = log
    if request.report:
        from deckwright.reports.pages import playtest_page

        made[Destination(request.report, request.force)] = playtest_page(decks[0].ruleset, report)
    return Result(report, made)


def _play(
    table: Table, files: Sequence[str], request: SimulationRequest, log: LongOutput | None, progress: Progress
) -> SimulationReport:
    batches = -(-request.games // simulation.batch_size(request.bots)) * len(files) * (len(files) - 1) // 2
    with nullcontext(request.executor) if request.executor else process_pool(request.processes, batches) as executor:
        write = log.write if log else None
        report = simulation.simulate(table, files, request.games, request.seed, request.bots, executor, write, progress)
    return replace(report, seed=request.seed)


def _check(request: SimulationRequest, decks: int) -> None:
    if request.exact and request.log:
        message = f"{option('exact', True)} plays no matches, so there is nothing for {option('log')}."
        raise usage_error(message, "Use one of them.")
    if request.bots and (len(request.bots) not in (1, decks) or not set(request.bots) <= set(BOTS)):
        hint = f"Each is {listed(BOTS, 'or')}, as in {option('bots', 'bot,random')}."
        raise usage_error(f"{option('bots')} takes one word for each deck, or one for all.", hint)
    if request.report:
        from deckwright.reports.pages import require_html

        require_html(request.report)
    if decks < 2:
        raise usage_error("A match needs two decks.", "To play a deck against itself, name it twice.")
