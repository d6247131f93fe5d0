"""The cards as a table to type in: its cells, pasted rows, new columns, and the way on from a workbook."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from deckwright.files.launching import open_in_its_program
from deckwright.files.paths import real_path, relative_path
from deckwright.jobs.cost import CostReport, CostRequest, brief, cost
from deckwright.jobs.editing import cells, csv_copy
from deckwright.jobs.editing.catalogue import Query
from deckwright.jobs.editing.cells import COPIES, Column
from deckwright.jobs.editing.folder import SHEETS, WORKBOOKS
from deckwright.jobs.editing.game_file import Lines
from deckwright.jobs.editing.new_game import Stat
from deckwright.jobs.editing.open_file import OpenFile
from deckwright.jobs.editing.picking import without_unreadable
from deckwright.jobs.editing.suggestions import Suggestions
from deckwright.jobs.result import Result
from deckwright.model.deck import Card
from deckwright.model.finding import usage_error
from deckwright.model.names import counted, field_key
from deckwright.model.ruleset import SHEET, Ruleset
from deckwright.studio.card_files import homes, users_of
from deckwright.studio.card_rows import Changed, Row, change_rows
from deckwright.studio.screens import game
from deckwright.studio.screens.cards import in_brief
from deckwright.studio.session import Session
from deckwright.studio.tasks import Task


def _columns(session: Session, opened: OpenFile, added: Sequence[str]) -> list[Column]:
    cards, headings = opened.catalogue.find(Query()), []
    if not cards:
        with session.opened(homes(session, opened)[0]) as home:
            headings = [] if home.is_workbook else home.draft.document.headings()
    return cells.columns(opened.deck.ruleset, cards, [*headings, *added])


def card_cells(session: Session, file: str, keys: list[str], added: list[str]) -> dict[str, Any]:
    """`added` are the headings of columns that have nothing in them yet."""
    with session.opened(file) as opened:
        catalogue, ruleset = opened.catalogue, opened.deck.ruleset

        sources = {card.at.source for card in catalogue.find(Query())}
        # Like a workbook, a table that has its cards in columns or lists takes no new ones.
        closed = {session.name_of(each.name) for each in sources if getattr(each, "shape", "rows") != "rows"}

        def row(card: Card) -> dict[str, Any]:
            return in_brief(catalogue, card) | {
                "texts": list((cells.texts_of(ruleset, card) | {COPIES: str(catalogue.copies.get(card, 0))}).items()),
                "cost": catalogue.words(card, "cost"),
                "findings": cells.by_column(ruleset, card, catalogue.findings.get(card, [])),
                "isInWorkbook": card.at.source.tab is not None,
            }

        return {
            "columns": _columns(session, opened, added),
            "rows": [row(card) for key in dict.fromkeys(keys) if (card := catalogue.get(key))],
            "homes": [(name, name in closed or name.lower().endswith(WORKBOOKS)) for name in homes(session, opened)],
        }


def paste_rows(
    session: Session,
    file: str,
    text: str,
    added: list[str],
    columns: list[str],
    below: list[str],
    query: Query,
    home: str | None = None,
) -> Changed:
    """Under a row of headings, each goes to the card of its name. Else they go in at a cell, and on down from there.

    Rows that are left over are new cards. `columns` and `below` are what the page shows from that cell on.
    """
    with session.lock, session.opened(file) as opened:
        catalogue, shown, pasted = opened.catalogue, _columns(session, opened, added), cells.pasted_rows(text)
        if answers := cells.headed(opened.deck.ruleset, shown, pasted):
            rows = list(map(Row, cells.keys_for(catalogue, answers), answers))
            if len(keys := [row.key for row in rows if row.key]) > len(set(keys)):
                twice = next(each for each in keys if keys.count(each) > 1)
                raise usage_error(f"{catalogue.card(twice).name} is in the pasted rows twice.", "Leave one out.")
        else:
            found = [catalogue.key(card) for card in catalogue.find(query)]
            last = max((at for at, each in enumerate(found) if each in below), default=len(found))
            targets = iter([*below, *found[last + 1 :]])
            rows = [Row(next(targets, None), each) for each in cells.under(columns, pasted)]
            rows = [row for row in rows if row.key or any(row.answers.values())]
        changed = change_rows(session, file, f"pasting {counted(len(rows), 'row')}", rows, home)
        new = sum(not row.key for row in rows)
        tally = [counted(new, "new card")] * bool(new) + [f"over {counted(len(rows) - new, 'card')}"] * (
            new < len(rows)
        )
        return replace(changed, notes=[f"Pasted {', and '.join(tally)}.", *changed.notes])


def _is_guessed(ruleset: Ruleset) -> bool:
    return ruleset.is_inferred or ruleset.has_guessed_fields


def add_column(session: Session, file: str, stat: Stat, added: list[str]) -> str:
    """Gives its heading. A sheet gets that with the column's first value, and a game that lists its fields at once."""
    with session.lock, session.opened(file) as opened:
        ruleset, shown = opened.deck.ruleset, _columns(session, opened, added)
        name = cells.column_of(ruleset, stat.heading)
        if name == "section" or {field_key(name), field_key(stat.name)} & {
            field_key(word) for column in shown for word in (column.name, column.title)
        }:
            raise usage_error(f"There is already a column {stat.heading}.")
        if not (name in ruleset.fields or _is_guessed(ruleset)):
            values: dict[tuple[str | int, ...], object] = {("fields", stat.name): stat.schema()}
            role = {"number": "stats", "choice": "subtitle"}.get(stat.kind, "text")
            # A face that is told which fields to show would leave the new one out.
            if (printed := getattr(ruleset.spec.print, role, None)) is not None:
                values["print", role] = [*printed, stat.name]
            game.change_ruleset(session, file, f"the new column {stat.heading}", values)
        return stat.heading


