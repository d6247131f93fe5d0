"""The embedded font: how wide text is in it, and the CSS that carries it."""

import base64
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont

FAMILY = "Deckwright Sans"
# From the top of the tallest letter to the foot of the deepest, in ems.
CONTENT_HEIGHT = 1.33

REGULAR, BOLD, BLACK = 400, 700, 900
_FILES = {
    (REGULAR, False): "Regular",
    (REGULAR, True): "It",
    (BOLD, False): "Bold",
    (BOLD, True): "BoldIt",
    (BLACK, False): "Black",
}
_UNITS = 1000
# A system font draws what this one lacks. These widths err on the wide side.
_FALLBACK_WIDTH, _WIDE_FALLBACK_WIDTH = 0.8, 1.3


class Style(NamedTuple):
    weight: int = REGULAR
    italic: bool = False

    @property
    def available(self) -> "Style":
        return self if self in _FILES else Style(BOLD, self.italic)


ALL_STYLES = {Style(*style) for style in _FILES}


def _path(style: Style) -> Path:
    return Path(__file__).parents[1] / "fonts" / f"SourceSans3-{_FILES[style.available]}.ttf.woff2"


@cache
def _font(style: Style) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_path(style), _UNITS, layout_engine=ImageFont.Layout.BASIC)


@cache
def has_glyph(character: str, style: Style) -> bool:
    if character.isascii() or character.isspace() or unicodedata.category(character) in ("Cf", "Mn"):
        return True
    font, missing = _font(style), "\U0010ffff"
    return (font.getlength(character), font.getbbox(character)) != (font.getlength(missing), font.getbbox(missing))


@cache
def _advance(character: str, style: Style) -> float:
    if has_glyph(character, style):
        return _font(style).getlength(character) / _UNITS
    return _WIDE_FALLBACK_WIDTH if ord(character) >= 0x2190 else _FALLBACK_WIDTH


@lru_cache(maxsize=20_000)
def width(text: str, style: Style) -> float:
    """In ems. Kerning is left out: it nearly always narrows text, so this errs on the safe side."""
    return sum(_advance(character, style) for character in text)


def font_faces(styles: Iterable[Style]) -> str:
    return "\n".join(
        f'@font-face{{font-family:"{FAMILY}";font-weight:{style.weight};'
        f"font-style:{'italic' if style.italic else 'normal'};"
        f"src:url(data:font/woff2;base64,{base64.b64encode(_path(style).read_bytes()).decode()})}}"
        for style in sorted({style.available for style in styles})
    )
