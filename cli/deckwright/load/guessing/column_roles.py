"""Guesses what each column of a sheet is for, from its heading and its values."""

import re
from dataclasses import dataclass, field
from typing import Any

from deckwright.load.values.problems import BadValueError
from deckwright.load.values.scalars import read_number, read_truth
from deckwright.model.names import field_key, name_key
from deckwright.model.nodes import Node
from deckwright.model.ruleset import KIND_FIELDS

# For each built-in field, the headings that suggest it, likeliest first.
HEADINGS = {
    role: words.split()
    for role, words in {
        "name": "name cardname title cardtitle card nom nombre nome naam nazwa название имя",
        "id": "id cardid # no nr cardno cardnumber code",
        "count": "count qty quantity copies numberofcopies #ofcopies #copies cardcount printcount indeck"
        " amount num howmany #indeck numberindeck numberofcards noofcards noofcopies #ofcards"
        " anzahl quantité exemplaires cantidad copias quantità quantidade aantal ilość количество",
        "section": "section",
        "cost": "cost manacost mana playcost energycost price kosten coût coste costo custo koszt стоимость",
        "text": "text rulestext rules ruletext cardtext effect effecttext effects ability abilitytext abilities"
        " prompt question description texte texto testo effekt effet efecto effetto текст эффект",
        "flavor": "flavor flavour flavortext flavourtext lore quote",
        "image": "image art artwork picture img illustration imagefile imagepath imageurl artfile"
        " bild imagen immagine imagem",
        "notes": "notes note notizen notiz remarques notas notatki заметки примечания",
    }.items()
}
_PRIVATE = re.compile(
    r"(?i)\b(?:notes?|comments?|to-? ?do|feedback|playtest\w*|changelog|version|done|author|artist)\b|^_"
)
_WORK_STATES = frozenset(["draft", "wip", "todo", "done", "final", "testing", "approved", "cut", "idea", "ok"])
_RARITIES = ("basic", "common", "uncommon", "rare", "epic", "mythic", "legendary")
_IMAGE_FILE = re.compile(r"(?i)\.(?:png|jpe?g|webp|gif|bmp|tiff?|svg)$")
_STAT_WORD = re.compile(r"(?i)[-–—*?x∞]|n/a|.{0,2}[0-9].{0,4}")
_LONGEST_LABEL, _LONGEST_NAME, _MOST_KINDS = 24, 40, 24


@dataclass
class Column:
    """`role` is a built-in field, or stat, kind, flag, detail or unused."""

    heading: str
    cells: list[Node] = field(default_factory=list)
    role: str = ""
    schema: dict[str, Any] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return field_key(self.heading).replace(".", "")

    @property
    def texts(self) -> list[str]:
        return [item.text for cell in self.cells for item in cell.items]

    @property
    def is_unique(self) -> bool:
        return len(set(map(name_key, self.texts))) == len(self.cells)


def assign_roles(columns: list[Column], rows: int) -> None:
    for role, headings in HEADINGS.items():
        named = [column for key in headings for column in columns if not column.role and column.key == key]
        if column := next((column for column in named if _can_be(column, role, headings[0])), None):
            column.role = role
    # `Gold Cost` is the cost, unless there is a `Wood Cost` as well.
    costs = [column for column in columns if column.role == "cost" or re.search(r"(?i)\bcost\b", column.heading)]
    if len(costs) == 1 and not costs[0].role and costs[0].cells and all(map(_is_stat, costs[0].cells)):
        costs[0].role = "cost"
    for column in columns:
        column.role = column.role or _role_by_values(column)
    _find_name_and_text(columns, rows)


def _can_be(column: Column, role: str, own_heading: str) -> bool:
    if field_key(column.heading) == own_heading:
        return True
    if role == "image":
        return any(_IMAGE_FILE.search(text) for text in column.texts) or all(" " not in text for text in column.texts)
    if role == "count":
        return all(text.isdigit() for text in column.texts)
    return column.is_unique if role == "id" else bool(column.cells) or role == "notes"


