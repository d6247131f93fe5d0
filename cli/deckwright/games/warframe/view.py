"""What one player may see."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from deckwright.games.warframe.location import Location, Player


class View(NamedTuple):
    """Copies of both players, with no draw pile, and with nothing of the other's hand or choices."""

    own: Player
    other: Player
    # The other's count includes the cards that they have chosen for this round.
    others_hand_size: int
    deck_sizes: tuple[int, int]
    priority: int
    settings: Mapping[str, Any]
    # What each side's ultimate does, in words.
    ultimates: list[str]


def view_of(location: Location, side: int, ultimates: list[str]) -> View:
    own, other = location.players[side].copy(), location.players[1 - side].copy()
    hand_size, deck_sizes = len(other.hand) + len(other.chosen), (len(own.deck), len(other.deck))
    own.deck, other.deck, other.hand, other.chosen = [], [], [], []
    other.uses_ultimate, other.plays_this_turn = False, 0
    return View(own, other, hand_size, deck_sizes, location.priority, location.settings, ultimates)
