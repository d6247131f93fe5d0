"""Tells a workbook's tabs of cards from its read-me, glossary and calculations."""

import re
from collections.abc import Sequence
from functools import cached_property

from deckwright.load.formats.header_rows import FIGURE, guess_header, known_header, lists_header
from deckwright.load.formats.headings import HEADINGS, base_key, is_count_heading
from deckwright.load.formats.listing import IsCard
from deckwright.load.formats.shapes import guess_shape
from deckwright.load.formats.sheet import Sheet
from deckwright.load.formats.sheet_view import SheetView
from deckwright.model.names import field_key, name_key
from deckwright.model.ruleset import Ruleset, Shape

# The names of tabs that hold something else.
_OTHER_TABS = re.compile(
    r"read ?me.*|start(?: here)?|overview|cover|about|intro\w*|instructions?|how to.*|rules|rule ?book|faq|helps?|info"
    r"|(?:.* )?(?:notes|ideas|log|glossary|keywords|legend|summary|stats|statistics|analysis|counts|totals|chart)"
    r"|contents|index|credits|change ?log|to ?do|key|terms|sigils|icons|symbols|calc\w*|maths?|balanc\w+|pivot.*"
    r"|(?:mana |cost )?curve|dashboard|settings|config\w*|lookups?|lists|playtest.*|scratch.*|template|archive|old"
    r"|anleitung|glossar|glossaire|glosario"
    r"|backers?|(?:play)?testers|contacts?|mailing list|budget|expenses|suppliers|feedback|survey|form responses"
)
# A tab that is named with these, and otherwise only with `_PLAIN_WORDS` or like another tab, has cards that are out.
_DISCARDED = frozenset(
    "old older cut cuts copy backup bak archive archived unused removed retired deprecated obsolete rejected scrapped"  # noqa: SIM905
    " deleted previous outdated alt kopie copie copia ancien anciennes antiguo".split()
)
_PLAIN_WORDS = frozenset(["card", "cards", "of", "von", "de", "di", "v", "version", "stuff", "ideas", "list", "sheet"])
_NUMBERED_COPY = re.compile(r"(.+?)(?: ?\([0-9]+\)|_[0-9]+)")
_EMAIL = re.compile(r"[^\s@]+@[^\s@]+\.\w+")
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


def names_something_else(title: str) -> bool:
    """True of a tab or file that is called `Read me`, `Playtests` or `Cost analysis`."""
    return title.startswith("_") or bool(_OTHER_TABS.fullmatch(" ".join(_words(title))))


def _words(title: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name_key(title))


class Tab:
    def __init__(self, sheet: Sheet, ruleset: Ruleset, shape: Shape | None) -> None:
        self.sheet = sheet
        self._title = _words(sheet.tab or "")
        self._own_keys = {key for key, name in ruleset.card_keys.items() if name in ruleset.spec.fields}
        self._shape = shape or guess_shape(sheet, ruleset.card_keys)
        view = SheetView(sheet, is_turned=self._shape == "columns")
        known = known_header(view, ruleset.card_keys)
        header = (
            lists_header(view) if self._shape == "lists" else guess_header(view) or (known if self._own_keys else None)
        )
        # A game can make nothing of a table in which it knows no heading.
        self.suits_the_game = bool(known or not self._own_keys or self._shape == "lists")
        self._headings = {column: node.text for column, node in header.headings.items()} if header else {}
        self._keys = [base_key(heading) for heading in self._headings.values()]
        self._rows = [row for row in view.rows[header.end :] if any(row)] if header else []
        self._name_keys = {*HEADINGS["name"], *map(field_key, ruleset.fields["name"].aliases)}

    @cached_property
    def is_table(self) -> bool:
        """It has a header and rows, and does not say that it is something other than cards."""
        if not self._rows or self._lists_people:
            return False
        if self._name_column is not None and (self._has("cost") or any(map(is_count_heading, self._headings.values()))):
            return True
        keys = [key for key in self._keys if key not in self._own_keys]
        is_glossary = len(self._keys) <= 3 and (
            self._keys[0] in _GLOSSARY_HEADINGS
            or not _DEFINITIONS.isdisjoint(keys)
            or (len(self._keys) == 2 and keys[-1:] == ["value"])
        )
        return not is_glossary and not names_something_else(self.sheet.tab or "")

    @cached_property
    def holds_cards(self) -> bool:
        if not self.is_table:
            return False
        if self._shape == "lists":
            return True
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
        return not other._is_a_list and (self._is_a_list or all(map(FIGURE.fullmatch, rest)))

    def is_known_by(self, is_card: IsCard) -> bool:
        return any(map(is_card, self._names))

    def is_discarded(self, others: Sequence["Tab"]) -> bool:
        """True of `Old`, `Cut cards`, `Copy of Items` and `Items (2)`, but not of `Old Gods`."""
        others = [other for other in others if other is not self]
        if numbered := _NUMBERED_COPY.fullmatch(self.sheet.tab or ""):
            originals = [other for other in others if other.sheet.tab == numbered[1] and not self._is_a_list]
            if any(len(self._names & other._names) > len(self._names) / 2 for other in originals):
                return True
        rest = set(self._title) - _DISCARDED - _PLAIN_WORDS
        is_named_after = (rest == set(other._title) - _PLAIN_WORDS for other in others)
        return not _DISCARDED.isdisjoint(self._title) and (not rest or any(is_named_after))

    @property
    def _is_a_list(self) -> bool:
        return all(key in (*self._name_keys, *HEADINGS["count"], "section") for key in self._keys)

    @property
    def _lists_people(self) -> bool:
        rows = self._rows[:_ROWS_TO_SAMPLE]
        return not self._has("text") and sum(any(map(_EMAIL.fullmatch, row)) for row in rows) > len(rows) / 2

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


def with_cards(tabs: Sequence[Tab], is_card: IsCard) -> list[Sheet]:
    """Where no tab shows any sign of cards, any plain table will do. `is_card` says what the pools have."""
    likely = [tab for tab in tabs if tab.holds_cards] or [tab for tab in tabs if tab.is_table]
    likely = [tab for tab in likely if tab.suits_the_game] or likely
    likely = [tab for tab in likely if not tab.is_discarded(likely)] or likely[:1]
    # Of a list and the tab that defines its cards, the list is wanted only if a pool has those cards.
    pairs = [(listing, defining) for listing in likely for defining in likely if listing.only_lists(defining)]
    unwanted = {defining if listing.is_known_by(is_card) else listing for listing, defining in pairs}
    return [tab.sheet for tab in likely if tab not in unwanted]
