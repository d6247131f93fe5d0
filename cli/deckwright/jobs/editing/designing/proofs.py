"""A design on one card, and the checks of it on all the others. A check gives way to whatever comes after it."""

import json
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.files.paths import real_path
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing.designing.boxes import BoxChange, changed
from deckwright.model.deck import Deck
from deckwright.model.design_spec import KINDS, BoxPath
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.progress import Progress
from deckwright.render.faces.designs.reader import Design as Design
from deckwright.render.faces.designs.reader import read_design
from deckwright.render.faces.layout import LookOptions
from deckwright.render.proofing import Proofer as Proofer


@dataclass(frozen=True)
class Subject:
    """A design as it stands, and what it is read with."""

    deck: Deck
    path: Path
    is_back: bool
    data: bytes
    values: dict[str, Any]
    unsaved: Mapping[Path, bytes]

    def with_values(self, values: dict[str, Any]) -> "Subject":
        """Only to be drawn: JSON is quicker to write than a splice, and is YAML too."""
        return replace(self, values=values, data=json.dumps(values, ensure_ascii=False, indent=1).encode())


class Fault(NamedTuple):
    """A key that names a column, colour or symbol that the game does not have."""

    path: BoxPath
    key: str
    finding: Finding


class Reading(NamedTuple):
    """The proofer's own design lacks the faulty keys, so that the rest can be shown and the faults mended."""

    proofer: Proofer
    design: Design
    faults: list[Fault]


class _Reader:
    """Keeps what it has worked out for as long as it is given the same deck."""

    def __init__(self, options: LookOptions) -> None:
        self.workspace, self.lock = Workspace(), threading.Lock()
        self._options = replace(options, template=None)
        self._last: tuple[Subject, Reading] | None = None

    def close(self) -> None:
        if self._last:
            self._last[1].proofer.close()
        self._last = None

    def read(self, subject: Subject) -> Reading:
        last = self._last and self._last[0]
        if last and not (last.deck is subject.deck and (last.path, last.is_back) == (subject.path, subject.is_back)):
            self.close()
        if not self._last or self._last[0].data != subject.data:
            self._last = subject, self._reading(subject)
        return self._last[1]

    def _reading(self, subject: Subject) -> Reading:
        try:
            return Reading(proofer := self._proofer(subject), proofer.design, [])
        except DeckwrightError as error:
            design = read_design(self.workspace, str(subject.path))
            faults = list(_faults(design, error.findings))
            mends = (BoxChange(path, {key: "" if key in KINDS else None}) for path, key, _ in faults)
            try:
                return Reading(self._proofer(subject.with_values(changed(subject.values, mends))), design, faults)
            except DeckwrightError:
                raise error from None

    def _proofer(self, subject: Subject) -> Proofer:
        self.workspace.lay_only({**subject.unsaved, real_path(subject.path): subject.data})
        if not self._last:
            return Proofer(subject.deck, self.workspace, str(subject.path), subject.is_back, self._options)
        self._last[1].proofer.reread()
        return self._last[1].proofer


def _faults(design: Design, findings: list[Finding]) -> Iterator[Fault]:
    keys = [((), "omit"), *((path, key) for path, box in design.boxes.items() for key in box.model_fields_set)]
    # A box's keys often share a line.
    places = {((node := design.at(*path, key)).line, node.column): (path, key) for path, key in keys}
    own = (found for found in findings if found.at and found.at.source.name == design.root.source.name)
    return (
        Fault(*place, found) for found in own if found.at and (place := places.get((found.at.line, found.at.column)))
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
    def showing(self, subject: Subject) -> Iterator[Reading]:
        with self._shown.lock:
            yield self._shown.read(subject)

    @contextmanager
    def checking(self, subject: Subject) -> Iterator[tuple[Proofer, Progress]]:
        self.stop_checking()
        self._check = progress = Progress()
        with self._checked.lock:
            progress.stop_if_cancelled()
            yield self._checked.read(subject).proofer, progress
