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


def spaces_after(movement: Movement, steps: int, own: int, other: int, stage_spaces: int) -> tuple[int, int]:
    """Where the acting player and the opponent then stand. A pawn goes as far as it has room."""
    mover, still = (other, own) if movement.moves_opponent else (own, other)
    if (still > mover) == movement.closes_gap:
        space = min(mover + steps, still - 1 if movement.closes_gap else stage_spaces)
    else:
        space = max(mover - steps, still + 1 if movement.closes_gap else 1)
    return (own, space) if movement.moves_opponent else (space, other)
