"""All the drafts of one studio: they are kept as they change, and undone in one order and saved together."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from deckwright.files.drafts import DraftStore, KeptDraft
from deckwright.files.paths import real_path
from deckwright.files.saving import Destination, unwritable
from deckwright.files.versions import keep_version
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing.draft import LINKED_BEFORE, Draft, UndoStep
from deckwright.model.design_spec import DesignFile
from deckwright.model.finding import DeckwrightError, Finding, usage_error
from deckwright.model.ruleset import RulesetFile
from deckwright.write.splicing.data import DataDocument as DataDocument
from deckwright.write.splicing.document import Changes, Document

_Document = TypeVar("_Document", bound=Document)
AnyDraft = Draft[Any]


class Drafts:
    """Files go by their real paths."""

    def __init__(self) -> None:
        self.store = DraftStore()
        self.open: dict[Path, AnyDraft] = {}
        # Those from an earlier run whose files have not been opened yet, or cannot be.
        self.waiting: dict[Path, KeptDraft] = {}
        # Those of them that cannot. No other file is read by these.
        self.stuck: set[Path] = set()
        # Set while the data folder cannot be written.
        self.trouble: Finding | None = None
        self._numbers = itertools.count(LINKED_BEFORE + 1)
        self._shared_step: tuple[int, list[AnyDraft]] | None = None

    def take_over(self, folder: Path, files: Iterable[Path]) -> None:
        for path in self.store.left_in(folder, files) - self.waiting.keys() - self.open.keys():
            if kept := self.store.take(path):
                self.waiting[path] = kept

    def start(self, path: Path, read: Callable[[bytes], _Document], may_be_new: bool = False) -> Draft[_Document]:
        draft = self.open[real_path(path)] = Draft(path, read, self.waiting.get(real_path(path)), may_be_new)
        if self.waiting.pop(real_path(path), None):
            self.keep(draft)
        return draft

    def start_data_file(self, path: Path) -> Draft[DataDocument]:
        """A ruleset or a design. One that is not there yet is created when its first change is saved."""
        order = [part.alias or name for name, part in (RulesetFile.model_fields | DesignFile.model_fields).items()]
        kept = self.waiting.get(real_path(path))
        is_new = not path.exists() and not (kept and kept.base)
        draft = self.start(path, lambda data: DataDocument(str(path), data, order), is_new)

        def check_not_emptied(earlier: DataDocument, later: DataDocument) -> None:
            """As it is while an editor saves it. To merge with that would make every change a clash."""
            if draft.is_unsaved and earlier.values and not later.values:
                raise DeckwrightError(Finding("unreadable-file", f"{path.name} is empty."))

        draft.check_successor = check_not_emptied
        return draft

    def unsaved(self) -> dict[Path, bytes]:
        """What each file with unsaved edits would hold."""
        return {path: draft.data for path, draft in self.open.items() if draft.is_unsaved}

    def unsaved_or_waiting(self) -> dict[Path, bytes]:
        return {path: kept.data for path, kept in self.waiting.items() if path not in self.stuck} | self.unsaved()

    def follow(self, draft: AnyDraft, is_read_otherwise: bool = False) -> None:
        if draft.follow(is_read_otherwise):
            self.keep(draft)

    def keep(self, draft: AnyDraft) -> None:
        numbers, kept = draft.unsaved_numbers - {0}, draft.to_keep()
        others = (each.step_numbers for each in self.open.values() if each is not draft)
        is_linked = bool(numbers & {LINKED_BEFORE}.union(*others))
        with self._using_data_folder():
            self.store.keep(draft.path, kept and kept._replace(is_linked=is_linked))

    @contextmanager
    def _using_data_folder(self) -> Iterator[None]:
        """Trouble there must not stand between the user and their own files."""
        try:
            yield
            self.trouble = None
        except (DeckwrightError, OSError) as error:
            message = f"Unsaved changes and earlier versions cannot be kept for another day: {error}"
            self.trouble = Finding("unwritable-file", message, "Save before you stop the studio.", severity="warning")

    @contextmanager
    def _one_step(self, drafts: Sequence[AnyDraft]) -> Iterator[int]:
        """In all the drafts or in none."""
        if self._shared_step:
            self._shared_step[1].extend(drafts)
            yield self._shared_step[0]
            return
        number = next(self._numbers)
        try:
            yield number
        except DeckwrightError:
            for draft in _at_step(drafts, number):
                draft.step(-1)
                draft.forget_undone()
            raise
        for draft in drafts:
            self.keep(draft)

    @contextmanager
    def together(self) -> Iterator[int]:
        """The edits that are made meanwhile are one step, though each file is read anew before the next changes."""
        drafts: list[AnyDraft] = []
        with self._one_step(drafts) as number:
            outer, self._shared_step = self._shared_step, self._shared_step or (number, drafts)
            try:
                yield number
            finally:
                self._shared_step = outer

    def edit(
        self, label: str, changes: Mapping[AnyDraft, Changes | bytes], check: Callable[[], object] = tuple
    ) -> None:
        """`label` names the step for undo, as in "adding Wolf". `check` may then raise an error, to take it back."""
        with self._one_step(list(changes)) as number:
            for draft, values in changes.items():
                undone = draft.undone_numbers
                draft.edit(values, number, label)
                # What can no longer be redone in one of its files is redone in none.
                for other in self.open.values():
                    if other.undone_numbers & (undone - draft.undone_numbers):
                        other.forget_undone()
            check()

    def resolve(self, draft: AnyDraft, what: str | None, takes_mine: bool) -> None:
        """The clash that is described so, or all of them."""
        with self._one_step([draft]) as number:
            for place, clash in draft.clashes:
                if what in (None, draft.describe(place, clash)):
                    draft.resolve(place, clash, takes_mine, number)

    def discard(self, drafts: Sequence[AnyDraft]) -> None:
        with self._one_step(drafts) as number:
            for draft in drafts:
                draft.discard(number)

    def bring_back(self, draft: AnyDraft) -> None:
        """The draft that another studio left, when two had one for the file."""
        if draft.is_unsaved:
            raise usage_error(f"{draft.path.name} has other unsaved changes.", "Save or drop those first.")
        if kept := self.store.take(draft.path):
            self.waiting[real_path(draft.path)] = kept
            with self._one_step([draft]) as number:
                draft.restore(kept, number)
                del self.waiting[real_path(draft.path)]

    def with_linked(self, drafts: Sequence[AnyDraft]) -> list[AnyDraft]:
        """And those that one step has changed along with them, which make no sense saved apart."""
        numbers = set().union(*(draft.step_numbers for draft in drafts))
        return [
            each for each in self.open.values() if each in drafts or (each.is_unsaved and each.step_numbers & numbers)
        ]

    def to_undo(self, drafts: Iterable[AnyDraft]) -> UndoStep | None:
        """A step that changed several files waits for the later steps of each."""
        step = max(filter(None, (draft.last_step for draft in drafts)), key=lambda step: step.number, default=None)
        for each in self.open.values() if step and step.number else ():
            if step and step.number in each.step_numbers and (last := each.last_step) and last.number > step.number:
                return self.to_undo([each])
        return step

    def to_redo(self, drafts: Iterable[AnyDraft]) -> UndoStep | None:
        return min(filter(None, (draft.next_step for draft in drafts)), key=lambda step: step.number, default=None)

    def step(self, drafts: Sequence[AnyDraft], by: int) -> str | None:
        """Undoes the last step of these drafts, with -1, in every file that it changed; or redoes. Gives its label."""
        if not (step := self.to_undo(drafts) if by < 0 else self.to_redo(drafts)):
            return None
        # Rulesets go first, since the other files are read by them.
        for draft in sorted(self.open.values() if step.number else drafts, key=lambda it: not is_data_draft(it)):
            while (own := draft.last_step if by < 0 else draft.next_step) and own.number == step.number:
                draft.step(by)
                self.keep(draft)
        return step.label

    def save(self, drafts: Sequence[AnyDraft]) -> list[Path]:
        """All or none. Raises DeckwrightError while one has a clash or a problem."""
        for draft in drafts:
            self.follow(draft)
        unsaved = [draft for draft in drafts if draft.is_unsaved]
        for draft in unsaved:
            draft.check_settled()
        self.replace({draft.path: draft.data for draft in unsaved})
        for draft in unsaved:
            draft.mark_saved()
            with suppress(OSError):
                self.store.keep(draft.path, None)
        return [draft.path for draft in unsaved]

    def replace(self, files: Mapping[Path, bytes]) -> None:
        """Keeps what each held as an earlier version. A draft takes this for a change by another program."""
        workspace = Workspace()
        destinations = {Destination(path, force=True, revises=path): data for path, data in files.items()}
        workspace.check(*destinations)
        for path in filter(Path.exists, files):
            # LibreOffice does not lock a file, but would write its own copy over this one.
            if (mark := path.with_name(f".~lock.{path.name}#")).exists():
                hint = f"Close it there, and save again. If it is not open, delete {mark.name}."
                raise unwritable(Path(path.name), "it is open in LibreOffice", hint)
            earlier = workspace.read(str(path))
            with self._using_data_folder():
                keep_version(path, earlier)
        workspace.save(destinations)

    def let_go(self, path: Path) -> None:
        """Once its bytes are safe in a file of their own."""
        if self.waiting.pop(real_path(path), None):
            self.store.keep(path, None)
        elif draft := self.open.get(real_path(path)):
            self.discard([draft])


def is_data_draft(draft: AnyDraft | None) -> bool:
    return draft is not None and isinstance(draft.document, DataDocument)


def _at_step(drafts: Iterable[AnyDraft], number: int) -> Iterator[AnyDraft]:
    for draft in drafts:
        while draft.last_step and draft.last_step.number == number:
            yield draft
