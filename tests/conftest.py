import compileall
import gc
import os
import signal
import tempfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from deckwright.commands.app import make_app
from deckwright.files.browser import find_browser
from support import ROOT, Outcome, words_of

# Windows has no XDG variables. platformdirs takes this one for the folder of both data and cache.
WINDOWS_FOLDER = "WIN_PD_OVERRIDE_LOCAL_APPDATA"


def pytest_configure(config):
    """Where Python is told to keep no bytecode, each of the tests' many processes would compile the package anew."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(ROOT / "cli", quiet=1)
    # A shell starts a background job with Ctrl-C ignored, which the programs under test would inherit.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # With any of these, Typer colours its help and its errors even in a pipe.
    for name in ("GITHUB_ACTIONS", "FORCE_COLOR", "PY_COLORS"):
        os.environ.pop(name, None)
    # As the program does: numpy's threads would only wait for one another.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_finish():
    """The garbage collector need not go through all that is imported, again and again."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def own_cache_folder(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = os.environ[WINDOWS_FOLDER] = str(tmp_path_factory.mktemp("cache"))


def _new_folder(tmp_path_factory):
    """Not `mktemp`, which lists every earlier test's folder to find the next number."""
    return Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture
def tmp_path(tmp_path_factory):
    """Alone in its parent, where the program looks for a ruleset and for art."""
    (folder := _new_folder(tmp_path_factory) / "work").mkdir()
    return folder


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Drafts and earlier versions stay out of the user's own data folder."""
    folder = _new_folder(tmp_path_factory)
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    monkeypatch.setenv(WINDOWS_FOLDER, str(folder))
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: folder / "deckwright")
    return folder / "deckwright"


@pytest.fixture
def run():
    """Runs a command line in this process. Any exception other than an exit fails the test."""

    def invoke(line, *arguments, stdin=None):
        words = [*words_of(line), *map(str, arguments)]
        result = CliRunner().invoke(make_app(line.split()[0]), words, input=stdin, catch_exceptions=False)
        return Outcome(result.exit_code, result.stdout, result.stderr, result.output)

    return invoke


def _needed(thing, reason):
    if not thing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return thing


@pytest.fixture(scope="session")
def browser_path():
    return _needed(find_browser(), "no Chrome, Chromium or Edge is installed")


@pytest.fixture(scope="session")
def browser(browser_path):
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    # Even unseen, a window's address bar is a web page that is redrawn at every navigation.
    # This list replaces Playwright's.
    unused = """
        WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup WebUIReloadButton InitialWebUI
        PreloadTopChromeWebUI AimEnabled LensOverlay OptimizationHints MediaRouter Translate PaintHolding HttpsUpgrades
        PreconnectToSearch NetworkTimeServiceQuerying AvoidUnnecessaryBeforeUnloadCheckSync
        DestroyProfileOnBrowserClose RenderDocument SpareRendererForSitePerProcess
    """
    lean = [
        f"--disable-features={','.join(unused.split())}",
        "--enable-features=NetworkServiceInProcess2",
        "--disable-gpu",
        "--process-per-site",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browser_path, args=quiet + lean)


@pytest.fixture
def page(browser):
    page = browser.new_page()
    yield page
    page.close()


@pytest.fixture(params=["auto", "browser"])
def engine(request):
    if request.param == "browser":
        request.getfixturevalue("browser_path")
    return request.param
