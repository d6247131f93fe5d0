"""What the names in a formula stand for while a deck is being judged."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

from deckwright.formula.compiler import evaluate
from deckwright.formula.errors import AlreadyReportedError, BudgetError, FormulaError
from deckwright.formula.operations import Record, Reserve, number
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model import limits
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import Finding
from deckwright.model.resources import prices_in, resources_in, total_of
from deckwright.model.values import Number, show, simplest

_Result = TypeVar("_Result")
_LONGEST_TOTAL = 10**limits.TOTAL_DIGITS


class _Lookup(Record):
    __slots__ = ("_find",)

    def __init__(self, find: Callable[[str], Any]) -> None:
        self._find = find

    def part(self, name: str) -> Any:
        return self._find(name)


class Scope(Record):
    """A deck's names. A formula that fails leaves one finding here and raises AlreadyReportedError."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.ruleset = deck.ruleset
        self.findings: list[Finding] = []
        self._names = {**self.ruleset.settings, "deck": _Lookup(self._section), "choices": _Lookup(self._choice)}
        self._cards: dict[Card, CardView] = {}
        self._sections: dict[str, list[CardView]] = {}
        self._reported: set[tuple[Card | None, str]] = set()
        self._exhausting: set[str] = set()
        self._reserve = Reserve()
        self._vocabulary = Vocabulary(self.ruleset)
        self._by_stats: dict[str | tuple[str, ...], tuple[list[str] | None, dict[tuple[Any, ...], Any]]] = {}

    def part(self, name: str) -> Any:
        if name not in self._names:
            self._names[name] = self.evaluate(self.ruleset.spec.deck_values[name], f"the value {name}")
        return self._names[name]

    def view(self, card: Card) -> "CardView":
        if card not in self._cards:
            self._cards[card] = CardView(card, self)
        return self._cards[card]

    def evaluate(self, formula: str, purpose: str, card: Card | None = None, copies: int = 1) -> Any:
        """`purpose` names the formula in a finding: `the rule power`."""
        if formula in self._exhausting:
            raise AlreadyReportedError
        try:
            return evaluate(formula, _CardNames(self.view(card), copies) if card else self, self._reserve)
        except FormulaError as error:
            if isinstance(error, BudgetError):
                self._exhausting.add(formula)
            raise self._failure(error, purpose, card) from None

    def number(self, formula: str, purpose: str, card: Card | None = None, copies: int = 1) -> Number | None:
        value = self.evaluate(formula, purpose, card, copies)
        try:
            return value if value is None or type(value) is int else number(value, formula)
        except FormulaError as error:
            raise self._failure(error, purpose, card) from None

    def add(self, total: Number, amount: Number, purpose: str) -> Number:
        total += amount
        if type(total) is int:
            return total
        if total.denominator >= _LONGEST_TOTAL:
            error = BudgetError(
                f"its fractions add up to more than the limit of {limits.TOTAL_DIGITS:,} digits", "Round them."
            )
            raise self._failure(error, purpose, None)
        return simplest(total)

    def terms(self, formulas: dict[str, str], purpose: str, card: Card) -> dict[str, Number]:
        """Without any that come to null."""
        values = ((name, self.number(formula, purpose, card)) for name, formula in formulas.items())
        return {name: value for name, value in values if value is not None}

    def total(self, terms: dict[str, Number], purpose: str) -> Number | None:
        total: Number | None = None
        for term in terms.values():
            total = term if total is None else self.add(total, term, purpose)
        return total

    def cost_terms(self, card: Card) -> dict[str, Number]:
        formulas = self.ruleset.spec.cost
        return self._shared(tuple(formulas.values()), card, lambda: self.terms(formulas, "the cost", card))

    def card_value(self, name: str, card: Card) -> Any:
        formula = self.ruleset.spec.values[name]
        return self._shared(formula, card, lambda: self.evaluate(formula, f"the value {name}", card))

    def _shared(self, formulas: str | tuple[str, ...], card: Card, work_out: Callable[[], _Result]) -> _Result:
        """Cards of the same stats share the work."""
        if formulas not in self._by_stats:
            self._by_stats[formulas] = self._deciding_fields([formulas] if isinstance(formulas, str) else formulas), {}
        names, known = self._by_stats[formulas]
        if names is None or card.unreadable:
            return work_out()
        if (stats := tuple(map(card.fields.get, names))) not in known:
            known[stats] = work_out()
        return cast(_Result, known[stats])

    def _deciding_fields(self, formulas: Iterable[str]) -> list[str] | None:
        """All that the formulas read of a card, if that is known and is only simple values."""
        reads = [self._vocabulary.reads(formula) for formula in formulas]
        names = sorted({name for each in reads for name in each.fields})
        kinds = [set(self.ruleset.fields[name].type) for name in names]
        is_simple = all(each and not each & {"array", "object", "abilities"} for each in kinds)
        is_simple &= self.ruleset.checked_fields.keys().isdisjoint(names)
        return names if is_simple and "name" not in names and not any(each.whole_cards for each in reads) else None

    def _failure(self, error: FormulaError, purpose: str, card: Card | None) -> AlreadyReportedError:
        # A fault that has nothing to do with the card would otherwise be reported for every card.
        culprit = card if self._reads_the_card(error.part) else None
        if (culprit, error.message) not in self._reported:
            self._reported.add((culprit, error.message))
            message = f"{purpose} cannot be worked out: {error.message}."
            self.findings.append(
                card.finding("formula-error", f"{card.name}: {message}", error.hint)
                if card
                else Finding("formula-error", message[0].upper() + message[1:], error.hint, self.deck.at)
            )
        return AlreadyReportedError()

    def _reads_the_card(self, part: str | None) -> bool:
        try:
            return part is not None and "card" in self._vocabulary.reads(part).roots
        except FormulaError:
            # It uses a name that a `for` around it gives.
            return False

    def _section(self, written: str) -> "list[CardView] | None":
        section = self.ruleset.section_named(written)
        return self.cards_in(section) if section else None

    def cards_in(self, section: str) -> "list[CardView]":
        """One for each copy."""
        if section in self.deck.doubtful_sections:
            raise AlreadyReportedError
        if section not in self._sections:
            entries = [entry for entry in self.deck.entries if entry.section == section]
            if sum(entry.count for entry in entries) > limits.DECK_COPIES:
                error = BudgetError(f"it has more than the limit of {limits.DECK_COPIES:,} copies")
                raise self._failure(error, f"deck.{section}", None)
            self._sections[section] = [view for entry in entries for view in [self.view(entry.card)] * entry.count]
        return self._sections[section]

    def _choice(self, name: str) -> Any:
        if name in self.ruleset.spec.choices and name not in self.deck.choices:
            raise AlreadyReportedError
        return self.deck.choices.get(name)


