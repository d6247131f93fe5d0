"""The font on this computer that stands in for letters that a game's fonts lack."""

import re
from functools import cache, lru_cache

import uharfbuzz as hb

from deckwright.files.system_fonts import font_files
from deckwright.render.drawing.fonts import BOLD, REGULAR, Font, family_name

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
