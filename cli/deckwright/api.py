"""The Python API. Each function does the job of one command, and returns what that command would report."""

import os
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack

from deckwright.builder.build import Request
from deckwright.builder.jobs import BuildReport, DeckLine, FixReport, build_job, fix_job, generate_job
from deckwright.builder.repair import Change
from deckwright.builder.stats import analyse
from deckwright.checks.costs import CardCost, CostReport
from deckwright.checks.drafts import draft_costs
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import Verdict, judge
from deckwright.load.deck_schema import deck_schema
from deckwright.load.formats.typed import TypedCard
from deckwright.load.loader import Loader
from deckwright.load.ruleset.documents import built_in_games
from deckwright.load.ruleset.reader import load_ruleset
from deckwright.model.finding import CardsError, DeckwrightError, Finding
from deckwright.model.playtest import CardRecord, Matchup, SimulationReport
from deckwright.model.statistics import Odds, StatsReport
from deckwright.playtesting import Study, build_against, run_study
from deckwright.render.job import RenderReport, deliver, make, place_order
from deckwright.render.options import PrintOptions
from deckwright.render.report_pages import save_stats_page

__all__ = [
    "BuildReport",
    "CardCost",
    "CardRecord",
    "CardsError",
    "Change",
    "CostReport",
    "DeckLine",
    "DeckwrightError",
    "Finding",
    "FixReport",
    "Matchup",
    "Odds",
    "RenderReport",
    "SimulationReport",
    "StatsReport",
    "Verdict",
    "build_deck",
    "card_cost",
    "deck_costs",
    "deck_stats",
    "fix_deck",
    "game_schema",
    "generate_cards",
    "list_games",
    "render_cards",
    "simulate_matches",
    "validate_deck",
]

PathLike = str | os.PathLike[str]


class ReadOptions(TypedDict, total=False):
    """How files of cards are read: the same as --game, --pool, --choose, --set and --sheet."""

    game: PathLike | None
    pools: PathLike | Iterable[PathLike]
    choices: Mapping[str, object]
    settings: Mapping[str, object]
    sheet: str | None


