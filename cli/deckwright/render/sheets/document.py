"""Pages as one self-contained HTML file."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckwright.render.faces import fonts
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.shape import CardShape
from deckwright.render.faces.templating import environment
from deckwright.render.sheets.pages import Page


@dataclass
class Document:
    pages: Sequence[Page]
    page_size: tuple[float, float]
    shape: CardShape
    assets: Assets
    title: str
    # Shown on screen, above the pages.
    summary: str = ""
    advice: str = ""

    def html(self, pages: Sequence[Page] | None = None) -> str:
        """All of the document, or some pages of it with only the images and symbols that they use."""
        pages = self.pages if pages is None else pages
        markups = {placement.face.markup for page in pages for placement in page.placements}
        return (
            environment()
            .get_template("sheet.html")
            .render(
                pages=pages,
                width=self.page_size[0],
                height=self.page_size[1],
                shape=self.shape,
                definitions=self.assets.definitions_for(markups),
                family=fonts.FAMILY,
                font_faces=fonts.font_faces(self.assets.styles),
                template_styles=self.assets.template_styles,
                title=self.title,
                summary=self.summary,
                advice=self.advice,
            )
        )

    def batches(self, most_faces: int) -> list[Sequence[Page]]:
        """An engine's time and memory grow faster than a document does, so it is given a part at a time."""
        step = max(1, most_faces // max(1, *(len(page.placements) for page in self.pages)))
        return [self.pages[start : start + step] for start in range(0, len(self.pages), step)]
