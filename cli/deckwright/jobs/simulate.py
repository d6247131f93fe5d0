"""Many matches between bots."""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from itertools import cycle, islice
from math import comb
from pathlib import Path

from deckwright.files.processes import MOST_PROCESSES as MOST_PROCESSES
from deckwright.files.processes import process_pool
from deckwright.files.saving import Destination, LongOutput
from deckwright.games import built_in_engines
from deckwright.jobs.result import Result, notes_of, require_html
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.model import limits
from deckwright.model.deck import Deck
from deckwright.model.finding import usage_error
from deckwright.model.names import counted, listed, quote
from deckwright.model.options import option
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.play import market, simulation
from deckwright.play.match import Engine
from deckwright.play.match_setup import (
    BOTS,
    MatchSetup,
    checked_setup,
    engine_for,
    seats_for,
    text_only_cards,
    unhandled_clauses,
)
from deckwright.play.own.loading import engine_in_file
from deckwright.play.results import BotRecord as BotRecord
from deckwright.play.results import CardRecord as CardRecord
from deckwright.play.results import DeckRecord as DeckRecord
from deckwright.play.results import Matchup as Matchup
from deckwright.play.results import SeatRecord as SeatRecord
from deckwright.play.results import SimulationReport as SimulationReport
from deckwright.play.search import EFFORT as EFFORT


@dataclass(frozen=True, kw_only=True)
class SimulationRequest:
    # For each line-up.
    games: int = 1000
    seats: int | None = None
    seed: int = 0
    exact: bool = False
    # One kind or plan for each deck, or one for all. With one deck there may be one for each seat, or more.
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


def setup_for(
    decks: Sequence[Deck], allow_illegal: bool = False, loader: Loader | None = None, effort: int = EFFORT
) -> MatchSetup:
    """With the loader's `engine_file`, or else with the engine that the decks' ruleset names."""
    if not 1 <= effort <= limits.SEARCH_EFFORT:
        raise usage_error(f"{option('effort')} cannot be {effort}.", f"It goes from 1 to {limits.SEARCH_EFFORT:,}.")
    engine = engine_for(decks[0].ruleset, built_in_engines(), own_engine(loader) if loader else None)
    return market.with_named_plans(replace(checked_setup(decks, engine, allow_illegal), effort=effort))


def workers(executor: Executor | None, processes: int | None, batches: int) -> AbstractContextManager[Executor | None]:
    """The caller's executor, or else processes of our own."""
    return nullcontext(executor) if executor else process_pool(processes, batches)


def check_kinds(kinds: Sequence[str], name: str, setup: MatchSetup, *others: str) -> None:
    known = [*others, *BOTS, *setup.plans]
    if strangers := [kind for kind in kinds if kind not in known]:
        hint = f"Each is {listed(known, 'or')}, as in {option(name, f'{known[0]},{known[1]}')}."
        raise usage_error(f"{option(name)} cannot have {quote(strangers[0])}.", hint)


def unhandled_text(setup: MatchSetup) -> list[str]:
    """A note, if there is any."""
    pieces = (piece for side in setup.sides for each in (side.pieces, *side.sections.values()) for piece in each)
    if not (cards := unhandled_clauses(setup.engine, pieces)):
        return []
    return [f"The engine ignores some text of {listed(cards, most=5)}. `deckwright games --engine-file` lists it."]


def simulate(
    loader: Loader, files: Sequence[DeckOrFile], request: SimulationRequest, progress: Progress = UNWATCHED
) -> Result[SimulationReport]:
    _check(request, len(files))
    decks = loader.all_of(loader.deck, files)
    loader.workspace.check(*(Destination(path, request.force) for path in (request.log, request.report) if path))
    setup, kinds = _entrants(setup_for(decks, request.allow_illegal, loader, request.effort), decks, request)
    log = LongOutput(request.log) if request.log else None
    names = [deck.file for deck in islice(cycle(decks), len(kinds))]
    if request.exact:
        report = simulation.solve(setup, names)
    else:
        batches = -(-request.games // simulation.batch_size(kinds)) * comb(len(kinds), setup.seats)
        batches += market.LEARNING_MATCHES if market.prices_in_market(setup) else 0
        with workers(request.executor, request.processes, batches) as executor:
            setup = market.ready_to_buy(setup, kinds, request.seed, executor, progress)
            write, title = log.write if log else None, decks[0].title if len(decks) == 1 else None
            report = simulation.simulate(
                setup, names, request.games, request.seed, kinds, executor, write, progress, title
            )
        report = replace(report, seed=request.seed)
    notes = notes_of(decks, *unhandled_text(setup), *market.learnt_in_words(setup))
    report = replace(report, findings=[*text_only_cards(decks, setup), *report.findings], notes=notes)
    made: dict[Destination, bytes | LongOutput] = {}
    if request.log and log:
        made[Destination(request.log, request.force)] = log
    if request.report:
        from deckwright.reports.pages import playtest_page

        made[Destination(request.report, request.force)] = playtest_page(decks[0].ruleset, report)
    return Result(report, made)


def _entrants(setup: MatchSetup, decks: Sequence[Deck], request: SimulationRequest) -> tuple[MatchSetup, list[str]]:
    """A side for each deck or, where one deck serves all, for each seat or bot; and who plays each side."""
    bots = request.bots
    check_kinds(bots, "bots", setup)
    seats = seats_for(
        decks[0].ruleset, setup.engine, request.seats, *(len(each) for each in (decks, bots) if len(each) > 1)
    )
    check_decks(len(decks), seats)
    if len(bots) > 1 and (len(bots) < seats or len(decks) not in (1, len(bots))):
        raise usage_error(
            f"{option('bots')} takes one word for each {'deck' if len(decks) > 1 else 'seat'}, or one for all."
        )
    if len(decks) > 1:
        return replace(setup, seats=seats), list(islice(cycle(bots or ["bot"]), len(decks)))
    kinds = list(bots or [*setup.plans, "bot"])
    kinds = list(islice(cycle(kinds), max(seats, len(kinds))))
    names = kinds if len(set(kinds)) > 1 else [setup.sides[0].name] * len(kinds)
    return replace(setup.mirrored(names), seats=seats), kinds


def check_decks(decks: int, seats: int) -> None:
    if 1 < decks < seats:
        hint = "Name one for each seat, or one for all."
        raise usage_error(f"There are {counted(decks, 'deck')} for {seats} seats.", hint)


def _check(request: SimulationRequest, decks: int) -> None:
    if request.exact and request.log:
        message = f"{option('exact', True)} plays no matches, so there is nothing for {option('log')}."
        raise usage_error(message, "Use one of them.")
    if request.games < 1:
        raise usage_error(f"{option('games')} cannot be {request.games}.", "Play at least 1.")
    require_html(request.report)
    if not decks:
        raise usage_error("There are no decks to play with.", "Name one for each seat, or one for all.")
