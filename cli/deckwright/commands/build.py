"""`deckwright build`, `fix` and `generate`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import mention
from deckwright.commands.console.phrases import totals_line, win_rate_in_words
from deckwright.commands.console.text import safe, say, say_table, styled
from deckwright.commands.running import run_job
from deckwright.jobs import build as build_job
from deckwright.jobs import fix as fix_job
from deckwright.jobs import generate as generate_job
from deckwright.jobs.build import BuildReport, BuildRequest, DeckLine
from deckwright.jobs.fix import FixReport, FixRequest
from deckwright.jobs.generate import GenerateRequest
from deckwright.jobs.result import Result
from deckwright.load.loader import Loader
from deckwright.model.finding import usage_error
from deckwright.model.names import counted, listed, quote
from deckwright.model.progress import Progress
from deckwright.model.ruleset import BUILT_IN_FIELDS, MAIN
from deckwright.model.values import parse_number, show

BUILD_EXAMPLES = options.examples(
    "deckwright build --game dice-duel --seed 7 -o deck.yaml",
    "deckwright build --game dice-duel --strongest",
    "deckwright build --game my-game.yaml --pool cards.csv --maximize "
    '"card.attack" --include "2 Cinder Fox" -o deck.yaml',
)
FIX_EXAMPLES = options.examples("deckwright fix deck.yaml", "deckwright fix deck.yaml -o fixed.yaml")
GENERATE_EXAMPLES = options.examples("deckwright generate --game energy-clash --cost 4 --count 6 type=fire -o new.yaml")

Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="OUT", help="A .yaml, .json, .csv or .txt file to write.")
]
Owned = Annotated[bool, typer.Option("--owned", help="Use no more copies of a card than the pool counts.")]
TimeLimit = Annotated[float, typer.Option(metavar="S", min=0, help="Seconds that the solver may take.")]


@options.reads_cards
def build(
    reading: options.Playing,
    game: options.RequiredGame,
    output: Output = None,
    maximize: Annotated[
        str | None, typer.Option(metavar="FORMULA", help="A card formula, added over every copy.")
    ] = None,
    minimize: Annotated[str | None, typer.Option(metavar="FORMULA", help="The same, to be made small.")] = None,
    against: Annotated[str | None, typer.Option(metavar="DECK", help="Search for the best reply to this deck.")] = None,
    strongest: Annotated[
        bool, typer.Option("--strongest", help="Search for the deck that is hardest to beat.")
    ] = False,
    include: Annotated[
        list[str] | None, typer.Option(metavar="LINE", help='At least these copies: "[section:] 2 Name". Repeatable.')
    ] = None,
    exclude: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Leave this card out. Repeatable.")] = None,
    where: Annotated[str | None, typer.Option(metavar="FORMULA", help="Use only cards for which this is true.")] = None,
    seed: options.Seed = None,
    owned: Owned = False,
    time_limit: Annotated[
        float | None, typer.Option(metavar="S", min=0, help="Seconds to search. Default: 30, or 55 with --strongest.")
    ] = None,
    force: options.Force = False,
    format: options.ReportFormat = options.TextOrJson.text,
) -> None:
    """Build a legal deck from a pool: the best by a formula, or else a varied one."""
    formula = maximize or minimize
    request = BuildRequest(
        output=output,
        maximize=maximize,
        minimize=minimize,
        against=against,
        strongest=strongest,
        include=include or [],
        exclude=exclude or [],
        where=where,
        owned=owned,
        seed=seed or 0 if formula else options.seed_or_random(seed),
        time_limit=(55 if strongest else 30) if time_limit is None else time_limit,
        force=force,
    )
    blank = BuildReport(seed=request.seed)
    report = run_job(reading, format, blank, lambda loader, progress: build_job.build(loader, request, progress))
    if format == "json":
        return
    mention(report.findings, report.notes)
    _show_cards(report.cards)
    assert report.verdict
    totals = totals_line(report.verdict)
    say(f"\n{styled('legal', 'green', bold=True)} in {safe(report.verdict.rules)}{safe(f': {totals}' * bool(totals))}")
    if formula:
        standing = "the best possible" if report.proved_best else "the best found, not proved best"
        say(f"The total of {safe(formula)} is {show(report.objective)}: {standing}.")
    if report.against and report.choices:
        say(f"It chooses {safe(_choices_in_words(report.choices))}.")
    if report.best_reply:
        chosen = f", with {_choices_in_words(report.best_reply.choices)}" if report.best_reply.choices else ""
        say(f"\nThe best reply found to it{safe(chosen)}:")
        _show_cards(report.best_reply.cards)
        say()
    if report.against:
        say(
            f"{'The deck' if strongest else 'It'} beats {safe(report.against.names[1])} "
            f"{win_rate_in_words(report.against)}: the best found, not proved best."
        )
    _say_where(output, None if formula else request.seed)


@options.reads_cards
def fix(
    reading: options.Reading,
    file: Annotated[str, typer.Argument(metavar="FILE", help="The deck to repair.")],
    output: Output = None,
    owned: Owned = False,
    time_limit: TimeLimit = 30,
    force: options.Force = False,
    format: options.ReportFormat = options.TextOrJson.text,
) -> None:
    """Find the fewest changes that make a deck legal."""
    request = FixRequest(output=output, force=force, time_limit=time_limit, owned=owned)
    report = run_job(reading, format, FixReport(), lambda loader, _: fix_job.fix(loader, file, request))
    if format == "text":
        _show_changes(report, file)
        if output or report.changes or report.corrected:
            _say_where(output, None)
    raise typer.Exit(int(not output and bool(report.changes or report.corrected)))


def generate(
    game: options.RequiredGame,
    stats: Annotated[
        list[str] | None, typer.Argument(metavar="[FIELD=VALUE]...", help="What every card is to have.")
    ] = None,
    output: Output = None,
    cost: Annotated[
        str | None, typer.Option("--cost", metavar="N", help="What each card is to cost. Default: anything.")
    ] = None,
    count: Annotated[int, typer.Option(metavar="N", help="How many cards.")] = 1,
    seed: options.Seed = None,
    force: options.Force = False,
    format: options.ReportFormat = options.TextOrJson.text,
    choose: options.Choices = None,
    settings: options.Settings = None,
) -> None:
    """Invent legal cards of a given cost."""
    used_seed = options.seed_or_random(seed)

    def job(loader: Loader, progress: Progress) -> Result[BuildReport]:
        if (price := parse_number(cost or "")) is None and cost is not None:
            raise usage_error(f"--cost cannot be {quote(cost)}.", "Give a number.")
        given = options.pairs(stats, "The stat")
        request = GenerateRequest(output=output, force=force, cost=price, count=count, seed=used_seed, fields=given)
        return generate_job.generate(loader, request, progress)

    report = run_job(options.Reading(game, None, choose, settings), format, BuildReport(seed=used_seed), job)
    if format == "text":
        mention([], report.notes)
        _show_cards(report.cards)
        _say_where(output, used_seed)


def _choices_in_words(choices: Mapping[str, object]) -> str:
    return listed(f"the {name} {show(value)}" for name, value in choices.items())


def _show_cards(lines: Sequence[DeckLine]) -> None:
    names = dict.fromkeys(name for line in lines for name in line.fields if name not in BUILT_IN_FIELDS)
    short = [name for name in names if all(len(show(line.fields.get(name))) <= 16 for line in lines)][:7]
    has_sections, has_costs = (
        any(line.section != MAIN for line in lines),
        any(line.cost is not None for line in lines),
    )
    rows: list[list[object]] = [["count", "name", *["section"] * has_sections, *["cost"] * has_costs, *short]]
    for line in lines:
        values = [*[line.section] * has_sections, *[line.cost] * has_costs, *map(line.fields.get, short)]
        rows.append([line.count, line.card, *("" if value is None else show(value) for value in values)])
    say_table(rows, right=[0], bold=[0])


def _show_changes(report: FixReport, file: str) -> None:
    mention([], report.notes)
    if not report.changes and not report.corrected:
        say(f"{safe(file)} is already legal.")
        return
    for change in report.changes:
        word, color = ("in ", "green") if change.change > 0 else ("out", "red")
        section = "" if change.section == MAIN else f" ({change.section})"
        say(f"{styled(word, color, bold=True)} {abs(change.change)} {safe(change.card + section)}")
    if report.corrected:
        say(f"Drop the miswritten cost of {safe(listed(report.corrected))}.")
    if total := sum(abs(change.change) for change in report.changes):
        standing = "the fewest possible" if report.proved_fewest else "the fewest found, not proved fewest"
        say(f"{counted(total, 'change')} to make it legal: {standing}.")


def _say_where(output: Path | None, seed: int | None) -> None:
    repeat = "" if seed is None else f" --seed {seed} repeats this."
    say((f"Wrote {styled(output, bold=True)}." if output else "Add -o FILE to save it.") + repeat)
