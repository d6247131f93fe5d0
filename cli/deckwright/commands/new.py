"""`deckwright new`: a deck, a game or a template to start from."""

from pathlib import Path
from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.findings import mention, reporting
from deckwright.commands.terminal import safe, say, styled
from deckwright.load.loader import Loader
from deckwright.load.ruleset.reader import load_ruleset
from deckwright.load.saving import refuse_to_replace, save, save_all
from deckwright.model.finding import usage_error
from deckwright.model.names import listed

app = typer.Typer(help="Write a deck, a game or a card template to start from.", no_args_is_help=True)


def _wrote(paths: list[Path], *next_steps: str) -> None:
    say(f"Wrote {styled(listed(paths), bold=True)}. Next:")
    for step in next_steps:
        say(f"  deckwright {safe(step)}")


def _quoted(path: object) -> str:
    return f'"{path}"' if " " in str(path) else str(path)


@app.command(epilog=options.examples("deckwright new deck my-deck.yaml --game dice-duel"))
def deck(
    path: Annotated[Path, typer.Argument(help="A .yaml, .json, .csv or .txt file.")],
    game: options.RequiredGame,
    force: options.Force = False,
    pool: options.PoolFiles = None,
    choose: options.Choices = None,
    settings: options.Settings = None,
    sheet: options.Sheet = None,
) -> None:
    """Write a legal deck to edit, with whatever files it needs."""
    from deckwright.builder.starter import starter_files

    with reporting():
        starter = starter_files(path, options.loader_for(game, pool, choose, settings, sheet))
        for file in starter.files:
            refuse_to_replace(file, force)
        save_all(starter.files)
    mention([], starter.notes)
    target = " ".join([_quoted(path), *starter.flags])
    _wrote(list(starter.files), f"validate {target}", f"render {target} --open")


@app.command(
    epilog=options.examples(
        "deckwright new game my-game.yaml",
        "deckwright new game my-game.yaml --from cards.xlsx",
        "deckwright new game house-rules.yaml --extends dice-duel",
    )
)
def game(
    path: Annotated[Path, typer.Argument(help="A .yaml file.")],
    extends: Annotated[
        str | None,
        typer.Option(metavar="GAME", help="Write house rules for this game.", autocompletion=options.complete_game),
    ] = None,
    from_: Annotated[
        str | None, typer.Option("--from", metavar="FILE", help="Work the fields out from these cards.")
    ] = None,
    sheet: options.Sheet = None,
    force: options.Force = False,
) -> None:
    """Write a commented ruleset for a game of your own."""
    from deckwright.load import scaffold
    from deckwright.load.inference import infer

    with reporting():
        if extends and from_:
            raise usage_error("--extends and --from do not go together.", "Use one of them.")
        if path.suffix.lower() not in (".yaml", ".yml"):
            raise usage_error(f"A ruleset is a YAML file, and {path} is not.", "End its name with .yaml.")
        refuse_to_replace(path, force)
        if from_:
            inference = infer([Loader(sheet=sheet).open(from_)])
            text = scaffold.game_from_sheet(path, inference)
            mention([], [f"The columns are read like this:{inference.explanation}"])
        else:
            text = scaffold.house_rules(path, load_ruleset(extends)) if extends else scaffold.blank_game(path)
        save(path, text.encode())
    flag = f"--game {_quoted(path)}"
    if from_:
        _wrote([path], f"validate {_quoted(from_)} {flag} --as-pool", f"render {_quoted(from_)} {flag} --open")
    else:
        _wrote([path], f"games {_quoted(path)}", f"new deck deck.yaml {flag}")


@app.command(
    epilog=options.examples("deckwright new template face.html", "deckwright new template face.html --game fighter")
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
    from deckwright.render.templating import editable_copy, own_template

    with reporting():
        refuse_to_replace(path, force)
        ruleset = load_ruleset(game) if game else None
        own = ruleset and own_template(ruleset, None)
        face = ruleset.spec.print.template if ruleset and ruleset.spec.print else "general"
        save(path, (own.text if own else editable_copy(face)).encode())
    _wrote([path], f"render CARDS --template {_quoted(path)} --watch --open")
