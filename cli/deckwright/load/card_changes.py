"""Which cards differ between two versions of a table, cell by cell, whatever a ruleset makes of them."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from deckwright.load.formats.headings import HEADINGS, base_key
from deckwright.load.formats.listing import CardFile
from deckwright.load.ruleset.reader import bare_ruleset

# By a card's tab, its name, and how many namesakes come before it: what each column holds.
Rows = dict[tuple[str | None, str, int], dict[str, str]]


@dataclass(frozen=True)
class CardChange:
    file: str
    sheet: str | None
    card: str
    change: Literal["added", "changed", "removed"]
    # Of a changed card, the headings of the cells that differ.
    columns: list[str] = field(default_factory=list)


def rows_of(file: CardFile) -> Rows:
    rows: Rows = {}
    seen: Counter[tuple[str | None, str]] = Counter()
    for line in file.listing(bare_ruleset()).lines:
        cells = {heading: cell.shown for heading, cell in line.node.entries.items() if cell.value}
        key = line.node.source.tab, _name(cells)
        rows[*key, seen[key]] = cells
        seen[key] += 1
    return rows


def _name(cells: dict[str, str]) -> str:
    by_key = {base_key(heading): text for heading, text in cells.items()}
    likely = (by_key[key] for role in ("name", "id", "text") for key in HEADINGS[role] if key in by_key)
    return " ".join(next(likely, next(iter(cells.values()), "")).split())


def changes_between(file: str, before: Rows, after: Rows) -> list[CardChange]:
    changes = []
    for key, cells in after.items():
        if (old := before.get(key)) is None:
            changes.append(CardChange(file, *key[:2], "added"))
        elif columns := [heading for heading in cells | old if cells.get(heading) != old.get(heading)]:
            changes.append(CardChange(file, *key[:2], "changed", columns))
    return changes + [CardChange(file, *key[:2], "removed") for key in before if key not in after]
