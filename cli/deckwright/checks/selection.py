"""Picks cards by name or by formula, for any option that does."""

import ast
from collections.abc import Iterable, Sequence
from typing import Any

from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError, FormulaError
from deckwright.formula.syntax import parse
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model.deck import Card
from deckwright.model.finding import DeckwrightError, usage_error
from deckwright.model.names import field_key, name_key, quote, rough_key, suggest
from deckwright.model.options import option
from deckwright.model.ruleset import Ruleset


def cards_named(names: Iterable[str], cards: Sequence[Card], option_name: str) -> set[Card]:
    """By name or id and, failing those, by the name without its accents."""
    chosen: set[Card] = set()
    for name in names:
        matches = [card for card in cards if name_key(card.name) == name_key(name) or card.id == name.strip()]
        matches = matches or [card for card in cards if rough_key(card.name) == rough_key(name)]
        if not matches:
            hint = suggest(name, [card.name for card in cards], f"Give one name to each {option(option_name)}.")
            raise usage_error(f"{option(option_name)}: there is no card called {quote(name)}.", hint)
        chosen.update(matches)
    return chosen


def cards_where(formula: str | None, cards: Iterable[Card], scope: Scope, option_name: str = "where") -> list[Card]:
    """With no formula, all of them."""
    if not formula:
        return list(cards)
    cards, text = list(cards), formula.strip().strip("\"'")
    named = next((card.name for card in cards if name_key(card.name) == name_key(text)), None)
    try:
        check_card_formula(formula, option_name, scope)
        # Programs pass `true` to mean every card.
        is_about_cards = formula.strip() == "true" or "card" in Vocabulary(scope.ruleset).reads(formula).roots
    except DeckwrightError:
        if not named:
            raise
        is_about_cards = False
    if not is_about_cards:
        message = f"{option(option_name)} asks nothing about the card, so it cannot tell one from another."
        raise usage_error(message, f"To pick a card by its name, write `card.name == {quote(named or 'Name')}`.")
    return [card for card, wanted in card_values(formula, cards, scope, option_name).items() if wanted]


def check_card_names(formula: str, cards: Iterable[Card], option_name: str) -> None:
    """Refuses a formula that compares `card.name` with a name that no card has."""
    names = {name_key(card.name): card.name for card in cards}
    try:
        comparisons = [node for node in ast.walk(parse(formula)) if isinstance(node, ast.Compare)]
    except FormulaError:
        return
    for node in comparisons:
        left, right = node.left, node.comparators[0]
        if isinstance(node.ops[0], ast.Eq | ast.NotEq) and ast.unparse(right) == "card.name":
            left, right = right, left
        is_whole_name = isinstance(node.ops[0], ast.Eq | ast.NotEq) or isinstance(right, ast.List | ast.Tuple)
        for text in getattr(right, "elts", [right]) if is_whole_name and ast.unparse(left) == "card.name" else ():
            if isinstance(text, ast.Constant) and name_key(name := str(text.value)) not in names:
                message = f"{option(option_name)}: there is no card called {quote(name)}."
                raise usage_error(message, suggest(name, names.values()))


def card_values(
    formula: str, cards: Iterable[Card], scope: Scope, option_name: str, numeric: bool = False
) -> dict[Card, Any]:
    check_card_formula(formula, option_name, scope)
    evaluate, purpose = scope.number if numeric else scope.evaluate, option(option_name)
    try:
        return {card: evaluate(formula, purpose, card) for card in cards}
    except AlreadyReportedError:
        raise DeckwrightError(*(scope.findings[-1:] or scope.deck.choice_findings)) from None


def check_card_formula(formula: str, option_name: str, scope: Scope) -> None:
    """For a formula that is given as an option, and so was not checked with the ruleset."""
    try:
        if "copies" in Vocabulary(scope.ruleset).reads(formula).roots:
            raise FormulaError("it reads `copies`, which only a rule knows")
    except FormulaError as error:
        raise usage_error(f"{option(option_name)} cannot be used: {error.message}.", error.hint) from None


def field_named(written: str, option_name: str, ruleset: Ruleset) -> str:
    key = field_key(written.removeprefix("card."))
    name = {field_key(each): each for each in ruleset.spec.values}.get(key) or ruleset.card_keys.get(key, key)
    if name in ruleset.fields and ruleset.fields[name].ignore:
        hint = "Rename its column or, in the ruleset, take away its `ignore`."
        raise usage_error(f"{option(option_name)}: {quote(written)} is one of the fields that are not read.", hint)
    if name in ruleset.fields or name in ruleset.spec.values or ruleset.means_the_tab(name):
        return name
    hint = suggest(written, dict.fromkeys(["cost", *ruleset.spec.fields, "text", *ruleset.spec.values]))
    raise usage_error(f"{option(option_name)}: cards have no field called {quote(written)}.", hint)
