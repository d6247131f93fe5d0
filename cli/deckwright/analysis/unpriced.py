"""Finds what is on a card that a formula knows nothing about."""

import ast
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from statistics import median
from typing import Any

from deckwright.analysis.columns import Column, columns_of, playing_fields
from deckwright.checks.scope import Scope
from deckwright.formula.clauses import Clause, ClausePattern, clause_pattern, clauses_of, texts_in
from deckwright.formula.errors import FormulaError
from deckwright.formula.functions import number_in
from deckwright.formula.syntax import parse
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model.deck import Card
from deckwright.model.names import name_key
from deckwright.model.values import show

# If this many cards have something and agree with the formula, it is worth nothing, which is a price too.
_FEWEST_TO_VOUCH, _MOST_SHARED_MISS = 4, 0.4
_FEWEST_TO_KNOW_WHAT_IS_ODD = 10


class Mentioned:
    """The fields, words and wordings that some formulas mention."""

    def __init__(self, formulas: Iterable[str], scope: Scope) -> None:
        vocabulary = Vocabulary(scope.ruleset)
        self.fields: set[str] = set()
        self.words: set[str] = set()
        self.patterns: list[ClausePattern] = []
        for formula in formulas:
            self.fields |= vocabulary.reads(formula).fields
            for node in ast.walk(parse(formula)):
                match node:
                    case ast.Constant(value=str(word)):
                        self.words.add(name_key(word))
                    case ast.Attribute(value=ast.Attribute(attr="resources"), attr=resource):
                        self.words.add(name_key(resource))
                    case ast.Call(func=ast.Name(id="clause"), args=[_, ast.Constant(value=str(wording)), *_]):
                        self.patterns.append(clause_pattern(wording))

    def covers(self, clause: Clause) -> bool:
        """A wording with `...` prices only its own words of the clause."""
        spans = ((start, len(each.shape)) for each in self.patterns if (start := each.place_in(clause)) is not None)
        return len({at for start, size in spans for at in range(start, start + size)}) == len(clause.shape)

    def names(self, clause: Clause) -> bool:
        return name_key(str(clause)) in self.words or self.covers(clause)


def unpriced_parts(
    scope: Scope, cards: Sequence[Card], formulas: Iterable[str], target: str, misses: Mapping[Card, float]
) -> dict[Card, list[str]]:
    """`misses` has each gap between cost and estimate, as a share of the gap that would look wrong."""
    known = Mentioned(formulas, scope)
    holders: dict[tuple[str, Hashable], dict[Card, str]] = {}
    for column in columns_of((name for name in playing_fields(scope.ruleset) if name != target), cards, scope):
        name = column.name
        may_be_odd = name in known.fields and len(cards) >= _FEWEST_TO_KNOW_WHAT_IS_ODD
        for card, value in zip(cards, column.values, strict=True):
            for key, words in _unknown_parts(value, card, column, known, may_be_odd):
                holders.setdefault((name, key), {}).setdefault(card, words)
    parts: dict[Card, list[str]] = {}
    for its_cards in holders.values():
        seen = [misses[card] for card in its_cards if card in misses]
        if len(seen) < _FEWEST_TO_VOUCH or abs(median(seen)) > _MOST_SHARED_MISS:
            for card, words in its_cards.items():
                parts.setdefault(card, []).append(words)
    return parts


def _unknown_parts(
    value: Any, card: Card, column: Column, known: Mentioned, may_be_odd: bool
) -> Iterator[tuple[Hashable, str]]:
    """Each with a key that is the same on other cards that have it."""
    if column.holds_abilities or (column.kind in ("keywords", "text") and column.name in known.fields):
        for item in value if isinstance(value, list) else ():
            if isinstance(item, dict) and name_key(verb := show(item.get("do"))) not in known.words:
                yield verb, verb
        for text in texts_in(value):
            with suppress(FormulaError):
                for clause in () if name_key(text) in known.words else clauses_of(text, card.name):
                    if not known.covers(clause):
                        yield clause.shape, str(clause)
    elif column.amount_of and known.fields.intersection(column.fields):
        yield from ((word, f"{column.heading} {word}") for word in value if word not in known.words)
    elif column.kind == "number" and column.name in known.fields and number_in(value) is None:
        if may_be_odd if value is None else name_key(show(value)) not in known.words:
            yield show(value), f"no {column.heading}" if value is None else f"{column.heading} {show(value)}"
    elif (
        column.kind == "category"
        and (may_be_odd or column.is_sparse)
        and value
        and name_key(show(value)) not in known.words
    ):
        yield name_key(show(value)), f"{column.heading} {show(value)}"
