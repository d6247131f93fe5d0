"""Reference cards and pieces, and that they follow the settings."""

import json
import re
from html import unescape
from pathlib import Path

import pytest

import deckwright
from support import ROOT, game, write


def printed(name, files=(), **options):
    """The report, and all that the cards say, with single spaces."""
    report = deckwright.render_cards(files, "aids.html", aids=True, game=name, **options)
    texts = re.findall(r'<g class="(?:label|text)".*?\n</g>', Path("aids.html").read_text("utf-8"), re.DOTALL)
    return report, " ".join(unescape(re.sub(r"<[^>]+>", "", "".join(texts))).split())


@pytest.mark.parametrize("name", deckwright.list_games())
@pytest.mark.parametrize("size", ["standard", "mini"])
def test_every_game_has_aids_that_fit(name, size):
    report, words = printed(name, size=size)
    assert report.cards > 2
    assert report.findings == []
    assert not re.search(r"[{}\[\]|*]|null", words)


@pytest.mark.parametrize(
    ("name", "settings", "said", "unsaid"),
    [
        (
            "dice-duel",
            {"hit_damage": 2, "beats.fire": "neutral"},
            ["deals 2 damage", "fire neutral +1"],
            "fire plant +",
        ),
        ("dice-duel", {"type_bonus": 0}, ["2 A card with as much damage"], "Type chart"),
        ("energy-clash", {}, ["Draw 1 card.", "×2 to", "water fire wind, life, death"], "Burn"),
        (
            "energy-clash",
            {"burn_refund": 0.25, "max_hand": 6, "cards_per_turn": 2, "turn_seconds": None},
            ["gain 25% of its cost", "Draw 2 cards, up to a hand of 6."],
            "seconds",
        ),
        (
            "fighter",
            {"brackets": [61, 21, 1], "first_turn_actions": 1, "stage_spaces": 7, "starting_spaces": [1, 7]},
            ["21 to 60 the second", "(1 in the match's first turn)", "Stage 6 Stage 7 A pawn starts here"],
            "Stage 2 A pawn",
        ),
        (
            "spellcasters",
            {"ember_thresholds.extra_damage": 40, "ember_extra_damage": 3, "classes.druid.hp": 80},
            ["39 40", "40 Spells deal +3 damage", "druid 80 3 2", "blood mage 100 3 1"],
            "+2 damage",
        ),
        (
            "warframe",
            {
                "statuses.Heat.damage": 9,
                "map": "Overgrown Hulk",
                "schools.Vazarin.ultimate": "X",
            },
            ["Heat (3): 9 Heat damage a turn.", "1 75 11 150", "Vazarin: X. Heal all your cards by 100."],
            "1 100 11 175",
        ),
    ],
)
def test_aids_follow_the_settings(name, settings, said, unsaid):
    _, words = printed(name, settings=settings)
    assert [part for part in said if part not in words] == []
    assert unsaid not in words


def test_house_rules_change_drop_and_add_aids():
    usual, _ = printed("fighter")
    body = "extends: fighter\nsettings: {rounds: 3}\naids:\n  health: {count: 4}\n  stage: null\n"
    report, words = printed(game(body + '  best-of: {text: "Play {settings.rounds} rounds."}'))
    assert report.cards == usual.cards + 2 - 5 + 1
    assert "Best of Play 3 rounds." in words


def test_the_example_in_the_manual():
    example = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/aids.md").read_text("utf-8"), re.DOTALL)[0]
    report, words = printed(game(example))
    assert report.cards == 4
    assert "1 Draw a card. 2 Buy one thing. Item Price sword 3 coins shield 2 coins" in words


def test_aids_come_once_for_a_game_and_only_if_asked():
    decks = ["ember-pack", "tide-and-thorn"]
    plain = deckwright.render_cards(decks, "plain.html")
    assert printed(None, decks)[0].cards == plain.cards + printed("dice-duel")[0].cards


