"""HTML to PDF, by plutoprint or by an installed browser."""

import io
import math
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from deckwright.files.browser import find_browser, print_in_browser
from deckwright.files.own_output import marked_as_ours
from deckwright.files.saving import Content
from deckwright.files.threads import THREADS, side_by_side
from deckwright.model.finding import Finding, usage_error
from deckwright.model.options import option
from deckwright.model.progress import Progress
from deckwright.render.exports.pixels import POINTS_PER_MM
from deckwright.render.exports.printing import Printing
from deckwright.render.faces.assets import Assets
from deckwright.render.request import PdfEngine
from deckwright.render.sheets.document import Document
from deckwright.render.sheets.pages import Page

# Some pages of a document, and their PDF.
Part = tuple[list[Page], bytes]
PdfMaker = Callable[[Document, Progress], Iterator[Part]]

# plutoprint holds each image of a part unpacked, several times over.
_PLUTOPRINT_PAGES, _PLUTOPRINT_PIXELS = 50, 8_000_000
# A browser takes long to start, and its memory is its own.
_BROWSER_PAGES, _BROWSER_PIXELS = 360, 100_000_000


def engine_findings(engine: PdfEngine, assets: Assets) -> list[Finding]:
    if pdf_maker(engine, assets) is not _with_plutoprint:
        return []
    hint = "Install Chrome, Chromium or Edge, which is then used; or render to .html and print that."
    return [
        Finding("template", f"plutoprint cannot draw `{feature}`, so it is left out.", hint, at, "warning")
        for feature, at in assets.browser_css.items()
    ]


def pdf_maker(engine: PdfEngine, assets: Assets | None = None) -> PdfMaker:
    """A browser, if there is one, for cards that use CSS which plutoprint does not know."""
    if engine == "auto" and find_spec("plutoprint") and not (assets and assets.browser_css and find_browser()):
        return _with_plutoprint
    if browser := find_browser():
        return partial(_with_browser, browser)
    browsers = "Chrome, Chromium or Edge (DECKWRIGHT_BROWSER names one in an unusual place)"
    if engine == "browser":
        raise usage_error(
            f"{option('engine', 'browser')} found no browser.", f"Install {browsers}, or leave out {option('engine')}."
        )
    raise usage_error(
        "PDF and image output need a PDF engine, and none is installed.",
        f"Run `pip install plutoprint` (deckwright's `pdf` extra), or install {browsers}. "
        "Or render to .html and print that from any browser.",
    )


def pdf_file(printing: Printing) -> dict[str, Content]:
    assert printing.document
    progress, pages = printing.progress, len(printing.document.pages)
    parts, done = [], 0
    progress("Making pages", "page 1", 0, pages)
    for batch, part in pdf_maker(printing.request.engine, printing.assets)(printing.document, progress):
        parts.append(part)
        progress("Making pages", f"page {done + 1}", done := done + len(batch), pages)
    return {"": marked_as_ours(_joined(parts))}


def _with_plutoprint(document: Document, progress: Progress) -> Iterator[Part]:
    faces = [len(page.placements) for page in document.pages]
    # With most of a page to spare, no page is left over for a part of its own.
    share = math.ceil(sum(faces) / THREADS) + max(faces, default=1) - 1
    batches = document.batches(min(450, max(90, share)), _PLUTOPRINT_PAGES, _PLUTOPRINT_PIXELS)
    return zip(batches, side_by_side(partial(_print_in_plutoprint, document), batches), strict=True)


def _print_in_plutoprint(document: Document, pages: Sequence[Page]) -> bytes:
    import plutoprint

    class EmbeddedOnly(plutoprint.ResourceFetcher):
        def fetch_url(self, url: str) -> plutoprint.ResourceData:
            return plutoprint.ResourceData(b"")

    size = plutoprint.PageSize(*(length * POINTS_PER_MM for length in document.page_size))
    book = plutoprint.Book(size, plutoprint.PAGE_MARGINS_NONE)
    book.custom_resource_fetcher = EmbeddedOnly()
    book.load_html(document.html(pages))
    # A stream takes Python's lock for each small write, which holds up the other threads, so a file is a third
    # faster. On a full disk that file is cut short without a word.
    with suppress(OSError, plutoprint.Error), tempfile.TemporaryDirectory(prefix="deckwright-") as folder:
        path = Path(folder, "part.pdf")
        book.write_to_pdf(str(path))
        if (pdf := path.read_bytes()).endswith(b"%%EOF\n"):
            return pdf
    book.write_to_pdf_stream(output := io.BytesIO())
    return output.getvalue()


def _with_browser(browser: str, document: Document, progress: Progress) -> Iterator[Part]:
    done = 0
    for pages in document.batches(900, _BROWSER_PAGES, _BROWSER_PIXELS):
        progress("Printing in the browser", f"page {done + 1}", done, len(document.pages))
        yield pages, print_in_browser(browser, document.html(pages))
        done += len(pages)


def _joined(parts: list[bytes]) -> bytes:
    if len(parts) == 1:
        return parts[0]
    import pypdfium2

    whole, output = pypdfium2.PdfDocument(parts[0]), io.BytesIO()
    for part in parts[1:]:
        whole.import_pages(pypdfium2.PdfDocument(part))
    whole.save(output)
    return output.getvalue()
