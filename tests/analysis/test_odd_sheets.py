"""Seeded random sheets. DECKWRIGHT_FUZZ=200 runs 200 times as many."""

import json
import os
import random
import warnings
from contextlib import suppress

import pytest

import deckwright
from analysis.invented import sheet

CELLS = {
    "small": lambda rng: rng.randint(0, 5),
    "signed": lambda rng: rng.randint(-9, 9) / 4,
    "vast": lambda rng: rng.randint(1, 9) * 10 ** rng.choice([0, 1, 2, 40]),
    "tiny": lambda rng: f"0.{'0' * 12}{rng.randint(1, 9)}",
    "same": lambda rng: 3,
    "rare": lambda rng: rng.choice([0] * 9 + [4]),
    "mixed": lambda rng: rng.choice([1, 2, 3, "X", "*", "1+*", "-", ""]),
    "flag": lambda rng: rng.choice(["yes", "no", ""]),
    "kind": lambda rng: rng.choice(["Elf", "ELF", "Orc", "null", "7", ""]),
    "list": lambda rng: ", ".join(rng.sample(["Fly", "Dig", "Ward 1", "Ward 2"], rng.randint(0, 3))),
    "goods": lambda rng: rng.choice(["wood", "2 wood", "Ore", "a gem", "3 N", "wood or ore", "{sap}", ""]),
    "prose": lambda rng: rng.choice(["Gain {} gold, then lose a card.", "Pay {}: N # ~", "...", ""]).format(
        rng.randint(0, 3)
    ),
}
HEADINGS = ["Attack", "Class", "Text", "Keywords", "Base", "Estimate", "If", "Hit Points", "2nd", "Größe"]
SLOTS = ["Gain1", "Gain2", "Gain1 num", "Gain2 num"]


@pytest.mark.parametrize("seed", range(6 * int(os.environ.get("DECKWRIGHT_FUZZ", "1"))))
def test_any_sheet_is_fitted_or_refused_and_its_ruleset_agrees(seed):
    rng = random.Random(seed)
    columns = {heading: rng.choice(list(CELLS.values())) for heading in rng.sample(HEADINGS, rng.randint(1, 6))}
    columns |= {
        heading: CELLS["small" if "num" in heading else "goods"] for heading in SLOTS[: rng.choice([0, 0, 2, 4])]
    }
    resources = rng.choice([[], [], ["blood"], ["blood", "bones", "sap"]])
    slip, rows = CELLS[rng.choice(["small", "signed", "vast", "tiny", "same", "mixed"])], []
    for number in range(rng.choice([1, 10, 11, 25, 60])):
        row = {heading: cell(rng) for heading, cell in columns.items()}
        worth = sum(len(value) // 3 if isinstance(value, str) else value for value in row.values())
        if resources and isinstance(worth, int) and 0 < worth < 1000:
            name = rng.choice(resources)
            worth = f"{worth * (1 + resources.index(name))} {name}"
        rows.append({"Name": f"C{number}", "Cost": slip(rng) if rng.random() < 0.1 else worth, **row})
    options = {name: rng.choice(list(columns)) for name in ("by", "target", "using") if rng.random() < 0.2}
    try:
        with warnings.catch_warnings(action="error", category=RuntimeWarning):
            fit = deckwright.deck_costs(sheet(rows), fit=True, output="game.yaml", report="page.html", **options)
    except deckwright.DeckwrightError as error:
        assert {found.rule for found in error.findings} <= {"usage", "invalid-field"}
        return
    json.dumps(fit.to_json(), allow_nan=False)
    assert all(term.interval[0] <= float(term.weight) <= term.interval[1] for term in fit.fit.terms)
    with suppress(deckwright.DeckwrightError):
        json.dumps(deckwright.deck_costs("cards.csv", like="C0").to_json(), allow_nan=False)
    if fit.fit.terms:
        saved = deckwright.deck_costs("cards.csv", game="game.yaml")
        assert {card.name: card.estimate for card in saved.cards} == {card.name: card.estimate for card in fit.cards}
