"""The built-in symbols: their names, and a page that shows them."""

from pathlib import Path

from deckwright.files.saving import Destination
from deckwright.jobs.result import Result, require_html
from deckwright.render.faces.pictures.symbols import outlines
from deckwright.reports.pages import symbols_page


def symbols(output: Path | None, force: bool = False) -> Result[list[str]]:
    require_html(output)
    return Result(sorted(outlines()), {Destination(output, force): symbols_page()} if output else {})
