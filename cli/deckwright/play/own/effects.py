"""Rules text that plays: the methods that are bound to clauses, and the clauses that nothing acts on."""

import ast
import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from deckwright.formula.clauses import Clause, ClausePattern, clause_pattern, clauses_of, texts_in
from deckwright.formula.errors import BudgetError, FormulaError
from deckwright.model.values import Number
from deckwright.play.match import Piece

_Method = TypeVar("_Method", bound=Callable[..., Any])
_Worded = TypeVar("_Worded", Clause, ClausePattern)
_BOUND_TO = "_deckwright_clauses"


class Binding(NamedTuple):
    pattern: ClausePattern
    method: str
    # The method's parameters: those that take each N, and all the rest.
    for_numbers: tuple[str, ...]
    others: tuple[str, ...]

    def call(self, game: object, card: object, numbers: Sequence[Number], given: Mapping[str, Any]) -> None:
        offered = {"card": card, **given}
        asked = {name: offered[name] for name in self.others if name in offered}
        getattr(game, self.method)(**dict(zip(self.for_numbers, numbers, strict=True)), **asked)


def effect(wording: str) -> Callable[[_Method], _Method]:
    """Binds a clause, such as `Deal N damage`, to a method. That takes each N, and the `card` if it asks for it."""
    if not isinstance(wording, str):
        raise TypeError('An effect needs its wording, as in `@effect("Deal N damage")`.')
    try:
        pattern = _stemmed(clause_pattern(wording))
    except FormulaError as error:
        raise ValueError(f"{error}. {error.hint or ''}".strip()) from None

    def bind(method: _Method) -> _Method:
        names = list(inspect.signature(method).parameters)[1:]
        for_numbers = tuple(name for name in names if name != "card")[: len(pattern.read)]
        if len(for_numbers) < len(pattern.read):
            raise TypeError(f'{method.__name__}() needs a parameter for each N of "{wording}".')
        others = tuple(name for name in names if name not in for_numbers)
        setattr(method, _BOUND_TO, [*getattr(method, _BOUND_TO, ()), Binding(pattern, "", for_numbers, others)])
        return method

    return bind


class Effects:
    """Of one game. Where several fit a clause, the one that says the most is taken."""

    def __init__(self, game: type) -> None:
        methods = [each for base in game.__mro__ for each in vars(base).items() if inspect.isfunction(each[1])]
        bindings = [each._replace(method=name) for name, method in methods for each in getattr(method, _BOUND_TO, ())]
        self.bindings = sorted(bindings, key=lambda each: (-len(each.pattern.shape), -len(each.pattern.fixed)))
        self.calls = cache(self._calls)

    def _calls(self, text: str, name: str) -> list[tuple[Binding, list[Number]]]:
        return [call for clause in _clauses(text, name) if (call := self.call_for(clause))]

    def call_for(self, clause: Clause) -> tuple[Binding, list[Number]] | None:
        for binding in self.bindings:
            if (start := binding.pattern.place_in(clause)) is not None:
                return binding, [clause.tokens[start + at].number or 0 for at in binding.pattern.read]
        return None


@cache
def effects_of(game: type) -> Effects:
    return Effects(game)


def _clauses(text: str, name: str) -> tuple[Clause, ...]:
    """Text that is too long to cut up is one clause, which nothing fits."""
    try:
        return tuple(map(_stemmed, clauses_of(text, name)))
    except BudgetError:
        return (Clause((), ()),)


def _stemmed(worded: _Worded) -> _Worded:
    """Formulas leave words of three letters whole, so to them `Buy` is not `Buys`."""
    return worded._replace(shape=tuple(re.sub("y$", "i", word) if len(word) == 3 else word for word in worded.shape))


class EngineSource:
    """What a game's code mentions. It may act on text without `@effect`, by reading the field or naming the card."""

    def __init__(self, game: type, sources: Sequence[str]) -> None:
        nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
        self.attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        self._strings = {
            node.value.casefold() for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)
        }
        self._effects = effects_of(game)

    def unhandled(self, piece: Piece) -> list[str]:
        return [
            str(clause) or text[:40]
            for field in piece.text_fields
            for text in texts_in(piece.fields.get(field))
            for clause in _clauses(text, piece.name)
            if not self._acts_on(clause, field, piece.name)
        ]

    def _acts_on(self, clause: Clause, field: str, card: str) -> bool:
        reads_field = field in self.attributes or field.casefold() in self._strings
        if not self._effects.bindings:
            return reads_field or card.casefold() in self._strings
        is_bound = "resolve" in self.attributes and self._effects.call_for(clause)
        return bool(is_bound or (reads_field and str(clause).casefold() in self._strings))
