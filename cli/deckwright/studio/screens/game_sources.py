"""The Game screen's Sources."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from deckwright.files.paths import real_path
from deckwright.files.saving import Destination
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing.catalogue import Query
from deckwright.jobs.editing.folder import free_path
from deckwright.jobs.editing.revision import Revision
from deckwright.jobs.editing.sources import Sources, plain_link
from deckwright.jobs.pull import PullReport, PullRequest, pull
from deckwright.jobs.result import Result
from deckwright.model import limits
from deckwright.model.finding import DeckwrightError, usage_error
from deckwright.model.names import quote
from deckwright.model.ruleset import Shape
from deckwright.studio.screens.game import cards_file, change_ruleset, check_saved, ruleset_path, written
from deckwright.studio.session import WHOLE_GAME, Session
from deckwright.studio.tasks import Job


def _sources(session: Session, file: str) -> Sources:
    with session.opened(file) as opened:
        return Sources(ruleset_path(session, file), opened.deck.ruleset, Revision(written(session, file)))


def _entry(session: Session, sources: Sources, name: str, nth: int) -> dict[str, Any]:
    """A workbook may have several."""
    if not 0 <= nth < len(entries := sources.of_file(session.folder / name)):
        raise usage_error(f"{name} is no longer among the game's files.")
    return entries[nth]


def game_sources(session: Session, file: str) -> dict[str, Any]:
    with session.opened(cards_file(session, file)) as opened:
        sources, cards = _sources(session, file), opened.catalogue.find(Query())
        ticked = [
            {
                "name": session.name_of(sources.path(entry)),
                "nth": sources.of_file(sources.path(entry)).index(entry),
                "said": {key: entry.get(key) for key in ("shape", "encoding", "from")} | {"sheets": "sheets" in entry},
                "reading": sources.reading(entry, cards, opened.loader.workspace),
            }
            for entry in sources.entries
        ]
        others = [name for name in session.contents.cards if not sources.of_file(session.folder / name)]
        return {"ticked": ticked, "others": others}


def tick_source(session: Session, file: str, name: str) -> None:
    with session.lock:
        sources = _sources(session, file)
        sources.add(session.slot(name).path)
        change_ruleset(session, file, f"adding the cards of {name}", sources.values)


def untick_source(session: Session, file: str, name: str, nth: int = 0) -> str:
    """Gives the file by which the game goes from now on."""
    with session.opened(file) as opened:
        sources = _sources(session, file)
        sources.remove(_entry(session, sources, name, nth))
        left = [session.name_of(sources.path(entry)) for entry in sources.entries]
        ruleset = opened.deck.ruleset
        if not left and (ruleset.is_inferred or ruleset.has_guessed_fields or file == WHOLE_GAME):
            raise usage_error(f"{name} is the game's only file of cards.", "First tick the one that takes its place.")
        if file == name and left and name not in left:
            file = next((each for each in left if each in session.contents.cards), WHOLE_GAME)
        change_ruleset(session, file, f"leaving out the cards of {name}", sources.values)
        return file


def read_source_as(
    session: Session,
    file: str,
    name: str,
    key: Literal["sheets", "shape", "encoding", "from"],
    value: list[str] | Shape | str | None,
    nth: int = 0,
) -> None:
    """None leaves it to be guessed."""
    if value == []:
        raise usage_error("At least one tab must be read.", "To read none, untick the file.")
    with session.lock:
        sources = _sources(session, file)
        entry = _entry(session, sources, name, nth)
        check_saved(session, [] if key == "from" else [str(sources.path(entry))])
        sources.change(entry, key, value)
        change_ruleset(session, file, f"the {'link' if key == 'from' else 'reading'} of {name}", sources.values)


def pull_sheet(session: Session, file: str, link: str, force: bool = False) -> Job:
    """Refreshes the source that has the link, or else adds one. `file` is empty in a folder that has no cards yet."""
    link, loader = plain_link(link), replace(session.loader, workspace=session.workspace())
    is_listed = bool(file and _sources(session, file).of_link(link))
    if is_listed:
        loader = replace(loader, game=str(ruleset_path(session, file)))

    def reply(result: Result[PullReport]) -> dict[str, Any]:
        files = {destination.path: bytes(data) for destination, data in result.files.items()}
        with session.editing():
            if is_listed:
                session.drafts.replace(files)
                session.read_again()
            name = session.name_of(next(iter(files))) if is_listed else _add(session, file, link, *files.popitem())
        changes = result.report.changes if is_listed else []
        return {
            "name": name,
            "isNew": not is_listed,
            "changes": changes[: limits.SHOWN_FINDINGS],
            "changed": len(changes),
        }

    # A new sheet is saved under a free name, so nothing is in its way.
    request = PullRequest(link=link, folder=session.folder, force=force or not is_listed)
    return Job(
        partial(pull, loader, request),
        reply,
        title="Google Sheet",
        file=file,
        home="game?part=sources" if file else "start",
    )


def _add(session: Session, file: str, link: str, path: Path, data: bytes) -> str:
    """A copy that is there already, byte for byte, is used as it is."""
    workspace = Workspace()
    if workspace.start_of(path, len(data) + 1) != data:
        session.add(Result(path := free_path(workspace, path), {Destination(path): data}))
    name = session.name_of(real_path(path))
    try:
        sources = _sources(session, file or name)
        sources.change(sources.add(path), "from", link)
        change_ruleset(session, file or name, f"adding the cards of {name}", sources.values)
    except DeckwrightError as error:
        problem = usage_error(f"The sheet is saved as {quote(name)}, but cannot be read as this game's cards.")
        raise DeckwrightError(*problem.findings, *error.findings) from None
    return name


CALLS = (game_sources, tick_source, untick_source, read_source_as, pull_sheet)
