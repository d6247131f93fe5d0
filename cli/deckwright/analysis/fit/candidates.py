"""The terms that a formula could have, for each kind of field."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckwright.analysis.columns import Column, literal
from deckwright.formula.clauses import (
    ANY_WORDS,
    NUMBER,
    Clause,
    ClausePattern,
    clause_pattern,
    clauses_of,
    spelt,
    texts_in,
)
from deckwright.formula.errors import FormulaError
from deckwright.formula.functions import number_in
from deckwright.formula.syntax import part_named
from deckwright.model import limits
from deckwright.model.names import name_key
from deckwright.model.ruleset import Ruleset
from deckwright.model.values import Number, is_number, show

Array = NDArray[np.float64]

# With fewer behind it, a term could be bent to any one card.
FEWEST_CARDS = 3
_MOST_OF_A_FAMILY = 250
# Where a stat's price may change, as shares of the cards.
_BENDS = (0.5, 0.75, 0.9)
_LONGEST_PHRASE, _MOST_PATTERNS, _MOST_BLANKS = 5, 300, 4

# Each clause, with the row of the card that has it.
_Uses = list[tuple[int, Clause]]


class Family(IntEnum):
    """Of two candidates that say the same, the earlier family's is the easier to read."""

    STAT = 0
    LABEL = 1
    CLAUSE = 2
    # These are vaguer, and are tried only on what the others leave unexplained.
    TALLY = 3
    PHRASE = 4


@dataclass(frozen=True, eq=False)
class Candidate:
    """`amounts` has the value of `formula` by the card's row, where that is not 0."""

    name: str
    # What its weight is for: `a point of attack`.
    meaning: str
    formula: str
    family: Family
    amounts: dict[int, Number]
    is_test: bool = False
    field: str = ""

    @property
    def is_base(self) -> bool:
        return self.formula == "1"

    @property
    def is_called_a_total(self) -> bool:
        return bool(re.search(r"\b(?:total|sum|combined|overall|score)\b", self.name))

    def column(self, cards: int) -> Array:
        column = np.zeros(cards)
        column[list(self.amounts)] = [float(amount) for amount in self.amounts.values()]
        return column

    def among(self, rows: Sequence[int]) -> "Candidate":
        return replace(self, amounts={at: self.amounts[row] for at, row in enumerate(rows) if row in self.amounts})

    def weighted(self, weight: Number) -> str:
        if self.is_base:
            return show(weight)
        if self.is_test:
            return f"{show(weight)} if {self.formula} else 0"
        return self.formula if weight == 1 else f"{show(weight)} * {self.formula}"


def candidates_in(columns: Sequence[Column], names: Sequence[str], ruleset: Ruleset) -> list[Candidate]:
    """Those that enough cards have, and enough lack. `names` are the cards' own."""
    found = [
        replace(each, field=column.name)
        for column in columns
        if column.filled
        for each in _of_column(column, names, ruleset)
    ]
    usable = [
        each
        for each in found
        if len(each.amounts) >= FEWEST_CARDS and len(each.formula) < limits.FORMULA_CHARACTERS / 2
    ]
    kept: list[Candidate] = []
    for family in Family:
        members = [each for each in usable if each.family is family]
        commonest = set(sorted(members, key=lambda each: -len(each.amounts))[:_MOST_OF_A_FAMILY])
        kept += [each for each in members if each in commonest]
    return kept


def _of_column(column: Column, names: Sequence[str], ruleset: Ruleset) -> Iterator[Candidate]:
    label, formula = column.heading, column.formula
    match column.kind:
        case "number":
            yield from _of_stat(column, ruleset)
        case "flag":
            yield _test(label, formula, Family.LABEL, column.values, bool)
        # `Flying Haste` may be two keywords, so it is read as text.
        case "category" if not column.holds_abilities:
            words = [[] if value is None else [value] for value in column.values]
            yield from _labels(words, lambda word: (f"{label} {show(word)}", f"{formula} == {literal(word)}"))
        case "keywords" if all(isinstance(value, list) for value in column.filled):
            lists = [value or [] for value in column.values]
            yield from _labels(lists, lambda word: (show(word), f"{literal(word)} in {formula}"))
            size = f"sum(1 for each in {formula} if each)" if column.parts else f"len({formula})"
            yield Candidate(label, f"for each of {label}", size, Family.TALLY, _amounts(lists, len))
        case "table":
            for key, amounts in _numbers_within([[value or {}] for value in column.values]).items():
                name = f"{label} {key}"
                amount = column.amount_of(key) if column.amount_of else f"number({part_named(formula, key)})"
                yield Candidate(name, f"a point of {name}", amount, Family.STAT, amounts)
        case "abilities" if all(isinstance(value, list) for value in column.filled):
            yield from _of_abilities(column)
    if column.kind in ("text", "keywords", "abilities") or (column.kind == "category" and column.holds_abilities):
        yield from _clause_candidates(column, names)
    if column.holds_abilities:
        yield _test(f"any {label}", f"any({formula})" if column.parts else formula, Family.TALLY, column.values, bool)


