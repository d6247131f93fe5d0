"""A paragraph as chunks that a line cannot end within, each measured in the fonts that will draw it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from deckwright.render.drawing.fonts import BOLD, REGULAR, Font
from deckwright.render.drawing.marks import CAPS_TRACKING, Pen
from deckwright.render.faces.text.card_text import Paragraph, Span, Word
from deckwright.render.faces.text.fonts import Style, is_emoji, language_of, stand_in

# In ems, with the room on either side.
SYMBOL_WIDTH = 1.1
# Chinese and Japanese have no spaces: a line may end after any character, unless punctuation comes next.
_SQUARE = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_CLOSING = "、。，．！？：；）」』】》”ー々ゃゅょっャュョッ.,!?:;)\u3099\u309a\ufe00-\ufe0f"
# Nor has Thai, where it may end before a vowel that starts a syllable.
_BREAKS = (
    rf"(?<=[{_SQUARE}])(?<![「『（【《])(?=[^{_CLOSING}])|(?<=[^「『（【《“(])(?![{_CLOSING}])(?=[{_SQUARE}])"
    r"|(?<=[ก-ฺ็-์])(?=[เ-ไ])|(?<=\u200b)(?=.)"
)
_AFTER_A_DASH = r"(?<=\w\w[-–—])(?=[^\W\d]{2})"
# Of a letter in UTF-8.
_LATER_BYTES = range(0x80, 0xC0)
_RIGHT_TO_LEFT = ("R", "AL", "AN")


class Typesetting(NamedTuple):
    """What holds for all of a text."""

    style: Style
    color: str
    is_caps: bool = False
    # A name would rather shrink than be broken at its hyphen.
    is_prose: bool = False


class Fragment(NamedTuple):
    """Letters in one pen or, with none, the name of a symbol. An odd `level` runs from right to left."""

    text: str
    pen: Pen | None
    width: float
    level: int = 0


class Chunk(NamedTuple):
    """Widths are in ems. `space` follows it, unless it ends a line."""

    fragments: tuple[Fragment, ...]
    width: float
    space: Fragment | None
    # With its space.
    advance: float


class ShapedParagraph(NamedTuple):
    chunks: list[Chunk]
    is_right_to_left: bool = False
    # The letters that are not in the font that was asked for: that font, the letters, and the font that has them.
    lacking: frozenset[tuple[Font, str, Font | None]] = frozenset()


def shaped(paragraph: Paragraph, setting: Typesetting) -> ShapedParagraph:
    setting = setting._replace(color=paragraph.color) if paragraph.color else setting
    text = "".join([span.text for word in paragraph.words for span in word])
    language = "" if text.isascii() else language_of(text)
    words = [_word(word, setting, language) for word in paragraph.words]
    chunks = [chunk for word in words for chunk in word.chunks]
    lacking = frozenset([letter for word in words for letter in word.lacking])
    if not text.isascii() and any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in set(text)):
        return ShapedParagraph(*_with_directions(chunks), lacking)
    return ShapedParagraph(chunks, False, lacking)


def letter_by_letter(chunk: Chunk) -> list[Chunk]:
    """For a word that is wider than its box."""
    fragments = [
        _fragment(letters, fragment.pen, fragment.level)
        for fragment in chunk.fragments
        for letters in (_clusters(fragment.text) if fragment.pen else [fragment.text])
    ]
    return [*(_chunk([fragment], None) for fragment in fragments[:-1]), _chunk(fragments[-1:], chunk.space)]


@lru_cache(maxsize=50_000)
def _fragment(text: str, pen: Pen | None, level: int = 0) -> Fragment:
    if not pen:
        return Fragment(text, None, SYMBOL_WIDTH, level)
    word = pen.font.shape(pen.letters(text), level % 2 == 1)
    return Fragment(text, pen, word.width + CAPS_TRACKING * len(word.glyphs) * pen.is_caps, level)


def _chunk(fragments: Sequence[Fragment], space: Fragment | None) -> Chunk:
    width = sum([fragment.width for fragment in fragments])
    return Chunk(tuple(fragments), width, space, width + (space.width if space else 0))


@lru_cache(maxsize=50_000)
def _word(word: Word, setting: Typesetting, language: str) -> ShapedParagraph:
    span = word[0]
    # Most words need no more than this.
    is_plain = len(word) == 1 and not span.is_symbol and span.text.isascii() and "-" not in span.text
    if is_plain and all(map(span.style.font.has, span.text)):
        pen = _pen(span, span.style.font, setting)
        return ShapedParagraph([_chunk([_fragment(span.text, pen)], _fragment(" ", pen))])
    parts: list[list[Fragment]] = [[]]
    lacking: set[tuple[Font, str, Font | None]] = set()
    whole = "".join(["\ufffc" if span.is_symbol else span.text for span in word])
    patterns = [_BREAKS] * (not whole.isascii()) + [_AFTER_A_DASH] * setting.is_prose
    breaks = {match.start() for pattern in patterns for match in re.finditer(pattern, whole)}
    place = 0
    for span in word:
        length = 1 if span.is_symbol else len(span.text)
        cuts = [0, *(at for at in range(1, length) if place + at in breaks)] if breaks else [0]
        for start, end in zip(cuts, [*cuts[1:], None], strict=True):
            parts += [[]] * (place + start in breaks)
            if span.is_symbol:
                parts[-1].append(_fragment(span.text, None))
                continue
            for text, font in _by_font(span.text[start:end], span.style, language):
                pen = _pen(span, font or span.style.embedded_font, setting)
                parts[-1].append(_fragment(text if pen.is_caps or not setting.is_caps else text.upper(), pen))
                if font is not span.style.font:
                    lacking.update((span.style.font, each, font) for each in text if not span.style.font.has(each))
        place += length
    last = parts[-1][-1].pen
    if not last or last.font.is_in_color or not last.font.glyphs.get_nominal_glyph(ord(" ")):
        last = _pen(word[-1], word[-1].style.font, setting)
    chunks = [*(_chunk(fragments, None) for fragments in parts[:-1]), _chunk(parts[-1], _fragment(" ", last))]
    return ShapedParagraph(chunks, False, frozenset(lacking))


def _pen(span: Span, font: Font, setting: Typesetting) -> Pen:
    style, base, color = span.style, setting.style, span.color or setting.color
    if font.data is None:
        # Letters that join must not be spaced out.
        return Pen(font, color, style.weight > REGULAR and font.weight < BOLD - 100, style.italic > font.is_italic)
    # A designer's font is left as it is drawn, unless words are to stand out from the rest.
    has_no_file = style.typeface is not None and font is base.font
    is_thickened, is_slanted = style.weight > base.weight, style.italic > base.italic
    is_caps = setting.is_caps and not any(unicodedata.bidirectional(each) in _RIGHT_TO_LEFT for each in span.text)
    return Pen(font, color, has_no_file and is_thickened, has_no_file and is_slanted, is_caps)


def _by_font(text: str, style: Style, language: str) -> Iterator[tuple[str, Font | None]]:
    """None for letters that no font has."""
    if all(map(style.font.has, text)) and "\ufe0f" not in text:
        yield text, style.font
        return

    stand_ins: list[Font] = []

    def font_for(letters: str) -> Font | None:
        joined = unicodedata.normalize("NFC", letters)
        # A word stays in one font if it can, or its letters would not join.
        fonts = (style.font, style.embedded_font, *(() if is_emoji(letters) else stand_ins[-1:]))
        known = next((font for font in fonts if all(map(font.has, joined))), None)
        # Of the embedded font's letters, such as a heart, one may ask for an emoji.
        if known and (known is not style.embedded_font or not is_emoji(letters)):
            return known
        if (found := stand_in(joined, style.weight > REGULAR, language)) and not found.is_in_color:
            stand_ins.append(found)
        return found or known

    for font, letters in groupby(_clusters(text), font_for):
        yield "".join(letters), font


def _clusters(text: str) -> list[str]:
    """Each letter with its accents, and each emoji with its parts."""
    clusters: list[str] = []
    for letter in text:
        last = clusters[-1] if clusters else ""
        is_flag = len(last) == 1 and all("🇦" <= each <= "🇿" for each in (last, letter))
        is_part = unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf") or "🏻" <= letter <= "🏿"
        if last and (is_part or is_flag or last.endswith("\u200d")):
            clusters[-1] += letter
        else:
            clusters.append(letter)
    return clusters


def _with_directions(chunks: list[Chunk]) -> tuple[list[Chunk], bool]:
    """Each fragment is cut where the direction turns. Also whether the paragraph runs from right to left."""
    import bidi

    fragments = [fragment for chunk in chunks for fragment in (*chunk.fragments, chunk.space) if fragment]
    text = "".join(fragment.text if fragment.pen else "\ufffc" for fragment in fragments)
    # The library tells its levels only in this report, with one for each byte.
    report = str(bidi.get_display(text, debug=True)).rpartition("levels: [")[2]
    by_byte = zip(text.encode(), re.findall(r"Level\(\s*([0-9]+)", report), strict=True)
    levels = (int(level) for byte, level in by_byte if byte not in _LATER_BYTES)

    def cut(fragment: Fragment) -> list[Fragment]:
        if not fragment.pen:
            return [fragment._replace(level=next(levels))]
        same = groupby(fragment.text, lambda _: next(levels))
        return [_fragment("".join(letters), fragment.pen, level) for level, letters in same]

    directed = [
        _chunk([part for fragment in chunk.fragments for part in cut(fragment)], chunk.space and cut(chunk.space)[0])
        for chunk in chunks
    ]
    return directed, bidi.get_base_level(text) == 1
