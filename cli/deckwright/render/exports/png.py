"""Faces as images, and the folder of PNG files that a print shop takes."""

import io
from collections.abc import Iterator, Sequence

from PIL import Image

from deckwright.model.names import file_stem
from deckwright.render.exports.pdf import POINTS_PER_MM, pdf_maker
from deckwright.render.exports.printing import Printing
from deckwright.render.faces.images import DPI
from deckwright.render.faces.painter import Face
from deckwright.render.sheets.document import Document
from deckwright.render.sheets.pages import Page, Placement
from deckwright.write.tables import csv_bytes

COPIES_FILE = "copies-to-order.csv"

# Browsers round a page's size, so the page is made larger than the card and cropped.
_SLACK_MM = 3


class Rasteriser:
    def __init__(self, printing: Printing) -> None:
        self.shape = printing.shape
        self._assets = printing.assets
        self._progress = printing.progress
        self._make_pdf = pdf_maker(printing.request.engine)

    def pictures(self, faces: Sequence[Face], dots_per_mm: float = DPI / 25.4) -> Iterator[Image.Image]:
        """Each face with its bleed, in RGB."""
        import pypdfium2

        (width, height), bleed = self.shape.outer, self.shape.bleed
        pages = [Page([Placement(face, bleed, bleed)]) for face in faces]
        document = Document(pages, (width + _SLACK_MM, height + _SLACK_MM), self.shape, self._assets, "")
        pdf = pypdfium2.PdfDocument(self._make_pdf(document, self._progress))
        for index, face in enumerate(faces):
            self._progress("Making images", face.name, index, len(faces))
            page = pdf[index].render(scale=dots_per_mm / POINTS_PER_MM).to_pil()
            yield page.crop((0, 0, round(width * dots_per_mm), round(height * dots_per_mm))).convert("RGB")


def png_bytes(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "png", dpi=(DPI, DPI), compress_level=3)
    return buffer.getvalue()


class FileNames:
    """Names that are safe on any system, and distinct even where letter case is not."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def new(self, text: str) -> str:
        stem = file_stem(text)
        name, number = stem, 1
        while name in self._taken:
            number += 1
            name = f"{stem}-{number}"
        self._taken.add(name)
        return name


def png_files(printing: Printing) -> dict[str, bytes]:
    """One image for each different front and back, and a list of the copies if there is more to know."""
    stacks, rasteriser, names = printing.stacks, Rasteriser(printing), FileNames()
    backs = {stack.back.markup: stack.back for stack in stacks if stack.back}
    back_files = {markup: f"{names.new('back')}.png" for markup in backs}
    copies: dict[tuple[Face, str], int] = {}
    for stack in stacks:
        key = stack.front, back_files[stack.back.markup] if stack.back else ""
        copies[key] = copies.get(key, 0) + stack.count
    front_files = {key: f"{names.new(key[0].name)}.png" for key in copies}
    faces = [*(front for front, _ in copies), *backs.values()]
    file_names = [*front_files.values(), *back_files.values()]
    files = dict(zip(file_names, map(png_bytes, rasteriser.pictures(faces)), strict=True))
    if max(copies.values()) > 1 or len(backs) > 1:
        rows = [[front_files[key], key[0].name, count, key[1]] for key, count in copies.items()]
        files[COPIES_FILE] = csv_bytes([["file", "name", "copies", "back"], *rows])
    return files
