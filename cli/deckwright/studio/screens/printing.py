"""Pages to look at, and files to download. Nothing is written to the folder."""

import io
import zipfile
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, NamedTuple
from urllib.parse import quote

from starlette.responses import PlainTextResponse, Response

from deckwright.files.saving import LongOutput
from deckwright.jobs.render import Backs, RenderReport, RenderRequest, render
from deckwright.load.loader import Loader
from deckwright.model import limits
from deckwright.model.finding import DeckwrightError
from deckwright.model.names import file_stem
from deckwright.model.progress import Progress
from deckwright.studio.session import Session
from deckwright.studio.tasks import Job, Task

_PREVIEWED_PAGES = 8
_EXPORTS = {"pdf": "the PDF", "png": "the images", "tts": "the virtual deck"}


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    """None of them is a path, so a page cannot have any other file read."""

    paper: str = "a4"
    size: str | None = None
    backs: Backs = "none"
    gap: float = 0
    bleed: float = 0
    unique: bool = False
    ink_saver: bool = False
    aids: bool = False
    where: str | None = None
    base_url: str | None = None


class Download(NamedTuple):
    name: str
    data: bytes


def _made(loader: Loader, file: str, request: RenderRequest, progress: Progress) -> tuple[RenderReport, Download]:
    result = render(loader, [file], request, progress)
    files = {place.path: bytes(data) for place, data in result.files.items() if not isinstance(data, LongOutput)}
    if not request.to:
        return result.report, Download(request.output.name, b"".join(files.values()))
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for path, data in files.items():
            archive.writestr(f"{request.output.name}/{path.name}", data)
    return result.report, Download(f"{request.output.name}.zip", buffer.getvalue())


def _previewed(loader: Loader, file: str, request: RenderRequest, progress: Progress) -> RenderReport:
    return render(loader, [file], request, progress).report


def _job(session: Session, file: str, options: PrintOptions, ending: str) -> tuple[Loader, str, RenderRequest]:
    with session.opened(file) as opened:
        given: dict[str, Any] = vars(session.look) | vars(options) | {"size": options.size or session.look.size}
        output = session.folder / f"{file_stem(opened.deck.title)}{ending}"
        return opened.separate_loader(), opened.name, RenderRequest(output=output, as_pool=opened.is_pool, **given)


def _summary(report: RenderReport) -> dict[str, Any]:
    findings = report.findings[: limits.SHOWN_FINDINGS]
    return {"cards": report.cards, "pages": report.pages, "findings": findings, "advice": report.advice}


def preview(session: Session, file: str, options: PrintOptions) -> Task:
    loader, name, request = _job(session, file, replace(options, base_url=None), ".html")
    request = replace(request, wants_preview=True, previewed_pages=_PREVIEWED_PAGES)
    return Task(
        partial(_previewed, loader, name, request),
        lambda report: _summary(report) | {"html": report.preview, "shown": _PREVIEWED_PAGES},
    )


def export(session: Session, file: str, options: PrintOptions, to: Literal["pdf", "png", "tts"]) -> Job:
    options = options if to == "tts" else replace(options, base_url=None)
    loader, name, request = _job(session, file, options, ".pdf" if to == "pdf" else f"-{to}")

    def reply(made: tuple[RenderReport, Download]) -> dict[str, Any]:
        report, download = made
        return _summary(report) | {"to": to, "name": download.name, "address": f"download/{session.keep(download)}"}

    work = partial(_made, loader, name, replace(request, to=None if to == "pdf" else to))
    return Job(work, reply, title=f"Making {_EXPORTS[to]}", file=file, home="print")


def download(session: Session, key: str) -> Response:
    try:
        name, data = session.kept(key, Download)
    except DeckwrightError as error:
        return PlainTextResponse(str(error), 404)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(data, headers=headers, media_type="application/octet-stream")


CALLS = (preview, export)
