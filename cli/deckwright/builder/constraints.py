"""A ruleset's rules as rows of an integer program, with one variable for each card in each section.

Rules that read `len(deck.main)` are solved by trying sizes. A `SizedScope` is what a formula sees meanwhile.
"""

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn

from deckwright.builder.program import Program, Terms
from deckwright.checks.scope import CardView, Scope
from deckwright.formula.errors import AlreadyReportedError
from deckwright.formula.operations import Budget, Reserve, identity
from deckwright.formula.syntax import parse
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model import limits
from deckwright.model.deck import Card, Deck
from deckwright.model.names import name_key
from deckwright.model.ruleset import Rule, Ruleset
from deckwright.model.values import Number, is_number

Bounds = tuple[Number | None, Number | None]

# A sum that reads `copies` needs a variable for each possible count of each name.
MOST_COPIES_TRIED = 100


class Quota(NamedTuple):
    """A card in a section, and how many copies it may have there before any rule applies."""

    card: Card
    section: str
    least: int = 0
    most: int = limits.DECK_COPIES


@dataclass
class Selection:
    """The part of a rule that depends on the cards. Quotas go by their index."""

    # Cards that break an `each` rule, or for which a formula cannot be worked out.
    forbidden: list[int] = field(default_factory=list)
    groups: dict[object, dict[int, Number]] = field(default_factory=dict)
    # For a rule with `per`, each quota's own bounds.
    bounds: dict[int, Bounds] = field(default_factory=dict)


def bounds_of(rule: Rule, scope: Scope, card: Card | None = None) -> Bounds:
    least, most = (
        None if formula is None else scope.number(formula, "a rule", card) for formula in (rule.min, rule.max)
    )
    return least, most


def select(rule: Rule, quotas: Sequence[Quota], scope: Scope) -> Selection:
    selection = Selection(groups={} if rule.per or rule.each else {None: {}})
    sections = scope.ruleset.counted_sections if rule.sections is None else rule.sections
    for index, (card, section, _, _) in enumerate(quotas):
        try:
            if section not in sections or (rule.where and not scope.evaluate(rule.where, "a rule", card)):
                continue
            if rule.each:
                selection.forbidden += [] if scope.evaluate(rule.each, "a rule", card) else [index]
                continue
            group = identity(scope.evaluate(rule.per, "a rule", card), Budget(Reserve())) if rule.per else None
            if rule.per and group is None:
                continue
            amount = 1 if rule.sum is None else scope.number(rule.sum, "a rule", card) or 0
            if rule.per:
                selection.bounds[index] = bounds_of(rule, scope, card)
            selection.groups.setdefault(group, {})[index] = amount
        except AlreadyReportedError:
            selection.forbidden.append(index)
    return selection


class Constraints:
    """Adds rules to a program. `exact` turns false if some deck that the rules allow had to be left out."""

    def __init__(self, quotas: Sequence[Quota], scope: Scope) -> None:
        self._quotas = quotas
        self._scope = scope
        self.program = Program([quota.least for quota in quotas], [quota.most for quota in quotas])
        self.exact = True
        self._presence: dict[tuple[int, ...], int] = {}

    def add(self, rules: Sequence[tuple[Rule, Selection, Bounds, bool]]) -> None:
        """Each rule with its selection, its bounds if it has no `per`, and whether its sum reads `copies`."""
        for _, selection, _, _ in rules:
            self.program.require(dict.fromkeys(selection.forbidden, 1), most=0)
        # Plain rows go first, since they narrow the counts that the others have to allow for.
        for wants_plain in (True, False):
            for rule, selection, bounds, reads_copies in rules:
                for amounts in selection.groups.values():
                    classes = _by_bounds(amounts, selection.bounds) if rule.per else {bounds: []}
                    by_name = rule.once_per_name or rule.count == "names"
                    always_holds = not rule.per or (len(classes) == 1 and _allows_nothing(next(iter(classes))))
                    if wants_plain != (always_holds and not by_name):
                        continue
                    terms = self._once_per_name(rule, amounts, reads_copies) if by_name else amounts
                    for limits_, members in classes.items():
                        self._require(terms, limits_, None if always_holds else members)

    def _require(self, terms: Terms, bounds: Bounds, if_any_of: list[int] | None) -> None:
        program, (least, most) = self.program, bounds
        if if_any_of is None:
            program.require(terms, least, most)
            return
        # A group's bounds bind only while a card that has them is in the deck.
        present, (lowest, highest) = self._is_present(if_any_of), program.span(terms)
        if most is not None and highest > most:
            program.require({**terms, present: terms.get(present, 0) + highest - most}, most=highest)
        if least is not None and lowest < least:
            program.require({**terms, present: terms.get(present, 0) + lowest - least}, least=lowest)

    def _is_present(self, members: list[int]) -> int:
        """A variable that is 1 exactly when any of these quotas has a copy."""
        program, key = self.program, tuple(members)
        if key not in self._presence:
            present = self._presence[key] = program.variable(0, 1)
            copies = dict.fromkeys(members, 1)
            program.require(copies | {present: -1}, least=0)
            program.require(copies | {present: -min(program.span(copies)[1], limits.DECK_COPIES)}, most=0)
        return self._presence[key]

    def _once_per_name(self, rule: Rule, amounts: Terms, reads_copies: bool) -> Terms:
        names: dict[str, list[int]] = {}
        for index in amounts:
            if self.program.most[index]:
                names.setdefault(name_key(self._quotas[index].card.name), []).append(index)
        terms: dict[int, Number] = {}
        for members in names.values():
            self.exact &= len({amounts[index] for index in members}) == 1
            terms |= self._by_count(rule, members) if reads_copies else {self._is_present(members): amounts[members[0]]}
        return terms

    def _by_count(self, rule: Rule, members: list[int]) -> dict[int, Number]:
        program, copies = self.program, dict.fromkeys(members, 1)
        most = int(program.span(copies)[1])
        self.exact &= most <= MOST_COPIES_TRIED
        terms, counts = {}, {}
        for count in range(1, min(most, MOST_COPIES_TRIED) + 1):
            try:
                amount = self._scope.number(rule.sum or "1", "a rule", self._quotas[members[0]].card, count)
            except AlreadyReportedError:
                continue
            has_count = program.variable(0, 1)
            terms[has_count], counts[has_count] = amount or 0, -count
        program.require(dict.fromkeys(counts, 1), most=1)
        program.require(copies | counts, 0, 0)
        return terms


def _by_bounds(amounts: Terms, bounds: dict[int, Bounds]) -> dict[Bounds, list[int]]:
    classes: dict[Bounds, list[int]] = {}
    for index in amounts:
        classes.setdefault(bounds[index], []).append(index)
    return classes


def _allows_nothing(bounds: Bounds) -> bool:
    """If a total of 0 is within a group's bounds, it makes no difference whether the group is in the deck."""
    least, most = bounds
    return (least is None or least <= 0) and (most is None or most >= 0)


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


def binding_choices(ruleset: Ruleset) -> list[str]:
    """Those that a rule or a cost may read. The others can be drawn for each deck afterwards."""
    spec, vocabulary = ruleset.spec, Vocabulary(ruleset)
    formulas = [formula for rule in spec.rules.values() for formula in rule.formulas().values()]
    formulas += [*spec.cost.values(), *spec.values.values(), *spec.deck_values.values()]
    text = " ".join(formula for formula in formulas if "choices" in vocabulary.reads(formula).roots)
    return [name for name in spec.choices if name in text or "choices[" in text]
