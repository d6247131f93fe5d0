"""How a page calls a function: JSON in and JSON out or, for a task, a line for each step and then the answer."""

import asyncio
import dataclasses
import json
import os
import threading
import traceback
from collections.abc import AsyncIterator, Callable
from fractions import Fraction
from typing import Any

from pydantic import ConfigDict, ValidationError, validate_call
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from deckwright.files.paths import is_within
from deckwright.model import limits
from deckwright.model.finding import DeckwrightError, Finding, too_large, usage_error
from deckwright.model.options import spelling_options
from deckwright.model.progress import CancelledError, Step
from deckwright.model.source import Position, Source
from deckwright.model.values import jsonable
from deckwright.studio.options import for_the_page, in_the_studios_words
from deckwright.studio.session import Session
from deckwright.studio.tasks import Job, Task, now_and_then


def _place(at: Position, session: Session) -> str:
    name = session.name_of(at.source.name) if is_within(at.source.name, session.folder) else at.source.name
    return f"{name}, {at.source.cell_name(at) or f'line {at.line}'}" if at.line else name


def _encoded(answer: Any, session: Session) -> str:
    def plain(value: Any) -> Any:
        if isinstance(value, Finding):
            words = {key: getattr(value, key) for key in ("rule", "severity", "message", "card")}
            is_about_yaml = (value.file or "").lower().endswith((".yaml", ".yml", ".json"))
            words["hint"] = for_the_page(value.hint or "", is_about_yaml) or None
            return words | {"place": _place(value.at, session) if value.at else None}
        return (
            vars(value)
            if dataclasses.is_dataclass(value)
            else jsonable(value)
            if isinstance(value, Fraction)
            else str(value)
        )

    return json.dumps(answer, default=plain)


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
            yield _encoded(line, session) + "\n"
        yield _encoded(line, session) + "\n"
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


def route_for(function: Callable[..., Any], session: Session) -> Route:
    """The page's JSON gives the function's arguments after the session. Their annotations are checked."""
    checked = validate_call(config=ConfigDict(arbitrary_types_allowed=True, defer_build=True))(function)

    def call(body: bytes | None) -> Any:
        if body is None:
            raise too_large(Position(Source("The dropped file")))
        try:
            arguments = dict(json.loads(body))
        except (ValueError, TypeError, RecursionError):
            raise usage_error("The request is not a JSON object.") from None
        result = checked(session, **arguments)
        return session.tasks.start(function.__name__, result, _answer) if isinstance(result, Job) else result

    async def endpoint(request: Request) -> Response:
        body = await _body(request)
        answer = await run_in_threadpool(_answer, lambda: call(body))
        if isinstance(task := answer.get("result"), Task):
            return StreamingResponse(_steps(session, task), media_type="application/x-ndjson")
        return Response(
            _encoded(answer, session) + "\n", 200 if "result" in answer else 400, media_type="application/json"
        )

    return Route(f"/api/{function.__name__}", endpoint, methods=["POST"])
