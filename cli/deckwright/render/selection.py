"""Which cards a job prints, and how many of each."""

from collections import Counter
from dataclasses import dataclass

from deckwright.checks.scope import Scope
from deckwright.checks.selection import cards_where
from deckwright.model.deck import Card
from deckwright.render.faces.face import Face
from deckwright.render.request import RenderRequest


@dataclass
class Stack:
    """Copies of one card. `pile` names the deck and section that they are in."""

    front: Face
    back: Face | None
    count: int
    pile: str
    # What its images are called: the same whichever cards are printed with it.
    front_file: str = ""
    back_name: str = ""
    is_aid: bool = False


def wanted_copies(scope: Scope, request: RenderRequest, only: set[Card] | None) -> dict[tuple[str, Card], int]:
    """By section and card, in the order of the file."""
    entries = [entry for entry in scope.deck.entries if entry.count and (only is None or entry.card in only)]
    waiting = set(cards_where(request.where, (entry.card for entry in entries), scope))
    copies: dict[tuple[str, Card], int] = {}
    for entry in (entry for entry in entries if entry.card in waiting):
        key = entry.section, entry.card
        copies[key] = 1 if request.unique else copies.get(key, 0) + entry.count
        if request.unique:
            waiting.remove(entry.card)
    return copies


def without_printed(stacks: list[Stack], earlier: list[Stack]) -> tuple[list[Stack], dict[str, int]]:
    """What is left to print when the earlier cards are already on the table, and which of those to take out."""
    printed: Counter[Face] = Counter()
    for stack in earlier:
        printed[stack.front] += stack.count
    for stack in stacks:
        kept = min(stack.count, printed[stack.front])
        stack.count -= kept
        printed[stack.front] -= kept
    take_out: Counter[str] = Counter()
    for face, count in (+printed).items():
        take_out[face.name] += count
    return [stack for stack in stacks if stack.count], dict(take_out)
