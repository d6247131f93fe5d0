"""Cards as text to type in: the rows of a spreadsheet, rows that are pasted in, and the form for one card."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from deckwright.checks.scope import Scope
from deckwright.checks.verdict import judge
from deckwright.jobs.editing.catalogue import Catalogue
from deckwright.load.formats.headings import base_key
from deckwright.load.formats.typed import TypedCard
from deckwright.load.loader import Loader
from deckwright.load.yaml.flow import flow
from deckwright.model import limits
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.field import Field
from deckwright.model.finding import Finding, errors_in, usage_error
from deckwright.model.names import counted, field_key, name_key
from deckwright.model.nodes import Node
from deckwright.model.ruleset import BUILT_IN_FIELDS, MAIN, PLACEMENT_KEYS, Ruleset
from deckwright.model.source import Position
from deckwright.model.values import Number, show
from deckwright.write.decks import as_cell, written_deck, written_value
from deckwright.write.splicing.cards.document import CardsDocument
from deckwright.write.splicing.cards.written import as_written
from deckwright.write.splicing.values import unquoted, value_of

COPIES = "count"
_PROSE = ("text", "flavor", "notes")


@dataclass(frozen=True)
class TableColumn:
    """It goes by its field's name or, where the game has no such field, by its heading."""

    name: str
    title: str
    options: Sequence[str] = ()
    default: str = ""
    is_number: bool = False
    is_prose: bool = False
    # A formula gives it, so a cell is only there to be changed where the file states it too.
    is_computed: bool = False


def column_of(ruleset: Ruleset, heading: str) -> str:
    return ruleset.meaning(heading) or heading.strip()


def _cells(ruleset: Ruleset, card: Card) -> dict[str, Node]:
    entries = card.at.all_entries if isinstance(card.at, Node) and card.at.source.is_table else {}
    written = {name: at for name, at in card.places.items() if isinstance(at, Node)}
    return {column_of(ruleset, heading): cell for heading, cell in entries.items()} | written


def cell_of(ruleset: Ruleset, card: Card, column: str) -> Position:
    return _cells(ruleset, card).get(column, card.at)


def columns(ruleset: Ruleset, cards: Iterable[Card], headings: Iterable[str] = ()) -> list[TableColumn]:
    """In the order of the files, but with the name first. Then the rest of the game's fields."""
    shapes = {(card.at.source, *card.places): card for card in cards}
    names = [name for card in shapes.values() for name in _cells(ruleset, card)]
    has_names = "name" in names or not names
    names += (column_of(ruleset, heading) for heading in headings)
    own = (name for name, part in ruleset.fields.items() if name not in BUILT_IN_FIELDS and not part.ignore)
    has_cost = ruleset.spec.cost or ruleset.spec.estimate or "cost" in ruleset.spec.fields
    names += [*(["cost"] if has_cost else []), *(name for name in own if not ruleset.is_claim(name)), "text", COPIES]
    return [_column(ruleset, name) for name in dict.fromkeys(["name"] * has_names + names) if name != "section"]


def _column(ruleset: Ruleset, name: str) -> TableColumn:
    if name == COPIES:
        return TableColumn(name, "Copies", is_number=True)
    if name in PLACEMENT_KEYS or not (part := ruleset.fields.get(name)):
        return TableColumn(name, name, is_prose=ruleset.meaning(base_key(name)) in _PROSE)
    default = "" if part.default is None or isinstance(part.default, list | dict) else show(part.default)
    is_prose = name in _PROSE or "abilities" in part.type
    options, title = options_of(part), ruleset.title_of(name)
    return TableColumn(name, title, options, default, part.is_numeric and not options, is_prose, ruleset.is_claim(name))


def texts_of(ruleset: Ruleset, card: Card) -> dict[str, str]:
    """What is written for a card, by column."""

    def text(name: str, cell: Node) -> str:
        if not isinstance(cell.value, list | dict):
            return cell.text
        # YAML takes `[10 / 5 / 1]` for a list of one word, which would not be read again from a cell.
        if name in card.fields and (part := ruleset.fields[name]).notation:
            return show(as_cell(written_value(card.fields[name], part, ruleset)))
        return flow(value_of(cell))

    return {name: text(name, cell) for name, cell in _cells(ruleset, card).items() if cell.value}


def by_column(ruleset: Ruleset, card: Card, findings: Iterable[Finding]) -> list[tuple[str, Finding]]:
    """Each with the column that it points at, or with none."""
    spots = [(cell.line, cell.column, name) for name, cell in _cells(ruleset, card).items()]

    def column(found: Finding) -> str:
        if not (at := found.at) or at.source.name != card.at.source.name:
            return ""
        return next((name for line, column, name in spots if (line, column) == (at.line, at.column)), "")

    return [(column(found), replace(found, message=found.message.removeprefix(f"{card.name}: "))) for found in findings]


def pasted_rows(text: str) -> list[list[str]]:
    """As a spreadsheet puts them on the clipboard."""
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), "excel-tab", strict=True))
    except csv.Error:
        # Not every program puts quotes around a cell that starts with one.
        rows = [line.split("\t") for line in text.splitlines()]
    if not (rows := rows[: max((at for at, row in enumerate(rows, 1) if any(map(str.strip, row))), default=0)]):
        raise usage_error("There is nothing to paste.", "Copy some cells in your spreadsheet first.")
    if len(rows) > limits.PASTED_ROWS:
        raise usage_error(f"At most {limits.PASTED_ROWS:,} rows can be pasted at once.", "Drop in the file itself.")
    return [[cell.strip() for cell in row] for row in rows]


