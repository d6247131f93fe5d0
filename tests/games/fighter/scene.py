"""Sets up a match of Fighter. Side 0 starts, on space 2; side 1 is on space 4."""

from deckwright.games.fighter import ENGINE
from deckwright.games.fighter.cards import read_card
from deckwright.load.loader import Loader
from deckwright.play.match import Piece, Side
from support import DECKS

STARTERS = [str(DECKS / "fighter" / name) for name in ("rushdown.yaml", "keep-away.yaml")]
RULESET = Loader().deck(STARTERS[0]).ruleset


def card(name, strength=None, cost=1, **fields):
    if strength is not None:
        fields["strength"] = strength if isinstance(strength, list) else [strength] * 3
    return Piece(name, cost, fields)


def trigger(*blocks, **fields):
    return card("Secret", trigger=True, blocks=list(blocks), **fields)


WITHIN_1, WITHIN_2 = {"max": [1] * 3}, {"max": [2] * 3}
FILLER = card("Filler")
LIGHT = card("X Light Attack", [10, 5, 1], range=WITHIN_2, choose={"X": ["High", "Mid", "Low"]})
LEAP = card("Leap", effects=["aerial"])


def start(*hand, face_down=(), hp=(100, 100), spaces=(2, 4), **settings):
    """Side 0 holds `hand` and then fillers; side 1 has set `face_down`."""
    sides = [Side(name, (FILLER,) * 50) for name in ("Ann", "Bob")]
    match = ENGINE.match({**RULESET.settings, "starting_spaces": list(spaces), **settings}, sides, 1, 0)
    match.players[0].hand[: len(hand)] = map(read_card, hand)
    match.players[1].triggers = list(map(read_card, face_down))
    match.players[0].hp, match.players[1].hp = hp
    return match


def do(match, *lines):
    for line in lines:
        match.apply(tuple(int(word) if word.isdecimal() else word for word in line.split()))
    return match


def health(match):
    return tuple(player.hp for player in match.players)


def places(match):
    return tuple(player.space for player in match.players)


def piles(match, side=0):
    seat = match.view(side).own
    return seat.cards_in_hand, seat.cards_in_deck, seat.cards_discarded
