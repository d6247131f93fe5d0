"""A term of a cost or an estimate as a line of a price list."""

import ast
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from deckwright.formula.syntax import parse, text_of
from deckwright.jobs.editing.sentences.blanks import Amount, Condition, all_of, literal, read_amount, read_conditions
from deckwright.jobs.editing.sentences.traits import NoSentenceError, Traits
from deckwright.model.finding import usage_error
from deckwright.model.values import show

_ONE = Amount("1")


@dataclass(frozen=True)
class TermSentence:
    """
    flat          `price` to start with or, with `where`, if the card meets that.
    point         `price` for each point of `stat`.
    above, below  `price` for each point of `stat` above or below `mark`.
    item          `price` for each item of the list `stat`.
    clause        `price` for each N of a `wording` in the text `stat`.
    formula       Any other term.
    """

    kind: Literal["flat", "point", "above", "below", "item", "clause", "formula"]
    price: Amount = _ONE
    stat: str = ""
    mark: Amount | None = None
    # A card on the other side of the mark gets as much off.
    goes_both_ways: bool = False
    # Otherwise a card that lacks the stat is neither above nor below the mark.
    blank_is_zero: bool = False
    wording: str = ""
    # The wording may have the card's own name in it.
    reads_name: bool = False
    where: list[Condition] = field(default_factory=list)
    formula: str = ""

    def amounts(self) -> list[Amount]:
        return [it for it in (self.price, self.mark, *(each.amount for each in self.where)) if it]

    def written(self, traits: Traits) -> str:
        if self.kind == "formula":
            return self.formula.strip()
        price, measure = self.price.formula(), self._measure(traits)
        has_mark = self.kind in ("above", "below")
        if measure and price != "1":
            measure = f"{price} * ({measure})" if has_mark and self.goes_both_ways else f"{price} * {measure}"
        test = all_of(self.where, traits, traits.guard(self.stat) if has_mark and not self.blank_is_zero else ())
        return f"{measure or price} if {test} else 0" if test else measure or price

    def _measure(self, traits: Traits) -> str:
        match self.kind:
            case "flat":
                return ""
            case "point":
                return traits.or_zero(self.stat)
            case "item":
                return f"len({traits.formula(self.stat)})"
            case "clause":
                return f"clause({traits.formula(self.stat)}, {literal(self.wording)}{', card.name' * self.reads_name})"
        stat = traits.or_zero(self.stat) if self.blank_is_zero else traits.formula(self.stat)
        mark = (self.mark or Amount("")).formula()
        gap = f"{stat} - {mark}" if self.kind == "above" else f"{mark} - {stat}"
        return gap if self.goes_both_ways else f"max(0, {gap})"

    def usual_name(self) -> str:
        words = " ".join([*(each.label() for each in self.where[:1]), self.wording or self.stat])
        return "_".join(re.findall(r"[^\W_]+", words.lower())) or ("base" if self.kind == "flat" else "extra")

    def check(self) -> None:
        """Raises DeckwrightError for a blank that is empty."""
        for amount in self.amounts():
            amount.number()
        if self.kind == "formula" and not self.formula.strip():
            raise usage_error("Type a formula.")
        if self.kind == "clause" and not self.wording.strip():
            raise usage_error("Type the words to look for.", "N stands for a number, as in: Deal N damage.")


def read_term(formula: str, traits: Traits) -> TermSentence:
    with suppress(NoSentenceError):
        match node := parse(formula):
            case ast.IfExp(test=test, body=body, orelse=ast.Constant(value=0)):
                term = _read_priced(body, traits)
                guarded = [term.stat] if term.mark and not term.blank_is_zero else []
                return replace(term, where=read_conditions(test, traits, guarded))
        return _read_priced(node, traits)
    return TermSentence("formula", formula=formula)


def _read_priced(node: ast.expr, traits: Traits) -> TermSentence:
    settings = traits.ruleset.settings
    with suppress(NoSentenceError):
        return TermSentence("flat", read_amount(node, settings))
    match node:
        case ast.BinOp(left=left, op=ast.Mult(), right=right):
            with suppress(NoSentenceError):
                return replace(_read_measure(right, traits), price=read_amount(left, settings))
            return replace(_read_measure(left, traits), price=read_amount(right, settings))
        case ast.BinOp(left=left, op=ast.Div(), right=ast.Constant(value=int(divisor))) if divisor:
            return replace(_read_measure(left, traits), price=Amount(show(Fraction(1, divisor))))
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return replace(_read_measure(operand, traits), price=Amount("-1"))
    return _read_measure(node, traits)


def _read_measure(node: ast.expr, traits: Traits) -> TermSentence:
    match node:
        case ast.Call(func=ast.Name(id="len"), args=[items]) if traits.read(items).kind == "list":
            return TermSentence("item", stat=traits.read(items).name)
        case ast.Call(func=ast.Name(id="clause"), args=[text, ast.Constant(value=str(wording)), *name]):
            if [*map(text_of, name)] in ([], ["card.name"]):
                return TermSentence("clause", stat=traits.read(text).name, wording=wording, reads_name=bool(name))
        case ast.Call(func=ast.Name(id="max"), args=[ast.Constant(value=0), gap] | [gap, ast.Constant(value=0)]):
            if (term := _read_measure(gap, traits)).mark:
                return replace(term, goes_both_ways=False)
        case ast.BinOp(left=left, op=ast.Sub(), right=right):
            with suppress(NoSentenceError):
                return _read_gap("above", left, right, traits)
            return _read_gap("below", right, left, traits)
    return TermSentence("point", stat=traits.read_stat(node)[0])


def _read_gap(kind: Literal["above", "below"], stat: ast.expr, mark: ast.expr, traits: Traits) -> TermSentence:
    (name, blank_is_zero), amount = traits.read_stat(stat), read_amount(mark, traits.ruleset.settings)
    return TermSentence(kind, stat=name, mark=amount, goes_both_ways=True, blank_is_zero=blank_is_zero)
