"""The four forms of rule. Each yields what is wrong, and `finding_for` gives that its id, its place and its words."""

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError
from deckwright.formula.operations import Budget, Reserve, identity
from deckwright.formula.syntax import parse, text_of
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.finding import Finding
from deckwright.model.names import counted, listed, name_key
from deckwright.model.ruleset import MAIN, Rule
from deckwright.model.values import Number, is_number, show


class Breach(NamedTuple):
    entry: Entry | None
    actual: Any
    limit: Any
    bounds: tuple[Number | None, Number | None] | None = None
    # The value of `per` for the group that is out of bounds.
    group: Any = None
    certain: bool = True


def is_card_rule(rule: Rule, vocabulary: Vocabulary) -> bool:
    """A card rule holds of a card by itself, so it applies to pools as well."""
    if rule.each is None or rule.sections is not None:
        return False
    return not any(vocabulary.reads(formula).roots & {"deck", "choices"} for formula in rule.formulas().values())


def card_test(scope: Scope) -> Callable[[Card], bool]:
    """Whether a card by itself breaks none of the card rules that make a deck illegal."""
    ruleset, vocabulary = scope.ruleset, Vocabulary(scope.ruleset)
    rules = {
        name: rule
        for name, rule in ruleset.spec.rules.items()
        if rule.severity == "error" and is_card_rule(rule, vocabulary)
    }

    def is_legal(card: Card) -> bool:
        entries = [Entry(card, 1, ruleset.counted_sections[0], card.at)]
        return not any(any(RuleCheck(name, rule, scope, entries).breaches()) for name, rule in rules.items())

    return is_legal


class RuleCheck:
    """One rule applied to some entries. After `breaches`, `total` is its value, if it has one for certain."""

    def __init__(self, rule_id: str, rule: Rule, scope: Scope, entries: list[Entry]) -> None:
        self._rule = rule
        self._scope = scope
        self._purpose = f"the rule {rule_id}"
        sections = scope.ruleset.counted_sections if rule.sections is None else rule.sections
        self._entries = [entry for entry in entries if entry.section in sections]
        # With some cards unread, a total is only a lower bound: it can break a maximum but not a minimum.
        self._certain = not scope.deck.doubtful_sections.intersection(sections)
        self.total: Number | None = None
        self.bounds: tuple[Number | None, Number | None] = (None, None)
        # For each card that a `sum` looked at, whether it had anything to add.
        self._had_amounts: set[bool] = set()

    @property
    def summed_nothing(self) -> bool:
        return self._had_amounts == {False}

    def breaches(self) -> Iterator[Breach]:
        rule = self._rule
        with suppress(AlreadyReportedError):
            if rule.when is not None and not self._value(rule.when):
                return
            if rule.each is not None:
                yield from self._each(rule.each)
            elif rule.check is None:
                yield from self._totals()
            elif not self._value(rule.check):
                yield Breach(None, *self._sides(rule.check, None))

    def _value(self, formula: str, card: Card | None = None) -> Any:
        return self._scope.evaluate(formula, self._purpose, card)

    def _selected(self) -> Iterator[Entry]:
        for entry in self._entries:
            try:
                if self._rule.where is None or self._value(self._rule.where, entry.card):
                    yield entry
            except AlreadyReportedError:
                self._certain = False

    def _each(self, formula: str) -> Iterator[Breach]:
        first_entries: dict[Card, Entry] = {}
        for entry in self._selected():
            if first_entries.setdefault(entry.card, entry) is entry:
                try:
                    if not self._value(formula, entry.card):
                        yield Breach(entry, *self._sides(formula, entry.card))
                except AlreadyReportedError:
                    continue

    def _sides(self, formula: str, card: Card | None) -> tuple[Any, Any]:
        """A failed comparison's two sides are its actual value and its limit."""
        match parse(formula):
            case ast.Compare(left=left, comparators=[right]):
                return self._value(text_of(left), card), self._value(text_of(right), card)
        return None, None

    def _totals(self) -> Iterator[Breach]:
        groups = self._groups()
        running = {key: list(self._running_totals(entries)) for key, entries in groups.items()}
        for key, steps in running.items():
            total = steps[-1][1] if steps else 0
            if self._rule.per is None and self._certain:
                self.total = total
            with suppress(AlreadyReportedError):
                yield from self._out_of_bounds(groups[key], steps, total)

    def _groups(self) -> dict[Any, list[Entry]]:
        if self._rule.per is None:
            return {None: list(self._selected())}
        groups: dict[Any, list[Entry]] = {}
        for entry in self._selected():
            try:
                value = self._value(self._rule.per, entry.card)
            except AlreadyReportedError:
                self._certain = False
                continue
            if value is not None:
                groups.setdefault(identity(value, Budget(Reserve())), []).append(entry)
        return groups

    def _running_totals(self, entries: list[Entry]) -> Iterator[tuple[Entry, Number]]:
        rule = self._rule
        copies_by_name: dict[str, int] = {}
        if by_name := rule.once_per_name or rule.count == "names":
            for entry in entries:
                key = name_key(entry.card.name)
                copies_by_name[key] = copies_by_name.get(key, 0) + entry.count
        total: Number = 0
        for entry in entries:
            copies = copies_by_name.pop(name_key(entry.card.name), 0) if by_name else entry.count
            if not copies:
                continue
            try:
                amount = 1 if rule.sum is None else self._scope.number(rule.sum, self._purpose, entry.card, copies)
                self._had_amounts.add(amount is not None)
                total = self._scope.add(total, (amount or 0) * (1 if by_name else copies), self._purpose)
            except AlreadyReportedError:
                self._certain = False
                continue
            yield entry, total

    def _out_of_bounds(
        self, entries: list[Entry], steps: list[tuple[Entry, Number]], total: Number
    ) -> Iterator[Breach]:
        rule = self._rule
        least, most = (
            max(self._bounds(rule.min, entries), default=None),
            min(self._bounds(rule.max, entries), default=None),
        )
        self.bounds = least, most
        group = self._value(rule.per, entries[0].card) if rule.per else None
        if most is not None and total > most:
            # The line that takes the total over the limit is the one to point at.
            tipping = next((entry for entry, so_far in steps if so_far > most), None)
            yield Breach(tipping, total, most, (least, most), group, self._certain)
        elif least is not None and total < least and self._certain:
            yield Breach(entries[0] if rule.per else None, total, least, (least, most), group)

    def _bounds(self, formula: str | None, entries: list[Entry]) -> list[Number]:
        if formula is None:
            return []
        cards: list[Card | None] = list(dict.fromkeys(entry.card for entry in entries)) if self._rule.per else [None]
        bounds = (self._scope.number(formula, self._purpose, card) for card in cards)
        return [bound for bound in bounds if is_number(bound)]


