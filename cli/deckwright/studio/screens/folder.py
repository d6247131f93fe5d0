"""The folder's files, how each is read, and new ones."""

from pathlib import Path
from typing import Any

from pydantic import Base64Bytes

from deckwright.files.drafts import keep_draft, kept_draft
from deckwright.files.paths import real_path
from deckwright.files.workspace import Workspace
from deckwright.jobs.describe import built_in_games, describe
from deckwright.jobs.editing import folder as job
from deckwright.jobs.result import Result
from deckwright.load.loader import Loader
from deckwright.model import limits
from deckwright.model.finding import usage_error
from deckwright.model.names import quote
from deckwright.studio.screens.cards import in_brief
from deckwright.studio.session import ReadAs, Session


def folder(session: Session) -> dict[str, Any]:
    contents = session.contents
    files = [
        {"name": name, "isPool": session.is_named_as_pool(name), "hasDraft": bool(kept_draft(session.folder / name))}
        for name in contents.cards
    ]
    return {
        "name": real_path(session.folder).name,
        "files": files,
        "first": session.likeliest_file(),
        "games": [*contents.rulesets, *built_in_games()],
        "news": session.news.number,
    }


def overview(session: Session, file: str) -> dict[str, Any]:
    """What every screen needs to know of a file."""
    with session.opened(file) as opened:
        deck, ruleset = opened.deck, opened.deck.ruleset
        return {
            "title": deck.title,
            "game": ruleset.title,
            "isGuessed": ruleset.is_inferred,
            "hasEngine": bool(ruleset.spec.engine or opened.loader.engine_file),
            "hasAids": bool(ruleset.spec.aids),
            "isPool": opened.is_pool,
            "isWorkbook": opened.is_workbook,
            "hasUnreadTabs": bool(getattr(deck.at.source, "sheet_hint", "")) and not opened.loader.all_sheets,
            "readAs": session.readings.get(file, ReadAs()),
            "problems": opened.problems[: limits.SHOWN_FINDINGS],
            "notes": [*deck.notes, *opened.catalogue.shelf.notes],
        }


def read_as(session: Session, file: str, reading: ReadAs) -> None:
    session.read_as(file, reading)


def starters(session: Session) -> list[dict[str, Any]]:
    games = (describe(Loader(), game) for game in built_in_games())
    return [{"id": game.id, "title": game.title, "description": game.description} for game in games]


def starter_cards(session: Session, game: str) -> dict[str, Any]:
    """A few cards to know a game by."""
    _check_built_in(game)
    with session.opened(file := session.show_starter(job.starter_files(game)[0]), to_draw=True) as opened:
        cards = list(opened.deck.copies())
        return {"file": file, "cards": [in_brief(opened.catalogue, cards[at]) for at in (-1, len(cards) // 2, 0)]}


def _check_built_in(game: str) -> None:
    if game not in built_in_games():
        raise usage_error(f"There is no game called {quote(game)}.")


def _added(session: Session, result: Result[Path]) -> str:
    name = session.name_of(result.saved(Workspace()))
    session.list_files()
    if name not in session.contents.cards:
        session.contents.cards.append(name)
    return name


def add_starter(session: Session, game: str) -> str:
    _check_built_in(game)
    return _added(session, job.starter(session.folder, game))


def add_file(session: Session, name: str, data: Base64Bytes) -> str:
    return _added(session, job.dropped_file(session.folder, name, data))


def add_deck(session: Session, file: str, name: str) -> str:
    with session.opened(file) as opened:
        is_pool = opened.is_pool or opened.is_workbook
        return _added(session, job.empty_deck(opened.loader, opened.deck, is_pool, name.strip() or "New deck"))


def save_a_copy(session: Session, file: str) -> str:
    """The draft becomes a file of its own, even one that cannot be read any more."""
    slot = session.slot(file)
    with slot.lock:
        name = _added(session, job.copy_of_draft(slot.path))
        keep_draft(slot.path, None)
        slot.loader.workspace.lift(slot.path)
        slot.file = None
    return name


CALLS = (save_a_copy, folder, overview, read_as, starters, starter_cards, add_starter, add_file, add_deck)
