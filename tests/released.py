"""Seeded rulesets such as users of the earlier releases wrote, and what a release makes of them.

It uses only the public functions, so that it runs under any release. With one on the path,
`python tests/released.py 64` prints that release's part of `contract/released.json`.
"""

import json
import os
import random
import shutil
import sys
import tempfile
from pathlib import Path

import yaml

import deckwright

BUILT_IN = Path(__file__).resolve().with_name("contract") / "format-1" / "built-in"


def own_setting(name, value):
    return f"{{settings: {{{name}: {value}}}, rules: {{reads-{name.replace('_', '-')}: {{check: {name} != null}}}}}}"


ANY_GAME = [
    "rules: {singles: {count: copies, per: card.name, max: 1}}",
    "rules: {budget: {sum: card.cost, max: 12, severity: warning}}",
    "rules: {deck-size: null}",
    "{values: {twice: 2 * number(card.cost)}, rules: {cheap: {each: card.twice < 7}}}",
    "choices: {mode: {enum: [short, long], default: long}}",
]
# For each game: changes to what it always had; names of the users' own that it has since taken; later things.
PARTS = {
    "dice-duel": [
        "settings: {max_cards: 4, max_power: 10}",
        "settings: {heart_cost: 3, default_health: 4}",
        "settings: {beats: {fire: earth}}",
        "cost: {health: null}",
        "aids: {types: null}",
    ],
    "energy-clash": [
        "settings: {pricing: larger, max_cost: 4}",
        "fields: {life: {multipleOf: 2}}",
        own_setting("max_hand", "plenty"),
        own_setting("odd_life", 3),
        own_setting("burn_refund", 50),
        "settings: {odd_life: true, max_hand: 6}",
    ],
    "fighter": [
        "settings: {deck_size: 3}",
        own_setting("first_turn_actions", "[move, block]"),
        "fields: {effects: {items: {enum: [push, pull, forward, backward, aerial, stun]}}}",
        "fields: {effects: {items: {type: string}}}",
        "settings: {first_turn_actions: 2}",
    ],
    "spellcasters": [
        "settings: {max_copies: 1}",
        "deck_values: {classes_without_summons: 1}",
        "rules: {no-summons: {count: copies, max: 0}}",
        "{fields: {effects: null}, rules: {idle-minions: null}}",
        "settings: {classes_without_summons: [druid, pyromancer]}",
        "rules: {no-summons: {severity: error}}",
    ],
    "warframe": [
        "settings: {credits: {rare: 900, common: 5}}",
        "settings: {statuses: {Blind: {turns: 2}, Spore: {turns: 1}}}",
        "choices: {cephalon: {enum: [Suda, Simaris]}}",
        "abilities: {kill: {text: 'Taunt {who}.', fields: {who: {type: string}}}}",
        own_setting("turn_order", 2),
        "settings: {turn_order: turns, statuses: {Haste: {turns: 3}}}",
        "choices: {cephalon: {default: Cy}}",
    ],
}

CARDS = """name,cost,pay,odd,ways
A,2 blood,2 blood,2,"2 blood, X"
B,2,X,2,1 bone
C,X,X,X,X
D,{fire}{fire}{water},3 bones,{fire}{fire}{water},
E,0,0,0,0
F,,free,,
G,1 bone + 1 blood,2,1 bone + 1 blood,1 bone + 1 blood
H,0.5,blood,1,X
"""
OWN_GAME = """
settings: {banned: [2 blood, X], dearest: 3, price: 2 Blood, prices: {low: 1 bone, high: 3}, steps: [1, 2]}
fields: {pay: {type: string}, odd: {}, ways: {items: {type: string}}}
values: {wanted: '"2 blood"'}
"""
COSTS = ["card.cost", "card.cost", "card['cost']", "card.Cost", "(card.cost or '')", "(card.cost or 'free')"]
ONE = ["'2 blood'", '"X"', "'2'", "2", "null", "price", "dearest", "prices.low", "prices.high", "card.pay", "card.odd"]
ONE += ["card.wanted", "('X' if card.odd else 2)", "(card.pay or 0)"]
MANY = ["['2 blood', 'X']", "[2, 'X']", "[0, 2]", "banned", "steps", "prices", "card.ways", "[card.odd]", "'é 2 blood'"]


