"""A card as it resolves: whose it is, and the board that its numbers and targets are read from."""

from collections.abc import Iterable
from dataclasses import dataclass

from deckwright.games.spellcasters.arena import Arena
from deckwright.games.spellcasters.cards import Effect, Holdings, extra_damage, extra_targets
from deckwright.games.spellcasters.state import Body, Player, Purpose, Steps
from deckwright.games.spellcasters.targeting import PICKED, pick, reach
from deckwright.play.match import Piece


@dataclass
class PhaseStart:
    """The board as a Resource phase began. `corpses` goes down as they are raised."""

    holdings: Holdings
    bodies: list[list[Body]]
    corpses: int


@dataclass(slots=True)
class Casting:
    """`ember` is what its owner held before paying. Without a `start`, the board is read as it is now."""

    arena: Arena
    side: int
    card: Piece
    ember: int
    start: PhaseStart | None = None
    # Set by a sacrifice that could not be made.
    is_stopped: bool = False

    @property
    def owner(self) -> Player:
        return self.arena.players[self.side]

    @property
    def opponent(self) -> Player:
        return self.arena.players[1 - self.side]

    def holdings(self) -> Holdings:
        return self.start.holdings if self.start else self.owner.holdings(self.opponent)

    def amount(self, effect: Effect) -> int:
        amount: int = effect["amount"]
        return amount * self.holdings()[effect["per"]] if effect.get("per") else amount

    def damage(self, effect: Effect) -> int:
        amount = self.amount(effect)
        return amount and amount + extra_damage(self.card, self.ember, self.arena.settings)

    def within(self, target: str) -> list[Body]:
        if self.start:
            bodies = reach(target, self.start.bodies[self.side], self.start.bodies[1 - self.side])
        else:
            bodies = reach(target, self.owner.bodies(), self.opponent.bodies())
        return [body for body in bodies if body.health]

    def targets(self, effect: Effect, amount: int = 0) -> Steps[Iterable[Body]]:
        """All are picked before any is touched."""
        bodies = self.within(effect["target"])
        if effect["target"] not in PICKED:
            return self.arena.counted(bodies)
        picked: list[Body] = []
        purpose, what = Purpose(self.card.name, effect, amount), f"{effect['do']} {amount or ''}".strip()
        for extra in range(1 + extra_targets(self.card, self.ember, self.arena.settings)):
            prompt = f"Pick {'another' if extra else 'a'} target for {self.card.name} ({what})"
            body = yield from pick(self.arena, self.side, "target", bodies, prompt, purpose, optional=extra > 0)
            if body is None:
                break
            bodies.remove(body)
            picked.append(body)
        return self.arena.counted(picked)
