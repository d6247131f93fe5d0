"""What holds of every job: it needs no disk, saves nothing by itself, and can be stopped."""

import copy
import io
import json
import pickle
from pathlib import Path

import pytest
from PIL import Image

import deckwright
from deckwright.files.workspace import Workspace
from deckwright.jobs import build, convert, cost, describe, fix, generate, new, render, simulate, stats, validate
from deckwright.load.loader import Loader
from deckwright.model.options import spelling_options
from deckwright.model.progress import CancelledError, Progress
from support import DECKS, game, write

EMBER = str(DECKS / "dice-duel" / "ember-pack.yaml")
RULES = "format: 1\nid: test\nfields: {power: {type: integer}}\ncost: card.power * 2\n"
RULES += "rules: {size: {count: copies, min: 3, max: 3}}\nprint: {template: face.html}\n"


def in_memory():
    Image.new("RGB", (4, 4), "red").save(art := io.BytesIO(), "png")
    files = {
        "game/rules.yaml": RULES.encode(),
        "game/face.html": b"<p>{{ card.name }} costs {{ card.cost }}</p><svg>{{ picture(image, 0, 0, 9, 9) }}</svg>",
        "game/pool.csv": b"name,power,image\nAnt,1,art/ant.png\nBee,4,\n",
        "game/art/ant.png": art.getvalue(),
        "game/deck.yaml": b"game: rules.yaml\npool: pool.csv\ncards: [2 Ant]\n",
    }
    return Workspace(files)


def only_file(result):
    (data,) = result.files.values()
    return data.decode()


def test_jobs_run_on_files_that_exist_only_in_memory():
    loader, deck = Loader(workspace=in_memory()), "game/deck.yaml"
    assert validate.validate(loader, deck).totals == {"size": 2}
    assert cost.cost(loader, deck, cost.CostRequest()).report.total == 4
    assert "Cost curve" in only_file(stats.stats(loader, deck, stats.StatsRequest(report=Path("s.html"))))
    assert "2 Ant" in only_file(convert.convert(loader, deck, convert.ConvertRequest(output=Path("game/d.txt"))))
    assert [(line.card, line.count) for line in fix.fix(loader, deck, fix.FixRequest()).report.cards] == [("Ant", 3)]
    assert describe.describe(loader, "game/rules.yaml").cost == {"cost": "card.power * 2"}
    assert "power" in only_file(new.new_game(loader, Path("g.yaml"), False, None, "game/pool.csv"))
    printed = render.render(loader, [deck], render.RenderRequest(output=Path("out.html")))
    assert "Ant costs 2" in only_file(printed) and "data:image/png" in only_file(printed)
    from_pool = Loader("game/rules.yaml", ["game/pool.csv"], workspace=loader.workspace)
    assert build.build(from_pool, build.BuildRequest(maximize="card.power")).report.objective == 12
    assert Path("game/art/ant.png") in loader.workspace.inputs
    assert list(Path().iterdir()) == []


def test_an_unsaved_file_hides_the_saved_one():
    write("cards.csv", "name,cost\nAnt,1\n")
    loader = Loader(workspace=Workspace({"./cards.csv": b"name,cost\nAnt,5\n"}))
    assert cost.cost(loader, "cards.csv", cost.CostRequest()).report.total == 5


def test_a_loader_that_is_used_again_sees_each_change():
    def total():
        return cost.cost(loader, "deck.txt", cost.CostRequest()).report.total

    game("fields: {power: {type: integer}}\ncost: card.power * 2", "base.yaml")
    loader = Loader(game("extends: base.yaml"), [write("pool.csv", "name,power\nAnt,1\n")])
    write("deck.txt", "1 Ant")
    assert total() == 2
    game("fields: {power: {type: integer}}\ncost: card.power * 3", "base.yaml")
    assert total() == 3
    write("pool.csv", "name,power\nAnt,2\n")
    assert total() == 6
    assert loader.deck("deck.txt").ruleset is loader.deck("deck.txt").ruleset


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, lambda deck: pickle.loads(pickle.dumps(deck))])
def test_a_copy_of_a_deck_has_its_pool(copied):
    deck = Loader(workspace=in_memory()).deck("game/deck.yaml")
    assert [card.name for card in copied(deck).pool_cards()[0]] == ["Ant", "Bee"]


LONG_JOBS = {
    "render": lambda progress: render.render(Loader(), [EMBER], render.RenderRequest(output=Path("o.html")), progress),
    "render in a worker": lambda progress: render.render(
        Loader(workspace=in_memory()), ["game/deck.yaml"], render.RenderRequest(output=Path("o.html")), progress
    ),
    "simulate": lambda progress: simulate.simulate(
        Loader(), [EMBER, EMBER], simulate.SimulationRequest(games=10**9, processes=2), progress
    ),
    "build": lambda progress: build.build(Loader("dice-duel", [EMBER]), build.BuildRequest(against=EMBER), progress),
    "generate": lambda progress: generate.generate(Loader("energy-clash"), generate.GenerateRequest(count=9), progress),
}


