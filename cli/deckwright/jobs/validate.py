"""Whether a deck is legal, or all of a game's folder is in order."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deckwright.checks.scope import Scope
from deckwright.checks.verdict import Verdict as Verdict
from deckwright.checks.verdict import judge
from deckwright.load.game_folder import GameFolder
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.load.named_files import entries_for, files_of
from deckwright.model.finding import CardsError, DeckwrightError
from deckwright.model.names import listed


class FileVerdict(NamedTuple):
    verdict: Verdict
    # True if the file could not be judged at all, for the reasons in the verdict.
    is_refused: bool = False


def validate(loader: Loader, deck: DeckOrFile, as_pool: bool = False) -> Verdict:
    """Whatever is wrong in the file is in the verdict. Raises DeckwrightError if it cannot be judged at all."""
    try:
        return judge(Scope(loader.pool(deck) if as_pool else loader.deck(deck)), as_pool)
    except CardsError as error:
        return Verdict(deck if isinstance(deck, str) else deck.file, None, error.findings)


def validate_all(loader: Loader, name: str, as_pool: bool = False) -> Iterator[FileVerdict]:
    """Each tab of a deck's workbook; or of a folder, the rulesets, the cards and every deck."""
    if not loader.is_folder(name):
        yield from _file(loader, name, as_pool)
        return
    try:
        yield from _folder(loader, loader.folder(name), as_pool)
    except DeckwrightError as error:
        yield _failed(name, error)


def _failed(name: str, error: DeckwrightError) -> FileVerdict:
    return FileVerdict(Verdict(name, None, error.findings), not isinstance(error, CardsError))


def _file(loader: Loader, name: str, as_pool: bool) -> list[FileVerdict]:
    try:
        decks = [loader.pool(name)] if as_pool else loader.decks(name)
    except DeckwrightError as error:
        return [_failed(name, error)]
    if len(decks) > 1:
        decks = [replace(deck, file=f"{deck.file}#{deck.at.source.tab}") for deck in decks]
    elif name.endswith(f"#{decks[0].at.source.tab}"):
        decks = [replace(decks[0], file=name)]
    return [FileVerdict(judge(Scope(deck), as_pool)) for deck in decks]


def _folder(loader: Loader, folder: GameFolder, as_pool: bool) -> Iterator[FileVerdict]:
    loader = loader.within(folder)
    for name in folder.rulesets:
        try:
            replace(loader, settings={}).ruleset(name)
        except DeckwrightError as error:
            yield _failed(name, error)
    sources = loader.sources()
    # Where no ruleset lists them, each pool may be of a game of its own.
    cards = loader.game_cards(folder.path) if sources and not (loader.folder_cards and folder.named_pools) else None
    others = [name for name in folder.files if not (cards and entries_for(loader.workspace, name, sources))]
    pools = [name for name in others if name in folder.named_pools]
    decks = [name for name in others if folder.is_deck(name, cards)]
    decks += [tab for name, _ in files_of(sources) for tab in folder.deck_tabs(name, cards)] if cards else []
    if not (cards or pools or decks):
        raise folder.no_cards()
    skipped = [name for name in others if name not in (*pools, *decks)]

    outcomes = [FileVerdict(judge(Scope(cards)))] if cards else []
    for name in pools:
        outcomes += _file(replace(loader, folder_game=folder.game_of_pool(name) or loader.folder_game), name, True)
    for name in decks:
        judged = _file(loader, name, as_pool)
        if cards and _is_notes(folder, name, judged[0].verdict):
            skipped.append(name)
        else:
            outcomes += judged
    notes = _skipped(folder, skipped)
    said: set[str] = set()
    for verdict, is_refused in outcomes:
        news = [note for note in [*verdict.notes, *notes] if note not in said]
        said.update(news)
        yield FileVerdict(replace(verdict, notes=news), is_refused)


def _is_notes(folder: GameFolder, name: str, verdict: Verdict) -> bool:
    unknown = sum(finding.rule == "unknown-card" for finding in verdict.findings)
    return 0 < verdict.different_cards <= unknown and folder.may_be_notes(name)


def _skipped(folder: GameFolder, names: list[str]) -> list[str]:
    names, misnamed = [name for name in names if not folder.is_glossary(name)], folder.contents.misnamed
    return [
        *[f"Not checked, as neither the game's cards nor a deck: {listed(names)}."] * bool(names),
        *[f"Not checked, as the name is not Unicode: {listed(misnamed)}."] * bool(misnamed),
    ]


def decks_of(loader: Loader, path: Path) -> list[Verdict]:
    """Just the decks of a folder. One that cannot be read has the reason in its verdict."""
    folder = loader.folder(path)
    with suppress(DeckwrightError):
        loader = replace(loader, folder_game=folder.ruleset())
        loader = loader.within(folder)
    sources = loader.sources()
    others = (name for name in folder.files if not entries_for(loader.workspace, name, sources))
    judged = ((name, each.verdict) for name in others if folder.is_deck(name) for each in _file(loader, name, False))
    return [verdict for name, verdict in judged if not (sources and _is_notes(folder, name, verdict))]
