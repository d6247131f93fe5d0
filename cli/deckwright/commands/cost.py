"""`deckwright cost`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import mention, reporting
from deckwright.commands.console.text import say_json, say_table
from deckwright.jobs import cost as job
from deckwright.jobs.cost import CostReport, CostRequest
from deckwright.model.finding import usage_error
from deckwright.model.values import is_number, show

COST_EXAMPLES = options.examples(
    "deckwright cost my-deck.yaml",
    "deckwright cost --game dice-duel earth=2 fire=3 water=1",
    'deckwright cost cards.csv --compare --formula "(card.attack + card.health) / 2"',
)


class Format(StrEnum):
    text = "text"
    json = "json"
    csv = "csv"


@options.reads_cards
def cost(
    reading: options.Reading,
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
) -> None:
    """Work out what cards cost, term by term."""
    is_typed = (
        any("=" in argument and not Path(argument).is_file() for argument in arguments) and "://" not in arguments[0]
    )
    request = CostRequest(as_pool=as_pool or is_typed, formula=formula, compare=compare)
    with reporting((lambda findings: CostReport(findings=findings).to_json()) if format is Format.json else None):
        if len(arguments) > 1 and not is_typed:
            raise usage_error("cost takes one file.", "For one card, give its stats with no spaces: earth=2 fire=3.")
        loader = reading.loader()
        deck = job.typed_card(loader, options.pairs(arguments, "The stat")) if is_typed else arguments[0]
        report = job.cost(loader, deck, request).saved(loader.workspace)
    if format is Format.json:
        say_json(report.to_json())
        return
    if format is Format.csv:
        typer.echo(job.cost_csv(report, compare), nl=False)
    elif is_typed and not compare:
        card = report.cards[0]
        terms = [[name, show(value)] for name, value in card.terms.items() if name != "cost"]
        say_table([*terms, ["cost", show(card.cost)]], right=[1], bold=[len(terms)])
    else:
        _show(job.cost_table(report, compare), None if compare else report)
    mention([found for found in report.findings if not (compare and found.rule == "declared-cost")], report.notes)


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
