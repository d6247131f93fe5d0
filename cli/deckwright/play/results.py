"""What a simulation finds out."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from deckwright.model.finding import Finding
from deckwright.model.values import Report

_Z_95 = 1.959963984540054


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    """The 95% interval, which unlike the usual one stays sensible near 0 and 1."""
    square = _Z_95**2
    middle = (wins + square / 2) / (games + square)
    reach = _Z_95 * math.sqrt(wins * max(0, games - wins) / games + square / 4) / (games + square)
    return (middle - reach if wins else 0.0), (middle + reach if wins < games else 1.0)


@dataclass(frozen=True)
class Matchup(Report):
    """`win_rate` is the first deck's wins over all games. With exact odds, `games` is 0."""

    decks: tuple[str, str]
    names: tuple[str, str]
    games: int
    wins: tuple[int, int]
    draws: int
    win_rate: float
    interval: tuple[float, float]
    first_player_win_rate: float
    mean_turns: float
    exact: Fraction | None = None
    # How many matches took each number of turns.
    lengths: dict[int, int] = field(default_factory=dict)
    # The winning deck of each match in turn, or None for a draw. Match N of a seed has the same luck in every run.
    winners: tuple[int | None, ...] = field(default=(), repr=False)

    @property
    def rival_win_rate(self) -> float:
        return self.wins[1] / self.games if self.games else 1 - self.win_rate

    def to_json(self) -> dict[str, Any]:
        lengths = [{"turns": turns, "count": count} for turns, count in self.lengths.items()]
        exact = None if self.exact is None else f"{self.exact.numerator}/{self.exact.denominator}"
        return super().to_json() | {"exact": exact, "lengths": lengths}


@dataclass(frozen=True)
class CardRecord(Report):
    """Over the matches in which the card came into play; None if there were none."""

    deck: str
    card: str
    played: int
    win_rate: float | None
    mean_damage: float | None


@dataclass(frozen=True)
class SeatRecord(Report):
    """Seat 1 starts. In these three, a shared win is divided."""

    seat: int
    win_rate: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class BotRecord(Report):
    bot: str
    win_rate: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class DeckRecord(Report):
    deck: str
    win_rate: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class SimulationReport(Report):
    """`matches` has each pairing of two seats. Of the `games`, some are `draws`, `shared_wins`, or `losses` for all."""

    matches: list[Matchup] = field(default_factory=list)
    cards: list[CardRecord] = field(default_factory=list)
    seed: int | None = None
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    seats: list[SeatRecord] = field(default_factory=list)
    bots: list[BotRecord] = field(default_factory=list)
    decks: list[DeckRecord] = field(default_factory=list)
    games: int = 0
    draws: int = 0
    shared_wins: int = 0
    losses: int = 0
    mean_turns: float | None = None

    def standings(self) -> list[tuple[str, float, tuple[float, float]]]:
        """Each seat, and each bot and deck where they differ, with a label."""
        rows = [(f"seat {each.seat}", each.win_rate, each.interval) for each in self.seats]
        rows += [(each.bot, each.win_rate, each.interval) for each in self.bots if len(self.bots) > 1]
        return rows + [(each.deck, each.win_rate, each.interval) for each in self.decks if len(self.decks) > 1]

    def endings(self) -> str:
        """How the matches went, in words."""
        counts = {"are drawn": self.draws, "are won together": self.shared_wins, "are won by nobody": self.losses}
        shares = "".join(f" {count / self.games:.1%} {words}." for words, count in counts.items() if count)
        return f"A match lasts {self.mean_turns:.1f} turns on average.{shares}"

    @property
    def is_by_pairs(self) -> bool:
        """Whether `matches` tell it best: two rivals at a time, who differ in deck or bot."""
        is_cooperative = self.losses and self.losses + self.shared_wins + self.draws == self.games
        return bool(self.matches) and not is_cooperative and (len(self.decks) != 1 or len(self.bots) > 1)

    def grid(self) -> dict[str, dict[str, float]]:
        """Each deck's win rate against each other deck, by name."""
        rates: dict[str, dict[str, float]] = {}
        for match in self.matches:
            one, other = match.names
            rates.setdefault(one, {})[other] = match.win_rate
            rates.setdefault(other, {})[one] = match.rival_win_rate
        return rates
