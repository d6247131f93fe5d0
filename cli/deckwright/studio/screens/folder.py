"""What every screen needs: the folder's files, how each is read, and the slow jobs that have been started."""

from typing import Any

from deckwright.files.paths import real_path
from deckwright.jobs.describe import built_in_games
from deckwright.jobs.editing import new_files
from deckwright.jobs.editing.folder import ReadAs, likeliest_file, sources_in
from deckwright.model import limits
from deckwright.model.ruleset import MAIN
from deckwright.studio.options import notes_for_the_page
from deckwright.studio.session import WHOLE_GAME, Session


def folder(session: Session) -> dict[str, Any]:
    contents, drafted = session.contents, {*session.drafts.unsaved(), *session.drafts.waiting}
    sources = sources_in(session.folder, contents, workspace := session.workspace())
    gone = ((session.name_of(ruleset), path) for path, ruleset in sources.items() if not workspace.exists(path))
    files = [
        {
            "name": name,
            "isPool": session.is_named_as_pool(name),
            "isSource": real_path(session.folder / name) in sources,
            "hasDraft": real_path(session.folder / name) in drafted,
        }
        for name in contents.cards
    ]
    return {
        "name": real_path(session.folder).name,
        "files": files,
        "games": [*contents.rulesets, *built_in_games()],
        "hasGame": bool(contents.rulesets),
        "hasSeveralSources": len(contents.rulesets) == 1 and len(sources) > 1,
        "missing": [(ruleset, session.name_of(path)) for ruleset, path in gone if ruleset in contents.rulesets],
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
            "notes": notes_for_the_page([*deck.notes, *opened.catalogue.index.notes]),
        }


def read_as(session: Session, file: str, reading: ReadAs) -> None:
    session.read_as(file, reading)


def add_deck(session: Session, file: str, name: str) -> str:
    with session.opened(file) as opened:
        is_pool = opened.is_pool or opened.is_workbook
        return session.add(new_files.empty_deck(opened.loader, opened.deck, is_pool, name.strip() or "New deck"))


def job_outcome(session: Session, name: str, file: str) -> dict[str, Any]:
    return session.tasks.outcome(name, file)


def stop_job(session: Session, name: str, file: str) -> None:
    session.tasks.stop(name, file)


def first_file(session: Session) -> str | None:
    if not session.first_file and folder(session)["hasSeveralSources"]:
        return WHOLE_GAME
    return session.first_file or likeliest_file(session.folder, session.contents, session.workspace())
