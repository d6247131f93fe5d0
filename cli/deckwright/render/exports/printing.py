"""What an export is made from."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckwright.model.progress import Progress
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.shape import CardShape
from deckwright.render.request import RenderRequest
from deckwright.render.selection import Stack
from deckwright.render.sheets.document import Document


@dataclass(frozen=True)
class Printing:
    request: RenderRequest
    title: str
    stacks: Sequence[Stack]
    shape: CardShape
    assets: Assets
    # The cards laid out on paper, for an export that has pages.
    document: Document | None
    progress: Progress
