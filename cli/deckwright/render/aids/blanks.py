"""Fills in an aid's lines from the settings: `{= formula}`, `[optional parts]`, `{if ...}` and `{for ...}`."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from deckwright.formula.compiler import compiled, evaluate
from deckwright.formula.errors import FormulaError, NullOperandError
from deckwright.formula.operations import Record, Reserve, items_of
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model import limits
from deckwright.model.field import Field
from deckwright.model.finding import DeckwrightError, Finding, past_limit
from deckwright.model.names import quote
from deckwright.model.nodes import Node
from deckwright.model.ruleset import Ruleset
from deckwright.model.source import Position
from deckwright.model.values import show
from deckwright.model.wording import Wording, in_words

_OPENER = re.compile(r"\{(if|for) ([^{}]*)\}\s*")
_LOOP = re.compile(r"\s*(\w+)(?:\s*,\s*(\w+))?\s+in\s(.+)")
_BLANK = re.compile(r"\{(=|settings\.|if |for )([^{}]*)(\}?)")
_STYLE = re.compile(r""":\s*(symbol|[^:|"']*\|[^:|"']*)$""")
_ABILITIES = Field.model_construct(type=["abilities"])


def fault(at: Position, message: str, hint: str | None = None) -> DeckwrightError:
    return DeckwrightError(Finding("invalid-ruleset", message, hint, at))


def too_much(at: Position, limit: int, things: str) -> DeckwrightError:
    return DeckwrightError(*past_limit(at, "The aids come to", limit, things).findings)


def lines_of(node: Node) -> Iterator[tuple[str, Position]]:
    """Each line with its place in the file. One that is indented goes on from the one above."""
    number = node.line
    for line in filter(str.strip, re.split(r"\n(?![ \t])", node.text)):
        start, at = line.strip().partition("\n")[0], Position(node.source, node.line, node.column)
        for tried in range(number, node.line + node.text.count("\n") + 2):
            if (column := node.source.line(tried).find(start)) >= 0:
                number, at = tried + 1, Position(node.source, tried, column + 1)
                break
        yield " ".join(part.strip() for part in line.strip().split("\n")), at


class _Names(Record):
    __slots__ = ("_values",)

    def __init__(self, values: dict[str, Any]) -> None:
        self._values = values

    def part(self, name: str) -> Any:
        if name not in self._values:
            raise FormulaError(f"{name} is not a setting", "An aid is the same for every deck and every card.")
        return self._values[name]


class LineFiller:
    """Raises DeckwrightError at the place that it is given."""

    def __init__(self, ruleset: Ruleset, has_symbol: Callable[[str], bool]) -> None:
        self._ruleset = ruleset
        self._has_symbol = has_symbol
        self._vocabulary = Vocabulary(ruleset)
        self._reserve = Reserve()
        self._repeats = self._characters = 0
        fields = [*ruleset.fields.values(), *ruleset.spec.choices.values()]
        self._spellings = {value: word for each in fields if each.enum for value, word in each.words.items()}

    def value(self, formula: str, at: Position) -> Any:
        self._check(formula, [], at)
        return self._evaluate(formula, {}, at)

    def words(self, text: str, at: Position) -> str:
        return " ".join(cells[0] for cells in self.rows(text, at, has_cells=False))

    def rows(self, line: str, at: Position, has_cells: bool = True) -> list[list[str]]:
        """The line's cells, as often as its `{for}` and `{if}` ask. All of its formulas are checked in any case."""
        cases: list[dict[str, Any]] = [{}]
        names: list[str] = []
        while opener := _OPENER.match(line):
            line = line[opener.end() :]
            if opener[1] == "if":
                self._check(opener[2], names, at)
                cases = [case for case in cases if self._evaluate(opener[2], case, at)]
            elif loop := _LOOP.fullmatch(opener[2]):
                self._check(loop[3], names, at)
                names += filter(None, loop.groups()[:2])
                cases = [case | turn for case in cases for turn in self._turns(loop, case, at)]
            else:
                hint = "Write {for name in setting}, or {for name, value in setting}."
                raise fault(at, f"{quote(opener[0].strip())} cannot be read.", hint)
        blanks: dict[str, tuple[bool, str]] = {}

        def named(blank: re.Match[str]) -> str:
            if not blank[3]:
                raise fault(at, f"{quote(blank[0])} is not closed.", "End it with }.")
            if blank[1] == "for ":
                raise fault(at, "A {for} repeats a whole line.", "Move it to the start of the line.")
            formula, style, *_ = [*_STYLE.split(blank[2]), ""]
            self._check(formula, names, at)
            blanks[name := f"_{len(blanks)}"] = blank[1] == "if ", formula
            return f"{{{name}:{style.replace('|', chr(0))}}}"

        line = _BLANK.sub(named, line)
        cells = [Wording(cell.replace("\0", "|")) for cell in (line.split("|") if has_cells else [line])]
        if any(name in blanks and blanks[name][0] for cell in cells for name in cell.essential_names):
            raise fault(
                at, "This {if} governs nothing.", "Put it at the start of the line, or of a part in [brackets]."
            )
        return [[self._fill(cell, blanks, case, at) for cell in cells] for case in cases]

    def _turns(self, loop: re.Match[str], case: dict[str, Any], at: Position) -> list[dict[str, Any]]:
        whole = self._evaluate(loop[3], case, at)
        try:
            items = items_of(whole, loop[3].strip())
        except FormulaError as error:
            raise _unusable(loop[3], error, at) from None
        if loop[2] and isinstance(whole, list):
            raise fault(at, f"{loop[3].strip()} is a list, so it has no keys.", f"Write {{for {loop[2]} in ...}}.")
        self._repeats += len(items)
        if self._repeats > limits.AID_PARTS:
            raise too_much(at, limits.AID_PARTS, "repeated lines")
        return [{loop[1]: item} | ({loop[2]: whole[item]} if loop[2] else {}) for item in items]

    def _fill(self, cell: Wording, blanks: dict[str, tuple[bool, str]], case: dict[str, Any], at: Position) -> str:
        @cache
        def value_of(name: str) -> Any:
            return self._evaluate(blanks[name][1], case, at)

        def is_unset(name: str) -> bool:
            if name not in blanks:
                return False
            return not value_of(name) if blanks[name][0] else value_of(name) in (None, "", [], {})

        def word_for(name: str, style: str) -> str | None:
            if name not in blanks:
                return None
            if value_of(name) is None:
                hint = "Check its spelling. If it may be null, put the words that need it in [brackets]."
                raise fault(at, f"{blanks[name][1].strip()} has no value to print.", hint)
            return "" if blanks[name][0] else self._counted(self._in_words(value_of(name), style), at)

        self._counted(cell.fill(lambda *_: "", lambda _: False), at)
        return cell.fill(word_for, is_unset).strip()

    def _counted(self, words: str, at: Position) -> str:
        self._characters += len(words)
        if self._characters > limits.AID_CHARACTERS:
            raise too_much(at, limits.AID_CHARACTERS, "characters")
        return words

    def _in_words(self, value: Any, style: str) -> str:
        verbs = self._ruleset.spec.abilities
        if "|" in style:
            return in_words(value, None, self._ruleset, style)
        if isinstance(value, list):
            is_ability = [isinstance(item, dict) and show(item.get("do")) in verbs for item in value]
            return (" " if any(is_ability) else ", ").join(self._in_words(item, style) for item in value)
        if isinstance(value, dict):
            if show(value.get("do")) in verbs:
                return in_words([value], _ABILITIES, self._ruleset)
            return ", ".join(f"{self._in_words(item, '')} {self._in_words(key, style)}" for key, item in value.items())
        word = self._spellings.get(show(value)) or in_words(value, None, self._ruleset)
        return f"{{{value}}}\u00a0{word}" if style == "symbol" and self._has_symbol(show(value)) else word

    def _check(self, formula: str, names: Sequence[str], at: Position) -> None:
        loops = "".join(f" for {name} in []" for name in names)
        try:
            compiled(formula)
            self._vocabulary.reads(f"[({formula}){loops}]" if names else formula)
        except FormulaError as error:
            raise _unusable(formula, error, at) from None

    def _evaluate(self, formula: str, case: dict[str, Any], at: Position) -> Any:
        """Arithmetic on null gives null, so that an optional part can calculate."""
        try:
            return evaluate(formula, _Names(self._ruleset.settings | case), self._reserve)
        except NullOperandError:
            return None
        except FormulaError as error:
            raise _unusable(formula, error, at) from None


def _unusable(formula: str, error: FormulaError, at: Position) -> DeckwrightError:
    return fault(at, f"The formula {quote(formula.strip())} cannot be used: {error.message}.", error.hint)