def finding_for(rule_id: str, rule: Rule, breach: Breach, deck: Deck) -> Finding:
    entry = breach.entry
    card = entry.card if entry and (rule.each or rule.per) else None
    message, hint = _bounds_wording(rule, breach, deck) if breach.bounds else _condition_wording(rule, breach)
    actual = show(breach.actual) if breach.certain else f"at least {show(breach.actual)}"
    blanks = {"card": entry.card.name if entry else "The deck", "actual": actual, "limit": show(breach.limit)}

    def filled(text: str | None) -> str | None:
        return text and re.sub(r"\{(card|actual|limit)\}", lambda match: blanks[match[1]], text)

    places = (deck.section_places.get(section) for section in [*(rule.sections or []), MAIN])
    at = entry.at if entry else next(filter(None, places), deck.at)
    return Finding(
        rule_id,
        filled(rule.message) or message,
        filled(rule.hint) or hint,
        at,
        rule.severity,
        card.name if card else None,
        card.id if card else None,
        breach.actual,
        breach.limit,
    )


def _condition_wording(rule: Rule, breach: Breach) -> tuple[str, str]:
    subject = breach.entry.card.name if breach.entry else "The deck"
    sides = "" if breach.actual is breach.limit is None else f" ({show(breach.actual)} against {show(breach.limit)})"
    requirement = rule.description.rstrip(".") if rule.description else f"`{rule.each or rule.check}` must be true"
    return (
        f"{subject} breaks the rule: {requirement}{sides}.",
        "Change or replace it." if breach.entry else "Change the deck.",
    )


def _bounds_wording(rule: Rule, breach: Breach, deck: Deck) -> tuple[str, str]:
    least, most = breach.bounds or (None, None)
    too_many, gap = breach.actual > breach.limit, abs(breach.actual - breach.limit)
    limit = show(breach.limit)
    if least == most:
        bound = f"it must be exactly {limit}"
    else:
        bound = f"the most allowed is {limit}" if too_many else f"the least allowed is {limit}"
    only_main = rule.sections == [MAIN] and len(deck.ruleset.spec.sections) == 1
    place = "the deck" if rule.sections is None or only_main else f"the {listed(rule.sections)} section"
    which = f" where `{rule.where}`" if rule.where else ""
    is_one_card = bool(breach.entry) and breach.group == (breach.entry and breach.entry.card.name)
    if rule.per:
        which += (
            f" of {breach.group}" if is_one_card else f" with {rule.per.removeprefix('card.')} {show(breach.group)}"
        )
    about = "" if breach.certain else "at least "
    if rule.sum:
        what = re.sub(r"^card\.(\w+)$", r"\1", rule.sum)
        hint = f"Swap or {'take out' if too_many else 'add'} cards to {'lose' if too_many else 'gain'} {show(gap)}."
        return f"The total of {what} in {place}{which} is {about}{show(breach.actual)}; {bound}.", hint
    nouns = ("different name",) if rule.count == "names" else ("copy", "copies") if is_one_card else ("card",)
    hint = f"{'Take out' if too_many else 'Add'} {counted(-(-gap // 1), *nouns)}."
    return f"{place[0].upper()}{place[1:]} has {about}{counted(breach.actual, *nouns)}{which}; {bound}.", hint
