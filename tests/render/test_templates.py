import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import deckwright
from deckwright import DeckwrightError
from deckwright.render import isolation
from support import DECKS, ROOT, STARTERS, game, printed_words, sends_ctrl_c, write

DUEL = DECKS / "dice-duel" / "ember-pack.yaml"


def render(template, output="out.html", **options):
    return deckwright.render_cards(DUEL, output, only="Cinder Fox", template=write("face.html", template), **options)


@pytest.mark.parametrize("name", deckwright.list_games())
def test_a_new_template_starts_as_the_built_in_face_and_needs_no_browser(run, name, monkeypatch):
    monkeypatch.setenv("DECKWRIGHT_BROWSER", "no-such-browser")
    deck = next(path for path in STARTERS if path.parent.name == name)
    assert run(f"new template face.html --game {name}").status == 0
    deckwright.render_cards(deck, "usual.pdf", unique=True)
    assert deckwright.render_cards(deck, "mine.pdf", unique=True, template="face.html").findings == []
    assert Path("mine.pdf").read_bytes() == Path("usual.pdf").read_bytes()


def test_the_manuals_template_through_the_ruleset(real_processes, browser_path):
    write(
        "rules/face.html", re.search(r"```html\n(.*?)```", (ROOT / "docs" / "look.md").read_text("utf-8"), re.DOTALL)[1]
    )
    cards = write("cards.csv", "name,cost,text\n<b>A</b>,2,**Go**\nB,1,")
    options = {"game": game("print: {template: face.html}", "rules/game.yaml")}
    assert deckwright.render_cards(cards, "out.pdf", **options).pages == 1
    deckwright.render_cards(cards, "out.html", **options)
    assert printed_words("out.html").startswith("<b>A</b> (2)Go")
    assert Path("out.html").read_text("utf-8").count(".plain {") == 1


@pytest.mark.parametrize(
    ("template", "line", "words"),
    [
        ("<p>\n{% if %}", 2, "cannot be read"),
        ("<p>\n{{ card.nmae }}", 2, '"name"'),
        ("<p>\n\n{{ 1 / 0 }}", 3, "Cinder Fox"),
        ("{% include '../../../../../../etc/hostname' %}", 1, "cannot include"),
        ("{{ words.__self__._view }}", 1, "unsafe"),
        ("<p>\n<script>1</script>", 2, "<script>"),
        ("<iframe src='secret.txt'>", 1, "<iframe>"),
        ("{{ '<div>'|safe * 100 }}", 1, "nested"),
        ("<svg><g id='a'/><use href='#a'/></svg>", 1, "macro"),
        ("{{ 'a' * 1000000 }}", None, "500,000"),
    ],
)
def test_a_broken_template_is_reported_at_its_line(template, line, words):
    write("out.html", "earlier")
    with pytest.raises(DeckwrightError) as caught:
        render(template)
    (finding,) = caught.value.findings
    assert (finding.rule, finding.file, finding.line) == ("template", "face.html", line)
    assert words in str(finding)
    assert Path("out.html").read_text("utf-8") == "earlier"


def test_a_workers_findings_keep_their_places(real_processes):
    with pytest.raises(DeckwrightError, match=r"face.html:2: .*Cinder Fox"):
        render("<p>\n{{ 1 / 0 }}")


def test_an_endless_template_is_stopped(real_processes, monkeypatch):
    monkeypatch.setitem(isolation._SECONDS, "Drawing cards", 1)
    with pytest.raises(DeckwrightError, match="stopped at Cinder Fox"):
        render("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}")


def test_a_template_pulls_in_images_and_nothing_else():
    write("secret.txt", "SECRET")
    Image.new("RGB", (9, 9)).save("frame.png")
    report = render("""
        <meta http-equiv="refresh" content="0;url=http://127.0.0.1:9/">
        <style>@import "secret.txt"; p { background: url(secret.txt) }</style>
        <p onclick="go()" style="background: url('http://127.0.0.1:9/a.png')">
        <img src="frame.png"><img src="secret.txt"></p>
    """)
    html = Path("out.html").read_text("utf-8")
    assert [word for word in ("127.0.0.1", "secret.txt", "U0VDUkVU", "onclick", "refresh") if word in html] == []
    assert html.count("data:image/png") == 1
    assert {finding.rule for finding in report.findings} == {"image"}


@sends_ctrl_c
def test_watch_refreshes_its_preview_and_keeps_the_last_good_output(page):
    write("cards.csv", "name,power\nFirst,1")
    ruleset = game("fields: {power: {type: integer}}")
    command = [sys.executable, "-u", "-m", "deckwright", "render", "cards.csv", "--game", ruleset, "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            page.goto(next(line for line in process.stdout if "Preview" in line).split()[-1])
            write("cards.csv", "name,power\nSecond,1")
            expect(page.locator(".card")).to_contain_text("Second", timeout=20_000)
            game("fields: {power: {type: intger}}")
            expect(page.get_by_role("alert")).to_contain_text("game.yaml:3", timeout=20_000)
            assert "Second" in printed_words("cards.html")
            game("fields: {power: {type: integer, title: Might}}")
            expect(page.locator(".card")).to_contain_text("Might", timeout=20_000)
            process.send_signal(signal.SIGINT)
            assert process.wait(20) == 130
        finally:
            process.kill()


def test_a_shape_that_recurs_still_means_nothing_in_a_comment_an_attribute_or_a_style():
    shape = '<rect width="17" height="17"/>'
    face = f"<svg>{shape}<!-- {shape} --><g id='{shape}'></g><style>{shape}</style></svg>{{{{ card.name }}}}"
    deckwright.render_cards(write("deck.txt", "Ant\nBee"), "out.html", template=write("face.html", face))
    assert Path("out.html").read_text("utf-8").count('<rect width="17"') == 2


def test_rules_text_that_fits_is_never_set_below_six_points():
    face = write("face.html", "{{ text(card.name, 5, 5, 50, 20, 5) }}")
    deckwright.render_cards(write("deck.txt", "Ant"), "out.html", template=face)
    (size,) = re.findall(r'class="text" style="font-size:([0-9.]+)px', Path("out.html").read_text("utf-8"))
    assert float(size) * 72 / 25.4 == pytest.approx(6, abs=0.01)
