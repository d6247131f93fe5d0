"""What every game's match can do, and what goes into one."""

import copy
import math
import random
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from operator import attrgetter
from typing import Any, NamedTuple, Self

from deckwright.model.names import listed
from deckwright.model.ruleset import MAIN
from deckwright.model.values import Number

# A verb and then numbers, as a person would type it: ("attack", 1, 2).
Action = tuple[Any, ...]
# Given what its player may see and the legal actions, picks one.
Bot = Callable[[Any, Sequence[Action], random.Random], Action]
# Picks a move in a match that the search has imagined, where nothing is secret.
QuickBot = Callable[[Any, Sequence[Action], random.Random], Action]
# A line of a board: pieces of text, each with the value whose colour it takes.
BoardLine = list[tuple[str, str | None]]


class Piece(NamedTuple):
    """A card, as a match needs it."""

    name: str
    cost: Any
    fields: Mapping[str, Any]
    # Its abilities as its face words them, in one plain line for a board.
    wording: str = ""
    # For a `CardGame`: the ruleset's `values`, and the names of the fields that hold its rules text.
    values: tuple[tuple[str, Any], ...] = ()
    text_fields: tuple[str, ...] = ()


@dataclass(frozen=True)
class Side:
    """A player and their deck, with one piece for each copy. `pieces` is the main section, and `sections` the rest."""

    name: str
    pieces: tuple[Piece, ...]
    choices: Mapping[str, Any] = field(default_factory=dict)
    sections: Mapping[str, tuple[Piece, ...]] = field(default_factory=dict)
    # Every field that a card of this game may have.
    field_names: tuple[str, ...] = ()
    # The sections that exist once, for everybody. All sides of a match have the same cards in them.
    shared: tuple[str, ...] = ()
    # Every card that a `CardGame` may `make`, by name.
    sheet: Mapping[str, Piece] = field(default_factory=dict)
    # For a board: by choice, the abilities that it gives, as they are printed.
    wordings: Mapping[str, str] = field(default_factory=dict)

    def section(self, name: str) -> tuple[Piece, ...]:
        return self.pieces if name == MAIN else self.sections[name]


class Outcome(Enum):
    """Where one side wins, its value is that side, in the order that the sides were given."""

    SIDE_0 = 0
    SIDE_1 = 1
    SIDE_2 = 2
    SIDE_3 = 3
    SIDE_4 = 4
    SIDE_5 = 5
    DRAW = None
    SHARED = "shared"
    NOBODY = "nobody"


class IllegalActionError(Exception):
    """Its text says why. The match is as it was."""


