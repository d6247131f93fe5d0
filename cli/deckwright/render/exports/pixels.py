"""PDF pages as pixels, and pixels as PNG. A worker imports this, so it needs little else."""

import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple

from deckwright.model.progress import Progress

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

    # Rows of red, green and blue.
    Pixels = NDArray[numpy.uint8]

_MINUS_THE_ROW_ABOVE = 2


class PdfPages(NamedTuple):
    """With each page's width and height in millimetres, and the quarter turns that its image is given, clockwise."""

    pdf: bytes
    sizes: list[tuple[float, float]]
    turns: list[int]


def pixels_of(pages: PdfPages, dots_per_mm: float) -> Iterator["Pixels"]:
    """Only one thread of a process may be in here."""
    import pypdfium2
    from pypdfium2 import raw

    with closing(pypdfium2.PdfDocument(pages.pdf)) as document:
        for index, (size, turns) in enumerate(zip(pages.sizes, pages.turns, strict=True)):
            width, height = (round(side * dots_per_mm) for side in (size[::-1] if turns % 2 else size))
            # The library's own `render` rounds a size up, and a shop counts the pixels.
            bitmap = pypdfium2.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, rev_byteorder=True)
            raw.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xFFFFFFFF)
            with closing(document[index]) as page:
                raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, turns, raw.FPDF_REVERSE_BYTE_ORDER)
            yield bitmap.to_numpy()


def pngs_of(pages: PdfPages, words: Sequence[dict[str, str]], dpi: int, progress: Progress) -> list[bytes]:
    files: list[bytes] = []
    for pixels, own in zip(pixels_of(pages, dpi / 25.4), words, strict=True):
        progress("Making images", "", len(files), len(words))
        files.append(png(pixels, own, dpi))
    return files


def png(pixels: "Pixels", words: dict[str, str], dpi: int) -> bytes:
    """Pillow tries four filters on every row and cannot be told which to use, which makes it several times slower."""
    import numpy
    from isal import isal_zlib

    height, width, _ = pixels.shape
    rows = pixels.reshape(height, -1)
    filtered = numpy.full((height, 3 * width + 1), _MINUS_THE_ROW_ABOVE, numpy.uint8)
    filtered[:, 1:] = rows
    filtered[1:, 1:] -= rows[:-1]
    dots_per_metre = round(dpi / 0.0254)
    chunks = [
        (b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)),
        *((b"tEXt", f"{key}\0{text}".encode("latin-1")) for key, text in words.items()),
        (b"pHYs", struct.pack(">IIB", dots_per_metre, dots_per_metre, 1)),
        (b"IDAT", isal_zlib.compress(filtered.data, 1)),
        (b"IEND", b""),
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(*each) for each in chunks)


def is_whole(png_file: bytes) -> bool:
    return png_file.endswith(_chunk(b"IEND", b""))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(data, zlib.crc32(kind)))
