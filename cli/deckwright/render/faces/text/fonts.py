"""Fonts, the embedded one and a designer's own: how wide text is in them, and the CSS that carries them."""

import base64
import hashlib
import io
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont

FAMILY = "Deckwright Sans"
FONT_STARTS = (b"wOF2", b"wOFF", b"OTTO", b"\0\1\0\0", b"true")

REGULAR, BOLD, BLACK = 400, 700, 900
_FILES = {
    (REGULAR, False): "Regular",
    (REGULAR, True): "It",
    (BOLD, False): "Bold",
    (BOLD, True): "BoldIt",
    (BLACK, False): "Black",
}
_UNITS = 1000
# From the top of the tallest letter to the foot of the deepest, in ems.
_CONTENT_HEIGHT = 1.33
# A system font draws what the others lack. These widths err on the wide side; Chinese and Japanese are square.
_FALLBACK_WIDTH, _SQUARE_WIDTH, _PICTOGRAM_WIDTH = 0.8, 1.02, 1.3


class FontFile:
    """Raises OSError for data that is no font."""

    def __init__(self, data: bytes, family: str, weight: int = REGULAR, italic: bool = False) -> None:
        self._data = data
        self._font = ImageFont.truetype(io.BytesIO(data), _UNITS, layout_engine=ImageFont.Layout.BASIC)
        self._descriptors = f"font-weight:{weight};font-style:{'italic' if italic else 'normal'}"
        self.family = family
        self.advance = cache(self._advance)

    @cached_property
    def name(self) -> str:
        return self._font.getname()[0] or "the font"

    @cached_property
    def content_height(self) -> float:
        return min(2, sum(self._font.getmetrics()) / _UNITS)

    def _advance(self, character: str) -> float | None:
        """In ems; None if the font has no such character."""
        font, missing = self._font, "\U0010ffff"
        try:
            length = font.getlength(character)
            if character.isspace() or unicodedata.category(character) in ("Cf", "Mn"):
                return length / _UNITS
            is_missing = (length, font.getbbox(character)) == (font.getlength(missing), font.getbbox(missing))
            return (
                None
                if is_missing and bytes(font.getmask(character)) == bytes(font.getmask(missing))
                else length / _UNITS
            )
        except OSError:
            return None

    def css(self) -> str:
        kind = "woff2" if self._data.startswith(b"wOF2") else "ttf"
        source = f"url(data:font/{kind};base64,{base64.b64encode(self._data).decode()})"
        return f'@font-face{{font-family:"{self.family}";{self._descriptors};src:{source}}}'


@lru_cache(maxsize=32)
def own_font(data: bytes) -> FontFile:
    """Each file is a family of its own, so that no engine picks or fakes another style than was measured."""
    if not data.startswith(FONT_STARTS):
        raise OSError("not a font")
    font = FontFile(data, f"dw-{hashlib.sha256(data).hexdigest()[:12]}")
    if all(font.advance(character) is None for character in "aA1еאب中あ한ก"):
        raise OSError("no letters")
    return font


class Typeface(NamedTuple):
    """A designer's font, with the styles that it has files for."""

    regular: FontFile
    bold: FontFile | None = None
    italic: FontFile | None = None
    bold_italic: FontFile | None = None


def is_style_of(name: str, regular: str, style: str) -> bool:
    """Whether `Lato-BoldItalic.ttf` is the `bold_italic` of `Lato-Regular.ttf`."""

    def stem(file: str) -> str:
        return re.sub(r"[\W_]|regular|roman|book", "", Path(file).stem.lower()).replace("oblique", "italic")

    return Path(name).suffix.lower() == Path(regular).suffix.lower() and stem(name) == stem(regular) + style.replace(
        "_", ""
    )


class Style(NamedTuple):
    weight: int = REGULAR
    italic: bool = False
    # None for the embedded font.
    typeface: Typeface | None = None

    @property
    def available(self) -> "Style":
        return self if self[:2] in _FILES else self._replace(weight=BOLD)

    @property
    def own_file(self) -> FontFile | None:
        if not (face := self.typeface):
            return None
        is_bold = self.weight > REGULAR
        wanted = [face.bold_italic if is_bold and self.italic else None, face.bold if is_bold else None]
        return next(filter(None, [*wanted, face.italic if self.italic else None]), face.regular)

    @property
    def content_height(self) -> float:
        return file.content_height if (file := self.own_file) else _CONTENT_HEIGHT


ALL_STYLES = [Style(*style) for style in _FILES]


def built_in(style: Style) -> FontFile:
    """The embedded font in this style or, behind a designer's font, as it stands in for what that lacks."""
    return _built_in(REGULAR, False) if style.typeface else _built_in(*style.available[:2])


@cache
def _built_in(weight: int, italic: bool) -> FontFile:
    path = Path(__file__).parents[2] / "fonts" / f"SourceSans3-{_FILES[weight, italic]}.ttf.woff2"
    return FontFile(path.read_bytes(), FAMILY, weight, italic)


@lru_cache(maxsize=20_000)
def lacking(text: str, style: Style) -> frozenset[str]:
    """The characters that the font asked for does not have."""
    font = style.own_file or built_in(style)
    return frozenset(character for character in text if font.advance(character) is None)


def _advance(character: str, fonts: Iterable[FontFile | None]) -> float:
    for font in filter(None, fonts):
        if (advance := font.advance(character)) is not None:
            return advance
    if unicodedata.category(character) != "So" and unicodedata.east_asian_width(character) in "WF":
        return _SQUARE_WIDTH
    return _PICTOGRAM_WIDTH if ord(character) >= 0x2190 else _FALLBACK_WIDTH


@lru_cache(maxsize=20_000)
def width(text: str, style: Style) -> float:
    """In ems. Kerning is left out: it nearly always narrows text, so this errs on the safe side."""
    fonts = style.own_file, built_in(style)
    return sum(_advance(character, fonts) for character in text)


def font_faces(styles: Iterable[Style]) -> str:
    return "\n".join(built_in(style).css() for style in styles)
