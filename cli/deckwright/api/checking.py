"""Verdicts and statistics."""

import os
from collections.abc import Iterable
from typing import Unpack

from deckwright.api.options import PathLike, ReadOptions, loader_for, optional_path, texts
from deckwright.jobs.stats import StatsReport, StatsRequest, stats
from deckwright.jobs.validate import Verdict, validate, validate_all
from deckwright.model.finding import DeckwrightError


def validate_deck(
    file: PathLike, *, as_pool: bool = False, pool_only: bool = False, **options: Unpack[ReadOptions]
) -> Verdict:
    """Whatever is wrong in the file is in the verdict. Raises DeckwrightError if it cannot be judged at all."""
    return validate(loader_for(pool_only=pool_only, **options), os.fspath(file), as_pool)


def validate_decks(
    files: PathLike | Iterable[PathLike],
    *,
    as_pool: bool = False,
    pool_only: bool = False,
    **options: Unpack[ReadOptions],
) -> list[Verdict]:
    """A verdict for each file and each tab of a deck's workbook; for a folder, on its cards and on each deck."""
    loader = loader_for(pool_only=pool_only, **options)
    outcomes = [outcome for name in texts(files) for outcome in validate_all(loader, name, as_pool)]
    if refusals := [found for verdict, is_refused in outcomes if is_refused for found in verdict.findings]:
        raise DeckwrightError(*refusals)
    return [outcome.verdict for outcome in outcomes]


def deck_stats(
    file: PathLike,
    *,
    as_pool: bool = False,
    odds: str | None = None,
    draws: int | None = None,
    at_least: int = 1,
    report: PathLike | None = None,
    force: bool = False,
    **options: Unpack[ReadOptions],
) -> StatsReport:
    """The cost curve, breakdowns, outclassed cards and draw odds. `report` is an HTML file to write as well."""
    request = StatsRequest(
        as_pool=as_pool, odds=odds, draws=draws, at_least=at_least, report=optional_path(report), force=force
    )
    loader = loader_for(**options)
    return stats(loader, os.fspath(file), request).saved(loader.workspace)
