"""No command loses a file, and no file can pull a private one into the output."""

import errno
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image

import deckwright
from support import DECKS, game, link, printed_words, write

EMBER = DECKS / "dice-duel" / "ember-pack.yaml"
MAKERS = {
    "out.html": f"render {EMBER} -o out.html",
    "out.pdf": f"render {EMBER} -o out.pdf",
    "stats.html": f"stats {EMBER} --report stats.html",
    "play.html": f"simulate {EMBER} {EMBER} --games 2 --report play.html",
    "log.txt": f"simulate {EMBER} {EMBER} --games 2 --log log.txt",
    "shop/tin-knight.png": f"render {EMBER} --to png --only 'Tin Knight' -o shop",
    "table/ember-pack.json": f"render {EMBER} --to tts --only 'Tin Knight' -o table",
}


@pytest.mark.parametrize(("output", "line"), MAKERS.items(), ids=MAKERS)
def test_output_replaces_only_an_empty_file_or_its_like_unless_forced(run, output, line):
    write(output, "<p>{{ card.name }}</p>")
    refusal = run(line)
    assert (refusal.status, "--force" in refusal.err, Path(output).read_text("utf-8")) == (
        2,
        True,
        "<p>{{ card.name }}</p>",
    )
    assert run(f"{line} --force").status == run(line).status == 0
    write(output, "")
    assert (run(line).status, Path(output).stat().st_size > 0) == (0, True)


def test_a_rulebook_in_the_cards_font_is_not_taken_for_a_render(run, page):
    run(f"render {EMBER} -o cards.html")
    page.goto(Path("cards.html").resolve().as_uri())
    rulebook = page.pdf(path="rulebook.pdf")
    assert (run(f"render {EMBER} -o rulebook.pdf").status, Path("rulebook.pdf").read_bytes()) == (2, rulebook)


def test_a_pdf_of_ours_is_replaced_until_somebody_adds_to_it(run, engine):
    line = f"render {EMBER} --only 'Tin Knight' --engine {engine} -o out.pdf"
    assert run(line).status == run(line).status == 0
    with Path("out.pdf").open("ab") as file:
        file.write(b"99 0 obj <</Type/Annot>> endobj\nstartxref\n9\n%%EOF\n")
    assert run(line).status == 2


def test_a_log_does_not_replace_the_deck_that_a_forgotten_name_leaves_in_its_place(run):
    decks = [shutil.copy(EMBER, f"{name}.yaml") for name in "abc"]
    assert run("simulate --games 2 --log", *decks).status == 2
    assert Path("a.yaml").read_bytes() == EMBER.read_bytes()
    assert "would both be" in run("simulate a.yaml b.yaml --log x.html --report ./x.html").err