@pytest.mark.parametrize("job", LONG_JOBS.values(), ids=LONG_JOBS)
def test_a_cancelled_job_stops_at_its_next_step(job):
    steps = []
    progress = Progress(lambda step: (steps.append(step), progress.cancel()))
    with pytest.raises(CancelledError):
        job(progress)
    assert len(steps) == 1


@pytest.mark.parametrize(
    ("line", "call"),
    [
        ("cost cards.csv", lambda: deckwright.deck_costs("cards.csv")),
        ("stats cards.csv", lambda: deckwright.deck_stats("cards.csv")),
        ("render cards.csv -o o.html", lambda: deckwright.render_cards("cards.csv", "o.html")),
        ("convert cards.csv -o o.yaml --force", lambda: deckwright.convert_deck("cards.csv", "o.yaml", force=True)),
    ],
)
def test_the_terminal_json_and_the_api_have_the_same_notes(run, line, call):
    write("cards.csv", "name,cost\nAnt,1\n")
    printed = json.loads(run(f"{line} --format json").out)
    assert printed == call().to_json()
    assert "the columns are read like this" in printed["notes"][0]
    assert printed["notes"][0] in run(line).err


def test_a_seed_is_reported_and_repeats_the_job(run):
    for command in ("build --game energy-clash", "generate --game energy-clash"):
        first = json.loads(run(f"{command} --format json").out)
        assert json.loads(run(f"{command} --format json --seed {first['seed']}").out) == first
    assert (
        deckwright.generate_cards("energy-clash", seed=4).seed
        == deckwright.build_deck(game="energy-clash", seed=4).seed
    )


def test_a_front_end_can_name_options_in_its_own_words():
    with spelling_options(lambda name, value: f"<{name}>"), pytest.raises(deckwright.DeckwrightError) as refusal:
        deckwright.build_deck(game="energy-clash", time_limit=0)
    assert "Allow more with <time_limit>," in str(refusal.value)


def test_a_games_description_has_its_estimate(run):
    rules = game(
        "fields: {a: {type: integer}}\nestimate_of: a\nestimate:\n  base: 1\n  dear: |\n    2 *\n    card.cost"
    )
    (described,) = json.loads(run(f"games {rules} --format json").out)["games"]
    assert (described["estimate"], described["estimate_of"]) == ({"base": "1", "dear": "2 * card.cost"}, "a")
    assert "Estimate of a base 1 dear 2 * card.cost" in " ".join(run(f"games {rules}").out.split())


def test_the_page_of_symbols_replaces_a_template_only_by_force(run):
    write("face.html", "<p>{{ card.name }}</p>")
    assert "--force" in run("symbols -o face.html").err
    assert (run("symbols -o face.html --force").status, "card.name" in Path("face.html").read_text("utf-8")) == (
        0,
        False,
    )


def test_cards_that_are_given_as_options_are_not_taken_for_a_file():
    with pytest.raises(deckwright.DeckwrightError, match="No game is named") as refusal:
        deckwright.build_deck()
    assert "include" not in str(refusal.value)


def test_every_option_finds_a_card_by_name_in_the_same_way():
    options = {"game": game("rules: {size: {count: copies, min: 1, max: 1}}")}
    pool = write("pool.csv", "name,cost\nÉlan,2\nOx,1\n")
    assert deckwright.render_cards(pool, "o.html", only="Elan", **options).cards == 1
    assert deckwright.build_deck(pools=pool, maximize="card.cost", exclude="Elan", **options).objective == 1


@pytest.mark.parametrize(("formula", "findings"), [("1 + max_cards > 0", 1), ("1 + twice > 0", 2)])
def test_a_failed_formula_blames_each_card_only_if_it_reads_the_card(formula, findings):
    rules = "settings: {max_cards: null}\nfields: {a: {type: integer}}\nvalues: {twice: card.a}\n"
    options = {"game": game(f"{rules}rules: {{odd: {{each: {formula}}}}}")}
    verdict = deckwright.validate_deck(write("cards.csv", "name,a\nAnt,\nBee,\n"), **options)
    assert [finding.rule for finding in verdict.findings] == ["formula-error"] * findings


def test_the_api_starts_a_game_a_deck_and_a_template():
    deckwright.new_game("mine.yaml")
    assert deckwright.describe_game("mine.yaml").settings["deck_size"] == 20
    assert deckwright.validate_deck(deckwright.new_deck("deck.yaml", game="mine.yaml").files[0]).legal
    (template,) = deckwright.new_template("face.html").files
    assert deckwright.render_cards("deck.yaml", "out.html", template=template).cards == 20
