"""Downloads a Google Sheet that is shared by link. No other code reaches the network."""

import http.client
import re
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from deckwright.model import limits
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.source import Position

_LINK = re.compile(
    r"(?i:(?:https?://)?docs\.google\.com)(?:/a/[\w.-]+)?/spreadsheets(?:/u/[0-9]+)?"
    r"/d/(?:e/(?P<published>[\w-]+)|(?!e/)(?P<shared>[\w-]+))(?:[/?#]\S*)?",
    re.ASCII,
)
_HOSTS = re.compile(r"docs\.google\.com|(?:[a-z0-9-]+\.)+googleusercontent\.com")
_SIGN_IN = re.compile(r"https://(?:accounts\.google\.com/|(?:www|docs)\.google\.com/\S*(?:ServiceLogin|signin))")
_REDIRECTS = (301, 302, 303, 307, 308)
_MOST_REDIRECTS, _CHUNK_BYTES = 5, 100_000
_SHARING = "In Google Sheets, press Share, and set General access to “Anyone with the link”, as Viewer."


class Download(NamedTuple):
    data: bytes
    # The name that Google suggests for the file.
    name: str | None


def export_address(link: str, at: Position | None = None) -> str:
    """Only the sheet's id is taken from the link."""
    if not (match := _LINK.fullmatch(link.strip())):
        hint = "Copy it from the sheet's address bar. It starts with https://docs.google.com/spreadsheets/d/."
        raise DeckwrightError(Finding("download", "This is not a link to a Google Sheet.", hint, at))
    published, shared = match.group("published", "shared")
    path = f"e/{published}/pub?output=xlsx" if published else f"{shared}/export?format=xlsx"
    return f"https://docs.google.com/spreadsheets/d/{path}"


def link_to(address: str) -> str:
    """The link, for people, of which this is the `export_address`."""
    sheet = address.rpartition("/")[0]
    return f"{sheet}/pubhtml" if "/d/e/" in sheet else sheet


class _RefusalError(Exception):
    """With a message and a hint."""


def download(address: str, at: Position | None, on_chunk: Callable[[], None]) -> Download:
    """`on_chunk` may stop it by raising."""
    deadline = time.monotonic() + limits.DOWNLOAD_SECONDS
    try:
        return _followed(address, deadline, on_chunk)
    except _RefusalError as refusal:
        message, hint = refusal.args
    except (OSError, http.client.HTTPException, ValueError) as error:
        message = f"The download failed: {getattr(error, 'strerror', None) or type(error).__name__}."
        hint = "Check the connection. Behind a proxy, use File > Download in Google Sheets."
        if isinstance(error, TimeoutError) or time.monotonic() >= deadline:
            message = f"The download takes more than the limit of {limits.DOWNLOAD_SECONDS} seconds."
    raise DeckwrightError(Finding("download", message, hint, at))


def _followed(address: str, deadline: float, on_chunk: Callable[[], None]) -> Download:
    for _ in range(_MOST_REDIRECTS + 1):
        with _answer(address, deadline) as answer:
            if answer.status not in _REDIRECTS:
                _check_status(answer.status)
                return Download(_workbook(answer, deadline, on_chunk), answer.headers.get_filename())
            address = urljoin(address, answer.getheader("Location", ""))
    raise _RefusalError("Google keeps redirecting the download.", _SHARING)


def _connection(host: str, timeout: float) -> http.client.HTTPConnection:
    """Not urllib, which would go by the environment's proxies."""
    return http.client.HTTPSConnection(host, timeout=timeout)


@contextmanager
def _answer(address: str, deadline: float) -> Iterator[http.client.HTTPResponse]:
    parts = urlsplit(address)
    if _SIGN_IN.match(address):
        raise _private()
    if parts.scheme != "https" or not _HOSTS.fullmatch(parts.netloc):
        raise _RefusalError(
            "The download is redirected away from Google's own hosts, and so is not followed.", _SHARING
        )
    with closing(_connection(parts.netloc, max(0.001, deadline - time.monotonic()))) as connection:
        connection.request("GET", f"{parts.path}?{parts.query}".rstrip("?"), headers={"User-Agent": "deckwright"})
        # A socket's own timeout starts anew with every byte.
        alarm = threading.Timer(deadline - time.monotonic(), _hang_up, [connection.sock])
        alarm.daemon = True
        alarm.start()
        try:
            with connection.getresponse() as answer:
                yield answer
        finally:
            alarm.cancel()


def _hang_up(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)


def _private() -> _RefusalError:
    return _RefusalError("The sheet is private.", _SHARING)


def _check_status(status: int) -> None:
    if status in (401, 403):
        raise _private()
    if status in (404, 410):
        raise _RefusalError("Google has no such sheet.", "Check the link, and that the sheet has not been deleted.")
    if status != 200:
        raise _RefusalError(f"Google answers with status {status}.", "Try again later.")


def _workbook(answer: http.client.HTTPResponse, deadline: float, on_chunk: Callable[[], None]) -> bytes:
    data = bytearray()
    while len(data) + (answer.length or 0) <= limits.FILE_BYTES:
        if not (chunk := answer.read1(_CHUNK_BYTES)):
            break
        data += chunk
        on_chunk()
    else:
        message = f"The download is larger than the limit of {limits.FILE_BYTES // 1_000_000} MB."
        raise _RefusalError(message, "Take large pictures out of the sheet.")
    if time.monotonic() >= deadline:
        raise TimeoutError
    if answer.length:
        raise _RefusalError("The download broke off.", "Try again.")
    if data[:1000].lstrip().startswith(b"<"):
        raise _private()
    if not data.startswith(b"PK\x03\x04"):
        raise _RefusalError("What Google sent is not a workbook.", "Check that the link opens a spreadsheet.")
    return bytes(data)
