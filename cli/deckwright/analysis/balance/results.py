"""What `balance` finds out. Effects are changes in the chance to win, as fractions of 1."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from deckwright.model.finding import Finding
from deckwright.model.values import Number, jsonable

if TYPE_CHECKING:
    from deckwright.analysis.balance.effects import Effect


class Suggestion(NamedTuple):
    cost: Number | None
    advice: str
    checked_cost: Number | None = None
    checked: "Effect | None" = None


@dataclass(frozen=True)
class CostCheck:
    """A card's effect at another cost, beside the fair cards, on seeds that had no part in picking that cost."""

    cost: Number
    effect: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class CardEffect:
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
        return self.verdict in ("strong", "weak")

    def to_json(self) -> dict[str, Any]:
        return {
            key: jsonable(value) for key, value in (vars(self) | {"check": self.check and vars(self.check)}).items()
        }


@dataclass(frozen=True)
class FieldEffect:
    """Of one card with that value or, if `is_choice`, of a whole deck's choice."""

    field: str
    value: Any
    effect: float
    interval: tuple[float, float]
    verdict: str
    is_choice: bool


@dataclass(frozen=True)
class GoingFirst:
    """How far above a half the starter's chance is, with a draw as half a win."""

    effect: float
    interval: tuple[float, float]
    verdict: str


@dataclass(frozen=True)
class BalanceReport:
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

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "cards": [card.to_json() for card in self.cards],
            "fields": [jsonable(vars(each)) for each in self.fields],
            "going_first": jsonable(self.going_first and vars(self.going_first)),
            "findings": [finding.to_json() for finding in self.findings],
        }


def in_points(effect: float) -> str:
    """In percentage points, with a sign."""
    return f"{round(100 * effect, 1) + 0.0:+.1f}"


def interval_in_points(interval: tuple[float, float]) -> str:
    return " to ".join(map(in_points, interval))
