"""A match at the keyboard: the board, numbered moves, the clock, and hands kept from the other people."""

import queue
import sys
import threading
import time
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import TextIO

import typer

from deckwright.commands.console.text import safe, say, styled, tinted
from deckwright.jobs.play import Action, IllegalActionError, SeatedMatch

_HELP = (
    "Type the number before a move, `moves` to list them, or `quit`. "
    "Words work too: in `play 2`, the 2 is the card marked [2]."
)
# So few are always spelt out.
_FEW_MOVES = 4
# The screen and what has scrolled off it.
_CLEAR = "\033[2J\033[3J\033[H"


class _Keyboard:
    """Reads in a thread, which is the one way to wait for a line with a time limit on every system."""

    def __init__(self) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue()
        threading.Thread(target=self._listen, args=(sys.stdin,), daemon=True).start()

    def _listen(self, stream: TextIO) -> None:
        try:
            for line in stream:
                self._lines.put(line)
        except (OSError, ValueError):
            pass
        self._lines.put(None)

    def line(self, prompt: str, deadline: float | None = None) -> str:
        """Raises TimeoutError at the deadline, and EOFError at the end of input."""
        if sys.stdout.isatty():
            typer.echo(prompt, nl=False)
        while deadline is None or time.monotonic() < deadline:
            try:
                # In short waits, since Windows does not deliver Ctrl-C during one.
                line = self._lines.get(timeout=0.1)
            except queue.Empty:
                continue
            if line is None or line.strip().lower() in ("q", "quit"):
                raise EOFError
            return line.strip().lower()
        raise TimeoutError


class HotSeat:
    def __init__(self, seated: SeatedMatch) -> None:
        self._seated = seated
        self._match = seated.match
        self._told = 0
        # How much of the story each player has been shown.
        self._seen = [0] * len(seated.match.sides)
        # Each turn and player whose moves have been spelt out.
        self._listed: set[tuple[int, int]] = set()

    @cached_property
    def _keyboard(self) -> _Keyboard:
        return _Keyboard()

    def play(self) -> None:
        try:
            self._seated.let_bots_move()
            while not self._match.outcome:
                self._human_turn()
                self._seated.let_bots_move()
            self._tell()
        except EOFError:
            say("\nThe match is left unfinished.")
        say(f"--seed {self._seated.seed} deals the same match again.")

    def _tell(self) -> None:
        for event in self._match.events(self._told):
            say(safe(event))
            self._told += 1

    def _human_turn(self) -> None:
        match, turn = self._match, (self._match.turns, self._match.player)
        name = safe(match.sides[match.player].name)
        if self._seated.hides_hands:
            # This is dropped in a pipe. What this player has not seen is told again on the clean screen.
            typer.echo(_CLEAR, nl=False)
            if sys.stdout.isatty():
                self._told = self._seen[match.player]
            self._tell()
            say(f"Pass the keyboard to {name}, who presses Enter.")
            self._keyboard.line("")
        deadline = match.turn_seconds and time.monotonic() + match.turn_seconds
        while not match.outcome and (match.turns, match.player) == turn:
            self._tell()
            self._seen[match.player] = self._told
            self._show_board()
            try:
                self._take_move(name, deadline or None)
            except TimeoutError:
                say()
                match.time_out()

    def _show_board(self) -> None:
        match = self._match
        say()
        for line in self._seated.board(match.player):
            say("".join(tinted(text, color) if color else safe(text) for text, color in line))
        say()
        actions, turn = match.legal_actions(), (match.turns, match.player)
        if self._seated.lists_moves_once and turn in self._listed and len(actions) > _FEW_MOVES:
            say(f"{_in_brief(actions)}  {styled('(`moves` explains them)', dim=True)}")
        else:
            self._list_moves()
        self._listed.add(turn)

    def _list_moves(self) -> None:
        for number, action in enumerate(self._match.legal_actions(), 1):
            say(f"{styled(f'{number:>3}', bold=True)}  {safe(self._match.describe(action))}")

    def _take_move(self, name: str, deadline: float | None) -> None:
        while True:
            clock = f" ({deadline - time.monotonic():.0f} s left)" if deadline else ""
            if (typed := self._keyboard.line(f"{name}{clock}> ", deadline)) in ("help", "h", "?"):
                say(_HELP)
                continue
            if typed in ("moves", "m"):
                self._list_moves()
                continue
            try:
                self._match.apply(_meant(typed, self._match.legal_actions()))
                return
            except IllegalActionError as refusal:
                say(f"{styled('No:', 'red', bold=True)} {safe(refusal)}")


def _in_brief(actions: Sequence[Action]) -> str:
    """Moves that differ only in their last word share an entry, as in `1-3) play 2 high/mid/low`."""
    entries = []
    for _, group in groupby(enumerate(actions, 1), lambda move: (move[1][:-1] or move[1], len(move[1]))):
        numbers, alike = zip(*group, strict=True)
        span = f"{numbers[0]}-{numbers[-1]})" if len(numbers) > 1 else f"{numbers[0]})"
        words = [*map(str, alike[0][:-1]), "/".join(str(action[-1]) for action in alike)]
        entries.append(f"{styled(span, bold=True)} {safe(' '.join(words))}")
    return "  ".join(entries)


def _meant(typed: str, actions: Sequence[Action]) -> Action:
    """A move's number, its words (`attack 1 2`), or nothing at all where there is only one move."""
    if not typed and len(actions) == 1:
        return actions[0]
    words: list[int | str] = [int(word) if word.isdecimal() and len(word) < 9 else word for word in typed.split()]
    match words:
        case [int(number)] if 0 < number <= len(actions):
            return actions[number - 1]
        case [] | [int()]:
            raise IllegalActionError(f"Type a move's number, from 1 to {len(actions)}, or `quit`.")
    return tuple(word for word in words if word != "turn")
