"""How pawns move along the stage, whose spaces are numbered from 1."""

from typing import NamedTuple


class Movement(NamedTuple):
    moves_opponent: bool
    closes_gap: bool


MOVEMENTS = {
    "forward": Movement(moves_opponent=False, closes_gap=True),
    "backward": Movement(moves_opponent=False, closes_gap=False),
    "pull": Movement(moves_opponent=True, closes_gap=True),
    "push": Movement(moves_opponent=True, closes_gap=False),
}


def spaces_after(movement: Movement, own: int, other: int, stage_spaces: int) -> tuple[int, int]:
    """Where the acting player and the opponent then stand. A pawn with no room stays where it is."""
    mover, still = (other, own) if movement.moves_opponent else (own, other)
    space = mover + (1 if (still > mover) == movement.closes_gap else -1)
    if space == still or not 1 <= space <= stage_spaces:
        return own, other
    return (own, space) if movement.moves_opponent else (space, other)
