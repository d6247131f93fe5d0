"""Renders again whenever a file that the job read changes."""

import gc
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from deckwright.commands.console.findings import show_finding
from deckwright.commands.console.opening import open_in_browser
from deckwright.commands.console.text import say, styled
from deckwright.commands.watching.preview import Preview
from deckwright.files.workspace import Workspace
from deckwright.jobs.render import RenderReport, RenderRequest, render
from deckwright.load.loader import Loader
from deckwright.model.finding import DeckwrightError

_POLL_SECONDS = 0.25

_Stamp = tuple[int, int] | None


def keep_rendering(
    loader: Loader,
    files: Sequence[str],
    request: RenderRequest,
    show: Callable[[RenderReport], None],
    open_preview: bool,
) -> NoReturn:
    stamps: dict[Path, _Stamp] = {}
    with Preview() as preview:
        is_first = True
        while True:
            started, workspace = time.time_ns(), Workspace()
            try:
                report = render(replace(loader, workspace=workspace), files, request).saved(workspace)
                show(report)
                preview.show(report.preview)
            except DeckwrightError as error:
                if is_first and any(finding.rule == "usage" for finding in error.findings):
                    raise
                for finding in error.findings:
                    show_finding(finding, error=True)
                say("The last good output is kept.", error=True)
                preview.show_problems([str(finding) for finding in error.findings])
            if is_first:
                say(f"Watching for changes; Ctrl-C stops. Preview: {styled(preview.address, 'cyan')}")
                if open_preview:
                    open_in_browser(preview.address)
            is_first = False
            gc.collect()
            stamps = {path: _stamp(path) for path in workspace.inputs | stamps.keys()}
            # A file that was saved during the render may have been read before that.
            if not any(stamp and started <= stamp[0] <= time.time_ns() for stamp in stamps.values()):
                _wait_for_change(stamps)


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def _wait_for_change(stamps: dict[Path, _Stamp]) -> None:
    """Returns once something has changed and then stayed the same for a moment, since editors save in steps."""
    before = stamps
    while True:
        time.sleep(_POLL_SECONDS)
        now = {path: _stamp(path) for path in stamps}
        if now == before != stamps:
            return
        before = now
