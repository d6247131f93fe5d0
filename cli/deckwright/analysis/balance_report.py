"""What `balance` finds out. Effects are changes in the chance to win, as fractions of 1."""

from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Any, NamedTuple

from deckwright.model.finding import Finding
from deckwright.model.values import Number, Report, show

_Z_95 = NormalDist().inv_cdf(0.975)
ACCUSED = ("strong", "weak")


class Effect(NamedTuple):
    value: float
    error: float

    @property
    def interval(self) -> tuple[float, float]:
        return max(-1.0, self.value - _Z_95 * self.error), min(1.0, self.value + _Z_95 * self.error)

    @property
    def reach(self) -> float:
        """Half the width of the interval."""
        return _Z_95 * self.error


@dataclass(frozen=True)
class CostCheck(Report):
    """A card's effect at another cost, beside the fair cards, on seeds that had no part in picking that cost."""

    cost: Number
    effect: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class CardEffect(Report):
    """`advice` says what to do about a strong or weak card, or why a card is unknown."""

    card: str
    id: str | None
    cost: Number | str | None
    effect: float | None
    interval: tuple[float, float] | None
    verdict: str
    suggested_cost: Number | None = None
    advice: str | None = None
    check: CostCheck | None = None

    @property
    def is_accused(self) -> bool:
        return self.verdict in ACCUSED


@dataclass(frozen=True)
class FieldEffect(Report):
    """Of one card with that value or, if `is_choice`, of a whole deck's choice."""

    field: str
    value: Any
    effect: float
    interval: tuple[float, float]
    verdict: str
    is_choice: bool


@dataclass(frozen=True)
class GoingFirst(Report):
    """How far above a half the starter's chance is, with two seats. It is the effect of seat 1."""

    effect: float
    interval: tuple[float, float]
    verdict: str


@dataclass(frozen=True)
class SeatEffect(Report):
    """How far the seat's chance is above that of the average seat. Seat 1 starts."""

    seat: int
    win_rate: float
    effect: float
    interval: tuple[float, float]
    verdict: str


class OtherEffect(NamedTuple):
    label: str
    effect: float
    interval: tuple[float, float]
    verdict: str


_MEANINGS = {
    "decks": "An effect is the points of win chance that one copy adds, in place of an average card.",
    "deals": "An effect is the points of win chance that getting the card adds, in place of an average one.",
    "market": "An effect is the points of win chance that buying one copy gains, beyond what its price usually does.",
}


@dataclass(frozen=True)
class BalanceReport(Report):
    """Cards go from the strongest to the weakest. `games` measured them, and `search_games` went into their costs."""

    cards: list[CardEffect] = field(default_factory=list)
    fields: list[FieldEffect] = field(default_factory=list)
    first_player_win_rate: float | None = None
    going_first: GoingFirst | None = None
    games: int = 0
    search_games: int = 0
    seed: int | None = None
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Empty where all win or lose together.
    seats: list[SeatEffect] = field(default_factory=list)
    # What was left to chance: "decks", "deals", "market", or the last two.
    methods: list[str] = field(default_factory=list)

    def meaning(self) -> str:
        if len(self.methods) > 1:
            return (
                f"{_MEANINGS['deals']} For a card that is bought, it is the gain beyond what its price usually gains."
            )
        return _MEANINGS[self.methods[0]]

    def beyond_cards(self) -> list[OtherEffect]:
        """The seats, and the kinds and choices that are out of line, since a game may have dozens. The largest lead."""
        lines = [
            OtherEffect(
                f"a {'deck' if each.is_choice else 'card'} with {each.field} {show(each.value)}",
                each.effect,
                each.interval,
                each.verdict,
            )
            for each in self.fields
            if each.verdict in ACCUSED
        ]
        is_duel = len(self.seats) == 2
        for each in self.seats[: 1 if is_duel else None]:
            lines.append(
                OtherEffect("going first" if is_duel else f"seat {each.seat}", each.effect, each.interval, each.verdict)
            )
        return sorted(lines, key=lambda line: -abs(line.effect) * (line.verdict in ACCUSED))

    @property
    def cards_lead(self) -> bool:
        """Whether no finding beyond the cards is larger than the largest among them."""
        largest = max((abs(card.effect or 0) for card in self.cards if card.is_accused), default=0)
        return all(abs(line.effect) <= largest for line in self.beyond_cards() if line.verdict in ACCUSED)


def in_points(effect: float) -> str:
    """In percentage points, with a sign."""
    return f"{round(100 * effect, 1) + 0.0:+.1f}"


def interval_in_points(interval: tuple[float, float]) -> str:
    return " to ".join(map(in_points, interval))
