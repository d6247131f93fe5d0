"""The options that several commands share."""

import inspect
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial, wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from deckwright.load.loader import Loader
from deckwright.model.finding import usage_error
from deckwright.model.names import quote

_READING = "Reading cards"


class TextOrJson(StrEnum):
    text = "text"
    json = "json"


def complete_game(incomplete: str) -> list[str]:
    from deckwright.jobs.describe import built_in_games

    return [game for game in built_in_games() if game.startswith(incomplete)]


Game = Annotated[
    str | None,
    typer.Option(
        "--game",
        "-g",
        metavar="GAME",
        help="A built-in game or a ruleset file. Overrides the file's own.",
        autocompletion=complete_game,
        rich_help_panel=_READING,
    ),
]
RequiredGame = Annotated[
    str,
    typer.Option(
        "--game", "-g", metavar="GAME", help="A built-in game or a ruleset file.", autocompletion=complete_game
    ),
]
PoolFiles = Annotated[
    list[str] | None,
    typer.Option("--pool", metavar="FILE", help="A file that defines cards. Repeatable.", rich_help_panel=_READING),
]
Choices = Annotated[
    list[str] | None,
    typer.Option(
        "--choose", metavar="NAME=VALUE", help="A deck's choice, such as class=druid.", rich_help_panel=_READING
    ),
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="NAME=VALUE", help="Change a setting, such as max_power=24.", rich_help_panel=_READING
    ),
]
Sheets = Annotated[
    list[str] | None,
    typer.Option(
        "--sheet", metavar="NAME", help="A sheet of a workbook to read. Repeatable.", rich_help_panel=_READING
    ),
]
AllSheets = Annotated[
    bool, typer.Option("--all-sheets", help="Join all sheets of cards into one deck.", rich_help_panel=_READING)
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", help="For text that is not Unicode, such as cp1250.", rich_help_panel=_READING
    ),
]
Language = Annotated[
    str | None,
    typer.Option("--language", metavar="CODE", help="With de, read columns such as Name_de.", rich_help_panel=_READING),
]
_look = partial(typer.Option, rich_help_panel="Look")
Template = Annotated[
    Path | None,
    _look(metavar="FACE", help="general, minimal, full-art, image, or a file; see `deckwright new design`."),
]
Art = Annotated[Path | None, _look(metavar="FOLDER", help="Images that are named after the cards.")]
Icons = Annotated[Path | None, _look(metavar="FOLDER", help="Each file is a symbol: noise.svg is {noise}.")]
Font = Annotated[Path | None, _look(metavar="FILE", help="A TTF, OTF or WOFF file for all text.")]
AsPool = Annotated[bool, typer.Option("--as-pool", help="The file is a pool: apply only the card rules.")]
Force = Annotated[bool, typer.Option("--force", help="Replace files that already exist.")]
ReportFormat = Annotated[TextOrJson, typer.Option("--format", case_sensitive=False, help="How to report.")]


Seed = Annotated[
    int | None, typer.Option(metavar="N", help="The same seed gives the same result. Default: a random one.")
]
AllowIllegal = Annotated[bool, typer.Option("--allow-illegal", help="Play decks that break the deck rules.")]
EngineFile = Annotated[
    str | None, typer.Option("--engine-file", metavar="FILE.py", help="Play by your own game's code, which is run.")
]
Seats = Annotated[int | None, typer.Option(metavar="N", help="How many play, within the ruleset's `seats`.")]
Effort = Annotated[int, typer.Option(metavar="N", help="The search bot's play-outs for each move.")]


def seed_or_random(given: int | None) -> int:
    return random.randrange(100_000) if given is None else given


def pairs(words: list[str] | None, what: str) -> list[tuple[str, str]]:
    split = [word.partition("=") for word in words or []]
    for name, sign, _ in split:
        if not sign or not name.strip():
            raise usage_error(f"{what} {quote(name)} is not name=value.", "Write it with = and no spaces around that.")
    return [(name.strip(), value) for name, _, value in split]


@dataclass(frozen=True)
class Reading:
    """The options of every command that reads cards."""

    game: Game = None
    pool: PoolFiles = None
    choose: Choices = None
    settings: Settings = None
    sheet: Sheets = None
    all_sheets: AllSheets = False
    encoding: Encoding = None
    language: Language = None

    def loader(self, pool_only: bool = False) -> Loader:
        choices, settings = dict(pairs(self.choose, "--choose")), dict(pairs(self.settings, "--set"))
        return Loader(
            self.game,
            self.pool or [],
            choices,
            settings,
            self.sheet,
            pool_only,
            all_sheets=self.all_sheets,
            encoding=self.encoding,
            language=self.language,
        )


@dataclass(frozen=True)
class Playing(Reading):
    """The options of every command that plays matches."""

    engine_file: EngineFile = None

    def loader(self, pool_only: bool = False) -> Loader:
        return replace(super().loader(pool_only), engine_file=self.engine_file)


def reads_cards(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options of its first argument, a `Reading` or a `Playing`. It may define one anew."""
    first, *own = inspect.signature(command).parameters.values()
    own_names, shared = {each.name for each in own}, inspect.signature(first.annotation).parameters

    @wraps(command)
    def run(**given: Any) -> None:
        reading = first.annotation(**{name: given[name] for name in shared})
        command(reading, **{name: given[name] for name in own_names})

    parameters = [*own, *(each for name, each in shared.items() if name not in own_names)]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def words(text: str | None) -> list[str]:
    """For an option such as `--bots bot,random`."""
    return [word.strip().lower() for word in text.split(",")] if text else []


def examples(*commands: str) -> str:
    """A command's epilog, in Markdown."""
    return "\n\n".join(["Examples:", *(f"`{command}`" for command in commands)])
