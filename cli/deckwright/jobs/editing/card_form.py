"""A card that is typed in or changed: the form for it, and what comes of the answers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from deckwright.checks.scope import Scope
from deckwright.checks.verdict import judge
from deckwright.load.formats.typed import TypedCard
from deckwright.load.loader import Loader
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.field import Field
from deckwright.model.finding import Finding, errors_in
from deckwright.model.nodes import Node
from deckwright.model.ruleset import BUILT_IN_FIELDS, MAIN, Ruleset
from deckwright.model.values import Number, show
from deckwright.write.decks import as_cell, written_deck
from deckwright.write.splicing.cards.document import CardsDocument
from deckwright.write.splicing.cards.written import as_written
from deckwright.write.splicing.values import unquoted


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