@pytest.mark.parametrize(
    "line",
    [
        "fix deck.yaml -o pool.yaml",
        "fix deck.yaml -o sub/../game.yaml",
        "convert deck.yaml -o POOL.yaml",
        "build -g game.yaml --pool pool.yaml -o pool.yaml",
        "generate -g game.yaml -o game.yaml",
        "new game game.yaml --extends game.yaml",
        "new game pool.yaml --from pool.yaml",
        "new deck pool.yaml -g game.yaml --pool pool.yaml",
        "render deck.yaml --template face.html -o face.html",
        "convert deck.yaml -o link.yaml",
        "convert deck.yaml -o hard.yaml",
    ],
)
def test_not_even_force_replaces_an_input(run, line):
    game("rules: {size: {count: copies, min: 2, max: 2}}")
    write("pool.yaml", "cards: [{name: Ant, cost: 1}]")
    write("deck.yaml", "game: game.yaml\npool: pool.yaml\ncards: [1 Ant]")
    write("face.html", "<p>{{ card.name }}</p>")
    Path("hard.yaml").hardlink_to("pool.yaml")
    if "link.yaml" in line:
        link("link.yaml", "pool.yaml")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    refusal = run(f"{line} --force")
    assert (refusal.status, "one of this job's own files" in refusal.err) == (2, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_an_image_does_not_replace_art_whose_name_differs_in_case(run):
    Path("art").mkdir()
    Image.new("RGB", (9, 9)).save("art/Wolf.png")
    write("cards.csv", "name,image\nWolf,art/Wolf.png\n")
    assert "(as Wolf.png)" in run("render cards.csv --to png -o art --force").err
    assert [path.name for path in Path("art").iterdir()] == ["Wolf.png"]


def test_permissions_are_kept_and_a_read_only_file_is_respected(run):
    Path(write("deck.csv", "old")).chmod(0o640)
    mode = Path("deck.csv").stat().st_mode
    assert run(f"convert {EMBER} -o deck.csv --force").status == 0
    assert Path("deck.csv").stat().st_mode == mode
    Path("deck.csv").chmod(0o444)
    assert "deck.csv cannot be written: it is read-only" in run(f"convert {EMBER} -o deck.csv --force").err


@pytest.mark.parametrize(("step", "hint"), [("open", "folder is read-only"), ("replace", "another program")])
def test_a_refusal_by_the_system_names_its_likely_cause(run, monkeypatch, step, hint):
    allowed = getattr(Path, step)

    def refuse(path, *arguments, **options):
        if path.suffix == ".partial":
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        return allowed(path, *arguments, **options)

    monkeypatch.setattr(Path, step, refuse)
    assert hint in run(f"convert {EMBER} -o deck.csv").err


PRIVATE = {
    "note.txt": "SECRET one\nSECRET two\n",
    "keys": "SECRET=1\n",
    "config.yaml": "id: 5\ntoken: SECRET\n",
    "broken.yaml": "token: SECRET: [\n",
    "login.json": '{"name": "me", "SECRET": "SECRET"}',
    "bank.csv": "date,SECRET\n1,SECRET\n",
    "page.html": "<p>SECRET</p>",
}
NAMINGS = {
    "game": ("game: {}\ncards: [1 SECRE]", ""),
    "pool": ("game: game.yaml\npool: {}\ncards: [1 SECRET on]", ""),
    "pool of no game": ("pool: {}\ncards: [1 SECRET on]", ""),
    "extends": ("game: game.yaml\ncards: [1 Ant]", "extends: {}"),
    "template": ("game: game.yaml\ncards: [1 Ant]", "print: {{template: {}}}"),
    "image": ("game: game.yaml\ncards: [{{name: Ant, image: {}}}]", ""),
}


@pytest.mark.parametrize("naming", NAMINGS)
def test_nothing_of_a_private_file_is_shown(run, naming):
    for name, text in PRIVATE.items():
        write(f"private/{name}", text)
        deck, rules = (part.format(f"../private/{name}") for part in NAMINGS[naming])
        game(rules, "game/game.yaml")
        shown = run("render -o out.html", write("game/deck.yaml", deck.replace("SECRE", "SECRE".lower()))).both
        shown += printed_words("out.html") if Path("out.html").exists() else ""
        assert "SECRET" not in shown, name


def test_files_of_the_right_kind_may_be_in_another_folder():
    write("faces/card.html", "<p>Hello {{ card.name }}</p>")
    write("pools/names.txt", "Ant\nBee\n")
    game("", "rules/base.yaml")
    game("extends: ..\\rules\\base.yaml\nprint: {template: ../faces/card.html}", "game/game.yaml")
    deckwright.render_cards(write("game/deck.txt", "game: game.yaml\npool: ../pools/names.txt\n1 Ant"), "out.html")
    assert "Hello Ant" in printed_words("out.html")


@pytest.mark.parametrize("share", ["//host/a/b.yaml", r"\\host\a\b.yaml", r"/\host/a/b.yaml", r"\/host\a/b.yaml"])
@pytest.mark.parametrize("naming", [name for name in NAMINGS if name != "pool of no game"])
def test_a_network_share_is_not_so_much_as_looked_at(run, monkeypatch, naming, share):
    deck, rules = (part.format(f"'{share}'") for part in NAMINGS[naming])
    game(rules)
    write("deck.yaml", deck)
    asked = []
    for name in ("stat", "lstat"):
        real = getattr(os, name)
        monkeypatch.setattr(
            os, name, lambda path, *a, real=real, **k: (asked.append(str(path)), real(path, *a, **k))[1]
        )
    assert "network share" in run("render deck.yaml").err
    assert [path for path in asked if "/host" in path] == []
