"""New legal cards of a given cost."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckwright.builder import generate as generator
from deckwright.builder.supply import deck_lines
from deckwright.jobs.build import BuildReport
from deckwright.jobs.deck_output import DeckOutput
from deckwright.jobs.result import Result
from deckwright.load.loader import Loader
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.model.values import Number


@dataclass(frozen=True, kw_only=True)
class GenerateRequest(DeckOutput):
    cost: Number | None = None
    count: int = 1
    seed: int = 0
    # What every card is to have.
    fields: Sequence[tuple[str, object]] = ()


def generate(loader: Loader, request: GenerateRequest, progress: Progress = UNWATCHED) -> Result[BuildReport]:
    """Raises CardsError if no card has that cost."""
    request.check(loader)
    deck = generator.generate(loader, request.cost, request.count, request.seed, request.fields, progress)
    files, losses = request.files(loader, deck)
    return Result(BuildReport(deck_lines(deck), notes=losses, seed=request.seed, deck=deck), files)
