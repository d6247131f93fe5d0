"""What cards cost."""

import os
from collections.abc import Iterable, Mapping
from typing import Unpack

from deckwright.api.options import PathLike, ReadOptions, loader_for, optional_path, texts
from deckwright.jobs.cost import CardCost, CostReport, CostRequest, cost, typed_card


def deck_costs(
    file: PathLike,
    *,
    as_pool: bool = False,
    formula: str | None = None,
    compare: bool = False,
    where: str | None = None,
    fit: bool = False,
    target: str | None = None,
    by: str | None = None,
    using: str | Iterable[str] = (),
    terms: int | None = None,
    output: PathLike | None = None,
    report: PathLike | None = None,
    force: bool = False,
    keep: bool = False,
    like: str | Mapping[str, object] | None = None,
    **options: Unpack[ReadOptions],
) -> CostReport:
    """Raises CardsError if a card cannot be read. A broken rule is only listed in the report.

    `output` is the table if it ends in .csv and, with `fit`, a ruleset if it ends in .yaml. `like` is a card's
    name, or the fields of a new card.
    """
    request = CostRequest(
        as_pool=as_pool,
        formula=formula,
        compare=compare,
        where=where,
        fit=fit,
        target=target,
        by=by,
        using=texts(using),
        terms=terms,
        keep=keep,
        like=list(like.items()) if isinstance(like, Mapping) else like,
        output=optional_path(output),
        report=optional_path(report),
        force=force,
    )
    loader = loader_for(**options)
    return cost(loader, os.fspath(file), request).saved(loader.workspace)


def card_cost(
    game: PathLike, fields: Mapping[str, object], *, settings: Mapping[str, object] | None = None
) -> CardCost:
    """The cost of one card, given its fields. Raises CardsError if they cannot be read."""
    loader = loader_for(game, settings=settings)
    return cost(loader, typed_card(loader, list(fields.items())), CostRequest(as_pool=True)).report.cards[0]
