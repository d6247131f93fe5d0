"""A file that another program holds open stops a save, and then no file has changed."""

import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest

from deckwright import DeckwrightError
from deckwright.files.saving import Destination, write_all
from holding import all_files, held_open
from support import write


@pytest.mark.parametrize("held", ["first", "last", "moved", "also moved"])
def test_every_file_is_put_back(held):
    for name in ("first", "last", "moved", "also moved"):
        write(name, name)
    files = {Destination(Path(name)): b"new" for name in ("first", "added", "last")}
    files |= {Destination(Path("old", name), moved_from=Path(name)): name.encode() for name in ("moved", "also moved")}
    before = all_files()
    with held_open(held), pytest.raises(DeckwrightError, match=f"{held} cannot be written: it is open in another"):
        write_all(files)
    assert all_files() == before
    write_all(files)
    assert all_files() == {destination.path: data for destination, data in files.items()}


def test_ctrl_c_between_two_files_puts_the_first_back(monkeypatch):
    replace = Path.replace

    def interrupted(path, target):
        if target.name == "b":
            raise KeyboardInterrupt
        return replace(path, target)

    files = {Destination(Path(write(name, name))): b"new" for name in "ab"}
    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_all(files)
    assert all_files() == {Path("a"): b"a", Path("b"): b"b"}


# Only Windows locks a file that is open.
if sys.platform == "win32":

    def test_a_file_that_is_open_only_for_a_moment_is_waited_for():
        with ExitStack() as scanner:
            scanner.enter_context(Path(write("deck", "old")).open("rb"))
            threading.Timer(0.1, scanner.close).start()
            write_all({Destination(Path("deck")): b"new"})
        assert all_files() == {Path("deck"): b"new"}

    def test_a_file_that_cannot_even_be_read_names_the_likely_cause(run):
        with held_open(write("cards.csv", "name\nAnt\n"), may_be_read=False):
            assert "open in another program" in run("cost cards.csv").both
