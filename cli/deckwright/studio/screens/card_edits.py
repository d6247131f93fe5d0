"""Making up and changing cards: one in a form, or many in a table; and the way on from a workbook."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.files.launching import open_in_its_program
from deckwright.files.saving import Destination
from deckwright.jobs.cost import CostReport, CostRequest, brief, cost
from deckwright.jobs.editing import building, cells, csv_copy
from deckwright.jobs.editing.catalogue import Query, without_unreadable
from deckwright.jobs.editing.cells import COPIES, TableColumn
from deckwright.jobs.editing.folder import SHEETS, WORKBOOKS
from deckwright.jobs.editing.new_files import Stat
from deckwright.jobs.editing.open_file import CardsDocument, OpenFile
from deckwright.jobs.editing.suggestions import Suggestions
from deckwright.jobs.result import Result
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import CardsError, Finding, errors_in, usage_error
from deckwright.model.names import counted, field_key, listed, name_key
from deckwright.model.ruleset import MAIN
from deckwright.model.values import show
from deckwright.studio.card_changes import (
    Answers,
    Changed,
    RowChange,
    change_rows,
    check_names,
    definition,
    free_ids,
    free_names,
    homes,
    listings,
    users_of,
)
from deckwright.studio.game import Game, game_of
from deckwright.studio.replies import drawn, in_brief
from deckwright.studio.session import Session
from deckwright.studio.tasks import Task


class _Deleted(NamedTuple):
    file: str
    card: Card
    before: CardsDocument
    namesakes: int


def form(session: Session, file: str, key: str | None = None) -> dict[str, Any]:
    """Filled in for a card or, with no `key`, for a new one."""
    with session.opened(file) as opened:
        fields = cells.form_fields(opened.deck.ruleset)
        starts = {each.name: next(free_ids(opened)) if each.name == "id" else each.start for each in fields}
        answers = cells.answers_for(opened.deck, opened.catalogue.card(key)) if key else starts
        return {"fields": fields, "answers": list(answers.items())}


def try_card(session: Session, file: str, answers: Answers, has: list[str], key: str | None = None) -> dict[str, Any]:
    with session.opened(file) as opened:
        typed, catalogue = cells.typed_in(opened.loader, opened.deck, answers), opened.catalogue
        terms = [(name, show(value)) for name, value in catalogue.terms(typed.card).items()]
        is_sound = not (opened.is_pool or errors_in(typed.findings))
        broken = _broken_by(opened, typed.card, catalogue.get(key or "")) if is_sound else []
        reply = {"findings": typed.findings + broken, "terms": terms, "cost": catalogue.words(typed.card, "cost")}
    if not typed.is_readable:
        return reply | {"drawn": None}
    return reply | {"drawn": drawn(session.drawer(file).show(catalogue.index.deck, [typed.card]), [typed.card], has)}


def _broken_by(opened: OpenFile, new: Card, old: Card | None) -> list[Finding]:
    deck = opened.deck
    entries = [replace(entry, card=new) if entry.card is old else entry for entry in deck.entries]
    changed = replace(deck, entries=entries) if old else building.with_copies(deck, new, MAIN, 1)
    return [
        replace(found, message=f"With this card: {found.message}", hint=None, at=None, severity="warning")
        for found in building.newly_broken(opened.verdict, changed)
    ]


def change_cells(session: Session, file: str, row: RowChange, home: str | None = None) -> Changed:
    with session.opened(file) as opened:
        name = opened.catalogue.card(row.key).name if row.key else row.answers.get("name", "").strip()
    return change_rows(
        session, file, f"the change to {name}" if row.key else f"the new card {name}".strip(), [row], home
    )


def copy_card(session: Session, file: str, key: str) -> Changed:
    with session.opened(file) as opened:
        card = opened.catalogue.card(key)
        texts = {
            name: text
            for name, text in cells.texts_of(opened.deck.ruleset, card).items()
            if name not in ("id", "section")
        }
        texts |= {"name": next(free_names(opened, f"{card.name} copy"))} if "name" in texts else {}
        if not opened.is_pool:
            texts.pop(cells.COPIES, None)
        return change_rows(
            session, file, f"copying {card.name}", [RowChange(None, texts)], session.name_of(card.at.source.name)
        )


def add_card(session: Session, file: str, answers: Answers) -> None:
    """To the file itself, even if that has a pool."""
    with session.editing(), session.opened(file) as opened:
        changes, typed = opened.changes(), cells.typed_in(opened.loader, opened.deck, answers)
        if not typed.is_readable:
            raise CardsError(*typed.findings)
        check_names(opened, [RowChange(None, answers)])
        changes.define(cells.to_write(opened.draft.document, typed.card, answers), {MAIN: 1})
        opened.edit(f"the new card {typed.card.name}", changes)


def change_card(session: Session, file: str, key: str, answers: Answers, was: Answers) -> dict[str, Any]:
    """Only the answers that differ from `was`, which the form began with.

    If another program has changed one of those too, nothing is changed, and `overtaken` has what they are now.
    """
    with session.lock:
        owner, card = definition(session, file, key)
        now = cells.answers_for(owner.deck, card)
        changed = {name: text for name, text in answers.items() if text not in (was.get(name), now.get(name))}
        if overtaken := [(name, now[name]) for name in changed if name in now and now[name] != was.get(name)]:
            return {"overtaken": overtaken}
        typed = cells.typed_in(owner.loader, owner.deck, now | changed)
        if changed.keys() - now.keys() or changed.keys() & typed.card.unreadable:
            raise CardsError(*typed.findings)
        return {"overtaken": []} | vars(change_cells(session, file, RowChange(key, changed)))


def decks_with(session: Session, file: str, key: str) -> list[tuple[str, int]]:
    """Those that list a card which another file defines, each with its copies."""
    with session.lock:
        owner, card = definition(session, file, key)
        found = listings(session, session.name_of(owner.path), [card])
        return [(name, other.deck.copies()[its]) for name, other, its in found]


def _namesakes(deck: Deck, card: Card) -> int:
    """A card with no id and no name is like only those that say the same."""

    def identity(each: Card) -> object:
        return name_key(each.id or each.name) if each.id or "name" in each.fields else each.fields

    return sum(identity(each) == identity(card) for each in deck.copies())


def delete_card(session: Session, file: str, key: str, from_decks: bool = False) -> str:
    """With its definition. Gives a ticket for putting that back."""
    with session.editing(), session.drafts.together():
        owner, card = definition(session, file, key)
        name, label = session.name_of(owner.path), f"deleting {card.name}"
        for _, other, its in listings(session, name, [card] if from_decks else []):
            if not other.is_workbook:
                (changes := other.changes()).delete(its)
                other.edit(label, changes)
        # Opening the decks may have closed the file.
        owner, card = definition(session, file, key)
        changes, before = owner.changes(), owner.draft.document
        changes.delete(card)
        owner.edit(label, changes)
        return session.keep(_Deleted(name, card, before, _namesakes(before.deck, card)))


def put_card_back(session: Session, ticket: str) -> None:
    """That card, whatever has been done since."""
    file, card, before, namesakes = session.kept(ticket, _Deleted)
    with session.editing(), session.opened(file) as opened:
        if _namesakes(opened.deck, card) >= namesakes:
            raise usage_error(f"There is already a card called {card.name}.", "Give that one another name first.")
        (changes := opened.changes()).put_back(card, before)
        opened.edit(f"putting back {card.name}", changes)


def _columns(session: Session, opened: OpenFile, added: Sequence[str]) -> list[TableColumn]:
    cards, headings = opened.catalogue.cards, []
    if not cards:
        home = session.file(homes(session, opened)[0])
        headings = [] if home.is_workbook else home.draft.document.headings()
    return cells.columns(opened.deck.ruleset, cards, [*headings, *added])


def card_cells(session: Session, file: str, keys: list[str], added: list[str]) -> dict[str, Any]:
    """`added` are the headings of columns that have nothing in them yet."""
    with session.opened(file) as opened:
        catalogue, ruleset = opened.catalogue, opened.deck.ruleset

        sources = {card.at.source for card in catalogue.cards}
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
    with session.opened(file) as opened:
        catalogue, shown, pasted = opened.catalogue, _columns(session, opened, added), cells.pasted_rows(text)
        if answers := cells.headed(opened.deck.ruleset, shown, pasted):
            rows = list(map(RowChange, cells.keys_for(catalogue, answers), answers))
            if len(keys := [row.key for row in rows if row.key]) > len(set(keys)):
                twice = next(each for each in keys if keys.count(each) > 1)
                raise usage_error(f"{catalogue.card(twice).name} is in the pasted rows twice.", "Leave one out.")
        else:
            found = [catalogue.key(card) for card in catalogue.find(query)]
            last = max((at for at, each in enumerate(found) if each in below), default=len(found))
            targets = iter([*below, *found[last + 1 :]])
            rows = [RowChange(next(targets, None), each) for each in cells.under(columns, pasted)]
            rows = [row for row in rows if row.key or any(row.answers.values())]
        changed = change_rows(session, file, f"pasting {counted(len(rows), 'row')}", rows, home)
        new = sum(not row.key for row in rows)
        tally = [counted(new, "new card")] * bool(new) + [f"over {counted(len(rows) - new, 'card')}"] * (
            new < len(rows)
        )
        return replace(changed, notes=[f"Pasted {', and '.join(tally)}.", *changed.notes])


def add_column(session: Session, file: str, stat: Stat, added: list[str]) -> str:
    """Gives its heading. A sheet gets that with the column's first value, and a game that lists its fields at once."""
    with game_of(session, file, f"the new column {stat.heading}") as game:
        ruleset, shown = game.ruleset, _columns(session, game.opened, added)
        name = cells.column_of(ruleset, stat.heading)
        if name == "section" or {field_key(name), field_key(stat.name)} & {
            field_key(word) for column in shown for word in (column.name, column.title)
        }:
            raise usage_error(f"There is already a column {stat.heading}.")
        if not (name in ruleset.fields or ruleset.is_guessed):
            game.own.put(("fields", stat.name), stat.schema())
            role = {"number": "stats", "choice": "subtitle"}.get(stat.kind, "text")
            # A face that is told which fields to show would leave the new one out.
            if (printed := getattr(ruleset.spec.print, role, None)) is not None:
                game.own.put(("print", role), [*printed, stat.name])
        return stat.heading


