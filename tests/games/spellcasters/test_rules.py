import pytest

import deckwright
from support import found, printed_words, verdict, write


def deck(main=60, counter=30, chosen="druid", card="kind: spell", **settings):
    text = f"""
        choices: {{class: {chosen}}}
        cards:
          - {{name: Zap, mana: 1, {card}, count: {main}}}
        sections:
          counter:
            - {{name: Nope, kind: spell, mana: 1, count: {counter}}}
    """
    return found(verdict(text, game="spellcasters", settings=settings))


MINION = "kind: minion, attack: 1, health: 1"
SUMMONS = "kind: spell, effects: [{do: summon, name: Imp, attack: 1, health: 1}]"


@pytest.mark.parametrize(
    ("changes", "findings"),
    [
        ({}, []),
        ({"main": 59}, [("deck-size", 2)]),
        ({"main": 61}, [("deck-size", 3)]),
        ({"counter": 29}, [("counter-size", 5)]),
        ({"counter": 31}, [("counter-size", 6)]),
        ({"counter": 0}, [("counter-missing", 2)]),
        ({"card": "kind: spell, class: Blood Mage", "chosen": "blood-mage"}, []),
        ({"card": "kind: spell, class: arcanist"}, [("class-cards", 3)]),
        ({"card": MINION, "chosen": "blood-mage"}, []),
        ({"card": MINION, "chosen": "pyromancer"}, [("idle-minions", 3)]),
        ({"card": SUMMONS, "chosen": "arcanist"}, [("no-summons", 3)]),
        ({"card": "kind: spell, effects: [Smile., {do: raise}]", "chosen": "arcanist"}, [("no-summons", 3)]),
        ({"card": "kind: spell, effects: [Smile., {do: draw, amount: 1}]", "chosen": "arcanist"}, []),
        ({"card": SUMMONS, "chosen": "arcanist", "classes_without_summons": []}, []),
        ({"card": SUMMONS}, []),
        ({"max_copies": 60}, []),
        ({"max_copies": 59}, [("max-copies", 3)]),
        ({"card": "kind: minion, attack: 1"}, [("missing-field", 3)]),
        ({"card": "kind: structure"}, [("missing-field", 3)]),
        ({"card": "kind: spell, class: arcanist", "chosen": "druidd"}, [("invalid-choice", 1)]),
        ({"card": "kind: spell, effects: [{do: dammage, amount: 1}]"}, [("invalid-field", 3)]),
        ({"card": "kind: spell, effects: [{do: damage}]"}, [("missing-field", 3)]),
        ({"card": "kind: spell, effects: [{do: damage, amout: 1}]"}, [("unknown-field", 3)]),
        ({"card": "kind: spell, effects: Anything at all."}, []),
    ],
)
def test_each_rule_on_both_sides_of_its_limit(changes, findings):
    assert deck(**changes) == findings


def test_warnings_leave_a_deck_legal():
    result = verdict(f"- {{{MINION}, mana: 1, count: 60}}", game="spellcasters", choices={"class": "arcanist"})
    assert result.legal
    assert {finding.rule for finding in result.findings} == {"counter-missing", "idle-minions"}


@pytest.mark.parametrize(
    ("kind", "ember", "cost"), [("spell", 19, 5), ("spell", 20, 2), ("structure", 20, 5), ("minion", 20, 5)]
)
def test_ember_halves_only_spells(kind, ember, cost):
    card = {"kind": kind, "mana": 5, "attack": 1, "health": 1}
    assert deckwright.card_cost("spellcasters", card, settings={"ember": ember}).cost == cost


def test_rules_text_is_printed_from_the_abilities():
    card = """
        - kind: spell
          mana: 1
          text: Then smile.
          effects:
            - {do: draw, amount: 1}
            - {when: death, do: draw, amount: 2}
            - {when: death, do: raise}
    """
    deckwright.render_cards(write("card.yaml", card), "out.html", game="spellcasters", settings={"zombie.attack": 7})
    assert "Draw 1 card. On death: Draw 2 cards. Raise 1 dead minion as a Zombie (7/2). Then smile." in printed_words(
        "out.html"
    )
