"""The same jobs, done with other tools. Each is run as a script."""

YAML_AND_JSONSCHEMA = """
import jsonschema, yaml
card = {
    "type": "object",
    "required": ["name", "type", "attack", "health"],
    "properties": {
        "name": {"type": "string"},
        "type": {"enum": ["fire", "water", "forest", "storm"]},
        "attack": {"type": "integer", "minimum": 0, "maximum": 9},
        "health": {"type": "integer", "minimum": 1, "maximum": 9},
        "text": {"type": "string"},
    },
}
jsonschema.validate(yaml.load(open("pool.yaml"), yaml.CSafeLoader), {"type": "array", "items": card})
"""

# The fields of deckwright's general face, in plain boxes: no emblem, symbols, gradients or text fitting.
# SAVE stands for the call that writes them.
PROTOGRAF = """
from protograf import *
Create(filename="protograf.pdf", paper="A4", margin=1)
Data(filename="cards-600.csv")
Deck(width=6.3, height=8.8, grid_marks=True)
colors = {"fire": "red", "water": "blue", "forest": "green", "storm": "purple"}
for kind, color in colors.items():
    Card("all", S("{{ type == '%s' }}" % kind, rectangle(x=0, y=0, width=6.3, height=8.8, fill=color)))
Card(
    "all",
    rectangle(x=0.3, y=0.3, width=5.7, height=0.9, fill="white"),
    circle(cx=0.8, cy=0.8, radius=0.55, fill="white"),
    rectangle(x=0.3, y=4.8, width=5.7, height=2.5, fill="white"),
    rectangle(x=0.3, y=7.5, width=2.8, height=1, fill="white"),
    rectangle(x=3.2, y=7.5, width=2.8, height=1, fill="white"),
    text(text=T("{{ cost }}"), x=0.8, y=1, font_size=16),
    text(text=T("{{ name }}"), x=3.5, y=0.95, font_size=12),
    text(text=T("{{ type }}"), x=1.5, y=5.2, font_size=8),
    text(text=T("{{ text }}"), x=0.5, y=5.4, width=5.3, height=1.8, font_size=9, wrap=True, align="left"),
    text(text=T("Attack {{ attack }}"), x=1.7, y=8.2, font_size=12),
    text(text=T("Health {{ health }}"), x=4.6, y=8.2, font_size=12),
)
SAVE
"""

# The obvious way: every state of the match, remembered, in fractions.
PLAIN_DICE_DUEL = """
import itertools, sys, yaml
from fractions import Fraction
from functools import cache
BEATS = {"plant": "water", "water": "fire", "fire": "plant"}
def read(path):
    cards = yaml.load(open(path), yaml.BaseLoader)["cards"]
    rolls = [tuple(int(card[name]) for name in ("earth", "fire", "water")) for card in cards]
    return frozenset((card["type"], own, 3 + int(card.get("health", 0))) for card, own in zip(cards, rolls))
@cache
def blows(attacker, defender):
    bonus = (BEATS.get(attacker[0]) == defender[0]) - (BEATS.get(defender[0]) == attacker[0])
    rolls = itertools.product(range(1, 7), repeat=3)
    damages = [max(0, sum(die >= least for die, least in zip(dice, attacker[1])) + bonus) for dice in rolls]
    return {damage: Fraction(damages.count(damage), 216) for damage in range(5)}
def by_hitting(mover, other):
    card, hurt, rest = other
    total = 0
    for damage, chance in blows(mover[0], card).items():
        if damage and chance:
            after = [(card, hurt + damage, rest)] if hurt + damage < card[2] else turn_up(rest)
            total += chance * (1 - Fraction(sum(wins(side, mover) for side in after), len(after) or 1))
    return total
def turn_up(rest):
    return [(card, 0, rest - {card}) for card in rest]
@cache
def wins(mover, other):
    misses, other_misses = blows(mover[0], other[0])[0], blows(other[0], mover[0])[0]
    after_a_miss = 1 - by_hitting(other, mover) - other_misses
    return (by_hitting(mover, other) + misses * after_a_miss) / (1 - misses * other_misses)
starts = list(itertools.product(*(turn_up(read(path)) for path in sys.argv[1:])))
print(float(sum(wins(a, b) + 1 - wins(b, a) for a, b in starts) / (2 * len(starts))))
"""
