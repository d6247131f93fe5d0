"""`deckwright cost`."""

import textwrap
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.console.estimates import show_comparison, show_fit, show_typed_estimate
from deckwright.commands.console.findings import mention
from deckwright.commands.console.text import say, say_table, styled
from deckwright.commands.running import run_job
from deckwright.jobs import cost as job
from deckwright.jobs.cost import CostReport, CostRequest, brief
from deckwright.jobs.result import Result
from deckwright.load.loader import Loader
from deckwright.model.finding import usage_error
from deckwright.model.names import listed
from deckwright.model.progress import Progress
from deckwright.model.values import show

COST_EXAMPLES = options.examples(
    "deckwright cost my-deck.yaml",
    "deckwright cost --game dice-duel earth=2 fire=3 water=1",
    'deckwright cost cards.csv --compare --formula "(card.attack + card.health) / 2"',
    'deckwright cost cards.csv --like "Old Oak"',
    "deckwright cost cards.csv attack=3 health=2",
    "deckwright cost cards.xlsx --fit -o game.yaml --report costs.html",
)
_FIT, _WIDEST_TEXT = "Finding a formula", 50


class Format(StrEnum):
    text = "text"
    json = "json"
    csv = "csv"


@options.reads_cards
def cost(
    reading: options.Reading,
    arguments: Annotated[
        list[str],
        typer.Argument(metavar="[FILE] [FIELD=VALUE...]", help="A deck, pool or folder; one card's stats; or both."),
    ],
    compare: Annotated[
        bool, typer.Option("--compare", help="List declared against computed costs, largest difference first.")
    ] = False,
    formula: Annotated[
        str | None, typer.Option("--formula", metavar="FORMULA", help="Try this in place of the game's cost.")
    ] = None,
    where: Annotated[str | None, typer.Option(metavar="FORMULA", help="Only the cards for which this is true.")] = None,
    like: Annotated[
        str | None, typer.Option(metavar="CARD", help="List the cards that are most like this one, and their costs.")
    ] = None,
    fit: Annotated[
        bool,
        typer.Option(
            "--fit", help="Work out a formula from the costs, and list the cards that look wrong.", rich_help_panel=_FIT
        ),
    ] = False,
    target: Annotated[
        str | None,
        typer.Option(metavar="FIELD", help="The number to explain. Default: the cost.", rich_help_panel=_FIT),
    ] = None,
    by: Annotated[
        str | None, typer.Option(metavar="FIELD", help="Fit each value of this field apart.", rich_help_panel=_FIT)
    ] = None,
    using: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD", help="Take terms only from this field. Repeatable.", rich_help_panel=_FIT),
    ] = None,
    terms: Annotated[
        int | None,
        typer.Option(metavar="N", help="The most terms, counting the base. Default: 30.", rich_help_panel=_FIT),
    ] = None,
    keep: Annotated[
        bool,
        typer.Option("--keep", help="Keep the game's own `estimate`, and fit only the rest.", rich_help_panel=_FIT),
    ] = False,
    report: Annotated[
        Path | None,
        typer.Option(metavar="OUT.html", help="Also write it as one page with charts.", rich_help_panel=_FIT),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT", help="Write the table as .csv, or the fitted ruleset as .yaml."),
    ] = None,
    force: options.Force = False,
    as_pool: options.AsPool = False,
    format: Annotated[Format, typer.Option(case_sensitive=False, help="How to report.")] = Format.text,
) -> None:
    """Work out what cards cost, term by term, or find the formula behind their costs."""
    stats = [
        each for each in arguments if "=" in each and "://" not in each.partition("=")[0] and not Path(each).exists()
    ]
    file = None if arguments[0] in stats else arguments[0]
    request = CostRequest(
        as_pool=as_pool,
        formula=formula,
        compare=compare,
        where=where,
        fit=fit,
        target=target,
        by=by,
        using=using or (),
        terms=terms,
        keep=keep,
        like=like,
        output=output,
        as_csv=format is Format.csv,
        report=report,
        force=force,
    )

    def costs(loader: Loader, progress: Progress) -> Result[CostReport]:
        if len(arguments) > 1 and not stats:
            raise usage_error("cost takes one file.", "For one card, give its stats with no spaces: earth=2 fire=3.")
        typed = options.pairs(arguments[bool(file) :], "The stat")
        if typed and like is not None:
            raise usage_error("--like and a card's stats do not go together.", "Give one of them.")
        if not file:
            return job.typed_cost(loader, typed, request)
        return job.cost(loader, file, replace(request, like=typed or like), progress)

    result = run_job(reading, format, CostReport(), costs)
    if format is Format.json:
        return
    findings = [found for found in result.findings if not (compare and found.rule == "declared-cost")]
    is_advice = result.fit or result.comparison
    if is_advice:
        mention(findings, result.notes)
    if format is Format.text:
        _show(result, compare, bool(stats))
    elif not output or request.writes_ruleset:
        typer.echo(job.cost_csv(result, compare), nl=False)
    if not is_advice:
        mention(findings, result.notes)
    elif result.fit and format is Format.csv:
        mention(
            [], [f"{f'{each.name}: ' if each.name else ''}{each.caveat}" for each in result.fit.groups if each.caveat]
        )
    if result.files:
        say(f"Wrote {styled(listed(result.files), bold=True)}.", error=format is Format.csv)


def _show(report: CostReport, compare: bool, is_typed: bool) -> None:
    if report.fit:
        show_fit(report, report.fit)
        if compare:
            say()
            _show_table(report, compare)
    elif is_typed and not compare and report.cards:
        card = report.cards[0]
        if card.terms or (card.estimate is None and not report.comparison):
            terms = [[name, show(value)] for name, value in card.terms.items() if name != "cost"]
            say_table([*terms, ["cost", show(card.cost)]], right=[1], bold=[len(terms)])
        if card.estimate is not None:
            show_typed_estimate(card, report.target)
    elif compare or not report.comparison:
        _show_table(report, compare)
    if report.comparison:
        if report.fit or compare or (is_typed and (report.cards[0].terms or report.cards[0].estimate is not None)):
            say()
        show_comparison(report.comparison, report.target)


def _show_table(report: CostReport, compare: bool) -> None:
    headings, *rows = job.cost_table(report, compare)
    has_estimates = any(card.estimate is not None for card in report.cards)
    blank = "" if has_estimates else "-"
    cells = [[blank if cell is None else brief(cell) for cell in row] for row in rows]
    has_costs = any(card.cost is not None for card in report.cards)
    first_number = headings.index("count")
    if not compare:
        total = ["total", *[""] * (len(headings) - 1)]
        total[first_number] = str(sum(card.count for card in report.cards))
        total[len(headings) - 1 - headings[::-1].index("cost")] = brief(report.total) if has_costs else blank
        cells.append(total)
    last_number = headings.index("verdict") if has_estimates else len(headings)
    for row in cells if has_estimates else ():
        row[-1] = textwrap.shorten(row[-1], _WIDEST_TEXT, placeholder=" ...")
    say_table([headings, *cells], right=range(first_number, last_number), bold=[0, len(rows) + 1])
    if rows and not has_costs and not has_estimates:
        say("No card has a cost. Add a column called Cost, or try a formula with --formula.")