@pytest.mark.parametrize("size", ["standard", "88x63", "25x25"])
def test_what_is_long_goes_on_over_several_cards(size):
    numbers = range(1000, 1300)
    body = f"""
        settings: {{rows: {list(numbers[:60])}}}
        aids:
          a: {{text: {" ".join(f"w{number}" for number in numbers)}}}
          b: {{table: "Key | Twice\\n{{for n in rows}}r{{= n}} | d{{= 2 * n}}"}}
          c: {{track: {{from: 799, to: 700}}}}
    """
    report, words = printed(game(body), size=size)
    assert report.findings == []
    assert report.cards >= 6
    assert re.findall(r"w(\d+)", words) == [str(number) for number in numbers]
    assert re.findall(r"d(\d+)", words) == [str(2 * number) for number in numbers[:60]]
    assert re.findall(r"\b7\d\d\b", words) == [str(number) for number in range(799, 699, -1)]
    assert words.count("Twice") > 1


@pytest.mark.parametrize(
    ("lines", "line", "message"),
    [
        (["txet: a"], 6, "Did you mean"),
        (["track: {to: 3, stpe: 1}"], 6, "step"),
        (["title: Empty"], 5, "nothing to print"),
        (["text: |", "  Fine.", "  Take {= lfie}."], 8, "Did you mean life?"),
        (["text: |", "  {if false}{= lfie}"], 7, "Did you mean life?"),
        (["text: Take {limit}."], 6, "write {= limit}"),
        (["text: Take {= life"], 6, "not closed"),
        (["text: Take {= limit}."], 6, "no value to print"),
        (["text: Take {= card.name}."], 6, "not a setting"),
        (["text: Take {if life} it."], 6, "governs nothing"),
        (['text: "{for x in life}a"'], 6, "not a list"),
        (["table: |", "  A | B", "  1 | 2", "  3"], 9, "has 1 cell"),
        (["track: {to: life, step: 0}"], 6, "above 0"),
        (["track: {to: 10 ** 50}"], 6, "limit of 10,000"),
        (["spaces: {to: 501}"], 5, "limit of 500"),
        (["spaces: {to: 3, marks: {life: Start}}"], 6, "no such space"),
        (["tokens: a | many"], 6, "whole number"),
        (["text: a", "count: life / 3"], 7, "whole number"),
        (["text: a", "color: rde"], 7, "not a colour"),
        (["text: a", "symbol: haert"], 7, "heart"),
    ],
)
def test_a_faulty_aid_is_reported_at_its_line(lines, line, message):
    name = game("settings: {life: 20, limit: null}\naids:\n  one:\n" + "".join(f"    {each}\n" for each in lines))
    with pytest.raises(deckwright.DeckwrightError) as raised:
        printed(name)
    (finding,) = raised.value.findings
    assert (finding.file, finding.line) == (name, line)
    assert message in str(finding)


def test_an_aid_stays_text():
    _, words = printed(game('aids: {a: {title: "<script>", tokens: "<img src=x>", text: "<script>x</script>"}}'))
    assert "<script>x</script>" in words
    assert not re.search("<script|<img", Path("aids.html").read_text("utf-8"))


def test_a_game_without_aids_says_so(run):
    alone = run("render --aids --game", game())
    assert (alone.status, "test has no aids to print" in alone.err) == (2, True)
    beside = run("render --aids", write("cards.csv", "name,cost\nOak,1\n"))
    assert (beside.status, "has no aids to print" in beside.both) == (0, True)
    assert "--aids needs a game" in run("render --aids").err


def test_aids_are_a_pile_of_their_own():
    name = game("aids: {help: {text: Win., count: 2}}")
    report = deckwright.render_cards(write("mine.csv", "name,count\nOak,3\n"), "out", to="tts", game=name, aids=True)
    piles = json.loads(report.files[-1].read_text("utf-8"))["ObjectStates"]
    assert [(pile["Nickname"], len(pile["DeckIDs"])) for pile in piles] == [("mine", 3), ("test aids", 2)]


def test_a_bad_size_is_reported_at_its_line():
    with pytest.raises(deckwright.DeckwrightError) as raised:
        printed(write("house.yaml", "format: 1\nid: house\nextends: dice-duel\nprint: {size: pokr}"))
    assert [(each.rule, each.to_json()["line"]) for each in raised.value.findings] == [("invalid-ruleset", 4)]
