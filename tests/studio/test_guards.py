"""Who is let in, and what they can reach."""

import base64
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil

from deckwright.model import limits
from deckwright.studio.app import calls
from deckwright.studio.server import STATIC
from support import link, sends_ctrl_c, write


def test_only_the_printed_address_is_let_in(start, sheet):
    studio = start()
    root, port = studio.address.rsplit("/", 2)[0], urlsplit(studio.address).port
    get, post = studio.client.get, studio.client.post
    assert get("").status_code == get("", headers={"Host": f"localhost:{port}"}).status_code == 200
    assert post("api/folder", json={}, headers={"Origin": root}).status_code == 200
    refused = [
        *(get(root + path) for path in ("/", "/cards", "/static/main.js", "/news", "/wrong/cards", "/é/")),
        get(studio.address[:-2] + "/"),
        post(f"{root}/api/folder", json={}),
        *(get("", headers={"Host": host}) for host in (f"example.test:{port}", "127.0.0.1")),
        *(post("api/folder", json={}, headers={"Origin": it}) for it in ("http://example.test", "null", root + "0")),
    ]
    assert [(each.status_code, "cards.csv" in each.text) for each in refused] == [(403, False)] * len(refused)
    assert "default-src 'none'; script-src 'self'; connect-src 'self'" in get("").headers["Content-Security-Policy"]


def test_nothing_outside_the_folder_is_served_or_written(start):
    write("outside.csv", "name\nSecret")
    write("game/cards.csv", "name\nWolf")
    write("game/.hidden.csv", "name\nSecret")
    link("game/link.csv", Path("outside.csv").absolute())
    link("game/up", Path().absolute())
    studio = start("game")
    assert [file["name"] for file in studio("folder")["files"]] == ["cards.csv"]
    for name in ("../outside.csv", str(Path("outside.csv").absolute()), "link.csv", "up/outside.csv", ".hidden.csv"):
        assert "no file of cards" in studio.refusal("cards", file=name, query={})
    starter = studio("starter_cards", game="dice-duel")["file"]
    assert "no file of cards" in studio.refusal("add_deck", file=starter, name="Mine")
    assert studio.client.get("static/..%2Fserver.py").status_code == 404
    assert "no game called" in studio.refusal("read_as", file="cards.csv", reading={"game": "../rules.yaml"})
    data = base64.b64encode(b"name\nNew").decode()
    assert studio("add_file", name="../cards.csv", data=data) == "cards-2.csv"
    assert "no file of cards" in studio.refusal("add_file", name="run.py", data=data)
    assert studio("add_deck", file="cards.csv", name="../../mine") == "mine.yaml"
    pasted = studio(
        "try_paste", file="mine.yaml", text="pool: ../outside.csv\n1 Secret\n1 Wolf", section="main", replaces=False
    )
    assert [line["finding"]["rule"] for line in pasted["bad"]] == ["unknown-card"]
    assert sorted(path.name for path in Path().iterdir()) == ["game", "outside.csv"]
    assert Path("game/cards.csv").read_text("utf-8") == "name\nWolf"


def test_a_bad_request_gets_a_message(start, sheet, monkeypatch):
    studio = start()
    assert "page: Input should be greater" in studio.refusal("cards", file=sheet, query={}, page=0)
    assert "file: Missing" in studio.refusal("overview")
    assert "no card called" in studio.refusal("card", file=sheet, key="Nobody")
    assert "no longer has" in studio.refusal("accept", ticket="old")
    assert "not a JSON object" in studio.client.post("api/folder", content=b"[1").text
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    assert "larger than the limit" in studio.refusal("add_file", name="a.csv", data="A" * 2000)


def test_a_busy_port_and_a_missing_folder_are_explained(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = run(f"studio --no-open --port {taken.getsockname()[1]}")
    assert outcome.status == 2
    assert "leave --port out" in outcome.err
    assert "no folder or file nowhere" in run("studio nowhere --no-open").err


@sends_ctrl_c
def test_a_slow_job_blocks_nothing_and_ctrl_c_ends_it_all(duel, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    command = [sys.executable, "-m", "deckwright", "studio", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address, server = process.stdout.readline().split()[-1], psutil.Process(process.pid)
            assert {each.laddr.ip for each in server.net_connections()} == {"127.0.0.1"}
            client, endless = httpx.Client(base_url=address, trust_env=False, timeout=60), {"games": 1_000_000}
            with client, client.stream("GET", "news") as news:
                client.post("api/matchups", json=endless | {"file": duel, "files": [duel], "illegal": False})
                steps = (line for line in news.iter_lines() if '"done"' in line)
                assert '"running"' in next(steps)
                assert client.post("api/deck", json={"file": duel}).json()["result"]["isLegal"]
                assert '"running"' in next(steps)
                workers = server.children(recursive=True)
                process.send_signal(signal.SIGINT)
                assert (process.wait(20), process.stderr.read()) == (130, "")
            assert workers
            assert psutil.wait_procs(workers, 10)[1] == []
        finally:
            process.kill()


def test_the_scripts_call_every_function_that_is_offered(start):
    """A helper that lacks its underscore would be open to any page."""
    scripts = "".join(path.read_text("utf-8") for path in STATIC.rglob("*.js"))
    # A list of sentences puts these names together.
    composed = {f"{verb}_{noun}" for verb in ("try", "change") for noun in ("rule", "term")}
    assert calls().keys() - set(re.findall(r'"(\w+)"', scripts)) - composed == set()
    assert "no such function" in start().refusal("_entry")
