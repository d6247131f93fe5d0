"""Cards as the rows of a spreadsheet: their columns, what is written in each cell, and rows that are pasted in."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from deckwright.jobs.editing.card_form import options_of
from deckwright.jobs.editing.catalogue import Catalogue, Query
from deckwright.load.yaml.flow import flow
from deckwright.model import limits
from deckwright.model.deck import Card
from deckwright.model.finding import Finding, usage_error
from deckwright.model.names import counted, field_key, name_key
from deckwright.model.nodes import Node
from deckwright.model.ruleset import BUILT_IN_FIELDS, PLACEMENT_KEYS, Ruleset
from deckwright.model.source import Position
from deckwright.model.values import show
from deckwright.write.splicing.cards.written import meaning
from deckwright.write.splicing.values import value_of

COPIES = "count"


@dataclass(frozen=True)
class Column:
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
    return meaning(ruleset, heading) or heading.strip()


def _cells(ruleset: Ruleset, card: Card) -> dict[str, Node]:
    entries = card.at.entries if isinstance(card.at, Node) and card.at.source.is_table else {}
    written = {name: at for name, at in card.places.items() if isinstance(at, Node)}
    return {column_of(ruleset, heading): cell for heading, cell in entries.items()} | written


def cell_of(ruleset: Ruleset, card: Card, column: str) -> Position:
    return _cells(ruleset, card).get(column, card.at)


def columns(ruleset: Ruleset, cards: Iterable[Card], headings: Iterable[str] = ()) -> list[Column]:
    """In the order of the files, but with the name first. Then the rest of the game's fields."""
    shapes = {(card.at.source, *card.places): card for card in cards}
    names = [name for card in shapes.values() for name in _cells(ruleset, card)]
    has_names = "name" in names or not names
    names += (column_of(ruleset, heading) for heading in headings)
    own = (name for name, part in ruleset.fields.items() if name not in BUILT_IN_FIELDS and not part.ignore)
    has_cost = ruleset.spec.cost or ruleset.spec.estimate or "cost" in ruleset.spec.fields
    names += [*(["cost"] if has_cost else []), *(name for name in own if not ruleset.is_claim(name)), "text", COPIES]
    return [_column(ruleset, name) for name in dict.fromkeys(["name"] * has_names + names) if name != "section"]


def _column(ruleset: Ruleset, name: str) -> Column:
    if name in PLACEMENT_KEYS or not (part := ruleset.fields.get(name)):
        return Column(name, "Copies", is_number=True) if name == COPIES else Column(name, name)
    default = "" if part.default is None or isinstance(part.default, list | dict) else show(part.default)
    is_prose = name in ("text", "flavor", "notes") or "abilities" in part.type
    options, title = options_of(part), ruleset.title_of(name)
    return Column(name, title, options, default, part.is_numeric and not options, is_prose, ruleset.is_claim(name))


def texts_of(ruleset: Ruleset, card: Card) -> dict[str, str]:
    """What is written for a card, by column."""

    def text(cell: Node) -> str:
        return flow(value_of(cell)) if isinstance(cell.value, list | dict) else cell.text

    return {name: text(cell) for name, cell in _cells(ruleset, card).items() if cell.value}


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


def headed(ruleset: Ruleset, shown: Sequence[Column], rows: Sequence[list[str]]) -> list[dict[str, str]] | None:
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
    for card in catalogue.find(Query()):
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
