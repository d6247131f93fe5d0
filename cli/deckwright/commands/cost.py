"""`deckwright cost`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from deckwright.checks.costs import CardCost, CostReport
from deckwright.checks.drafts import draft_costs
from deckwright.checks.scope import Scope
from deckwright.commands import options
from deckwright.commands.findings import mention, reporting
from deckwright.commands.terminal import say_json, say_table
from deckwright.load.formats.typed import TypedCard
from deckwright.load.loader import Loader
from deckwright.model.deck import Deck
from deckwright.model.finding import usage_error
from deckwright.model.values import Number, is_number, show

COST_EXAMPLES = options.examples(
    "deckwright cost my-deck.yaml",
    "deckwright cost --game dice-duel earth=2 fire=3 water=1",
    'deckwright cost cards.csv --compare --formula "(card.attack + card.health) / 2"',
)


class Format(StrEnum):
    text = "text"
    json = "json"
    csv = "csv"


def cost(
    arguments: Annotated[
        list[str], typer.Argument(metavar="FILE | FIELD=VALUE...", help="A deck or pool, or one card's stats.")
    ],
    compare: Annotated[
        bool, typer.Option("--compare", help="List declared against computed costs, largest difference first.")
    ] = False,
    formula: Annotated[
        str | None, typer.Option("--formula", metavar="FORMULA", help="Try this in place of the game's cost.")
    ] = None,
    as_pool: options.AsPool = False,
    format: Annotated[Format, typer.Option(case_sensitive=False, help="How to report.")] = Format.text,
    game: options.Game = None,
    pool: options.PoolFiles = None,
    choose: options.Choices = None,
    settings: options.Settings = None,
    sheet: options.Sheet = None,
) -> None:
    """Work out what cards cost, term by term."""
    is_typed = (
        any("=" in argument and not Path(argument).is_file() for argument in arguments) and "://" not in arguments[0]
    )
    with reporting((lambda findings: CostReport([], 0, findings).to_json()) if format is Format.json else None):
        deck = _deck(arguments, is_typed, options.loader_for(game, pool, choose, settings, sheet), bool(game))
        report = draft_costs(Scope(deck), as_pool or is_typed, formula)
    if compare:
        report.cards.sort(key=lambda card: 1 if (gap := _difference(card)) is None else min(gap, -gap))
    if format is Format.json:
        say_json(report.to_json())
        mention([], deck.notes)
        return
    rows = _comparison(report) if compare else _breakdown(report)
    if format is Format.csv:
        from deckwright.load.formats.csv_writer import csv_bytes

        typer.echo(csv_bytes(rows), nl=False)
    elif is_typed and not compare:
        card = report.cards[0]
        terms = [[name, show(value)] for name, value in card.terms.items() if name != "cost"]
        say_table([*terms, ["cost", show(card.cost)]], right=[1], bold=[len(terms)])
    else:
        _show(rows, None if compare else report)
    mention([found for found in report.findings if not (compare and found.rule == "declared-cost")], deck.notes)


def _deck(arguments: list[str], is_typed: bool, loader: Loader, has_game: bool) -> Deck:
    if not is_typed:
        if len(arguments) > 1:
            raise usage_error("cost takes one file.", "For one card, give its stats with no spaces: earth=2 fire=3.")
        return loader.draft(arguments[0])
    if not has_game:
        raise usage_error("Stats need a game.", "Add --game, such as --game dice-duel. To change a setting, use --set.")
    return loader.deck_from(TypedCard(options.pairs(arguments, "The stat")))


def _difference(card: CardCost) -> Number | None:
    return card.cost - card.declared if is_number(card.cost) and is_number(card.declared) else None


def _named_rows(report: CostReport, headings: list[str], values: list[list[object]]) -> list[list[object]]:
    has_ids = any(card.id and card.id != card.name for card in report.cards)
    rows = [
        [card.name, *[card.id or ""] * has_ids, card.count, *more]
        for card, more in zip(report.cards, values, strict=True)
    ]
    return [["name", *["id"] * has_ids, "count", *headings], *rows]


def _breakdown(report: CostReport) -> list[list[object]]:
    terms = list(dict.fromkeys(name for card in report.cards for name in card.terms))
    terms = terms if len(terms) > 1 else []
    return _named_rows(report, [*terms, "cost"], [[*map(card.terms.get, terms), card.cost] for card in report.cards])


def _comparison(report: CostReport) -> list[list[object]]:
    values: list[list[object]] = [[card.declared, card.cost, _difference(card)] for card in report.cards]
    return _named_rows(report, ["declared", "cost", "difference"], values)


def _show(rows: list[list[object]], totalled: CostReport | None) -> None:
    first_number = rows[0].index("count")
    cells = [[_brief(cell) for cell in row] for row in rows]
    if totalled:
        total = ["total", *[""] * (len(rows[0]) - 2), _brief(totalled.total)]
        total[first_number] = str(sum(card.count for card in totalled.cards))
        cells.append(total)
    say_table(cells, right=range(first_number, len(rows[0])), bold=[0, len(rows)])


def _brief(value: object) -> str:
    """A third reads better in a column as 0.33; JSON and CSV carry all the digits."""
    return f"{float(value):.2f}" if is_number(value) and "/" in show(value) else show(value)