def comparison(chance):
    cost, one, many = chance.choice(COSTS), chance.choice(ONE), chance.choice(MANY)
    return chance.choice(
        [
            f"{cost} == {one}",
            f"{one} != {cost}",
            f"{cost} in {many}",
            f"{cost} not in {many}",
            f"(card.resources and {chance.choice(['card.pay', repr('blood')])} in {cost})",
            f"any({cost} == each for each in {chance.choice(MANY[:-1])})",
            f"any(other.cost == {one} and other.name != card.name for other in deck.main)",
        ]
    )


def own_rules(chance, number):
    formula = f" {chance.choice(['and', 'or'])} ".join(comparison(chance) for _ in range(chance.randint(1, 2)))
    forms = [{"each": formula}, {"count": "copies", "where": formula, "max": 3}, {"sum": f"1 if {formula} else 2"}]
    return {"rules": {f"rule-{number}": chance.choice(forms) | {"description": "It is about card.cost == 'X'."}}}


def merged(base, change):
    if not (isinstance(base, dict) and isinstance(change, dict)):
        return change
    return base | {key: merged(base.get(key), value) for key, value in change.items()}


def save(chance, name, ruleset):
    text = yaml.safe_dump(ruleset, default_flow_style=chance.choice([False, None]), sort_keys=False, allow_unicode=True)
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(f"# Ours.\n{text}".replace("\n", chance.choice(["\n", "\r\n"])).encode())


def generate(seed):
    """Writes `house.yaml`, perhaps a base that it extends, and a deck. Gives the deck's name."""
    chance = random.Random(seed)
    game = [*PARTS, None, None, None][seed % 8]
    if game:
        deck = shutil.copytree(BUILT_IN / game, "decks") + "/deck.yaml"
        parts = chance.sample(PARTS[game], chance.randint(1, 2)) + chance.sample(ANY_GAME, chance.randint(0, 2))
        parts, top = list(map(yaml.safe_load, parts)), {"extends": game}
        chance.shuffle(parts)
    else:
        Path(deck := "cards.csv").write_text(CARDS)
        parts, top = [own_rules(chance, number) for number in range(3)], yaml.safe_load(OWN_GAME)
    for part in parts:
        if "format" in top and top["id"] != "house" and chance.random() < 0.3:
            save(chance, "club/base.yaml", top)
            top = {"format": 1, "id": "house", "extends": "club/base.yaml"}
        top = merged({"format": 1, "id": "club"} | top, part)
    save(chance, "house.yaml", top)
    return deck


def results(deck):
    """The verdict and the costs, and all that is said on the way. The first is None if the ruleset is refused."""
    try:
        verdict = deckwright.validate_deck(deck, game="house.yaml")
    except deckwright.DeckwrightError as error:
        return None, str(error)
    try:
        costs = [str(card.cost) for card in deckwright.deck_costs(deck, game="house.yaml").cards]
    except deckwright.DeckwrightError:
        costs = []
    findings = sorted({f"{each.severity} {each.rule} {each.card or ''}".strip() for each in verdict.findings})
    totals = [f"{rule} {total}" for rule, total in verdict.totals.items()]
    return " | ".join(map(", ".join, (findings, totals, costs))), " ".join(each.hint or "" for each in verdict.findings)


if __name__ == "__main__":
    all_results = []
    for seed in range(int(sys.argv[1])):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            all_results.append(results(generate(seed))[0])
            os.chdir("..")
    print(json.dumps(all_results, indent=1))
