"""The kinds of file that cards can become. To add one, write its function and list it in EXPORTS."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from deckwright.model.finding import usage_error
from deckwright.model.names import listed, quote
from deckwright.model.options import option
from deckwright.render.exports.pdf import pdf_file
from deckwright.render.exports.png import png_files
from deckwright.render.exports.printing import Files, Printing
from deckwright.render.exports.tabletop import tabletop_advice, tabletop_files
from deckwright.render.request import RenderRequest


@dataclass(frozen=True)
class Export:
    name: str
    make: Callable[[Printing], Files]
    # The endings that ask for it, if it is one file of pages.
    suffixes: tuple[str, ...] = ()
    is_drawn_from_pdf: bool = True
    # Cards on a screen always have backs, are never cut, and have their images hosted somewhere.
    is_for_a_screen: bool = False
    # What to do with the files.
    advice: Callable[[RenderRequest, list[Path]], list[str]] | None = None

    @property
    def has_pages(self) -> bool:
        return bool(self.suffixes)


def _html(printing: Printing) -> Files:
    assert printing.document
    return {"": printing.document.html().encode()}


EXPORTS = (
    Export("html", _html, (".html", ".htm"), is_drawn_from_pdf=False),
    Export("pdf", pdf_file, (".pdf",)),
    Export("png", png_files),
    Export("tts", tabletop_files, is_for_a_screen=True, advice=tabletop_advice),
)
FOLDER_EXPORTS = {export.name: export for export in EXPORTS if not export.has_pages}
_BY_SUFFIX = {suffix: export for export in EXPORTS for suffix in export.suffixes}


def export_for(request: RenderRequest, output_is_a_file: bool) -> Export:
    output, to, suffix = request.output, request.to, request.output.suffix.lower()
    if to is not None and to not in FOLDER_EXPORTS:
        hint = f"Use {listed(FOLDER_EXPORTS, 'or')}. For HTML or PDF, name the file with {option('output')}."
        raise usage_error(f"{option('to')} cannot be {quote(str(to))}.", hint)
    export = FOLDER_EXPORTS[to] if to else _BY_SUFFIX.get(suffix)
    if request.base_url and not (export and export.is_for_a_screen):
        raise usage_error(f"{option('base_url')} is for Tabletop Simulator.", f"Add {option('to', 'tts')}.")
    if any(request.back_offset) and (to or not (request.is_duplex or request.calibration)):
        hint = f"Use it with {option('backs', 'long-edge')} or short-edge."
        raise usage_error(f"{option('back_offset')} moves the backs of a duplex print.", hint)
    if export is None:
        hint = f"For images, use {option('to', 'png')} {option('output', 'FOLDER')}."
        raise usage_error(f"{output} is neither .html nor .pdf.", hint)
    if to and (suffix in (*_BY_SUFFIX, ".png", ".json") or output_is_a_file):
        message = f"{option('to', to)} writes several files, and {output} is not a folder's name."
        raise usage_error(message, f"Give a folder to {option('output')}.")
    if to and request.calibration:
        raise usage_error(
            f"{option('calibration', True)} is a page to print, so it does not go with {option('to', to)}."
        )
    return export
