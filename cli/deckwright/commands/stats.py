"""`deckwright stats`."""

from pathlib import Path
from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import mention
from deckwright.commands.console.text import can_show, display_width, safe, say, styled
from deckwright.commands.running import run_job
from deckwright.jobs import stats as job
from deckwright.jobs.stats import Bar, StatsReport, StatsRequest
from deckwright.model.names import counted, listed

STATS_EXAMPLES = options.examples(
    "deckwright stats deck.yaml",
    'deckwright stats deck.yaml --odds "card.cost <= 2" --draws 5 --at-least 2',
    "deckwright stats cards.csv --report stats.html",
)
_BAR_WIDTH, _MOST_LISTED = 32, 30


@options.reads_cards
def stats(
    reading: options.Reading,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A deck, a pool or a game's folder.")],
    odds: Annotated[
        str | None, typer.Option(metavar="FORMULA", help="The chance to draw a card for which this is true.")
    ] = None,
    draws: Annotated[int | None, typer.Option(metavar="N", help="How many cards are drawn, for --odds.")] = None,
    at_least: Annotated[int, typer.Option(metavar="K", help="How many such cards are wanted.")] = 1,
    report: Annotated[
        Path | None, typer.Option(metavar="OUT.html", help="Also write it as one page with charts.")
    ] = None,
    as_pool: options.AsPool = False,
    force: options.Force = False,
    format: options.ReportFormat = options.TextOrJson.text,
) -> None:
    """Show the cost curve, what a deck is made of, outclassed cards and exact draw odds."""
    request = StatsRequest(as_pool=as_pool, odds=odds, draws=draws, at_least=at_least, report=report, force=force)
    result = run_job(reading, format, StatsReport(), lambda loader, _: job.stats(loader, file, request))
    if format == "json":
        return
    mention(result.findings, result.notes)
    _show(result)
    if report:
        say(f"\nWrote {styled(report, bold=True)}.")


def _show(result: StatsReport) -> None:
    sections = listed(f"{count} {name}" for name, count in result.sections.items())
    sizes = (
        f"{counted(result.cards, 'card')}{f' ({sections})' * (len(result.sections) > 1)}, "
        f"{result.different_cards:,} different"
    )
    mean = "" if result.mean_cost is None else f", mean cost {float(result.mean_cost):.2f}"
    say(f"{styled(result.title, bold=True)}: {safe(sizes)}{mean}")
    for heading, bars in result.charts():
        _show_bars(heading, bars)
    if result.outclassed:
        say(f"\n{styled('Outclassed', bold=True)}: another card is as good in every stat, and better in one or cheaper")
        for card, better in list(result.outclassed.items())[:_MOST_LISTED]:
            say(f"  {safe(card)}, by {safe(better)}")
        if len(result.outclassed) > _MOST_LISTED:
            say(f"  ... and {len(result.outclassed) - _MOST_LISTED:,} more; --format json lists them all.")
    if odds := result.odds:
        say(f"\n{styled(f'{float(odds.probability):.2%}', 'green', bold=True)} {safe(odds.sentence())}")


def _show_bars(heading: str, chart: list[Bar]) -> None:
    bars = [(safe(label), count) for label, count, _ in chart]
    width, longest = max(display_width(label) for label, _ in bars), max(count for _, count in bars)
    block = "█" if can_show("█") else "#"
    say(f"\n{styled(heading, bold=True)}")
    for label, count in bars:
        bar = block * -(-count * min(_BAR_WIDTH, 2 * longest) // longest)
        say(f"  {' ' * (width - display_width(label))}{label}  {styled(bar, 'cyan')}{' ' * bool(bar)}{count}")
