"""Which font a style of text is set in: the embedded one, or one of a designer's."""

import io
import re
from functools import partial
from pathlib import Path
from typing import NamedTuple

from deckwright.files.cache import remembered
from deckwright.files.worker import WorkerStoppedError, run_in_worker
from deckwright.model import limits
from deckwright.model.progress import Progress
from deckwright.render.drawing.fonts import BOLD, BUILT_IN_STYLES, REGULAR, Font, built_in, own_font

_PACKED_STARTS = (b"wOF2", b"wOFF")
FONT_STARTS = (*_PACKED_STARTS, b"OTTO", b"\0\1\0\0", b"true")


def read_font(data: bytes) -> Font:
    """Raises OSError for data that is no font."""
    if not data.startswith(FONT_STARTS):
        raise OSError("not a font")
    return own_font(remembered(partial(_unpacked, data), "font", data) if data.startswith(_PACKED_STARTS) else data)


def _unpacked(data: bytes) -> bytes:
    """In a worker, since a small file can unpack to any size."""
    try:
        return run_in_worker(partial(_unpack, data), lambda _: limits.FONT_SECONDS, limits.FONT_MEMORY_BYTES)
    except WorkerStoppedError:
        raise OSError("not a font") from None


def _unpack(data: bytes, progress: Progress) -> bytes:
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
    font.flavor = None
    font.save(file := io.BytesIO())
    return file.getvalue()


class Typeface(NamedTuple):
    """A designer's font, with the styles that it has files for."""

    regular: Font
    bold: Font | None = None
    italic: Font | None = None
    bold_italic: Font | None = None


def is_style_of(name: str, regular: str, style: str) -> bool:
    """Whether `Lato-BoldItalic.ttf` is the `bold_italic` of `Lato-Regular.ttf`."""

    def stem(file: str) -> str:
        return re.sub(r"[\W_]|regular|roman|book", "", Path(file).stem.lower()).replace("oblique", "italic")

    return Path(name).suffix.lower() == Path(regular).suffix.lower() and stem(name) == stem(regular) + style.replace(
        "_", ""
    )


class Style(NamedTuple):
    weight: int = REGULAR
    italic: bool = False
    # None for the embedded font.
    typeface: Typeface | None = None

    @property
    def embedded_font(self) -> Font:
        return built_in(self.weight if self[:2] in BUILT_IN_STYLES else BOLD, bool(self.italic))

    @property
    def font(self) -> Font:
        if not (face := self.typeface):
            return self.embedded_font
        is_bold = self.weight > REGULAR
        wanted = [face.bold_italic if is_bold and self.italic else None, face.bold if is_bold else None]
        return next(filter(None, [*wanted, face.italic if self.italic else None]), face.regular)
