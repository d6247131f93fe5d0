"""Places fronts and backs on pages, and writes those as one self-contained HTML file or as a PDF."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import unescape
from typing import NamedTuple

from deckwright.model.progress import UNWATCHED, Progress
from deckwright.render.drawing import paths
from deckwright.render.drawing.fonts import FAMILY, built_in
from deckwright.render.drawing.marks import Box, Group, Mark, Transform
from deckwright.render.drawing.pdf import PdfWriter
from deckwright.render.drawing.svg import font_face
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.face import Face, PrintStack
from deckwright.render.faces.shape import PIXELS_PER_MM
from deckwright.render.faces.templating.jinja import environment
from deckwright.render.request import RenderRequest
from deckwright.render.sheets.margins import calibration_back, calibration_front, crop_marks, fold_line, margin_notes
from deckwright.render.sheets.paper import PageGrid

_LONGEST_CAPTION = 32


class Placement(NamedTuple):
    face: Face
    x: float
    y: float
    turned: bool = False

    @property
    def style(self) -> str:
        """Browsers round a position to whole pixels, a quarter of a millimetre, but leave a transform exact."""
        (left, right), (top, down) = divmod(self.x * PIXELS_PER_MM, 1), divmod(self.y * PIXELS_PER_MM, 1)
        turn = " rotate(180deg)" if self.turned else ""
        return f"left:{left:.0f}px;top:{top:.0f}px;transform:translate({right:.2f}px,{down:.2f}px){turn}"

    @property
    def mark(self) -> Mark:
        shape, reach = self.face.shape, self.face.shape.overlap
        place = Transform(x=self.x, y=self.y)
        if self.turned:
            place = Transform(-1, 0, 0, -1, self.x + shape.width, self.y + shape.height)
        return Group(
            self.face.marks, place, paths.rectangle(-reach, -reach, shape.width + 2 * reach, shape.height + 2 * reach)
        )


class Page(NamedTuple):
    size: tuple[float, float]
    placements: list[Placement]
    # Over the cards.
    marks: Sequence[Mark] = ()
    # Where a page that is one card is cut.
    trim: Box | None = None


def page_of(face: Face) -> Page:
    shape, bleed = face.shape, face.shape.bleed
    return Page(shape.outer, [Placement(face, bleed, bleed)], trim=Box(bleed, bleed, shape.width, shape.height))


def lay_out(
    stacks: Sequence[PrintStack], grids: Sequence[PageGrid], request: RenderRequest, title: str, owes_credit: bool
) -> list[Page]:
    """Each size of card has pages of its own."""
    sheets = []
    for grid in grids:
        cards = [stack for stack in stacks if stack.front.shape == grid.shape for _ in range(stack.count)]
        sheets += [(grid, cards[start : start + grid.capacity]) for start in range(0, len(cards), grid.capacity)]
    caption = title if len(title) <= _LONGEST_CAPTION else title[: _LONGEST_CAPTION - 1] + "…"
    pages, size = [], (grids[0].page_width, grids[0].page_height)
    if request.calibration:
        pages += [
            Page(size, [], calibration_front(grids[0])),
            Page(size, [], calibration_back(grids[0], request.back_offset)),
        ]
    for number, (grid, sheet) in enumerate(sheets, 1):
        fronts, backs = _placements(sheet, grid, request)
        marks = crop_marks(grid, [(placement.x, placement.y) for placement in fronts])
        marks.append(margin_notes(grid, f"{caption} · {number}/{len(sheets)}", owes_credit))
        if request.is_duplex:
            # Cards are cut from the front; marks on the back would only show how far off it landed.
            pages += [Page(size, fronts, marks), Page(size, backs)]
        else:
            pages.append(Page(size, fronts + backs, marks + fold_line(grid)))
    return pages


def _placements(
    sheet: Sequence[PrintStack], grid: PageGrid, request: RenderRequest
) -> tuple[list[Placement], list[Placement]]:
    # Turned over like a book's page, a sheet swaps left and right; like a calendar's, top and bottom.
    like_a_book = grid.fold == "vertical" if grid.fold else grid.is_portrait == (request.backs == "long-edge")
    across = grid.columns // 2 if grid.fold == "vertical" else grid.columns
    right, down = request.back_offset if request.is_duplex else (0, 0)
    fronts, backs = [], []
    for index, stack in enumerate(sheet):
        row, column = divmod(index, across)
        fronts.append(Placement(stack.front, *grid.corner(row, column)))
        if stack.back:
            x, y = (
                grid.corner(row, grid.columns - 1 - column) if like_a_book else grid.corner(grid.rows - 1 - row, column)
            )
            backs.append(Placement(stack.back, x + right, y + down, turned=not like_a_book))
    return fronts, backs


@dataclass
class PageSet:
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
