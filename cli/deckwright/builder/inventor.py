"""Makes cards from a game's fields: every possible one, or random ones, with names that suit a picture."""

import itertools
import math
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from deckwright.formula.vocabulary import Vocabulary
from deckwright.load.cards.reader import CardReader
from deckwright.model.deck import Card
from deckwright.model.field import Field
from deckwright.model.finding import errors_in
from deckwright.model.names import name_key
from deckwright.model.nodes import Node, node_from
from deckwright.model.ruleset import BUILT_IN_FIELDS, Ruleset
from deckwright.model.source import Position, Source

MOST_COMBINATIONS = 30_000

_QUALITIES = [
    "Amber",
    "Ancient",
    "Bold",
    "Brisk",
    "Copper",
    "Crafty",
    "Dapper",
    "Drowsy",
    "Dusky",
    "Eager",
    "Feral",
    "Fickle",
    "Gallant",
    "Gilded",
    "Grim",
    "Hardy",
    "Hollow",
    "Humble",
    "Jolly",
    "Keen",
    "Lanky",
    "Lone",
    "Lucky",
    "Mighty",
    "Nimble",
    "Noble",
    "Proud",
    "Quiet",
    "Ragged",
    "Restless",
    "Rowdy",
    "Rugged",
    "Silver",
    "Sly",
    "Solemn",
    "Stout",
    "Stray",
    "Surly",
    "Swift",
    "Thorny",
    "Wary",
    "Wily",
]
_CREATURES = [
    "Badger",
    "Bat",
    "Bear",
    "Beaver",
    "Beetle",
    "Boar",
    "Centaur",
    "Crab",
    "Djinn",
    "Dragon",
    "Eagle",
    "Eel",
    "Fox",
    "Frog",
    "Gargoyle",
    "Gecko",
    "Goat",
    "Goblin",
    "Golem",
    "Gorilla",
    "Griffin",
    "Harpy",
    "Hawk",
    "Hedgehog",
    "Heron",
    "Hound",
    "Hydra",
    "Imp",
    "Knight",
    "Kraken",
    "Lion",
    "Mammoth",
    "Mantis",
    "Minotaur",
    "Octopus",
    "Ogre",
    "Owl",
    "Pegasus",
    "Phoenix",
    "Raven",
    "Salamander",
    "Scorpion",
    "Serpent",
    "Shark",
    "Snail",
    "Spider",
    "Stag",
    "Tiger",
    "Tortoise",
    "Unicorn",
    "Vulture",
    "Wasp",
    "Whale",
    "Wolf",
    "Wyvern",
]
_NOWHERE = Position(Source("a new card"))


def possible_values(field: Field) -> Sequence[Any] | None:
    """Every value of a field, if there are only so many."""
    if field.enum is not None:
        return field.enum
    if field.type == ["boolean"]:
        return [False, True]
    if field.type != ["integer"] or field.minimum is None or field.maximum is None:
        return None
    return (
        whole_numbers(field, field.minimum, field.maximum)
        if field.maximum - field.minimum < MOST_COMBINATIONS
        else None
    )


def whole_numbers(field: Field, least: Any, most: Any) -> range:
    step = field.multiple_of if isinstance(field.multiple_of, int) else 1
    least = least if field.minimum is None else max(least, field.minimum)
    most = most if field.maximum is None else min(most, field.maximum)
    return range(math.ceil(least / step) * step, math.floor(most) + 1, step)


def _written(name: str, value: object) -> tuple[str, Node]:
    return name, node_from({name: value}, _NOWHERE).entries[name]


class Inventor:
    def __init__(self, ruleset: Ruleset, generator: random.Random | None = None, taken: Iterable[str] = ()) -> None:
        self._ruleset = ruleset
        self.reader = CardReader(ruleset)
        self._generator = generator or random.Random(0)
        self._taken = set(map(name_key, taken))

    def defining_fields(self) -> list[str]:
        """The fields that a card needs, that have a default, or that its cost depends on."""
        ruleset = self._ruleset
        priced = Vocabulary(ruleset).fields_read(ruleset.spec.cost.values())
        return [
            name
            for name, field in ruleset.fields.items()
            if (name not in BUILT_IN_FIELDS or (name == "cost" and not ruleset.spec.cost and name in ruleset.required))
            and (name in ruleset.spec.required or name in priced or field.default is not None)
        ]

    def card(self, values: Mapping[str, Any]) -> Card | None:
        """None if the ruleset refuses these values. Until it is named, a card goes by a number."""
        return self._read(node_from(values, _NOWHERE).entries)

    def _read(self, written: Mapping[str, Node]) -> Card | None:
        self._taken.add(label := f"#{len(self._taken) + 1}")
        identity = {"name": label} | ({"id": label} if "id" in self._ruleset.required else {})
        node = node_from(identity, _NOWHERE)
        raw = self.reader.raw_card(node.holding({**node.entries, **written}), 0)
        card = self.reader.card(raw)
        return None if errors_in(raw.findings) else card

    def every_card(self, given: Mapping[str, Any] | None = None) -> list[Card] | None:
        """None unless the game's cards are defined by a few bounded stats."""
        names = [name for name in self.defining_fields() if name not in (given or {})]
        options = [possible_values(self._ruleset.fields[name]) or () for name in names]
        if not (names or given) or not 0 < math.prod(map(len, options)) <= MOST_COMBINATIONS:
            return None
        # Each value is written once, for all the cards that have it.
        cells = [[_written(name, value) for value in values] for name, values in zip(names, options, strict=True)]
        cells += [[_written(name, value)] for name, value in (given or {}).items()]
        cards = (self._read(dict(row)) for row in itertools.product(*cells))
        return [card for card in cards if card]

    def named(self, card: Card) -> Card:
        """A copy with a name of its own, if the card has only its number."""
        for attempt in itertools.count():
            suffix = f" {attempt // 20 + 1}" if attempt >= 20 else ""
            name = f"{self._generator.choice(_QUALITIES)} {self._generator.choice(_CREATURES)}{suffix}"
            if name_key(name) not in self._taken:
                break
        self._taken.add(name_key(name))
        name = name if card.name.startswith("#") else card.name
        card_id = name.lower().replace(" ", "-") if (card.id or "").startswith("#") else card.id
        fields = card.fields | {"name": name} | ({"id": card_id} if card_id else {})
        return Card(name, card_id, fields, card.at, card.places, stated_costs=card.stated_costs)
