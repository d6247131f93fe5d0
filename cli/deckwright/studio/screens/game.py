"""The Game screen: how the game's cards and decks stand, and its Sources. Each other part has a module beside."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from deckwright.files.paths import real_path
from deckwright.files.saving import Destination
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing.new_files import free_path
from deckwright.jobs.editing.ruleset_file import ABSENT, Revision
from deckwright.jobs.editing.sources import Sources, plain_link
from deckwright.jobs.pull import PullReport, PullRequest, pull
from deckwright.jobs.result import Result
from deckwright.jobs.validate import decks_of
from deckwright.model import limits
from deckwright.model.finding import DeckwrightError, errors_in, usage_error
from deckwright.model.names import quote
from deckwright.model.ruleset import Shape
from deckwright.studio.game import Game, check_saved, deck_standing, game_of
from deckwright.studio.session import WHOLE_GAME, Session
from deckwright.studio.tasks import Job

# The keys of a ruleset that some screen shows. Each part names what it leaves out of its own.
_SHOWN = {"format", "id", "title", "description", "extends", "sources", "columns", "fields", "required", "print"}
_SHOWN |= {"settings", "setting_types", "rules", "cost", "estimate", "estimate_of", "resources"}


def game_standing(session: Session, file: str) -> dict[str, Any]:
    with game_of(session, file) as game:
        own, ruleset, faults = game.own.now, game.ruleset, errors_in(game.cards.verdict.findings)
        session.survey.lay_only(session.drafts.unsaved())
        with session.survey.forgetting_unused():
            decks = decks_of(replace(session.loader, workspace=session.survey), session.folder)
        return {
            "file": session.name_of(game.path),
            "isNew": bool(game.start),
            "title": own.get("title") or ruleset.title,
            "base": own.get("extends"),
            "cardsFile": session.name_of(game.cards.path),
            "cards": len(game.cards.catalogue.cards),
            "flawed": len({(found.card, found.id) for found in faults if found.card}),
            "decks": [
                deck_standing(session, it) for it in decks if ruleset.is_inferred or it.game in (None, ruleset.id)
            ],
            "kept": [key for key in own if key not in _SHOWN],
        }


def name_game(session: Session, file: str, title: str) -> None:
    with game_of(session, file, "naming the game") as game:
        game.own.put(("title",), " ".join(title.split()) or ABSENT)


def _entry(session: Session, sources: Sources, name: str, nth: int) -> dict[str, Any]:
    """A workbook may have several."""
    if not 0 <= nth < len(entries := sources.of_file(session.folder / name)):
        raise usage_error(f"{name} is no longer among the game's files.")
    return entries[nth]


def game_sources(session: Session, file: str) -> dict[str, Any]:
    with game_of(session, file) as game:
        sources, cards = game.sources, game.cards
        ticked = [
            {
                "name": session.name_of(sources.path(entry)),
                "nth": sources.of_file(sources.path(entry)).index(entry),
                "said": {key: entry.get(key) for key in ("shape", "encoding", "from")} | {"sheets": "sheets" in entry},
                "reading": sources.reading(entry, cards.catalogue.cards, cards.loader.workspace),
            }
            for entry in sources.entries
        ]
        others = [name for name in session.contents.cards if not sources.of_file(session.folder / name)]
        return {"ticked": ticked, "others": others}


def tick_source(session: Session, file: str, name: str) -> None:
    with game_of(session, file, f"adding the cards of {name}") as game:
        game.sources.add(session.state_of(name).path)


def untick_source(session: Session, file: str, name: str, nth: int = 0) -> str:
    """Gives the file by which the game goes from now on."""
    with game_of(session, file) as game:
        sources, ruleset = game.sources, game.ruleset
        sources.remove(_entry(session, sources, name, nth))
        left = [session.name_of(sources.path(entry)) for entry in sources.entries]
        if not left and (ruleset.is_guessed or file == WHOLE_GAME):
            raise usage_error(f"{name} is the game's only file of cards.", "First tick the one that takes its place.")
        if file == name and left and name not in left:
            file = next((each for each in left if each in session.contents.cards), WHOLE_GAME)
        game.commit(f"leaving out the cards of {name}", read_as=file)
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
    with game_of(session, file, f"the {'link' if key == 'from' else 'reading'} of {name}") as game:
        check_saved(session, [] if key == "from" else [session.folder / name])
        game.sources.change(_entry(session, game.sources, name, nth), key, value)


def pull_sheet(session: Session, file: str, link: str, force: bool = False) -> Job:
    """Refreshes the source that has the link, or else adds one. `file` is empty in a folder that has no cards yet."""
    link, loader = plain_link(link), replace(session.loader, workspace=session.workspace())
    with session.lock:
        if is_listed := bool(file and (game := Game(session, file)).sources.of_link(link)):
            loader = replace(loader, game=str(game.path))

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
    return Job(partial(pull, loader, request), reply, "Google Sheet", file, "game?part=sources" if file else "start")


def _add(session: Session, file: str, link: str, path: Path, data: bytes) -> str:
    """A copy that is there already, byte for byte, is used as it is."""
    workspace = Workspace()
    if workspace.start_of(path, len(data) + 1) != data:
        session.add(Result(path := free_path(workspace, path), {Destination(path): data}))
    name = session.name_of(real_path(path))
    try:
        with game_of(session, file or name, f"adding the cards of {name}") as game:
            game.sources.change(game.sources.add(path), "from", link)
    except DeckwrightError as error:
        problem = usage_error(f"The sheet is saved as {quote(name)}, but cannot be read as this game's cards.")
        raise DeckwrightError(*problem.findings, *error.findings) from None
    return name


def mend_source(session: Session, ruleset: str, name: str, instead: str | None = None) -> None:
    """Takes out a source that is gone, or puts another file in its place. The game may not be readable until then."""
    if ruleset not in session.contents.rulesets:
        raise usage_error(f"This folder has no ruleset called {quote(ruleset)}.")
    with session.editing():
        draft, gone = session.data_file(ruleset), session.folder / name
        sources = Sources(draft.path, own := Revision(draft.document.values))
        if instead:
            sources.replace(gone, new := session.state_of(instead).path, is_read_alike=new.suffix == gone.suffix)
        for entry in sources.of_file(gone):
            sources.remove(entry)
        label = f"reading {instead} in place of {name}" if instead else f"leaving out {name}"
        session.drafts.edit(label, {draft: draft.document.changes_for(own.changes)})
