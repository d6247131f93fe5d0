"""A file as values that can be changed, and edits to them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

from deckwright.model.finding import DeckwrightError
from deckwright.write.splicing.text import FileText, Splice, refusal
from deckwright.write.splicing.values import same

# Which value of a file is meant. It is the same whenever the same bytes are read.
Place = tuple[str | int, ...]
Changes = Mapping[Place, Any]


class Edit(NamedTuple):
    """`was` is what the value was when `now` was decided on. The file may have another by now."""

    place: Place
    was: Any
    now: Any


class Document(ABC):
    """One reading of a file."""

    def __init__(self, name: str, data: bytes, encoding: str | None) -> None:
        self.name, self.data, self.encoding = name, data, encoding

    @cached_property
    def file(self) -> FileText:
        return FileText(self.name, self.data, self.encoding)

    @abstractmethod
    def places(self) -> list[Place]: ...

    @abstractmethod
    def value(self, place: Place) -> Any: ...

    @abstractmethod
    def describe(self, place: Place, path: tuple[str, ...]) -> str:
        """The value at a path within the one at a place, in words."""

    @abstractmethod
    def _splicings(self, changes: Changes) -> Iterator[Iterable[Splice]]:
        """The ways to make the changes, best first."""

    def counterpart(self, place: Place, earlier: Self) -> Place:
        """The place here of what an earlier version of the file has at `place`."""
        return place

    def respelt(self, place: Place, value: Any) -> Any:
        """A value from another version of the file, with its keys as this one spells them."""
        return value

    def from_copy(self, place: Place, copy: Self) -> Any:
        """What is meant by a draft that is only a copy of the file, written anew."""
        return copy.value(place)

    def joined(self, mine: bytes, theirs: Self, read: Callable[[bytes], Self]) -> bytes | None:
        """Two later versions of the file as one, line by line. None where that might not say what both mean."""
        return None

    def origin(self, place: Place, edited: Self, edits: Iterable[Edit]) -> Place:
        """The place here of what is at `place` once the edits are made."""
        return place

    def net(self, edits: Sequence[Edit]) -> list[Edit]:
        """Without those that cancel out."""
        return [edit for edit in edits if not same(edit.was, edit.now)]

    def destinations(self, places: Iterable[Place], edited: Self, edits: Sequence[Edit]) -> dict[Place, Place]:
        """The other way round: where each of these places is once the edits are made."""
        return {place: place for place in places}

    def _misread(self, changes: Changes, again: Self) -> str | None:
        """How the changed file would be misread, if it would."""
        wrong = (place for place, value in changes.items() if not again._has(place, value))
        return next((f"{self.describe(place, ())} would not be read as it is meant" for place in wrong), None)

    def _has(self, place: Place, value: Any) -> bool:
        return same(self.value(place), value)

    def changed(self, changes: Changes, read: Callable[[bytes], Self]) -> Self:
        """The file with new values, as `read` reads it back. Raises DeckwrightError where no splice gives those."""
        if not (changes := {place: value for place, value in changes.items() if not same(self.value(place), value)}):
            return self
        reason = ""
        for splices in self._splicings(changes):
            data = self.file.spliced(splices)
            try:
                again = read(data)
            except DeckwrightError as error:
                reason = f"it could no longer be read. {error.findings[0].message.removesuffix('.')}"
                continue
            if (misread := self._misread(changes, again)) is None:
                return again
            reason = f"as the file is written, {misread}"
        raise refusal(self.name, reason)
