"""Finds an installed browser, and has it print a page to PDF."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from deckwright.model.finding import DeckwrightError, usage_error

BROWSER_SECONDS = 120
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
        return _program(chosen)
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
    return next(filter(None, map(_program, [*_BROWSER_COMMANDS, *map(str, places)])), None)


def _program(name: str) -> str | None:
    """On Windows `shutil.which` tries the working folder first, where a stranger's game may keep a chromium.bat."""
    if Path(name).name != name:
        return shutil.which(name)
    ending = ".exe" if sys.platform == "win32" and not name.lower().endswith(".exe") else ""
    folders = [folder for folder in map(Path, os.get_exec_path()) if folder.is_absolute()]
    return next(filter(None, (shutil.which(str(folder / f"{name}{ending}")) for folder in folders)), None)


def print_in_browser(browser: str, html: str) -> bytes:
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
    hint = "Render to .html, and print that from any browser."
    return usage_error(f"The browser {browser} made no PDF: {reason}.", hint)
