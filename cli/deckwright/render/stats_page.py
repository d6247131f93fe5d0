"""A deck's statistics as one self-contained page with charts."""

from pathlib import Path

from deckwright.load.saving import save
from deckwright.model.deck import Deck
from deckwright.model.finding import usage_error
from deckwright.model.statistics import StatsReport
from deckwright.render import fonts
from deckwright.render.look import PLAIN_COLOR, Look
from deckwright.render.templating import environment


def save_stats_page(path: Path, deck: Deck, stats: StatsReport) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise usage_error(f"A report is a web page, and {path} is not.", "End its name with .html.")
    look = Look(deck.ruleset)
    look.learn(map(str, stats.breakdowns.get(look.color_by or "", {})), [])
    page = (
        environment()
        .get_template("stats.html")
        .render(
            title=deck.title,
            game=deck.ruleset.title,
            stats=stats,
            charts=stats.charts(deck.ruleset.title_of),
            color_of=lambda label: look.color(label) or PLAIN_COLOR,
            family=fonts.FAMILY,
            font_faces=fonts.font_faces([fonts.Style(), fonts.Style(fonts.BOLD)]),
        )
    )
    save(path, page.encode())
