"""Changes to a design's boxes, and its proofs: on one card, and checked on all the others."""

import json
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from deckwright.files.paths import real_path
from deckwright.files.workspace import Workspace
from deckwright.model.deck import Deck
from deckwright.model.design_spec import CONTAINERS, KINDS, BoxPath
from deckwright.model.finding import DeckwrightError, Finding, usage_error
from deckwright.model.progress import Progress
from deckwright.render.faces.designs.reader import Design as Design
from deckwright.render.faces.designs.reader import read_design, usual_spelling
from deckwright.render.faces.layout import LookOptions
from deckwright.render.proofing import Proofer as Proofer


@dataclass(frozen=True)
class BoxChange:
    """To the box at `path` or, with an empty one, to the design's own keys."""

    path: BoxPath
    # None takes a key out.
    keys: dict[str, Any] = field(default_factory=dict)
    kind: Literal["group", "row", "column"] | None = None
    # A box to put in before the one that is there.
    new: dict[str, Any] | None = None
    # Where it goes, counted without it.
    to: BoxPath | None = None
    is_gone: bool = False


def changed(values: dict[str, Any], changes: Iterable[BoxChange]) -> dict[str, Any]:
    values = deepcopy(values)
    try:
        for change in changes:
            _make(values, change)
    except (LookupError, TypeError, AttributeError, ValueError):
        raise usage_error("That box is no longer in the design.") from None
    return values


def _make(values: dict[str, Any], change: BoxChange) -> None:
    path = change.path
    if change.new is not None:
        _holder(values, path).insert(int(path[-1]), _without_blanks(change.new))
    box = _holder(values, path)[int(path[-1])] if path else values
    for key, value in change.keys.items():
        if value is None:
            box.pop(_spelt(box, key), None)
        else:
            box[_spelt(box, key)] = value
    if change.kind:
        for key in list(box):
            box[change.kind if usual_spelling(key) in CONTAINERS else key] = box.pop(key)
    if change.is_gone or change.to:
        del _holder(values, path)[int(path[-1])]
    if change.to:
        _holder(values, change.to).insert(int(change.to[-1]), box)


def _spelt(box: dict[str, Any], key: str) -> str:
    return next((written for written in box if usual_spelling(written) == key), key)


def _holder(values: dict[str, Any], path: BoxPath) -> list[dict[str, Any]]:
    outer = _holder(values, path[:-2])[int(path[-3])] if len(path) > 2 else values
    key = _spelt(outer, str(path[-2]))
    boxes: list[dict[str, Any]] = outer[key] or []
    outer[key] = boxes
    return boxes


def _without_blanks(box: dict[str, Any]) -> dict[str, Any]:
    return {
        key: list(map(_without_blanks, value)) if key in CONTAINERS else value
        for key, value in box.items()
        if value is not None
    }


@dataclass(frozen=True)
class DesignVersion:
    """A design as it stands, and what it is read with."""

    deck: Deck
    path: Path
    is_back: bool
    data: bytes
    values: dict[str, Any]
    unsaved: Mapping[Path, bytes]

    def with_values(self, values: dict[str, Any]) -> "DesignVersion":
        """Only to be drawn: JSON is quicker to write than a splice, and is YAML too."""
        return replace(self, values=values, data=json.dumps(values, ensure_ascii=False, indent=1).encode())


class KeyFault(NamedTuple):
    """A key that names a column, colour or symbol that the game does not have."""

    path: BoxPath
    key: str
    finding: Finding


class ReadDesign(NamedTuple):
    """The proofer's own design lacks the faulty keys, so that the rest can be shown and the faults mended."""

    proofer: Proofer
    design: Design
    faults: list[KeyFault]


class _Reader:
    """Keeps what it has worked out for as long as it is given the same deck."""

    def __init__(self, options: LookOptions) -> None:
        self.workspace, self.lock = Workspace(), threading.Lock()
        self._options = replace(options, template=None)
        self._last: tuple[DesignVersion, ReadDesign] | None = None

    def close(self) -> None:
        if self._last:
            self._last[1].proofer.close()
        self._last = None

    def read(self, version: DesignVersion) -> ReadDesign:
        last = self._last and self._last[0]
        if last and not (last.deck is version.deck and (last.path, last.is_back) == (version.path, version.is_back)):
            self.close()
        if not self._last or self._last[0].data != version.data:
            self._last = version, self._reading(version)
        return self._last[1]

    def _reading(self, version: DesignVersion) -> ReadDesign:
        try:
            return ReadDesign(proofer := self._proofer(version), proofer.design, [])
        except DeckwrightError as error:
            design = read_design(self.workspace, str(version.path))
            faults = list(_faults(design, error.findings))
            mends = (BoxChange(path, {key: "" if key in KINDS else None}) for path, key, _ in faults)
            try:
                return ReadDesign(self._proofer(version.with_values(changed(version.values, mends))), design, faults)
            except DeckwrightError:
                raise error from None

    def _proofer(self, version: DesignVersion) -> Proofer:
        self.workspace.lay_only({**version.unsaved, real_path(version.path): version.data})
        if not self._last:
            return Proofer(version.deck, self.workspace, str(version.path), version.is_back, self._options)
        self._last[1].proofer.reread()
        return self._last[1].proofer


def _faults(design: Design, findings: list[Finding]) -> Iterator[KeyFault]:
    keys = [((), "omit"), *((path, key) for path, box in design.boxes.items() for key in box.model_fields_set)]
    # A box's keys often share a line.
    places = {((node := design.at(*path, key)).line, node.column): (path, key) for path, key in keys}
    own = (found for found in findings if found.at and found.at.source.name == design.root.source.name)
    return (
        KeyFault(*place, found) for found in own if found.at and (place := places.get((found.at.line, found.at.column)))
    )


class Proofs:
    """Any thread may use it. A check has a reader of its own, so that the card on the screen never waits for one."""

    def __init__(self, options: LookOptions) -> None:
        self._shown, self._checked = _Reader(options), _Reader(options)
        self._check = Progress()

    @property
    def inputs(self) -> set[Path]:
        return self._shown.workspace.inputs | self._checked.workspace.inputs

    def close(self) -> None:
        self.stop_checking()
        for reader in (self._shown, self._checked):
            with reader.lock:
                reader.close()

    def stop_checking(self) -> None:
        self._check.cancel()

    @contextmanager
    def showing(self, version: DesignVersion) -> Iterator[ReadDesign]:
        with self._shown.lock:
            yield self._shown.read(version)

    @contextmanager
    def checking(self, version: DesignVersion) -> Iterator[tuple[Proofer, Progress]]:
        self.stop_checking()
        self._check = progress = Progress()
        with self._checked.lock:
            progress.stop_if_cancelled()
            yield self._checked.read(version).proofer, progress
