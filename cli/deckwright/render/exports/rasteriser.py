"""Faces as PNG images, drawn from a PDF of them."""

import hashlib
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from deckwright import __version__
from deckwright.files.own_output import PNG_SOFTWARE
from deckwright.files.processes import THREADS, Workers, side_by_side
from deckwright.files.saving import Content, LongOutput
from deckwright.render.exports.job import ExportJob
from deckwright.render.exports.pdf import BROWSER_PAGES, browser_for, printed_by
from deckwright.render.exports.pixels import PdfPages, is_whole, pixels_of, png, pngs_of
from deckwright.render.faces.face import Face
from deckwright.render.faces.pictures.picture import DPI
from deckwright.render.faces.pictures.symbols import CREDIT
from deckwright.render.sheets.pages import PageSet, page_of

if TYPE_CHECKING:
    from deckwright.render.exports.pixels import Pixels

_Image = TypeVar("_Image")
_HEADER_BYTES = 400
# Fewer faces than this are drawn before workers would have started.
_MANY_FACES = 60
_FACES_A_PART = 20
_SECONDS_A_FACE = 300


class Rasteriser:
    def __init__(self, job: ExportJob) -> None:
        self._job = job
        self._assets = job.assets
        self._browser = browser_for(job.request.engine, job.faces)
        self._output = LongOutput(job.request.output)
        # An image says what made it, so that it is never taken for art, and carries the credit for its icons.
        self._words = {"Software": PNG_SOFTWARE} | ({"Copyright": CREDIT} if self._assets.owes_credit else {})
        self._deck = hashlib.sha256(job.title.encode()).hexdigest()[:12]
        # All that decides how a face looks, beside the face itself.
        self._common = hashlib.sha256(
            f"{__version__} {self._browser} {self._words} {self._assets.template_styles}".encode()
        ).hexdigest()

    def files(self, faces: dict[str, Face]) -> dict[str, Content]:
        """By file name. An image of the very same face that the output folder has already is not drawn again."""
        stamps = {name: self._stamp(face) for name, face in faces.items()}
        files = {name: earlier for name in faces if (earlier := self._earlier(name, stamps[name]))}
        new = {name: face for name, face in faces.items() if name not in files}
        words = (self._words | {"Deck": self._deck, "Face": stamps[name]} for name in new)
        if len(new) >= _MANY_FACES and THREADS > 1:
            made = self._drawn_by_workers(list(new.values()), words)
        else:
            made = self.encoded(self.pictures(list(new.values())), words)
        files |= zip(new, made, strict=True)
        return {name: files[name] for name in faces}

    def is_of_these_cards(self, png_start: bytes) -> bool:
        """Whether an image of ours is a face from the same files. One that does not name its deck may be."""
        return b"tEXtFace\0" in png_start and (b"tEXtDeck\0" not in png_start or self._deck.encode() in png_start)

    def pictures(self, faces: Sequence[Face], dots_per_mm: float = DPI / 25.4) -> Iterator["Pixels"]:
        """Each face with its bleed."""
        return self._told(faces, chain.from_iterable(pixels_of(pages, dots_per_mm) for pages in self._pages(faces)))

    def encoded(self, pictures: Iterable["Pixels"], words: Iterable[dict[str, str]] = ()) -> Iterator[Content]:
        """Other threads compress while this one draws."""
        own_words = iter(words)
        works = (partial(png, pixels, next(own_words, self._words), DPI) for pixels in pictures)
        return map(self._output.part, side_by_side(lambda work: work(), works))

    def _drawn_by_workers(self, faces: Sequence[Face], words: Iterator[dict[str, str]]) -> Iterator[Content]:
        works = (partial(pngs_of, pages, list(islice(words, len(pages.sizes))), DPI) for pages in self._pages(faces))
        with Workers(THREADS) as workers:
            parts = side_by_side(lambda work: workers.run(work, _SECONDS_A_FACE), works)
            yield from map(self._output.part, self._told(faces, chain.from_iterable(parts)))

    def _pages(self, faces: Sequence[Face]) -> Iterator[PdfPages]:
        """A page for each face, some at a time."""
        step = BROWSER_PAGES if self._browser else _FACES_A_PART
        for start in range(0, len(faces), step):
            part = faces[start : start + step]
            document = PageSet([page_of(face) for face in part], self._assets)
            if self._browser:
                pdf = printed_by(self._browser, document, self._job.progress)
            else:
                document.write_pdf((file := io.BytesIO()).write)
                pdf = file.getvalue()
            yield PdfPages(pdf, [page.size for page in document.pages], [self._turns(face) for face in part])

    def _turns(self, face: Face) -> int:
        """A shop takes every card upright. A back turns the other way, so that its top is behind the front's."""
        is_turned = self._job.request.shop and face.shape.width > face.shape.height
        return 0 if not is_turned else 1 if face.side == "front" else 3

    def _told(self, faces: Sequence[Face], images: Iterator[_Image]) -> Iterator[_Image]:
        for done, face in enumerate(faces):
            self._job.progress("Making images", face.name, done, len(faces))
            yield next(images)

    def _stamp(self, face: Face) -> str:
        """In what a mark says of itself, an image and a font go by their content."""
        return hashlib.sha256(f"{self._common} {self._turns(face)} {face.drawing!r}".encode()).hexdigest()

    def _earlier(self, name: str, stamp: str) -> Content | None:
        data = self._assets.workspace.earlier_output(self._job.request.output / name) or b""
        return self._output.part(data) if stamp.encode() in data[:_HEADER_BYTES] and is_whole(data) else None
