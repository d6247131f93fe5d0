"""Runs a designer's code: only a file that the user has named, or a package that they have installed."""

import inspect
import sys
import types
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import decode_source, find_spec
from typing import Any

from deckwright.files.workspace import Workspace
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.names import listed
from deckwright.model.ruleset import MOST_SEATS
from deckwright.model.source import Position, Source
from deckwright.play.match import Engine, Match
from deckwright.play.own.bot import CardGameBot
from deckwright.play.own.card_game import CardGame
from deckwright.play.own.effects import EngineSource
from deckwright.play.own.faults import CodeGuard

ENTRY_POINTS = "deckwright.engines"


@dataclass(frozen=True, kw_only=True)
class _LoadedEngine(Engine):
    """Another process, even on another machine, is sent the way to load it again."""

    recipe: tuple[Callable[..., Any], tuple[Any, ...]]

    def __reduce__(self) -> Any:
        return self.recipe


def engine_in_file(workspace: Workspace, name: str) -> Engine:
    data = workspace.read(name)
    if not name.lower().endswith(".py"):
        hint = "It ends with .py; `deckwright new engine` writes one."
        raise DeckwrightError(Finding("usage", "An engine is a Python file.", hint, Position(Source(name))))
    return _engine_in_text(name, CodeGuard(Source(name)).run(None, decode_source, data))


@lru_cache(maxsize=16)
def _engine_in_text(name: str, text: str) -> Engine:
    # Dataclasses look their module up by its name.
    module = types.ModuleType(f"deckwright_engine_{abs(hash((name, text)))}")
    sys.modules[module.__name__], module.__file__ = module, name
    guard = CodeGuard(Source(name, text))
    guard.run(None, lambda: exec(compile(text, name, "exec", dont_inherit=True), vars(module)))
    return _loaded(
        guard, getattr(module, "ENGINE", None) or _only_game(module, guard.source), _engine_in_text, name, text
    )


def _only_game(module: types.ModuleType, source: Source) -> type[CardGame]:
    classes = [each for each in vars(module).values() if isinstance(each, type) and issubclass(each, CardGame)]
    bases = {CardGame, *(base for each in classes for base in each.__mro__[1:])}
    if len(games := list(dict.fromkeys(each for each in classes if each not in bases))) == 1:
        return games[0]
    if games:
        message = f"There are several games in this file: {listed(game.__name__ for game in games)}."
        hint = f"Pick one, with a last line such as `ENGINE = {games[-1].__name__}`."
    else:
        message, hint = "There is no game in this file.", "It needs a subclass of CardGame, or an Engine named ENGINE."
    raise DeckwrightError(Finding("engine-fault", message, hint, Position(source)))


def _loaded(guard: CodeGuard, found: object, load: Callable[..., Any], *given: Any) -> Engine:
    if isinstance(found, type) and issubclass(found, CardGame):
        found = guard.run(None, _engine_of, found, guard.source.text)
    if not (isinstance(found, Engine) and isinstance(found.match, type) and issubclass(found.match, Match)):
        message = "An engine is a subclass of CardGame, or an Engine whose `match` is a subclass of Match."
        raise DeckwrightError(Finding("engine-fault", message, None, Position(guard.source)))
    if missing := sorted(found.match.__abstractmethods__):
        message = f"{found.match.__name__} needs {listed(f'{name}()' for name in missing)}."
        raise DeckwrightError(Finding("engine-fault", message, None, Position(guard.source)))
    return _LoadedEngine(**vars(guard.run(None, guard.around, found)), recipe=(load, given))


def _engine_of(game: type[CardGame], text: str) -> Engine:
    own_classes = [each for each in game.__mro__ if issubclass(each, CardGame) and each is not CardGame]
    source = EngineSource(
        game, [text] if text else [inspect.getsource(sys.modules[each.__module__]) for each in own_classes]
    )
    return Engine(
        game,
        CardGameBot(),
        list,
        has_secrets=True,
        game=game.game,
        seats=range(1, MOST_SEATS + 1),
        unhandled=source.unhandled,
        buying_bot=CardGameBot,
        plans=game.plans,
        makes_cards="make" in source.attributes,
    )


def _installed() -> Any:
    from importlib.metadata import entry_points

    return entry_points(group=ENTRY_POINTS)


def installed_names() -> list[str]:
    return sorted(_installed().names)


def installed_engine(name: str) -> Engine | None:
    return _installed_engine(name) if name in installed_names() else None


@cache
def _installed_engine(name: str) -> Engine:
    point = _installed()[name]
    spec = find_spec(package := point.module.partition(".")[0])
    home = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
    guard = CodeGuard(Source(home or package))
    return _loaded(guard, guard.run(None, point.load), _installed_engine, name)
