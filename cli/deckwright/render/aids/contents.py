"""What each aid says under the settings in force, before it is fitted to any card."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from deckwright.load.ruleset.structure import node_at
from deckwright.model import limits
from deckwright.model.aid_spec import Aid, Numbers, Track
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.names import counted, field_key, listed, quote, suggest
from deckwright.model.nodes import Node
from deckwright.model.ruleset import Ruleset
from deckwright.model.source import Position
from deckwright.model.values import Number, is_number, parse_number, show, simplest
from deckwright.render.aids.blanks import LineFiller, fault, lines_of, too_much
from deckwright.render.faces import colors
from deckwright.render.faces.look import Look

_KINDS = ("text", "table", "track", "spaces", "tokens")
_LINE_START = re.compile(r"(# |[0-9]+\. )?(.*)", re.DOTALL)
_FIRST_SYMBOL = re.compile(r"\{([^{}]+)\}\s*(.*)")


class AidHeading(NamedTuple):
    text: str


class AidLine(NamedTuple):
    text: str
    number: Number | None = None


class AidTable(NamedTuple):
    headings: list[str]
    rows: list[list[str]]


class Space(NamedTuple):
    number: Number
    mark: str = ""


class TrackSpaces(NamedTuple):
    spaces: list[Space]


class AidToken(NamedTuple):
    symbol: str | None
    text: str
    color: str | None

    @property
    def is_short(self) -> bool:
        return len(self.text) <= 4


class Tokens(NamedTuple):
    tokens: list[AidToken]


AidPart = AidHeading | AidLine | AidTable | TrackSpaces | Space | Tokens


@dataclass
class AidContents:
    name: str
    at: Position
    title: str = ""
    count: int = 1
    color: str = ""
    symbol: str | None = None
    parts: list[AidPart] = field(default_factory=list)


def contents_of(ruleset: Ruleset, look: Look) -> list[AidContents]:
    """Those that are to be printed. Raises DeckwrightError with the faults of them all."""
    reader = _AidReader(ruleset, look)
    aids = [reader.read(name, aid, node_at(ruleset.aids_node, name)) for name, aid in ruleset.spec.aids.items()]
    if reader.faults:
        raise DeckwrightError(*reader.faults)
    return [aid for aid in aids if aid.count and aid.parts]


class _AidReader:
    def __init__(self, ruleset: Ruleset, look: Look) -> None:
        self._ruleset = ruleset
        self._look = look
        self._filler = LineFiller(ruleset, lambda word: look.own_symbol(word) is not None)
        self._pieces = 0
        self.faults: list[Finding] = []

    @contextmanager
    def _going_on(self) -> Iterator[None]:
        """After a fault, so that one run reports them all; but not past a limit."""
        try:
            yield
        except DeckwrightError as error:
            if error.findings[0].rule == "too-large":
                raise
            self.faults += error.findings

    def read(self, name: str, aid: Aid, node: Node) -> AidContents:
        contents = AidContents(name, node.label)
        with self._going_on():
            if aid.when is not None and not self._filler.value(aid.when, node_at(node, "when")):
                return contents
        with self._going_on():
            title = aid.title or self._ruleset.title_of(name.replace("-", " "))
            contents.title = self._filler.words(title, node_at(node, "title"))
        with self._going_on():
            at = node_at(node, "count")
            contents.count = _amount(self._filler.value(aid.count, at), at)
        with self._going_on():
            contents.color = self._color(aid.color, node_at(node, "color"))
        with self._going_on():
            contents.symbol = self._symbol(aid.symbol, node_at(node, "symbol"))
        readers: dict[str, Callable[[Node], list[AidPart]]] = {
            "text": self._text,
            "table": self._table,
            "track": lambda at: self._track(aid.track, at) if aid.track else [],
            "spaces": lambda at: [*self._spaces(aid.spaces, at)] if aid.spaces else [],
            "tokens": self._tokens,
        }
        kinds = [key for key in map(field_key, node.entries) if key in _KINDS and getattr(aid, key)]
        if not kinds:
            hint = f"Give it {listed((f'`{kind}`' for kind in _KINDS), 'or')}."
            self.faults += fault(node.label, f"The aid {name} has nothing to print.", hint).findings
        for kind in kinds:
            with self._going_on():
                contents.parts += readers[kind](node_at(node, kind))
        return contents

    def _color(self, written: str | None, at: Node) -> str:
        if color := (self._look.color(written) or colors.parse_color(written)) if written else self._look.back_color:
            return color
        hint = suggest(at.text, [*self._look.spec.palette, *colors.NAMED], 'Use a name, or "#rrggbb" in quotes.')
        raise fault(at, f"{quote(at.text)} is not a colour.", hint)

    def _symbol(self, written: str | None, at: Node) -> str | None:
        if written and not self._look.symbol(written):
            hint = suggest(written, self._look.symbol_names(), "Name one of `print.symbols` or `deckwright symbols`.")
            raise fault(at, f"There is no symbol called {quote(written)}.", hint)
        return written

    def _rows(self, node: Node, has_cells: bool = True) -> list[tuple[list[str], Position]]:
        rows = []
        for line, at in lines_of(node):
            with self._going_on():
                rows += [(cells, at) for cells in self._filler.rows(line, at, has_cells) if any(cells)]
                self._check_symbols(line, at)
        return rows

    def _check_symbols(self, line: str, at: Position) -> None:
        """A forgotten = would print a setting's name in place of its value."""
        for name in re.findall(r"\{([^{}]+)\}", line):
            if re.split(r"\W", name)[0] in self._ruleset.settings and not self._look.symbol(name):
                raise fault(at, f"There is no symbol {{{name}}}.", f"For the setting's value, write {{= {name}}}.")

    def _text(self, node: Node) -> list[AidPart]:
        parts: list[AidPart] = []
        step = 0
        for (line,), _ in self._rows(node, has_cells=False):
            _, start, words, *_ = _LINE_START.split(line, maxsplit=1)
            step = 0 if start == "# " else step + bool(start)
            parts.append(AidHeading(words) if start == "# " else AidLine(words, step if start else None))
        return parts

    def _table(self, node: Node) -> list[AidPart]:
        earlier, rows = len(self.faults), self._rows(node)
        if len(rows) < 2 or len(self.faults) > earlier:
            return []
        headings = rows[0][0]
        for cells, at in rows:
            if len(cells) != len(headings):
                message = f"This row has {counted(len(cells), 'cell')}, and the headings have {len(headings)}."
                self.faults += fault(at, message, "Put | between the cells, also before an empty one.").findings
        return [AidTable(headings, [cells for cells, _ in rows[1:]])]

    def _tokens(self, node: Node) -> list[AidPart]:
        tokens: list[AidToken] = []
        for (words, *rest), at in self._rows(node):
            written = "|".join(rest) or "1"
            count = _amount(written if (number := parse_number(written)) is None else number, at)
            self._spend(count, at)
            match = _FIRST_SYMBOL.fullmatch(words)
            symbol, words = match.groups() if match and self._look.symbol(match[1]) else (None, words)
            color = self._look.color(symbol) or colors.suggested_color(str(self._look.symbol(symbol) or ""))
            tokens += [AidToken(symbol, words, color)] * count
        return [Tokens(tokens)] if tokens else []

    def _track(self, track: Track, node: Node) -> list[AidPart]:
        first, last, step = self._bounds(track, node)
        if not track.digits:
            spaces = self._spaces(track, node)
            return [TrackSpaces(spaces), *(AidLine(mark, number) for number, mark in spaces if mark)]
        if min(first, last) < 0 or step != 1:
            message = "A track with `digits` counts in ones, and not below 0."
            raise fault(node_at(node, "digits"), message, "Remove `digits`, or change `from`, `to` or `step`.")
        most = math.floor(max(first, last))
        places = [10**power for power in reversed(range(len(str(most))))]
        runs = [TrackSpaces([Space(digit * place) for digit in range(10) if digit * place <= most]) for place in places]
        marks = self._marks(track, node, lambda number: 0 <= number <= most)
        return [*runs, *(AidLine(mark, number) for number, mark in marks.items())]

    def _spaces(self, numbers: Numbers, node: Node) -> list[Space]:
        """The last number has a space even if it is less than a step from the one before."""
        first, last, step = self._bounds(numbers, node)
        self._spend(steps := math.ceil(Fraction(max(last - first, first - last), step)), node_at(node, "to"))
        run = [*(simplest(first + index * (step if last > first else -step)) for index in range(steps)), last]
        marks = self._marks(numbers, node, run.__contains__)
        return [Space(number, marks.get(number, "")) for number in run]

    def _bounds(self, numbers: Numbers, node: Node) -> tuple[Number, Number, Number]:
        formulas = {"from": numbers.first, "to": numbers.to, "step": numbers.step}
        values = {key: self._filler.value(formula, node_at(node, key)) for key, formula in formulas.items()}
        for key, value in values.items():
            if not is_number(value) or (key == "step" and value <= 0):
                kind = "a number above 0" if key == "step" else "a number"
                raise fault(node_at(node, key), f"`{key}` must be {kind}, and comes to {quote(show(value))}.")
        return values["from"], values["to"], values["step"]

    def _marks(self, numbers: Numbers, node: Node, is_a_space: Callable[[Number], bool]) -> dict[Number, str]:
        marks: dict[Number, str] = {}
        for formula, text in numbers.marks.items():
            at = node_at(node, "marks", formula)
            if (number := self._filler.value(formula, at.label)) is None:
                continue
            if not is_number(number) or not is_a_space(number):
                message = f"{formula} comes to {quote(show(number))}, and there is no such space to mark."
                raise fault(at.label, message, "Change the setting, or the aid's `from` and `to`.")
            self._check_symbols(text, at)
            marks[number] = f"{marks.get(number, '')} {self._filler.words(text, at)}".strip()
        return {number: words for number, words in marks.items() if words}

    def _spend(self, pieces: int, at: Position) -> None:
        self._pieces += pieces
        if self._pieces > limits.AID_PARTS:
            raise too_much(at, limits.AID_PARTS, "spaces and tokens")


def _amount(value: Any, at: Position) -> int:
    if type(value) is not int or value < 0:
        raise fault(at, f"A count must be a whole number, 0 or more, and this comes to {quote(show(value))}.")
    return value
