import gc
import json
import pickle
import shutil
import ssl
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
from deckwright.studio.tasks import Tasks
from studio import wilds
from support import DECKS, write

expect.set_options(timeout=30_000)
# The studio speaks plain HTTP, and each client would else load every certificate.
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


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


def _in_this_process(_, task, progress):
    work = pickle.loads(pickle.dumps(task.work))
    return task.reply(pickle.loads(pickle.dumps(work(progress))))


@pytest.fixture
def real_workers():
    """Without it, a slow task is pickled as for a worker, but runs here: a process takes most of a second to start."""


@pytest.fixture(scope="session")
def watchers():
    """Each takes a moment to see that its studio has stopped, which no test need wait for."""
    yield (threads := [])
    for thread in threads:
        thread.join()


@pytest.fixture
def start(request, monkeypatch, watchers):
    """Starts a studio in the test's folder, after stopping any earlier one unless it is to run `beside` that."""
    if "real_workers" not in request.fixturenames:
        monkeypatch.setattr(Tasks, "run", _in_this_process)
    # A studio collects garbage at every change, and would go through all that other tests have loaded.
    gc.freeze()
    request.addfinalizer(gc.unfreeze)
    with ExitStack() as stack:

        def started(target=".", look=None, beside=False, **options):
            if not beside:
                stack.close()
            session = Session(Path(target).absolute(), Loader(**options), look or LookOptions())
            watchers.append(threading.Thread(target=session.watch))
            watchers[-1].start()
            address = stack.enter_context(studio_at(session))
            client = httpx.Client(base_url=address, trust_env=False, timeout=120, verify=_NO_CERTIFICATES)
            return Studio(address, stack.enter_context(client))

        yield started


@pytest.fixture(scope="session")
def tab(browser):
    """A new window costs more than most tests. Each studio has a port, and so a storage, of its own."""
    return browser.new_context(reduced_motion="reduce").new_page()


@pytest.fixture
def page(start, tab):
    """Fails the test on any error in a script, and on any script, style, font or picture that is not served."""
    errors = []

    def note_missing(response):
        if response.status >= 400 and response.request.resource_type in ("script", "stylesheet", "font", "image"):
            errors.append(response.url)

    tab.on("response", note_missing)
    tab.on("pageerror", note := lambda error: errors.append(error.stack))
    tab.set_viewport_size({"width": 1280, "height": 900})
    yield tab
    tab.remove_listener("pageerror", note)
    tab.remove_listener("response", note_missing)
    for other in tab.context.pages[1:]:
        other.close()
    tab.goto("about:blank")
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
def studio(start):
    """One that has the game of `wilds` open."""
    Path("decks").mkdir()
    for name, text in {"game.yaml": wilds.GAME, "cards.csv": wilds.CARDS, **wilds.DECKS}.items():
        write(name, text)
    return start()


@pytest.fixture
def duel():
    shutil.copy(DECKS / "dice-duel" / "ember-pack.yaml", "duel.yaml")
    return "duel.yaml"


@pytest.fixture
def one_starter(monkeypatch):
    """For a test that only passes through the start screen, which draws cards of each."""
    monkeypatch.setattr("deckwright.studio.screens.start.built_in_games", lambda: ["dice-duel"])
