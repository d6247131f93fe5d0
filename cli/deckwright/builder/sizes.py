"""Rules that read `len(deck.main)` are solved by trying sizes. This is what a formula sees meanwhile."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NoReturn

from deckwright.checks.scope import CardView, Scope
from deckwright.formula.syntax import parse
from deckwright.model.deck import Deck
from deckwright.model.ruleset import Ruleset
from deckwright.model.values import is_number


class NotSolvableError(Exception):
    """A formula looked at the cards of a section that is still being chosen."""


class _Unchosen(list[CardView]):
    """A section of which only the size is known."""

    def __init__(self, size: int | None) -> None:
        self._size = size

    def __len__(self) -> int:
        if self._size is None:
            raise NotSolvableError
        return self._size

    def __add__(self, other: Any) -> Any:
        return _Unchosen(len(self) + len(other))

    __radd__ = __add__

    def __iter__(self) -> NoReturn:
        raise NotSolvableError

    def __getitem__(self, index: Any) -> NoReturn:
        raise NotSolvableError


def open_sections(ruleset: Ruleset) -> list[str]:
    """The sections that the solver may change."""
    return [name for name in ruleset.counted_sections if not ruleset.spec.sections[name].fixed]


class SizedScope(Scope):
    def __init__(self, deck: Deck, sizes: Mapping[str, int]) -> None:
        super().__init__(deck)
        self._unchosen = {section: _Unchosen(sizes.get(section)) for section in open_sections(deck.ruleset)}

    def cards_in(self, section: str) -> list[CardView]:
        return self._unchosen[section] if section in self._unchosen else super().cards_in(section)


def largest_threshold(formulas: Iterable[str], ruleset: Ruleset) -> int | None:
    """If sizes are only ever compared with fixed numbers, the largest of those: above it, all sizes are alike."""
    spec = ruleset.spec
    everything = [*formulas, *spec.values.values(), *spec.deck_values.values()]
    thresholds = [threshold for formula in everything for threshold in _thresholds(parse(formula), ruleset)]
    return None if None in thresholds else max(filter(None, thresholds), default=0)


def _thresholds(node: ast.AST, ruleset: Ruleset) -> Iterator[int | None]:
    match node:
        case ast.Compare(left=ast.Call(func=ast.Name(id="len")), comparators=[ast.Constant() | ast.Name() as other]):
            value = other.value if isinstance(other, ast.Constant) else ruleset.settings.get(other.id)
            yield int(value) + 1 if is_number(value) else None
        case ast.Call(func=ast.Name(id="len"), args=[argument]) if "card" not in ast.dump(argument).split("'"):
            yield None
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _thresholds(child, ruleset)
