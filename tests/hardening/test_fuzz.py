"""Seeded random input. DECKWRIGHT_FUZZ=200 runs 200 seeds in place of one."""

import datetime
import io
import json
import os
import random
import re
import shutil
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import openpyxl
import pypdfium2
import pytest

import deckwright
from deckwright.formula.compiler import evaluate
from deckwright.formula.errors import FormulaError
from deckwright.formula.operations import Record
from deckwright.load.formats.workbooks.number_formats import BUILT_IN_FORMATS, UnknownFormatError, formatted
from deckwright.load.loader import Loader
from deckwright.model.design_spec import BoxSpec
from deckwright.render.drawing.marks import Box
from deckwright.render.drawing.pdf import PdfWriter
from deckwright.render.drawing.svg import SvgWriter
from deckwright.render.faces.templating.svg_reader import NeedsBrowserError, SvgReader
from render.test_drawing import SHAPES
from support import DECKS, ROOT, contents, game, load, write

ODD_TEXT = [*"\0\t\n\r \x85\u2028\ufeff\u202e²½٣１é\\'\"`#%&*|<>{}[]():;,.-–+=/$@!?~", "1e99", "9" * 120, "nan", "inf"]
FORMULA_WORDS = (
    "card card.a card.tags card.text card.table card.nothing card.cost deck.main deck.main[0] table x 0 1 2.5 -3 400 "
    "card.resources card.sheet 'a' 'X' null true [] [1,2]"
)
ARITHMETIC = [f"({{}} {sign} {{}})" for sign in ["+", "-", "*", "/", "//", "%", "<", "==", "and", "or"]]
FORMULA_SHAPES = [
    *ARITHMETIC,
    *(f"({{}} {sign} {{}})" for sign in ["**", "<=", "!=", "in"]),
    *(f"{name}({{}})" for name in ["min", "max", "abs", "floor", "ceil", "round", "len", "sum", "any", "all"]),
    *["number({})", "clause({}, {})", "clause({}, {}, {})"],
    *["round({}, {})", "min({}, {})", "(not {})", "-{}", "[{}, {}]", "{}[{}]", "({}).a", "({} if {} else {})"],
    *["[{} for x in {}]", "[{} for x in {} if {}]"],
]
FORMULA_GAME = """
settings: {table: {a: 1, 2: [3]}}
fields: {a: {type: number}, tags: {type: array}, table: {type: object}, nothing: {}}
"""
NOTATIONS = {
    "with-cost": ("{type: integer, notation: with-cost}", ["2-4", "3 – -1", "2"]),
    "offset": ("{type: integer, default: 3, notation: offset}", ["+1", "- 2", "4"]),
    "brackets": ("{type: array, minItems: 3, notation: brackets}", ["[10 / 5 / 1]", "3", "1, 2, 3"]),
    "distance": ("{notation: distance}", ["within 2 spaces", "2 to 3", "at least [1/2/3]", "3+", "{min: 1}"]),
    "placeholder": ("{notation: placeholder}", ["X: High, Low", "X: a; Y: b", "{X: [a]}"]),
    "amount": ("{notation: amount, enum: [push, hold], properties: {push: {type: integer}}}", ["push 2", "hold"]),
}
NAMES = ["Fox", "Wolf 2", "1996 Champion", "Ash: Reborn", "Fire // Ice", "Sideboard Plan", "X-Ray", "Æther (Old)"]
LINE_SHAPES = ["{0} {1}", "{0}x {1}", "{0} x {1}", "- {0} {1}", "{1} x{0}", "{0} {1} (ABC) 12", "{0}\t{1} *F*"]


@pytest.fixture(params=range(int(os.environ.get("DECKWRIGHT_FUZZ", 1))))
def chance(request):
    return random.Random(request.param)


def mutated(text, chance, most=3):
    for _ in range(chance.randint(1, most)):
        start, other = chance.randint(0, len(text)), chance.randint(0, len(text))
        insert = chance.choice(["", chance.choice(ODD_TEXT), text[other : other + chance.randint(1, 20)]])
        text = text[:start] + insert + text[start + chance.choice([0, 0, 1, 5]) :]
    return text


