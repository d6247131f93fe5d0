"""A stand-in for Google Sheets, on this computer."""

import http.client
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from deckwright.files import download
from workbooks import xlsx

LINK = "https://docs.google.com/spreadsheets/d/abc_1-Z/edit?usp=sharing#gid=0"
EXPORT = "docs.google.com/spreadsheets/d/abc_1-Z/export?format=xlsx"
CONTENT = "doc-0s-sheets.googleusercontent.com/export/abc"
HEADINGS = ["Name", "Cost", "Text"]
FIRST = xlsx(Cards=[HEADINGS, ["Fox", 1, "Sly."], ["Owl", 2, "Wise."], ["Elk", 5, "Big."]])
SECOND = xlsx(Cards=[HEADINGS, ["Bat", 1, "Blind."], ["Fox", 2, "Sly."], ["Owl", 2, "Wise."]])


class StandIn(ThreadingHTTPServer):
    """`answers` has a status, headers and body for each host and path; or a function that writes the reply."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answers, self.asked = {EXPORT: (307, {"Location": f"https://{CONTENT}"}, b"")}, []

    def serve(self, data):
        self.answers[CONTENT] = 200, {"Content-Disposition": "attachment; filename*=UTF-8''..%2FWild%20Wood.xlsx"}, data

    def connection(self, host, timeout):
        self.asked.append(host)
        return http.client.HTTPConnection(*self.server_address, timeout=timeout)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        answer = self.server.answers.get(self.server.asked[-1] + self.path, (404, {}, b""))
        with suppress(OSError):
            if callable(answer):
                answer(self.wfile)
                return
            status, headers, body = answer
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def google(monkeypatch, tmp_path_factory):
    server = StandIn()
    server.serve(FIRST)
    monkeypatch.setattr(download, "_connection", server.connection)
    monkeypatch.setattr("deckwright.files.pulled.user_cache_path", lambda *_, **__: cache)
    cache = tmp_path_factory.mktemp("cache")
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()
