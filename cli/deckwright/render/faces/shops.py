"""Print shops: the cards that each makes, with its bleed and its safe zone."""

from typing import Literal, NamedTuple

from deckwright.model.finding import usage_error
from deckwright.model.names import listed
from deckwright.model.options import option
from deckwright.render.faces.shape import SIZES, CardShape

ShopName = Literal["game-crafter", "mpc"]

_MM_PER_DOT = 25.4 / 300
# Both shops make these. Neither has our standard or our mini, so those print as the nearest.
_MADE = {name: SIZES[name] for name in ("poker", "bridge", "tarot")} | {"mini": (44.45, 63.5)}
_NEAREST = {SIZES["standard"]: _MADE["poker"], SIZES["mini"]: _MADE["mini"]}


class Shop(NamedTuple):
    """In millimetres. Text is safe from the blade at `margin` inside the cut."""

    title: str
    bleed: float
    margin: float

    def card_for(self, shape: CardShape) -> CardShape:
        short, long = sorted((shape.width, shape.height))
        short, long = _NEAREST.get((short, long), (short, long))
        sizes = (size for size in _MADE.values() if abs(size[0] - short) < 0.3 and abs(size[1] - long) < 0.3)
        if not (size := next(sizes, None)):
            message = f"deckwright knows no card of {shape.width:g} x {shape.height:g} mm at {self.title}."
            hint = f"Use {option('size', listed(_MADE, 'or'))}. For another, give {option('bleed')} and no shop."
            raise usage_error(message, hint)
        return CardShape(*(size[::-1] if shape.width > shape.height else size), self.bleed)

    def inset(self, shape: CardShape) -> float:
        """How much wider a built-in face's border has to be, since it shrinks with the card and the margin does not."""
        return self.margin * max(0, 1 - shape.scale) * 1.5


SHOPS: dict[ShopName, Shop] = {
    "game-crafter": Shop("The Game Crafter", 37.5 * _MM_PER_DOT, 37.5 * _MM_PER_DOT),
    "mpc": Shop("MakePlayingCards", 36 * _MM_PER_DOT, 36 * _MM_PER_DOT),
}
