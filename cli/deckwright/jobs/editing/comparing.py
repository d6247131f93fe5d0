"""Two values, or two versions of a file, put so that a person can choose between them."""

import difflib
from pathlib import Path
from typing import Any

from deckwright.files.text import decode
from deckwright.files.workspace import Workspace
from deckwright.model import limits
from deckwright.model.values import show
from deckwright.write.splicing.cards.document import COPIES, FIELDS
from deckwright.write.splicing.values import ABSENT, Clash


def both_sides(clash: Clash) -> dict[str, str]:
    def words(value: Any) -> str:
        if value is ABSENT:
            return "0" if clash.path[:1] == (COPIES,) else "(nothing)"
        if value is None and not clash.path:
            return "(deleted)"
        if isinstance(value, dict) and value.keys() == {FIELDS, COPIES}:
            value = value[FIELDS] | {"copies": sum(value[COPIES].values())}
        return ", ".join(f"{key}: {show(item)}" for key, item in value.items()) if type(value) is dict else show(value)

    sides = {"mine": clash.mine, "theirs": clash.theirs}
    if all(isinstance(side, list) and all(isinstance(it, dict) for it in side) for side in sides.values()):
        # Of a long list such as a design's boxes, only what tells the two apart.
        shared = [item for item in clash.mine if item in clash.theirs]
        if len(shared) < max(map(len, sides.values())):
            own = {name: [words(item) for item in side if item not in shared] for name, side in sides.items()}
            return {name: "; ".join(items) or "(deleted)" for name, items in own.items()}
    return {name: words(side) for name, side in sides.items()}


def changed_lines(path: Path, other: bytes) -> list[tuple[str, str]]:
    """From the file to another version of it, each with `-` or `+`. Only the first are given, and then a count."""
    now = Workspace().read(str(path)) if path.exists() else b""
    before, after = (decode(path.name, data).text.splitlines() for data in (now, other))
    lines = list(difflib.unified_diff(before, after, n=0, lineterm=""))[2:]
    changed = [(line[0], line[1:]) for line in lines if line[0] != "@"]
    more = len(changed) - limits.SHOWN_FINDINGS
    return changed[: limits.SHOWN_FINDINGS] + [("…", f"and {more:,} more")] * (more > 0)
