"""Guesses what each column of a sheet is for, from its heading and its values."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from deckwright.load.formats.headings import (
    BACK_HEADINGS,
    DOUBTFUL_COUNTS,
    HEADINGS,
    ICON_HEADINGS,
    STAND_INS,
    heading_key,
    is_count_heading,
    look_like_counts,
    spaced,
)
from deckwright.load.guessing.numbers import (
    but_for_slips,
    is_meant_as_a_date,
    is_stat,
    needs_a_type,
    numeric_type,
    whole_numbers,
)
from deckwright.load.values.scalars import is_surely_a_date, read_truth
from deckwright.model.names import field_key, name_key
from deckwright.model.nodes import Cell, Node
from deckwright.model.ruleset import FIELD_OF_ROLE, KIND_FIELDS, Role
from deckwright.model.source import Source

_PRIVATE = re.compile(
    r"(?i)\b(?:notes?|comments?|remarks?|to-? ?do|feedback|playtest\w*|changelog|version|done|author|artist"
    r"|credits?|thoughts|updated|modified|edited|created|timestamp|unused[0-9]*)\b|^file(?: ?name)?$"
)
# Where to look a card up, and not what it does.
_REFERENCE = re.compile(r"(?i)\b(?:[gu]?u?id|sku|isbn|slug|page|pg|seite|página|pagina|url|pdf)\b")
_LINK = re.compile(r"(?i)https?://\S+|.+\.(?:pdf|docx?|odt|html?|md|txt|psd|xcf)")
_DATE_HEADING = re.compile(r"(?i)\b(?:date|datum|fecha|birthday)\b")
_ALSO_A_STAT = re.compile("credit.*|.+done")
_WORK_STATES = frozenset(["draft", "wip", "todo", "done", "final", "testing", "approved", "cut", "idea", "ok"])
_RARITIES = ("basic", "common", "uncommon", "rare", "epic", "mythic", "legendary")
_IMAGE_FILE = re.compile(r"(?i)\.(?:png|jpe?g|webp|gif|bmp|tiff?|svg)$")
_FILE_STEM = re.compile(r"[a-z][a-z0-9_/-]+")
_PICTURE_WORDS = (*ICON_HEADINGS, "image", "img", "picture")
# What The Game Crafter wants a card's image to be called: `Fox[face,2]`.
_PRINTERS_FILE = re.compile(r"\[(?:face|back|all)(?:,[0-9]+)?\]$")
_COLOR_CODE = re.compile(r"#[0-9a-fA-F]{6}")
_ROW_NUMBER_HEADINGS = ("#", "no", "nr", "n°", "№", "num", "row", "index")
_ANSWERS = ("answer", "solution")
_LONGEST_LABEL, _LONGEST_NAME, _MOST_KINDS = 24, 40, 24
_ROOM_ON_A_TYPE_LINE = 3
_GUESS_OF_ROLE = FIELD_OF_ROLE | {
    "type-line": "kind",
    "stat": "stat",
    "labelled": "detail",
    "resource": "unprinted",
    "not-printed": "unprinted",
}


@dataclass
class Column:
    """`role` is a built-in field, or stat, kind, flag, detail, back, unprinted or unused."""

    heading: str
    cells: list[Node] = field(default_factory=list)
    role: str = ""
    schema: dict[str, Any] = field(default_factory=dict)
    # How many cards each file or tab has, of those that have this column.
    rows: Counter[Source] = field(default_factory=Counter)
    # It keeps its role as well, which is how it prints if a ruleset overrules this.
    is_resource: bool = False
    # Its role is no guess.
    is_corrected: bool = False

    @cached_property
    def key(self) -> str:
        return heading_key(self.heading.replace(".", ""))

    @property
    def is_hidden(self) -> bool:
        return bool(self.cells) and all(isinstance(cell, Cell) and cell.is_hidden for cell in self.cells)

    @cached_property
    def texts(self) -> list[str]:
        return [item.text for cell in self.cells for item in cell.items]

    @property
    def is_named_kind(self) -> bool:
        return any(word in self.key for word in (*KIND_FIELDS, "rarity"))

    @property
    def is_unique(self) -> bool:
        return len({(cell.source, name_key(cell.text)) for cell in self.cells}) == len(self.cells)


def assign_roles(columns: list[Column]) -> None:
    for column in filter(_is_row_numbers, columns):
        column.role = "unused"
    for role, headings in HEADINGS.items():
        named = [column for key in headings for column in columns if not column.role and column.key == key]
        if role == "count":
            sure = [column for column in [*named, *columns] if not column.role and is_count_heading(column.heading)]
            named = [*sure, *(column for column in named if column.key in DOUBTFUL_COUNTS)]
        named.sort(key=lambda column: column.is_hidden and field_key(column.heading) != role)
        _claim(role, [column for column in named if _can_be(column, role, headings[0])], columns)
    # `Gold Cost` is the cost, unless there is a `Wood Cost` as well.
    costs = [column for column in columns if column.role == "cost" or re.search(r"(?i)\bcost\b", column.heading)]
    if len(costs) == 1 and not costs[0].role and costs[0].cells and all(map(is_stat, costs[0].cells)):
        costs[0].role = "cost"
    for column in columns:
        column.role = column.role or ("back" if _picks_a_back(column, columns) else _role_by_values(column))
        if column.role in ("stat", "kind", "flag", "detail", "date") and (column.is_hidden or _is_reference(column)):
            column.role = "unprinted"
    _find_name_and_text(columns)
    _shorten_type_line(columns)
    costs = [column for column in columns if column.role == "cost"]
    if needs_a_type(cells := [cell for column in costs for cell in column.cells]):
        costs[0].schema = {"type": numeric_type(cells)}


def correct_roles(columns: list[Column], corrections: Mapping[str, Role]) -> list[str]:
    """Gives the headings that no column has."""
    by_key = {field_key(column.heading): column for column in columns}
    wanted = {key: role for heading, role in corrections.items() if (key := field_key(heading)) in by_key}
    for key, role in wanted.items():
        for other_key, other in by_key.items():
            is_rival = other.role == FIELD_OF_ROLE.get(role) or (other.is_resource and role == "cost")
            if is_rival and other_key not in wanted and not other.rows.keys().isdisjoint(by_key[key].rows):
                _correct(other, role_once_displaced(role))
        _correct(by_key[key], role)
    return [heading for heading in corrections if field_key(heading) not in by_key]


def role_once_displaced(role: Role) -> Role:
    """A card has one name and one cost. This becomes of the column that held it before."""
    return "labelled" if role in ("text", "flavor") else "not-printed"


def _correct(column: Column, role: Role) -> None:
    if column.role != _GUESS_OF_ROLE[role]:
        column.schema = schema_for(column.cells, role, column.schema if column.role not in HEADINGS else {})
    column.is_resource = role == "resource"
    is_flag = role == "labelled" and column.role == "flag"
    column.role, column.is_corrected = "flag" if is_flag else _GUESS_OF_ROLE[role], True


def schema_for(cells: list[Node], role: Role, known: Mapping[str, Any]) -> dict[str, Any]:
    """What a column holds once it has a role. Where it is printed changes nothing that is `known` of that."""
    if role in FIELD_OF_ROLE:
        return {"type": numeric_type(cells)} if role == "cost" and needs_a_type(cells) else {}
    if not known:
        _role_by_values(unheaded := Column("", cells))
        # Nobody has asked for the values to be limited to those that there are.
        known = {
            key: {"type": "string"} if key == "items" else it for key, it in unheaded.schema.items() if key != "enum"
        }
    is_numeric = role == "stat" and known.get("type") == "string" and 2 * len(whole_numbers(cells)) >= len(cells)
    return {"type": numeric_type(cells)} if is_numeric else dict(known)


def _claim(role: str, candidates: Iterable[Column], columns: list[Column]) -> None:
    """Gives the role to the first candidate of each tab, since one may say Name where another says Title."""
    served = {source for column in columns if column.role == role for source in column.rows}
    for column in candidates:
        if served.isdisjoint(column.rows):
            column.role, column.schema = role, {}
            served.update(column.rows)


def _is_row_numbers(column: Column) -> bool:
    """They count from the top, or did before some rows were deleted or sorted. `007` is more than that."""
    numbers = whole_numbers(column.cells) if column.key in _ROW_NUMBER_HEADINGS else []
    if not numbers or len(numbers) < len(column.cells):
        return False
    if not column.is_unique or any(re.match("0[0-9]", cell.shown) for cell in column.cells):
        return False
    if column.key == "#":
        return numbers == sorted(numbers) or max(numbers) <= len(numbers)
    return len(numbers) > 2 and numbers[0] <= 1 and max(numbers) <= len(numbers)


def _can_be(column: Column, role: str, own_heading: str) -> bool:
    if field_key(column.heading) == own_heading:
        return True
    if role == "image":
        return any(_IMAGE_FILE.search(text) for text in column.texts) or all(" " not in text for text in column.texts)
    if column.key == "#" and all(re.fullmatch("[1-9][0-9]?", cell.shown) for cell in column.cells):
        return False
    if role == "count":
        return is_count_heading(column.heading) or _could_be_copies(column)
    return column.is_unique if role == "id" else bool(column.cells) or role == "notes"


def _could_be_copies(column: Column) -> bool:
    """A few odd cells are slips, to be reported. A sign, a unit or a fraction shows that it counts something else."""
    is_measure = any(re.search(r"^[-+$€£¥]\s?[0-9]|[0-9]\s?[%$€£¥]|[.,]0*[1-9]", cell.shown) for cell in column.cells)
    numbers = whole_numbers(column.cells)
    return not is_measure and 2 * len(numbers) >= len(column.cells) and look_like_counts(numbers)


def _picks_a_back(column: Column, columns: list[Column]) -> bool:
    """Its cells are files or a few labels. On a flash card, they are the answers."""
    if column.key not in BACK_HEADINGS or not column.cells or any(each.role == "back" for each in columns):
        return False
    are_labels = all(len(text) <= _LONGEST_LABEL and text[-1:] not in ".!?" for text in column.texts)
    do_repeat = len(set(column.texts)) <= min(_MOST_KINDS, 0.7 * len(column.texts))
    if is_back := all(map(_IMAGE_FILE.search, column.texts)) or (are_labels and do_repeat):
        column.schema = {"type": "string"}
    return is_back


def _is_reference(column: Column) -> bool:
    is_headed_so = _REFERENCE.search(spaced(column.heading)) and all(len(text.split()) <= 3 for text in column.texts)
    return bool(is_headed_so) or all(map(_LINK.fullmatch, column.texts))


def _role_by_values(column: Column) -> str:
    texts, key = column.texts, column.key
    is_a_stat = _ALSO_A_STAT.fullmatch(key) and all(map(is_stat, column.cells))
    is_private = _PRIVATE.search(spaced(column.heading)) and not is_a_stat
    if not texts or is_private or column.heading.startswith("_") or key in HEADINGS["image"]:
        return "unused"
    if key == "status" and _WORK_STATES.intersection(map(name_key, texts)):
        return "unused"
    if all(map(_PRINTERS_FILE.search, texts)):
        return "unused"
    if all(map(_IMAGE_FILE.search, texts)) or (key.endswith(_PICTURE_WORDS) and all(map(_FILE_STEM.fullmatch, texts))):
        return "picture"
    is_date = is_surely_a_date if _DATE_HEADING.search(spaced(column.heading)) else is_meant_as_a_date
    if sum(map(is_date, column.cells)) > len(column.cells) / 2:
        column.schema = {"type": "string"}
        return "date"
    if any(isinstance(item.value, dict | list) for cell in column.cells for item in cell.items):
        return "detail"
    is_list = any(isinstance(cell.value, list) for cell in column.cells)
    if not is_list and key not in _ANSWERS and but_for_slips(column.cells, _is_yes_or_no):
        column.schema = {"type": "boolean" if all(map(_is_yes_or_no, column.cells)) else ["boolean", "string"]}
        return "flag"
    is_color = all(map(_COLOR_CODE.fullmatch, texts))
    if (
        not (is_list or is_color)
        and but_for_slips(column.cells, is_stat)
        and any(map(re.compile("[0-9]").search, texts))
    ):
        column.schema = {"type": numeric_type(column.cells)}
        return "stat"
    items = [
        part.strip() for text in texts for part in ([text] if is_list else re.split("[,;\n]", text)) if part.strip()
    ]
    first_spellings = {name_key(item): item for item in reversed(items)}
    kinds = [first_spellings[key] for key in dict.fromkeys(map(name_key, items))]
    if set(map(name_key, kinds)) <= set(_RARITIES):
        kinds.sort(key=lambda kind: _RARITIES.index(name_key(kind)))
    is_label = all(len(item) <= _LONGEST_LABEL and len(item.split()) <= 3 and item[-1] not in ".!?" for item in items)
    # The columns of a series, such as Action 1 and Action 2, say what a card does and not what it is.
    is_label = is_label and not re.search("[0-9]", key)
    is_type_line = column.is_named_kind and all(len(item) <= _LONGEST_NAME and item[-1] not in ".!?" for item in items)
    if items and (is_type_line or (is_label and len(kinds) <= min(_MOST_KINDS, len(items) * 0.6))):
        # In a ruleset, $gold would name a setting.
        can_be_listed = len(kinds) <= _MOST_KINDS and not any(kind.startswith("$") for kind in kinds)
        one = {"type": "string", "enum": kinds} if can_be_listed else {"type": "string"}
        column.schema = {"type": "array", "items": one} if is_list or len(items) > len(texts) else one
        return "kind"
    column.schema = {"type": "array", "items": {"type": "string"}} if is_list else {"type": "string"}
    return "detail"


def _is_yes_or_no(cell: Node) -> bool:
    return read_truth(cell.text) is not None and not cell.text.isdigit()


def _shorten_type_line(columns: list[Column]) -> None:
    """What does not fit is printed with its heading."""
    taken = Counter[Source]()
    kinds = [column for column in columns if column.role == "kind" and not column.texts[0].startswith("#")]
    for column in sorted(
        kinds, key=lambda column: (not column.is_named_kind, -len(column.cells) / column.rows.total())
    ):
        if column.is_named_kind or all(taken[source] < _ROOM_ON_A_TYPE_LINE for source in column.rows):
            taken.update(list(column.rows))
        else:
            column.role = "detail"


def _find_name_and_text(columns: list[Column]) -> None:
    """Under headings of its own, or in another language, a sheet still has a name and a text."""

    def free_text() -> list[Column]:
        return [column for column in columns if column.role == "detail" and column.schema == {"type": "string"}]

    def is_short(column: Column) -> bool:
        return all(len(text) <= _LONGEST_NAME and text[-1:] not in (".", "?") for text in column.texts)

    def is_headed_so(column: Column) -> bool:
        """`Monster name` or `Nombre del Perfil`."""
        first = name_key(spaced(column.heading)).partition(" ")[0]
        return column.key.endswith("name") or (first in HEADINGS["name"] and first not in STAND_INS)

    def could_be_names(column: Column) -> bool:
        is_filled = len(column.cells) >= column.rows.total() * 0.9
        looks_so = is_headed_so(column) or is_short(column)
        return column.is_unique and column.key not in _ANSWERS and is_filled and looks_so

    names = sorted(filter(could_be_names, free_text()), key=lambda column: not is_headed_so(column))
    _claim("name", names, columns)
    long_texts = [column for column in free_text() if not is_short(column)]
    tabs = Counter(source for column in long_texts for source in column.rows)
    _claim("text", [column for column in long_texts if all(tabs[source] == 1 for source in column.rows)], columns)
    pictures = [column for column in columns if column.role == "picture" and not re.search("[0-9].", column.key)]
    _claim("image", pictures, columns)
    for column in columns:
        column.role = {"picture": "unused", "date": "detail"}.get(column.role, column.role)
