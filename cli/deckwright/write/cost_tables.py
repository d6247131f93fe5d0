"""Costs as a table, for the terminal or a spreadsheet."""

import re
from collections.abc import Callable

from deckwright.checks.cost_report import CardCost, CostReport
from deckwright.model.names import one_line
from deckwright.model.resources import by_resource
from deckwright.model.values import Number
from deckwright.write.tables import csv_bytes

# What a CI runner would obey, if the table is printed in its log.
_RUNNER_COMMAND = re.compile(r"^\s*(?=::)|##(?=\[)")

_Columns = list[tuple[str, Callable[[CardCost], object]]]


def cost_table(report: CostReport, compare: bool) -> list[list[object]]:
    """A row of headings, and then one for each card."""
    columns: _Columns = [("name", lambda card: card.name)]
    if any(card.id and card.id != card.name for card in report.cards):
        columns.append(("id", lambda card: card.id or ""))
    columns.append(("count", lambda card: card.count))
    has_estimates = any(card.estimate is not None for card in report.cards)
    # With no formula of the game's own, the written cost is the cost, and there is only the estimate to compare.
    compares_formula = compare and (not has_estimates or any(card.terms for card in report.cards))
    if compares_formula:
        columns += [(name, _attribute(name)) for name in ("declared", "cost", "difference")]
    else:
        terms = list(dict.fromkeys(name for card in report.cards for name in card.terms))
        resources = by_resource(card.declared for card in report.cards if not card.terms)
        columns += [(name, _paid(amounts)) for name, amounts in resources.items()]
        columns += [*((name, _term(name)) for name in terms if len(terms) > 1), ("cost", _attribute("cost"))]
    if has_estimates:
        columns += [(report.target, _attribute("actual"))] if report.target != "cost" else []
        columns.append(("estimate", _attribute("estimate")))
        if compare:
            columns.append(("estimate difference" if compares_formula else "difference", _attribute("gap")))
        columns.append(("verdict", _attribute("verdict")))
        if any(card.unpriced for card in report.cards):
            columns.append(("not priced", lambda card: "; ".join(card.unpriced)))
    return [[name for name, _ in columns], *([value_of(card) for _, value_of in columns] for card in report.cards)]


def _attribute(name: str) -> Callable[[CardCost], object]:
    return lambda card: getattr(card, name)


def _term(name: str) -> Callable[[CardCost], object]:
    return lambda card: card.terms.get(name)


def _paid(amounts: dict[object, Number]) -> Callable[[CardCost], object]:
    return lambda card: amounts.get(card.declared, 0)


def cost_csv(report: CostReport, compare: bool) -> bytes:
    return csv_bytes(
        [_RUNNER_COMMAND.sub(r"\g<0>'", one_line(cell).strip()) if isinstance(cell, str) else cell for cell in row]
        for row in cost_table(report, compare)
    )
