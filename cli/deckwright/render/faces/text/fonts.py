"""Which font text is set in: the embedded one, a designer's, or one of this computer's for letters that they lack."""

import io
import re
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from deckwright.files.cache import remembered
from deckwright.files.system_fonts import font_files
from deckwright.files.worker import WorkerStoppedError, run_in_worker
from deckwright.model import limits
from deckwright.model.progress import Progress
from deckwright.render.drawing.fonts import BOLD, BUILT_IN_STYLES, REGULAR, Font, built_in, family_name, own_font

# Beside the regular one, in the order of a Typeface.
STYLES = ("bold", "italic", "bold_italic")
_PACKED_STARTS = (b"wOF2", b"wOFF")
FONT_STARTS = (*_PACKED_STARTS, b"OTTO", b"\0\1\0\0", b"true")
_OUTLINES = {"glyf", "CFF ", "CFF2", "CBDT", "sbix"}
# Each system's own sans-serif fonts, which suit the embedded one.
_PLAIN = re.compile(
    r"Sans|Segoe UI|YaHei|JhengHei|PingFang|Hiragino|Gothic|Meiryo|Nirmala|Leelawadee|Arial|Geeza|Heiti"
)
_ODD = re.compile(r"Mono|Serif|Condensed|Narrow|Display|Math|Unifont|^\.")
# The same character has another form in each language.
_REGIONS = {
    "ja": re.compile(r"\bJP?\b|Yu Gothic|Meiryo|Hiragino (?!Sans GB)"),
    "ko": re.compile(r"\bKR?\b|Malgun|SD Gothic"),
    "": re.compile(r"\b(?:SC|CN|GB)\b|YaHei"),
}
_KANA, _HANGUL = re.compile("[\u3040-\u30ff]"), re.compile("[\uac00-\ud7af]")


def read_font(data: bytes) -> Font:
    """Raises OSError for data that is no font."""
    if not data.startswith(FONT_STARTS):
        raise OSError("not a font")
    return own_font(remembered(partial(_unpacked, data), "font", data) if data.startswith(_PACKED_STARTS) else data)


def _unpacked(data: bytes) -> bytes:
    """In a worker, since a small file can unpack to any size."""
    try:
        return run_in_worker(partial(_unpack, data), lambda _: limits.FONT_SECONDS, limits.FONT_MEMORY_BYTES)
    except WorkerStoppedError:
        raise OSError("not a font") from None


def _unpack(data: bytes, progress: Progress) -> bytes:
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
    font.flavor = None
    font.save(file := io.BytesIO())
    return file.getvalue()


class Typeface(NamedTuple):
    """A designer's font, with the styles that it has files for."""

    regular: Font
    bold: Font | None = None
    italic: Font | None = None
    bold_italic: Font | None = None


def is_style_of(name: str, regular: str, style: str) -> bool:
    """Whether `Lato-BoldItalic.ttf` is the `bold_italic` of `Lato-Regular.ttf`."""

    def stem(file: str) -> str:
        return re.sub(r"[\W_]|regular|roman|book", "", Path(file).stem.lower()).replace("oblique", "italic")

    is_same_kind = Path(name).suffix.lower() == Path(regular).suffix.lower()
    return is_same_kind and stem(name) == stem(regular) + style.replace("_", "")


class Style(NamedTuple):
    weight: int = REGULAR
    italic: bool = False
    # None for the embedded font.
    typeface: Typeface | None = None

    @property
    def embedded_font(self) -> Font:
        return built_in(self.weight if self[:2] in BUILT_IN_STYLES else BOLD, bool(self.italic))

    @property
    def font(self) -> Font:
        if not (face := self.typeface):
            return self.embedded_font
        is_bold = self.weight > REGULAR
        wanted = [face.bold_italic if is_bold and self.italic else None, face.bold if is_bold else None]
        return next(filter(None, [*wanted, face.italic if self.italic else None]), face.regular)


def language_of(text: str) -> str:
    """As far as it decides the forms of Chinese characters."""
    return "ja" if _KANA.search(text) else "ko" if _HANGUL.search(text) else ""


def is_emoji(letters: str) -> bool:
    return "\ufe0f" in letters or ("\ufe0e" not in letters and "\U0001f000" <= letters[0] <= "\U0001faff")


@lru_cache(maxsize=20_000)
def stand_in(letters: str, is_bold: bool, language: str) -> Font | None:
    """For one letter with its accents, or one emoji."""
    fonts = _ranked(is_bold, is_emoji(letters), language)
    return next((font for font in fonts if all(map(font.has, letters))), None)


@cache
def _ranked(is_bold: bool, in_color: bool, language: str) -> list[Font]:
    def rank(font: Font) -> tuple[object, ...]:
        name, weight = font.family, BOLD if is_bold else REGULAR
        # DejaVu has a little of every script, and a font that was made for one is better at it.
        plainness = bool(_ODD.search(name)), not _PLAIN.search(name), name.startswith("DejaVu")
        suitability = font.is_in_color != in_color, font.is_italic, *plainness
        return *suitability, abs(font.weight - weight), not _REGIONS[language].search(name), len(name)

    return sorted(_installed(), key=rank)


@cache
def _installed() -> list[Font]:
    fonts = []
    for path in font_files():
        try:
            blob = hb.Blob.from_file_path(str(path))
        except (hb.HarfBuzzError, UnicodeError):
            continue
        for face in (hb.Face(blob, index) for index in range(hb.Face(blob).count)):
            # macOS has a font that answers for every letter with a box.
            if _OUTLINES & set(face.table_tags) and "LastResort" not in (name := family_name(face)):
                style = hb.Font(face).get_style_value
                weights = (REGULAR, BOLD) if face.has_var_data else (round(style(hb.StyleTag.WEIGHT)),)
                fonts += [Font(face, name, None, weight, bool(style(hb.StyleTag.ITALIC))) for weight in weights]
    return fonts