def grown(chance, words, shapes, depth):
    if not depth or chance.random() < 0.2:
        return chance.choice(words)
    return chance.choice(shapes).format(*(grown(chance, words, shapes, depth - 1) for _ in range(3)))


def answered(job, *arguments, **options):
    """A result that can be written as JSON, or findings. Any other exception fails the test."""
    try:
        result = job(*arguments, **options).to_json()
    except deckwright.DeckwrightError as error:
        result = [finding.to_json() for finding in error.findings]
    return json.dumps(result, allow_nan=False) != "[]"


def test_arithmetic_agrees_with_pythons_fractions(chance):
    shapes = [*ARITHMETIC, "-{}", "abs({})", "min({}, {})"]
    for _ in range(500):
        formula = grown(chance, ["0", "1", "2", "7", "0.1", "2.5"], shapes, 4)
        exact = re.sub(r"[0-9.]+", r"Fraction('\g<0>')", formula).replace(" / ", " * Fraction(1) / ")
        try:
            expected = eval(exact, {"Fraction": Fraction})
        except ZeroDivisionError:
            with pytest.raises(FormulaError, match="divides by zero"):
                evaluate(formula, Record())
        else:
            assert evaluate(formula, Record()) == expected, formula


def test_any_formula_gives_a_value_or_a_finding(chance):
    write("deck.yaml", "- {name: A, a: 1.5, tags: [x, 1], text: Hi, table: {a: 1}, cost: X}\n- {name: B, count: 2}")
    for _ in range(300):
        formula = grown(chance, FORMULA_WORDS.split(), FORMULA_SHAPES, 3)
        formula = mutated(formula, chance) if chance.random() < 0.3 else formula
        rule = chance.choice(
            [{"each": formula}, {"sum": formula, "max": 1}, {"count": "copies", "per": formula, "max": 1}]
        )
        rules = game(f"{FORMULA_GAME}rules: {json.dumps({'a': rule})}")
        assert answered(deckwright.validate_deck, "deck.yaml", game=rules), formula


@pytest.mark.parametrize("notation", NOTATIONS)
def test_any_text_in_a_notation_is_read_or_reported_at_its_line(chance, notation):
    schema, examples = NOTATIONS[notation]
    texts = [mutated(chance.choice(examples), chance) for _ in range(400)]
    lines = [f"- {{name: X Y {number}, a: {json.dumps(text)}}}" for number, text in enumerate(texts)]
    deck = load("\n".join(lines), game=game(f"fields:\n  a: {schema}"))
    reported = {finding.line for finding in deck.findings}
    assert len(deck.entries) == len(texts)
    for text, entry in zip(texts, deck.entries, strict=True):
        assert "a" in entry.card.fields or entry.at.line in reported or not text.strip(), text


def test_any_cost_is_the_sum_of_its_resources_or_stays_as_written(chance):
    examples = ["{fire}{fire}{water}", "2{fire}", "3{fire}{fire}", "{2}{X}", "2 blood", "1 ruby + 1.5 prisms", "Free"]
    texts = [mutated(chance.choice(examples), chance) for _ in range(300)]
    cards = [{"name": f"Card {number}", "cost": text} for number, text in enumerate(texts)]
    rules = game("values: {paid: 'sum(card.resources[name] for name in card.resources)'}")
    deck = load("\n".join(f"- {json.dumps(card)}" for card in cards), game=rules)
    reported = {finding.line for finding in deck.findings}
    sound = [card for line, card in enumerate(cards, 1) if line not in reported]
    write("deck.yaml", json.dumps(sound))
    costs = deckwright.deck_costs("deck.yaml", game=rules).cards
    sums = deckwright.deck_costs("deck.yaml", game=rules, formula="card.paid").cards
    assert sum(bool(paid.cost) for paid in sums) > len(cards) / 10
    for card, paid in zip(costs, sums, strict=True):
        assert card.cost == paid.cost if paid.cost else card.cost in (0, card.declared), card
    assert answered(deckwright.deck_stats, "deck.yaml", game=rules)
    assert answered(deckwright.render_cards, write("few.yaml", json.dumps(sound[:30])), "out.html", game=rules)


