"""The whole state of a match as plain data, and the changes to it that phases and effects are made of."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from deckwright.games.spellcasters.cards import UNSEEN, Card, Effect, Settings
from deckwright.games.spellcasters.state import Body, Boon, Casting, PhaseStart, Player, Question
from deckwright.model.values import Number

# What an effect's `if` and `per` may count.
HOLDINGS = ("ember", "mana", "hp", "hand", "structures", "minion", "minions", "dead-minion", "dead-minions", "burning")


class TurnCutShortError(Exception):
    """Someone has lost, or the turn has had all the effects that it may."""


@dataclass(slots=True)
class Arena:
    settings: Settings
    players: list[Player]
    # The two players, and every minion and structure that still stands.
    bodies: dict[int, Body]
    # These three are the match's own. A copy keeps no record of cards.
    events: list[tuple[str, tuple[object, ...]]] = field(compare=False, repr=False)
    dealt: Sequence[defaultdict[str, Number]] = field(compare=False, repr=False)
    played: Sequence[Counter[str]] = field(compare=False, repr=False)
    next_id: int = 2
    active: int = 0
    phase: str = "Resource"
    effects_left: int = 0
    commands_left: int = 0
    have_attacked: tuple[int, ...] = ()
    # None once the turn is over.
    question: Question | None = None
    # What follows the question, in this order: cards, each with the effects that it has left; the boons of a Resource
    # phase; death effects, each with its side; and the cards whose time is up.
    resolving: tuple[tuple[Casting, tuple[Effect, ...]], ...] = ()
    boons: tuple[Boon, ...] = ()
    dying: tuple[tuple[int, Card], ...] = ()
    ending: tuple[Card, ...] = ()
    # Set while the effects of a Resource phase happen as one event.
    start: PhaseStart | None = None
    # Each loser and why, with a place for their name.
    losses: tuple[tuple[int, str], ...] = ()

    def copy(self, seen_by: int | None = None) -> "Arena":
        """Without the story so far and, if it is for one player's eyes, with UNSEEN for the cards hidden from them."""
        first, second = self.players
        if seen_by is None:
            players = [first.holding(first.hand[:], first.deck[:]), second.holding(second.hand[:], second.deck[:])]
        else:
            players = [
                first.holding([UNSEEN] * len(first.hand) if seen_by else first.hand[:], [UNSEEN] * len(first.deck)),
                second.holding(second.hand[:] if seen_by else [UNSEEN] * len(second.hand), [UNSEEN] * len(second.deck)),
            ]
        question = self.question
        return Arena(
            self.settings,
            players,
            self.bodies.copy(),
            [],
            (),
            (),
            self.next_id,
            self.active,
            self.phase,
            self.effects_left,
            self.commands_left,
            self.have_attacked,
            question if question and (seen_by is None or seen_by == question.side) else None,
            self.resolving,
            self.boons,
            self.dying,
            self.ending,
            self.start,
            self.losses,
        )

    def tell(self, pattern: str, *parts: object) -> None:
        self.events.append((pattern, parts))

    def held(self, side: int, name: str) -> int:
        """One of HOLDINGS. Throughout the effects of a Resource phase, it is as the phase began."""
        if self.start:
            return dict(self.start.holdings).get(name, 0)
        player = self.players[side]
        match name:
            case "hand":
                return len(player.hand)
            case "ember":
                return player.ember
            case "minion" | "minions":
                return len(player.minions)
            case "dead-minion" | "dead-minions":
                return player.dead_minions
            case "burning":
                return len([body for body in self.bodies.values() if body.fires and body.side != side])
        return {"mana": player.mana, "hp": self.bodies[side].health, "structures": len(player.structures)}.get(name, 0)

    def count_effect(self) -> None:
        if not self.effects_left:
            raise TurnCutShortError
        self.effects_left -= 1

    def stop_if_lost(self) -> None:
        if self.losses and not self.start:
            raise TurnCutShortError

    def lose(self, side: int, reason: str) -> None:
        if side not in dict(self.losses):
            self.losses += ((side, reason),)

    def draw(self, side: int, count: int) -> None:
        player = self.players[side]
        if count > len(player.deck):
            self.lose(side, "{} must draw from an empty deck.")
            count = len(player.deck)
        for _ in range(count):
            player.hand.append(player.deck.pop())

    def gain_ember(self, side: int, amount: int, source: str) -> None:
        player, most = self.players[side], self.settings["max_ember"]
        if player.ember >= most:
            self.tell("{} gives no Ember: {} has the most allowed.", source, player.name)
            return
        player.ember = min(player.ember + amount, most)
        self.tell("{} gives {} {} Ember, making {}.", source, player.name, amount, player.ember)

    def add(self, body: Body) -> None:
        """Its id is `next_id`."""
        owner = self.players[body.side]
        self.bodies[body.id] = body
        self.next_id += 1
        if body.kind == "minion":
            owner.minions += (body.id,)
        else:
            owner.structures += (body.id,)

    def wound(self, body: Body, amount: int, side: int, source: str, pattern: str, by: str) -> int:
        """Returns the health really lost, which is credited to the card `source` of `side` if an enemy lost it."""
        lost = amount if amount < body.health else body.health
        if body.side != side:
            self.dealt[side][source] += lost
        self.events.append((pattern, (by, body.name, amount, body.health - lost)))
        self.lose_health(body, lost)
        return lost

    def lose_health(self, body: Body, amount: int) -> None:
        if amount < body.health:
            self.bodies[body.id] = body.with_health(body.health - amount)
        elif body.kind == "player":
            self.bodies[body.id] = body.with_health(0)
            self.lose(body.side, "{} has no HP left.")
        else:
            self.destroy(body)

    def destroy(self, body: Body, how: str = "destroyed") -> None:
        owner = self.players[body.side]
        del self.bodies[body.id]
        if body.kind == "minion":
            owner.minions = without(owner.minions, body.id)
            owner.dead_minions += body.leaves_corpse
        else:
            owner.structures = without(owner.structures, body.id)
        self.tell("{} is {}.", body.name, how)
        if body.card and body.card.on_death:
            self.dying += ((body.side, body.card),)

    def grant(self, boon: Boon) -> None:
        if self.start:
            self.boons += (boon,)
            return
        body = self.bodies.get(boon.body)
        if not body or not body.health:
            self.tell("{} comes too late: its target has fallen.", boon.source)
        elif not boon.healing:
            health, full_health = body.health + boon.health, body.full_health + boon.health
            self.bodies[body.id] = body._replace(
                health=health, full_health=full_health, attack=body.attack + boon.attack
            )
            self.tell("{} makes {} {}/{}.", boon.source, body.name, body.attack + boon.attack, health)
        elif gained := min(boon.healing, body.full_health - body.health):
            self.bodies[body.id] = body.with_health(body.health + gained)
            self.tell("{} heals {} by {}, to {}.", boon.source, body.name, gained, body.health + gained)
        else:
            self.tell("{} heals nothing: {} is at full health.", boon.source, body.name)

    def end_simultaneous(self) -> None:
        boons, self.boons, self.start = self.boons, (), None
        for boon in boons:
            self.grant(boon)


def without(ids: tuple[int, ...], gone: int) -> tuple[int, ...]:
    index = ids.index(gone)
    return ids[:index] + ids[index + 1 :]


@dataclass(slots=True)
class View:
    """A copy of what one player may see. Its `arena` has a question only if that is for them."""

    side: int
    arena: Arena
