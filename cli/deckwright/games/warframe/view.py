"""What one player may see."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from deckwright.games.warframe.location import Location, Player, Unit
from deckwright.model.values import Number
from deckwright.play.match import Piece


class Figure(NamedTuple):
    """A card in play, or an operator."""

    card: Piece
    points: Mapping[str, int]
    stacks: Mapping[str, int]
    extra_damage: tuple[int, ...]
    extra_attacks: int


class Seat(NamedTuple):
    """What anyone may see of a player."""

    name: str
    school: str
    syndicate: str
    credits: Number
    income: int
    energy: int
    charge: int
    cards_in_hand: int
    cards_in_deck: int
    operator: Figure
    units: tuple[Figure, ...]


class View(NamedTuple):
    own: Seat
    other: Seat
    hand: tuple[Piece, ...]
    settings: Mapping[str, Any]


def view_of(location: Location, side: int) -> View:
    own, other = location.players[side], location.players[1 - side]
    return View(_seat(location, own), _seat(location, other), tuple(own.hand), location.settings)


def _seat(location: Location, player: Player) -> Seat:
    return Seat(
        player.name,
        player.school,
        player.syndicate,
        player.credits,
        location.income(player),
        player.energy,
        player.charge,
        len(player.hand),
        len(player.deck),
        _figure(player.operator),
        tuple(map(_figure, player.units)),
    )


def _figure(unit: Unit) -> Figure:
    stacks = {status: len(each) for status, each in unit.statuses.items()}
    boosts = tuple(boost.percent for boost in unit.boosts)
    return Figure(unit.card, dict(unit.points), stacks, boosts, unit.extra_attacks)