def headed(ruleset: Ruleset, shown: Sequence[TableColumn], rows: Sequence[list[str]]) -> list[dict[str, str]] | None:
    """The rows by column, if the first has the heading of the names or, where cards have none, only known ones."""
    titles = {field_key(column.title): column.name for column in shown}
    names = [titles.get(field_key(heading)) or column_of(ruleset, heading) for heading in rows[0]]
    known = set(titles.values())
    if len(rows) < 2 or not ("name" in names or ("name" not in known and known.issuperset(names))):
        return None
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise usage_error(f"Two of the pasted columns mean {twice}.", "Leave one out, or give it another heading.")
    if any(text and not any(names[at : at + 1]) for row in rows for at, text in enumerate(row)):
        raise usage_error("One of the pasted columns has no heading.", "Give it one, or leave it out.")
    return [{name: text for name, text in zip(names, row, strict=False) if name} for row in rows[1:] if any(row)]


def keys_for(catalogue: Catalogue, rows: Iterable[Mapping[str, str]]) -> Iterator[str | None]:
    """Of the card that each row means, by its id or else its name. None for a new one."""
    known: dict[tuple[str, str], list[Card]] = {}
    for card in catalogue.cards:
        for column in ("id", "name"):
            known.setdefault((column, name_key(show(card.fields.get(column, "")))), []).append(card)
    for row in rows:
        found, namesakes = (
            known.get((each, name_key(row[each])), []) if row.get(each) else [] for each in ("id", "name")
        )
        found = found or [card for card in namesakes if not (card.id and row.get("id"))]
        if len(found) > 1:
            message = f"{len(found)} cards are called {found[0].name}, and the pasted row could mean any of them."
            raise usage_error(message, "Copy their ids too, or paste without the headings, at the card's own row.")
        yield catalogue.key(found[0]) if found else None


def under(names: Sequence[str], rows: Sequence[list[str]]) -> list[dict[str, str]]:
    """Rows with no headings, by column."""
    if (width := max(at for row in rows for at, text in enumerate(row, 1) if text)) > len(names):
        message = f"The pasted rows have {width} cells, and there is room for {counted(len(names), 'column')} here."
        raise usage_error(message, "Copy their row of headings too, and each goes to its own column.")
    return [dict(zip(names, row or [""], strict=False)) for row in rows]


@dataclass(frozen=True)
class FormField:
    name: str
    title: str
    description: str | None
    # What a new card starts with.
    start: str
    options: list[str]
    is_whole_number: bool
    least: Number | None
    most: Number | None


@dataclass(frozen=True)
class TypedIn:
    card: Card
    findings: list[Finding]
    is_readable: bool


def form_fields(ruleset: Ruleset) -> list[FormField]:
    own = [name for name in ruleset.fields if name not in BUILT_IN_FIELDS]
    identity = ["name", *(["id"] if "id" in ruleset.required else [])]
    names = (name for name in (*identity, "cost", *own, "text", "flavor", "image") if not ruleset.is_claim(name))
    return [_form_field(name, ruleset) for name in names if not ruleset.fields[name].ignore]


def options_of(part: Field) -> list[str]:
    return [show(each) for each in part.enum or ([True, False] if part.type == ["boolean"] else [])]


def _form_field(name: str, ruleset: Ruleset) -> FormField:
    part, start = ruleset.fields[name], ruleset.fields[name].default
    options = options_of(part)
    if start is None and name in ruleset.required:
        weakest = part.maximum if part.better == "lower" else part.minimum
        start = options[0] if options else weakest
    written = "" if start is None or isinstance(start, list | dict) else show(start)
    is_whole = part.type == ["integer"]
    return FormField(
        name, ruleset.title_of(name), part.description, written, options, is_whole, part.minimum, part.maximum
    )


def answers_for(deck: Deck, card: Card) -> dict[str, str]:
    """The form, filled in for a card: as its file has each value, where that can be typed into the form."""
    alone = replace(deck, entries=[Entry(card, 1, MAIN, card.at)])
    written: dict[str, Any] = written_deck(alone, card.at.source.folder, lambda _: True).lines[0].fields

    def answer(each: FormField) -> str:
        if (each.is_whole_number or each.options) and each.name in card.fields:
            return show(card.fields[each.name])
        node = card.places.get(each.name)
        return node.text if isinstance(node, Node) and node.text else show(as_cell(written.get(each.name, "")))

    return {each.name: answer(each) for each in form_fields(deck.ruleset)}


def to_write(document: CardsDocument, typed: Card | None, answers: Mapping[str, str]) -> dict[str, Any]:
    """Each answer as it was typed, but for a list or a mapping in a file that can hold one."""
    read = {} if document.is_table or not typed else as_written(document.deck, typed, is_table=False)
    texts = {name: text.strip() for name, text in answers.items()}
    return {name: read[name] if isinstance(read.get(name), list | dict) else unquoted(texts[name]) for name in texts}


def typed_in(loader: Loader, deck: Deck, answers: Mapping[str, str]) -> TypedIn:
    given = {name: text for name, text in answers.items() if text.strip()}
    file = TypedCard(list(({"name": "New card"} | given).items()))
    file.source.folder = deck.at.source.folder
    alone = replace(loader, pools=(), choices={}).deck_under(deck.ruleset, file)
    findings = judge(Scope(replace(alone, choices=deck.choices)), as_pool=True).findings
    card = alone.entries[0].card if alone.entries else Card("New card", None, {}, deck.at)
    return TypedIn(
        replace(card, at=deck.at), [replace(each, at=None) for each in findings], not errors_in(alone.findings)
    )
