"""Tells a workbook's tabs of cards from its read-me, glossary and calculations."""

import re
from collections.abc import Iterable
from functools import cached_property

from deckwright.load.formats.header import FIGURE, guess_header, known_header
from deckwright.load.formats.headings import HEADINGS, base_key, is_count_heading
from deckwright.load.formats.sheet import Sheet
from deckwright.model.names import field_key, name_key
from deckwright.model.ruleset import Ruleset

# The names of tabs that hold something else.
_OTHER_TABS = re.compile(
    r"read ?me.*|start(?: here)?|overview|cover|about|intro\w*|instructions?|how to.*|rules|rule ?book|faq|helps?|info"
    r"|(?:.* )?(?:notes|ideas|log|glossary|keywords|legend|summary|stats|statistics|analysis|counts|totals|chart)"
    r"|contents|index|credits|change ?log|to ?do|key|terms|sigils|icons|symbols|calc\w*|maths?|balanc\w+|pivot.*"
    r"|(?:mana |cost )?curve|dashboard|settings|config\w*|lookups?|lists|playtest.*|scratch.*|template|archive|old"
    r"|anleitung|glossar|glossaire|glosario"
)
_GLOSSARY_HEADINGS = {
    "keyword",
    "keywords",
    "term",
    "icon",
    "symbol",
    "setting",
    "parameter",
    "column",
    "field",
    "tab",
    "sheet",
    "topic",
    "step",
}
_DEFINITIONS = {"meaning", "definition", "reminder", "remindertext"}
_ROWS_TO_SAMPLE = 50
_WORDS_OF_A_SENTENCE = 4


class Tab:
    def __init__(self, sheet: Sheet, ruleset: Ruleset) -> None:
        self.sheet = sheet
        self._own_keys = {key for key, name in ruleset.card_keys.items() if name in ruleset.spec.fields}
        header = guess_header(sheet) or (known_header(sheet, self._own_keys) if self._own_keys else None)
        self._headings = {column: node.text for column, node in header.headings.items()} if header else {}
        self._keys = [base_key(heading) for heading in self._headings.values()]
        self._rows = [row for row in sheet.rows[header.end :] if any(row)] if header else []
        self._name_keys = {*HEADINGS["name"], *map(field_key, ruleset.fields["name"].aliases)}

    @cached_property
    def is_table(self) -> bool:
        """It has a header and rows, and does not say that it is something other than cards."""
        if not self._rows:
            return False
        if self._name_column is not None and (self._has("cost") or any(map(is_count_heading, self._headings.values()))):
            return True
        keys = [key for key in self._keys if key not in self._own_keys]
        is_glossary = len(self._keys) <= 3 and (
            self._keys[0] in _GLOSSARY_HEADINGS
            or not _DEFINITIONS.isdisjoint(keys)
            or (len(self._keys) == 2 and keys[-1:] == ["value"])
        )
        title = " ".join(re.findall(r"[^\W\d_]+", name_key(self.sheet.tab or "")))
        return not is_glossary and not _OTHER_TABS.fullmatch(title) and not (self.sheet.tab or "").startswith("_")

    @cached_property
    def holds_cards(self) -> bool:
        if not self.is_table:
            return False
        own = len(self._own_keys.intersection(self._keys))
        # With labels down an unheaded first column, it is a plan or a matrix.
        is_matrix = any(any(row[: min(self._headings)]) for row in self._rows)
        has_prose = len(self._keys) > 2 and not is_matrix and any(map(self._is_prose, self._headings))
        return self._name_column is not None or self._has("text") or has_prose or own > len(self._keys) / 2

    def only_lists(self, other: "Tab") -> bool:
        """True of a deck list or a calculation: nothing but figures, beside names that the other tab defines."""
        if not self._names or len(self._keys) >= len(other._keys) or not self._names <= other._names:
            return False
        rest = (cell for row in self._rows for at, cell in enumerate(row) if cell and at != self._name_column)
        return all(map(FIGURE.fullmatch, rest))

    def _has(self, role: str) -> bool:
        return any(key in HEADINGS[role] for key in self._keys)

    def _is_prose(self, column: int) -> bool:
        cells = [row[column] for row in self._rows[:_ROWS_TO_SAMPLE] if column < len(row) and row[column]]
        sentences = sum(len(cell.split()) >= _WORDS_OF_A_SENTENCE or cell[-1] in ".!。" for cell in cells)
        return sentences > len(cells) / 2

    @cached_property
    def _name_column(self) -> int | None:
        """On a tab called Monsters, the names may stand under Monster."""
        title = field_key(self.sheet.tab or "")
        for column, key in zip(self._headings, self._keys, strict=True):
            if key in self._name_keys or (key.endswith("name") and key not in ("nickname", "filename")):
                return column
        first = self._keys[0]
        return next(iter(self._headings)) if title in (f"{first}s", f"{first}es", f"{first[:-1]}ies") else None

    @cached_property
    def _names(self) -> set[str]:
        at = self._name_column
        return set() if at is None else {name_key(row[at]) for row in self._rows if at < len(row)} - {"", "total"}


def with_cards(tabs: Iterable[Tab], only_first: bool) -> list[Sheet]:
    """Where no tab shows any sign of cards, any plain table will do."""
    seen = []
    for tab in tabs:
        if only_first and tab.holds_cards:
            return [tab.sheet]
        seen.append(tab)
    likely = [tab for tab in seen if tab.holds_cards] or [tab for tab in seen if tab.is_table]
    sheets = [tab.sheet for tab in likely if not any(map(tab.only_lists, likely))]
    return sheets[:1] if only_first else sheets
