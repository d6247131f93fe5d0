"""`deckwright new`: a deck, a game, its engine, a design or a template to start from."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.command import Command, Group
from deckwright.commands.console.findings import mention, reporting
from deckwright.commands.console.text import safe, say, styled
from deckwright.jobs import new as job
from deckwright.jobs.new import NewReport
from deckwright.model.names import listed

app = typer.Typer(
    cls=Group, help="Write a deck, a game, its engine, a design or a card template to start from.", no_args_is_help=True
)


def _wrote(report: NewReport, *next_steps: str) -> None:
    mention([], report.notes)
    say(f"Wrote {styled(listed(report.files), bold=True)}. Next:")
    for step in next_steps:
        say(f"  deckwright {safe(step)}")


def _quoted(path: object) -> str:
    return f'"{path}"' if " " in str(path) else str(path)


class EngineKind(StrEnum):
    duel = "duel"
    shared = "shared"
    market = "market"


@app.command(cls=Command, epilog=options.examples("deckwright new deck my-deck.yaml --game dice-duel"))
@options.reads_cards
def deck(
    reading: options.Reading,
    path: Annotated[Path, typer.Argument(help="A .yaml, .json, .csv or .txt file.")],
    game: options.RequiredGame,
    force: options.Force = False,
) -> None:
    """Write a legal deck to edit, with whatever files it needs."""
    with reporting():
        loader = reading.loader()
        report = job.new_deck(loader, path, force).saved(loader.workspace)
    target = " ".join([_quoted(path), *report.options])
    _wrote(report, f"validate {target}", f"render {target} --open")


@app.command(
    cls=Command,
    epilog=options.examples(
        "deckwright new game my-game.yaml",
        "deckwright new game my-game.yaml --from cards.xlsx",
        "deckwright new game game.yaml --from .",
        "deckwright new game house-rules.yaml --extends dice-duel",
    ),
)
def game(
    path: Annotated[Path, typer.Argument(help="A .yaml file.")],
    extends: Annotated[
        str | None,
        typer.Option(metavar="GAME", help="Write house rules for this game.", autocompletion=options.complete_game),
    ] = None,
    from_: Annotated[
        str | None, typer.Option("--from", metavar="FILE|FOLDER", help="Work the fields out from these cards.")
    ] = None,
    sheet: options.Sheets = None,
    all_sheets: options.AllSheets = False,
    encoding: options.Encoding = None,
    language: options.Language = None,
    force: options.Force = False,
) -> None:
    """Write a commented ruleset for a game of your own."""
    with reporting():
        loader = options.Reading(sheet=sheet, all_sheets=all_sheets, encoding=encoding, language=language).loader()
        report = job.new_game(loader, path, force, extends, from_).saved(loader.workspace)
    flag = f"--game {_quoted(path)}"
    if from_ and loader.is_folder(from_):
        target = _quoted(from_) + ("" if path.parent.resolve() == Path(from_).resolve() else f" {flag}")
        _wrote(report, f"validate {target}", f"render {target} --open")
    elif from_:
        flag += "".join(f" --sheet {_quoted(name)}" for name in sheet or []) + (" --all-sheets" if all_sheets else "")
        flag += (f" --encoding {encoding}" if encoding else "") + (f" --language {language}" if language else "")
        _wrote(report, f"validate {_quoted(from_)} {flag} --as-pool", f"render {_quoted(from_)} {flag} --open")
    else:
        _wrote(report, f"games {_quoted(path)}", f"new deck deck.yaml {flag}")


@app.command(cls=Command, epilog=options.examples("deckwright new engine my_game.py --game my-game.yaml"))
def engine(
    path: Annotated[Path, typer.Argument(help="A .py file.")],
    game: options.RequiredGame,
    kind: Annotated[
        EngineKind | None, typer.Option(help="Creatures, one deck for all, or deck-building. Default: by the ruleset.")
    ] = None,
    pool: Annotated[
        list[str] | None,
        typer.Option("--pool", metavar="FILE", help="The cards whose text gets effects. Default: the game's."),
    ] = None,
    force: options.Force = False,
) -> None:
    """Write a short game in Python over a ruleset's fields, to change into your own."""
    with reporting():
        loader = options.Reading(game, pool).loader()
        report = job.new_engine(loader, path, force, kind and kind.value).saved(loader.workspace)
    flag = f"--engine-file {_quoted(path)}"
    both = f"--game {_quoted(game)} {flag}"
    _wrote(report, f"games {flag}", f"play DECK {both}", f"simulate DECK {both}")


@app.command(
    cls=Command,
    epilog=options.examples("deckwright new design face.yaml", "deckwright new design face.yaml --frame frame.png"),
)
@options.reads_cards
def design(
    reading: options.Reading,
    path: Annotated[Path, typer.Argument(help="A .yaml file.")],
    from_: Annotated[
        str | None, typer.Option("--from", metavar="FILE|FOLDER", help="The cards. Default: those of this folder.")
    ] = None,
    frame: Annotated[
        Path | None, typer.Option(metavar="IMAGE", help="Put the art, name and text in this frame's window and panels.")
    ] = None,
    back: Annotated[bool, typer.Option("--back", help="Design the back of the cards.")] = False,
    force: options.Force = False,
) -> None:
    """Write a design for your own look, with a box for each of the game's fields."""
    with reporting():
        loader = reading.loader()
        report = job.new_design(loader, path, force, from_, frame, back).saved(loader.workspace)
    cards = _quoted(from_ or ("CARDS" if loader.game else ".")) + (
        f" --game {_quoted(loader.game)}" if loader.game else ""
    )
    if back:
        mention([], [f"Name it in the ruleset, under `print`, as `back: {path.name}`."])
    _wrote(report, f"render {cards} {'--backs fold' if back else f'--template {_quoted(path)}'} --watch --open")


@app.command(
    cls=Command,
    epilog=options.examples("deckwright new template face.html", "deckwright new template face.html --game fighter"),
)
def template(
    path: Annotated[Path, typer.Argument(help="The template file, such as face.html.")],
    game: Annotated[
        str | None,
        typer.Option(
            "--game", "-g", metavar="GAME", help="Start from this game's face.", autocompletion=options.complete_game
        ),
    ] = None,
    force: options.Force = False,
) -> None:
    """Write a copy of a card face to change as you like."""
    with reporting():
        loader = options.Reading(game).loader()
        report = job.new_template(loader, path, force).saved(loader.workspace)
    _wrote(report, f"render CARDS --template {_quoted(path)} --watch --open")
