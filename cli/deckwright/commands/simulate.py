"""`deckwright simulate`."""

import gc
import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.findings import mention, reporting
from deckwright.commands.progress import progress_bar
from deckwright.commands.terminal import safe, say, say_json, say_table, styled
from deckwright.model.playtest import Matchup, SimulationReport

SIMULATE_EXAMPLES = options.examples(
    "deckwright simulate mine.yaml yours.yaml",
    "deckwright simulate decks/*.yaml --games 10000 --report playtest.html",
    "deckwright simulate mine.yaml yours.yaml --exact --set type_bonus=2",
)
_LONGEST_FRACTION = 40


def simulate(
    files: Annotated[list[str], typer.Argument(metavar="DECK DECK...", help="Three or more play a round robin.")],
    games: Annotated[int, typer.Option(metavar="N", min=1, help="Matches for each pair of decks.")] = 1000,
    seed: options.Seed = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=61, help="Processes to use. Default: one a core.")
    ] = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Work out the true odds, in a game with no decisions.")
    ] = False,
    bots: Annotated[str | None, typer.Option(metavar="KINDS", help="For each deck, bot or random: bot,random.")] = None,
    log: Annotated[Path | None, typer.Option(metavar="FILE", help="Write every match's story here.")] = None,
    report: Annotated[Path | None, typer.Option(metavar="OUT.html", help="Also write one page with charts.")] = None,
    allow_illegal: options.AllowIllegal = False,
    format: options.ReportFormat = options.TextOrJson.text,
    game: options.Game = None,
    pool: options.PoolFiles = None,
    choose: options.Choices = None,
    settings: options.Settings = None,
    sheet: options.Sheet = None,
) -> None:
    """Let bots play decks against one another, and report the win rates."""
    from deckwright.play.simulation import BATCH
    from deckwright.playtesting import Study, run_study

    as_json = format is options.TextOrJson.json
    kinds = [kind.strip().lower() for kind in bots.split(",")] if bots else []
    study = Study(games, options.seed_or_random(seed), exact, kinds, allow_illegal, log, report)
    batches = 1 if exact else -(-games // BATCH) * len(files) * (len(files) - 1) // 2
    with reporting((lambda findings: SimulationReport(findings=findings).to_json()) if as_json else None):
        loader = options.loader_for(game, pool, choose, settings, sheet)
        with _processes(min(batches, jobs or min(61, os.cpu_count() or 1))) as executor, progress_bar() as progress:
            result = run_study(loader, files, study, executor, progress)
    if as_json:
        say_json(result.to_json())
        return
    mention(result.findings)
    _show(result)
    for path in filter(None, (log, report)):
        say(f"Wrote {styled(path, bold=True)}.")


@contextmanager
def _processes(count: int) -> Iterator[Executor | None]:
    gc.set_threshold(10_000)
    if count <= 1:
        yield None
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # Ctrl-C reaches every process, and only this one is to answer it.
    executor = ProcessPoolExecutor(count, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        yield executor
    except KeyboardInterrupt:
        for worker in multiprocessing.active_children():
            worker.terminate()
        raise
    finally:
        executor.shutdown(cancel_futures=True)


def win_rate_in_words(match: Matchup) -> str:
    if match.games:
        return (
            f"{match.win_rate:.1%} of {match.games:,} matches (95% interval "
            f"{match.interval[0]:.1%} to {match.interval[1]:.1%})"
        )
    fraction = f" ({match.exact})" if match.exact is not None and len(str(match.exact)) <= _LONGEST_FRACTION else ""
    return f"{match.win_rate:.4%} of the time, exactly{fraction}"


def _show(result: SimulationReport) -> None:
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
    if result.seed is not None:
        say(f"--seed {result.seed} repeats this.")
