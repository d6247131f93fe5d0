"""Files typed for format 1, and files that the first release saved (`saved*`, `built-in/`), open whole."""

import inspect
import io
import shutil
from fractions import Fraction
from pathlib import Path

import pytest
import yaml
from fontTools.ttLib import TTFont
from pydantic import BaseModel

import deckwright
from deckwright.load.loader import Loader
from deckwright.model import design_spec
from deckwright.model.spec import Spec
from deckwright.render.drawing.fonts import BUILT_IN_STYLES, built_in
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


def test_a_game_with_its_own_template_fonts_backs_and_pieces():
    shutil.copytree(FORMAT_1 / "harbour", ".", dirs_exist_ok=True)
    Path("fonts").mkdir()
    for style, name in BUILT_IN_STYLES.items():
        font = TTFont(io.BytesIO(built_in(*style).for_letters(map(chr, range(32, 256)))))
        font.flavor = "woff2"
        font.save(f"fonts/{name}.woff2")
    assert deckwright.validate_deck("deck.yaml").findings == []
    report = deckwright.render_cards("deck.yaml", "out.html", backs="long-edge", aids=True, unique=True)
    assert (report.findings, report.cards) == ([], 9)
    words = printed_words("out.html")
    cards = ["harbour to 12", "Cargo 4.", "Tow a ship 2 berths.", "1 rope, 2 sail", "Seldom sober.", "Back of the"]
    aids = ["rope 1 coin sail 2 coins", "0 2 4 6 8 10 12", "Home at last.", "800 900", "Nearest the town.", "Coins"]
    assert [part for part in cards + aids if part not in words] == []
    assert "Batten down." not in words


def test_a_game_that_lists_its_sources():
    assert deckwright.render_cards(FORMAT_1 / "party", "out.html").cards == 2 + 2 + 1
    words = printed_words("out.html")
    assert all(part in words for part in ("Walk like a żółw.", "Who was your hero?", "Swap seats."))


def test_a_game_whose_cost_is_several_columns():
    cards = deckwright.deck_costs(FORMAT_1 / "quarry").cards
    assert [(card.declared, card.cost) for card in cards] == [("2 wood + 1 ore", 3), ("2 ore", 2)]


def test_a_game_whose_guessed_columns_are_corrected():
    cards = Loader().pool(str(FORMAT_1 / "tavern")).copies()
    assert [(card.fields["cost"], card.fields["heat"], copies) for card, copies in cards.items()] == [
        (3, 2, 1),
        (2, 0, 1),
    ]


def test_a_workbooks_copy_whose_cards_keep_their_tabs():
    report = deckwright.deck_costs(FORMAT_1 / "fair")
    assert ([card.cost for card in report.cards], report.findings) == ([6, 3], [])


def test_a_designers_own_engine():
    deck, engine = FORMAT_1 / "harbour" / "deck.yaml", FORMAT_1 / "harbour" / "engine.py"
    assert deckwright.check_engine(engine, pools=deck).findings == []
    report = deckwright.simulate_matches([deck, deck], games=20, engine_file=engine)
    assert (report.findings, report.matches[0].draws) == ([], 0)
    assert {record.card for record in report.cards if record.mean_damage} == {"Cog"}


def test_a_market_for_several_with_effects_and_plans():
    options = {"game": FORMAT_1 / "bazaar" / "game.yaml", "engine_file": FORMAT_1 / "bazaar" / "engine.py"}
    bots = ["rugs", "lamps", "rugs"]
    report = deckwright.simulate_matches([FORMAT_1 / "bazaar" / "cards.csv"], games=3, bots=bots, **options)
    assert ([(each.bot, each.win_rate) for each in report.bots], report.notes) == ([("rugs", 0), ("lamps", 1)], [])


def keys_written(part):
    """Each with the class that declares it, so that a key of `print` counts for its layouts too."""
    if isinstance(part, BaseModel):
        for name in part.model_fields_set:
            yield declared_in(type(part), name), name
            yield from keys_written(getattr(part, name))
    elif isinstance(part, dict | list):
        for each in part.values() if isinstance(part, dict) else part:
            yield from keys_written(each)


def declared_in(model, name):
    return next(each.__name__ for each in model.__mro__ if name in inspect.get_annotations(each))


def models_under(model):
    return [model, *(each for child in model.__subclasses__() for each in models_under(child))]


def test_every_key_of_a_ruleset_is_in_a_saved_one():
    files = [*FORMAT_1.glob("*/game.yaml"), *FORMAT_1.glob("*/house.yaml")]
    written = {key for file in files for key in keys_written(Loader().ruleset(str(file)).spec)}
    # A design is a file of its own, whose keys test_templates_and_designs.py checks.
    models = [model for model in models_under(Spec) if model.__module__ != design_spec.__name__]
    offered = {(declared_in(model, name), name) for model in models for name in model.model_fields}
    # That one is what `additionalProperties: false` is read as.
    assert offered - written <= {("Field", "closed")}


def test_a_game_with_designs():
    report = deckwright.render_cards(FORMAT_1 / "lantern", "out.html", backs="long-edge")
    assert (report.findings, report.cards) == ([], 2)
    words = printed_words("out.html")
    owl = "Paper Owl 2 Moon Light: It floats. Quiet: It wakes no one. Look at the top card. Bright in Lantern Walk"
    assert f"{owl} Ember Fire Relight a lantern." in words
    assert words.count("Back of Lantern Walk") == 2


@pytest.mark.parametrize("template", sorted((FORMAT_1 / "new-template").iterdir()), ids=lambda path: path.stem)
def test_what_new_template_wrote_prints_the_words_that_the_built_in_face_does(template):
    is_of_a_game = template.stem in deckwright.list_games()
    deck = FORMAT_1 / "built-in" / template.stem / "deck.yaml" if is_of_a_game else ORCHARD / "deck.yaml"
    assert deckwright.render_cards(deck, "saved.html", template=template, unique=True).findings == []
    deckwright.render_cards(deck, "today.html", template=template.stem, unique=True)
    assert printed_words("saved.html") == printed_words("today.html")
