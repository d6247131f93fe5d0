"""Slips in a sheet that break no rule of the game, but that its designer would want to hear of."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from deckwright.formula.operations import is_variable_cost
from deckwright.model.deck import Card
from deckwright.model.finding import Finding
from deckwright.model.names import quote
from deckwright.model.nodes import Node
from deckwright.model.ruleset import BUILT_IN_FIELDS, Ruleset
from deckwright.model.values import is_number, parse_number, show

# What this share of a tab's cards do is the rule there, given enough cards to tell.
_USUAL, _FEWEST = 0.75, 4
_NEARLY_ALL = 0.95


def oversights(cards: Iterable[Card], ruleset: Ruleset) -> Iterator[tuple[Card, Finding]]:
    tabs: dict[object, list[Card]] = {}
    for card in cards:
        if card.at.source.is_table:
            tabs.setdefault(card.at.source, []).append(card)
    own = [name for name, field in ruleset.fields.items() if name not in BUILT_IN_FIELDS and not field.ignore]
    for tab in tabs.values():
        for name in [*([] if ruleset.spec.cost else ["cost"]), *own] if len(tab) >= _FEWEST else ():
            yield from _slips_in_column(tab, name, ruleset)


def _slips_in_column(cards: Sequence[Card], name: str, ruleset: Ruleset) -> Iterator[tuple[Card, Finding]]:
    filled = {card: card.fields[name] for card in cards if name in card.fields}
    words = {card: value for card, value in filled.items() if not is_number(value) and not _is_numeral(value)}
    if not filled or len(words) > (1 - _USUAL) * len(filled):
        return
    title, uses = ruleset.title_of(name), Counter(map(show, words.values()))
    for card, value in words.items():
        # `*` and `1d6` are meant, and so is a word that several cards have.
        if isinstance(value, str) and value.isalpha() and not is_variable_cost(value) and uses[value] == 1:
            message = f"{card.name}: {title} is {quote(value)}, where the other cards have a number."
            yield card, card.finding("invalid-field", message, None, card.places.get(name), "warning")
    blank = [card for card in cards if card not in filled and name not in card.unreadable]
    if len(blank) <= max(1, (1 - _NEARLY_ALL) * len(cards)):
        # The only spell among creatures needs no attack.
        look = ruleset.spec.print
        kind = next(iter((look and look.subtitle) or ()), "type")
        kinds = {show(card.fields.get(kind)) for card in filled}
        for card in (card for card in blank if name == "cost" or show(card.fields.get(kind)) in kinds):
            message = f"{card.name}: {title} is blank, where the other cards have a number."
            cell = card.at.get(name) if isinstance(card.at, Node) else None
            yield card, card.finding("missing-field", message, None, cell, "warning")


def _is_numeral(value: object) -> bool:
    return isinstance(value, str) and parse_number(value) is not None
