"""The blanks that rules and cost terms share: an amount, and a condition on a card."""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal

from deckwright.formula.syntax import text_of
from deckwright.jobs.editing.sentences.traits import NoSentenceError, Traits
from deckwright.model.finding import usage_error
from deckwright.model.names import listed, quote
from deckwright.model.values import Number, is_number, parse_number, show, simplest

Verb = Literal["is", "is not", "has", "lacks", "filled", "blank", ">=", "<=", "==", ">", "<"]
COMPARISONS = {">=": "at least", "<=": "at most", "==": "exactly", ">": "more than", "<": "less than"}
_SIGNS: dict[type, Verb] = {ast.GtE: ">=", ast.LtE: "<=", ast.Eq: "==", ast.Gt: ">", ast.Lt: "<"}
_MIRRORED: dict[Verb, Verb] = {">=": "<=", "<=": ">=", "==": "==", ">": "<", "<": ">"}


def typed_number(text: str) -> Number:
    """Also `1,5` and `1/3`."""
    top, slash, bottom = re.sub(r",(?=[0-9]{1,2}$)", ".", text.strip()).partition("/")
    number, divisor = parse_number(top), parse_number(bottom) if slash else 1
    if number is None or not divisor:
        message = f"{quote(text)} is not a number." if text.strip() else "A number is missing."
        raise usage_error(message, "Type one such as 3, -1 or 0.5.")
    return simplest(Fraction(number, divisor))


@dataclass(frozen=True)
class Amount:
    """A number as it is typed. With `setting`, it is that setting's value, and blank if that is null."""

    value: str
    setting: str | None = None

    def number(self) -> Number:
        return typed_number(self.value)

    def formula(self) -> str:
        return self.setting or show(self.number())


def read_amount(node: ast.expr, settings: Mapping[str, Any]) -> Amount:
    if isinstance(node, ast.Name) and node.id in settings:
        if (value := settings[node.id]) is None or is_number(value):
            return Amount("" if value is None else show(value), node.id)
    elif re.fullmatch(r"-?[0-9]+(\.[0-9]+| / [1-9][0-9]*)?", text := text_of(node)):
        return Amount(show(typed_number(text)))
    raise NoSentenceError


@dataclass(frozen=True)
class Condition:
    """Such as `rarity is Rare or Epic`, `keywords has Flying` or `attack >= 3`."""

    trait: str
    verb: Verb
    values: list[str | int] = field(default_factory=list)
    amount: Amount | None = None
    # Otherwise a comparison passes over a card that lacks the stat.
    blank_is_zero: bool = False

    def formula(self, traits: Traits) -> str:
        trait, part = traits[self.trait], traits.formula(self.trait)
        if self.verb in COMPARISONS:
            stat = traits.or_zero(self.trait) if self.blank_is_zero else part
            return f"{stat} {self.verb} {(self.amount or Amount('')).formula()}"
        if self.verb in ("filled", "blank") and trait.kind == "number":
            return f"{part} {'!=' if self.verb == 'filled' else '=='} null"
        if self.verb in ("filled", "blank"):
            return part if self.verb == "filled" else f"not {part}"
        if not self.values or not all(str(value).strip() for value in self.values):
            raise usage_error(f"Say which {trait.title} is meant.")
        within = "in" if self.verb in ("is", "has") else "not in"
        if self.verb in ("has", "lacks"):
            return f"{literal(self.values[0])} {within} {part}"
        if len(self.values) > 1:
            return f"{part} {within} {literal(self.values)}"
        return f"{part} {'==' if self.verb == 'is' else '!='} {literal(self.values[0])}"

    def guard(self, traits: Traits) -> list[str]:
        return traits.guard(self.trait) if self.verb in COMPARISONS and not self.blank_is_zero else []

    def words(self, traits: Traits) -> str:
        trait = traits[self.trait]
        if self.amount:
            return f"{trait.title} is {COMPARISONS[self.verb]} {self.amount.formula().replace('_', ' ')}"
        if self.verb in ("filled", "blank"):
            states = ("yes", "no") if trait.kind == "flag" else ("filled in", "blank")
            return f"{trait.title} is {states[self.verb == 'blank']}"
        return f"{trait.title} {self.verb} {listed(self.values, 'or', most=5)}"

    def label(self) -> str:
        """A word or two, to name a rule or a term by."""
        name = str(self.values[0]) if self.values and self.trait != "name" else self.trait
        return f"not {name}" if self.verb in ("is not", "lacks", "blank") else name


def literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def all_of(conditions: Sequence[Condition], traits: Traits, guards: Iterable[str] = ()) -> str:
    """A formula that is false, and no error, for a card that lacks a stat."""
    parts = (part for it in conditions for part in (*(it.guard(traits) if it.verb != "==" else ()), it.formula(traits)))
    return " and ".join(dict.fromkeys([*parts, *guards]))


def compared(conditions: Iterable[Condition]) -> list[str]:
    return [each.trait for each in conditions if each.amount and not each.blank_is_zero]


def read_conditions(node: ast.expr | None, traits: Traits, guarded: Iterable[str] = ()) -> list[Condition]:
    """Without the guards of the stats that they compare, or of those that are `guarded`."""
    parts = list(_joined_by_and(node)) if node else []
    read: dict[ast.expr, Condition] = {}
    for part in parts:
        with suppress(NoSentenceError):
            read[part] = _read_condition(part, traits)
    stats = {*guarded, *compared(read.values())}
    parts = [part for part in parts if not any(traits.is_guard(part, stat) for stat in stats)]
    if any(part not in read for part in parts):
        raise NoSentenceError
    return [read[part] for part in parts]


def _joined_by_and(node: ast.expr) -> Iterator[ast.expr]:
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
        for value in node.values:
            yield from _joined_by_and(value)
    elif isinstance(node, ast.Compare):
        for left, op, right in zip([node.left, *node.comparators], node.ops, node.comparators, strict=False):
            yield ast.Compare(left, [op], [right])
    else:
        yield node


def _read_condition(node: ast.expr, traits: Traits) -> Condition:
    match node:
        case ast.Compare(left=left, ops=[op], comparators=[right]):
            with suppress(NoSentenceError):
                return _read_comparison(left, op, right, traits, is_mirrored=False)
            return _read_comparison(right, op, left, traits, is_mirrored=True)
        case ast.BoolOp(op=ast.Or(), values=options):
            first, *others = each = [_read_condition(option, traits) for option in options]
            if first.verb == "is" and all((it.trait, it.verb) == (first.trait, "is") for it in others):
                return replace(first, values=[value for it in each for value in it.values])
        case ast.UnaryOp(op=ast.Not(), operand=operand) if traits.read(operand).kind != "number":
            return Condition(traits.read(operand).name, "blank")
        case _ if traits.read(node).kind != "number":
            return Condition(traits.read(node).name, "filled")
    raise NoSentenceError


def _read_comparison(part: ast.expr, op: ast.cmpop, other: ast.expr, traits: Traits, is_mirrored: bool) -> Condition:
    with suppress(NoSentenceError, KeyError):
        (stat, blank_is_zero), sign = traits.read_stat(part), _SIGNS[type(op)]
        amount = read_amount(other, traits.ruleset.settings)
        return Condition(stat, _MIRRORED[sign] if is_mirrored else sign, [], amount, blank_is_zero)
    trait, is_so = traits.read(part), isinstance(op, ast.Eq | ast.In)
    match op, other:
        case ast.Eq() | ast.NotEq(), ast.Name(id="null") if trait.kind != "flag":
            return Condition(trait.name, "blank" if is_so else "filled")
        case ast.Eq() | ast.NotEq(), _ if trait.kind in ("word", "text"):
            return Condition(trait.name, "is" if is_so else "is not", [_read_value(other)])
        case ast.In() | ast.NotIn(), _ if is_mirrored and trait.kind in ("list", "word", "text"):
            return Condition(trait.name, "has" if is_so else "lacks", [_read_value(other)])
        case ast.In() | ast.NotIn(), ast.List(elts=items) | ast.Tuple(elts=items) if items and trait.kind == "word":
            return Condition(trait.name, "is" if is_so else "is not", [*map(_read_value, items)])
    raise NoSentenceError


def _read_value(node: ast.expr) -> str | int:
    if isinstance(node, ast.Constant) and isinstance(node.value, str | int) and node.value != "":
        return node.value
    raise NoSentenceError
