"""Making up, changing and deleting cards. Each change goes to the draft of the file that defines the card."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from deckwright.jobs.editing import card_form, standing
from deckwright.jobs.editing.open_file import CardsDocument, OpenFile
from deckwright.model.deck import Card
from deckwright.model.finding import CardsError, Finding, errors_in, usage_error
from deckwright.model.names import name_key
from deckwright.model.ruleset import MAIN
from deckwright.model.values import show
from deckwright.studio.screens.cards import drawn
from deckwright.studio.session import Session

Answers = dict[str, str]


class _Deleted(NamedTuple):
    file: str
    card: Card
    before: CardsDocument


@contextmanager
def _definition(session: Session, file: str, key: str) -> Iterator[tuple[OpenFile, Card]]:
    """The file that defines a card, and the card as that file has it."""
    with session.opened(file) as opened:
        card = opened.catalogue.card(key)
        with session.opened(session.name_of(card.at.source.name)) as owner:
            spot = card.at.source.tab, card.at.line, card.at.column
            there = (it for it in owner.deck.copies() if (it.at.source.tab, it.at.line, it.at.column) == spot)
            yield owner, card if owner is opened else next(there, card)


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


def _check_name(opened: OpenFile, answers: Mapping[str, str], old: Card | None = None) -> None:
    name = answers.get("name", "").strip()
    if name and any(name_key(each.name) == name_key(name) for each in opened.deck.copies() if each is not old):
        raise usage_error(f"{opened.path.name} already has a card called {name}.", "Give this one another name.")


def add_card(session: Session, file: str, answers: Answers) -> None:
    with session.editing(), session.opened(file) as opened:
        changes, typed = opened.changes(), card_form.typed_in(opened.loader, opened.deck, answers)
        if not typed.is_readable:
            raise CardsError(*typed.findings)
        _check_name(opened, answers)
        changes.define(card_form.to_write(opened.draft.document, typed.card, answers), {MAIN: 1})
        opened.edit(f"the new card {typed.card.name}", changes)


def change_card(session: Session, file: str, key: str, answers: Answers, was: Answers) -> list[tuple[str, str]]:
    """Only the answers that differ from `was`, which the form began with.

    If another program has changed one of those too, nothing is changed, and this gives what they are now.
    """
    with session.editing(), _definition(session, file, key) as (owner, card):
        changes, now = owner.changes(), card_form.answers_for(owner.deck, card)
        changed = {name: text for name, text in answers.items() if text not in (was.get(name), now.get(name))}
        if overtaken := [(name, now[name]) for name in changed if name in now and now[name] != was.get(name)]:
            return overtaken
        typed = card_form.typed_in(owner.loader, owner.deck, now | changed)
        if changed.keys() - now.keys() or changed.keys() & typed.card.unreadable:
            raise CardsError(*typed.findings)
        _check_name(owner, changed, card)
        for name, value in card_form.to_write(owner.draft.document, typed.card, changed).items():
            changes.set_field(card, name, value)
        owner.edit(f"the change to {card.name}", changes)
        return []


def delete_card(session: Session, file: str, key: str) -> str:
    """With its definition. Gives a ticket for putting it back."""
    with session.editing(), _definition(session, file, key) as (owner, card):
        changes, before = owner.changes(), owner.draft.document
        changes.delete(card)
        owner.edit(f"deleting {card.name}", changes)
        return session.keep(_Deleted(session.name_of(owner.path), card, before))


def put_card_back(session: Session, ticket: str) -> None:
    """That card, whatever has been done since."""
    file, card, before = session.kept(ticket, _Deleted)
    with session.editing(), session.opened(file) as opened:
        _check_name(opened, {"name": card.name})
        (changes := opened.changes()).put_back(card, before)
        opened.edit(f"putting back {card.name}", changes)


CALLS = (form, try_card, add_card, change_card, delete_card, put_card_back)