def _of_stat(column: Column, ruleset: Ruleset) -> Iterator[Candidate]:
    label, formula, field = column.heading, column.formula, ruleset.fields.get(column.name)
    if not field or not field.type or not set(field.type) <= {"integer", "number"}:
        amount = f"number({formula})"
    else:
        amount = formula if column.name in ruleset.required or field.default is not None else f"({formula} or 0)"
    amounts = _amounts(column.values, number_in)
    yield Candidate(label, f"a point of {label}", amount, Family.STAT, amounts)
    words = [[value] if isinstance(value, str) and number_in(value) is None else [] for value in column.values]
    yield from _labels(words, lambda word: (f"{label} {word}", f"{formula} == {literal(word)}"))
    yield _test(f"no {label}", f"{formula} == null", Family.TALLY, column.values, lambda value: value is None)
    # A price is seldom a straight line all the way: 0 is often special, and high numbers come at another rate.
    yield _test(f"{label} 0", f"{formula} == 0", Family.TALLY, column.values, lambda value: value == 0)
    ordered = sorted(amounts.values())
    for bend in dict.fromkeys(ordered[int(share * len(ordered))] for share in _BENDS if ordered):
        if bend > max(0, ordered[0]):
            name, above = f"{label} above {show(bend)}", {row: n - bend for row, n in amounts.items() if n > bend}
            yield Candidate(name, f"a point of {name}", f"max(0, {amount} - {show(bend)})", Family.TALLY, above)


def _amounts(values: Iterable[Any], amount_of: Callable[[Any], Number | None]) -> dict[int, Number]:
    return {row: amount for row, value in enumerate(values) if (amount := amount_of(value))}


def _test(name: str, formula: str, family: Family, values: Iterable[Any], holds: Callable[[Any], bool]) -> Candidate:
    return Candidate(name, f"for {name}", formula, family, _amounts(values, lambda value: int(holds(value))), True)


def _labels(rows: Sequence[list[Any]], name_and_test: Callable[[Any], tuple[str, str]]) -> Iterator[Candidate]:
    """One for each word, the rarest first, so that the usual case is the one that goes without saying."""
    holders: dict[object, tuple[Any, dict[int, Number]]] = {}
    for row, words in enumerate(rows):
        for word in words:
            if not isinstance(word, list | dict):
                holders.setdefault(name_key(word) if isinstance(word, str) else word, (word, {}))[1][row] = 1
    for word, amounts in sorted(holders.values(), key=lambda pair: len(pair[1])):
        name, test = name_and_test(word)
        yield Candidate(name, f"for {name}", test, Family.LABEL, amounts, is_test=True)


def _numbers_within(rows: Sequence[list[dict[str, Any]]]) -> dict[str, dict[int, Number]]:
    """By key, the sum of each card's numbers under it."""
    totals: dict[str, dict[int, Number]] = {}
    for row, tables in enumerate(rows):
        for key, value in (entry for table in tables for entry in table.items()):
            if number := number_in(value):
                amounts = totals.setdefault(key, {})
                amounts[row] = amounts.get(row, 0) + number
    return totals


def _of_abilities(column: Column) -> Iterator[Candidate]:
    """For items such as `{do: heal, amount: 3, when: death}`."""
    rows = [[item for item in value or [] if isinstance(item, dict)] for value in column.values]
    if any(is_number(item) or isinstance(item, list | bool) for value in column.filled for item in value):
        return
    pairs = {(key, word): None for row in rows for item in row for key, word in item.items() if isinstance(word, str)}
    for key, word in list(pairs)[:_MOST_OF_A_FAMILY]:
        wanted = name_key(word)
        chosen = [
            [item for item in row if isinstance(its := item.get(key), str) and name_key(its) == wanted] for row in rows
        ]
        source = f"for each in {column.formula} if {part_named('each', key)} == {literal(word)}"
        name = word if key == "do" else f"{key} {word}"
        yield Candidate(name, f"for {name}", f"sum(1 {source})", Family.CLAUSE, _amounts(chosen, len))
        for part, amounts in _numbers_within(chosen).items() if key == "do" else ():
            formula = f"sum(number({part_named('each', part)}) {source})"
            yield Candidate(f"{word} {part}", f"a point of {word} {part}", formula, Family.CLAUSE, amounts)


