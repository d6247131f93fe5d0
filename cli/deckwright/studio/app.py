"""The studio's addresses. A call is JSON in and JSON out or, for a task, a line for each step and then the answer."""

import asyncio
import dataclasses
import inspect
import json
import os
import pkgutil
import threading
import traceback
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import closing, contextmanager, suppress
from fractions import Fraction
from functools import cache, partial
from importlib import import_module
from typing import Any
from urllib.parse import quote

from pydantic import ConfigDict, ValidationError, validate_call
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from deckwright.files.paths import is_within
from deckwright.jobs.editing.faces import page_font, page_font_rules
from deckwright.model import limits
from deckwright.model.finding import DeckwrightError, Finding, too_large, usage_error
from deckwright.model.options import spelling_options
from deckwright.model.progress import CancelledError, Step
from deckwright.model.ruleset import RulesetFile
from deckwright.model.source import Position, Source
from deckwright.model.values import jsonable
from deckwright.studio import screens
from deckwright.studio.options import for_the_page, in_the_studios_words
from deckwright.studio.screens.folder import first_file
from deckwright.studio.screens.printing import Download
from deckwright.studio.server import STATIC, UNCHANGING, serving
from deckwright.studio.session import Session
from deckwright.studio.tasks import Job, Task, now_and_then

_VIEWS = ("", "cards", "game", "design", "deck", "print", "table", "balance", "start")
_STYLES = ("base", "cards", "deck", "game", "grid", "saving", "screens", "sentences", "table", "design")


def _place(at: Position, session: Session) -> str:
    name = session.name_of(at.source.name) if is_within(at.source.name, session.folder) else at.source.name
    return f"{name}, {at.source.cell_name(at) or f'line {at.line}'}" if at.line else name


def _line(answer: Any, session: Session) -> str:
    def plain(value: Any) -> Any:
        if isinstance(value, Finding):
            words = {key: getattr(value, key) for key in ("rule", "severity", "message", "card")}
            is_about_yaml = (value.file or "").lower().endswith((".yaml", ".yml", ".json"))
            words["hint"] = for_the_page(value.hint or "", is_about_yaml) or None
            return words | {"place": _place(value.at, session) if value.at else None}
        if isinstance(value, Fraction):
            return jsonable(value)
        return vars(value) if dataclasses.is_dataclass(value) else str(value)

    return json.dumps(answer, default=plain) + "\n"


def _answer(work: Callable[[], Any]) -> dict[str, Any]:
    try:
        with spelling_options(in_the_studios_words):
            return {"result": work()}
    except DeckwrightError as error:
        return {"problems": error.findings[: limits.SHOWN_FINDINGS]}
    except CancelledError:
        return {"problems": []}
    except ValidationError as error:
        first = error.errors()[0]
        return {"problems": usage_error(f"{'.'.join(map(str, first['loc']))}: {first['msg']}.").findings}
    except Exception as error:
        if os.environ.get("DECKWRIGHT_DEBUG"):
            traceback.print_exc()
        message = (
            str(error) if isinstance(error, OSError) else f"deckwright has a bug ({type(error).__name__}: {error})."
        )
        return {"problems": usage_error(message).findings}


async def _steps(session: Session, task: Task) -> AsyncIterator[str]:
    """The task stops when the page stops listening."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[dict[str, Any]]()

    def tell(step: Step) -> None:
        loop.call_soon_threadsafe(lines.put_nowait, {"step": step._asdict()})

    def run() -> None:
        loop.call_soon_threadsafe(lines.put_nowait, _answer(lambda: session.tasks.run(task, progress)))

    progress = now_and_then(tell)
    threading.Thread(target=run, daemon=True).start()
    try:
        while "step" in (line := await lines.get()):
            yield _line(line, session)
        yield _line(line, session)
    finally:
        progress.cancel()


async def _body(request: Request) -> bytes | None:
    """None if it is too long. A dropped file comes as base 64, which is a third longer."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.FILE_BYTES * 1.4:
            return None
    return bytes(body)


@cache
def calls() -> dict[str, Callable[..., Any]]:
    """Every public function of `screens`, by its name."""
    modules = (import_module(each.name) for each in pkgutil.iter_modules(screens.__path__, f"{screens.__name__}."))
    return {
        name: function
        for module in modules
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    }


@cache
def _checked(name: str) -> Callable[..., Any]:
    """The page's JSON gives the function's arguments after the session. Their annotations are checked."""
    if name not in calls():
        raise usage_error("The studio has no such function.", "Reload the page.")
    return validate_call(config=ConfigDict(arbitrary_types_allowed=True))(calls()[name])


def _call(session: Session, name: str, body: bytes | None) -> Any:
    if body is None:
        raise too_large(Position(Source("The dropped file")))
    try:
        arguments = dict(json.loads(body))
    except (ValueError, TypeError, RecursionError):
        raise usage_error("The request is not a JSON object.") from None
    result = _checked(name)(session, **arguments)
    return session.tasks.start(name, result, _answer) if isinstance(result, Job) else result


async def _api(session: Session, request: Request) -> Response:
    answer = await run_in_threadpool(
        _answer, partial(_call, session, request.path_params["name"], await _body(request))
    )
    if isinstance(task := answer.get("result"), Task):
        return StreamingResponse(_steps(session, task), media_type="application/x-ndjson")
    return Response(_line(answer, session), 200 if "result" in answer else 400, media_type="application/json")


def _download(session: Session, request: Request) -> Response:
    try:
        name, data = session.kept(request.path_params["key"], Download)
    except DeckwrightError as error:
        return PlainTextResponse(str(error), 404)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(data, headers=headers, media_type="application/octet-stream")


def _page(request: Request) -> Response:
    return HTMLResponse((STATIC / "index.html").read_bytes())


def _styles(request: Request) -> Response:
    sheets = ((STATIC / "styles" / f"{name}.css").read_text("utf-8") for name in _STYLES)
    return Response("\n".join([page_font_rules(), *sheets]), headers=UNCHANGING, media_type="text/css")


def _font(request: Request) -> Response:
    font = page_font(request.path_params["style"])
    return Response(font, 200 if font else 404, UNCHANGING, media_type="font/ttf")


def read_ahead(session: Session) -> None:
    """Opens the first file while the browser is still starting. The page reports any fault of it."""
    if name := first_file(session):
        with suppress(DeckwrightError), spelling_options(in_the_studios_words), session.opened(name) as opened:
            opened.catalogue.facets()


@contextmanager
def studio_at(session: Session, port: int | None = None) -> Iterator[str]:
    """Gives the address. Pages follow the disk only while `session.watch` runs."""
    # Some versions of pydantic cannot build a model on two threads at once.
    RulesetFile.model_rebuild()
    calls()  # Imports the screens while the browser is still starting.
    routes = [
        Route("/api/{name}", partial(_api, session), methods=["POST"]),
        *(Route(f"/{view}", _page) for view in _VIEWS),
        Route("/styles.css", _styles),
        Route("/fonts/{style}", _font),
        Route("/download/{key}", partial(_download, session)),
    ]
    with closing(session), serving(routes, session.news, port) as address:
        yield address
