"""Making up, changing, copying and deleting one card."""

from dataclasses import replace
from typing import Any, NamedTuple

from deckwright.jobs.editing import card_form, cells, standing
from deckwright.jobs.editing.open_file import CardsDocument, OpenFile
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import CardsError, Finding, errors_in, usage_error
from deckwright.model.names import name_key
from deckwright.model.ruleset import MAIN
from deckwright.model.values import show
from deckwright.studio.card_files import definition, listings
from deckwright.studio.card_rows import Answers, Changed, Row, change_rows, check_names, free_names
from deckwright.studio.screens.cards import drawn
from deckwright.studio.session import Session


class _Deleted(NamedTuple):
    file: str
    card: Card
    before: CardsDocument
    namesakes: int


def form(session: Session, file: str, key: str | None = None) -> dict[str, Any]:
    """Filled in for a card or, with no `key`, for a new one."""
    with session.opened(file) as opened:
        fields = card_form.form_fields(opened.deck.ruleset)
        starts = {each.name: each.start for each in fields}
        answers = card_form.answers_for(opened.deck, opened.catalogue.card(key)) if key else starts
        return {"fields": fields, "answers": list(answers.items())}


def try_card(session: Session, file: str, answers: Answers, has: list[str], key: str | None = None) -> dict[str, Any]:
    with session.opened(file) as opened:
        typed, catalogue = card_form.typed_in(opened.loader, opened.deck, answers), opened.catalogue
        terms = [(name, show(value)) for name, value in catalogue.terms(typed.card).items()]
        is_sound = not (opened.is_pool or errors_in(typed.findings))
        broken = _broken_by(opened, typed.card, catalogue.get(key or "")) if is_sound else []
        reply = {"findings": typed.findings + broken, "terms": terms, "cost": catalogue.words(typed.card, "cost")}
    if not typed.is_readable:
        return reply | {"drawn": None}
    return reply | {
        "drawn": drawn(session.slot(file).easel.show(catalogue.shelf.deck, [typed.card]), [typed.card], has)
    }


def _broken_by(opened: OpenFile, new: Card, old: Card | None) -> list[Finding]:
    deck = opened.deck
    entries = [replace(entry, card=new) if entry.card is old else entry for entry in deck.entries]
    changed = replace(deck, entries=entries) if old else standing.with_copies(deck, new, MAIN, 1)
    return [
        replace(found, message=f"With this card: {found.message}", hint=None, at=None, severity="warning")
        for found in standing.newly_broken(opened.verdict, changed)
    ]


def change_cells(session: Session, file: str, row: Row, home: str | None = None) -> Changed:
    with session.opened(file) as opened:
        name = opened.catalogue.card(row.key).name if row.key else row.answers.get("name", "").strip()
    return change_rows(
        session, file, f"the change to {name}" if row.key else f"the new card {name}".strip(), [row], home
    )


def copy_card(session: Session, file: str, key: str) -> Changed:
    with session.lock, session.opened(file) as opened:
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
            session, file, f"copying {card.name}", [Row(None, texts)], session.name_of(card.at.source.name)
        )


def add_card(session: Session, file: str, answers: Answers) -> None:
    """To the file itself, even if that has a pool."""
    with session.editing(), session.opened(file) as opened:
        changes, typed = opened.changes(), card_form.typed_in(opened.loader, opened.deck, answers)
        if not typed.is_readable:
            raise CardsError(*typed.findings)
        check_names(opened, [Row(None, answers)])
        changes.define(card_form.to_write(opened.draft.document, typed.card, answers), {MAIN: 1})
        opened.edit(f"the new card {typed.card.name}", changes)


def change_card(session: Session, file: str, key: str, answers: Answers, was: Answers) -> dict[str, Any]:
    """Only the answers that differ from `was`, which the form began with.

    If another program has changed one of those too, nothing is changed, and `overtaken` has what they are now.
    """
    with session.lock, definition(session, file, key) as (owner, card):
        now = card_form.answers_for(owner.deck, card)
        changed = {name: text for name, text in answers.items() if text not in (was.get(name), now.get(name))}
        if overtaken := [(name, now[name]) for name in changed if name in now and now[name] != was.get(name)]:
            return {"overtaken": overtaken}
        typed = card_form.typed_in(owner.loader, owner.deck, now | changed)
        if changed.keys() - now.keys() or changed.keys() & typed.card.unreadable:
            raise CardsError(*typed.findings)
        return {"overtaken": []} | vars(change_cells(session, file, Row(key, changed)))


def decks_with(session: Session, file: str, key: str) -> list[tuple[str, int]]:
    """Those that list a card which another file defines, each with its copies."""
    with definition(session, file, key) as (owner, card):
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
        with definition(session, file, key) as (owner, card):
            name, label = session.name_of(owner.path), f"deleting {card.name}"
        for _, other, its in listings(session, name, [card] if from_decks else []):
            if not other.is_workbook:
                (changes := other.changes()).delete(its)
                other.edit(label, changes)
        with definition(session, file, key) as (owner, card):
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


CALLS = (form, try_card, add_card, change_card, change_cells, copy_card, decks_with, delete_card, put_card_back)
