"""For every ability: the words that a card prints, and what a match then does."""

import pytest

import deckwright
from deckwright.games.spellcasters import ENGINE
from deckwright.jobs.simulate import setup_for
from games.spellcasters.duel import Duel, do, minion, spell
from support import load, printed_words

# The ability, its words, and all that changes. Ann has 90 HP, a 3/4 Cat and a dead minion; Bob has a 1/9 Ox.
CASES = [
    ("damage, amount: 3, target: opponent", "Deal 3 damage to the opponent.", {"their hp": 97}),
    (
        "drain, amount: 4, target: enemy-minions",
        "Deal 4 damage to each enemy minion. Heal yourself by the damage dealt.",
        {"their minions": [(1, 5)], "hp": 94},
    ),
    (
        "ignite, amount: 3, turns: 2, target: opponent",
        "Ignite the opponent for 2 turns. (Each turn, what burns takes 3 damage and gives you 1 ember.)",
        {"their fires": [(3, 2)]},
    ),
    ("destroy, target: enemy-minions", "Destroy each enemy minion.", {"their minions": []}),
    ("heal, amount: 2, per: hand", "Heal yourself by 2 for each card in your hand.", {"hp": 98}),
    ("pay-hp, amount: 5", "Lose 5 HP.", {"hp": 85}),
    ("draw, amount: 2", "Draw 2 cards.", {"hand": 6}),
    ("mill, amount: 3", "The opponent discards 3 cards from their deck.", {"their deck": 55}),
    ("gain-mana, amount: 2", "Gain 2 mana.", {"mana": 8}),
    ("gain-ember, amount: 2, per: minion", "Gain 2 ember for each minion you have.", {"ember": 2}),
    (
        "summon, name: Imp, attack: 1, health: 2, count: 2",
        "Summon 2 Imp minions (1/2).",
        {"minions": [(3, 4), (1, 2), (1, 2)]},
    ),
    ("sacrifice", "Sacrifice 1 minion. If you do:", {"minions": [], "dead": 2}),
    ("raise", "Raise 1 dead minion as a Zombie (2/2).", {"minions": [(3, 4), (2, 2)], "dead": 0}),
    ("command", "1 of your minions attacks now.", {"their minions": [(1, 6)]}),
    ("empower, attack: 1, health: 2, target: your-minions", "Give each of your minions +1/+2.", {"minions": [(4, 6)]}),
    ("lose", "You lose the game.", {"winner": 1}),
    ("opponent-loses", "The opponent loses the game.", {"winner": 0}),
]


def facts(duel):
    return {
        "hp": duel.hp[0],
        "mana": duel.ann.mana,
        "ember": duel.ann.ember,
        "hand": len(duel.ann.hand),
        "dead": duel.ann.dead_minions,
        "minions": duel.stats(duel.ann.minions),
        "their hp": duel.hp[1],
        "their deck": len(duel.bob.deck),
        "their minions": duel.stats(duel.bob.minions),
        "their fires": [(fire.amount, fire.turns) for fire in duel.match.arena.bodies[1].fires],
        "winner": duel.match.outcome and duel.match.outcome.value,
    }


@pytest.mark.parametrize(("ability", "words", "changes"), CASES)
def test_a_card_does_what_it_says_and_no_more(ability, words, changes):
    text = "game: spellcasters\nchoices: {class: druid}\ncards:\n"
    text += f"- {{kind: spell, mana: 0, effects: [{{do: {ability}}}]}}"
    (piece,) = setup_for([load(text)], allow_illegal=True).sides[0].pieces
    deckwright.render_cards("deck.yaml", "out.html")
    assert piece.wording == words
    # The face has symbols for these two.
    assert set(words.split()) - {"mana.", "ember", "ember.)"} <= set(printed_words("out.html").split())
    duel = Duel().play(minion(1, 1)).play(spell(do("sacrifice"), do("pay-hp", amount=10)))
    before = facts(duel.play(minion(3, 4, name="Cat")).against(minion(1, 9, name="Ox")))
    assert facts(duel.play(piece)) == before | changes


def test_every_ability_has_a_case():
    assert {ability.split(",")[0] for ability, _, _ in CASES} == ENGINE.verbs
