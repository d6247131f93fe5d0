"""Cards beside other cards: those that are alike, and the budgets that they keep to."""

from dataclasses import dataclass, field
from typing import Any

from deckwright.load.yaml.flow import flow
from deckwright.model.names import counted, listed
from deckwright.model.values import Number, jsonable, show


@dataclass(frozen=True)
class LikeCard:
    """`differences` say what it has that the card it is compared with has not, such as `attack +1`."""

    card: str
    id: str | None
    cost: Number
    # The cost as people read it, such as `2 blood`.
    written: str
    differences: list[str] = field(default_factory=list)

    def how_it_differs(self) -> str:
        return "; ".join(self.differences) or "the same otherwise"

    def to_json(self) -> dict[str, Any]:
        return {key: jsonable(value) for key, value in vars(self).items() if key != "written"}


@dataclass(frozen=True)
class CardPair:
    first: LikeCard
    # Its `differences` are from the first.
    second: LikeCard

    def to_json(self) -> dict[str, Any]:
        return {"first": self.first.to_json(), "second": self.second.to_json()}


@dataclass(frozen=True)
class Comparison:
    """The nearest cards first. `low` or `high` is None where they set no bound."""

    card: str
    like: list[LikeCard]
    low: Number | None
    high: Number | None
    # What the cards suggest, as a sentence.
    suggestion: str


@dataclass(frozen=True)
class Breach:
    card: str
    id: str | None
    total: Number


@dataclass(frozen=True)
class Budget:
    """`sum`, such as `attack + health`, is `total` on all of `cards` but the `breaches`."""

    sum: str
    total: Number
    # Such as `rarity common`. None if it holds of the whole game.
    group: str | None
    cards: int
    breaches: list[Breach]
    # The same as a rule of a ruleset, and an id for that.
    rule: dict[str, str]
    rule_id: str

    def in_words(self) -> str:
        cards = counted(self.cards, "card") + (f" of {self.group}" if self.group else "")
        share = f"{self.cards - len(self.breaches):,} of the" if self.breaches else "all"
        return f"{self.sum} is {show(self.total)} on {share} {cards}"

    def as_a_rule(self) -> str:
        parts = ", ".join(f"{key}: {_quoted(text)}" for key, text in self.rule.items())
        return f"{flow(self.rule_id)}: {{{parts}}}"

    def breaches_in_words(self) -> str:
        return listed((f"{each.card} ({show(each.total)})" for each in self.breaches), most=10)

    def to_json(self) -> dict[str, Any]:
        breaches = [vars(each) for each in self.breaches]
        return {key: jsonable(value) for key, value in (vars(self) | {"breaches": breaches}).items()}


def _quoted(formula: str) -> str:
    """Single quotes spare a formula's own double ones their backslashes."""
    return "'" + formula.replace("'", "''") + "'" if '"' in formula and formula.isprintable() else flow(formula)
