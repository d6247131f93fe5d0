"""Decks and cards made from the rules."""

import os
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Unpack

from deckwright.api.options import PathLike, PlayOptions, ReadOptions, loader_for, optional_path, optional_text, texts
from deckwright.jobs.build import BuildReport, BuildRequest, DeckLine, build
from deckwright.jobs.fix import FixReport, FixRequest, fix
from deckwright.jobs.generate import GenerateRequest, generate


class GeneratedCards(list[DeckLine]):
    """A list that also has the job's `notes` and `seed`."""

    notes: list[str]
    seed: int | None

    def __init__(self, report: BuildReport) -> None:
        super().__init__(report.cards)
        self._report = report
        self.notes, self.seed = report.notes, report.seed

    def to_json(self) -> dict[str, Any]:
        return self._report.to_json()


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
    owned: bool = False,
    strongest: bool = False,
    **options: Unpack[PlayOptions],
) -> BuildReport:
    """Builds a legal deck for `game`, and saves it if given an `output`. Raises CardsError if none exists."""
    request = BuildRequest(
        output=optional_path(output),
        maximize=maximize,
        minimize=minimize,
        against=optional_text(against),
        strongest=strongest,
        include=texts(include),
        exclude=texts(exclude),
        where=where,
        owned=owned,
        seed=seed,
        time_limit=time_limit,
        force=force,
    )
    loader = loader_for(**options)
    return build(loader, request).saved(loader.workspace)


def fix_deck(
    file: PathLike,
    output: PathLike | None = None,
    *,
    time_limit: float = 30,
    force: bool = False,
    owned: bool = False,
    **options: Unpack[ReadOptions],
) -> FixReport:
    """The fewest changes that make a deck legal. Raises CardsError if none do, or if a card cannot be read."""
    loader = loader_for(**options)
    request = FixRequest(output=optional_path(output), time_limit=time_limit, force=force, owned=owned)
    return fix(loader, os.fspath(file), request).saved(loader.workspace)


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
) -> GeneratedCards:
    """Invents legal cards, each with the given `fields`. Raises CardsError if no card has that cost."""
    loader, given = loader_for(game, (), choices, settings), list((fields or {}).items())
    request = GenerateRequest(
        output=optional_path(output), cost=cost, count=count, seed=seed, fields=given, force=force
    )
    return GeneratedCards(generate(loader, request).saved(loader.workspace))
