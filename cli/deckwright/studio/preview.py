"""`render --watch`: renders at each save, and serves the sheets as a page that reloads itself."""

import gc
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from deckwright.files.watching import Watcher
from deckwright.files.workspace import Workspace
from deckwright.jobs.render import RenderReport, RenderRequest, render
from deckwright.load.loader import Loader
from deckwright.model.finding import DeckwrightError
from deckwright.studio.server import News, serving

_WAITING = '<!DOCTYPE html><meta charset="utf-8"><title>deckwright</title><body></body>'
_BANNER = (
    '<pre role="alert" style="position:fixed;inset:0 0 auto;z-index:9;margin:0;padding:1em;max-height:40vh;'
    'overflow:auto;white-space:pre-wrap;background:#8f1d16;color:#fff;font:14px monospace">{}</pre>'
)
_RELOADER = '<script type="module" src="static/reload.js?news={}"></script>'


class _Preview:
    def __init__(self, loader: Loader, files: Sequence[str], request: RenderRequest) -> None:
        self._loader, self._files, self._request = loader, files, request
        self._sheets, self._problems = _WAITING, ""
        self.inputs: set[Path] = set()
        self.news = News()

    def render(self) -> RenderReport | DeckwrightError:
        workspace = Workspace()
        try:
            report = render(replace(self._loader, workspace=workspace), self._files, self._request).saved(workspace)
        except DeckwrightError as error:
            self._problems = _BANNER.format(escape(str(error)))
            return error
        else:
            self._sheets, self._problems = report.preview, ""
            return report
        finally:
            self.inputs |= workspace.inputs
            self.news.announce()
            gc.collect()

    def page(self, request: Request) -> Response:
        """Any problems stand above the last good sheets."""
        reloader = _RELOADER.format(self.news.number)
        page = self._sheets.replace(
            "default-src 'none';", "default-src 'none'; script-src 'self'; connect-src 'self';", 1
        )
        start, end, rest = page.rpartition("</body>")
        return HTMLResponse(start + self._problems + reloader + end + rest)


def renders(
    loader: Loader, files: Sequence[str], request: RenderRequest, on_serving: Callable[[str], None]
) -> Iterator[RenderReport | DeckwrightError]:
    """One now, and one at each change for ever. `on_serving` gets the page's address after the first."""
    preview = _Preview(loader, files, request)
    watcher = Watcher(lambda: set(preview.inputs))
    if isinstance(first := preview.render(), DeckwrightError) and any(each.rule == "usage" for each in first.findings):
        raise first
    yield first
    with serving([Route("/", preview.page)], preview.news) as address:
        on_serving(address)
        for _ in watcher.changes():
            yield preview.render()
