"""`deckwright games`, `schema` and `symbols`: what is built in."""

import textwrap
from pathlib import Path
from typing import Annotated, Any

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import mention, reporting
from deckwright.commands.console.text import safe, say, say_json, say_table, styled
from deckwright.commands.running import run_job
from deckwright.files.workspace import Workspace
from deckwright.jobs import describe as job
from deckwright.jobs.describe import GameDescription
from deckwright.jobs.result import Result
from deckwright.model.finding import Finding
from deckwright.model.names import counted, listed
from deckwright.model.ruleset import MAIN
from deckwright.model.values import show

GAMES_EXAMPLES = options.examples(
    "deckwright games",
    "deckwright games dice-duel",
    "deckwright games my-game.yaml",
    "deckwright games --engine-file my_game.py",
)
SCHEMA_EXAMPLES = options.examples(
    "deckwright schema my-game.yaml > my-game.schema.json", "deckwright schema dice-duel --set max_health=8"
)
SYMBOLS_EXAMPLES = options.examples("deckwright symbols", "deckwright symbols -o symbols.html")
_GAME_HELP = "A built-in game or a ruleset file."


def games(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help=_GAME_HELP, autocompletion=options.complete_game)
    ] = None,
    format: options.ReportFormat = options.TextOrJson.text,
    settings: options.Settings = None,
    engine_file: Annotated[
        str | None, typer.Option("--engine-file", metavar="FILE.py", help="Run your own game's code, and check it.")
    ] = None,
    pool: Annotated[
        list[str] | None, typer.Option("--pool", metavar="FILE", help="The cards to check an engine with.")
    ] = None,
) -> None:
    """List the built-in games, explain one game's fields, cost, rules, settings and starters, or check an engine."""
    as_json = format is options.TextOrJson.json
    if engine_file:
        _check(options.Playing(game, pool, settings=settings, engine_file=engine_file), format)
        return
    if pool:
        mention([], ["--pool does nothing without --engine-file."])
    with reporting((lambda findings: _json([], findings)) if as_json else None):
        loader = options.Reading(settings=settings).loader()
        described = [job.describe(loader, name) for name in ([game] if game else job.built_in_games())]
    if as_json:
        say_json(_json(described, []))
    elif game:
        _explain(described[0])
    else:
        say_table([[each.id, each.description or each.title] for each in described])
        say("\n`deckwright games GAME` explains one, and `deckwright play --game GAME` plays it.")
        say("`deckwright new deck deck.yaml --game GAME` starts a deck.")


def _check(reading: options.Playing, format: str) -> None:
    from deckwright.jobs.check_engine import EngineReport, check_engine

    report = run_job(reading, format, EngineReport(), lambda loader, _: Result(check_engine(loader)))
    if format == "text":
        mention([], report.notes)
        for check in report.checks:
            verdict = styled("fails", "red", bold=True) if check.problem else styled("ok   ", "green")
            say(f"{verdict}  {check.claim}" + (f"\n       {safe(check.problem)}" if check.problem else ""))
        if report.seats != [2]:
            say(f"Seats checked: {listed(report.seats)}.")
        if report.unhandled:
            say("\nNothing handles these clauses, so `balance` cannot judge their cards. `@effect` binds one.")
            say_table([[each.clause, listed(each.cards, most=4)] for each in report.unhandled], indent="  ")
    if report.findings:
        raise typer.Exit(1)


def schema(
    game: Annotated[
        str,
        typer.Argument(
            metavar="GAME",
            help=f"{_GAME_HELP} `ruleset` gives the schema of rulesets.",
            autocompletion=options.complete_game,
        ),
    ],
    settings: options.Settings = None,
) -> None:
    """Print the JSON Schema with which an editor completes and checks a game's deck files."""
    with reporting():
        say_json(job.schema(options.Reading(settings=settings).loader(), game))


def symbols(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help="An .html page that shows them.")
    ] = None,
    force: options.Force = False,
) -> None:
    """List the built-in symbols, for {name} in card text, a card's image, or a ruleset's print key."""
    from deckwright.jobs import symbols as symbols_job

    with reporting():
        names = symbols_job.symbols(output, force).saved(Workspace())
    say(f"Wrote {safe(output)}: {counted(len(names), 'symbol')}." if output else textwrap.fill(" ".join(names), 100))


def _json(described: list[GameDescription], findings: list[Finding]) -> dict[str, Any]:
    return {
        "games": [game.to_json() for game in described],
        "findings": [finding.to_json() for finding in findings],
        "notes": [],
    }


def _explain(game: GameDescription) -> None:
    say(f"{styled(game.title, bold=True)}: {safe(game.label)}")
    if game.description:
        say(safe(game.description))
    parts = {
        "Fields": game.fields,
        "Abilities": game.abilities,
        "Cost": game.cost or {"cost": "as written on each card"},
        f"Estimate of {game.estimate_of}": game.estimate,
        "Values": game.values,
        "Choices": game.choices,
        "Sections": {name: words for name, words in game.sections.items() if name != MAIN},
        "Rules": game.rules,
        "Settings": dict(_flattened(game.settings)),
    }
    for heading, rows in parts.items():
        if rows:
            say(f"\n{styled(heading, 'cyan', bold=True)}")
            say_table(list(rows.items()), indent="  ")
    if game.starters:
        say(f"\n{styled('Starters', 'cyan', bold=True)}\n  {', '.join(game.starters)}")
        say(f"  A name stands for the deck's file, as in `deckwright render {game.starters[0]}`.")


def _flattened(settings: dict[str, Any], prefix: str = "") -> list[tuple[str, str]]:
    """A table too long for a line is listed by the dotted names that --set takes."""
    rows = []
    for name, value in settings.items():
        if isinstance(value, dict) and len(show(value)) > 90:
            rows += _flattened(value, f"{prefix}{name}.")
        else:
            rows.append((prefix + name, show(value)))
    return rows
