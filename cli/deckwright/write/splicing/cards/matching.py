"""Which card of a changed file is the one that an earlier version had."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from deckwright.model.deck import Card
from deckwright.model.values import show

ByName = Mapping[str, Sequence[Card]]
FieldsOf = Callable[[Card], Mapping[str, Any]]


def successor(card: Card, old: ByName, new: ByName, old_fields: FieldsOf, new_fields: FieldsOf) -> Card | None:
    """For a card that its name does not single out. None where there is doubt, so that no edit goes astray."""
    name = next(name for name, cards in old.items() if card in cards)
    before = {each: _texts(old_fields(each)) for each in old[name]}
    after = {each: _texts(new_fields(each)) for each in new.get(name, [])}
    twins = [each for each, texts in after.items() if texts == before[card]]
    if (turn := [each for each, texts in before.items() if texts == before[card]].index(card)) < len(twins):
        return twins[turn]
    if after:
        unchanged = {*before.values()} & {*after.values()}
        gone, come = ([each for each, texts in side.items() if texts not in unchanged] for side in (before, after))
        found = _in_its_turn(card, gone, come)
        return found if found and 2 * len(before[card] & after[found]) >= len(before[card]) else None

    def renamed(side: ByName, other: ByName, fields: FieldsOf) -> list[Card]:
        only_here = ((label, each) for label, cards in side.items() if label not in other for each in cards)
        return [each for label, each in only_here if _but_name(_texts(fields(each)), label) == rest]

    rest = _but_name(before[card], name)
    return _in_its_turn(card, renamed(old, new, old_fields), renamed(new, old, new_fields)) if rest else None


def _texts(fields: Mapping[str, Any]) -> frozenset[tuple[str, str]]:
    return frozenset((key, " ".join(show(value).split())) for key, value in fields.items())


def _but_name(texts: frozenset[tuple[str, str]], name: str) -> frozenset[tuple[str, str]]:
    return frozenset(pair for pair in texts if pair[1] != name)


def _in_its_turn(card: Card, gone: list[Card], come: list[Card]) -> Card | None:
    return come[gone.index(card)] if card in gone and len(gone) == len(come) else None
