"""Designers cost and print decks that are not legal yet: only a card that cannot be read stops them."""

from dataclasses import replace

from deckwright.checks.cost_report import CardCost, CostReport
from deckwright.checks.scope import CardView, Scope
from deckwright.checks.selection import check_card_formula
from deckwright.checks.verdict import judge
from deckwright.formula.errors import AlreadyReportedError
from deckwright.formula.operations import is_variable_cost
from deckwright.model.deck import Card
from deckwright.model.finding import CardsError, Finding, errors_in, in_reading_order
from deckwright.model.options import option
from deckwright.model.values import Number, is_number


def price_cards(scope: Scope, as_pool: bool = False, formula: str | None = None) -> CostReport:
    """Each card's cost, with all that is wrong. Raises CardsError if some card or cost cannot be read.

    `formula` is tried in place of the game's own cost.
    """
    deck = scope.deck
    if formula is not None:
        check_card_formula(formula, "formula", scope)
    cards, costs, remarks = deck.copies(), [], list[Finding]()
    total: Number = 0
    for card, count in cards.items():
        try:
            cost = _card_cost(scope.view(card), count)
            shown = cost if formula is None else _tried(formula, cost, card, scope)
            total = scope.add(total, count * shown.cost, "the total cost") if is_number(shown.cost) else total
            costs.append(shown)
        except AlreadyReportedError:
            continue
        if isinstance(costs[-1].cost, str) and not is_variable_cost(cost.cost) and not remarks:
            message = f"{card.name}: the cost {cost.cost} is not a number, so such costs add nothing to the total."
            remarks.append(card.finding("declared-cost", message, None, card.places.get("cost"), "warning"))
    if errors_in(deck.findings) or len(costs) < len(cards):
        causes = deck.findings + scope.findings
        raise CardsError(*causes, *([] if errors_in(causes) else deck.choice_findings))
    findings = judge(scope, as_pool).findings
    if too_large := [finding for finding in findings if finding.rule == "too-large"]:
        raise CardsError(*too_large)
    return CostReport(costs, total, in_reading_order(findings + remarks), deck.notes)


def _tried(formula: str, cost: CardCost, card: Card, scope: Scope) -> CardCost:
    value = scope.number(formula, option("formula"), card)
    return replace(cost, cost=value, terms={} if value is None else {"formula": value})


def _card_cost(view: CardView, count: int) -> CardCost:
    card = view.card
    declared = card.fields.get("cost") if view.scope.ruleset.spec.cost else view.written_cost()
    if declared is None:
        whole = (cost for name, cost in card.stated_costs.items() if name not in view.scope.ruleset.spec.cost)
        declared = next(whole, None)
    return CardCost(card.name, card.id, count, view.cost(), declared, dict(view.terms()))