class Match(ABC):
    """All chance comes from `seed`. `first` overrides the game's own way of picking who starts."""

    # How long a person has for a turn, in games with a clock.
    turn_seconds: float | None = None
    # A match that is still going after so many moves is stopped, as a draw.
    most_moves = 50_000
    # The search asks for `prospects` once so many more turns have begun.
    horizon = 2
    # An engine's own names may be anything, so what is not promised to it has a long one with an underscore.
    _sides_out: frozenset[int] = frozenset()
    _sides_sharing_the_win: tuple[int, ...] = ()

    def __init__(
        self, settings: Mapping[str, Any], sides: Sequence[Side], seed: int | str, first: int | None = None
    ) -> None:
        self.settings = settings
        self.sides = sides
        self.seed = seed
        # For dice, and for each side's shuffles and draws. They are apart so that a change to one deck leaves the
        # other's order and the dice as they were, and two decks can be compared on the same luck.
        self.chance = random.Random(seed)
        self.shuffles = [random.Random(f"{seed}/deck {side}") for side in range(len(sides))]
        self.outcome: Outcome | None = None
        self.turns = 0
        self.history: list[Action] = []
        # If it has been resampled, how many of those moves were made before.
        self._real_moves: int | None = None
        # True if it was stopped at `most_moves`.
        self.is_endless = False
        # The story so far, as every player may know it: a pattern and what fills it, worded only when read.
        self.story: list[tuple[str, tuple[object, ...]]] = []
        # For each side, by name: how often a card came into play, and the damage that it dealt.
        self.played: list[Counter[str]] = [Counter() for _ in sides]
        self.dealt: list[defaultdict[str, Number]] = [defaultdict(int) for _ in sides]
        # Who decides next. That is another player for a moment, in a game with reactions.
        self.player = self.first = self.pick_first() if first is None else first
        self.tell("{} starts.", sides[self.first].name)
        self._lay_out()
        self.decide([at for at, side in enumerate(sides) if not side.pieces and not side.shared], "{} has no cards.")
        if self.outcome is None:
            self.begin_turn()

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
    def refusal(self, action: Action) -> str | None:
        """Why the action is illegal, or None if it is legal."""

    @abstractmethod
    def perform(self, action: Action) -> None: ...

    @abstractmethod
    def set_up(self) -> None: ...

    def _lay_out(self) -> None:
        self.set_up()

    def pick_first(self) -> int:
        return self.chance.randrange(len(self.sides))

    def begin_turn(self) -> None:
        self.turns += 1

    def apply(self, action: Action) -> None:
        if reason := "The match is over." if self.outcome else self.refusal(action):
            raise IllegalActionError(reason)
        self.advance(action)

    def advance(self, action: Action) -> None:
        """`apply`, for an action that is known to be legal."""
        self.history.append(action)
        self.perform(action)
        if len(self.history) >= self.most_moves and not self.outcome:
            self.is_endless = True
            self.end_in_draw(f"The match is stopped after {len(self.history):,} moves, and drawn.")

    def clone(self) -> Self:
        """A match that goes on just as this one would, with the same luck, and never affects it."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.chance, *twin.shuffles = map(_same_luck, (self.chance, *self.shuffles))
        twin.story, twin.history = self.story[:], self.history[:]
        twin.played = [each.copy() for each in self.played]
        twin.dealt = [each.copy() for each in self.dealt]
        twin.copy_state(self)
        return twin

    def copy_state(self, original: Self) -> None:
        """Gives a new clone its own copy of all that a move can change. An engine may know a quicker way."""
        state = {name: value for name, value in vars(self).items() if name not in _KEPT_BY_EVERY_MATCH}
        pieces = [piece for side in self.sides for each in (side.pieces, *side.sections.values()) for piece in each]
        copies: dict[int, object] = {id(each): each for each in pieces} | {id(original): self}
        copies |= {id(vars(original)[name]): vars(self)[name] for name in _KEPT_BY_EVERY_MATCH}
        vars(self).update(copy.deepcopy(state, copies))

    def resample(self, player: int, chance: random.Random) -> Self:
        """Deals again all that this player cannot see, and the luck to come. The player's view stays as it is.

        The result depends on `chance` and on what the player knows, which includes what is in every deck.
        """
        for stream in (self.chance, *self.shuffles):
            stream.seed(chance.getrandbits(64))
        self._real_moves = len(self.history)
        self.deal_again(player, chance)
        return self

    def deal_again(self, player: int, chance: random.Random) -> None:  # noqa: B027
        """The part of `resample` that moves cards. `redeal` does most of it."""

    def prospects(self, player: int) -> float | None:
        """A rough chance that this player wins, as a turn begins. Without one, the search plays to the end."""
        return None

    def time_out(self) -> None:
        """Called when a person's `turn_seconds` have run out."""
        raise IllegalActionError("This game has no clock.")

    def tell(self, pattern: str, *parts: object) -> None:
        self.story.append((pattern, parts))

    def events(self, start: int = 0) -> list[str]:
        return [pattern.format(*parts) if parts else pattern for pattern, parts in self.story[start:]]

    def pass_turn(self, most_turns: int | None) -> None:
        if most_turns is not None and self.turns >= most_turns:
            self.end_in_draw(f"The match is drawn after {self.turns} turns.")
        else:
            self.player = self._side_after(self.player)
            self.begin_turn()

    def _side_after(self, side: int) -> int:
        side = (side + 1) % len(self.sides)
        return self._side_after(side) if side in self._sides_out else side

    def end_in_draw(self, reason: str) -> None:
        self.outcome = Outcome.DRAW
        self.tell("{}", reason)

    def decide(self, losers: Sequence[int], reason: str) -> None:
        """Ends the match if anyone has lost. `reason` has a place for the loser's name."""
        for loser in losers:
            self.tell(reason, self.sides[loser].name)
        if not losers:
            return
        rest = [side for side in range(len(self.sides)) if side not in losers and side not in self._sides_out]
        if rest or len(self.sides) == 1:
            self._end_with_winners(rest)
        else:
            self.end_in_draw("The match is drawn.")

    def _end_with_winners(self, winners: Sequence[int]) -> None:
        names = [self.sides[winner].name for winner in winners]
        if len(winners) > 1:
            self.outcome, self._sides_sharing_the_win = Outcome.SHARED, tuple(winners)
            self.tell("{} win.", listed(names))
        else:
            self.outcome = Outcome(winners[0]) if winners else Outcome.NOBODY
            self.tell("{} wins.", names[0] if names else "Nobody")


