"""A font file: which letters it has, and the glyphs that a word becomes in it."""

import hashlib
import unicodedata
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

FAMILY = "Deckwright Sans"
REGULAR, BOLD, BLACK = 400, 700, 900
BUILT_IN_STYLES = {
    (REGULAR, False): "Regular",
    (REGULAR, True): "It",
    (BOLD, False): "Bold",
    (BOLD, True): "BoldIt",
    (BLACK, False): "Black",
}
_LAYOUT_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"kern", b"morx", b"COLR", b"CPAL", b"SVG ")


class Glyph(NamedTuple):
    """Lengths are in ems. `cluster` is where its letters start in the word."""

    id: int
    cluster: int
    advance: float
    right: float
    up: float


class ShapedWord(NamedTuple):
    """Its glyphs run from left to right."""

    glyphs: list[Glyph]
    width: float


class Font:
    """`family`, `weight` and `is_italic` are what CSS knows it by. `data` is None for one of this computer's."""

    def __init__(
        self, face: hb.Face, family: str, data: bytes | None = None, weight: int = REGULAR, is_italic: bool = False
    ) -> None:
        self.face, self.family, self.data, self.weight, self.is_italic = face, family, data, weight, is_italic
        self.glyphs = hb.Font(face)
        # A variable font may start at its thinnest.
        self.glyphs.set_variations({"wght": weight})
        self.em: int = face.upem
        self.shape = lru_cache(maxsize=50_000)(self._shape)
        self.has = cache(self._has)

    def __repr__(self) -> str:
        return f"Font({self.family!r}, {self.weight}, {self.is_italic})"

    @cached_property
    def name(self) -> str:
        return family_name(self.face) or "the font"

    @cached_property
    def extents(self) -> tuple[float, float]:
        """How far it reaches above and below the baseline, in ems."""
        extents = self.glyphs.get_font_extents("ltr")
        above, below = max(0, extents.ascender / self.em), max(0, -extents.descender / self.em)
        excess = max(1, (above + below) / 2)
        return above / excess, below / excess

    @cached_property
    def is_in_color(self) -> bool:
        return bool(self.face.has_color_png or self.face.has_color_layers or self.face.has_color_paint)

    def _has(self, character: str) -> bool:
        """What only steers its neighbours needs no glyph, and a missing kind of space is made from the plain one."""
        if self.glyphs.get_nominal_glyph(ord(character)):
            return True
        return unicodedata.category(character) in ("Cf", "Zs") or "\ufe00" <= character <= "\ufe0f"

    def _shape(self, word: str, is_right_to_left: bool = False) -> ShapedWord:
        buffer, em = hb.Buffer(), self.em
        buffer.add_codepoints([ord(letter) for letter in word])
        buffer.direction = "rtl" if is_right_to_left else "ltr"
        # Else it would be this computer's, and the same cards would differ from one to another.
        buffer.language = "und"
        buffer.guess_segment_properties()
        hb.shape(self.glyphs, buffer)
        glyphs = [
            Glyph(info.codepoint, info.cluster, place.x_advance / em, place.x_offset / em, place.y_offset / em)
            for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)
        ]
        return ShapedWord(glyphs, sum([glyph.advance for glyph in glyphs]))

    def for_letters(self, letters: Iterable[str]) -> bytes:
        """A smaller file, in which these letters shape as they do in the whole."""
        wanted = hb.SubsetInput()
        wanted.unicode_set.update({ord(letter) for letter in letters})
        wanted.flags = hb.SubsetFlags.NO_HINTING
        return bytes(hb.subset(self.face, wanted).blob.data)

    def for_glyphs(self, ids: Iterable[int]) -> bytes:
        """A file of just these outlines, under the same numbers. Raises RuntimeError for a damaged font."""
        wanted, flags = hb.SubsetInput(), hb.SubsetFlags
        wanted.glyph_set.update(set(ids))
        wanted.drop_table_tag_set.update({int.from_bytes(tag) for tag in _LAYOUT_TABLES})
        wanted.flags = (
            flags.RETAIN_GIDS
            | flags.NO_HINTING
            | flags.NOTDEF_OUTLINE
            | flags.CFF_IDENTITY_CHARSET
            | flags.DOWNGRADE_CFF2
        )
        wanted.pin_all_axes_to_default(self.face)
        wanted.pin_axis_location(self.face, "wght", self.weight)
        return bytes(hb.subset(self.face, wanted).blob.data)


def family_name(face: hb.Face) -> str:
    names = hb.OTNameIdPredefined
    return face.get_name(names.TYPOGRAPHIC_FAMILY) or face.get_name(names.FONT_FAMILY) or ""


def built_in(weight: int = REGULAR, is_italic: bool = False) -> Font:
    """One of BUILT_IN_STYLES."""
    return _built_in(weight, is_italic)


@cache
def _built_in(weight: int, is_italic: bool) -> Font:
    data = (Path(__file__).parents[1] / "fonts" / f"SourceSans3-{BUILT_IN_STYLES[weight, is_italic]}.ttf").read_bytes()
    return Font(hb.Face(data), FAMILY, data, weight, is_italic)


@lru_cache(maxsize=32)
def own_font(data: bytes) -> Font:
    """From a TTF or OTF file. Raises OSError for data that is no font.

    Each file is a family of its own, so that no browser picks another style than was measured.
    """
    font = Font(hb.Face(data), f"dw-{hashlib.sha256(data).hexdigest()[:12]}", data)
    glyphs = [font.glyphs.get_nominal_glyph(letter) for letter in sorted(font.face.unicodes)[:200]]
    try:
        tables = hb.Face(font.for_glyphs(filter(None, glyphs))).table_tags
    except (RuntimeError, MemoryError):
        tables = []
    if not glyphs or not {"glyf", "CFF "} & set(tables):
        raise OSError("not a font")
    return font