class CardView(Record):
    """A card as formulas see it: its fields, its computed cost and its named values."""

    __slots__ = ("_cost", "_terms", "_values", "card", "scope")

    def __init__(self, card: Card, scope: Scope) -> None:
        self.card = card
        self.scope = scope
        self._terms: dict[str, Number] | None = None
        self._cost: Number | None = None
        self._values: dict[str, Any] = {}

    def __str__(self) -> str:
        return self.card.name

    def part(self, name: str) -> Any:
        card, ruleset = self.card, self.scope.ruleset
        if name == "cost" and ruleset.spec.cost:
            return self.cost()
        if name == "cost" and (written := self.written_cost()) is not None:
            return total_of(written)
        if name in card.fields:
            return card.fields[name]
        if name in ruleset.spec.values:
            if name not in self._values:
                self._values[name] = self.scope.card_value(name, card)
            return self._values[name]
        if name in card.unreadable:
            raise AlreadyReportedError
        if ruleset.means_estimate(name):
            if name not in self._values:
                terms = self.scope.terms(ruleset.spec.estimate, "the estimate", card)
                self._values[name] = self.scope.total(terms, "the estimate")
            return self._values[name]
        if name in ruleset.checked_fields:
            if name not in self._values:
                # Until it is known it is blank, also to its own formula.
                self._values[name] = None
                self._values[name] = self.scope.evaluate(ruleset.checked_fields[name], f"the field {name}", card)
            return self._values[name]
        if name in ruleset.fields:
            return card.name if name == "name" else None
        if ruleset.means_cost_text(name):
            cost = self.written_cost() if self.has_resource_cost() else self.cost()
            return None if cost is None else show(cost)
        if ruleset.means_resources(name):
            return resources_in(self.written_cost())
        if ruleset.means_the_tab(name):
            return card.sheet
        meaning = ruleset.meaning(name) or ""
        return self.part(meaning) if meaning in ruleset.fields else None

    def written_cost(self) -> Number | str | None:
        ruleset = self.scope.ruleset
        if not self.card.unreadable.isdisjoint(ruleset.spec.resources):
            raise AlreadyReportedError
        return ruleset.written_cost(self.card.fields)

    def has_resource_cost(self) -> bool:
        written = self.scope.ruleset.written_cost(self.card.fields)
        return isinstance(written, str) and not self.scope.ruleset.spec.cost and prices_in(written) is not None

    def terms(self) -> dict[str, Number]:
        if self._terms is None:
            self._terms = self.scope.cost_terms(self.card)
        return self._terms

    def cost(self) -> Number | str | None:
        if not self.scope.ruleset.spec.cost:
            declared: Number | str | None = self.part("cost")
            return declared
        if self._cost is None:
            self._cost = self.scope.total(self.terms(), "the cost")
        return self._cost


class _CardNames(Record):
    __slots__ = ("_copies", "_view")

    def __init__(self, view: CardView, copies: int) -> None:
        self._view = view
        self._copies = copies

    def part(self, name: str) -> Any:
        if name == "card":
            return self._view
        if name == "copies":
            return self._copies
        scope = self._view.scope
        spec = scope.ruleset.spec
        is_value = name in spec.values and name not in spec.settings and name not in spec.deck_values
        return self._view.part(name) if is_value else scope.part(name)