def winners_of(match: Match) -> tuple[int, ...]:
    """The sides that have won. In a draw there are none."""
    winner = match.outcome and match.outcome.value
    return (winner,) if isinstance(winner, int) else match._sides_sharing_the_win


def shares_of(match: Match) -> list[float]:
    """Each side's part of the win."""
    winners = winners_of(match)
    return [1 / len(winners) if side in winners else 0.0 for side in range(len(match.sides))]


_NAME = attrgetter("name")
_KEPT_BY_EVERY_MATCH = frozenset({"settings", "sides", "chance", "shuffles", "story", "history", "played", "dealt"})


def _same_luck(stream: random.Random) -> random.Random:
    # Not `copy.copy`, which first seeds the copy from the system.
    twin = type(stream).__new__(type(stream))
    vars(twin).update(vars(stream))
    twin.setstate(stream.getstate())
    return twin


def redeal(chance: random.Random, *piles: list[Any], key: Callable[[Any], Any] = _NAME) -> None:
    """Shuffles the piles into one another, each keeping its size. How they lay before is forgotten."""
    cards = sorted([card for pile in piles for card in pile], key=key)
    chance.shuffle(cards)
    for pile in piles:
        pile[:], cards = cards[: len(pile)], cards[len(pile) :]


def odds(lead: float) -> float:
    """A chance of winning, for `prospects`: a lead of 0 is 50%, of 1 is 73%, and of 2 is 88%."""
    return (1 + math.tanh(lead / 2)) / 2


def random_bot(view: Any, actions: Sequence[Action], chance: random.Random) -> Action:
    return chance.choice(actions)


class MatchBot(ABC):
    """A bot that needs more than a view. It is trusted not to look at what its player cannot see."""

    @abstractmethod
    def move(self, match: Any, actions: Sequence[Action], chance: random.Random) -> Action: ...


def ask(bot: Bot | MatchBot, match: Match, actions: Sequence[Action], chance: random.Random) -> Action:
    if len(actions) == 1:
        return actions[0]
    if isinstance(bot, MatchBot):
        return bot.move(match, actions, chance)
    return bot(None if bot is random_bot else match.view(match.player), actions, chance)


class ExactOdds(NamedTuple):
    """Of the first side, averaged over who starts. Each is a Fraction where that was quick, else a float."""

    win_rate: Any
    first_player_win_rate: Any
    mean_turns: Any


def _never(piece: Piece) -> bool:
    return False


def _no_clauses(piece: Piece) -> list[str]:
    return []


@dataclass(frozen=True)
class Engine:
    """All that deckwright knows about playing one game."""

    match: type[Match]
    bot: Bot | MatchBot
    board: Callable[[Any], list[BoardLine]]
    # What a ruleset must have for the engine to play it: card fields, and settings with their types.
    fields: tuple[str, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    # Settings that a ruleset may give other values, but that it plays only with these. `upgrade` sets them.
    fixed_settings: Mapping[str, Any] = field(default_factory=dict)
    has_secrets: bool = False
    # Plays the search's play-outs in place of `bot`, from the match itself, which spares making views.
    quick_bot: QuickBot | None = None
    # Its rulebook has no decks: given none, `play` deals cards as `generate` makes them.
    deals_random_cards: bool = False
    # Its board says what the moves do, so `play` spells them out only as a turn starts.
    lists_moves_once: bool = False
    # The abilities that it carries out, which must be those that the ruleset prints.
    verbs: frozenset[str] = frozenset()
    # True for a card that says what it does only in free text, and so does nothing in a match.
    is_only_text: Callable[[Piece], bool] = _never
    # The clauses of a card's rules text that nothing in the engine acts on.
    unhandled: Callable[[Piece], list[str]] = _no_clauses
    # The numbers of seats that it can play.
    seats: Sequence[int] = (2,)
    # For a game with a market: its bot, given who decides what to buy, and the designer's own plans for that.
    buying_bot: Callable[..., MatchBot] | None = None
    plans: Any = None
    # Whether it asks for cards that are in no deck, so that a side needs the whole sheet.
    makes_cards: bool = False
    # Given the settings, the two sides, and whether a fraction is wanted.
    exact: Callable[[Mapping[str, Any], Sequence[Side], bool], ExactOdds] | None = None
    # The ruleset that `games --engine-file` checks it with, from its own file's folder.
    game: str | None = None
