"""HTML to PDF, by plutoprint or by an installed browser."""

import io
import math
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from deckwright.model.finding import DeckwrightError, usage_error
from deckwright.render.document import Document
from deckwright.render.options import Engine, Progress
from deckwright.render.pages import Page

PdfMaker = Callable[[Document, Progress], bytes]

BROWSER_SECONDS = 120
POINTS_PER_MM = 72 / 25.4
_MOST_THREADS = 4
_BROWSER_COMMANDS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "msedge",
)
_MAC_BROWSERS = ("Google Chrome", "Chromium", "Microsoft Edge")
_WINDOWS_BROWSERS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
_BROWSER_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--no-pdf-header-footer",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-extensions",
    "--host-resolver-rules=MAP * ~NOTFOUND",
)


def find_browser() -> str | None:
    """DECKWRIGHT_BROWSER names one that is installed somewhere unusual."""
    if chosen := os.environ.get("DECKWRIGHT_BROWSER"):
        return shutil.which(chosen)
    places: list[Path] = []
    if sys.platform == "darwin":
        places = [
            root / f"Applications/{name}.app/Contents/MacOS/{name}"
            for root in (Path("/"), Path.home())
            for name in _MAC_BROWSERS
        ]
    elif sys.platform == "win32":
        roots = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
        places = [Path(root, program) for root in roots for program in _WINDOWS_BROWSERS]
    return next(filter(None, map(shutil.which, [*_BROWSER_COMMANDS, *map(str, places)])), None)


def pdf_maker(engine: Engine) -> PdfMaker:
    if engine == "auto" and find_spec("plutoprint"):
        return _with_plutoprint
    if browser := find_browser():
        return partial(_with_browser, browser)
    browsers = "Chrome, Chromium or Edge (DECKWRIGHT_BROWSER names one in an unusual place)"
    if engine == "browser":
        raise usage_error("--engine browser found no browser.", f"Install {browsers}, or leave out --engine.")
    raise usage_error(
        "PDF and image output need a PDF engine, and none is installed.",
        f"Run `pip install plutoprint` (deckwright's `pdf` extra), or install {browsers}. "
        "Or render to .html and print that from any browser.",
    )


def _with_plutoprint(document: Document, progress: Progress) -> bytes:
    # plutoprint lets go of Python's lock while it works, so the parts are made side by side.
    workers, pages = min(os.cpu_count() or 1, _MOST_THREADS), len(document.pages)
    faces = sum(len(page.slots) for page in document.pages)
    batches = document.batches(min(450, max(90, math.ceil(faces / workers) + 18)))
    parts, done = [], 0
    progress("Making pages", "page 1", 0, pages)
    pool = ThreadPoolExecutor(workers)
    try:
        for batch, part in zip(batches, pool.map(partial(_print_in_plutoprint, document), batches), strict=True):
            parts.append(part)
            progress("Making pages", f"page {done + 1}", done := done + len(batch), pages)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return _joined(parts)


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


def _with_browser(browser: str, document: Document, progress: Progress) -> bytes:
    parts, done = [], 0
    for pages in document.batches(900):
        progress("Printing in the browser", f"page {done + 1}", done, len(document.pages))
        parts.append(_print_in_browser(browser, document.html(pages)))
        done += len(pages)
    return _joined(parts)


def _joined(parts: list[bytes]) -> bytes:
    if len(parts) == 1:
        return parts[0]
    import pypdfium2

    whole, output = pypdfium2.PdfDocument(parts[0]), io.BytesIO()
    for part in parts[1:]:
        whole.import_pages(pypdfium2.PdfDocument(part))
    whole.save(output)
    return output.getvalue()


def _print_in_browser(browser: str, html: str) -> bytes:
    with tempfile.TemporaryDirectory(prefix="deckwright-", ignore_cleanup_errors=True) as name:
        page, pdf = Path(name, "cards.html"), Path(name, "cards.pdf")
        page.write_text(html, "utf-8")
        command = [browser, *_BROWSER_FLAGS, f"--user-data-dir={Path(name, 'profile')}", f"--print-to-pdf={pdf}"]
        # Chromium refuses to start as root with its sandbox on.
        command += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        try:
            run = subprocess.run(
                [*command, page.as_uri()],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=BROWSER_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise _browser_failure(browser, f"it took more than {BROWSER_SECONDS} seconds") from None
        except OSError as error:
            raise _browser_failure(browser, str(error.strerror)) from None
        if not pdf.is_file() or not pdf.stat().st_size:
            last_words = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise _browser_failure(browser, last_words[:200] or f"it ended with status {run.returncode}")
        return pdf.read_bytes()


def _browser_failure(browser: str, reason: str) -> DeckwrightError:
    hint = "Run `pip install plutoprint` to do without it, or render to .html and print that."
    return usage_error(f"The browser {browser} made no PDF: {reason}.", hint)
