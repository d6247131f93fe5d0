"""Colours: a printable palette, shades of each, and what can be read on them."""

from functools import lru_cache

from deckwright.render.drawing.paint import rgba

INK = "#1c1b20"
WHITE = "#ffffff"

# Deep enough for white text, and unlike one another on a home printer.
NAMED = {
    "red": "#cc2f26",
    "blue": "#1c6bc4",
    "green": "#2b8538",
    "purple": "#6c3fa8",
    "orange": "#d1610d",
    "teal": "#0c858a",
    "pink": "#c22f7a",
    "brown": "#84552b",
    "gold": "#b3850a",
    "indigo": "#3b3f9e",
    "olive": "#6c7a1c",
    "slate": "#47596b",
    "grey": "#6e6e6e",
    "gray": "#6e6e6e",
    "yellow": "#e8b90f",
    "black": "#2e2b33",
    "white": "#d9d2bd",
}
ROTATION = list(NAMED.values())[:12]
_BY_MEANING = {
    "red": "heart hearts fire flame heat blood attack war military dare rage",
    "blue": "water sea ocean navy defense defence truth science",
    "green": "clubs plant nature grass forest life wood farm food",
    "purple": "death dark shadow undead poison psychic void arcane magic",
    "black": "spades",
    "orange": "diamonds",
    "teal": "wind air ice frost cold",
    "brown": "earth ground rock stone",
    "gold": "light sun holy electric lightning thunder trade money coin",
    "grey": "neutral colorless colourless none metal steel",
}
_SUGGESTED = {word: NAMED[name] for name, words in _BY_MEANING.items() for word in words.split()} | NAMED


def parse_color(text: str) -> str | None:
    """A name from the palette, or any CSS colour, as `#rrggbb`."""
    try:
        return NAMED.get(text.strip().lower()) or as_hex(text.strip())
    except ValueError:
        return None


def _channels(color: str) -> list[int]:
    if not (parsed := rgba(color)):
        raise ValueError(f"{color} is not a colour")
    return [round(255 * part) for part in parsed[:3]]


@lru_cache(maxsize=1024)
def as_hex(color: str) -> str:
    """Raises ValueError for what is not a CSS colour."""
    return "#{:02x}{:02x}{:02x}".format(*_channels(color))


def suggested_color(word: str) -> str | None:
    return _SUGGESTED.get(word.lower()) or (parse_color(word) if word.startswith("#") else None)


@lru_cache(maxsize=1024)
def mix(color: str, other: str, amount: float) -> str:
    pairs = zip(_channels(color), _channels(other), strict=True)
    return "#" + "".join(f"{round(start + (end - start) * amount):02x}" for start, end in pairs)


def darker(color: str, amount: float = 0.35) -> str:
    return mix(color, "#000000", amount)


def deep(color: str) -> str:
    """A shade for text and outlines, dark even if the colour is nearly white."""
    return darker(color, 0.5 if luminance(color) < 0.4 else 0.72)


def lighter(color: str, amount: float = 0.5) -> str:
    return mix(color, WHITE, amount)


@lru_cache(maxsize=1024)
def luminance(color: str) -> float:
    red, green, blue = ((channel / 255) ** 2.2 for channel in _channels(color))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def readable_on(color: str) -> str:
    return INK if luminance(color) > 0.33 else WHITE


def readable_on_paper(color: str) -> str:
    """The colour itself, darkened if it is too pale for text."""
    while luminance(color) > 0.22:
        color = darker(color, 0.15)
    return color
