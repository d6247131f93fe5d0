"""Sets up positions in a Warframe match, with loaded dice."""

import random
from fractions import Fraction
from functools import cache

from deckwright.games.warframe import ENGINE, steps
from deckwright.games.warframe.abilities import carry_out
from deckwright.games.warframe.damage import afflict
from deckwright.load.loader import Loader
from deckwright.play.match import Piece, Side
from support import DECKS

STARTERS = [str(DECKS / "warframe" / f"{name}.yaml") for name in ("iron-column", "hostile-takeover")]


@cache
def shipped_settings():
    return Loader().deck(STARTERS[0]).ruleset.settings


class Dice(random.Random):
    """Every percentage roll comes up `roll`, so a chance succeeds just when it is above that."""

    roll = 99.99

    def random(self):
        return self.roll / 100

    def getrandbits(self, bits):
        return super().getrandbits(bits)


def card(name="Dummy", role="Attacker", cost=0, **fields):
    usual = {"class": role, "faction": "Tenno", "health_type": "Object", "rarity": "common", "health": 1000}
    return Piece(name, cost, usual | fields)


def hit(amount=100, kind="True", **options):
    usual = {"status_chance": 0, "critical_chance": 0, "critical_multiplier": Fraction(3, 2)}
    return {"do": "damage", "types": {kind: amount}} | usual | options


def status(name, to="enemy", stacks=1):
    return {"do": "status", "status": name, "stacks": stacks, "to": to}


def summon(**options):
    return {"do": "summon", "name": "Pup", "count": 1, "to": "board", "health": 50, "shields": 0} | options


class Scene:
    """A match with cards put straight into play, in which one side at a time takes the steps of a round."""

    def __init__(self, school="Madurai", syndicate="Red Veil", roll=99.99, seed=0, cephalon=None, size=9, **settings):
        choices = {"school": school, "syndicate": syndicate}
        sides = [
            Side(name, tuple(card(f"{name}{n}", cost=9999) for n in range(size)), choices | {"cephalon": chosen})
            for name, chosen in (("A", cephalon), ("B", None))
        ]
        self.match = ENGINE.match(shipped_settings() | settings, sides, seed, first=0)
        self.arena, (self.me, self.foe) = self.match.arena, self.match.players
        self.arena.chance = Dice(seed)
        self.arena.chance.roll, self.acting = roll, 0

    def put(self, side, role="Attacker", stacks=(), **fields):
        unit = self.arena.place(card(role=role, **fields), side)
        for name, count in dict(stacks).items():
            afflict(self.arena, unit, name, count, self.match.players[1 - side].operator.source)
        return unit

    def act(self, *abilities, role="Attacker", **fields):
        unit = self.put(0, role, name="Actor", **fields)
        carry_out(self.arena, unit, abilities)
        return unit

    def play(self, **fields):
        unit = steps._enter(self.arena, self.me, piece := card(**fields), piece.cost)
        steps._do_on_play(self.arena, [unit])
        return self.me.units[-1]

    def end(self, turns=1):
        for _ in range(turns):
            steps.resolve(self.arena, [self.match.players[self.acting]])
            self.acting = 1 - self.acting
            if (player := self.match.players[self.acting]).has_acted:
                steps.start(self.arena, player)

    def told(self, words):
        return any(words in event for event in self.match.events())


class Round(Scene):
    """The first round, in which side 0 has priority."""

    def end(self, turns=1):
        for _ in range(turns):
            self.match.apply(("end",))

    def choose(self, **fields):
        self.match.players[self.match.player].hand.insert(0, card(**fields))
        self.match.apply(("play", 1))

    def finish(self, rounds=1):
        self.end(2 * rounds - self.match.player)


def lost(*units):
    return [sum(unit.maximum.values()) - sum(unit.points.values()) for unit in units]


def stacks_on(unit):
    return {name: len(stacks) for name, stacks in unit.statuses.items()}
