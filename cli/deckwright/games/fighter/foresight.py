"""What the bot can work out about the rest of its turn, from its own view alone."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from deckwright.engine import Action
from deckwright.games.fighter.cards import Card, bracket_of
from deckwright.games.fighter.effects import AERIAL, STRENGTH
from deckwright.games.fighter.stage import MOVEMENTS, spaces_after
from deckwright.games.fighter.state import View
from deckwright.model.values import Number

# Far more than the rulebook's three actions need. They keep the bot quick under any house rules.
_MOST_MOVES, _MOST_POSITIONS = 6, 3000


class Stance(NamedTuple):
    """Where the bot and its opponent stand, and what its next attack has going for it."""

    own: int
    other: int
    in_air: bool
    boost: int

    @property
    def distance(self) -> int:
        return abs(self.own - self.other)


def stance_in(view: View) -> Stance:
    return Stance(view.own.space, view.other.space, view.own.in_air, view.own.boost)


def after_moving(stance: Stance, verb: str, stage_spaces: int) -> Stance:
    return Stance(*spaces_after(MOVEMENTS[verb], 1, stance.own, stance.other, stage_spaces), *stance[2:])


def after_card(stance: Stance, card: Card, in_range: bool, bracket: int, stage_spaces: int) -> Stance:
    if not (card.effects or card.aerial_effects or stance.boost):
        return stance
    own, other, in_air, boost = stance
    boost = 0 if card.strength else boost
    for effect in card.effects_from(in_air):
        if effect.verb == AERIAL:
            in_air = True
        elif effect.verb == STRENGTH:
            boost += 0 if card.strength else effect.amount(bracket)
        elif (movement := MOVEMENTS.get(effect.verb)) and (in_range or not movement.moves_opponent):
            own, other = spaces_after(movement, effect.amount(bracket), own, other, stage_spaces)
    return Stance(own, other, in_air, boost)


class _Position(NamedTuple):
    stance: Stance
    # The opponent's.
    hp: int
    # The numbers of the cards still in hand, the most dangerous first.
    cards: tuple[int, ...]
    actions: Number
    moves: int
    # How many cards the opponent has face down.
    guards: int


class _Line(NamedTuple):
    """A way to a knockout if no trigger is fired. `risk` counts the answers that would spoil it."""

    risk: int
    first: Action


class KnockoutSearch:
    """Tries every order of cards and steps. A face-down card is feared to block, to back away, or both."""

    def __init__(self, view: View) -> None:
        self._view, self._stage = view, view.settings["stage_spaces"]
        bracket = view.bracket(view.other)
        self._most = {
            number: max(card.in_air[bracket:]) if card.strength else _most_boost(card)
            for number, card in enumerate(view.hand, 1)
            if not card.is_trigger
        }
        self._known: dict[_Position, _Line | None] = {}

    def first_move(self) -> Action | None:
        """Of the safest way to win this turn, if there is any. It leaves out a card's choices."""
        view, other = self._view, self._view.other
        if view.own.boost + sum(self._most.values()) < other.hp:
            return None
        stance, cards = stance_in(view), tuple(sorted(self._most, key=self._most.__getitem__, reverse=True))
        cheapest = min([1, *(card.cost for card in view.hand)])
        most_moves = min(_MOST_MOVES, view.actions_left // cheapest) if cheapest else _MOST_MOVES
        # Short lines first, so that no action is wasted.
        line = _safest(
            self._best(_Position(stance, other.hp, cards, view.actions_left, moves, other.triggers_set))
            for moves in range(1, most_moves + 1)
        )
        return line.first if line else None

    def _best(self, at: _Position) -> _Line | None:
        if at.hp <= 0:
            return _Line(0, ())
        if not at.moves or at.stance.boost + sum(map(self._most.__getitem__, at.cards[: at.moves])) < at.hp:
            return None
        if at not in self._known and len(self._known) < _MOST_POSITIONS:
            self._known[at] = None
            plays = (self._by_playing(at, number) for number in at.cards)
            steps = (self._by_stepping(at, verb) for verb in ("forward", "backward"))
            self._known[at] = _safest(chain(plays, steps))
        return self._known.get(at)

    def _by_stepping(self, at: _Position, verb: str) -> _Line | None:
        if at.moves == 1 or at.actions < 1 or (stance := after_moving(at.stance, verb, self._stage)) == at.stance:
            return None
        rest = self._best(_Position(stance, at.hp, at.cards, at.actions - 1, at.moves - 1, at.guards))
        return rest and _Line(rest.risk, (verb,))

    def _by_playing(self, at: _Position, number: int) -> _Line | None:
        card, stance = self._view.hand[number - 1], at.stance
        if card.cost > at.actions:
            return None
        bracket = bracket_of(at.hp, self._view.settings["brackets"])
        in_range = not card.spaces_off(stance.distance, bracket)
        hp = at.hp - (card.damage(bracket, stance.in_air, stance.boost) if in_range else 0)
        if hp > 0 and at.moves == 1:
            return None
        spent = tuple(other for other in at.cards if other != number), at.actions - card.cost, at.moves - 1
        rest = self._best(_Position(after_card(stance, card, in_range, bracket, self._stage), hp, *spent, at.guards))
        if not rest:
            return None
        answered = []
        if at.guards and in_range and card.strength:
            # An opponent who backs away is as good as pushed.
            farther = after_moving(stance, "push", self._stage)
            answered = [(after_card(farther, card, True, bracket, self._stage), hp)]
            if any(version.height for version in card.versions):
                answered += [(each._replace(boost=0), at.hp) for each in (stance, farther)]
        risk = sum(not self._best(_Position(then, left, *spent, at.guards - 1)) for then, left in answered)
        return _Line(rest.risk + risk, ("play", number))


def _safest(lines: Iterable[_Line | None]) -> _Line | None:
    """The first of them, looking no further than one that has no risk."""
    best = None
    for line in filter(None, lines):
        if not line.risk:
            return line
        best = line if best is None or line.risk < best.risk else best
    return best


def _most_boost(card: Card) -> int:
    effects = card.effects + card.aerial_effects
    return sum(max(effect.amounts) for effect in effects if effect.verb == STRENGTH)
