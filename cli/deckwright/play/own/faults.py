"""Turns whatever a designer's code raises, or its never returning, into a finding at its line."""

import ctypes
import os
import random
import re
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from threading import get_ident
from typing import Any

from deckwright.model import limits
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.options import option
from deckwright.model.progress import Terminated
from deckwright.model.source import Position, Source
from deckwright.play.match import Action, Bot, Engine, IllegalActionError, Match, MatchBot, ask

_MOVES_SHOWN = 30
_CALLED_FROM_OUTSIDE = ("advance", "view", "describe", "time_out", "clone", "resample", "prospects")

# For each thread that is running a designer's code, something that stands for that one call.
_calls: dict[int, object] = {}


@dataclass(frozen=True)
class CodeGuard:
    """`source` is the designer's file, or stands for the folder of their installed package."""

    source: Source

    def run(self, match: Match | None, function: Callable[..., Any], *given: Any, **named: Any) -> Any:
        if (thread := get_ident()) in _calls:
            return function(*given, **named)
        _calls[thread] = object()
        try:
            return function(*given, **named)
        except (DeckwrightError, Terminated):
            raise
        except (Exception, _StuckError, SystemExit) as error:
            if (isinstance(error, IllegalActionError) and function.__name__ in ("apply", "time_out")) or _is_debugged():
                raise
            raise DeckwrightError(self._finding(error, match)) from error
        finally:
            del _calls[thread]

    def around(self, engine: Engine) -> Engine:
        def guarded(function: Any) -> Any:
            return function and (lambda *given: self.run(_match_in(given), function, *given))

        others = {name: guarded(getattr(engine, name)) for name in ("board", "quick_bot", "is_only_text", "exact")}
        if buying_bot := engine.buying_bot:
            others["buying_bot"] = lambda *given: _GuardedBot(self, buying_bot(*given))
        return replace(engine, match=self._subclass(engine.match), bot=_GuardedBot(self, engine.bot), **others)

    def _subclass(self, game: Any) -> type[Match]:
        def start(match: Match, *given: Any, **named: Any) -> None:
            _start_watching(os.getpid())
            game.__init__(match, *given, **named)

        def legal_actions(match: Match) -> list[Action]:
            if not (actions := list(game.legal_actions(match))) and not match.outcome:
                raise ValueError("There is no legal action, but the match is not over.")
            return actions

        def apply(match: Match, action: Action) -> None:
            try:
                game.apply(match, action)
            except IllegalActionError as refusal:
                if action in match.legal_actions():
                    raise ValueError(f"`{_typed(action)}` is a legal action, but is refused: {refusal}") from refusal
                raise

        def guarded(method: Callable[..., Any]) -> Callable[..., Any]:
            return lambda match, *given, **named: self.run(match, method, match, *given, **named)

        methods = {name: getattr(game, name) for name in _CALLED_FROM_OUTSIDE}
        methods |= {"__init__": start, "legal_actions": legal_actions, "apply": apply}
        members = {name: guarded(method) for name, method in methods.items()}
        return type(game.__name__, (game,), {"_is_guarded": True, **members})

    def _finding(self, error: BaseException, match: Match | None) -> Finding:
        if isinstance(error, _StuckError):
            message = f"This seems never to end: one move has taken more than {limits.MOVE_SECONDS} seconds."
        else:
            words = error.msg if isinstance(error, SyntaxError) else str(error)
            message = f"{type(error).__name__}: {words}".removesuffix(": ")
        if not (match and hasattr(match, "history")):
            return Finding("engine-fault", message, None, self._place(error))
        facts = {"seed": match.seed, "moves": [_typed(action) for action in match.history]}
        return Finding("engine-fault", message, _how_it_came_about(match), self._place(error), actual=facts)

    def _place(self, error: BaseException) -> Position:
        """The innermost line that is the designer's."""
        name = self.source.name
        if isinstance(error, SyntaxError) and error.filename == name:
            return Position(self.source, error.lineno or 0, error.offset or 1)
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if frame.filename == name and self.source.text:
                return Position(self.source, line := frame.lineno or 0, _start_of(self.source.line(line), frame.colno))
            if (frame.filename + os.sep).startswith(name + os.sep):
                text = "\n" * ((frame.lineno or 1) - 1) + (frame.line or "")
                return Position(Source(frame.filename, text), frame.lineno or 0)
        return Position(self.source)


@dataclass(frozen=True)
class _GuardedBot(MatchBot):
    guard: CodeGuard
    bot: Bot | MatchBot

    def move(self, match: Match, actions: Sequence[Action], chance: random.Random) -> Action:
        def checked() -> Action:
            if (action := ask(self.bot, match, actions, chance)) not in actions:
                raise ValueError(f"The bot chose {action!r}, which is not a legal action.")
            return action

        action: Action = self.guard.run(match, checked)
        return action


def _is_debugged() -> bool:
    return bool(os.environ.get("DECKWRIGHT_DEBUG"))


def _match_in(given: Sequence[Any]) -> Match | None:
    return given[0] if isinstance(given[0], Match) else None


def _start_of(line: str, offset_in_bytes: int | None) -> int:
    return len(line.encode()[: offset_in_bytes or 0].decode(errors="ignore")) + 1


def _typed(action: Action) -> str:
    return " ".join(map(str, action))


def _how_it_came_about(match: Match) -> str:
    moves, real = [_typed(action) for action in match.history], match._real_moves
    shown = ", ".join(moves if len(moves) <= _MOVES_SHOWN else ["...", *moves[-_MOVES_SHOWN:]])
    when = f"On turn {match.turns}" if match.turns else "In the set-up"
    parts = [f"{when} of the match with seed {match.seed}", f". The moves: {shown}." if moves else "."]
    if real is not None:
        parts.append(f" After move {real}, the hidden cards were dealt again to try moves out.")
    # A match's seed is the job's, with words around it.
    if not str(match.seed).startswith("check") and (seed := re.search(r"-?\d+", str(match.seed))):
        parts.append(f" {option('seed', seed[0])} repeats this.")
    return "".join(parts)


class _StuckError(BaseException):
    """Not an Exception, so that the code that is stuck does not catch it."""


@cache
def _start_watching(process: int) -> None:
    """Once in each process. A signal would do only in the main thread, and not on Windows."""
    threading.Thread(target=_watch, daemon=True).start()


def _watch() -> None:
    since: dict[object, float] = {}
    while True:
        time.sleep(0.25)
        # The processor's time, which stands still while a debugger waits or the computer sleeps.
        now, running = time.process_time(), _calls.copy()
        since = {call: since.get(call, now) for call in running.values()}
        for thread, call in running.items():
            if now - since[call] > limits.MOVE_SECONDS * len(running) and _calls.get(thread) is call:
                del since[call]
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(_StuckError))
