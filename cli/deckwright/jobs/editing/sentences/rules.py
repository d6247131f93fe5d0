"""A deck rule as a sentence."""

import ast
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from deckwright.formula.syntax import parse
from deckwright.jobs.editing.sentences.blanks import (
    COMPARISONS,
    Amount,
    Condition,
    all_of,
    compared,
    literal,
    read_amount,
    read_conditions,
)
from deckwright.jobs.editing.sentences.traits import NoSentenceError, Traits
from deckwright.model.finding import usage_error
from deckwright.model.names import name_key, quote, suggest
from deckwright.model.ruleset import Rule

FormulaKey = Literal["each", "check", "sum", "count", "where", "per", "min", "max"]


@dataclass(frozen=True)
class RuleSentence:
    """
    count    A deck has `least` to `most` cards, or different cards.
    copies   A deck has `least` to `most` copies of a card, or as many as its `stat` says.
    total    The cards' `stat` adds up to `least` to `most`.
    each     Every card meets what it `must`.
    banned   These `names` are banned.
    formula  Any other rule, by its `formulas`.
    """

    kind: Literal["count", "copies", "total", "each", "banned", "formula"]
    least: Amount | None = None
    most: Amount | None = None
    counts: Literal["copies", "names"] = "copies"
    stat: str = ""
    must: list[Condition] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    formulas: dict[FormulaKey, str] = field(default_factory=dict)
    where: list[Condition] = field(default_factory=list)
    sections: list[str] = field(default_factory=list)
    when: str = ""
    is_warning: bool = False
    # Blank for the one that goes with the sentence.
    message: str = ""
    # It was written as `card.limit or 3`, or as `each: card.name not in [...]`, which mean a little else, and stays so.
    is_short_form: bool = False

    def amounts(self) -> list[Amount]:
        return [it for it in (self.least, self.most, *(each.amount for each in [*self.must, *self.where])) if it]

    def keys(self, traits: Traits) -> dict[str, Any]:
        """The rule, as a ruleset has it."""
        keys: dict[str, Any] = self._form(traits)
        keys |= {"in": self.sections, "when": self.when.strip(), "severity": "warning" * self.is_warning}
        keys["message"] = self.message.strip() or self.usual_message(traits)
        return {key: value for key, value in keys.items() if value}

    def _form(self, traits: Traits) -> dict[str, str]:
        where = all_of(self.where, traits, (guard for each in self.must for guard in each.guard(traits)))
        least, most = (bound.formula() if bound else "" for bound in (self.least, self.most))
        match self.kind:
            case "count":
                return {"count": self.counts, "where": where, "min": least, "max": most}
            case "copies":
                most = self._or_its_own(most, traits) if self.stat else most
                return {"count": "copies", "per": "card.name", "where": where, "min": least, "max": most}
            case "total":
                stat = traits.or_zero(self.stat) if traits[self.stat].is_mixed else traits.formula(self.stat)
                return {"sum": stat, "where": where, "min": least, "max": most}
            case "each":
                return {"each": " and ".join(each.formula(traits) for each in self.must), "where": where}
            case "banned" if self.is_short_form:
                return {"each": f"card.name not in {literal(self.names)}"}
            case "banned":
                # As a count it is about decks, so the cards themselves stay in order.
                named = f"card.name in {literal(self.names)}"
                return {"count": "copies", "per": "card.name", "where": named, "max": "0"}
        return {key: formula.strip() for key, formula in self.formulas.items()}

    def _or_its_own(self, most: str, traits: Traits) -> str:
        own = traits.formula(self.stat)
        if not most:
            return own
        guard = traits.guard(self.stat) or [f"{own} != null"]
        return f"{own} or {most}" if self.is_short_form else f"{own} if {guard[0]} else {most}"

    def usual_message(self, traits: Traits) -> str:
        """For a rule whose finding would otherwise quote a formula."""

        def said(conditions: list[Condition]) -> str:
            return re.sub("[{}]", "", " and ".join(each.words(traits) for each in conditions))

        which = f" where {said(self.where)}" if self.where else ""
        if self.kind == "banned":
            return "{card} is banned."
        if self.kind == "each" and len(self.must) == 1 and self.must[0].amount:
            title, bound = traits[self.must[0].trait].title, COMPARISONS[self.must[0].verb]
            return f"{{card}} has {title} {{actual}}; it must be {bound} {{limit}}{which}."
        if self.kind == "each":
            return f"{{card}} breaks the rule that {said(self.must)}{which}."
        if self.kind == "formula" or not (which or (self.kind == "total" and traits[self.stat].is_mixed)):
            return ""
        subject = f"total {traits[self.stat].title}" if self.kind == "total" else "number of cards"
        subject = "number of different cards" if self.counts == "names" else subject
        subject = "number of copies of {card}" if self.kind == "copies" else subject + which
        bound = "the most allowed is" if not self.least else "the least allowed is" if not self.most else "the limit is"
        return f"The {subject} is {{actual}}; {'it must be' if self.least == self.most else bound} {{limit}}."

    def usual_name(self) -> str:
        which = [each.label() for each in self.where[:1]]
        if self.kind == "each":
            bound = {">": "min", "<": "max"}.get(self.must[0].verb[0], "every")
            words = [*which, bound, self.must[0].label()]
        else:
            words = {
                "count": [*which, "cards"] if which or self.counts == "names" else [*self.sections[:1], "size"],
                "copies": [*(which or ["max"]), "copies"],
                "total": [*(which or ["total"]), self.stat],
                "banned": ["banned"],
                "formula": ["own rule"],
            }[self.kind]
        name = "-".join(re.findall(r"[^\W_]+", " ".join(words).lower()))
        return {"size": "deck-size", "main-size": "deck-size", "cards": "different-cards"}.get(name, name)

    def check(self, traits: Traits, before: "RuleSentence | None") -> None:
        """Raises DeckwrightError for a blank that is empty or makes no sense."""
        bounds = [it.number() for it in (self.least, self.most) if it and (it.value.strip() or not it.setting)]
        if self.kind in ("count", "copies") and any(bound < 0 or bound.denominator != 1 for bound in bounds):
            raise usage_error("Cards are counted in whole numbers, from 0 up.")
        if bounds != sorted(bounds):
            raise usage_error("The first number is above the second, so no deck could meet this.")
        for condition in [*self.must, *self.where]:
            _ = condition.amount and condition.amount.number()
        if self.kind == "each" and not self.must:
            raise usage_error("Say what every card must have.")
        if self.kind == "formula" and not any(self.formulas.get(key, "").strip() for key in _FORMS):
            raise usage_error("Type a formula.")
        if self.kind == "banned" and not self.names:
            raise usage_error("Choose a card to ban.", "To ban none, remove the rule." if before else None)
        cards = [str(name) for name in traits["name"].choices] if self.names else []
        known = set(map(name_key, [*cards, *(before.names if before else ())]))
        for name in self.names:
            if cards and name_key(name) not in known:
                raise usage_error(f"There is no card called {quote(name)}.", suggest(name, cards, "Pick one."))


