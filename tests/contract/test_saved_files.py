"""Files typed for format 1, and files that the first release saved (`saved*`, `built-in/`), open whole."""

from fractions import Fraction
from pathlib import Path

import pytest
import yaml

import deckwright
from deckwright.load.loader import Loader
from support import contents, printed_words

FORMAT_1 = Path(__file__).with_name("format-1")
ORCHARD = FORMAT_1 / "orchard"
# What a table cannot say for itself.
TABLE_HEAD = {"game": str(ORCHARD / "game.yaml"), "pools": [str(ORCHARD / "pool.yaml")], "choices": {"soil": "clay"}}

USUAL = {"rarity": "common", "roots": 2}
CARDS = [
    {
        "id": "007",
        "name": "Old Pear",
        "kind": "tree",
        "rarity": "rare",
        "height": 4,
        "roots": 3,
        "crop": [3, 2, 1],
        "seasons": ["spring", "autumn"],
        "size": 7,
        "effects": [{"do": "harvest", "amount": 2, "who": "all"}],
        "text": "Blooms **early**.",
        "flavor": "Older than the wall.",
        "notes": "Too strong?",
        "image": "leaf",
        "cost": Fraction(15, 2),
    },
    {"name": "Crab Apple", "kind": "tree", "height": 2, "crop": [1, 1, 1], **USUAL},
    {"name": "Wasp", "kind": "pest", "height": 1, "reach": {"max": 2}, **USUAL},
    {"name": "X Moth", "kind": "pest", "height": 1, "choose": {"X": ["Day", "Night"]}, **USUAL},
]


@pytest.mark.parametrize("name", ["pool.yaml", "saved-pool.yaml", "saved-pool.json", "saved-pool.csv"])
def test_pools(name):
    pool = Loader(TABLE_HEAD["game"]).deck(str(ORCHARD / name))
    assert [entry.card.fields for entry in pool.entries] == CARDS


@pytest.mark.parametrize("name", ["deck.yaml", "typed.txt", "saved.yaml", "saved.json", "saved.csv", "saved.txt"])
def test_decks(name):
    options = TABLE_HEAD if name.endswith(".csv") else {}
    deck = Loader(**options).deck(str(ORCHARD / name))
    copies = {("main", "Old Pear"): 2, ("main", "Crab Apple"): 3, ("main", "Wasp"): 1, ("shed", "X Moth"): 2}
    assert contents(deck) == copies | ({} if name.endswith(".txt") else {("ideas", "Giant Oak"): 1})
    assert deck.choices == {"soil": "clay"}
    verdict = deckwright.validate_deck(ORCHARD / name, **options)
    assert verdict.findings == []
    budget = 2 * (4 + Fraction(1, 2) + 3) + 3 * 2 + 1 + 2 * 1
    assert verdict.totals == {"deck-size": 6, "variety": 3, "budget": budget, "harvest": (3 + 2 + 1) + (1 + 1 + 1)}


def test_house_rules():
    verdict = deckwright.validate_deck(ORCHARD / "deck.yaml", game=ORCHARD / "house.yaml")
    assert {(each.rule, each.card) for each in verdict.findings} == {
        ("short", "Old Pear"),
        ("declared-cost", "Old Pear"),
    }
    assert verdict.totals == {"deck-size": 6, "variety": 3, "budget": 24 + 2 * (5 - 3)}


def test_the_rulesets_words_reach_the_card():
    assert deckwright.render_cards(ORCHARD / "deck.yaml", "pear.html", only="Old Pear").findings == []
    assert "Harvest 2 baskets for every player." in printed_words("pear.html")
    assert "Fruit tree" in printed_words("pear.html")


@pytest.mark.parametrize("folder", sorted((FORMAT_1 / "built-in").iterdir()), ids=lambda folder: folder.name)
def test_built_in_games_keep_every_field_of_every_card(folder):
    assert deckwright.validate_deck(folder / "deck.yaml").findings == []
    definitions = next(folder.glob("deck-cards.yaml"), folder / "deck.yaml")
    written = yaml.safe_load(definitions.read_text("utf-8"))["cards"]
    read = [entry.card.fields for entry in Loader().deck(str(definitions)).entries]
    for card, fields in zip(written, read, strict=True):
        assert card["name"] == fields["name"]
        assert card.keys() - {"count"} <= fields.keys()


def test_a_game_with_resources_an_estimate_layouts_and_aids():
    cards, rules = FORMAT_1 / "workshop" / "cards.csv", FORMAT_1 / "workshop" / "game.yaml"
    verdict = deckwright.validate_deck(cards, game=rules)
    assert (verdict.findings, verdict.totals) == ([], {"nails": 2 + 1})
    costs = deckwright.deck_costs(cards, game=rules).cards
    assert [(card.cost, card.estimate) for card in costs] == [(2 + 1, 1 + Fraction(3, 2)), (1, 1 + 2 * 2)]
    report = deckwright.render_cards(cards, "out.html", game=rules, backs="long-edge", aids=True)
    assert (report.findings, report.notes) == ([], ["No art is found for 1 card: Shelf."])
    words = printed_words("out.html")
    assert all(part in words for part in ("Sturdy (It never breaks.)", "Start with 12 life."))
    # It is on the job's own card, and on the back of the hammer.
    assert words.count("Gain 4 planks.") == 2
