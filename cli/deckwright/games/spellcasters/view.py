"""A copy of what one player may see."""

from collections.abc import Mapping
from typing import NamedTuple

from deckwright.games.spellcasters.arena import Arena
from deckwright.games.spellcasters.cards import Holdings, Settings
from deckwright.games.spellcasters.state import Body, Fire, Lasting, Player, Purpose, Question, Stack
from deckwright.play.match import Action, Piece


class Figure(NamedTuple):
    """A player, minion or structure."""

    is_own: bool
    kind: str
    name: str
    health: int
    full_health: int
    attack: int
    card: Piece | None
    fires: tuple[Fire, ...]
    has_attacked: bool


class Seat(NamedTuple):
    """What anyone may see of a player."""

    mage: Figure
    mage_class: str
    mana: int
    ember: int
    cards_in_hand: int
    cards_in_deck: int
    dead_minions: int
    minions: tuple[Figure, ...]
    structures: tuple[Figure, ...]
    environment: tuple[Lasting, ...]


class View(NamedTuple):
    """`prompt`, `purpose` and `named` (the figure that each move names) are empty unless this player is to choose."""

    own: Seat
    other: Seat
    hand: tuple[Stack, ...]
    holdings: Holdings
    phase: str
    settings: Settings
    prompt: str
    purpose: Purpose | None
    named: Mapping[Action, Figure]


def view_of(arena: Arena, side: int, question: Question | None) -> View:
    def figure(body: Body) -> Figure:
        return Figure(
            body.side == side,
            body.kind,
            body.name,
            body.health,
            body.full_health,
            body.attack,
            body.card,
            body.fires,
            body in arena.have_attacked,
        )

    def seat(player: Player) -> Seat:
        return Seat(
            figure(player.body),
            player.mage_class,
            player.mana,
            player.ember,
            player.cards_in_hand(),
            len(player.deck),
            player.dead_minions,
            tuple(map(figure, player.minions)),
            tuple(map(figure, player.structures)),
            tuple(player.environment),
        )

    own, other = arena.players[side], arena.players[1 - side]
    table = seat(own), seat(other), tuple(own.hand), own.holdings(other), arena.phase, arena.settings
    if question is None or question.side != side:
        return View(*table, "", None, {})
    named = {action: figure(body) for action, body in question.answers.items() if body}
    return View(*table, question.prompt, question.purpose, named)
