import csv
import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from deckwright.files.workspace import Workspace
from deckwright.jobs.convert import ConvertRequest, convert
from deckwright.load.loader import Loader
from support import POOLS, STARTERS, game, write

RULESET = """
    fields:
      power: {type: number}
      health: {type: integer, default: 3, notation: offset}
      tags: {items: {type: string}}
      rare: {type: boolean}
      does: {type: abilities}
    abilities: {heal: {fields: {amount: {type: integer}}, text: "Heal {amount}."}}
    sections: {sideboard: {}, leader: {fixed: true}}
    choices: {house: {enum: [red, "no", "two words"]}}
"""
AWKWARD = [
    "Rosé",
    "No",
    "007",
    "=SUM(A1)",
    "+1",
    "-",
    "@me",
    "'=x",
    'Say "hi", then; go',
    "Agent #7",
    "Ash: Reborn",
    "{fire} burns",
    "[x]",
    "4 Horsemen",
    "null",
    "Дракон 🐉",
    "2-4",
    "Total",
]


def save_deck(deck, path, workspace=None):
    loader = Loader(workspace=workspace or Workspace())
    return convert(loader, deck, ConvertRequest(output=path)).saved(loader.workspace).notes


def random_cards(generator):
    def maybe(key, value):
        return {key: value} if generator.random() < 0.6 else {}

    return [
        {"name": name}
        | maybe("power", generator.choice([0, -2, 1.5, 0.125, 1.125, 1200]))
        | maybe("health", generator.randint(0, 9))
        | maybe("tags", generator.sample(AWKWARD, generator.randint(1, 3)))
        | maybe("rare", generator.random() < 0.5)
        | maybe(
            "does",
            generator.sample(
                [{"do": "heal", "amount": 2}, "Draw, then discard.", "{fire}: win"], generator.randint(1, 2)
            ),
        )
        | {"text": "\n".join(generator.sample(AWKWARD, generator.randint(1, 2)))}
        for name in generator.sample(AWKWARD, 6)
    ]


def essence(deck):
    assert [finding for finding in deck.findings + deck.choice_findings if finding.severity == "error"] == []
    lines = sorted((entry.section, entry.count, repr(sorted(entry.card.fields.items()))) for entry in deck.entries)
    return lines, deck.choices


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("pooled", [False, True])
def test_converting_there_and_back_changes_nothing(seed, pooled):
    generator = random.Random(seed)
    cards, choices = random_cards(generator), {"house": generator.choice(["red", "no", "two words"])}
    pools = [write("pool.json", json.dumps(cards))] if pooled else []
    lines = [({"name": card["name"]} if pooled else card) | {"count": generator.randint(0, 4)} for card in cards]
    sections = {"sideboard": lines[3:5], "leader": lines[5:]}
    data = {
        "game": game(RULESET),
        "pool": pools,
        "choices": choices,
        "cards": lines[: generator.randint(0, 3)],
        "sections": sections,
    }
    loader = Loader()
    deck = loader.deck(write("start.json", json.dumps(data)))
    original = essence(deck)

    for step, ending in enumerate(generator.sample([".yaml", ".json", ".csv", *[".txt"] * pooled], 3 + pooled)):
        path = Path(f"folder{step}/deck{ending}")
        path.parent.mkdir()
        notes = save_deck(deck, path, loader.workspace)
        # A table holds only cards, and says what has to be given beside it.
        assert ("choices" in "".join(notes)) == (ending == ".csv")
        beside = {"game": "game.yaml", "pools": pools, "choices": choices} if ending == ".csv" else {}
        deck = replace(loader, **beside).deck(str(path))
        assert essence(deck) == original


@pytest.mark.parametrize("path", STARTERS + POOLS, ids=lambda path: path.stem)
def test_shipped_cards_survive_a_spreadsheet(path):
    deck = Loader(workspace=(workspace := Workspace())).deck(str(path))
    save_deck(deck, Path("deck.csv"), workspace)
    pools = [str(pool) for pool in deck.pool_files]
    again = Loader(deck.ruleset.id, pools, deck.choices, workspace=workspace).deck("deck.csv")
    assert [(each.count, each.card.fields) for each in again.entries] == [
        (each.count, each.card.fields) for each in deck.entries
    ]


def test_written_csv_is_safe_in_a_spreadsheet(run):
    write(
        "deck.yaml", "game: dice-duel\ncards: [{name: '=1+1', earth: 2-4, fire: 6, water: 6, health: +1, artist: Zoë}]"
    )
    assert run("convert deck.yaml -o deck.csv").status == 0
    assert Path("deck.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    (row,) = csv.DictReader(Path("deck.csv").read_text("utf-8-sig").splitlines())
    assert (row["name"], row["earth"], row["health"], row["artist"]) == ("'=1+1", "2–4", "4", "Zoë")


def test_definitions_are_never_dropped_and_files_never_replaced_unasked(run):
    deck = STARTERS[0]
    refusal = run("convert -o deck.txt", deck)
    assert (refusal.status, Path("deck.txt").exists()) == (2, False)
    assert "definitions" in refusal.err
    write("mine.json", "precious")
    assert (run("convert -o mine.json", deck).status, Path("mine.json").read_text("utf-8")) == (2, "precious")
    assert run("convert -o mine.json --force", deck).status == 0
    assert run("validate mine.json").status == 0


def test_an_images_path_follows_the_file(run):
    write("a/deck.yaml", "game: dice-duel\ncards: [{earth: 1, fire: 6, water: 6, image: art/x.png}]")
    run("convert a/deck.yaml -o b/deck.json")
    assert json.loads(Path("b/deck.json").read_text("utf-8"))["cards"][0]["image"] == "../a/art/x.png"