def _clause_candidates(column: Column, names: Sequence[str]) -> Iterator[Candidate]:
    by_shape: dict[tuple[str, ...], _Uses] = {}
    mentions_names = False
    for row, (value, name) in enumerate(zip(column.values, names, strict=True)):
        for text in texts_in(value):
            clauses = clauses_of(text, name)
            mentions_names = mentions_names or any("~" in clause.shape for clause in clauses)
            for clause in clauses:
                by_shape.setdefault(clause.shape, []).append((row, clause))

    def call(wording: str) -> str:
        return f"clause({column.formula}, {literal(wording)}{', card.name' if mentions_names else ''})"

    for outline, uses in _recurring(by_shape, are_labels=not column.holds_abilities or column.kind != "text"):
        is_keyword = outline.open_start and len(outline.shape) == 1
        family = Family.PHRASE if outline.open_end and not is_keyword else Family.CLAUSE
        for wording in _wordings(outline, uses):
            try:
                pattern = clause_pattern(wording)
            except FormulaError:
                continue
            # Some text cannot be quoted: a wording gives its own meaning to a few marks.
            if pattern._replace(read=(), fixed=()) == outline:
                meaning = f'{"a point of" if pattern.read else "for"} "{wording}"'
                yield Candidate(wording, meaning, call(wording), family, _amounts_read(pattern, uses))
    every = _amounts_read(clause_pattern(ANY_WORDS), [use for uses in by_shape.values() for use in uses])
    yield Candidate(f"{column.heading} clauses", f"a clause of {column.heading}", call(ANY_WORDS), Family.TALLY, every)


def _amounts_read(pattern: ClausePattern, uses: _Uses) -> dict[int, Number]:
    amounts: dict[int, Number] = {}
    for row, clause in uses:
        if amount := pattern.amount_in(clause):
            amounts[row] = amounts.get(row, 0) + amount
    return amounts


def _recurring(by_shape: dict[tuple[str, ...], _Uses], are_labels: bool) -> Iterator[tuple[ClausePattern, _Uses]]:
    """The commonest whole clauses, and then the commonest phrases that different clauses share."""
    shared: dict[tuple[tuple[str, ...], bool], list[tuple[str, ...]]] = {}
    for shape in by_shape:
        for phrase in dict.fromkeys(_phrases(shape, are_labels)):
            shared.setdefault(phrase, []).append(shape)
    wholes = {ClausePattern(shape): [shape] for shape in by_shape}
    phrases = {
        ClausePattern(words, open_start=is_inner, open_end=True): shapes
        for (words, is_inner), shapes in shared.items()
        if len(shapes) > 1 and _reads_well(words)
    }
    for outlines in (wholes, phrases):
        sizes = {outline: sum(len(by_shape[shape]) for shape in shapes) for outline, shapes in outlines.items()}
        # Of two phrases that the same cards have, the longer says more.
        for outline in sorted(sizes, key=lambda each: (-sizes[each], -len(each.shape)))[:_MOST_PATTERNS]:
            if sizes[outline] >= FEWEST_CARDS:
                yield outline, [use for shape in outlines[outline] for use in by_shape[shape]]


def _reads_well(words: tuple[str, ...]) -> bool:
    """Not a scrap such as `#/` or `put # +`."""
    is_whole = words[-1] in (NUMBER, "}") or words[-1].isalpha()
    return is_whole and any(map(str.isalpha, words)) and words.count("{") == words.count("}")


def _phrases(shape: tuple[str, ...], are_labels: bool) -> Iterator[tuple[tuple[str, ...], bool]]:
    """How a clause opens, and the words around each of its numbers; with whether words may come before them.

    A loose word of a sentence predicts poorly, but one of a label, as in `Elf Warrior`, is a keyword.
    """
    for size in range(2, min(len(shape), _LONGEST_PHRASE) + 1):
        yield shape[:size], False
    for at, word in enumerate(shape):
        if word == NUMBER:
            spans = [(at - 1, at + 2), (at, at + 2), (at - 1, at + 1)]
            yield from ((shape[start:end], True) for start, end in spans if start >= 0 and end <= len(shape))
        elif are_labels and word.isalpha():
            yield (word,), True


def _wordings(outline: ClausePattern, uses: _Uses) -> Iterator[str]:
    """With each number that varies as the one to read, with all of them, and with none."""
    size = len(outline.shape)
    spans = [clause.tokens[(start := outline.place_in(clause) or 0) : start + size] for _, clause in uses]
    blanks = [at for at in range(size) if len({span[at].number for span in spans}) > 1]
    # The largest numbers come with plurals, and so read well beside an N.
    example = max(spans, key=lambda span: (sum(span[at].number or 0 for at in blanks), span[0].written[0].isupper()))
    readings = [(at,) for at in blanks[:_MOST_BLANKS]] + ([tuple(blanks)] if len(blanks) > 1 else [])
    for read in [*readings, ()]:
        marks = {at: "N" if at in read else NUMBER for at in blanks}
        words = spelt(
            [
                token._replace(written=marks.get(at, "n" if token.written == "N" else token.written))
                for at, token in enumerate(example)
            ]
        )
        yield f"{f'{ANY_WORDS} ' if outline.open_start else ''}{words}{f' {ANY_WORDS}' if outline.open_end else ''}"
