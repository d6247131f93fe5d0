"""Designers cost and print decks that are not legal yet: only a card that cannot be read stops them."""

from deckwright.checks.costs import CostReport, card_cost
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import judge
from deckwright.formula.errors import AlreadyReportedError
from deckwright.formula.operations import is_variable_cost
from deckwright.model.finding import CardsError, Finding, errors_in, in_reading_order


def draft_costs(scope: Scope, as_pool: bool = False) -> CostReport:
    """Each card's cost, with all that is wrong. Raises CardsError if some card or cost cannot be read."""
    deck = scope.deck
    costs, remarks = [], []
    for card, count in deck.copies().items():
        try:
            costs.append(cost := card_cost(scope.view(card), count))
        except AlreadyReportedError:
            continue
        if isinstance(cost.cost, str) and not is_variable_cost(cost.cost) and not remarks:
            message = f"{card.name}: the cost {cost.cost} is not a number, so such costs add nothing to the total."
            remarks.append(card.finding("declared-cost", message, None, card.places.get("cost"), "warning"))
    if errors_in(deck.findings) or len(costs) < len(deck.copies()):
        causes: list[Finding] = deck.findings + scope.findings
        raise CardsError(*causes, *([] if errors_in(causes) else deck.choice_findings))
    return CostReport(costs, in_reading_order(judge(scope, as_pool).findings + remarks))
