"""Faces as PNG images, drawn from a PDF of them."""

import hashlib
import struct
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from deckwright import __version__
from deckwright.files.own_output import PNG_SOFTWARE
from deckwright.files.saving import Content, LongOutput
from deckwright.files.threads import side_by_side
from deckwright.render.exports.pdf import POINTS_PER_MM, pdf_maker
from deckwright.render.exports.printing import Printing
from deckwright.render.faces.painter import Face
from deckwright.render.faces.pictures.images import DPI
from deckwright.render.faces.pictures.symbols import CREDIT
from deckwright.render.sheets.document import Document
from deckwright.render.sheets.pages import Page, Placement

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

    # Rows of red, green and blue.
    Pixels = NDArray[numpy.uint8]

# Browsers round a page's size, so the page is made larger than the card and cropped.
_SLACK_MM = 3
_HEADER_BYTES = 400
_MINUS_THE_ROW_ABOVE = 2


class Rasteriser:
    def __init__(self, printing: Printing) -> None:
        self._printing = printing
        self._assets = printing.assets
        self._make_pdf = pdf_maker(printing.request.engine, printing.assets)
        self._output = LongOutput(printing.request.output)
        # An image says what made it, so that it is never taken for art, and carries the credit for its icons.
        self._words = {"Software": PNG_SOFTWARE} | ({"Copyright": CREDIT} if self._assets.owes_credit else {})

    def files(self, faces: dict[str, Face]) -> dict[str, Content]:
        """By file name. An image of the very same face that the output folder has already is not drawn again."""
        stamps = {name: self._stamp(face) for name, face in faces.items()}
        files = {name: earlier for name in faces if (earlier := self._earlier(name, stamps[name]))}
        new = [name for name in faces if name not in files]
        pictures = self.pictures([faces[name] for name in new])
        files |= zip(new, self.encoded(zip(pictures, map(stamps.__getitem__, new), strict=True)), strict=True)
        return {name: files[name] for name in faces}

    def pictures(self, faces: Sequence[Face], dots_per_mm: float = DPI / 25.4) -> Iterator["Pixels"]:
        """Each face with its bleed."""
        import pypdfium2

        if not faces:
            return
        progress, done = self._printing.progress, 0
        with_slack = [max(face.shape.outer[side] for face in faces) + _SLACK_MM for side in (0, 1)]
        pages = [Page([Placement(face, face.shape.bleed, face.shape.bleed)]) for face in faces]
        progress("Making images", faces[0].name, 0, len(faces))
        for batch, part in self._make_pdf(Document(pages, (with_slack[0], with_slack[1]), self._assets, ""), progress):
            pdf = pypdfium2.PdfDocument(part)
            for index, face in enumerate(faces[done : done + len(batch)]):
                progress("Making images", face.name, done + index, len(faces))
                width, height = (round(length * dots_per_mm) for length in face.shape.outer)
                bitmap = (page := pdf[index]).render(scale=dots_per_mm / POINTS_PER_MM, rev_byteorder=True)
                yield bitmap.to_numpy()[:height, :width, :3].copy()
                page.close()
            pdf.close()
            done += len(batch)

    def encoded(self, stamped: Iterable[tuple["Pixels", str]]) -> Iterator[Content]:
        """Only one thread may draw, but others can compress meanwhile."""
        worded = ((pixels, self._words | ({"Face": stamp} if stamp else {})) for pixels, stamp in stamped)
        return map(self._output.piece, side_by_side(lambda each: _png(*each), worded))

    @cached_property
    def _common_ground(self) -> str:
        """All that decides how a face looks, beside its markup. In that, an image goes by its content."""
        blank = Document([], (0, 0), self._assets, "").html()
        return hashlib.sha256(
            f"{__version__} {self._printing.request.engine} {self._words} {blank}".encode()
        ).hexdigest()

    def _stamp(self, face: Face) -> str:
        return hashlib.sha256(f"{self._common_ground} {face.shape} {face.scope} {face.markup}".encode()).hexdigest()

    def _earlier(self, name: str, stamp: str) -> Content | None:
        data = self._assets.workspace.earlier_output(self._printing.request.output / name) or b""
        is_same = stamp.encode() in data[:_HEADER_BYTES] and data.endswith(_chunk(b"IEND", b""))
        return self._output.piece(data) if is_same else None


def _png(pixels: "Pixels", words: dict[str, str]) -> bytes:
    """Pillow tries four filters on every row and cannot be told which to use, which makes it 2.5 times slower."""
    import numpy

    height, width, _ = pixels.shape
    rows = pixels.reshape(height, -1)
    filtered = numpy.full((height, 3 * width + 1), _MINUS_THE_ROW_ABOVE, numpy.uint8)
    filtered[:, 1:] = rows
    filtered[1:, 1:] -= rows[:-1]
    dots_per_metre = round(DPI / 0.0254)
    chunks = [
        (b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)),
        *((b"tEXt", f"{key}\0{text}".encode("latin-1")) for key, text in words.items()),
        (b"pHYs", struct.pack(">IIB", dots_per_metre, dots_per_metre, 1)),
        (b"IDAT", zlib.compress(filtered.data, 1)),
        (b"IEND", b""),
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(*each) for each in chunks)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(data, zlib.crc32(kind)))
