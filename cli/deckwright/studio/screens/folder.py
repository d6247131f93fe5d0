"""The folder's files, how each is read, and new ones."""

from typing import Any

from deckwright.files.paths import real_path
from deckwright.jobs.describe import built_in_games
from deckwright.jobs.editing import folder as job
from deckwright.model import limits
from deckwright.model.ruleset import MAIN
from deckwright.studio.options import for_the_page
from deckwright.studio.screens.start import has_several_sources
from deckwright.studio.session import ReadAs, Session


def folder(session: Session) -> dict[str, Any]:
    contents, drafted = session.contents, {*session.drafts.unsaved(), *session.drafts.waiting}
    files = [
        {
            "name": name,
            "isPool": session.is_named_as_pool(name),
            "hasDraft": real_path(session.folder / name) in drafted,
        }
        for name in contents.cards
    ]
    return {
        "name": real_path(session.folder).name,
        "files": files,
        "games": [*contents.rulesets, *built_in_games()],
        "hasGame": bool(contents.rulesets),
        "hasSeveralSources": has_several_sources(session),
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
            "seats": list(allowed := ruleset.spec.seats.allowed),
            "usualSeats": next(each for each in (session.seats, 2, allowed[0]) if each in allowed),
            "sharesItsDeck": MAIN in ruleset.shared_sections,
            "isPool": opened.is_pool,
            "isWorkbook": opened.is_workbook,
            "readAs": session.reading_of(file),
            "problems": opened.problems[: limits.SHOWN_FINDINGS],
            "notes": list(filter(None, map(for_the_page, [*deck.notes, *opened.catalogue.shelf.notes]))),
        }


def read_as(session: Session, file: str, reading: ReadAs) -> None:
    session.read_as(file, reading)


def add_deck(session: Session, file: str, name: str) -> str:
    with session.opened(file) as opened:
        is_pool = opened.is_pool or opened.is_workbook
        return session.add(job.empty_deck(opened.loader, opened.deck, is_pool, name.strip() or "New deck"))


CALLS = (folder, overview, read_as, add_deck)
