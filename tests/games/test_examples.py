"""The example rulesets, on invented cards."""

import pytest

import deckwright
from support import DECKS, EXAMPLES, verdict, write

MAGIC_POOL = """
    - {name: Hill, copy_limit: 999, color_identity: [R]}
    - {name: Zap, color_identity: [R]}
    - {name: Fizz, color_identity: [U]}
    - {name: Rock, color_identity: []}
    - {name: Red Boss, color_identity: [R]}
    - {name: Blue Boss, color_identity: [U]}
"""
NETRUNNER_POOL = """
    - {name: Corp, side: corp, faction: a, type: identity, minimum_deck_size: 10, influence_limit: 4}
    - {name: Free Runner, side: runner, faction: r, type: identity, minimum_deck_size: 2}
    - {name: Plan, side: corp, faction: a, type: agenda, agenda_points: 2, deck_limit: 9}
    - {name: Their Plan, side: corp, faction: b, type: agenda, agenda_points: 2}
    - {name: Wall, side: corp, faction: a, type: ice, faction_cost: 5, deck_limit: 99}
    - {name: Import, side: corp, faction: b, type: ice, faction_cost: 2}
    - {name: Hack, side: runner, faction: s, type: event, faction_cost: 4}
    - {name: Freebie, side: runner, faction: s, type: event}
"""


@pytest.mark.parametrize(
    ("game", "lines", "broken"),
    [
        ("magic", "56 Hill/4 Zap/Sideboard/15 Hill", []),
        ("magic", "59 Hill/Sideboard/1 Zap", ["deck-size"]),
        ("magic", "60 Hill/Sideboard/16 Hill", ["sideboard-size"]),
        ("magic", "56 Hill/4 Zap/SB: 1 Zap", ["max-copies"]),
        ("magic", "60 Hill/Maybeboard/9 Zap", []),
        ("commander", "97 Hill/1 Zap/1 Rock/Commander/1 Red Boss", []),
        ("commander", "100 Hill/Commander/1 Red Boss", ["deck-size"]),
        ("commander", "97 Hill/2 Zap/Commander/1 Red Boss", ["max-copies"]),
        ("commander", "98 Hill/1 Fizz/Commander/1 Red Boss", ["colour-identity"]),
        ("commander", "97 Hill/1 Fizz/Commander/1 Red Boss/1 Blue Boss", []),
        ("commander", "100 Hill", ["commander-count"]),
        ("netrunner", "3 Plan/5 Wall/2 Import/Identity/Corp", []),
        ("netrunner", "3 Plan/6 Wall/Identity/Corp", ["deck-size"]),
        ("netrunner", "3 Plan/4 Wall/3 Import/Identity/Corp", ["influence"]),
        ("netrunner", "3 Plan/11 Wall/Identity/Corp", []),
        ("netrunner", "3 Plan/12 Wall/Identity/Corp", ["agenda-points"]),
        ("netrunner", "2 Plan/1 Their Plan/7 Wall/Identity/Corp", ["agenda-faction"]),
        ("netrunner", "3 Plan/6 Wall/1 Freebie/Identity/Corp", ["side"]),
        ("netrunner", "3 Hack/Identity/Free Runner", []),
        ("netrunner", "4 Hack/Identity/Free Runner", ["max-copies"]),
        ("netrunner", "9 Hack/1 Wall", ["identity"]),
    ],
)
def test_rules(game, lines, broken):
    pool = write("pool.yaml", NETRUNNER_POOL if game == "netrunner" else MAGIC_POOL)
    result = verdict(lines.replace("/", "\n"), "deck.txt", game=EXAMPLES / f"{game}.yaml", pools=pool)
    assert [finding.rule for finding in result.findings] == broken


def test_house_rules():
    result = deckwright.validate_deck(DECKS / "dice-duel" / "broken.yaml", game=EXAMPLES / "long-duel.yaml")
    assert [finding.rule for finding in result.findings] == ["no-giants", "no-giants", "declared-cost", "no-free-cards"]
    assert result.game == "long-duel"
