"""`deckwright balance`."""

import gc
from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import mention
from deckwright.commands.console.text import say, say_json, say_table, styled
from deckwright.commands.running import run_job
from deckwright.commands.simulate import Jobs, ReportPage
from deckwright.jobs import balance as job
from deckwright.jobs.balance import BalanceReport, BalanceRequest, in_points, interval_in_points
from deckwright.jobs.simulate import EFFORT
from deckwright.model.names import counted
from deckwright.model.values import show

BALANCE_EXAMPLES = options.examples(
    "deckwright balance storm-front deep-roots",
    "deckwright balance cards.csv --game energy-clash --games 20000 --report balance.html",
)


@options.reads_cards
def balance(
    reading: options.Playing,
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Decks or pools. Their cards are one pool.")],
    games: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Matches to measure the cards with. Default: by the game.")
    ] = None,
    seats: options.Seats = None,
    seed: options.Seed = None,
    jobs: Jobs = None,
    bots: Annotated[str, typer.Option(metavar="KIND", help="Who plays every deck: bot, search or random.")] = "bot",
    effort: options.Effort = EFFORT,
    report: ReportPage = None,
    force: options.Force = False,
    format: options.ReportFormat = options.TextOrJson.text,
) -> None:
    """Find the cards that are too strong or too weak, and what they should cost."""
    so_far: list[BalanceReport] = []
    request = BalanceRequest(
        games=games,
        seats=seats,
        seed=options.seed_or_random(seed),
        bots=",".join(dict.fromkeys(options.words(bots))),
        effort=effort,
        report=report,
        force=force,
        processes=jobs,
        when_stopped=so_far.append,
    )
    # Matches leave garbage, which the program otherwise hardly ever collects.
    gc.set_threshold(10_000)
    blank = BalanceReport(seed=request.seed)
    try:
        result = run_job(reading, format, blank, lambda loader, progress: job.balance(loader, files, request, progress))
    finally:
        for part in so_far:
            if format == "json":
                say_json(part.to_json())
            else:
                _show(part)
    if format == "text":
        _show(result)
        if report:
            say(f"Wrote {styled(report, bold=True)}.")


def _show(result: BalanceReport) -> None:
    mention(result.findings, result.notes)
    for show_part in (_show_cards, _show_the_rest) if result.cards_lead else (_show_the_rest, _show_cards):
        show_part(result)
    searched = f", and {result.search_games:,} more for the costs" if result.search_games else ""
    say(result.meaning())
    say(f"These are bots' results, from {counted(result.games, 'match', 'matches')}{searched}. People may differ.")
    say(f"--seed {result.seed} repeats this.")


def _show_cards(result: BalanceReport) -> None:
    rows = [
        [
            card.card,
            "" if card.cost is None else show(card.cost),
            "" if card.effect is None else in_points(card.effect),
            interval_in_points(card.interval) if card.interval else "",
            card.verdict,
            card.advice or "",
        ]
        for card in result.cards
    ]
    accused = [number for number, card in enumerate(result.cards, 1) if card.is_accused]
    say_table([["card", "cost", "effect", "95% interval", "verdict", ""], *rows], right=[1, 2, 3], bold=[0, *accused])
    say()


def _show_the_rest(result: BalanceReport) -> None:
    if lines := result.beyond_cards():
        rows = [[line.label, in_points(line.effect), interval_in_points(line.interval), line.verdict] for line in lines]
        say_table(rows, right=[1, 2])
        say()
