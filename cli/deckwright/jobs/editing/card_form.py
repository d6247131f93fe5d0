"""A card that a player invents: the form for it, and what comes of the answers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from deckwright.checks.scope import Scope
from deckwright.checks.verdict import judge
from deckwright.jobs.editing.edits import as_own
from deckwright.load.formats.typed import TypedCard
from deckwright.load.loader import Loader
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import Finding, errors_in
from deckwright.model.ruleset import BUILT_IN_FIELDS, Ruleset
from deckwright.model.values import Number, show
from deckwright.write.decks import as_cell, written_deck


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
    names = (name for name in ("name", "cost", *own, "text", "flavor", "image") if not ruleset.is_claim(name))
    return [_form_field(name, ruleset) for name in names if not ruleset.fields[name].ignore]


def _form_field(name: str, ruleset: Ruleset) -> FormField:
    part, start = ruleset.fields[name], ruleset.fields[name].default
    options = [show(each) for each in part.enum or ([True, False] if part.type == ["boolean"] else [])]
    if start is None and name in ruleset.required:
        weakest = part.maximum if part.better == "lower" else part.minimum
        start = options[0] if options else weakest
    written = "" if start is None or isinstance(start, list | dict) else show(start)
    is_whole = part.type == ["integer"]
    return FormField(
        name, ruleset.title_of(name), part.description, written, options, is_whole, part.minimum, part.maximum
    )


def answers_for(deck: Deck, card: Card) -> dict[str, str]:
    """The form, filled in for a card that the deck has."""
    alone = replace(deck, entries=[next(entry for entry in deck.entries if entry.card is card)])
    written: dict[str, Any] = written_deck(alone, deck.at.source.folder, lambda _: True).lines[0].fields
    return {
        each.name: show(card.fields[each.name] if each.is_whole_number else as_cell(written[each.name]))
        for each in form_fields(deck.ruleset)
        if each.name in written and each.name in card.fields
    }


def with_the_rest(new: Card, old: Card, ruleset: Ruleset) -> Card:
    """A changed card keeps what the form does not ask for, such as its id and notes."""
    asked = {each.name for each in form_fields(ruleset)}
    kept = [name for name in old.places if name in old.fields and name not in asked and not ruleset.is_claim(name)]
    fields, places = {name: old.fields[name] for name in kept}, {name: old.places[name] for name in kept}
    return replace(new, id=old.id, fields=new.fields | fields, places={**new.places, **places}, extras=old.extras)


def typed_in(loader: Loader, deck: Deck, answers: Mapping[str, str]) -> TypedIn:
    given = {name: text for name, text in answers.items() if text.strip()}
    file = TypedCard(list(({"name": "New card"} | given).items()))
    file.source.folder = deck.at.source.folder
    alone = replace(loader, pools=(), choices={}).deck_under(deck.ruleset, file)
    findings = judge(Scope(replace(alone, choices=deck.choices)), as_pool=True).findings
    card = alone.entries[0].card if alone.entries else Card("New card", None, {}, deck.at)
    return TypedIn(as_own(card, deck), [replace(each, at=None) for each in findings], not errors_in(alone.findings))
