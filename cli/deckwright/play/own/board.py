"""A plain board for any `CardGame`: every value that the game keeps, and every card that the player may see."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from deckwright.model.values import is_number, show
from deckwright.play.match import BoardLine
from deckwright.play.own.zones import DISCARD, Card, Player, Zone, marks_on, values_of

_ONLY_PRINTED = frozenset({"name", "id", "image", "flavor", "notes", "artist"})


def board(
    players: Sequence[Player], shared: Mapping[str, Any], zones: Sequence[Zone], player: int, in_sight: Sequence[str]
) -> list[BoardLine]:
    """The other players, then what is shared, then this player."""
    counter = count(1)
    numbered = [(zone, [next(counter) for _ in zone.cards]) for zone in zones]
    lines: list[BoardLine] = []
    for side in (*range(player + 1, len(players)), *range(player), None, player):
        own = [(zone, numbers) for zone, numbers in numbered if zone.side == side]
        sizes = [f"{_label(zone.name)} {len(zone.cards)}" for zone, _ in own if not zone.is_seen_by(player)]
        name, values = ("Table", shared) if side is None else (players[side].name, values_of(players[side]))
        if (summary := [*_in_words(values), *sizes]) or any(zone.cards or side is not None for zone, _ in own):
            lines.append([(f"{name}: {', '.join(summary)}".rstrip(), None)])
        for zone, numbers in reversed(own):
            if zone.cards and zone.is_seen_by(player):
                lines += _zone_lines(zone, numbers)
            else:
                lines += _hidden_lines(zone, numbers, player, in_sight)
    return lines


def _zone_lines(zone: Zone, numbers: Sequence[int]) -> Iterator[BoardLine]:
    cards = list(zip(numbers, zone.cards, strict=True))
    if zone.name == DISCARD:
        yield [(f"  discard: {', '.join(f'[{number}] {card}' for number, card in cards)}", None)]
        return
    yield [(f"  {_label(zone.name)}", None)]
    # In a market, copies that are alike share a line.
    alike: dict[tuple[str, int], list[int]] = {}
    for number, card in cards:
        alike.setdefault((_card_in_words(card), 0 if card._is_unclaimed else number), []).append(number)
    for (words, _), (first, *rest) in alike.items():
        yield [(f"    [{first}] {words}{f'  ({len(rest) + 1} left)' if rest else ''}", None)]


def _card_in_words(card: Card) -> str:
    return f"{card.name}  {', '.join(filter(None, [*_in_words(values_of(card)), card._wording]))}".rstrip()


def _hidden_lines(zone: Zone, numbers: Sequence[int], player: int, in_sight: Sequence[str]) -> Iterator[BoardLine]:
    for number, card in zip(numbers, zone.cards, strict=True):
        if player in card._shown_to:
            yield [(f"  {_label(zone.name)}: [{number}] {_card_in_words(card)}", None)]
        elif marks := ", ".join(_in_words(marks_on(card, in_sight))):
            yield [(f"  {_label(zone.name)}: [{number}] a hidden card  {marks}", None)]


def _in_words(values: Mapping[str, Any]) -> Iterator[str]:
    """A value that holds cards is left out, since they may be hidden ones."""
    for name, value in values.items():
        if name in _ONLY_PRINTED:
            continue
        if value is True:
            yield _label(name)
        elif (is_number(value) or isinstance(value, float)) and value is not False:
            yield f"{_label(name)} {value:g}" if isinstance(value, float) else f"{_label(name)} {show(value)}"
        elif value and (isinstance(value, str) or _is_list_of_words(value)):
            yield f"{_label(name)} {' '.join(show(value).split())}"


def _is_list_of_words(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(each, str | int) for each in value)


def _label(name: str) -> str:
    return name.replace("_", " ")