_FORMS: tuple[FormulaKey, ...] = ("each", "check", "sum", "count")
_FORMULA_KEYS: tuple[FormulaKey, ...] = (*_FORMS, "where", "per", "min", "max")


def as_formulas(rule: Rule) -> RuleSentence:
    return RuleSentence(
        "formula",
        formulas={key: getattr(rule, key) for key in _FORMULA_KEYS if getattr(rule, key) is not None},
        sections=rule.sections or [],
        when=rule.when or "",
        is_warning=rule.severity == "warning",
        message=rule.message or "",
    )


def read_rule(rule: Rule, traits: Traits) -> RuleSentence:
    with suppress(NoSentenceError):
        sentence = _read(rule, replace(as_formulas(rule), formulas={}), traits)
        return replace(sentence, message="") if sentence.message == sentence.usual_message(traits) else sentence
    return as_formulas(rule)


def _read(rule: Rule, start: RuleSentence, traits: Traits) -> RuleSentence:
    def amount(formula: str | None) -> Amount | None:
        return None if formula in (None, "null") else read_amount(parse(formula), traits.ruleset.settings)

    if rule.check or rule.once_per_name:
        raise NoSentenceError
    must = read_conditions(parse(rule.each), traits) if rule.each else []
    where = read_conditions(parse(rule.where) if rule.where else None, traits, compared(must))
    if rule.each:
        tests = (part for part in ast.walk(parse(rule.each)) if isinstance(part, ast.Compare))
        # A guard within `each` fails the card that lacks the stat, which the sentence would not.
        if any(traits.is_guard(it, stat) for it in tests for stat in compared(must)):
            raise NoSentenceError
        if not where and (names := _names(must, "is not")):
            return replace(start, kind="banned", names=names, is_short_form=True)
        return replace(start, kind="each", must=must, where=where)
    is_per_card = bool(rule.per) and traits.read(parse(rule.per)).name == "name"
    if rule.count and rule.max == "0" and not rule.min and is_per_card and (names := _names(where, "is")):
        return replace(start, kind="banned", names=names)
    start = replace(start, where=where, least=amount(rule.min))
    if is_per_card and rule.count == "copies" and rule.max:
        return _read_copies(parse(rule.max), replace(start, kind="copies"), traits)
    if rule.per or not (start.least or amount(rule.max)):
        raise NoSentenceError
    if rule.sum:
        return replace(start, kind="total", stat=traits.read_stat(parse(rule.sum))[0], most=amount(rule.max))
    return replace(start, kind="count", counts=rule.count or "copies", most=amount(rule.max))


def _names(conditions: list[Condition], verb: str) -> list[str]:
    is_list = [(each.trait, each.verb) for each in conditions] == [("name", verb)]
    return [str(name) for name in conditions[0].values] if is_list else []


def _read_copies(most: ast.expr, start: RuleSentence, traits: Traits) -> RuleSentence:
    settings = traits.ruleset.settings
    match most:
        case ast.BoolOp(op=ast.Or(), values=[own, usual]):
            return replace(start, stat=traits.read(own).name, most=read_amount(usual, settings), is_short_form=True)
        case ast.IfExp(test=test, body=own, orelse=usual) if traits.is_guard(test, traits.read(own).name):
            return replace(start, stat=traits.read(own).name, most=read_amount(usual, settings))
        case ast.Attribute() | ast.Subscript():
            return replace(start, stat=traits.read(most).name)
    return replace(start, most=read_amount(most, settings))


def changed_keys(rule: Rule | None, sentence: RuleSentence, traits: Traits) -> dict[str, Any]:
    """Only what the changed blanks stand for, so that the rest stays as it was written. None takes a key out."""
    before = read_rule(rule, traits) if rule else None
    sentence.check(traits, before)
    new = sentence.keys(traits)
    if not (rule and before):
        return new
    is_like = (before.kind, before.is_short_form) == (sentence.kind, sentence.is_short_form)
    old = (before if is_like else as_formulas(rule)).keys(traits)
    changes = {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
    if "message" in old and not (rule.message or sentence.message):
        changes.pop("message", None)
    return changes | ({"once_per_name": None} if rule.once_per_name and "sum" not in new else {})
