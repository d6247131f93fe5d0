"""A ruleset's rules as rows of an integer program, with one variable for each card in each section."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from deckwright.builder.program import Program
from deckwright.builder.whole_rows import Terms
from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError
from deckwright.formula.operations import Budget, Reserve, identity
from deckwright.model import limits
from deckwright.model.deck import Card
from deckwright.model.names import name_key
from deckwright.model.ruleset import Rule
from deckwright.model.values import Number

Bounds = tuple[Number | None, Number | None]

# A sum that reads `copies` needs a variable for each possible count of each name.
MOST_COPIES_TRIED = 100


class Slot(NamedTuple):
    """A card in a section, and how many copies it may have there before any rule applies."""

    card: Card
    section: str
    least: int = 0
    most: int = limits.DECK_COPIES


@dataclass
class Selection:
    """The part of a rule that depends on the cards. Slots go by their index."""

    # Cards that break an `each` rule, or for which a formula cannot be worked out.
    forbidden: list[int] = field(default_factory=list)
    groups: dict[object, dict[int, Number]] = field(default_factory=dict)
    # For a rule with `per`, each slot's own bounds.
    bounds: dict[int, Bounds] = field(default_factory=dict)


def bounds_of(rule: Rule, scope: Scope, card: Card | None = None) -> Bounds:
    least, most = (
        None if formula is None else scope.number(formula, "a rule", card) for formula in (rule.min, rule.max)
    )
    return least, most


def select(rule: Rule, slots: Sequence[Slot], scope: Scope) -> Selection:
    selection = Selection(groups={} if rule.per or rule.each else {None: {}})
    sections = scope.ruleset.counted_sections if rule.sections is None else rule.sections
    for index, (card, section, _, _) in enumerate(slots):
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

    def __init__(self, slots: Sequence[Slot], scope: Scope) -> None:
        self._slots = slots
        self._scope = scope
        self.program = Program([slot.least for slot in slots], [slot.most for slot in slots])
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
        """A variable that is 1 exactly when any of these slots has a copy."""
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
                names.setdefault(name_key(self._slots[index].card.name), []).append(index)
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
                amount = self._scope.number(rule.sum or "1", "a rule", self._slots[members[0]].card, count)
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