def _role_by_values(column: Column) -> str:
    texts, key = column.texts, field_key(column.heading)
    if not texts or _PRIVATE.search(column.heading) or key in HEADINGS["image"]:
        return "unused"
    if key == "status" and _WORK_STATES.intersection(map(name_key, texts)):
        return "unused"
    if all(cell.style == "date" for cell in column.cells) or all(map(_IMAGE_FILE.search, texts)):
        return "unused" if column.cells[0].style == "date" else "picture"
    if any(isinstance(item.value, dict | list) for cell in column.cells for item in cell.items):
        return "detail"
    is_list = any(isinstance(cell.value, list) for cell in column.cells)
    if not is_list and all(read_truth(text) is not None and not text.isdigit() for text in texts):
        column.schema = {"type": "boolean"}
        return "flag"
    if not is_list and all(map(_is_stat, column.cells)) and any(re.search("[0-9]", text) for text in texts):
        column.schema = {"type": _numeric_type(column.cells)}
        return "stat"
    items = [part.strip() for text in texts for part in ([text] if is_list else text.split(",")) if part.strip()]
    first_spellings = {name_key(item): item for item in reversed(items)}
    kinds = [first_spellings[key] for key in dict.fromkeys(map(name_key, items))]
    if set(map(name_key, kinds)) <= set(_RARITIES):
        kinds.sort(key=lambda kind: _RARITIES.index(name_key(kind)))
    is_label = all(len(item) <= _LONGEST_LABEL and len(item.split()) <= 3 and item[-1] not in ".!?" for item in items)
    is_named_kind = any(word in key for word in (*KIND_FIELDS, "rarity"))
    is_type_line = is_named_kind and all(len(item) <= _LONGEST_NAME and item[-1] not in ".!?" for item in items)
    if items and (is_type_line or (is_label and len(kinds) <= min(_MOST_KINDS, len(items) * 0.6))):
        one = {"type": "string", "enum": kinds} if len(kinds) <= _MOST_KINDS else {"type": "string"}
        column.schema = {"type": "array", "items": one} if is_list or len(items) > len(texts) else one
        return "kind"
    column.schema = {"type": "array", "items": {"type": "string"}} if is_list else {"type": "string"}
    return "detail"


def _number(cell: Node) -> Any:
    """None also for `007`, which must print as it is written."""
    try:
        return None if re.match("0[0-9]", cell.text) else read_number(cell, "")
    except BadValueError:
        return None


def _is_stat(cell: Node) -> bool:
    return cell.style in ("date", "error") or _number(cell) is not None or bool(_STAT_WORD.fullmatch(cell.text))


def _numeric_type(cells: list[Node]) -> str | list[str]:
    numbers = [_number(cell) for cell in cells]
    kind = "integer" if all(number is None or number.denominator == 1 for number in numbers) else "number"
    others = [cell.text for cell, number in zip(cells, numbers, strict=True) if number is None]
    if any(re.fullmatch("[-+]?[0-9][0-9.,]*", text) for text in others):
        return "string"
    return [kind, "string"] if others else kind


def _find_name_and_text(columns: list[Column], rows: int) -> None:
    """Under headings of its own, or in another language, a sheet still has a name and a text."""

    def claim(role: str, candidates: list[Column]) -> None:
        if candidates and not any(column.role == role for column in columns):
            candidates[0].role, candidates[0].schema = role, {}

    def free_text() -> list[Column]:
        return [column for column in columns if column.role == "detail" and column.schema == {"type": "string"}]

    def is_short(column: Column) -> bool:
        return all(len(text) <= _LONGEST_NAME for text in column.texts) and not any(
            text[-1] in ".?" for text in column.texts
        )

    claim(
        "name",
        [
            each
            for each in free_text()
            if each.is_unique
            and field_key(each.heading) not in ("answer", "solution")
            and len(each.cells) >= rows * 0.9
            and is_short(each)
        ],
    )
    long_texts = [column for column in free_text() if not is_short(column)]
    claim("text", long_texts if len(long_texts) == 1 else [])
    claim("image", [column for column in columns if column.role == "picture"])
    for column in columns:
        column.role = "unused" if column.role == "picture" else column.role
