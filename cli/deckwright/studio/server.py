"""A web server that only this computer's user can reach. The studio and `render --watch` both use it."""

import asyncio
import json
import secrets
import socket
import sys
import threading
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from deckwright.model.finding import usage_error
from deckwright.model.options import option

HOST = "127.0.0.1"
STATIC = Path(str(files("deckwright.studio") / "static"))
# Windows takes these from its registry, where another program may have made scripts plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data:; font-src 'self' data:; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# For the program's own files. Each run has addresses of its own, so none is ever out of date.
UNCHANGING = {"Cache-Control": "private, max-age=86400"}
_REFUSAL = "Open the whole address that deckwright printed when it started. It is different each time."


class Guard:
    """Lets in only a request that has the token, and that comes from no other site. A cookie would not do, since
    every port of a host gets the same ones."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token.encode()
        self._hosts = {name if port == 80 else f"{name}:{port}" for name in (HOST, "localhost")}

    def _admits(self, scope: Scope) -> bool:
        headers, token = Headers(scope=scope), scope["path"].removeprefix("/").partition("/")[0]
        host = headers.get("host")
        is_ours = host in self._hosts and headers.get("origin") in (None, f"http://{host}")
        return is_ours and secrets.compare_digest(token.encode(errors="replace"), self._token)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                (headers := MutableHeaders(scope=message)).update(_HEADERS)
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        await (self._app if self._admits(scope) else PlainTextResponse(_REFUSAL, 403))(
            scope, receive, send_with_headers
        )


class News:
    """Tells every open page when to look again, and how the slow jobs stand. Any thread may use it."""

    def __init__(self) -> None:
        self.number = 0
        self._jobs: list[dict[str, Any]] = []
        self._listeners: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}

    def announce(self) -> None:
        self.number += 1
        self._wake()

    def tell_of_jobs(self, jobs: list[dict[str, Any]]) -> None:
        self._jobs = jobs
        self._wake()

    def _wake(self) -> None:
        for event, loop in self._listeners.copy().items():
            loop.call_soon_threadsafe(event.set)

    async def _messages(self) -> AsyncIterator[str]:
        self._listeners[event := asyncio.Event()] = asyncio.get_running_loop()
        try:
            while True:
                yield f"data: {json.dumps({'number': self.number, 'jobs': self._jobs})}\n\n"
                await event.wait()
                event.clear()
        finally:
            del self._listeners[event]

    async def stream(self, request: Request) -> Response:
        return StreamingResponse(self._messages(), media_type="text/event-stream")


@cache
def _static_files() -> dict[str, Path]:
    return {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*") if path.suffix in _MEDIA_TYPES}


async def _static(request: Request) -> Response:
    if not (path := _static_files().get(request.path_params["name"])):
        return PlainTextResponse("There is no such page.", 404)
    return Response(path.read_bytes(), headers=UNCHANGING, media_type=_MEDIA_TYPES[path.suffix])


def _listener(port: int | None) -> socket.socket:
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    # Lets a restart have the same port at once. On Windows it would let two programs share one.
    if sys.platform != "win32":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((HOST, port or 0))
        listener.listen()
    except OSError as error:
        listener.close()
        hint = f"Choose another, or leave {option('port')} out and a free one is picked."
        raise usage_error(f"Port {port} cannot be used: {error.strerror}.", hint) from None
    return listener


@contextmanager
def serving(routes: Sequence[BaseRoute], news: News, port: int | None = None) -> Iterator[str]:
    """Gives the address. The server has a thread of its own, so Ctrl-C reaches the caller."""
    listener, token = _listener(port), secrets.token_urlsafe(16)
    port = listener.getsockname()[1]
    shared = [Route("/news", news.stream), Route("/static/{name:path}", _static)]
    app = Guard(Starlette(routes=[Mount(f"/{token}", routes=[*shared, *routes])]), token, port or 0)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, log_level="critical", lifespan="off", ws="none"))
    threading.Thread(target=server.run, args=([listener],), daemon=True).start()
    try:
        yield f"http://{HOST}:{port}/{token}/"
    finally:
        server.should_exit = server.force_exit = True
