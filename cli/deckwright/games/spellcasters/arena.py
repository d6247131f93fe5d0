"""The two boards, and the changes to them that phases and effects are made of."""

from collections import deque
from collections.abc import Callable, Iterable

from deckwright.games.spellcasters.state import Body, Player
from deckwright.play.match import Match, Piece


class TurnCutShortError(Exception):
    """Someone has lost, or the turn has had all the effects that it may."""


class Arena:
    def __init__(self, match: Match) -> None:
        self.settings, self.tell, self.dealt = match.settings, match.tell, match.dealt
        self.players: list[Player] = []
        for index, side in enumerate(match.sides):
            mage_class, deck = side.choices["class"], list(side.pieces)
            hp = self.settings["classes"][mage_class]["hp"]
            match.chance.shuffle(deck)
            self.players.append(Player(Body(index, "player", side.name, hp, hp), mage_class, deck))
        self.active = match.first
        self.phase = "Resource"
        self.effects_left = 0
        self.have_attacked: set[Body] = set()
        # For each side, the cards whose death effects are waiting.
        self.dying: list[deque[Piece]] = [deque(), deque()]
        # Why each loser lost, with a place for their name.
        self.losses: dict[int, str] = {}
        # While effects happen at once, the healing and strengthening that wait for all the damage.
        self._boons: list[Callable[[], None]] | None = None

    def begin_turn(self, side: int) -> None:
        self.active, self.effects_left = side, self.settings["max_effects_per_turn"]
        self.dying = [deque(), deque()]

    def begin_phase(self, phase: str) -> None:
        self.phase = phase
        self.have_attacked.clear()

    def count_effect(self) -> None:
        if not self.effects_left:
            raise TurnCutShortError
        self.effects_left -= 1

    def counted(self, targets: Iterable[Body]) -> Iterable[Body]:
        """Those still standing. Each after the first is one more effect, so that a vast board cannot stall a turn."""
        for index, body in enumerate(body for body in targets if body.health > 0):
            if index:
                self.count_effect()
            yield body

    def stop_if_lost(self) -> None:
        if self.losses and self._boons is None:
            raise TurnCutShortError

    def begin_simultaneous(self) -> None:
        self._boons = []

    def end_simultaneous(self) -> None:
        boons, self._boons = self._boons or [], None
        for boon in boons:
            boon()

    def draw(self, side: int, count: int) -> None:
        player = self.players[side]
        if count > len(player.deck):
            self.losses.setdefault(side, "{} must draw from an empty deck.")
        for _ in range(min(count, len(player.deck))):
            player.add_to_hand(player.deck.pop())

    def gain_ember(self, side: int, amount: int, source: str) -> None:
        player = self.players[side]
        player.ember = min(player.ember + amount, self.settings["max_ember"])
        self.tell("{} gives {} {} Ember, making {}.", source, player.body.name, amount, player.ember)

    def wound(self, body: Body, amount: int, side: int, source: str, attacker: str = "") -> int:
        """Returns the health really lost, which is credited to the card `source` of `side` if an enemy lost it."""
        lost = min(amount, body.health)
        if body.side != side:
            self.dealt[side][source] += lost
        pattern = "{} attacks {} for {}, leaving {}." if attacker else "{} hits {} for {}, leaving {}."
        self.tell(pattern, attacker or source, body.name, amount, body.health - lost)
        self.lose_health(body, lost)
        return lost

    def lose_health(self, body: Body, amount: int) -> None:
        if amount < body.health:
            body.health -= amount
        elif body.kind == "player":
            body.health = 0
            self.losses.setdefault(body.side, "{} has no HP left.")
        elif body.health:
            self.destroy(body)

    def destroy(self, body: Body, how: str = "destroyed") -> None:
        owner = self.players[body.side]
        body.health = 0
        owner.zone(body.kind).remove(body)
        owner.dead_minions += body.kind == "minion" and body.leaves_corpse
        self.tell("{} is {}.", body.name, how)
        if body.card:
            self.dying[body.side].append(body.card)

    def heal(self, body: Body, amount: int, source: str) -> None:
        if self._boons is not None:
            self._boons.append(lambda: self.heal(body, amount, source))
        elif body.health and (gained := min(amount, body.full_health - body.health)):
            body.health += gained
            self.tell("{} heals {} by {}, to {}.", source, body.name, gained, body.health)

    def empower(self, body: Body, attack: int, health: int, source: str) -> None:
        if self._boons is not None:
            self._boons.append(lambda: self.empower(body, attack, health, source))
        elif body.health:
            body.attack += attack
            body.health += health
            body.full_health += health
            self.tell("{} makes {} {}/{}.", source, body.name, body.attack, body.health)
