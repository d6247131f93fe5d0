"""Cards that are too strong or too weak."""

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import Unpack

from deckwright.api.options import PathLike, PlayOptions, loader_for, optional_path, texts
from deckwright.jobs.balance import BalanceReport, BalanceRequest, balance
from deckwright.jobs.simulate import EFFORT


def balance_cards(
    files: PathLike | Iterable[PathLike],
    *,
    games: int | None = None,
    seed: int = 0,
    bots: str = "bot",
    effort: int = EFFORT,
    report: PathLike | None = None,
    executor: Executor | None = None,
    force: bool = False,
    seats: int | None = None,
    **options: Unpack[PlayOptions],
) -> BalanceReport:
    """Measures each card in a randomised experiment: on `executor` if there is one, else in this thread."""
    request = BalanceRequest(
        games=games,
        seats=seats,
        seed=seed,
        bots=bots,
        effort=effort,
        report=optional_path(report),
        executor=executor,
        force=force,
    )
    loader = loader_for(**options)
    return balance(loader, texts(files), request).saved(loader.workspace)
