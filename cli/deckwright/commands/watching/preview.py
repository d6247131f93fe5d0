"""A page, served to this computer only, that reloads itself when the cards are rendered again."""

import secrets
import threading
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

_WAITING = '<!DOCTYPE html><meta charset="utf-8"><title>deckwright</title><body></body>'
_BANNER = (
    '<pre role="alert" style="position:fixed;inset:0 0 '
    "auto;z-index:9;margin:0;padding:1em;max-height:40vh;overflow:auto;"
    'white-space:pre-wrap;background:#8f1d16;color:#fff;font:14px monospace">{}</pre>'
)
_RELOADER = """<script nonce="{nonce}">
setInterval(() => fetch("version").then(reply => reply.text())
  .then(now => now === "{version}" || location.reload(), () => 0), 400)
</script>"""


class Preview:
    def __init__(self) -> None:
        self._secret = secrets.token_urlsafe(9)
        self._cards = _WAITING
        self._page = b""
        self._version = 0
        self.show_problems([])
        preview = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                pages = {
                    f"/{preview._secret}/": preview._page,
                    f"/{preview._secret}/version": str(preview._version).encode(),
                }
                self.send_response(200 if self.path in pages else 404)
                self.send_header("Content-Type", "text/html; charset=utf-8")
                self.send_header("Cache-Control", "no-store")
                self.end_headers()
                self.wfile.write(pages.get(self.path, b""))

            def log_message(self, format: str, *args: Any) -> None:
                pass

        class Server(ThreadingHTTPServer):
            def handle_error(self, request: Any, client_address: Any) -> None:
                """A tab that closes in mid-request is not worth a word."""

        self._server = Server(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}/{self._secret}/"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.1,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def show(self, html: str) -> None:
        self._cards = html
        self.show_problems([])

    def show_problems(self, problems: list[str]) -> None:
        """Above the last good cards."""
        nonce, version = secrets.token_urlsafe(12), self._version + 1
        page = self._cards.replace(
            "default-src 'none';", f"default-src 'none'; script-src 'nonce-{nonce}'; connect-src 'self';", 1
        )
        banner = _BANNER.format(escape("\n".join(problems))) if problems else ""
        start, end, rest = page.rpartition("</body>")
        self._page = (start + banner + _RELOADER.format(nonce=nonce, version=version) + end + rest).encode()
        self._version = version
