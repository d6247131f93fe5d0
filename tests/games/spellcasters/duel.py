"""Small Spellcasters boards, set up by hand."""

from functools import cache

import pytest

from deckwright.games.spellcasters import ENGINE
from deckwright.games.spellcasters.cards import read_card
from deckwright.games.spellcasters.phases import offer_moves
from deckwright.load.loader import Loader
from deckwright.play.match import IllegalActionError, Piece, Side
from support import DECKS

STARTERS = [str(path) for path in sorted((DECKS / "spellcasters").glob("*.yaml"))]


@cache
def starters():
    loader = Loader()
    return [loader.deck(file) for file in STARTERS]


def do(verb, **values):
    """An effect with the defaults that the ruleset would give it."""
    fields = starters()[0].ruleset.spec.abilities[verb].fields
    defaults = {name: field.default for name, field in fields.items() if field.default is not None}
    return {"do": verb, "when": "play", **defaults, **{name.rstrip("_"): value for name, value in values.items()}}


def card(kind, *effects, name=None, **fields):
    return Piece(name or kind.title(), 99, {"kind": kind, "mana": 0, "effects": list(effects), **fields})


def spell(*effects, **fields):
    return card("spell", *effects, **fields)


def minion(attack, health, *effects, **fields):
    return card("minion", *effects, attack=attack, health=health, **fields)


def structure(health, *effects, **fields):
    return card("structure", *effects, health=health, **fields)


BLANK = spell(name="Blank", mana=999)


class Duel:
    """Ann starts, and is in her first Play phase. Both decks hold only cards too dear to play."""

    def __init__(self, ann="arcanist", bob="arcanist", deck=(BLANK,) * 60, **settings):
        sides = [Side("Ann", deck, {"class": ann}), Side("Bob", deck, {"class": bob})]
        self.match = ENGINE.match({**starters()[0].ruleset.settings, **settings}, sides, 0, first=0)
        self.ann, self.bob = self.match.arena.players

    def type(self, *lines):
        for line in lines:
            self.match.apply(tuple(int(word) if word.isdigit() else word for word in line.split()))
        return self

    def play(self, piece, *answers):
        return self.type(f"play {self.give(piece)}", *answers)

    def give(self, piece):
        """Returns the card's number in the hand."""
        arena = self.match.arena
        player = arena.players[self.match.player]
        player.hand.append(read_card(piece))
        offer_moves(arena)
        return player.stacks().index(read_card(piece)) + 1

    def bodies(self, ids):
        return [self.match.arena.bodies[each] for each in ids]

    def stats(self, ids):
        return [(body.attack, body.health) for body in self.bodies(ids)]

    def next_round(self):
        return self.type("end", "end")

    def refuses(self, line, reason):
        with pytest.raises(IllegalActionError, match=reason):
            self.type(line)

    def against(self, *pieces):
        """Bob plays these in his turn."""
        self.type("end")
        for piece in pieces:
            self.play(piece)
        return self.type("end")

    @property
    def hp(self):
        return tuple(body.health for body in self.bodies((0, 1)))