def estimates(session: Session, file: str) -> Task | None:
    """For the cards whose cost is blank: by the game's `estimate`, or else by a fit to the other cards."""
    with session.opened(file) as opened:
        catalogue, spec = opened.catalogue, opened.deck.ruleset.spec
        blank = {name: catalogue.key(card) for name, card in catalogue.reported.items() if "cost" not in card.places}
        if spec.cost or not blank or (len(blank) == len(catalogue.cards) and not spec.estimate):
            return None
        request = CostRequest(as_pool=True, fit=not spec.estimate or spec.estimate_of != "cost")
        loader, sound = opened.separate_loader(), without_unreadable(catalogue.whole())[0]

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
    if (path := session.state_of(book).path).suffix.lower() not in SHEETS:
        raise usage_error(f"{book} is no spreadsheet.")
    return path


def open_workbook(session: Session, book: str) -> None:
    open_in_its_program(_workbook(session, book))


def _game_of_copy(session: Session, book: str, copy: Path) -> Game:
    """With the changes that make it read the copy in the workbook's place."""
    game = Game(session, book)
    path, ruleset = game.opened.path, game.ruleset
    if ruleset.sources:
        if game.sources.of_file(path):
            game.sources.replace(path, copy, is_read_alike=False)
    elif (ruleset.file or ruleset.is_inferred) and not session.is_named_as_pool(book):
        files = game.opened.separate_loader().folder(session.folder).files_of_cards()
        # Else it would no longer be plain which file holds the folder's cards.
        if list(map(session.name_of, files)) == [book]:
            game.sources.replace(path, copy, is_read_alike=False)
            game.sources.add(copy)
            if ruleset.is_inferred:
                # The backs have it.
                game.own.put(("title",), ruleset.title)
    return game


