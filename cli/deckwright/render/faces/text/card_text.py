"""A card's text as styled words and symbols. Only `{symbol}`, bold, italic and line breaks mean anything."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from deckwright.render.drawing.fonts import BOLD
from deckwright.render.faces.text.fonts import Style

# A star beside a slash is a number that varies, as in */*.
_EMPHASIS = re.compile(
    r"(?<![\w*/])(?P<stars>\*{1,3})(?=[^\s*/])(?P<starred>.{1,1000}?)(?<=[^\s*/])(?P=stars)(?![\w*])"
    r"|\*\*(?=[^\s/])(?P<bold>.{1,1000}?)(?<=[^\s/])\*\*"
    r"|<(?P<tag>[bi]|strong|em)>(?P<tagged>.{0,1000}?)</(?P=tag)>",
    re.IGNORECASE | re.DOTALL,
)
_BREAK = re.compile(r"\\n|<br ?/?>", re.IGNORECASE)
# Stands for an escaped star until the emphasis is found. It is unprintable, so no text has it.
_STAR = "\x01"
# Several times what fits on a card, so the rest would be cut off in any case.
LONGEST_TEXT = 20_000
_SYMBOL = re.compile(r"\{([^{}\n]{1,40})\}")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Span(NamedTuple):
    """Some text in one style or, if `is_symbol`, the name of a symbol."""

    text: str
    style: Style
    is_symbol: bool = False
    color: str | None = None


Word = tuple[Span, ...]


class Paragraph(NamedTuple):
    words: list[Word]
    color: str | None = None


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text[:LONGEST_TEXT])


def plain_paragraphs(text: str, style: Style, is_symbol: Callable[[str], bool] | None = None) -> list[Paragraph]:
    """Text in which nothing is markup, such as a name; or nothing but symbols."""
    text = printable(text)
    return _paragraphs(list(_with_symbols(text, style, is_symbol)) if is_symbol else [Span(text, style)], None)


def rich_paragraphs(
    text: str, style: Style, is_symbol: Callable[[str], bool], color: str | None = None
) -> list[Paragraph]:
    text = printable(text).replace("\\*", _STAR)
    lines = [list(_spans(line, style, is_symbol)) for line in text.split("\n")]
    return [paragraph for spans in lines for paragraph in _paragraphs(spans, color)]


def spelt_out(text: str, is_wanted: Callable[[str], bool]) -> str:
    """With its word in place of each such symbol, unless the word comes next anyway."""

    def word(match: re.Match[str]) -> str:
        name, rest = match[1], match.string[match.end() :]
        if not is_wanted(name):
            return match[0]
        return "" if rest.startswith((f" {name}", f"\u00a0{name}")) else name + " " * rest.startswith("{")

    return _SYMBOL.sub(word, text) if "{" in text else text


def symbols_drawn_up(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """A line of nothing but symbols goes at the end of the line before it."""
    joined: list[Paragraph] = []
    for paragraph in paragraphs:
        if joined and all(span.is_symbol for word in paragraph.words for span in word):
            joined[-1] = joined[-1]._replace(words=joined[-1].words + paragraph.words)
        else:
            joined.append(paragraph)
    return joined


def run_together(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Lines of one colour as one paragraph, with a mark where each ended."""
    joined: list[Paragraph] = []
    for paragraph in paragraphs:
        if joined and joined[-1].color == paragraph.color:
            joined[-1].words.extend([(Span("/", joined[-1].words[-1][-1].style),), *paragraph.words])
        else:
            joined.append(Paragraph(list(paragraph.words), paragraph.color))
    return joined


def _spans(text: str, style: Style, is_symbol: Callable[[str], bool]) -> Iterator[Span]:
    def plain(part: str) -> Iterator[Span]:
        return _with_symbols(_BREAK.sub("\n", part).replace(_STAR, "*"), style, is_symbol)

    done = 0
    for match in _EMPHASIS.finditer(text) if "*" in text or "<" in text else ():
        yield from plain(text[done : match.start()])
        stars = len(match["stars"] or "") or (1 if (match["tag"] or "").lower() in ("i", "em") else 2)
        weight = max(style.weight, BOLD) if stars > 1 else style.weight
        inner = Style(weight, style.italic != (stars != 2), style.typeface)
        yield from _spans(match["starred"] or match["bold"] or match["tagged"], inner, is_symbol)
        done = match.end()
    yield from plain(text[done:])


def _with_symbols(text: str, style: Style, is_symbol: Callable[[str], bool]) -> Iterator[Span]:
    done = 0
    for match in _SYMBOL.finditer(text):
        if is_symbol(match[1]):
            # A number stays on the same line as its symbol: `2 {fire}`.
            yield Span(re.sub(r"(?<=[0-9]) $", "\u00a0", text[done : match.start()]), style)
            yield Span(match[1], style, is_symbol=True)
            done = match.end()
    yield Span(text[done:], style)


def _paragraphs(spans: list[Span], color: str | None) -> list[Paragraph]:
    lines: list[list[Span]] = [[]]
    for span in spans:
        first, *others = span.text.split("\n")
        lines[-1].append(span._replace(text=first) if others else span)
        lines += [[span._replace(text=text)] for text in others]
    return [Paragraph(words, color) for line in lines if (words := split_words(line))]


@lru_cache(maxsize=20_000)
def _plain_word(text: str, style: Style, color: str | None) -> Word:
    return (Span(text, style, False, color),)


def split_words(spans: list[Span]) -> list[Word]:
    if len(spans) == 1 and not spans[0].is_symbol:
        text, style, _, color = spans[0]
        return [_plain_word(piece, style, color) for piece in text.replace("\t", " ").split(" ") if piece]
    words: list[list[Span]] = [[]]
    for span in spans:
        for index, piece in enumerate([span.text] if span.is_symbol else span.text.replace("\t", " ").split(" ")):
            if index:
                words.append([])
            if piece:
                words[-1].append(Span(piece, *span[1:]))
    return [tuple(word) for word in words if word]
