"""What an export is made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from deckwright.files.saving import Content, LongOutput
from deckwright.model.progress import Progress
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.face import Face, PrintStack
from deckwright.render.faces.shape import CardShape
from deckwright.render.request import RenderRequest
from deckwright.render.sheets.pages import PageSet

# By their names in the output folder. An export that is one file has it under no name.
Files = Mapping[str, Content | LongOutput]


@dataclass(frozen=True)
class ExportJob:
    request: RenderRequest
    title: str
    stacks: Sequence[PrintStack]
    # Each card's copies in the whole of its deck, by the name of its image.
    all_copies: Mapping[str, int]
    assets: Assets
    # The cards laid out on paper, for an export that has pages.
    document: PageSet | None
    progress: Progress
    # What an export finds in its folder, of its own making, that no card has any more.
    stale: dict[str, bytes] = field(default_factory=dict)

    @property
    def faces(self) -> list[Face]:
        return [face for stack in self.stacks for face in stack.faces]

    @property
    def piles(self) -> dict[tuple[str, CardShape], list[PrintStack]]:
        """What would lie together on a table, by its name and its size."""
        piles: dict[tuple[str, CardShape], list[PrintStack]] = {}
        for stack in self.stacks:
            piles.setdefault((stack.pile, stack.front.shape), []).append(stack)
        return piles
