"""What a ruleset's formulas may name, and what each one reads, known before any card is seen."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field

from deckwright.formula.compiler import CONSTANTS, compiled
from deckwright.formula.errors import FormulaError, nested_too_deeply
from deckwright.formula.syntax import attribute_name, nesting_of, parse
from deckwright.model import limits
from deckwright.model.field import Field
from deckwright.model.names import closest, field_key, misspelling_of, name_key, quote, suggest
from deckwright.model.ruleset import Ruleset

# What a part of a formula stands for, where that can be told: one of these words, or a field's value.
_Meaning = str | Field | None
_CARD, _CARDS, _DECK, _CHOICES = "card", "cards", "deck", "choices"


@dataclass
class Reads:
    """`roots` holds `card`, `copies`, `deck` and `choices`, if read here or by a value that this uses."""

    roots: set[str] = field(default_factory=set)
    settings: set[str] = field(default_factory=set)
    sections: set[str] = field(default_factory=set)
    fields: set[str] = field(default_factory=set)
    # Uses of a card other than to read a field that is named outright, as in `card[choices.stat]`.
    whole_cards: int = 0
    meaning: _Meaning = None
    depth: int = 0
    nesting: int = 0


class Vocabulary:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._spec = ruleset.spec
        self._known: dict[str, Reads] = {}
        self._open: list[str] = []

    def reads(self, source: str) -> Reads:
        """Raises FormulaError for bad syntax, an unknown name or a value that depends on itself."""
        if source not in self._known:
            self._open.append(source)
            try:
                self._known[source] = self._analyse(source)
            except FormulaError as error:
                error.formula = error.formula or source
                raise
            finally:
                self._open.pop()
        return self._known[source]

    def fields_read(self, formulas: Iterable[str]) -> set[str]:
        return {name for formula in formulas for name in self.reads(formula).fields}

    def _analyse(self, source: str) -> Reads:
        if self._open.count(source) > 1:
            raise FormulaError("it depends on its own result", "Break the circle between the named values.")
        compiled(source)
        if isinstance(parse(source), ast.Tuple):
            raise FormulaError("it has a comma outside any brackets", "Write numbers without commas: 1000, or 1.5.")
        reads = Reads()
        try:
            reads.meaning = self._walk(parse(source), {}, reads)
        except RecursionError:
            error = nested_too_deeply()
            error.formula = self._open[0]
            raise error from None
        reads.nesting += nesting_of(parse(source))
        if reads.nesting > limits.NESTING_WITH_VALUES:
            raise nested_too_deeply()
        return reads

    def _walk(self, node: ast.AST, variables: dict[str, _Meaning], reads: Reads) -> _Meaning:
        match node:
            case ast.Name(id=name):
                return variables[name] if name in variables else self._name(name, reads)
            case ast.Attribute():
                return self._part(self._walk(node.value, variables, reads), attribute_name(node), reads)
            case ast.Subscript(slice=ast.Constant(value=str(key))):
                return self._part(self._walk(node.value, variables, reads), key, reads)
            case ast.Subscript():
                _check_keys(self._walk(node.slice, variables, reads), node.value, self._ruleset)
                return _item_of(self._walk(node.value, variables, reads))
            case ast.GeneratorExp() | ast.ListComp():
                variables = dict(variables)
                for loop in node.generators:
                    variables[ast.unparse(loop.target)] = _item_of(self._walk(loop.iter, variables, reads))
                    for condition in loop.ifs:
                        self._walk(condition, variables, reads)
                return _CARDS if self._walk(node.elt, variables, reads) == _CARD else None
            case ast.Compare(ops=[ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn() as op], comparators=[right]):
                within = isinstance(op, ast.In | ast.NotIn)
                self._check_words(self._walk(node.left, variables, reads), right, as_list=within)
                meaning = self._walk(right, variables, reads)
                self._check_words(_item_of(meaning) if within else meaning, node.left, as_list=False)
                return None
        children = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
        meanings = [self._walk(child, variables, reads) for child in children]
        if _DECK in meanings:
            raise FormulaError("`deck` by itself is not a list of cards", "Name a section, as in `deck.main`.")
        return _CARDS if isinstance(node, ast.BinOp) and meanings[0] == _CARDS else None

    def _name(self, name: str, reads: Reads) -> _Meaning:
        if name in CONSTANTS:
            return None
        if name in (_CARD, _DECK, _CHOICES, "copies"):
            reads.roots.add(name)
            reads.whole_cards += name == _CARD
            return name
        if name in self._ruleset.settings:
            reads.settings.add(name)
            return self._spec.setting_types.get(name)
        if name in self._spec.deck_values:
            return self._follow(self._spec.deck_values[name], reads)
        if name in self._spec.values:
            reads.roots.add(_CARD)
            return self._card_part(name, reads)
        raise FormulaError(f"nothing is called {name}", self._name_hint(name))

    def _name_hint(self, name: str) -> str:
        options = {each: each for each in [*self._ruleset.settings, *self._spec.deck_values, _CARD, _DECK]}
        options |= {each: f"choices.{each}" for each in self._spec.choices}
        options |= {each: f"card.{each}" for each in [*self._ruleset.fields, *self._spec.values]}
        if near := closest(name, options):
            return f"Did you mean {options[near]}?"
        return f'Add it under `settings`, or write "{name}" in quotes if it is text.'

    def _part(self, whole: _Meaning, name: str, reads: Reads) -> _Meaning:
        if whole == _CARD:
            reads.whole_cards -= 1
            return self._card_part(name, reads)
        if whole == _DECK:
            if not (section := self._ruleset.section_named(name)):
                raise FormulaError(f"a deck has no section called {name}", suggest(name, self._spec.sections))
            reads.sections.add(section)
            return _CARDS
        if whole == _CHOICES:
            if name not in self._spec.choices:
                raise FormulaError(f"there is no choice called {name}", suggest(name, self._spec.choices))
            return self._spec.choices[name]
        if whole == _CARDS:
            raise FormulaError(
                f"a list of cards has no {name}", "Pick one card with [0], or go through them with `for`."
            )
        return whole.properties.get(name) if isinstance(whole, Field) else None

    def _card_part(self, name: str, reads: Reads) -> _Meaning:
        if name in self._spec.values:
            return self._follow(self._spec.values[name], reads)
        if self._ruleset.means_the_tab(name):
            reads.whole_cards += 1
            return None
        if self._ruleset.means_resources(name):
            reads.fields.update(["cost", *self._spec.resources])
            return None
        if self._ruleset.means_cost_text(name):
            self._card_part("cost", reads)
            return None
        if self._ruleset.means_estimate(name):
            for term in self._spec.estimate.values():
                self._follow(term, reads)
            return None
        known = self._ruleset.meaning(name) or ""
        if known not in self._ruleset.fields:
            options = [*self._ruleset.fields, *self._spec.values]
            raise FormulaError(f"cards have no field called {name}", suggest(name, options, "Add it under `fields`."))
        reads.fields.add(known)
        if known == "cost":
            reads.fields.update(self._spec.resources)
            for term in self._spec.cost.values():
                self._follow(term, reads)
        return self._ruleset.fields[known]

    def _check_words(self, meaning: _Meaning, other_side: ast.expr, as_list: bool) -> None:
        """A comparison with a misspelt enum value is never true, and would switch its rule off unnoticed."""
        if not isinstance(meaning, Field) or not meaning.enum:
            return
        values = [str(value) for value in meaning.enum]
        listed_words = other_side.elts if isinstance(other_side, ast.List | ast.Tuple) else []
        for word in listed_words if as_list else [other_side]:
            if (
                not isinstance(word, ast.Constant)
                or not isinstance(word.value, str)
                or name_key(word.value) in map(name_key, values)
            ):
                continue
            # House rules may have taken away a value that a formula still mentions. So may its last card's going.
            if not (self._spec.extends or self._ruleset.has_guessed_fields) or misspelling_of(word.value, values):
                raise FormulaError(f"{quote(word.value)} is not a value of that field", suggest(word.value, values))

    def _follow(self, source: str, reads: Reads) -> _Meaning:
        # Checked on the way in, before a long chain exhausts the stack, and again for chains already known.
        inner = self.reads(source) if len(self._open) <= limits.VALUE_CHAIN else Reads(depth=limits.VALUE_CHAIN)
        reads.depth = max(reads.depth, inner.depth + 1)
        if reads.depth > limits.VALUE_CHAIN:
            error = FormulaError(f"named values build on one another more than {limits.VALUE_CHAIN} deep")
            error.formula = self._open[0]
            raise error
        reads.nesting = max(reads.nesting, inner.nesting)
        # The value's own `card` is the one that it was read from, which is already accounted for.
        reads.roots |= inner.roots - {_CARD}
        reads.settings |= inner.settings
        reads.sections |= inner.sections
        reads.fields |= inner.fields
        reads.whole_cards += inner.whole_cards
        return inner.meaning


def _item_of(meaning: _Meaning) -> _Meaning:
    if isinstance(meaning, Field):
        return meaning.items
    if meaning == _DECK:
        raise FormulaError("`deck` by itself is not a list of cards", "Name a section, as in `deck.main`.")
    return _CARD if meaning == _CARDS else None


def _check_keys(meaning: _Meaning, table: ast.expr, ruleset: Ruleset) -> None:
    """In `price[card.rarity]`, a misspelt key of the table would make those cards' price null."""
    entries = ruleset.settings.get(table.id) if isinstance(table, ast.Name) else None
    if isinstance(meaning, Field) and meaning.enum and isinstance(entries, dict):
        missing = [str(value) for value in meaning.enum if field_key(str(value)) not in map(field_key, entries)]
        for key in entries:
            if field_key(key) not in (field_key(str(value)) for value in meaning.enum) and (
                near := misspelling_of(key, missing)
            ):
                raise FormulaError(
                    f"{ast.unparse(table)} has {quote(key)} but not {quote(near)}", "Correct it under `settings`."
                )
