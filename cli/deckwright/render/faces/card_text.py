"""A card's text as styled words and symbols. Only `{symbol}`, `**bold**`, `*italic*` and line breaks mean anything."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from deckwright.render.faces.fonts import BOLD, Style

_EMPHASIS = re.compile(
    r"(?<![\w*])(\*{1,3})(?=[^\s*])(.{1,1000}?)(?<=[^\s*])\1(?![\w*])|(\*\*)(?=\S)(.{1,1000}?)(?<=\S)\*\*"
)
# Several times what fits on a card, so the rest would be cut off in any case.
_LONGEST_TEXT = 20_000
_SYMBOL = re.compile(r"\{([^{}\n]{1,40})\}")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Run(NamedTuple):
    """Some text in one style or, if `is_symbol`, the name of a symbol."""

    text: str
    style: Style
    is_symbol: bool = False
    color: str | None = None


Word = list[Run]


class Paragraph(NamedTuple):
    words: list[Word]
    color: str | None = None


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text[:_LONGEST_TEXT])


def plain_paragraphs(text: str, style: Style) -> list[Paragraph]:
    """Text in which nothing is markup, such as a name."""
    return [Paragraph(split_words([Run(line, style)])) for line in printable(text).split("\n") if line.strip()]


def rich_paragraphs(
    text: str, style: Style, is_symbol: Callable[[str], bool], color: str | None = None
) -> list[Paragraph]:
    lines = (line for line in printable(text).split("\n") if line.strip())
    return [Paragraph(split_words(list(_runs(line, style, is_symbol))), color) for line in lines]


def _runs(text: str, style: Style, is_symbol: Callable[[str], bool]) -> Iterator[Run]:
    done = 0
    for match in _EMPHASIS.finditer(text) if "*" in text else ():
        yield from _with_symbols(text[done : match.start()], style, is_symbol)
        stars = len(match[1] or match[3])
        inner = Style(max(style.weight, BOLD) if stars > 1 else style.weight, style.italic != (stars != 2))
        yield from _runs(match[2] or match[4], inner, is_symbol)
        done = match.end()
    yield from _with_symbols(text[done:], style, is_symbol)


def _with_symbols(text: str, style: Style, is_symbol: Callable[[str], bool]) -> Iterator[Run]:
    done = 0
    for match in _SYMBOL.finditer(text):
        if is_symbol(match[1]):
            # A number stays on the same line as its symbol: `2 {fire}`.
            yield Run(re.sub(r"(?<=[0-9]) $", "\u00a0", text[done : match.start()]), style)
            yield Run(match[1], style, is_symbol=True)
            done = match.end()
    yield Run(text[done:], style)


def split_words(runs: list[Run]) -> list[Word]:
    words: list[Word] = [[]]
    for run in runs:
        for index, piece in enumerate([run.text] if run.is_symbol else re.split(r"[ \t]+", run.text)):
            if index:
                words.append([])
            if piece:
                words[-1].append(Run(piece, *run[1:]))
    return [word for word in words if word]
