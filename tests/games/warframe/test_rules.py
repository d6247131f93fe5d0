import pytest

import deckwright
from support import found, load, printed_words, verdict, write

BASE = {
    "name": "Unit",
    "id": "u",
    "class": "Attacker",
    "faction": "Corpus",
    "health_type": "Corpus",
    "rarity": "rare",
    "health": 1,
}
CHOICES = {"school": "Madurai", "syndicate": "New Loka"}
CREDITS = {
    "free": 0,
    "common": 100,
    "uncommon": 200,
    "rare": 400,
    "legendary": 800,
    "riven": 1200,
    "galvanized": 1800,
    "requiem": 2500,
    "archon": 3500,
    "tome": 5000,
}


def card(**changes):
    return "- {" + ", ".join(f"{key}: {value}" for key, value in (BASE | changes).items() if value is not None) + "}\n"


def deck(size, last=""):
    cards = "".join(card(name=f"Unit {number}", id=number) for number in range(size))
    return found(verdict(cards + last, game="warframe", choices=CHOICES))


@pytest.mark.parametrize(("rarity", "credits"), CREDITS.items())
def test_credits(rarity, credits):
    assert deckwright.card_cost("warframe", BASE | {"rarity": rarity.upper()}).cost == credits


def test_a_setting_reaches_inside_the_table():
    assert deckwright.card_cost("warframe", BASE, settings={"credits.rare": 500}).cost == 500


def test_deck_rules():
    assert deck(25) == []
    assert deck(24) == [("deck-size", 1)]
    assert deck(26) == [("deck-size", 26)]
    assert deck(24, card(name="unit 3", id="other")) == [("max-copies", 25)]
    assert ("conflicting-card", 25) in deck(24, card(name="Impostor", id=3))


@pytest.mark.parametrize("field", BASE)
def test_required_fields(field):
    assert found(verdict(card(**{field: None}), game="warframe", as_pool=True)) == [("missing-field", 1)]


def test_both_choices_are_required():
    result = verdict(card(), game="warframe", settings={"deck_size": 1})
    assert [finding.rule for finding in result.findings] == ["invalid-choice"] * 2


@pytest.mark.parametrize(
    ("role", "ability", "warned"),
    [
        ("Tank", "{do: heal, amount: 1, to: self}", False),
        ("Tank", "{do: damage, types: {Heat: 1}, area: true}", False),
        ("Tank", "Just words.", False),
        ("Tank", "{do: heal, amount: 1, target: [{lowest: health}]}", True),
        ("Tank", "{do: damage, types: {Heat: 1}}", True),
        ("Support", "{do: status, status: Cold}", False),
        ("Support", "{do: damage, types: {Heat: 1}, area: true}", True),
    ],
)
def test_class_role(role, ability, warned):
    result = verdict(card(**{"class": role}, on_turn=f"[{ability}]"), game="warframe", as_pool=True)
    assert result.legal
    assert found(result) == [("class-role", 1)] * warned


def test_synonyms_and_the_word_true():
    text = card(
        faction="Anarchs",
        health_type="anarch",
        status_effects="[Bleed]",
        on_play="[{do: damage, types: {True: 5, bleed: 2}}]",
    )
    fields = load(text, game="warframe").entries[0].card.fields
    assert (fields["faction"], fields["health_type"], fields["status_effects"]) == ("Anarch", "Anarchs", ["Slash"])
    assert fields["on_play"][0]["types"] == {"True": 5, "Slash": 2}


def test_the_rulebooks_names_for_the_abilities():
    text = card(**{"OnPlay Ability": "[{do: credits, amount: 1}]", "OnTurn Ability": "Words."})
    fields = load(text, game="warframe").entries[0].card.fields
    assert (fields["on_play"], fields["on_turn"]) == ([{"do": "credits", "amount": 1}], ["Words."])


def test_the_lists_are_whole():
    ruleset = load(card(), game="warframe").ruleset
    assert [len(ruleset.fields[name].enum) for name in ("faction", "health_type", "class")] == [40, 17, 5]
    assert [len(ruleset.settings[name]) for name in ("damage_types", "statuses", "syndicates", "schools", "maps")] == [
        16,
        37,
        6,
        5,
        3,
    ]


def test_the_face_shows_weaknesses_and_resistances():
    deckwright.render_cards(write("card.yaml", card(health_type="Sentients")), "out.html", game="warframe")
    assert "Sentient health. Weak: Cold, Radiation. Resists: Corrosive." in printed_words("out.html")


def test_an_ability_can_name_every_class_and_faction():
    ruleset = load(card(), game="warframe").ruleset
    kinds = ruleset.spec.abilities["damage"].fields["only"].items.enum
    assert kinds == ruleset.fields["class"].enum + ruleset.fields["faction"].enum


@pytest.mark.parametrize(
    ("attacks", "line"),
    [
        ([""], "Hits the operator unless taunted. Each turn"),
        ([", only: Tank", ""], "Attacks that name no target hit the operator unless taunted. Each turn"),
        ([", at: card"], None),
        ([], None),
    ],
)
def test_a_win_conditions_face_promises_the_operator_only_where_that_is_true(attacks, line):
    on_turn = "[" + ", ".join(f"{{do: damage, types: {{Heat: 1}}{more}}}" for more in attacks) + "]"
    file = write("card.yaml", card(**{"class": "Win Condition"}, on_turn=on_turn))
    deckwright.render_cards(file, "out.html", game="warframe")
    assert line in printed_words("out.html") if line else "operator" not in printed_words("out.html")
