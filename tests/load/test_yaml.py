import pytest

import deckwright
from support import contents, found, game, load, verdict, write

CARD = "earth: 5, fire: 6, water: 6"


def test_every_problem_is_reported_in_one_run_without_knock_on_errors():
    result = verdict("""
        game: dice-duel
        cards:
          - name: A
            type: frie
            earth: 9
            fire: 2
            watr: 2
          - {name: B, earth: true, fire: 1, water: 1, helth: 4, artist: me}
          - {name: C, earth: 1, fire: 1, water: 1, artist: you, count: 1.5}
          - 2 Nobody
    """)
    assert [(each.rule, each.line, each.column, each.severity) for each in result.findings] == [
        ("invalid-field", 4, 11, "error"),
        ("invalid-field", 5, 12, "error"),
        ("unknown-field", 7, 5, "error"),
        ("invalid-field", 8, 22, "error"),
        ("unknown-field", 8, 47, "error"),
        ("unknown-field", 8, 57, "warning"),
        ("invalid-field", 9, 64, "error"),
        ("unknown-card", 10, 5, "error"),
    ]
    assert ['"fire"' in result.findings[0].hint, '"water"' in result.findings[2].hint] == [True, True]
    assert (result.findings[1].actual, result.findings[1].limit) == (9, 6)
    assert result.totals == {}


def test_a_maximum_that_the_readable_cards_already_break_is_reported():
    result = verdict("- {earth: 1, fire: 1, water: 1, count: 2}\n- {earth: 9, fire: 1, water: 1}", game="dice-duel")
    assert found(result) == [("power", 1), ("invalid-field", 2)]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", None, "empty"),
        ("# nothing\n", None, "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", None, "binary"),
        ("- name: A\n  earth: 5\n  fire: 6\n  water: 6\n  earth: 4", 5, "twice"),
        (f"- {{{CARD}, plant: 4}}", 1, "both mean earth"),
        ("- name: A\n  text: {fire} burns", 2, "quotes"),
        ("- name: A\n  text: **Bold** move", 2, "quotes"),
        ("- name: A\n  text: Play: draw a card", 2, "quotes"),
        ("- name: A\n  text: !important", 2, "quotes"),
        (f"- {{{CARD}, text: Hit, then run}}", 1, "quotes"),
        ('- name: A\n  image: "art\\my.png"', 2, "backslash"),
        ("- {earth:5, fire: 6, water: 6}", 1, "space after the colon"),
        ("game:\u00a0dice-duel\ncards: []", 1, "non-breaking"),
        ('// mine\n{\n"cards": []}', 1, "comments"),
        ("cards:\n\t- A", 2, "tabs"),
        ("- {name: A\n- {name: B}", 1, "}"),
        ("- name: A\n    earth: 1", 2, "indentation"),
        ("- A\n---\n- B", 3, "second document"),
        ("- name: A\x07" + "\n# and so on" * 50, 1, "control character"),
    ],
)
def test_unreadable_files_get_one_clear_finding(text, line, words):
    (finding,) = verdict(text, game="dice-duel").findings
    assert (finding.rule, finding.line) == ("syntax", line)
    assert words in str(finding)


def test_a_deck_cannot_change_the_rules():
    result = verdict(f"game: dice-duel\nsettings: {{max_cards: 9}}\ncards: [{{{CARD}, count: 7}}]")
    assert found(result) == [("unknown-field", 2), ("deck-size", 3)]


def test_a_later_format_is_not_guessed_at():
    assert found(verdict("format: 2\ngame: dice-duel\ncards: []")) == [("invalid-field", 1)]


def test_anchors_and_merge_keys():
    deck = load(f"- &base {{name: A, {CARD}}}\n- {{<<: *base, name: B, fire: 2}}\n- *base", game="dice-duel")
    assert contents(deck) == {("main", "A"): 2, ("main", "B"): 1}
    assert [entry.card.fields["fire"] for entry in deck.entries] == [6, 2, 6]


@pytest.mark.parametrize(
    "text",
    [
        "a: &a [x, x, x, x, x, x, x, x, x]\n"
        + "".join(f"{chr(98 + n)}: &{chr(98 + n)} [{f'*{chr(97 + n)}, ' * 9}]\n" for n in range(12)),
        "[" * 5000 + "]" * 5000,
        "a: &a " + "[" * 40 + "]" * 40 + "\nb: " + "[" * 40 + "*a" + "]" * 40,
        f"- {{{CARD}, count: 100001}}",
    ],
    ids=["aliases", "nesting", "nesting by alias", "copies"],
)
def test_limits(text):
    (finding,) = verdict(text, game="dice-duel").findings
    assert finding.rule == "too-large"
    assert "limit" in finding.message


POOL = """
    - {name: "Ash: Reborn", power: 1}
    - {name: "Agent #7", power: 1}
    - {name: Agent, power: 1}
    - {name: Rose, power: 1}
    - {name: Rosé, power: 2}
    - {name: Café, power: 1}
    - {name: "Ogre's Club", power: 1}
    - {name: 1999 Comet, power: 1}
    - {name: Twin, id: t1, power: 1, image: a.png}
    - {name: Twin, id: t2, power: 1, image: b.png}
    - {name: Rival, id: 1, power: 1}
    - {name: Rival, id: 2, power: 2}
    - {name: Broken, power: lots}
"""


