"""One file's unsaved edits: what they make of it, the way back, and how they follow changes on the disk."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from deckwright.files.drafts import KeptDraft, digest
from deckwright.files.workspace import Workspace
from deckwright.model import limits
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.write.splicing.document import Changes, Document, Edit, Place
from deckwright.write.splicing.values import Clash, differences, merged, same, with_value

_Document = TypeVar("_Document", bound=Document)
Edits = tuple[Edit, ...]
# Stands for what a value was, where nobody knows. Both sides differ from it, so they clash.
_UNKNOWN = "\0"
# The number of the step that the unsaved changes from before share, if they were made in several files at once.
LINKED_BEFORE = 1


class UndoStep(NamedTuple):
    """The draft at one time. `number` orders it among the steps of all files."""

    number: int
    label: str
    edits: Edits
    # The file with these edits, for as long as the one on the disk has not changed. None while they clash with that.
    data: bytes | None
    # Its edits may not make its data: that was kept from before, or the file has been read in another way since.
    is_in_doubt: bool = False


class Draft(Generic[_Document]):
    """Edits are always made to the file as it was last read, so those that cancel out leave no trace.

    A file that is not there is empty if `may_be_new`. Raises DeckwrightError if nothing of it can be read.
    """

    def __init__(
        self, path: Path, read: Callable[[bytes], _Document], kept: KeptDraft | None = None, may_be_new: bool = False
    ) -> None:
        self.path, self._read, self._may_be_new = path, read, may_be_new
        # Why the file cannot be read, or cannot take the edits. The last good `document` stays meanwhile.
        self.problems: list[Finding] = []
        self.clashes: list[tuple[Place, Clash]] = []
        # The anchor is what places refer to. With `_saved` made to it, it is the file on the disk.
        self._anchor = self.on_disk = self.document = self._first_reading(kept)
        self._saved: Edits = ()
        self._saved_numbers: set[int] = set()
        self._steps, self._at = [UndoStep(0, "", (), self._anchor.data)], 0
        self.data = self._anchor.data
        self._is_misread = False
        # Set once a step's data is given, or is not what its edits would make. From then on, edits follow from data.
        self._is_verbatim = False
        # Raises DeckwrightError where the file on the disk, though it can be read, is not to follow the one before.
        self.check_successor: Callable[[_Document, _Document], None] = lambda _earlier, _later: None
        if kept:
            self.restore(kept, LINKED_BEFORE if kept.is_linked else 0)

    def _first_reading(self, kept: KeptDraft | None) -> _Document:
        if kept and kept.edits is not None:
            with suppress(DeckwrightError):
                return self._read(kept.base)
        return self._read(self._bytes_on_disk())

    def _bytes_on_disk(self) -> bytes:
        if self.path.is_file():
            return Workspace().read(str(self.path))
        if self._may_be_new or self.path.is_dir():
            return b""
        hint = "If it was moved or renamed, put it back."
        raise DeckwrightError(Finding("unreadable-file", f"{self.path.name} is gone from the folder.", hint))

    @property
    def is_unsaved(self) -> bool:
        return self.data != self.on_disk.data or bool(self.clashes)

    @property
    def last_step(self) -> UndoStep | None:
        return self._steps[self._at] if self._at else None

    @property
    def next_step(self) -> UndoStep | None:
        return next(iter(self._steps[self._at + 1 :]), None)

    @property
    def step_numbers(self) -> set[int]:
        """Other unsaved changes from before share the number 0, since some of them may belong together."""
        return {step.number for step in self._steps if step.label}

    @property
    def undone_numbers(self) -> set[int]:
        return {step.number for step in self._steps[self._at + 1 :]} - {0}

    @property
    def unsaved_numbers(self) -> set[int]:
        """Of the steps that were made or undone since the last save."""
        return (self.step_numbers - self.undone_numbers) ^ self._saved_numbers

    def _realised(self, step: UndoStep, anchor: _Document) -> tuple[_Document, list[tuple[Place, Clash]]]:
        outcomes = {edit.place: merged(edit.was, edit.now, anchor.value(edit.place)) for edit in step.edits}
        clashes = [(place, clash) for place, (_, found) in outcomes.items() for clash in found]
        if step.data is not None:
            return anchor if step.data == anchor.data else self._read(step.data), clashes
        return anchor.changed({place: value for place, (value, _) in outcomes.items()}, self._read), clashes

    def _is_beyond_its_edits(self, step: UndoStep, anchor: _Document) -> bool:
        with suppress(DeckwrightError):
            return step.is_in_doubt and self._realised(step._replace(data=None), anchor)[0].data != step.data
        return True

    def _go_to(self, steps: list[UndoStep], at: int, anchor: _Document) -> None:
        """Nothing changes if it fails."""
        self.document, self.clashes = self._realised(step := steps[at], anchor)
        # With data, a clash is no other program's doing: the same lines have come to mean other cards of a pool.
        if step.data is not None and (self._is_verbatim or self.clashes or self._is_beyond_its_edits(step, anchor)):
            self._is_verbatim, self.clashes = True, []
            step = step._replace(edits=_edits_between(anchor, self.document))
        self.data, self._anchor, self._steps, self._at = self.document.data, anchor, steps, at
        steps[at] = step._replace(data=None if self.clashes else self.data, is_in_doubt=False)

    def _add(self, step: UndoStep) -> None:
        steps = [*self._steps[: self._at + 1], step][-limits.UNDO_STEPS - 1 :]
        self._go_to(steps, len(steps) - 1, self._anchor)

    def _settled(self, edits: Iterable[Edit]) -> dict[Place, Edit]:
        """As if they had been made to the anchor in the first place."""
        values = ((edit, self._anchor.value(edit.place)) for edit in edits)
        return {edit.place: Edit(edit.place, value, merged(edit.was, edit.now, value)[0]) for edit, value in values}

    def check_settled(self) -> None:
        if self.problems:
            raise DeckwrightError(*self.problems)
        if self.clashes:
            message = f"{self.path.name} was changed here and in another program, in the same place."
            raise DeckwrightError(Finding("clash", message, "First choose which to keep, at the top of the page."))

    def edit(self, changes: Changes | bytes, number: int, label: str) -> None:
        """Changes to `document`, or all its bytes. Where they cannot be made, raises DeckwrightError and stays."""
        self.check_settled()
        if isinstance(changes, bytes) or self._is_verbatim:
            data = changes if isinstance(changes, bytes) else self.document.changed(changes, self._read).data
            if data != self.data:
                edits = _edits_between(self._anchor, self._read(data))
                self._is_verbatim = True
                self._add(UndoStep(number, label, edits, data))
            return
        if not (changes := {at: value for at, value in changes.items() if not same(self.document.value(at), value)}):
            return
        earlier = self._settled(self._steps[self._at].edits)
        origins = {self._anchor.origin(at, self.document, earlier.values()): value for at, value in changes.items()}
        all_edits = earlier | {at: Edit(at, self._anchor.value(at), value) for at, value in origins.items()}
        self._add(UndoStep(number, label, tuple(self._anchor.net(list(all_edits.values()))), None))

    def join(self, number: int, label: str) -> None:
        """Takes part in a step that changes only other files, which are then saved and undone along with this one."""
        self._add(self._steps[self._at]._replace(number=number, label=label))

    def resolve(self, place: Place, clash: Clash, takes_mine: bool, number: int) -> None:
        def decided(edit: Edit) -> Edit:
            was = with_value(edit.was, clash.path, clash.sides[2] if clash.sides else clash.theirs)
            return Edit(place, was, with_value(edit.now, clash.joined_path, clash.mine if takes_mine else clash.theirs))

        edits = tuple(decided(edit) if edit.place == place else edit for edit in self._steps[self._at].edits)
        self._add(UndoStep(number, f"the choice for {self.describe(place, clash)}", edits, None))

    def describe(self, place: Place, clash: Clash) -> str:
        return self._anchor.describe(place, clash.path)

    def step(self, by: int) -> None:
        """-1 is an undo, and 1 a redo."""
        if 0 <= self._at + by < len(self._steps):
            self._go_to(self._steps, self._at + by, self._anchor)
            self.follow()

    def forget_undone(self) -> None:
        del self._steps[self._at + 1 :]

    def discard(self, number: int) -> None:
        """This too can be undone."""
        if self.is_unsaved:
            self._add(UndoStep(number, "dropping the unsaved changes", self._saved, self.on_disk.data))
            self.follow()

    def follow(self, is_read_otherwise: bool = False) -> bool:
        """Makes the edits again, if the file has changed on the disk or its rules or pools have. True if it has."""
        self._is_misread, before = self._is_misread or is_read_otherwise, self.on_disk.data
        try:
            data = self._bytes_on_disk()
            is_same = data == self.on_disk.data
            if self._is_misread or not is_same:
                self.check_successor(self.on_disk, anchor := self._read(data))
                steps = [self._moved(step, anchor, is_same) for step in self._steps]
                self._go_to(steps, self._at, anchor)
                self.on_disk, self._saved, self._is_misread = anchor, (), False
                self._may_be_new &= not data
            self.problems = []
        except DeckwrightError as error:
            self.problems = error.findings
        return self.on_disk.data != before

    def _since_saved(self, edits: Edits) -> list[Edit]:
        """The edits that lead from the file on the disk to where these lead from the anchor."""
        saved, settled = {edit.place: edit.now for edit in self._saved}, self._settled(edits)
        since = [edit for edit in edits if edit.place not in saved]
        since += [
            Edit(at, was, settled[at].now if at in settled else self._anchor.value(at)) for at, was in saved.items()
        ]
        since = [edit for edit in since if not same(edit.was, edit.now)]
        places = self._anchor.destinations((edit.place for edit in since), self.on_disk, self._saved)
        return [edit._replace(place=places[edit.place]) for edit in since]

    def _moved(self, step: UndoStep, anchor: _Document, is_same: bool) -> UndoStep:
        before, data = self._since_saved(step.edits), step.data
        edits = [_made_again(edit, self.on_disk, anchor) for edit in before]
        if not is_same:
            data = self.on_disk.joined(data, anchor, self._read) if data and self._is_verbatim else None
            if step.data and self._is_verbatim and data is None and _size(edits) < _size(before):
                # They too have taken out what I have. Mine may only have got a new name, under which it would return.
                edits = [edit._replace(was=_unknown(edit.was, edit.now)) for edit in edits]
        return step._replace(edits=tuple(edits), data=data, is_in_doubt=step.is_in_doubt or edits != before)

    def mark_saved(self) -> None:
        self._saved, self.on_disk = tuple(self._settled(self._steps[self._at].edits).values()), self.document
        if self._may_be_new and not self._steps[0].edits:
            # Undo would now leave an empty file.
            self._steps, self._at = self._steps[1:], self._at - 1
        self._may_be_new, self._saved_numbers = False, self.step_numbers - self.undone_numbers

    def to_keep(self) -> KeptDraft | None:
        edits = self._since_saved(self._steps[self._at].edits)
        kept = KeptDraft(self.data, self.on_disk.data, list(map(list, edits)), bool(self.clashes), self._is_verbatim)
        return kept if self.is_unsaved else None

    def restore(self, kept: KeptDraft, number: int) -> None:
        """Raises DeckwrightError if its edits cannot be made to the file as it is."""
        if kept.edits is None:
            edits = self._differences(kept)
        else:
            edits = [Edit(tuple(place), was, now) for place, was, now in kept.edits]
            with suppress(DeckwrightError):
                base = self.on_disk if kept.base == self.on_disk.data else self._read(kept.base)
                edits = [_made_again(edit, base, self.on_disk) for edit in edits]
        if self._saved:
            self.follow(is_read_otherwise=True)
        data = kept.data if kept.base == self._anchor.data and not kept.may_clash else None
        self._is_verbatim |= kept.is_verbatim
        self._add(UndoStep(number, "the unsaved changes from before", tuple(edits), data, is_in_doubt=True))
        self.follow()

    def _differences(self, kept: KeptDraft) -> list[Edit]:
        """For a draft that is only a copy of the file. If that has changed since, each difference is asked about."""
        theirs, mine = self.on_disk, self._read(kept.data)
        is_same = kept.base.decode() == digest(theirs.data)
        places = dict.fromkeys([*theirs.places(), *mine.places()])
        values = ((at, theirs.value(at), theirs.from_copy(at, mine)) for at in places)
        return [Edit(at, was if is_same else _unknown(was, now), now) for at, was, now in values if not same(was, now)]


def _unknown(was: Any, now: Any) -> Any:
    """In place of `was`, so that each difference is asked about."""
    for path, _, _ in differences(was, now):
        was = with_value(was, path, _UNKNOWN)
    return was


def _size(edits: Iterable[Edit]) -> int:
    return sum(1 for edit in edits for _ in differences(edit.was, edit.now))


def _edits_between(earlier: Document, later: Document) -> Edits:
    edits = (Edit(at, earlier.value(at), later.value(at)) for at in dict.fromkeys(earlier.places() + later.places()))
    return tuple(edit for edit in edits if not same(edit.was, edit.now))


def _made_again(edit: Edit, earlier: _Document, later: _Document) -> Edit:
    """For a later version of the file. What has merged is settled, and only what clashes stays in question."""
    was = later.value(place := later.counterpart(edit.place, earlier))
    now, clashes = merged(later.respelt(place, edit.was), later.respelt(place, edit.now), was)
    for clash in clashes:
        before, mine = clash.sides[:2] or (_UNKNOWN, clash.mine)
        was, now = with_value(was, clash.path, before), with_value(now, clash.joined_path, mine)
    return Edit(place, was, now)
