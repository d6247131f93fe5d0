"""`pull`, against a stand-in for Google on this computer."""

import json
import pickle
import time
from pathlib import Path

import pytest

import deckwright
from deckwright.files import download
from deckwright.jobs.pull import PullRequest, pull
from deckwright.load.loader import Loader
from deckwright.model import limits
from google_stand_in import CONTENT, EXPORT, FIRST, LINK, SECOND
from google_stand_in import google as google
from support import found, game, link, write

REAL_CONNECTION = download._connection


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
        link(file, "../outside.xlsx")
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
