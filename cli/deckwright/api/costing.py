"""What cards cost."""

import os
from collections.abc import Mapping
from typing import Unpack

from deckwright.api.options import PathLike, ReadOptions, loader_for
from deckwright.jobs.cost import CardCost, CostReport, CostRequest, cost, typed_card


def deck_costs(
    file: PathLike,
    *,
    as_pool: bool = False,
    formula: str | None = None,
    compare: bool = False,
    **options: Unpack[ReadOptions],
) -> CostReport:
    """Raises CardsError if a card cannot be read. A broken rule is only listed in the report."""
    loader, request = loader_for(**options), CostRequest(as_pool=as_pool, formula=formula, compare=compare)
    return cost(loader, os.fspath(file), request).saved(loader.workspace)


def card_cost(
    game: PathLike, fields: Mapping[str, object], *, settings: Mapping[str, object] | None = None
) -> CardCost:
    """The cost of one card, given its fields. Raises CardsError if they cannot be read."""
    loader = loader_for(game, settings=settings)
    return cost(loader, typed_card(loader, list(fields.items())), CostRequest(as_pool=True)).report.cards[0]
