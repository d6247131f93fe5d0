"""The kinds of file that cards can become. To add one, write its function and list it in EXPORTS."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from deckwright.model.finding import usage_error
from deckwright.model.names import listed, quote
from deckwright.model.options import option
from deckwright.render.exports.job import ExportJob, Files
from deckwright.render.exports.pdf import pdf_file
from deckwright.render.exports.png import png_files
from deckwright.render.exports.tabletop import tabletop_advice, tabletop_files
from deckwright.render.exports.virtual_tabletop import virtual_tabletop_advice, virtual_tabletop_file
from deckwright.render.request import RenderRequest


@dataclass(frozen=True)
class Export:
    name: str
    make: Callable[[ExportJob], Files]
    # The endings that ask for it, if it is one file. Else it fills a folder.
    suffixes: tuple[str, ...] = ()
    has_pages: bool = False
    is_drawn_from_pdf: bool = True
    # Cards on a screen always have backs, and are never cut.
    is_for_a_screen: bool = False
    # What to do with the files.
    advice: Callable[[RenderRequest, list[Path]], list[str]] | None = None


def _html(job: ExportJob) -> Files:
    assert job.document
    return {"": job.document.html().encode()}


EXPORTS = (
    Export("html", _html, (".html", ".htm"), has_pages=True, is_drawn_from_pdf=False),
    Export("pdf", pdf_file, (".pdf",), has_pages=True),
    Export("png", png_files),
    Export("tts", tabletop_files, is_for_a_screen=True, advice=tabletop_advice),
    Export("vtt", virtual_tabletop_file, (".vtt",), is_for_a_screen=True, advice=virtual_tabletop_advice),
)
NAMED_EXPORTS = {export.name: export for export in EXPORTS if not export.has_pages}
_BY_SUFFIX = {suffix: export for export in EXPORTS for suffix in export.suffixes}


def export_for(request: RenderRequest, output_is_a_file: bool) -> Export:
    output, to, suffix = request.output, request.to, request.output.suffix.lower()
    if to is not None and to not in NAMED_EXPORTS:
        hint = f"Use {listed(NAMED_EXPORTS, 'or')}. For HTML or PDF, name the file with {option('output')}."
        raise usage_error(f"{option('to')} cannot be {quote(str(to))}.", hint)
    export = NAMED_EXPORTS[to] if to else _BY_SUFFIX.get(suffix)
    if request.base_url and not (export and export.name == "tts"):
        raise usage_error(f"{option('base_url')} is for Tabletop Simulator.", f"Add {option('to', 'tts')}.")
    if any(request.back_offset) and (to or request.has_a_card_a_page or not (request.is_duplex or request.calibration)):
        hint = f"Use it with {option('backs', 'long-edge')} or short-edge."
        raise usage_error(f"{option('back_offset')} moves the backs of a duplex print.", hint)
    if export is None:
        hint = f"For images, use {option('to', 'png')} {option('output', 'FOLDER')}."
        raise usage_error(f"{output} is neither .html nor .pdf.", hint)
    if export.suffixes and suffix not in export.suffixes:
        raise usage_error(f"{option('to', to)} writes one file.", f"End the name {output} with {export.suffixes[0]}.")
    if not export.suffixes and (suffix in (*_BY_SUFFIX, ".png", ".json") or output_is_a_file):
        message = f"{option('to', to)} writes several files, and {output} is not a folder's name."
        raise usage_error(message, f"Give a folder to {option('output')}.")
    if not export.has_pages and request.calibration:
        raise usage_error(
            f"{option('calibration', True)} is a page to print, so it does not go with {option('to', export.name)}."
        )
    return export
