"""A workbook's cards as a CSV file, which the studio can write."""

import re
from collections.abc import Iterator, Mapping
from contextlib import closing
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from deckwright.checks.scope import Scope
from deckwright.checks.verdict import judge
from deckwright.files.paths import real_path, relative_path
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing.catalogue import owners_of
from deckwright.jobs.editing.faces import FaceDrawer, LookOptions
from deckwright.jobs.editing.new_files import free_path
from deckwright.jobs.editing.open_file import OpenFile
from deckwright.load.formats.headings import base_key
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import usage_error
from deckwright.model.names import counted, field_key, listed, name_key
from deckwright.model.nodes import Cell, Node, Translated
from deckwright.model.progress import Progress
from deckwright.model.ruleset import SHEET, TAB_HEADING
from deckwright.model.values import parse_number
from deckwright.render.faces.face_data import CardData
from deckwright.write.splicing.cards.changes import CardChanges
from deckwright.write.splicing.cards.document import LINKS
from deckwright.write.tables import NumberText, csv_bytes

_MOST_NAMED = 6
_STRETCH = re.compile(r"\S(?:.*\S)?")


def csv_copy(book: Deck) -> tuple[Path, bytes]:
    """All its tabs of cards in one table, with their own headings and in all their languages."""
    _check_no_namesakes(book)
    headings, rows = dict[str, str](), []
    for entry in book.entries:
        line = entry.at.original if isinstance(entry.at, Translated) else entry.at
        rows.append(row := {field_key(TAB_HEADING): line.source.tab or ""})
        for heading, cell in line.entries.items() if isinstance(line, Node) else ():
            headings.setdefault(name := book.ruleset.meaning(heading) or field_key(heading), heading)
            row[name] = _text(cell, is_prose=(book.ruleset.meaning(base_key(heading)) or name) in ("text", "flavor"))
    if _needs_tab_column(book):
        headings.setdefault(field_key(TAB_HEADING), TAB_HEADING)
    path = free_path(Workspace(), Path(book.file).with_suffix(".csv"))
    return path, csv_bytes([[*headings.values()], *([row.get(name) for name in headings] for row in rows)])


def _needs_tab_column(book: Deck) -> bool:
    """A lone tab matters only beside another file's, or to a ruleset that goes by it."""
    is_used = len(book.ruleset.sources) > 1 or bool(book.ruleset.file and re.search(rf"\b{SHEET}\b", book.ruleset.text))
    return len(book.tabs()) > (0 if is_used else 1)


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


def losses(book: Deck, copy: Deck, look: LookOptions, designs: Mapping[Path, bytes], progress: Progress) -> list[str]:
    """How the cards of the copy are not the workbook's, in sentences."""
    passed_over = (found for found in book.findings if found.rule in ("syntax", "unknown-section") and not found.card)
    told = [f"Not copied: {it.at.source.cell_name(it.at)}. {it.message}" for it in passed_over if it.at][:_MOST_NAMED]
    cards, copied = list(book.copies()), len(copy.copies())
    if copied != len(cards):
        return [*told, f"The copy would have {counted(copied, 'card')}, and not {len(cards)}."]
    changed: dict[str, list[str]] = {}
    with closing(FaceDrawer(look)) as one, closing(FaceDrawer(look)) as other:
        one.designs = other.designs = designs
        for done, (was, now) in enumerate(zip(_aspects(book, one), _aspects(copy, other), strict=True)):
            progress("Comparing the copy", cards[done].name, done, len(cards))
            for aspect in (aspect for aspect in was if was[aspect] != now[aspect]):
                changed.setdefault(aspect, []).append(cards[done].name)
    return told + [f"{aspect} would change for {listed(names, most=_MOST_NAMED)}." for aspect, names in changed.items()]


def _aspects(deck: Deck, drawer: FaceDrawer) -> Iterator[dict[str, object]]:
    scope, rules = Scope(deck), dict[Card | None, list[str]]()
    for owner, found in owners_of(judge(scope, as_pool=True).findings, deck.copies()):
        rules.setdefault(owner, []).append(found.rule)
    for card, copies in deck.copies().items():
        yield {
            "Some values": (card.fields, copies),
            "The cost": CardData(scope.view(card))["cost"],
            "The errors and warnings": sorted(rules.get(card, [])),
            "The face": drawer.show(deck, [card]).faces,
            "The back": drawer.show(deck, [card], backs=True).faces,
        }


def pools_with(copy: Path, book: Deck, deck: OpenFile) -> CardChanges | None:
    """None for a deck that names neither the workbook nor one of the tabs that are copied."""
    folder = deck.path.parent
    written = [] if deck.is_workbook else deck.draft.document.value(LINKS).get("pool", [])

    def in_the_copy(pool: Any) -> Any:
        file, sign, tab = str(pool).rpartition("#")
        is_one_tab = name_key(tab) in map(name_key, book.tabs())
        if real_path(folder / (file if is_one_tab else str(pool))) != real_path(book.file):
            return pool
        return relative_path(copy, folder) + (sign + tab if is_one_tab and len(book.tabs()) > 1 else "")

    pools = list(map(in_the_copy, written))
    if pools == written:
        return None
    (changes := deck.changes()).link("pool", list(dict.fromkeys(pools)))
    return changes
