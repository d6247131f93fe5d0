import json

import pytest

from support import contents, found, game, load, verdict, write

NAMES = [
    "Kindle",
    "1999 Comet",
    "Fire // Ice",
    "Sideboard Plan",
    "X Marks",
    "Marks",
    "Boss: The Return",
    "Hill (Big)",
    "Hill",
]


@pytest.fixture
def options():
    sections = "sections: {sideboard: {aliases: [sb]}, commander: {fixed: true, aliases: [cmdr]}}"
    return {"game": game(sections), "pools": [write("pool.csv", "\n".join(["name", *NAMES]))]}


def read(text, options):
    deck = load(text, "deck.txt", **options)
    assert deck.findings == []
    return contents(deck)


@pytest.mark.parametrize(
    "line",
    [
        "4 Kindle",
        "4x Kindle",
        "4 x Kindle",
        "4X kindle",
        "4× Kindle",
        "Kindle x4",
        "Kindle (x4)",
        "Kindle\t4",
        "4\tKindle",
        "• 4\u00a0Kindle",
        "- 4 Kindle",
        "4 Kindle (ABC) 12",
        "4 Kindle (ABC) 12a *F* #!Burn #Early Game",
        "4x Kindle (abc) 12 [Burn,Draw] ^Have,#37d67a^",
        "4 [ABC:12*] Kindle",
        "4 Kindle|ABC|1",
        "Kindle (ABC) x4",
    ],
)
def test_ways_to_write_four_copies(options, line):
    assert read(line, options) == {("main", "Kindle"): 4}


@pytest.mark.parametrize(
    ("line", "name", "count"),
    [
        ("1999 Comet", "1999 Comet", 1),
        ("2 Fire // Ice (ABC) 1", "Fire // Ice", 2),
        ("Fire//Ice", "Fire // Ice", 1),
        ("Sideboard Plan", "Sideboard Plan", 1),
        ("3 X Marks", "X Marks", 3),
        ("Boss: The Return", "Boss: The Return", 1),
        ("2 Hill (Big)", "Hill (Big)", 2),
    ],
)
def test_the_whole_text_is_tried_as_a_name_first(options, line, name, count):
    assert read(line, options) == {("main", name): count}


@pytest.mark.parametrize(
    "text",
    [
        "4 Kindle\nSideboard\n2 Hill",
        "Deck\n4 Kindle\n\nSIDEBOARD:\n2 Hill",
        "[metadata]\nName=Mine\n[Sideboard]\n2 Hill\n[Main]\n4 Kindle",
        "About\nName Mine\n\nMainboard (4)\n4 Kindle\nSideboard (2)\n2 Hill",
        "// Spells\nSB: 2 Hill\n4 Kindle\nLAYOUT MAIN:(1,1)",
        "Spells (4)\n4 Kindle\n\nSideboard (2)\nLands (2)\n2 Hill",
        "Sideboard (2)\n2 Hill\nSpells (4)\n4 Kindle",
        "2 Hill [Sideboard]\n4 Kindle",
        "# Mine\n\n4 Kindle\n\n\n2 Hill\n",
    ],
)
def test_ways_to_write_a_sideboard(options, text):
    assert read(text, options) == {("main", "Kindle"): 4, ("sideboard", "Hill"): 2}


@pytest.mark.parametrize(
    "text", ["1 Hill *CMDR*\n4 Kindle", "Commander: 1 Hill\n\n4 Kindle", "Commander\n1 Hill\n\nSpells (4)\n4 Kindle"]
)
def test_ways_to_name_a_commander(options, text):
    assert read(text, options) == {("commander", "Hill"): 1, ("main", "Kindle"): 4}


