"""The terms that a formula could have, for each kind of field."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from deckwright.analysis.columns import Column
from deckwright.analysis.fit.candidate import FEWEST_CARDS, Candidate, Family, literal
from deckwright.analysis.fit.wordings import clause_candidates
from deckwright.formula.functions import number_in
from deckwright.formula.syntax import part_named
from deckwright.model import limits
from deckwright.model.names import name_key
from deckwright.model.ruleset import Ruleset
from deckwright.model.values import Number, is_number, show

_MOST_OF_A_FAMILY = 250
# Where a stat's price may change, as shares of the cards.
_BENDS = (0.5, 0.75, 0.9)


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
            yield Candidate(label, f"for each of {label}", f"len({formula})", Family.TALLY, _amounts(lists, len))
        case "table":
            for key, amounts in _numbers_within([[value or {}] for value in column.values]).items():
                name = f"{label} {key}"
                yield Candidate(name, f"a point of {name}", f"number({part_named(formula, key)})", Family.STAT, amounts)
        case "abilities" if all(isinstance(value, list) for value in column.filled):
            yield from _of_abilities(column)
    if column.kind in ("text", "keywords", "abilities") or (column.kind == "category" and column.holds_abilities):
        yield from clause_candidates(column, names)
    if column.holds_abilities:
        yield _test(f"any {label}", formula, Family.TALLY, column.values, bool)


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