def test_any_rules_text_and_wording_give_an_estimate_or_findings(chance):
    texts = ["Deal 3 damage, then draw two cards.", "Flying (It flies.)\n{T}: Fox gets +1/+1", "Gain 1,000 life; a.b"]
    wordings = ["Deal N damage", "... draw N cards", "~ gets +N/+# ...", "Gain 1,000 life", "..."]
    cards = [
        {"name": mutated("Fox, Jr", chance), "id": n, "text": mutated(chance.choice(texts), chance)} for n in range(40)
    ]
    cards = [card | {"cost": chance.randint(1, 3)} for card in cards]
    unreadable = {
        finding.line for finding in load("\n".join(f"- {json.dumps(c)}" for c in cards), game=game()).findings
    }
    write("deck.yaml", json.dumps([card for line, card in enumerate(cards, 1) if line not in unreadable]))
    for _ in range(40):
        formula = f"clause(card.text, {json.dumps(mutated(chance.choice(wordings), chance, 2))}, card.name)"
        assert answered(deckwright.deck_costs, "deck.yaml", game=game(f"estimate: {json.dumps(formula)}")), formula
    assert deckwright.deck_costs("deck.yaml", game=game(), fit=True).fit


def test_a_text_list_keeps_every_sound_line_whatever_stands_between_them(chance):
    write("pool.json", json.dumps([{"name": name, "text": "a"} for name in [*NAMES, "Newt"]]))
    for _ in range(100):
        counts = {name: chance.randint(1, 9) for name in chance.sample(NAMES, 4)}
        lines = [chance.choice(LINE_SHAPES).format(count, name) for name, count in counts.items()]
        lines += [mutated(chance.choice(LINE_SHAPES).format(2, "Newt"), chance).replace("\0", "") for _ in range(3)]
        chance.shuffle(lines)
        found = contents(load("\n".join(lines).encode(), "deck.txt", game=game(), pools=["pool.json"]))
        assert {name: found.get(("main", name)) for name in counts} == counts, lines


@pytest.mark.parametrize("kind", ["yaml", "json", "csv", "txt"])
def test_a_damaged_deck_gives_costs_or_findings(chance, run, kind):
    pool = DECKS / "fighter" / "pools" / "moves.yaml"
    run(f"convert {DECKS}/fighter/rushdown.yaml -o sound.{kind}")
    sound = Path(f"sound.{kind}").read_text("utf-8")
    for _ in range(25):
        text = mutated(sound, chance, 6)
        options = chance.choice([{}, {"game": "fighter", "pools": pool}])
        assert answered(deckwright.deck_costs, write(f"deck.{kind}", text.encode()), **options), text


def test_a_damaged_ruleset_gives_a_verdict_or_findings(chance):
    for name, deck in [("dice-duel", "ember-pack"), ("fighter", "rushdown")] * 25:
        text = mutated((ROOT / "rulesets" / f"{name}.yaml").read_text("utf-8"), chance)
        assert answered(deckwright.validate_deck, DECKS / name / f"{deck}.yaml", game=write("game.yaml", text.encode()))
        with suppress(deckwright.DeckwrightError):
            assert json.dumps(deckwright.game_schema("game.yaml"))


@pytest.mark.parametrize("key", ["pool", "game"])
def test_a_path_with_a_null_character_is_a_missing_file(key):
    with pytest.raises(deckwright.DeckwrightError, match="There is no file"):
        deckwright.deck_costs(write("deck.yaml", f'{key}: "a\\0.yaml"\ncards: [a]'))


def test_damaged_shapes_in_a_template_give_a_sound_pdf_or_ask_for_a_browser(chance):
    card = Box(0, 0, 63, 88)
    for _ in range(300):
        text = SHAPES.replace("{{ view_box }}", "0 0 63 88")
        text = mutated(re.sub(r"\{\{.*?\}\}", "", text), chance)
        with suppress(NeedsBrowserError):
            marks = SvgReader({}, lambda link, box: None, card, card).read(text)
            SvgWriter().write(marks)
            pdf = PdfWriter((file := io.BytesIO()).write)
            pdf.add_page(card[2:], marks)
            pdf.finish()
            assert pypdfium2.PdfDocument(file)[0].render(scale=0.2).width, text


