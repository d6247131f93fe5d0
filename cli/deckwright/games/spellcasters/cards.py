"""Reads a card once: its effects, its price, and what Ember adds to it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from deckwright.engine import Piece
from deckwright.games.memory import remembered

Settings = Mapping[str, Any]
MOMENTS = ("play", "resource", "death", "end")


@dataclass(frozen=True, slots=True, eq=False)
class Effect:
    """A number that its verb does not take is 0."""

    verb: str
    when: str = "play"
    # The least that its owner must have of each thing.
    needs: tuple[tuple[str, int], ...] = ()
    # For the first under an "If you have", how many effects that covers: it is read once for them all.
    heads: int = 0
    amount: int = 0
    count: int = 0
    turns: int = 0
    attack: int = 0
    health: int = 0
    name: str = ""
    target: str = ""
    per: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """Copies of a card are one object, in every copy of a match."""

    piece: Piece
    name: str
    kind: str
    mana: int
    ember: int
    attack: int
    health: int
    duration: int | None
    effects: tuple[Effect, ...]
    on_play: tuple[Effect, ...]
    on_resource: tuple[Effect, ...]
    on_death: tuple[Effect, ...]
    on_end: tuple[Effect, ...]


@remembered
def read_card(piece: Piece) -> Card:
    fields, effects = piece.fields, tuple(_read_effects(piece))
    # Only a deck that is played though illegal has a minion without its numbers.
    numbers = fields["mana"], fields.get("ember") or 0, fields.get("attack") or 0, fields.get("health") or 1
    moments = [tuple(effect for effect in effects if effect.when == when) for when in MOMENTS]
    return Card(piece, piece.name, fields["kind"], *numbers, fields.get("duration"), effects, *moments)


def read_deck(pieces: Sequence[Piece]) -> list[Card]:
    """A card that is listed twice is still one card."""
    deck: list[Card] = []
    by_name: dict[str, Card] = {}
    for piece in pieces:
        card = by_name.get(piece.name)
        if card is None or (card.piece is not piece and card.piece != piece):
            card = by_name[piece.name] = read_card(piece)
        deck.append(card)
    return deck


def _read_effects(piece: Piece) -> Iterator[Effect]:
    def heading(item: Any) -> tuple[str, Mapping[str, int]] | None:
        return None if isinstance(item, str) else (item.get("when", "play"), item.get("if") or {})

    for shared, group in groupby(piece.fields.get("effects") or (), heading):
        if shared is None:
            continue
        items, when, needs = list(group), shared[0], tuple(shared[1].items())
        for index, item in enumerate(items):
            keys = ("amount", "count", "turns", "attack", "health", "name", "target", "per")
            values = {key: item[key] for key in keys if item.get(key)}
            yield Effect(item["do"], when, needs, len(items) if needs and not index else 0, **values)


# Stands for each card that a player cannot see. Nobody can pay for it.
UNSEEN = read_card(Piece("Unseen", 0, {"kind": "unseen", "mana": math.inf}))


def is_only_text(card: Piece) -> bool:
    effects = card.fields.get("effects") or ()
    return bool(effects or card.fields.get("text")) and all(isinstance(each, str) for each in effects)


def extra_damage(card: Card, ember: int, settings: Settings) -> int:
    has_power = ember >= settings["ember_thresholds"]["extra_damage"] and card.kind == "spell"
    return settings["ember_extra_damage"] if has_power else 0


def extra_targets(card: Card, ember: int, settings: Settings) -> int:
    has_power = ember >= settings["ember_thresholds"]["extra_target"] and card.kind == "spell"
    return settings["ember_extra_targets"] if has_power else 0


def mana_price(card: Card, ember: int, settings: Settings) -> int:
    if ember >= settings["ember_thresholds"]["half_mana"] and card.kind == "spell":
        # In whole numbers, since arithmetic with a Fraction is slow.
        top, bottom = settings["ember_mana_factor"].as_integer_ratio()
        price: int = card.mana * top // bottom
        return price
    return card.mana


def price_in_words(card: Card, ember: int, settings: Settings) -> str:
    return f"{mana_price(card, ember, settings)} mana" + (f" and {card.ember} Ember" if card.ember else "")
