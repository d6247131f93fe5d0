"""What every game's match can do, and what goes into one."""

import random
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from deckwright.model.values import Number

# A verb and then numbers, as a person would type it: ("attack", 1, 2).
Action = tuple[Any, ...]
# Given what its player may see and the legal actions, picks one.
Bot = Callable[[Any, Sequence[Action], random.Random], Action]
# A line of a board: pieces of text, each with the value whose colour it takes.
BoardLine = list[tuple[str, str | None]]


class Piece(NamedTuple):
    """A card, as a match needs it."""

    name: str
    cost: Any
    fields: Mapping[str, Any]
    # Its abilities as its face words them, in one plain line for a board.
    wording: str = ""


@dataclass(frozen=True)
class Side:
    """A player and their deck, with one piece for each copy."""

    name: str
    pieces: tuple[Piece, ...]
    choices: Mapping[str, Any] = field(default_factory=dict)


class Outcome(Enum):
    """Its value is the winning side, in the order that the sides were given."""

    SIDE_0 = 0
    SIDE_1 = 1
    DRAW = None


class IllegalActionError(Exception):
    """Its text says why. The match is as it was."""


class Match(ABC):
    """All chance comes from `seed`. `first` overrides the game's own way of picking who starts."""

    # How long a person has for a turn, in games with a clock.
    turn_seconds: float | None = None

    def __init__(
        self, settings: Mapping[str, Any], sides: Sequence[Side], seed: int | str, first: int | None = None
    ) -> None:
        self.settings = settings
        self.sides = sides
        self.seed = seed
        # For dice, and for each side's shuffles and draws. They are apart so that a change to one deck leaves the
        # other's order and the dice as they were, and two decks can be compared on the same luck.
        self.chance = random.Random(seed)
        self.shuffles = [random.Random(f"{seed}/deck {side}") for side in (0, 1)]
        self.outcome: Outcome | None = None
        self.turns = 0
        # The story so far, as both players may know it: a pattern and what fills it, worded only when read.
        self._events: list[tuple[str, tuple[object, ...]]] = []
        # For each side, by name: how often a card came into play, and the damage that it dealt.
        self.played: list[Counter[str]] = [Counter(), Counter()]
        self.dealt: list[defaultdict[str, Number]] = [defaultdict(int), defaultdict(int)]
        # Who decides next. That is the other player for a moment, in a game with reactions.
        self.player = self.first = self._pick_first() if first is None else first
        self.tell("{} starts.", sides[self.first].name)
        self._set_up()
        self._decide([side for side in (0, 1) if not sides[side].pieces], "{} has no cards.")
        if self.outcome is None:
            self._begin_turn()

    @abstractmethod
    def legal_actions(self) -> list[Action]:
        """Empty only once the match is over."""

    @abstractmethod
    def view(self, player: int) -> Any:
        """A copy of all that this player may see, and of nothing else."""

    @abstractmethod
    def describe(self, action: Action) -> str:
        """A legal action, in words."""

    @abstractmethod
    def _refusal(self, action: Action) -> str | None:
        """Why the action is illegal, or None if it is legal."""

    @abstractmethod
    def _perform(self, action: Action) -> None: ...

    @abstractmethod
    def _set_up(self) -> None: ...

    def _pick_first(self) -> int:
        return self.chance.randrange(2)

    def _begin_turn(self) -> None:
        self.turns += 1

    def apply(self, action: Action) -> None:
        if reason := "The match is over." if self.outcome else self._refusal(action):
            raise IllegalActionError(reason)
        self._perform(action)
        if self.outcome and not any(self.played):
            # Spellcasters and Warframe mark a card as played by crediting it with no damage.
            self.played = [Counter(list(names)) for names in self.dealt]

    def time_out(self) -> None:
        """Called when a person's `turn_seconds` have run out."""
        raise IllegalActionError("This game has no clock.")

    def tell(self, pattern: str, *parts: object) -> None:
        self._events.append((pattern, parts))

    def events(self, start: int = 0) -> list[str]:
        return [pattern.format(*parts) for pattern, parts in self._events[start:]]

    def _pass_turn(self, most_turns: int | None) -> None:
        if most_turns is not None and self.turns >= most_turns:
            self._draw(f"The match is drawn after {self.turns} turns.")
        else:
            self.player = 1 - self.player
            self._begin_turn()

    def _draw(self, reason: str) -> None:
        self.outcome = Outcome.DRAW
        self.tell("{}", reason)

    def _decide(self, losers: Sequence[int], reason: str) -> None:
        """Ends the match if anyone has lost. `reason` has a place for the loser's name."""
        for loser in losers:
            self.tell(reason, self.sides[loser].name)
        if len(losers) == 2:
            self._draw("The match is drawn.")
        elif losers:
            self.outcome = Outcome(1 - losers[0])
            self.tell("{} wins.", self.sides[1 - losers[0]].name)


def random_bot(view: Any, actions: Sequence[Action], chance: random.Random) -> Action:
    return chance.choice(actions)


class ExactOdds(NamedTuple):
    """Of the first side, averaged over who starts. Each is a Fraction where that was quick, else a float."""

    win_rate: Any
    first_player_win_rate: Any
    mean_turns: Any


def _never(piece: Piece) -> bool:
    return False


@dataclass(frozen=True)
class Engine:
    """All that deckwright knows about playing one game."""

    match: type[Match]
    bot: Bot
    board: Callable[[Any], list[BoardLine]]
    # What a ruleset must have for the engine to play it: card fields, and settings with their types.
    fields: tuple[str, ...]
    settings: Mapping[str, Any]
    has_secrets: bool = False
    # Its rulebook has no decks: given none, `play` deals cards as `generate` makes them.
    deals_random_cards: bool = False
    # Its board says what the moves do, so `play` spells them out only as a turn starts.
    lists_moves_once: bool = False
    # The abilities that it carries out, which must be those that the ruleset prints.
    verbs: frozenset[str] = frozenset()
    # True for a card that says what it does only in free text, and so does nothing in a match.
    is_only_text: Callable[[Piece], bool] = _never
    # Given the settings, the two sides, and whether a fraction is wanted.
    exact: Callable[[Mapping[str, Any], Sequence[Side], bool], ExactOdds] | None = None
