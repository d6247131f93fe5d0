"""The game of a file, as the screens read and change it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from deckwright.files.paths import real_path, relative_path
from deckwright.files.workspace import Workspace
from deckwright.jobs.describe import built_in_games
from deckwright.jobs.editing.draft import Draft
from deckwright.jobs.editing.drafts import AnyDraft, DataDocument
from deckwright.jobs.editing.folder import SHEETS
from deckwright.jobs.editing.open_file import Changes, OpenFile
from deckwright.jobs.editing.ruleset_file import Revision, ruleset_file
from deckwright.jobs.editing.sentences.editor import SentenceEditor
from deckwright.jobs.editing.sources import Sources
from deckwright.jobs.validate import Verdict
from deckwright.load.loader import Loader
from deckwright.model import limits
from deckwright.model.finding import DeckwrightError, errors_in, usage_error
from deckwright.model.names import field_key
from deckwright.model.ruleset import Ruleset
from deckwright.studio.session import WHOLE_GAME, Session


def cards_file(session: Session, file: str) -> str:
    """The name under which all the cards of a file's game can be opened."""
    with session.opened(file) as opened:
        ruleset = opened.deck.ruleset
        sources = {real_path(source.path) for source in ruleset.sources}
        if len(sources) == 1 and (only := session.name_of(*sources)) in session.contents.cards:
            # House rules share their cards with the game that they extend, but not their verdicts.
            return only if session.file(only).deck.ruleset.id == ruleset.id else file
        return WHOLE_GAME if sources and len(session.contents.rulesets) == 1 else file


class Game:
    """For one call, under the session's lock. `start` is what its ruleset starts with, if that is not there yet."""

    def __init__(self, session: Session, file: str) -> None:
        self._session, self._file, self.opened = session, file, session.file(file)
        opened, self.ruleset = self.opened, self.opened.deck.ruleset
        self.path, self.start = ruleset_file(opened.loader.workspace, session.folder, opened.deck, opened.is_pool)

    @cached_property
    def cards(self) -> OpenFile:
        return self._session.file(cards_file(self._session, self._file))

    @cached_property
    def own(self) -> Revision:
        """What the ruleset's own file says. A change to it is made only by `commit`."""
        return Revision(self.start or self._draft().document.values)

    @cached_property
    def sources(self) -> Sources:
        return Sources(self.path, self.own, self.ruleset.sources)

    @cached_property
    def sentences(self) -> SentenceEditor:
        base, catalogue = self.own.get("extends"), self.cards.catalogue
        if not base or self.start:
            # House rules that are not there yet will extend the game that is in force.
            return SentenceEditor(catalogue, self.own, self.ruleset if base else None)
        if field_key(base) not in map(field_key, built_in_games()):
            base = str(self.path.parent / base)
        return SentenceEditor(catalogue, self.own, self.opened.loader.ruleset(base))

    def _draft(self) -> Draft[DataDocument]:
        return self._session.data_file(self._session.name_of(self.path))

    def _values(self) -> dict[tuple[str | int, ...], object]:
        return {(key,): value for key, value in self.start.items()} | self.own.changes

    def trial(self, workspace: Workspace | None = None) -> tuple[Loader, Ruleset]:
        """As the game would be after a `commit`, with a loader that reads any file so."""
        workspace = workspace or self._session.workspace()
        workspace.lay_over(self.path, self._draft().document.with_values(self._values()).data)
        loader = replace(self.opened.loader, game=str(self.path), workspace=workspace)
        return loader, loader.ruleset(str(self.path))

    def commit(self, label: str, read_as: str | None = None) -> None:
        """As one step. Raises DeckwrightError, and changes nothing, if the game or its cards could then not be read.

        `read_as` is the file to try that with, if the game is no longer to go by the same one.
        """
        session = self._session

        def check_readable() -> None:
            session.list_files()
            if problems := session.file(read_as or self._file).problems:
                raise DeckwrightError(*problems)

        if self.start and session.loader.game:
            raise usage_error("The game was named when the studio was started.", "Start it without that.")
        with session.editing():
            changes = {(draft := self._draft()): draft.document.changes_for(self._values())}
            session.drafts.edit(label, changes | (self._following() if "extends" in self.start else {}), check_readable)

    def save_at_once(self) -> None:
        """In place of a `commit`, for what no undo is to take back. Other unsaved changes stay so."""
        (draft := self._draft()).check_settled()
        on_disk, values = draft.on_disk, self._values()
        if not on_disk.values or any(on_disk.value(at) != draft.document.value(at) for at in values):
            check_saved(self._session, [self.path])
        self._session.drafts.replace({self.path: on_disk.with_values(values).data})
        self._session.read_again()

    def _following(self) -> dict[AnyDraft, Changes]:
        """The folder's files that name the game now name its house rules."""
        game, changes = (self.ruleset.file, self.ruleset.id), dict[AnyDraft, Changes]()
        for name in (name for name in self._session.contents.cards if not name.lower().endswith(SHEETS)):
            with suppress(DeckwrightError), self._session.opened(name) as other:
                if (other.deck.ruleset.file, other.deck.ruleset.id) == game and other.names_its_game:
                    changes[other.draft] = change = other.changes()
                    change.link("game", relative_path(self.path, other.path.parent))
        return changes


@contextmanager
def game_of(session: Session, file: str, step: str | None = None) -> Iterator[Game]:
    """Given the label of a `step`, what has been changed is committed at the end."""
    with session.lock:
        yield (game := Game(session, file))
        if step and game.own.changes:
            game.commit(step)


def check_saved(session: Session, files: Iterable[Path | str]) -> None:
    """Before these are read in another way, in which their unsaved changes would have no place."""
    for path in session.drafts.unsaved().keys() & set(map(real_path, files)):
        message = f"{session.name_of(path)} has unsaved changes, and this changes how it is read."
        raise usage_error(message, "Press Save at the top, and then choose it again.")


def deck_standing(session: Session, verdict: Verdict) -> dict[str, Any]:
    return {
        "name": session.name_of(verdict.file),
        "isLegal": verdict.legal,
        "findings": errors_in(verdict.findings)[: limits.SHOWN_FINDINGS],
        "warnings": [found for found in verdict.findings if found.severity == "warning"][: limits.SHOWN_FINDINGS],
        "totals": verdict.totals,
        "broken": sorted({found.rule for found in verdict.findings}),
    }
