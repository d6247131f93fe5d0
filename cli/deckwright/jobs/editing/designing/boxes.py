"""Changes to a design's boxes, made to its values as they are written."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Literal

from deckwright.model.design_spec import CONTAINERS, BoxPath
from deckwright.model.finding import usage_error
from deckwright.render.faces.designs.reader import usual_spelling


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
