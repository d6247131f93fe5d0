"""`deckwright simulate`."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import mention
from deckwright.commands.console.phrases import win_rate_in_words
from deckwright.commands.console.text import safe, say, say_table, styled
from deckwright.commands.running import run_job
from deckwright.jobs import simulate as job
from deckwright.jobs.simulate import SimulationReport, SimulationRequest
from deckwright.model.names import counted

SIMULATE_EXAMPLES = options.examples(
    "deckwright simulate mine.yaml yours.yaml",
    "deckwright simulate decks/*.yaml --games 10000 --report playtest.html",
    "deckwright simulate mine.yaml yours.yaml --bots search --games 100",
    "deckwright simulate cards.csv --game my-game.yaml --engine-file my_game.py --seats 4",
    "deckwright simulate mine.yaml yours.yaml --exact --set type_bonus=2",
)

Jobs = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=job.MOST_PROCESSES, help="Processes to use. Default: one a core.")
]
ReportPage = Annotated[Path | None, typer.Option(metavar="OUT.html", help="Also write one page with charts.")]


@options.reads_cards
def simulate(
    reading: options.Playing,
    files: Annotated[
        list[str], typer.Argument(metavar="DECK...", help="One for all seats, or one each. More play a round robin.")
    ],
    games: Annotated[int, typer.Option(metavar="N", min=1, help="Matches for each line-up of decks.")] = 1000,
    seats: options.Seats = None,
    seed: options.Seed = None,
    jobs: Jobs = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Work out the true odds, in a game with no decisions.")
    ] = False,
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="KINDS", help="bot, random, search or a plan: one for all, or one each, as in search,bot."
        ),
    ] = None,
    effort: options.Effort = job.EFFORT,
    log: Annotated[Path | None, typer.Option(metavar="FILE", help="Write every match's story here.")] = None,
    report: ReportPage = None,
    allow_illegal: options.AllowIllegal = False,
    force: options.Force = False,
    format: options.ReportFormat = options.TextOrJson.text,
) -> None:
    """Let bots play decks against one another, and report the win rates."""
    request = SimulationRequest(
        games=games,
        seats=seats,
        seed=options.seed_or_random(seed),
        exact=exact,
        bots=options.words(bots),
        effort=effort,
        allow_illegal=allow_illegal,
        log=log,
        report=report,
        force=force,
        processes=jobs,
    )
    # Matches leave garbage, which the program otherwise hardly ever collects.
    gc.set_threshold(10_000)
    result = run_job(
        reading, format, SimulationReport(), lambda loader, progress: job.simulate(loader, files, request, progress)
    )
    if format == "json":
        return
    mention(result.findings, result.notes)
    _show(result)
    for path in filter(None, (log, report)):
        say(f"Wrote {styled(path, bold=True)}.")


def _show(result: SimulationReport) -> None:
    if result.is_by_pairs:
        _show_pairs(result)
    else:
        rows = [[label, f"{rate:.1%}", f"{low:.1%} to {high:.1%}"] for label, rate, (low, high) in result.standings()]
        say_table([["", "wins", "95% interval"], *rows], right=[1, 2], bold=[0])
        divided = ", with shared wins divided" if result.shared_wins else ""
        say(f"Of {counted(result.games, 'match', 'matches')}{divided}. {result.endings()}")
    if result.seed is not None:
        say(f"--seed {result.seed} repeats this.")


def _show_pairs(result: SimulationReport) -> None:
    for match in result.matches:
        say(
            f"{styled(match.names[0], bold=True)} beats {styled(match.names[1], bold=True)} {win_rate_in_words(match)}."
        )
        drawn = f" {match.draws / match.games:.1%} are drawn." if match.draws else ""
        say(
            f"  Whoever starts wins {match.first_player_win_rate:.1%}. "
            f"A match lasts {match.mean_turns:.1f} turns on average.{drawn}"
        )
    if len(grid := result.grid()) > 2:
        means = {name: sum(rates.values()) / len(rates) for name, rates in grid.items()}
        order = sorted(grid, key=lambda name: -means[name])
        rows = [
            [
                f"{rank}. {safe(name)}",
                *(f"{grid[name][rival]:.1%}" if rival != name else "-" for rival in order),
                f"{means[name]:.1%}",
            ]
            for rank, name in enumerate(order, 1)
        ]
        say()
        say_table(
            [["wins against", *(f"{rank}." for rank in range(1, len(order) + 1)), "all"], *rows],
            right=range(1, len(order) + 2),
            bold=[0],
        )
