"""Matches."""

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import Unpack

from deckwright.api.options import PathLike, ReadOptions, loader_for, optional_path, texts
from deckwright.jobs.simulate import SimulationReport, SimulationRequest, simulate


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
    force: bool = False,
    **options: Unpack[ReadOptions],
) -> SimulationReport:
    """Plays `games` matches for each pair of decks: on `executor` if there is one, and else in this thread."""
    request = SimulationRequest(
        games=games,
        seed=seed,
        exact=exact,
        bots=list(bots),
        allow_illegal=allow_illegal,
        log=optional_path(log),
        report=optional_path(report),
        executor=executor,
        force=force,
    )
    loader = loader_for(**options)
    return simulate(loader, texts(files), request).saved(loader.workspace)
