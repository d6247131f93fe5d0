"""Getting cards into the folder."""

from typing import Any

from pydantic import Base64Bytes

from deckwright.jobs.describe import built_in_games, describe
from deckwright.jobs.editing import new_files
from deckwright.jobs.editing.new_files import Stat, new_game
from deckwright.load.loader import Loader
from deckwright.model.finding import usage_error
from deckwright.model.names import quote
from deckwright.studio.replies import in_brief
from deckwright.studio.session import Session


def starters(session: Session) -> list[dict[str, Any]]:
    games = (describe(Loader(), game) for game in built_in_games())
    return [{"id": game.id, "title": game.title, "description": game.description} for game in games]


def starter_cards(session: Session, game: str) -> dict[str, Any]:
    """A few cards to know a game by."""
    _check_built_in(game)
    with session.opened(file := session.show_starter(new_files.starter_files(game)[0]), to_draw=True) as opened:
        cards = list(opened.deck.copies())
        return {"file": file, "cards": [in_brief(opened.catalogue, cards[at]) for at in (-1, len(cards) // 2, 0)]}


def _check_built_in(game: str) -> None:
    if game not in built_in_games():
        raise usage_error(f"There is no game called {quote(game)}.")


def add_starter(session: Session, game: str, is_empty: bool = False) -> str:
    _check_built_in(game)
    return session.add(new_files.starter(session.folder, game, is_empty))


def add_file(session: Session, name: str, data: Base64Bytes) -> str:
    return session.add(new_files.dropped_file(session.folder, name, data))


def add_game(session: Session, title: str, stats: list[Stat]) -> str:
    """Gives the name of its sheet of cards."""
    with session.editing():
        session.list_files()
        if session.contents.rulesets:
            raise usage_error(f"This folder has a game already: {session.contents.rulesets[0]}.", "Use another folder.")
        return session.add(new_game(session.folder, title, stats))
