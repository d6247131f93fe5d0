"""The first change on the Game screen creates the ruleset, and a change that would break it is not made."""

from pathlib import Path

import pytest

import deckwright
from deckwright.jobs.editing.faces import LookOptions
from deckwright.load.loader import Loader
from deckwright.studio.game import game_of
from deckwright.studio.session import Session
from support import game, write


def test_the_first_change_starts_a_short_ruleset_and_undo_takes_it_away(start, sheet):
    write("deck.txt", "2 Wolf\n1 Bear\n")
    studio = start()
    before = studio("cards", file=sheet, query={})
    studio("name_game", file=sheet, title="Night Hunt")
    standing = studio("game_standing", file=sheet)
    assert (standing["title"], standing["isNew"], standing["cards"]) == ("Night Hunt", False, 4)
    assert [(deck["name"], deck["isLegal"]) for deck in standing["decks"]] == [("deck.txt", True)]
    assert studio("cards", file=sheet, query={})["columns"] == before["columns"]
    studio("step", file=sheet, way="undo")
    assert studio("overview", file=sheet)["isGuessed"]
    studio("step", file=sheet, way="redo")
    assert start()("save", file=sheet) == ["game.yaml"]
    assert Path("game.yaml").read_text("utf-8").split("\n")[2:] == [
        "title: Night Hunt",
        "",
        "sources:",
        "  - cards.csv",
        "",
    ]


def test_a_built_in_game_gets_house_rules_which_its_decks_then_name(start, duel):
    before = Path(duel).read_text("utf-8")
    write("list.txt", "Game: dice-duel\npool: duel.yaml\n\n1 Tin Knight\n")
    studio = start()
    studio("name_game", file=duel, title="Our Duel")
    for way, title in (("undo", "Dice Duel"), ("redo", "Our Duel")):
        studio("step", file=duel, way=way)
        assert studio("overview", file="list.txt")["game"] == title
    assert sorted(studio("save", file=duel)) == [duel, "house-rules.yaml", "list.txt"]
    assert Path(duel).read_text("utf-8") == before.replace("game: dice-duel", "game: house-rules.yaml")
    assert Path("list.txt").read_text("utf-8").startswith("Game: house-rules.yaml\n")
    assert deckwright.validate_deck(duel).totals == {"deck-size": 6, "power": 18}


def test_a_change_that_would_break_the_ruleset_is_explained_and_not_made(sheet):
    before = Path(game("sources: [cards.csv]  # mine")).read_bytes()
    session = Session(Path(), Loader(), LookOptions())

    def add_rule(formula):
        with game_of(session, sheet, "a rule") as its:
            its.own.put(("rules", "weak"), {"each": formula})

    with pytest.raises(deckwright.DeckwrightError, match="atack"):
        add_rule("card.atack < 3")
    with session.opened(sheet) as opened:
        assert (opened.problems, session.drafts.unsaved()) == ([], {})
    add_rule("card.attack < 3")
    session.drafts.save(session.drafts_behind(sheet))
    session.close()
    assert Path("game.yaml").read_bytes() == before + b"\nrules:\n  weak: {each: card.attack < 3}"
