import os
import sys
from pathlib import Path

import pytest

from deckwright.files.workspace import Workspace
from deckwright.load.folder_contents import contents_of
from support import game, write


@pytest.mark.parametrize("lines", [200, 20_000])
def test_comments_above_a_deck_or_ruleset_do_not_hide_it(lines):
    comments = "# Why this card is in the deck, at length.\n" * lines
    write("deck.yaml", f"{comments}cards:\n- 2 Fox\n")
    write("game.yaml", f"{comments}format: 1\nid: mine\n")
    write("only-comments.yaml", comments)
    contents = contents_of(Path())
    assert (contents.cards, contents.rulesets) == (["deck.yaml"], ["game.yaml"])


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_a_list_is_found_in_any_encoding(encoding):
    write("deck.txt", "2 Fée\r\n3 Owl".encode(encoding))
    write("letter.txt", "Dear printer,\r\nhere they are.\r\n".encode(encoding))
    assert contents_of(Path()).cards == ["deck.txt"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_unicode_is_set_apart():
    write(os.fsdecode(b"caf\xe9.csv"), "name\nFox\n")
    write("cards.csv", "name\nFox\n")
    contents = contents_of(Path())
    assert (contents.cards, contents.misnamed) == (["cards.csv"], ["caf\ufffd.csv"])


def test_unsaved_files_count_and_listing_makes_no_file_an_input():
    game(name="saved.yaml")
    workspace = Workspace({"new.json": b'{"format": 1, "id": "mine"}', "decks/a.yaml": b"pool: c.csv\ncards: [Fox]\n"})
    contents = contents_of(Path(), workspace)
    assert (contents.rulesets, contents.cards) == (["new.json", "saved.yaml"], ["decks/a.yaml"])
    assert not workspace.inputs


def test_a_list_of_cards_may_start_with_any_key_but_gives_way_to_a_sheet():
    write("a.json", '[\n  {\n    "id": "a1",\n    "name": "Ant"\n  }\n]')
    write("b.yaml", "- cost: 1\n  name: Bee\n")
    write("points.json", '[{"x": 1, "filename": "a"}]')
    write("notes.txt", "- ideas\n  name: Owl?\n")
    assert contents_of(Path()).cards == ["a.json", "b.yaml"]
    write("cards.csv", "name\nAnt\n")
    assert contents_of(Path()).cards == ["cards.csv"]
