"""What a game's engine is written against. The names in `__all__` are public; docs/engines.md describes them."""

from deckwright.play.match import (
    Action,
    BoardLine,
    Engine,
    ExactOdds,
    IllegalActionError,
    Match,
    Outcome,
    Piece,
    Side,
    odds,
    random_bot,
    redeal,
)
from deckwright.play.own.card_game import CardGame
from deckwright.play.own.effects import effect
from deckwright.play.own.zones import Card, Player

__all__ = [
    "Action",
    "BoardLine",
    "Card",
    "CardGame",
    "Engine",
    "ExactOdds",
    "IllegalActionError",
    "Match",
    "Outcome",
    "Piece",
    "Player",
    "Side",
    "effect",
    "odds",
    "random_bot",
    "redeal",
]