def try_csv_copy(session: Session, book: str) -> Task:
    """Gives what a copy would not carry over. Nothing is saved."""
    _workbook(session, book)
    with session.opened(book) as opened:
        deck, loader = opened.deck, opened.separate_loader()
        copy, data = csv_copy.csv_copy(deck)
        tabs = [name.rpartition("#")[2] for name in loader.folder(session.folder).deck_tabs(deck.file, deck)]
        left = [f"Tabs that are decks are not copied, and are no longer checked: {listed(tabs)}."] * bool(tabs)
        loader.workspace.lay_over(copy, data)
        if (game := _game_of_copy(session, book, copy)).own.changes:
            loader, _ = game.trial(loader.workspace)
        elif not session.is_named_as_pool(book):
            own = [session.name_of(each.path) for each in game.ruleset.sources]
            left += [f"The game's cards are in {listed(own)}, so it would not read this copy."] * bool(own)
        before, after = (replace(each, pool=None) for each in (deck, loader.deck_or_sheet(str(copy))))
        work = partial(csv_copy.losses, before, after, session.look, session.unsaved_designs())
        return Task(work, lambda losses: losses + left)


def carry_on_in_csv(session: Session, book: str) -> str:
    """Saves a copy, and gives its name. As one step, the game and its decks then read that in the workbook's place."""
    _workbook(session, book)
    label = f"reading a copy in place of {book}"
    with session.editing(), session.opened(book) as opened, session.drafts.together() as number:
        users = [name for name, _ in users_of(session, book)]
        copy, data = csv_copy.csv_copy(deck := opened.deck)
        game = _game_of_copy(session, book, copy)
        if game.own.changes and not (game.ruleset.sources or "extends" in game.start):
            # The copy is there before a save and after an undo, when the game is still to read the original.
            _game_of_copy(session, book, opened.path).save_at_once()
            game = _game_of_copy(session, book, copy)
        name = session.add(Result(copy, {Destination(copy): data}))
        if game.own.changes:
            # The original may not be readable without its entry in `sources`.
            game.commit(label, read_as=name)
        for user in map(session.file, users):
            if changes := csv_copy.pools_with(copy, deck, user):
                user.edit(label, changes)
        if users:
            session.file(name).draft.join(number, label)
        return name