def test_only_exactly_two_blocks_make_a_sideboard_and_the_verdict_says_so(options):
    assert "sideboard" in verdict("1 Hill\n\n1 Kindle", "deck.txt", **options).notes[0]
    assert {section for section, _ in read("1 Hill\n\n1 Kindle\n\n1 Marks", options)} == {"main"}
    options["game"] = game("sections: {leader: {fixed: true}, maybe: {ignore: true}}")
    assert {section for section, _ in read("1 Hill\n\n1 Kindle", options)} == {"main"}


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        ("4 Kindle\n2 Kindel (ABC) 1", ("unknown-card", 2)),
        ("4 Kindle\nSidebord (2)\n2 Hill", ("unknown-section", 2)),
        ("4 Kindle\nMaybeboard\n2 Hill\n1 Marks", ("unknown-section", 2)),
        ("4 Kindle\nHill (24)", ("ambiguous-card", 2)),
        ("4 Kindle\nHil (24)", ("syntax", 2)),
        ("4 Kindle\n// Sideboard\n2 Hill", ("unknown-section", 2)),
        ("Hil (4)\n9 Kindle", ("syntax", 1)),
        ("2 Hill (Bgi)", ("unknown-card", 1)),
        ("1.5 Kindle", ("invalid-field", 1)),
    ],
)
def test_nothing_is_dropped_or_misplaced_silently(options, text, finding):
    assert found(verdict(text, "deck.txt", **options)) == [finding]


def test_leading_lines_make_a_list_complete():
    write("cards.csv", "name,kind,mana\nZap,spell,1")
    deck = load("game: spellcasters\nname: Mine\npool: cards.csv\nClass: Druid\n60 Zap\n\n30 Zap", "deck.txt")
    assert (deck.name, deck.choices) == ("Mine", {"class": "druid"})
    assert contents(deck) == {("main", "Zap"): 60, ("counter", "Zap"): 30}


@pytest.mark.parametrize(
    "text", ["3 Hill\n", "- 3 Hill\n", "name,count\nHill,3\n", '[{"name": "Hill", "count": 3}]', "cards:\n  - 3 Hill\n"]
)
def test_standard_input_takes_any_format(run, options, text):
    result = run(f"cost - --game {options['game']} --pool pool.csv --format json", stdin=text)
    assert [(card["name"], card["count"]) for card in json.loads(result.out)["cards"]] == [("Hill", 3)]


def test_a_remark_may_follow_a_card():
    deck = load("2 Marine   # splash", "deck.txt", game=game(), pools=[write("pool.yaml", "- {name: Marine, text: a}")])
    assert contents(deck) == {("main", "Marine"): 2}


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Salt/Spray", "Salt // Spray"),
        ("salt /// spray (ABC) 12", "Salt // Spray"),
        ("Salt", "Salt // Spray"),
        ("Night Rider // Last Ride [ABC] 12a", "Night Rider"),
        ("Night Rider SVI 25", "Night Rider"),
        ("Night Rider OP01-001", "Night Rider"),
        ("Night Rider (ABC) #12 ★ *F*", "Night Rider"),
        ("Night Rider {ABC} 12/204", "Night Rider"),
    ],
)
def test_a_card_is_found_however_a_site_writes_it(line, name):
    deck = load(f"2 {line}", "deck.txt", game=game(), pools=[write("pool.csv", "name\nSalt // Spray\nNight Rider")])
    assert (deck.findings, contents(deck)) == ([], {("main", name): 2})


@pytest.mark.parametrize("line", ["Golem 2", "Golem II", "Golem MK 2"])
def test_a_sequel_is_not_taken_for_a_set_code(line):
    deck = load(f"2 {line}", "deck.txt", game=game(), pools=[write("pool.csv", "name\nGolem")])
    assert found(deck) == [("unknown-card", 1)]


@pytest.mark.parametrize(("section", "line"), [("sideboard", "SB: 2 Owl"), ("Commander", "CMDR: 2 Owl")])
def test_a_sections_usual_abbreviation_needs_no_alias(section, line):
    deck = load(f"1 Fox\n{line}", "deck.txt", game=game(f"sections: {{{section}: {{}}}}"))
    assert (deck.findings, contents(deck)) == ([], {("main", "Fox"): 1, (section, "Owl"): 2})
