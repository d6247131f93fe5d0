"""Matches."""

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import Unpack

from deckwright.api.options import PathLike, PlayOptions, ReadOptions, loader_for, optional_path, texts
from deckwright.jobs import check_engine as checking
from deckwright.jobs.simulate import EFFORT, SimulationReport, SimulationRequest, simulate


def check_engine(engine_file: PathLike, **options: Unpack[ReadOptions]) -> checking.EngineReport:
    """Runs a game's own code, and checks that its matches end, replay, clone and keep their secrets."""
    return checking.check_engine(loader_for(engine_file=engine_file, **options))


def simulate_matches(
    files: Iterable[PathLike],
    *,
    games: int = 1000,
    seed: int = 0,
    exact: bool = False,
    bots: Iterable[str] = (),
    effort: int = EFFORT,
    allow_illegal: bool = False,
    log: PathLike | None = None,
    report: PathLike | None = None,
    executor: Executor | None = None,
    force: bool = False,
    seats: int | None = None,
    **options: Unpack[PlayOptions],
) -> SimulationReport:
    """Plays `games` matches for each line-up: on `executor` if there is one, and else in this thread."""
    request = SimulationRequest(
        games=games,
        seats=seats,
        seed=seed,
        exact=exact,
        bots=[bots] if isinstance(bots, str) else list(bots),
        effort=effort,
        allow_illegal=allow_illegal,
        log=optional_path(log),
        report=optional_path(report),
        executor=executor,
        force=force,
    )
    loader = loader_for(**options)
    return simulate(loader, texts(files), request).saved(loader.workspace)
