"""Faces as images, and the folder of PNG files that a print shop takes."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from deckwright.files.own_output import PNG_SOFTWARE
from deckwright.model.names import file_stem
from deckwright.render.exports.pdf import POINTS_PER_MM, pdf_maker
from deckwright.render.exports.printing import Printing
from deckwright.render.faces.painter import Face
from deckwright.render.faces.pictures.images import DPI
from deckwright.render.faces.pictures.symbols import CREDIT
from deckwright.render.sheets.document import Document
from deckwright.render.sheets.pages import Page, Placement
from deckwright.write.tables import csv_bytes

COPIES_FILE = "copies-to-order.csv"

# Browsers round a page's size, so the page is made larger than the card and cropped.
_SLACK_MM = 3


class Rasteriser:
    def __init__(self, printing: Printing) -> None:
        self._assets = printing.assets
        self._progress = printing.progress
        self._make_pdf = pdf_maker(printing.request.engine, printing.assets)

    def pictures(self, faces: Sequence[Face], dots_per_mm: float = DPI / 25.4) -> Iterator[Image.Image]:
        """Each face with its bleed, in RGB."""
        import pypdfium2

        pages = [Page([Placement(face, face.shape.bleed, face.shape.bleed)]) for face in faces]
        width, height = (max(face.shape.outer[side] for face in faces) + _SLACK_MM for side in (0, 1))
        pdf = pypdfium2.PdfDocument(self._make_pdf(Document(pages, (width, height), self._assets, ""), self._progress))
        for index, face in enumerate(faces):
            self._progress("Making images", face.name, index, len(faces))
            page = pdf[index].render(scale=dots_per_mm / POINTS_PER_MM).to_pil()
            width, height = face.shape.outer
            yield page.crop((0, 0, round(width * dots_per_mm), round(height * dots_per_mm))).convert("RGB")

    def png(self, image: Image.Image) -> bytes:
        """It says what made it, so that it is never taken for art, and carries the credit for its icons."""
        words = PngInfo()
        words.add_text("Software", PNG_SOFTWARE)
        if self._assets.owes_credit:
            words.add_text("Copyright", CREDIT)
        image.save(buffer := io.BytesIO(), "png", dpi=(DPI, DPI), compress_level=3, pnginfo=words)
        return buffer.getvalue()


class FileNames:
    """Names that are safe on any system, and distinct even where letter case is not."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._tries: Counter[str] = Counter()

    def new(self, text: str) -> str:
        name = stem = file_stem(text)
        while name in self._taken:
            self._tries[stem] += 1
            name = f"{stem}-{self._tries[stem] + 1}"
        self._taken.add(name)
        return name


def png_files(printing: Printing) -> dict[str, bytes]:
    """One image for each different front and back, and a list of the copies if there is more to know."""
    rasteriser, names = Rasteriser(printing), FileNames(printing.all_copies)
    backs = {stack.back.markup: (stack.back, stack.back_name) for stack in printing.stacks if stack.back}
    back_files = {markup: f"{names.new(f'back {words}')}.png" for markup, (_, words) in backs.items()}
    faces, rows, copies = dict[str, Face](), dict[str, list[object]](), Counter[str]()
    first_files: dict[tuple[Face, str], str] = {}
    for stack in printing.stacks:
        back_file = back_files[stack.back.markup] if stack.back else ""
        file = first_files.setdefault((stack.front, back_file), f"{stack.front_file}.png")
        faces[file] = stack.front
        copies[file] += stack.count
        rows[file] = [file, stack.front.name, copies[file], back_file]
    faces |= {back_files[markup]: back for markup, (back, _) in backs.items()}
    files = dict(zip(faces, map(rasteriser.png, rasteriser.pictures(list(faces.values()))), strict=True))
    listed = printing.assets.workspace.earlier_output(printing.request.output / COPIES_FILE)
    if listed and printing.request.is_partial:
        rows = _whole_order(listed, rows, printing)
    if listed or len(backs) > 1 or max(copies.values()) > 1:
        files[COPIES_FILE] = csv_bytes([["file", "name", "copies", "back"], *rows.values()])
    return files


def _whole_order(listed: bytes, reprinted: dict[str, list[object]], printing: Printing) -> dict[str, list[object]]:
    """The folder still holds the other cards, so its list keeps them."""
    _, *earlier = csv.reader(io.StringIO(listed.decode("utf-8-sig", "replace")))
    rows: dict[str, list[object]] = {
        row[0]: [row[0], row[1].removeprefix("'"), *row[2:4]] for row in earlier if len(row) > 3
    }
    for file, row in reprinted.items():
        rows[file] = [*row[:3], row[3] or rows.get(file, row)[3]]
    for file, row in rows.items():
        row[2] = printing.all_copies.get(file.removesuffix(".png"), 0 if printing.request.changed_since else row[2])
    return {file: row for file, row in rows.items() if row[2]}
