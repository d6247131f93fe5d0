"""A process or a browser takes longer to start than a card to draw, so only tests that ask for one start it."""

import pickle
import warnings
from pathlib import Path

# A worker that unpacks a workbook bars numpy, unless it is imported already.
import numpy  # noqa: F401
import pytest

from deckwright.files.worker import Worker
from deckwright.model.progress import UNWATCHED
from deckwright.render import isolation
from deckwright.render.exports import pdf


@pytest.fixture
def real_processes():
    """For a test of what a worker or a newly started browser does."""


@pytest.fixture(autouse=True)
def few_processes(request, monkeypatch):
    def run_here(worker, work, seconds_for, progress=UNWATCHED):
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(work))(progress)))

    def print_in_the_open_browser(path, html):
        page = request.getfixturevalue("page")
        Path("printed.html").write_text(html, "utf-8")
        page.goto(Path("printed.html").resolve().as_uri())
        return page.pdf(prefer_css_page_size=True)

    if "real_processes" not in request.fixturenames:
        monkeypatch.setattr(Worker, "run", run_here)
        monkeypatch.setattr(isolation, "cap_memory", lambda _: None)
        monkeypatch.setattr(pdf, "print_in_browser", print_in_the_open_browser)


@pytest.fixture(scope="session")
def page(browser):
    """A sheet has no scripts, so it leaves nothing behind for the next."""
    page = browser.new_page()
    yield page
    page.close()
