"""Pages as one self-contained HTML file, or as a PDF."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import unescape

from deckwright.model.progress import UNWATCHED, Progress
from deckwright.render.drawing.fonts import FAMILY, built_in
from deckwright.render.drawing.pdf import PdfWriter
from deckwright.render.drawing.svg import font_face
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.templating.jinja import environment
from deckwright.render.sheets.pages import Page


@dataclass
class Document:
    pages: Sequence[Page]
    assets: Assets
    title: str = ""
    # Shown on screen, above the pages.
    summary: str = ""
    advice: str = ""

    def write_pdf(self, write: Callable[[bytes], object], progress: Progress = UNWATCHED) -> None:
        """For faces that are nothing but marks."""
        pdf = PdfWriter(write, self.title)
        for done, page in enumerate(self.pages):
            progress("Making pages", f"page {done + 1}", done, len(self.pages))
            pdf.add_page(page.size, [*(placement.mark for placement in page.placements), *page.marks], page.trim)
        pdf.finish()

    def html(self) -> str:
        svg, pages = self.assets.svg, self.pages
        # By identity, since copies are one object, and to compare two faces is to compare all of their marks.
        faces = {id(each.face): each.face for page in pages for each in page.placements}
        markups = {key: face.markup(svg) for key, face in faces.items()}
        margins = [svg.write(page.marks) for page in pages]
        words = [self.title, self.summary, self.advice, *self.assets.template_styles, *markups.values(), *margins]
        letters = {*map(chr, range(32, 127)), *"·“”"}.union(*(unescape(text) for text in words if not text.isascii()))
        sheet = environment().get_template("sheet.html")
        return sheet.render(
            pages=[
                (page, [markups[id(each.face)] for each in page.placements], margin)
                for page, margin in zip(pages, margins, strict=True)
            ],
            sizes=list(dict.fromkeys(page.size for page in pages)),
            shapes=list(dict.fromkeys(face.shape for face in faces.values())),
            definitions=svg.definitions_for([*markups.values(), *margins]),
            family=FAMILY,
            font_faces="\n".join(font_face(font, letters) for font in {built_in(): None} | svg.fonts),
            template_styles=self.assets.template_styles,
            title=self.title,
            summary=self.summary,
            advice=self.advice,
        )