def estimates(session: Session, file: str) -> Task | None:
    """For the cards whose cost is blank: by the game's `estimate`, or else by a fit to the other cards."""
    with session.opened(file) as opened:
        catalogue, spec, whole = opened.catalogue, opened.deck.ruleset.spec, opened.catalogue.whole()
        cards = zip(whole.copies(), catalogue.find(Query()), strict=True)
        blank = {(card.name, card.id): catalogue.key(own) for card, own in cards if "cost" not in card.places}
        if spec.cost or not blank or (len(blank) == len(catalogue) and not spec.estimate):
            return None
        request = CostRequest(as_pool=True, fit=not spec.estimate or spec.estimate_of != "cost")
        loader, sound = opened.separate_loader(), without_unreadable(replace(whole, pool=None))[0]

    def reply(result: Result[CostReport]) -> list[tuple[str, dict[str, Any]]]:
        suggestions = Suggestions(sound)
        return [
            (key, {"about": brief(card.estimate), "working": card.working()} | suggestion)
            for card in result.report.cards
            if (key := blank.get((card.name, card.id))) and (suggestion := suggestions.near(card.estimate))
        ]

    return Task(partial(cost, loader, sound, replace(request, target="cost" if request.fit else None)), reply)


def workbook_cell(session: Session, file: str, key: str, column: str = "name") -> dict[str, Any] | None:
    """Where a card's cell is, if that is in a workbook."""
    with session.opened(file) as opened:
        card = opened.catalogue.card(key)
        at = cells.cell_of(opened.deck.ruleset, card, column)
        place = {"book": session.name_of(at.source.name), "tab": at.source.tab, "cell": at.source.cell_name(at)}
        return None if at.source.tab is None else place | {"cell": str(place["cell"]).partition(" of ")[0]}


def _workbook(session: Session, book: str) -> Path:
    if (path := session.slot(book).path).suffix.lower() not in SHEETS:
        raise usage_error(f"{book} is no spreadsheet.")
    return path


def open_workbook(session: Session, book: str) -> None:
    open_in_its_program(_workbook(session, book))


def carry_on_in_csv(session: Session, book: str) -> str:
    """Saves a copy, and gives its name. As one step, the game and its decks then read that in the workbook's place."""
    path = _workbook(session, book)
    with session.editing(), session.opened(book) as opened:
        ruleset, label = opened.deck.ruleset, f"reading a copy in place of {book}"
        users = [name for name, _ in users_of(session, book)]
        values: dict[tuple[str | int, ...], object] = {}
        if csv_copy.needs_tab_column(opened.deck) and not _is_guessed(ruleset):
            values["fields", SHEET] = {"type": "string"}
        result = csv_copy.csv_copy(opened.deck)
        folder = Path(ruleset.file).parent if ruleset.file else session.folder
        if real_path(path) in {real_path(source.path) for source in ruleset.sources}:
            inherited = [relative_path(source.path, folder) for source in ruleset.sources]
            written = game.written(session, book).get("sources", inherited)
            values["sources",] = csv_copy.sources_with(result.report, path, folder, written)
        elif not ruleset.sources and not session.is_named_as_pool(book) and (ruleset.file or ruleset.is_inferred):
            # Else it would not be plain which of the two files holds the folder's cards.
            values["sources",] = Lines([relative_path(result.report, folder)])
        name = session.add(result)
        with session.drafts.together(), session.opened(name) as copy:
            # The original may not be readable without its entry in `sources`.
            is_same_game = copy.deck.ruleset.file == ruleset.file and (ruleset.file or ruleset.is_inferred)
            if values:
                game.change_ruleset(session, name if is_same_game else book, label, values)
            for user in users:
                with session.opened(user) as deck:
                    if changes := csv_copy.pools_with(result.report, path, deck):
                        deck.edit(label, changes)
        return name


CALLS = (card_cells, paste_rows, add_column, estimates, workbook_cell, open_workbook, carry_on_in_csv)
