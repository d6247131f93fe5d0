"""Pages as one self-contained HTML file."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckwright.render.faces.assets import Assets
from deckwright.render.faces.templating.running import environment
from deckwright.render.faces.text import fonts
from deckwright.render.sheets.pages import Page


@dataclass
class Document:
    pages: Sequence[Page]
    page_size: tuple[float, float]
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
                shapes=list(dict.fromkeys(each.face.shape for page in pages for each in page.placements)),
                definitions=self.assets.definitions_for(markups),
                family=fonts.FAMILY,
                font_faces="\n".join(font.css() for font in self.assets.fonts),
                template_styles=self.assets.template_styles,
                title=self.title,
                summary=self.summary,
                advice=self.advice,
            )
        )

    def batches(self, most_faces: int, most_pages: int, most_pixels: int) -> list[list[Page]]:
        """An engine's time and memory grow faster than a document does, so it is given a part at a time."""
        batches: list[list[Page]] = [[]]
        faces = pixels = 0
        for page in self.pages:
            own = sum(self.assets.pixels_in(each.face.markup) for each in page.placements)
            is_too_much = faces + len(page.placements) > most_faces or pixels + own > most_pixels
            if len(batches[-1]) == most_pages or (batches[-1] and is_too_much):
                batches.append([])
                faces = pixels = 0
            batches[-1].append(page)
            faces, pixels = faces + len(page.placements), pixels + own
        return batches
