"""The commented game that `new engine` writes."""

import json
import keyword
import re
from pathlib import Path
from string import Template

from deckwright.model.ruleset import Ruleset
from deckwright.write.decks import game_reference

# For each number that the game needs, the names that a field with that meaning may have, likeliest first.
_ROLES = {
    "attack": ("attack", "atk", "power", "strength", "damage", "dmg", "might"),
    "health": ("health", "hp", "life", "toughness", "defense", "defence", "def", "armor", "armour"),
}

_GAME = Template('''\
"""How a match is played. This is a small game of creatures: change it into yours."""

from statistics import median

from deckwright.engine import CardGame, odds


class $name(CardGame):
    # The ruleset that `deckwright games --engine-file` checks this with.
    game = $game

    def set_up(self):
        # Each player has a shuffled draw_pile, and a hand, field and discard: plain lists of cards.
        # A card's fields are its attributes, and a blank one is None. Add any others that you need.
        for card in self.cards():
            card.$attack = $attack_value
            card.$health = $health_value
        # These two numbers are scaled to the cards. Put your own here, or use self.settings["name"].
        self.full_life = 10 * max(1, round(median(card.$attack for card in self.cards())))
        self.income = max(1, round(median(card.cost for card in self.cards())))
        for player in self.players:
            player.life, player.energy = self.full_life, 0
            player.draw(4)

    def start_turn(self):
        # self.me is the player who is to move, and self.foe is the other.
        if not self.me.draw_pile:
            self.me.draw_pile, self.me.discard = self.me.discard, []
            self.shuffle(self.me.draw_pile)
        self.me.draw()
        self.me.energy += self.income
        for card in self.me.field:
            card.ready = True

    def moves(self):
        # Each legal move is a method of this class, and what to call it with.
        for card in self.me.hand:
            if card.cost <= self.me.energy and len(self.me.field) < 5:
                yield self.play, card
        for card in self.me.field:
            if card.ready:
                for target in [self.foe, *self.foe.field]:
                    yield self.attack, card, target
        yield self.end_turn

    def play(self, card):
        self.me.energy -= card.cost
        card.ready, card.wounds = False, 0
        self.put(card, self.me.field)

    def attack(self, card, target):
        card.ready = False
        if target is self.foe:
            self.foe.life -= card.$attack
            self.tell(f"{self.foe} has {self.foe.life} life left.")
            if self.foe.life <= 0:
                self.win(self.me)
        else:
            self.wound(target, card.$attack, self.foe)
            self.wound(card, target.$attack, self.me)

    def wound(self, card, damage, owner):
        card.wounds += damage
        if card.wounds >= card.$health:
            self.tell(f"{card} is destroyed.")
            self.put(card, owner.discard)

    def prospects(self, player):
        # Optional: a rough chance that self.players[player] wins, which makes the search bot much quicker.
        worth = [each.life + 3 * sum(card.$attack for card in each.field) for each in self.players]
        return odds(3 * (worth[player] - worth[1 - player]) / self.full_life)
''')


def fields_for_roles(ruleset: Ruleset) -> dict[str, str | None]:
    """A field of numbers for each role: by its name if possible, and else the first that is free."""
    fields = ruleset.spec.fields.items()
    free = [name for name, field in fields if {"integer", "number"} & set(field.type) and not field.ignore]
    chosen = {role: next((name for name in names if name in free), None) for role, names in _ROLES.items()}
    spare = (name for name in free if name not in (*chosen.values(), "cost", "id"))
    return {role: name or next(spare, None) for role, name in chosen.items()}


def starter_engine(path: Path, ruleset: Ruleset) -> str:
    game = game_reference(ruleset, path.parent)
    name = "".join(word.capitalize() for word in re.findall("[A-Za-z0-9]+", ruleset.id))
    is_usable = name[:1].isalpha() and not keyword.iskeyword(name) and name != "CardGame"
    parts = {"name": name if is_usable else "MyGame", "game": _literal(game)}
    for role, field in fields_for_roles(ruleset).items():
        parts[role] = field if field and _is_attribute(field) else role
        parts[f"{role}_value"] = _number_in(field, ruleset) if field else "card.cost or 1"
    return _GAME.substitute(parts)


def _number_in(field: str, ruleset: Ruleset) -> str:
    value = f"card.{field}" if _is_attribute(field) else f"card[{_literal(field)}]"
    if set(ruleset.spec.fields[field].type) <= {"integer", "number", "null"}:
        return f"{value} or 0"
    return f"{value} if isinstance({value}, int) else 0"


def _is_attribute(name: str) -> bool:
    return name.isascii() and name.isidentifier() and not keyword.iskeyword(name)


def _literal(text: str) -> str:
    """A ruleset may be a stranger's, so its words go into the code only as strings."""
    return json.dumps(text, ensure_ascii=False)
