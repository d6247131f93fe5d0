"""What an export is made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from deckwright.files.saving import Content, LongOutput
from deckwright.model.progress import Progress
from deckwright.render.faces.assets import Assets
from deckwright.render.request import RenderRequest
from deckwright.render.selection import Stack
from deckwright.render.sheets.document import Document

# By their names in the output folder. An export that is one file has it under no name.
Files = Mapping[str, Content | LongOutput]


@dataclass(frozen=True)
class Printing:
    request: RenderRequest
    title: str
    stacks: Sequence[Stack]
    # Each card's copies in the whole of its deck, by the name of its image.
    all_copies: Mapping[str, int]
    assets: Assets
    # The cards laid out on paper, for an export that has pages.
    document: Document | None
    progress: Progress
    # What an export finds in its folder, of its own making, that no card has any more.
    stale: dict[str, bytes] = field(default_factory=dict)
