"""Pages as a PDF: by our own writer or, for a template with HTML or CSS of its own, by an installed browser."""

import io
from collections.abc import Iterable
from dataclasses import replace

from deckwright.files.browser import find_browser, print_in_browser
from deckwright.files.own_output import marked_as_ours
from deckwright.files.saving import LongOutput
from deckwright.model.finding import DeckwrightError, Finding, usage_error
from deckwright.model.options import option
from deckwright.model.progress import Progress
from deckwright.render.drawing.pdf import POINTS_PER_MM
from deckwright.render.exports.job import ExportJob, Files
from deckwright.render.faces.face import Face
from deckwright.render.request import PdfEngine
from deckwright.render.sheets.pages import PageSet

# A browser's time and memory grow faster than a document does.
BROWSER_PAGES = 100
_BROWSERS = "Chrome, Chromium or Edge (DECKWRIGHT_BROWSER names one in an unusual place)"


def browser_for(engine: PdfEngine, faces: Iterable[Face] = ()) -> str | None:
    """None if none is needed."""
    need = next((face.browser_need for face in faces if face.browser_need), None)
    if engine == "auto" and not need:
        return None
    if browser := find_browser():
        return browser
    if not need:
        raise usage_error(
            f"{option('engine', 'browser')} found no browser.", f"Install {_BROWSERS}, or leave out {option('engine')}."
        )
    message = f"The template uses `{need[0]}`, so it takes a browser to make a PDF or images, and none was found."
    hint = f"Install {_BROWSERS}; or keep to the helpers and plain SVG shapes; or render to .html and print that."
    raise DeckwrightError(Finding("template", message, hint, need[1]))


def pdf_file(job: ExportJob) -> Files:
    document, request = job.document, job.request
    assert document
    if browser := browser_for(request.engine, job.faces):
        return {"": marked_as_ours(printed_by(browser, document, job.progress))}
    output = LongOutput(request.output)
    document.write_pdf(output.add, job.progress)
    return {"": output}


def printed_by(browser: str, document: PageSet, progress: Progress) -> bytes:
    import pypdfium2

    whole, pages = pypdfium2.PdfDocument.new(), document.pages
    for start in range(0, len(pages), BROWSER_PAGES):
        progress("Printing in the browser", f"page {start + 1}", start, len(pages))
        part = replace(document, pages=pages[start : start + BROWSER_PAGES])
        whole.import_pages(pypdfium2.PdfDocument(print_in_browser(browser, part.html())))
    for printed, page in zip(whole, pages, strict=False):
        # A browser rounds the size of a page, and starts from its top left.
        top, (width, height) = printed.get_mediabox()[3], (side * POINTS_PER_MM for side in page.size)
        printed.set_mediabox(0, top - height, width, top)
        printed.set_cropbox(0, top - height, width, top)
        if page.trim:
            x, y, across, down = (length * POINTS_PER_MM for length in page.trim)
            printed.set_bleedbox(0, top - height, width, top)
            printed.set_trimbox(x, top - y - down, x + across, top - y)
    whole.save(output := io.BytesIO())
    return output.getvalue()
