"""Faces as images, and the folder of PNG files that a print shop takes."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pypdfium2
from PIL import Image

from deckwright.load.formats.csv_writer import csv_bytes
from deckwright.model.names import file_stem
from deckwright.render.assets import Assets
from deckwright.render.document import Document
from deckwright.render.engines import POINTS_PER_MM, PdfMaker
from deckwright.render.images import DPI
from deckwright.render.options import Progress
from deckwright.render.pages import Page, Slot
from deckwright.render.painter import Face
from deckwright.render.paper import CardShape
from deckwright.render.selection import Stack

COPIES_FILE = "copies-to-order.csv"

# Browsers round a page's size, so the page is made larger than the card and cropped.
_SLACK_MM = 3


@dataclass
class Camera:
    shape: CardShape
    assets: Assets
    make_pdf: PdfMaker
    progress: Progress

    def pictures(self, faces: Sequence[Face], dots_per_mm: float = DPI / 25.4) -> Iterator[Image.Image]:
        """Each face with its bleed, in RGB."""
        (width, height), bleed = self.shape.outer, self.shape.bleed
        pages = [Page([Slot(face, bleed, bleed)]) for face in faces]
        document = Document(pages, (width + _SLACK_MM, height + _SLACK_MM), self.shape, self.assets, "")
        pdf = pypdfium2.PdfDocument(self.make_pdf(document, self.progress))
        for index, face in enumerate(faces):
            self.progress("Making images", face.name, index, len(faces))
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


def png_files(stacks: Sequence[Stack], camera: Camera) -> dict[str, bytes]:
    """One image for each different front and back, and a list of the copies if there is more to know."""
    names = FileNames()
    backs = {stack.back.markup: stack.back for stack in stacks if stack.back}
    back_files = {markup: f"{names.new('back')}.png" for markup in backs}
    copies: dict[tuple[Face, str], int] = {}
    for stack in stacks:
        key = stack.front, back_files[stack.back.markup] if stack.back else ""
        copies[key] = copies.get(key, 0) + stack.count
    front_files = {key: f"{names.new(key[0].name)}.png" for key in copies}
    faces = [*(front for front, _ in copies), *backs.values()]
    file_names = [*front_files.values(), *back_files.values()]
    files = dict(zip(file_names, map(png_bytes, camera.pictures(faces)), strict=True))
    if max(copies.values()) > 1 or len(backs) > 1:
        rows = [[front_files[key], key[0].name, count, key[1]] for key, count in copies.items()]
        files[COPIES_FILE] = csv_bytes([["file", "name", "copies", "back"], *rows])
    return files
