"""Paints a game's aids in the look of its cards: one part under another, going on to a new card when one is full."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from deckwright.checks.scope import Scope
from deckwright.model import limits
from deckwright.model.deck import Card, Deck
from deckwright.model.progress import Progress
from deckwright.model.values import Number, show
from deckwright.render.aids.blanks import too_much
from deckwright.render.aids.contents import (
    AidContents,
    AidHeading,
    AidLine,
    AidPart,
    AidTable,
    Space,
    Tokens,
    TrackSpaces,
    contents_of,
)
from deckwright.render.drawing.fonts import BOLD
from deckwright.render.drawing.svg import SvgWriter
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.designs.reader import design_of
from deckwright.render.faces.face import Face, PrintStack
from deckwright.render.faces.layout import layouts_of
from deckwright.render.faces.look import BACK_SYMBOL
from deckwright.render.faces.painter import Painter
from deckwright.render.faces.templating.template import FaceTemplate
from deckwright.render.faces.templating.text_helpers import TextHelpers
from deckwright.render.faces.text.lettering import BODY_POINTS
from deckwright.render.request import RenderRequest

_POINTS = (10, 9, 8, 7.5, 7)
_CELL_PADDING = 0.8
# A token with no more than a number on it is as wide as a track's space. One with words needs more.
_SPACE_WIDTH, _WORDED_TOKEN_WIDTH = 10.8, 14
# A word, with any emphasis or symbol that it starts, since half of either would print as it is typed.
_UNBROKEN = re.compile(r"(?:\*\*.{1,80}?\*\*|\*\S[^*]{0,80}\*|\{[^{}]{1,40}\}|[^ ]){1,30} *")
# The margins around what an aid says. The title is in the top one.
_SIDE, _TOP, _BOTTOM = 4.5, 13, 4.5


@dataclass(frozen=True)
class _Band:
    """A strip across a card. Each cell is its content, its distance from the left, and its width."""

    kind: Literal["heading", "line", "headings", "row", "track", "tokens", "space"]
    height: float
    cells: list[tuple[Any, float, float]]
    # The room above it, unless it is a card's first.
    gap: float = 0
    number: Number | None = None
    # What stands above it if it starts a card.
    headings: "_Band | None" = None
    y: float = 0


@dataclass
class _Flow:
    """Lengths are in a template's units."""

    text: TextHelpers
    width: float
    height: float
    scale: float
    points: float
    cards: list[list[_Band]] = field(default_factory=list)
    # How many tables had to be set as lines of text.
    lost_tables: int = 0

    def add(self, parts: Sequence[AidPart]) -> "_Flow":
        bands = [band for part in parts for band in self._bands(part)]
        y = self.height
        for band, following in zip(bands, [*bands[1:], None], strict=False):
            needed = band.height
            if following and band.kind in ("heading", "headings"):
                needed = min(self.height, needed + following.gap + following.height)
            if y + band.gap + needed > self.height + 1e-6:
                self.cards.append([band.headings] if band.headings else [])
                y = band.headings.height if band.headings else 0
            else:
                y += band.gap
            self.cards[-1].append(replace(band, y=y))
            y += band.height
        return self

    @property
    def _size(self) -> float:
        """Of the text in the template's units, which is more on a small card."""
        return max(self.points, min(self.points, BODY_POINTS) / self.scale)

    def _bands(self, part: AidPart) -> list[_Band]:
        match part:
            case AidHeading(text):
                return [replace(band, kind="heading", gap=self._size / 6) for band in self._line(f"<b>{text}</b>")]
            case AidLine(text, number):
                return list(self._line(text, number))
            case AidTable():
                return self._table(part)
            case TrackSpaces(spaces):
                across = max(5, round(self.width / _SPACE_WIDTH) // 5 * 5)
                return self._grid("track", spaces, across, max(8, min(self.points, 10)))
            case Tokens(tokens):
                side = _SPACE_WIDTH if all(token.is_short for token in tokens) else _WORDED_TOKEN_WIDTH
                down = int(self.height / side)
                return self._grid("tokens", tokens, round(self.width / side), self.height / down)
            case Space():
                return [_Band("space", self.height, [(part, 0, self.width)])]

    def _grid(self, kind: Literal["track", "tokens"], items: Sequence[Any], across: int, height: float) -> list[_Band]:
        width = self.width / across
        rows = [items[start : start + across] for start in range(0, len(items), across)]
        return [
            _Band(kind, height, [(item, place * width, width) for place, item in enumerate(row)], 0 if index else 1.8)
            for index, row in enumerate(rows)
        ]

    def _text_height(self, text: str, width: float) -> float:
        return self.text.text_height(text, width, self.points) + 0.01

    def _text_width(self, text: str) -> float:
        return self.text.label_width(re.sub(r"\*|</?b>", "", text), self._size, BOLD, symbols=True)

    def _line(self, text: str, number: Number | None = None) -> Iterator[_Band]:
        """In several pieces, if it is longer than a card."""
        indent = 0 if number is None else max(self._size * 0.42, self._text_width(show(number)) + 1) + 1
        indent = min(indent, self.width / 2)
        width, words = self.width - indent, _UNBROKEN.findall(text)

        def height_of(count: int) -> float:
            return self._text_height("".join(words[:count]), width)

        while words:
            count = min(len(words), _most_words(self.width, self.height))
            if height_of(count) > self.height:
                count = max(1, bisect_right(range(1, count), self.height, key=height_of))
            cell = "".join(words[:count]), indent, width
            yield _Band("line", min(height_of(count), self.height), [cell], self._size / 14, number)
            words, number = words[count:], None

    def _table(self, table: AidTable) -> list[_Band]:
        if widths := self._column_widths(table):
            top = self._row("headings", [f"<b>{text}</b>" if text else "" for text in table.headings], widths)
            rows = [replace(self._row("row", cells, widths), headings=top) for cells in table.rows]
            if top.height + max(row.height for row in rows) <= self.height:
                return [replace(top, gap=1.2), *rows]
        self.lost_tables += 1
        lines = (
            " · ".join(f"*{name}:* {cell}" if name else cell for name, cell in pairs if cell)
            for pairs in (zip(table.headings, cells, strict=True) for cells in table.rows)
        )
        return [band for line in lines for band in self._line(line)]

    def _row(self, kind: Literal["headings", "row"], texts: list[str], widths: list[float]) -> _Band:
        cells = [
            (text, sum(widths[:place]) + _CELL_PADDING, width - 2 * _CELL_PADDING)
            for place, (text, width) in enumerate(zip(texts, widths, strict=True))
        ]
        return _Band(kind, max(self._text_height(text, width) for text, _, width in cells) + 0.4, cells)

    def _column_widths(self, table: AidTable) -> list[float] | None:
        """Each has its longest word's, and a share of the rest by how much it says. None if those words don't fit."""
        columns = list(zip(table.headings, *table.rows, strict=True))
        least = [
            max(self._text_width(word) for text in column for word in text.split(" ")) + 2 * _CELL_PADDING
            for column in columns
        ]
        if (spare := self.width - sum(least)) < 0:
            return None
        wants = [
            1 + sum(max(0, self._text_width(text) - width) for text in column) / len(column)
            for column, width in zip(columns, least, strict=True)
        ]
        return [width + spare * want / sum(wants) for width, want in zip(least, wants, strict=True)]


def _most_words(width: float, height: float) -> int:
    """More than a card can hold, so that a long text is not measured whole for each of its cards."""
    return round(width * height / 8)


def _best_flow(parts: Sequence[AidPart], text: TextHelpers, width: float, height: float, scale: float) -> _Flow:
    """The largest type that keeps the tables and needs no more cards than the smallest does."""
    flows = [_Flow(text, width, height, scale, points).add(parts) for points in _POINTS]
    return min(flows, key=lambda flow: (flow.lost_tables, len(flow.cards)))


class AidPainter(Painter):
    """`deck` is any of the game's, or an empty one: icons beside its cards count, and so do their colours."""

    def __init__(self, deck: Deck, request: RenderRequest, assets: Assets, bleed: float) -> None:
        layout = layouts_of(deck.ruleset, request)[-1]
        super().__init__(Scope(deck), layout, assets, request.ink_saver)
        self._is_unique = request.unique
        design = design_of(assets.workspace, layout)
        shape = layout.shape(bleed, design.shape if design else None)
        self._shape = replace(shape, is_free_form=True)
        self._face, self._back = (
            FaceTemplate(template, shape, self.look, self.supplies, request.ink_saver)
            for template in ("aid.html", "back.html")
        )
        self._templates += [self._face, self._back]

    def stacks(self, progress: Progress) -> list[PrintStack]:
        ruleset = self._scope.ruleset
        aids, pile, stacks = contents_of(ruleset, self.look), f"{ruleset.title} aids", list[PrintStack]()
        # Not the cards' own back, so that no aid is shuffled into a deck.
        names = {"image": None, "color": self.look.back_color, "emblem": BACK_SYMBOL, "caption": pile}
        back = self._back.paint(self._names | names, Card(pile, None, {}, ruleset.aids_node), "back")
        for done, aid in enumerate(aids):
            progress("Drawing aids", aid.title, done, len(aids))
            for front in self.fronts(aid):
                count = 1 if self._is_unique else aid.count
                stacks.append(
                    PrintStack(front, replace(back, name=front.name), count, pile, back_name="aids", is_aid=True)
                )
                if len(stacks) > limits.AID_CARDS:
                    raise too_much(aid.at, limits.AID_CARDS, "different cards")
        return stacks

    def symbol_svg(self, name: str, fill: str) -> str:
        """To stand on a token of that colour."""
        canvas, writer = self._face.canvas, SvgWriter()
        markup = writer.write(filter(None, [canvas.symbol(name, 5, 5, 10, canvas.on(fill))]))
        definitions = "".join(writer.definitions_for([markup]))
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><defs>{definitions}</defs>{markup}</svg>'

    def fronts(self, aid: AidContents) -> Iterator[Face]:
        width, height = self._shape.design_width - 2 * _SIDE, self._shape.design_height - _TOP - _BOTTOM
        flow = _best_flow(aid.parts, self._face.text, width, height, self._shape.scale)
        pages = sum(bands[0].kind != "space" for bands in flow.cards)
        page = 0
        for bands in flow.cards:
            is_space = bands[0].kind == "space"
            page += not is_space
            which = "" if is_space or pages == 1 else f"{page}/{pages}"
            name = f"{aid.title} {show(bands[0].cells[0][0].number) if is_space else which}".strip()
            names = {"aid": aid, "which": which, "bands": bands, "points": flow.points, "left": _SIDE, "top": _TOP}
            card = Card(name, None, {}, aid.at)
            face = self._face.paint(self._names | names, card, "front")
            self._report_lettering(card, self._face.text_flaws)
            yield face