def test_a_damaged_look_or_glossary_gives_cards_or_findings(chance):
    shutil.copytree(
        ROOT / "tests" / "contract" / "format-1" / "workshop",
        ".",
        ignore=shutil.ignore_patterns("*.svg"),
        dirs_exist_ok=True,
    )
    for name in ["game.yaml", "keywords.csv", "cards.csv"] * 12:
        sound = Path(name).read_text("utf-8")
        # The rest of a ruleset is damaged in another test.
        kept = sound.find("print:") + 1
        write(name, (text := sound[:kept] + mutated(sound[kept:], chance)).encode())
        options = {"game": "game.yaml", "backs": "fold", "aids": True}
        assert answered(deckwright.render_cards, "cards.csv", "out.html", **options), text
        write(name, sound.encode())


def test_any_number_format_leaves_the_value_as_it_is(chance):
    formats = ["0.00%", "#,##0;[Red]-#,##0", '+0;-0;"nil"', "# ?/8", "000", "[$€-407] 0.0", "0.0E+00", "[>9]0,;0"]
    book = openpyxl.Workbook()
    book.active.append(["name", "power"])
    values = [chance.choice([0, 1, -7, 0.125, 12345]) for _ in range(300)]
    for row, value in enumerate(values, 2):
        book.active.append([f"Card {row}", value])
        book.active.cell(row, 2).number_format = (
            re.sub(r"[\0-\x1f]", "", mutated(chance.choice(formats), chance)) or "0"
        )
    book.save("cards.xlsx")
    deck = Loader(str(game("fields: {power: {type: number}}"))).deck("cards.xlsx")
    reported = {finding.line for finding in deck.findings}
    for value, entry in zip(values, deck.entries, strict=True):
        assert entry.card.fields.get("power") == value or entry.at.line in reported


def test_any_format_shows_a_date_or_a_number_or_is_unknown(chance):
    formats = [*BUILT_IN_FORMATS.values(), "dddd d mmmm yy", "[mm]:ss.00", "h A/P", '@" "@']
    moments = [
        datetime.datetime(2024, 2, 29, 23, 59, 59, 999_000),
        datetime.date.min,
        datetime.time(),
        datetime.timedelta(-1.5),
    ]
    for _ in range(2000):
        code, value = mutated(chance.choice(formats), chance), chance.choice([*moments, "a", -0.5, 1e300, 1e-300])
        # The workbook's reader shows the plain value for either.
        with suppress(UnknownFormatError, ArithmeticError):
            assert isinstance(formatted(value, code), str)


def test_a_damaged_design_prints_or_gives_findings(chance):
    shutil.copytree(ROOT / "tests" / "contract" / "format-1" / "lantern", "lantern")
    design = Path("lantern/face.yaml").read_text("utf-8").replace('"parts.svg#{kind}"', "missing.png")
    keys = [*BoxSpec.model_fields]
    values = ["0", "-1000", "1000", "1e-9", "nan", "[0, 0, 0, 0]", "[0, 0]", "[1000, 0.001]", "[]", "{}", "card", "~"]
    values += ["circle", "red", "none", "true", "100", '"{item}"', '"{cost}"', '"{kind:on}"', "card.traits", "card"]
    for _ in range(80):
        start = chance.choice([found.start() + 1 for found in re.finditer(r"\{\w+: ", design)])
        added = f"{design[:start]}{chance.choice(keys)}: {chance.choice(values)}, {design[start:]}"
        numbers = re.sub(r"[0-9.]+(?=[,\]])", lambda found: chance.choice([found[0]] * 9 + values[:4]), design)
        write("lantern/face.yaml", chance.choice([mutated(design, chance), added, added, numbers]))
        assert answered(deckwright.render_cards, "lantern", "out.html", bleed=chance.choice([0, 3]))
