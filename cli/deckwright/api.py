"""The Python API. Each function does the job of one command, and returns what that command would print."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack

from deckwright.checks.costs import CardCost, CostReport
from deckwright.checks.drafts import draft_costs
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import Verdict, judge
from deckwright.load.deck_schema import deck_schema
from deckwright.load.formats.typed_card import TypedCard
from deckwright.load.loader import Loader
from deckwright.load.ruleset.documents import built_in_games
from deckwright.load.ruleset.reader import load_ruleset
from deckwright.model.finding import CardsError, DeckwrightError, Finding
from deckwright.render.job import RenderReport, deliver, make, place_order
from deckwright.render.options import PrintOptions

__all__ = ["CardCost", "CardsError", "CostReport", "DeckwrightError", "Finding", "RenderReport", "Verdict"]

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
    pool_only: bool = False,
    /,
    game: PathLike | None = None,
    pools: PathLike | Iterable[PathLike] = (),
    **others: Any,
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


def deck_costs(file: PathLike, *, formula: str | None = None, **options: Unpack[ReadOptions]) -> CostReport:
    """Raises CardsError if a card cannot be read. A broken rule is only listed in the report."""
    return draft_costs(Scope(_loader(**options).draft(os.fspath(file))), formula=formula)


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
    return deliver(order, make(order))
