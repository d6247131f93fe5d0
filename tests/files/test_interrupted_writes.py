"""A full disk or a kill leaves the earlier file as it was."""

import subprocess
import sys
from pathlib import Path

import pytest

from support import DECKS, in_a_process, words_of, write

limits_size = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit the size of a process's files")

DECK = DECKS / "dice-duel" / "ember-pack.yaml"
WRITERS = {
    "out.html": f"render {DECK} -o out.html --force",
    "out.csv": f"convert {DECK} -o out.csv --force",
    "built.yaml": "build --game dice-duel -o built.yaml --force",
    "rules.yaml": "new game rules.yaml --force",
    "stats.html": f"stats {DECK} --report stats.html --force",
    "log.txt": f"simulate {DECK} {DECK} --games 20 --log log.txt --force",
}


@limits_size
@pytest.mark.parametrize(("output", "line"), WRITERS.items(), ids=WRITERS)
def test_a_full_disk_is_reported_and_loses_nothing(output, line):
    write(output, "earlier")
    outcome = in_a_process(line, RLIMIT_FSIZE=50)
    assert outcome.status == 2
    assert f"error[unwritable-file]: {output} cannot be written" in outcome.err
    assert {path.name: path.read_text("utf-8") for path in Path().iterdir()} == {output: "earlier"}


@limits_size
def test_no_image_is_replaced_unless_all_can_be(run):
    write("cards.csv", "name,text\nA,\nB," + "A long text makes for a larger image. " * 12)
    run("render cards.csv --to png -o out")
    images = sorted(Path("out").glob("*.png"))
    first, second = (path.stat().st_size for path in images)
    for path in images:
        path.write_text("earlier", "utf-8")
    assert in_a_process("render cards.csv --to png -o out --force", RLIMIT_FSIZE=(first + second) // 2).status == 2
    assert [path.read_text("utf-8") for path in images] == ["earlier", "earlier"]


@pytest.mark.parametrize("output", ["out.html", "out.csv"])
def test_a_kill_between_writing_and_saving_loses_nothing(output):
    write(output, "earlier")
    program = "import os; os.fsync = lambda _: os.kill(os.getpid(), 9); from deckwright.__main__ import main; main()"
    ended = subprocess.run([sys.executable, "-c", program, *words_of(WRITERS[output])], capture_output=True)
    assert abs(ended.returncode) == 9
    assert Path(output).read_text("utf-8") == "earlier"
