"""A workbook's cards as a CSV file, which the studio can write."""

import re
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from deckwright.files.paths import real_path, relative_path
from deckwright.files.saving import Destination
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing.cells import column_of
from deckwright.jobs.editing.columns import placing
from deckwright.jobs.editing.new_files import free_path
from deckwright.jobs.editing.open_file import OpenFile
from deckwright.jobs.editing.ruleset_file import Revision
from deckwright.jobs.result import Result
from deckwright.model.deck import Deck
from deckwright.model.finding import usage_error
from deckwright.model.names import listed, name_key
from deckwright.model.nodes import Cell, Node
from deckwright.model.ruleset import SHEET, Ruleset
from deckwright.model.values import parse_number
from deckwright.render.faces.layout import layouts_of
from deckwright.render.faces.look import Look
from deckwright.write.splicing.cards.changes import CardChanges
from deckwright.write.splicing.cards.document import LINKS
from deckwright.write.tables import NumberText, csv_bytes

_STRETCH = re.compile(r"\S(?:.*\S)?")


def needs_tab_column(book: Deck) -> bool:
    return len(book.tabs()) > 1 and book.ruleset.means_the_tab(SHEET)


def declare_tab_column(own: Revision, ruleset: Ruleset) -> None:
    """A field that does for the cards' looks what their tabs did."""
    own.put(("fields", SHEET), {"type": "string"})
    *others, usual = (placing(ruleset, layout) for layout in layouts_of(ruleset))
    in_general = _keys_for_tabs(usual, ruleset)
    for key, value in in_general.items():
        if getattr(usual.spec, key) is None:
            own.put(("print", key), value)
    for name, look in zip(ruleset.spec.print.layouts if ruleset.spec.print else (), others, strict=True):
        for key, value in _keys_for_tabs(look, ruleset).items():
            if getattr(look.spec, key) is None and value != in_general.get(key):
                own.put(("print", "layouts", name, key), value)


def _keys_for_tabs(look: Look, ruleset: Ruleset) -> dict[str, object]:
    """A tab gives the colour, the symbol and the type line that nothing else does, and is not in the text box."""
    keys: dict[str, object] = {"subtitle": look.subtitle or [SHEET]}
    if not look.spec.color_by:
        keys |= {"color_by": SHEET, "symbol_by": look.symbol_by or SHEET}
    # An engine would take what is listed for rules text.
    return keys if ruleset.spec.engine and look.text else keys | {"text": look.text}


def csv_copy(book: Deck) -> Result[Path]:
    """All its tabs of cards in one table, with their own headings."""
    _check_no_namesakes(book)
    headings = {SHEET: "Sheet"} if needs_tab_column(book) else {}
    rows = []
    for line in (entry.at for entry in book.entries if isinstance(entry.at, Node)):
        rows.append(row := {SHEET: line.source.tab or ""})
        for heading, cell in line.entries.items():
            headings.setdefault(name := column_of(book.ruleset, heading), heading)
            row[name] = _text(cell, is_prose=name in ("text", "flavor"))
    path = free_path(Workspace(), Path(book.file).with_suffix(".csv"))
    data = csv_bytes([[*headings.values()], *([row.get(name) for name in headings] for row in rows)])
    return Result(path, {Destination(path): data})


def _check_no_namesakes(book: Deck) -> None:
    """On two tabs they are two cards, and in one table they would clash."""
    tabs: dict[str, set[str]] = {}
    for card in () if book.ruleset.spec.shared_names or book.ruleset.is_inferred else book.copies():
        tabs.setdefault(name_key(card.id or card.name), set()).add(card.at.source.tab or "")
        if len(found := tabs[name_key(card.id or card.name)]) > 1:
            message = f"The tabs {listed(sorted(found))} both have a card called {card.name}, and one table cannot."
            raise usage_error(message, "Rename one of them in your spreadsheet first.")


def _text(cell: Node, is_prose: bool) -> str:
    """As the sheet shows it, unless that is a rounded number."""
    if is_prose and isinstance(cell, Cell) and cell.runs:
        stretches = []
        for emphasis, alike in groupby(cell.runs, key=itemgetter(1)):
            mark = "**" * emphasis.is_bold + "*" * emphasis.is_italic
            stretches.append(_STRETCH.sub(rf"{mark}\g<0>{mark}", "".join(text for text, _ in alike)))
        return "".join(stretches)
    if (number := parse_number(cell.text)) is None:
        return cell.text
    return NumberText(cell.shown if parse_number(cell.shown) == number else cell.text)


def pools_with(copy: Path, book: Path, deck: OpenFile) -> CardChanges | None:
    """None for a deck that does not name the workbook."""
    folder = deck.path.parent
    written = [] if deck.is_workbook else deck.draft.document.value(LINKS).get("pool", [])

    def is_the_book(pool: str) -> bool:
        return real_path(book) in (real_path(folder / each) for each in (pool, pool.partition("#")[0]))

    pools = [relative_path(copy, folder) if is_the_book(str(each)) else each for each in written]
    if pools == written:
        return None
    (changes := deck.changes()).link("pool", list(dict.fromkeys(pools)))
    return changes
