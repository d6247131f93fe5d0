"""The folder's files, how each is read, and new ones."""

from typing import Any

from deckwright.files.drafts import keep_draft, kept_draft
from deckwright.files.paths import real_path
from deckwright.jobs.describe import built_in_games
from deckwright.jobs.editing import folder as job
from deckwright.model import limits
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


def add_deck(session: Session, file: str, name: str) -> str:
    with session.opened(file) as opened:
        is_pool = opened.is_pool or opened.is_workbook
        return session.add(job.empty_deck(opened.loader, opened.deck, is_pool, name.strip() or "New deck"))


def save_a_copy(session: Session, file: str) -> str:
    """The draft becomes a file of its own, even one that cannot be read any more."""
    slot = session.slot(file)
    with slot.lock:
        name = session.add(job.copy_of_draft(slot.path))
        keep_draft(slot.path, None)
        slot.loader.workspace.lift(slot.path)
        slot.file = None
    return name


CALLS = (save_a_copy, folder, overview, read_as, add_deck)
