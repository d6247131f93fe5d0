import json
import shutil
import threading
from contextlib import ExitStack
from pathlib import Path

import httpx
import openpyxl
import pytest
from playwright.sync_api import expect

from deckwright.jobs.editing.faces import LookOptions
from deckwright.load.loader import Loader
from deckwright.studio.app import studio_at
from deckwright.studio.session import Session
from support import DECKS, write

expect.set_options(timeout=30_000)


class Studio:
    """A running studio. Calling it calls one of its functions, as a page would."""

    def __init__(self, address, client):
        self.address, self.client = address, client

    def answer(self, function, /, **given):
        return httpx.Response(200, text=self.client.post(f"api/{function}", json=given).text.splitlines()[-1]).json()

    def outcome(self, function, /, **given):
        """Starts a job, and waits for its end."""
        run = self(function, **given)
        with self.client.stream("GET", "news") as news:
            told = (json.loads(line.removeprefix("data:"))["jobs"] for line in news.iter_lines() if line)
            next(job for jobs in told for job in jobs if job["run"] == run and job["state"] != "running")
        return self("job_outcome", name=function, file=given["file"])

    def __call__(self, function, /, **given):
        answer = self.answer(function, **given)
        assert "result" in answer, answer
        return answer["result"]

    def refusal(self, function, /, **given):
        return self.answer(function, **given)["problems"][0]["message"]


@pytest.fixture
def start():
    """Starts a studio in the test's folder, after stopping any earlier one unless it is to run `beside` that."""
    with ExitStack() as stack:

        def started(target=".", look=None, beside=False, **options):
            if not beside:
                stack.close()
            session = Session(Path(target).absolute(), Loader(**options), look or LookOptions())
            watching = threading.Thread(target=session.watch)
            watching.start()
            stack.callback(watching.join)
            address = stack.enter_context(studio_at(session))
            return Studio(address, stack.enter_context(httpx.Client(base_url=address, trust_env=False, timeout=120)))

        yield started


@pytest.fixture
def page(page):
    """Fails the test on any error in a script."""
    errors = []
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.set_viewport_size({"width": 1280, "height": 900})
    yield page
    assert errors == []


@pytest.fixture
def sheet():
    """A bare spreadsheet, in which a card costs its attack plus 1."""
    rows = "Wolf,beast,3,2,Howls.\nBear,beast,5,4,\nImp,demon,2,1,Burns.\nÉlan,spirit,4,3,Runs.\n"
    return write("cards.csv", "Name,Type,Cost,Attack,Text\n" + rows)


@pytest.fixture
def workbook():
    """Saves one, given each tab's rows."""

    def saved(name, **tabs):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in tabs.items():
            tab = book.create_sheet(title)
            for row in rows:
                tab.append(row)
        book.save(name)

    return saved


@pytest.fixture
def duel():
    shutil.copy(DECKS / "dice-duel" / "ember-pack.yaml", "duel.yaml")
    return "duel.yaml"
