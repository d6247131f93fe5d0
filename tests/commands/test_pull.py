"""`pull`, against a stand-in for Google on this computer."""

import http.client
import json
import pickle
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import deckwright
from deckwright.files import download
from deckwright.jobs.pull import PullRequest, pull
from deckwright.load.loader import Loader
from deckwright.model import limits
from support import found, game, write
from workbooks import xlsx

LINK = "https://docs.google.com/spreadsheets/d/abc_1-Z/edit?usp=sharing#gid=0"
EXPORT = "docs.google.com/spreadsheets/d/abc_1-Z/export?format=xlsx"
CONTENT = "doc-0s-sheets.googleusercontent.com/export/abc"
REAL_CONNECTION = download._connection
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


def listing(file="cards.xlsx", more=""):
    game(f'sources:\n- {{file: {file}, from: "{LINK}"{more}}}\n')


def refusal(*arguments, **options):
    with pytest.raises(deckwright.DeckwrightError) as raised:
        deckwright.pull_sheets(*arguments, **options)
    return raised.value


def files_here():
    return {path.name: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_a_link_becomes_a_workbook_named_after_the_sheet(run):
    outcome = run("pull", LINK)
    assert (outcome.status, files_here()) == (0, {"wild-wood.xlsx": FIRST})
    assert "3 cards added: Fox, Owl and Elk" in outcome.out
    game(f"sources:\n  {outcome.err.partition('`sources`: ')[2]}")
    assert "No card has changed" in run("pull").out


@pytest.mark.parametrize(
    ("link", "address"),
    [
        ("https://docs.google.com/spreadsheets/u/1/d/abc/edit#gid=5", "abc/export?format=xlsx"),
        (" docs.google.com/spreadsheets/d/abc ", "abc/export?format=xlsx"),
        ("https://docs.google.com/spreadsheets/d/e/2PACX-1v/pubhtml", "e/2PACX-1v/pub?output=xlsx"),
        ("https://docs.google.com/spreadsheets/d/e/2PACX-1v/pub?output=csv", "e/2PACX-1v/pub?output=xlsx"),
    ],
)
def test_links_as_people_paste_them(google, link, address):
    google.answers = {f"docs.google.com/spreadsheets/d/{address}": (200, {}, FIRST)}
    assert deckwright.pull_sheets(link).files == [Path("cards.xlsx")]


@pytest.mark.parametrize(
    "link",
    ["https://example.invalid/spreadsheets/d/abc", "https://docs.google.com.invalid/spreadsheets/d/abc", "cards.xlsx"],
)
def test_no_other_link_is_followed(google, link):
    game(f'sources:\n- {{file: cards.xlsx, from: "{link}"}}\n')
    assert (found(refusal()), found(refusal(link)), google.asked) == ([("download", 4)], [("download", None)], [])


def test_new_game_writes_down_where_a_workbook_came_from(google):
    deckwright.pull_sheets(LINK)
    deckwright.new_game("game.yaml", from_cards=".")
    google.serve(SECOND)
    assert [change.card for change in deckwright.pull_sheets().changes] == ["Bat", "Fox", "Elk"]


def test_the_job_leaves_saving_to_a_front_end_that_has_read_the_cards(google):
    listing()
    deckwright.pull_sheets()
    google.serve(SECOND)
    (loader := Loader()).game_cards()
    result = pickle.loads(pickle.dumps(pull(loader, PullRequest())))
    assert files_here()["cards.xlsx"] == FIRST
    result.saved(loader.workspace)
    assert [card.name for card in loader.game_cards().copies()] == ["Bat", "Fox", "Owl"]


def test_a_file_that_is_edited_during_the_download_is_kept(google):
    listing()
    deckwright.pull_sheets()

    def answer(stream):
        write("cards.xlsx", SECOND)
        stream.write(b"HTTP/1.0 200 OK\r\n\r\n" + FIRST)

    google.answers[CONTENT] = answer
    assert (found(refusal()), files_here()["cards.xlsx"]) == ([("unwritable-file", 4)], SECOND)


def test_the_connection_is_verified_and_ignores_proxies(monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "http://127.0.0.1:1")
    # Nothing is sent until a request is made.
    connection = REAL_CONNECTION("docs.google.com", 1)
    assert (connection.host, connection.port, connection._context.check_hostname) == ("docs.google.com", 443, True)


def test_a_refresh_says_which_cards_changed(google, run):
    listing()
    deckwright.pull_sheets()
    google.serve(SECOND)
    changes = json.loads(run("pull --format json").out)["changes"]
    assert [(each["card"], each["change"], each["columns"]) for each in changes] == [
        ("Bat", "added", []),
        ("Fox", "changed", ["Cost"]),
        ("Elk", "removed", []),
    ]
    assert deckwright.deck_costs(".").total == 1 + 2 + 2
    assert deckwright.pull_sheets(LINK).files == [Path("cards.xlsx")]


@pytest.mark.parametrize("was_pulled", [True, False])
def test_ones_own_work_is_replaced_only_by_force(was_pulled):
    listing()
    if was_pulled:
        deckwright.pull_sheets()
    write("cards.xlsx", SECOND)
    assert (found(refusal()), files_here()["cards.xlsx"]) == ([("unwritable-file", 4)], SECOND)
    deckwright.pull_sheets(force=True)
    assert files_here()["cards.xlsx"] == FIRST


def test_a_sheet_does_not_replace_its_namesake(google):
    deckwright.pull_sheets(LINK)
    google.answers[EXPORT.replace("abc_1-Z", "other")] = google.answers[EXPORT]
    assert "another sheet" in str(refusal(LINK.replace("abc_1-Z", "other")))


@pytest.mark.parametrize("file", ["../cards.xlsx", "cards.csv", "cards.yaml", "link.xlsx"])
def test_only_a_workbook_inside_the_folder_is_written(google, monkeypatch, file):
    Path("game").mkdir()
    monkeypatch.chdir("game")
    listing(file)
    if file == "link.xlsx":
        try:
            Path(file).symlink_to("../outside.xlsx")
        except OSError:
            pytest.skip("links need a privilege here")
    assert (found(refusal(force=True)), google.asked) == ([("unwritable-file", 4)], [])


def drip(stream, start=b"HTTP/1.0 200 OK\r\n\r\nPK"):
    stream.write(start)
    while True:
        stream.write(b"a")
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((401, {}, b""), "Anyone with the link"),
        ((302, {"Location": "https://accounts.google.com/ServiceLogin?continue=x"}, b""), "Anyone with the link"),
        ((200, {}, b"\n<!DOCTYPE html><title>Sign in</title>"), "Anyone with the link"),
        ((302, {"Location": "https://googleusercontent.com.invalid/x"}, b""), "away from Google"),
        ((302, {"Location": f"http://{CONTENT}"}, b""), "away from Google"),
        ((302, {"Location": f"https://{EXPORT}"}, b""), "keeps redirecting"),
        ((404, {}, b""), "no such sheet"),
        ((503, {}, b""), "503"),
        ((200, {}, b"Name,Cost\nFox,1\n"), "not a workbook"),
        ((200, {}, FIRST[:2000]), "cannot be read"),
        ((200, {"Content-Length": len(FIRST)}, FIRST[:2000]), "broke off"),
        ((200, {"Content-Length": 10**9}, b"PK"), "larger than the limit"),
        (lambda stream: stream.write(b"HTTP/1.0 200 OK\r\n\r\n" + bytes(limits.FILE_BYTES + 1)), "larger than"),
        (drip, "seconds"),
        (lambda stream: drip(stream, b"HTTP/1.0 200 OK\r\nSlow: "), "seconds"),
        (lambda stream: None, "failed"),
    ],
)
def test_a_failure_is_explained_at_its_line_and_keeps_the_old_file(google, monkeypatch, answer, words):
    listing()
    write("cards.xlsx", SECOND)
    before, google.answers[EXPORT] = files_here(), answer
    if words == "seconds":
        monkeypatch.setattr(limits, "DOWNLOAD_SECONDS", 0.3)
    error = refusal(force=True)
    assert (found(error), files_here(), set(google.asked)) == ([("download", 4)], before, {"docs.google.com"})
    assert words in str(error)


def test_if_one_source_fails_none_changes():
    game(f'sources:\n- {{file: a.xlsx, from: "{LINK}"}}\n- {{file: b.xlsx, sheets: Gone, from: "{LINK}"}}\n')
    assert (found(refusal()), list(files_here())) == ([("invalid-ruleset", 5)], ["game.yaml"])


def test_no_other_command_downloads(google, run):
    listing()
    statuses = {run(f"{command} .").status for command in ("validate", "render", "upgrade")}
    assert (statuses, google.asked) == ({2}, [])