@pytest.fixture
def pooled():
    return {"game": game("fields: {power: {type: integer}}\nrequired: [power]"), "pools": [write("pool.yaml", POOL)]}


@pytest.mark.parametrize(
    ("line", "name", "count"),
    [
        ("2 Ash: Reborn", "Ash: Reborn", 2),
        ("'2 Agent #7'", "Agent #7", 2),
        ("2 Agent # a comment", "Agent", 2),
        ("Rose", "Rose", 1),
        ("3x rosé", "Rosé", 3),
        ("cafe", "Café", 1),
        ("OGRE’S   club", "Ogre's Club", 1),
        ("1999 Comet", "1999 Comet", 1),
        ("2 1999 Comet", "1999 Comet", 2),
        ("Twin", "Twin", 1),
        ("4 2", "Rival", 4),
        ("{id: 1, Qty: 2}", "Rival", 2),
        ("{name: Rose, power: 1, count: }", "Rose", 1),
        ("Rose: 4", "Rose", 4),
    ],
)
def test_references(pooled, line, name, count):
    deck = load(f"- {line}", **pooled)
    assert (deck.findings, contents(deck)) == ([], {("main", name): count})


@pytest.mark.parametrize(
    ("line", "rule", "words"),
    [
        ("2 Agent #7", "syntax", "quotes"),
        ("2 Rosr", "unknown-card", 'mean "Ros'),
        ("{name: Agnet, count: 2}", "unknown-card", '"Agent"'),
        ("Rival", "ambiguous-card", "id 2"),
        ("{name: Rose, power: 5}", "conflicting-card", "pool.yaml:4"),
        ("-1 Rose", "invalid-field", "count"),
        ("Broken", "invalid-field", "pool.yaml:13"),
    ],
)
def test_faulty_references(pooled, line, rule, words):
    (finding,) = verdict(f"- {line}", **pooled).findings
    assert finding.rule == rule
    assert words in str(finding)


def test_count_zero_defines_a_card_for_other_lines():
    deck = load(f"- 2 Later\n- {{name: Later, {CARD}, count: 0}}\n- {{{CARD}}}", game="dice-duel")
    assert contents(deck) == {("main", "Later"): 2, ("main", "Card 3"): 1}


def test_pool_only_accepts_nothing_that_the_deck_brings(pooled):
    write("mine.yaml", "- {name: Smuggled, power: 9}")
    text = "pool: mine.yaml\ncards:\n- Rose\n- Smuggled\n- {name: Invented, power: 9}"
    assert verdict(text, **pooled).legal
    assert found(verdict(text, pool_only=True, **pooled)) == [("unknown-card", 4), ("unknown-card", 5)]


def test_paths_start_from_the_file_and_pools_may_name_one_another():
    game(name="rules/game.yaml")
    write("cards/a.yaml", "pool: b.yaml\ncards: [{name: A, text: a}]")
    write("cards/b.yaml", "pool: a.yaml\ncards: [{name: B, text: b}]")
    deck = write("decks/deck.yaml", "game: ..\\rules\\game.yaml\npool: ../cards/a.yaml\ncards: [A, B]")
    assert deckwright.validate_deck(deck).findings == []


def test_a_misspelt_section_is_named_and_still_counted():
    ruleset = game("sections: {sideboard: {}}\nrules: {side: {count: copies, in: [sideboard], min: 2}}")
    assert found(verdict("cards: [A]\nsections:\n  sidebord: [2 B]", game=ruleset)) == [("unknown-section", 3)]


def test_json_may_have_what_yaml_would_refuse_or_change():
    text = "a\x7f\x85b \u2028 c"
    deck = load(f'\t[{{"text": "{text}"}},\n{{"count": -1}}]\t'.encode(), "deck.json", game=game())
    assert (deck.entries[0].card.fields["text"], found(deck)) == (text, [("invalid-field", 2)])


def test_a_merge_key_without_its_star_is_reported():
    assert found(verdict("- &a {name: A}\n- {<<: a, name: B}", game=game())) == [("syntax", 2)]


def test_only_the_text_tag_makes_text():
    deck = load("- {a: [!!int 3, !!str 3], text: !!null null}", game=game("fields: {a: {}}"))
    assert deck.entries[0].card.fields == {"a": [3, "3"]}


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "", "cards": ["2 Fox"]}',
        '{"game": "", "pool": "", "sections": "", "cards": ["2 Fox", ""]}',
        '{"cards"\n: ["2 Fox"]}',
        '[{"name" \r\n\t\r\n  : "Fox", "count"\n:2}]',
    ],
)
def test_json_as_programs_write_it(text):
    deck = load(text.encode(), "deck.json", game=game())
    assert (deck.findings, deck.name, contents(deck)) == ([], None, {("main", "Fox"): 2})