def _paths(paths: PathLike | Iterable[PathLike]) -> list[str]:
    return [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def _loader(
    pool_only: bool = False, /, game: PathLike | None = None, pools: PathLike | Iterable[PathLike] = (), **others: Any
) -> Loader:
    return Loader(os.fspath(game) if game else None, _paths(pools), pool_only=pool_only, **others)


def list_games() -> list[str]:
    """The ids of the built-in games."""
    return list(built_in_games())


def game_schema(game: PathLike, *, settings: Mapping[str, object] | None = None) -> dict[str, Any]:
    """The JSON Schema for a game's deck files."""
    return deck_schema(load_ruleset(os.fspath(game), settings))


def validate_deck(
    file: PathLike, *, as_pool: bool = False, pool_only: bool = False, **options: Unpack[ReadOptions]
) -> Verdict:
    """Whatever is wrong in the file is in the verdict. Raises DeckwrightError if it cannot be judged at all."""
    try:
        return judge(Scope(_loader(pool_only, **options).deck(os.fspath(file))), as_pool)
    except CardsError as error:
        return Verdict(os.fspath(file), None, error.findings)


def deck_costs(
    file: PathLike, *, as_pool: bool = False, formula: str | None = None, **options: Unpack[ReadOptions]
) -> CostReport:
    """Raises CardsError if a card cannot be read. A broken rule is only listed in the report."""
    return draft_costs(Scope(_loader(**options).draft(os.fspath(file))), as_pool, formula)


def card_cost(
    game: PathLike, fields: Mapping[str, object], *, settings: Mapping[str, object] | None = None
) -> CardCost:
    """The cost of one card, given its fields. Raises CardsError if they cannot be read."""
    deck = Loader(os.fspath(game), settings=settings).deck_from(TypedCard(list(fields.items())))
    return draft_costs(Scope(deck), as_pool=True).cards[0]


def render_cards(
    files: PathLike | Iterable[PathLike],
    output: PathLike,
    *,
    to: Literal["png", "tts"] | None = None,
    paper: str = "a4",
    size: str = "standard",
    gap: float = 0,
    bleed: float = 0,
    backs: Literal["none", "long-edge", "short-edge", "fold"] = "none",
    back_offset: tuple[float, float] = (0, 0),
    calibration: bool = False,
    unique: bool = False,
    as_pool: bool = False,
    only: str | Iterable[str] = (),
    where: str | None = None,
    changed_since: PathLike | None = None,
    ink_saver: bool = False,
    template: PathLike | None = None,
    engine: Literal["auto", "browser"] = "auto",
    base_url: str | None = None,
    **options: Unpack[ReadOptions],
) -> RenderReport:
    """Each keyword is the flag of the same name. Raises CardsError if a card cannot be read."""
    printing = PrintOptions(
        paper=paper,
        size=size,
        gap=gap,
        bleed=bleed,
        backs=backs,
        back_offset=back_offset,
        calibration=calibration,
        unique=unique,
        only=_paths(only),
        where=where,
        ink_saver=ink_saver,
        template=Path(template) if template else None,
        engine=engine,
        base_url=base_url,
    )
    earlier = os.fspath(changed_since) if changed_since else None
    order = place_order(_loader(**options), _paths(files), Path(output), to, printing, earlier)
    order.as_pool = as_pool
    return deliver(order, make(order))


def build_deck(
    output: PathLike | None = None,
    *,
    maximize: str | None = None,
    minimize: str | None = None,
    against: PathLike | None = None,
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    where: str | None = None,
    seed: int = 0,
    time_limit: float = 30,
    force: bool = False,
    **options: Unpack[ReadOptions],
) -> BuildReport:
    """Builds a legal deck for `game`, and saves it if given an `output`. Raises CardsError if none exists."""
    request = Request(maximize, minimize, _paths(include), _paths(exclude), where, seed, time_limit)
    loader, path = _loader(**options), Path(output) if output else None
    return (
        build_against(loader, os.fspath(against), request, path, force)
        if against
        else build_job(loader, request, path, force)
    )


def fix_deck(
    file: PathLike,
    output: PathLike | None = None,
    *,
    time_limit: float = 30,
    force: bool = False,
    **options: Unpack[ReadOptions],
) -> FixReport:
    """The fewest changes that make a deck legal. Raises CardsError if none do, or if a card cannot be read."""
    return fix_job(_loader(**options), os.fspath(file), Path(output) if output else None, force, time_limit)


def generate_cards(
    game: PathLike,
    output: PathLike | None = None,
    *,
    cost: int | Fraction | None = None,
    count: int = 1,
    seed: int = 0,
    fields: Mapping[str, object] | None = None,
    choices: Mapping[str, object] | None = None,
    settings: Mapping[str, object] | None = None,
    force: bool = False,
) -> list[DeckLine]:
    """Invents legal cards, each with the given `fields`. Raises CardsError if no card has that cost."""
    loader, given = Loader(os.fspath(game), choices=choices, settings=settings), list((fields or {}).items())
    return generate_job(loader, cost, count, seed, given, Path(output) if output else None, force).cards


def deck_stats(
    file: PathLike,
    *,
    as_pool: bool = False,
    odds: str | None = None,
    draws: int | None = None,
    at_least: int = 1,
    report: PathLike | None = None,
    **options: Unpack[ReadOptions],
) -> StatsReport:
    """The cost curve, breakdowns, outclassed cards and draw odds. `report` is an HTML file to write as well."""
    deck = _loader(**options).draft(os.fspath(file))
    stats = analyse(Scope(deck), as_pool, odds, draws, at_least)
    if report:
        save_stats_page(Path(report), deck, stats)
    return stats


def simulate_matches(
    files: Iterable[PathLike],
    *,
    games: int = 1000,
    seed: int = 0,
    exact: bool = False,
    bots: Iterable[str] = (),
    allow_illegal: bool = False,
    log: PathLike | None = None,
    report: PathLike | None = None,
    executor: Executor | None = None,
    **options: Unpack[ReadOptions],
) -> SimulationReport:
    """Plays `games` matches for each pair of decks: on `executor` if there is one, and else in this thread."""
    study = Study(
        games, seed, exact, list(bots), allow_illegal, Path(log) if log else None, Path(report) if report else None
    )
    return run_study(_loader(**options), _paths(files), study, executor)
