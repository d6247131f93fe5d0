"""What all pages share, and the simple ones: the symbols, a deck's statistics and a simulation's results."""

import math
from collections.abc import Sequence
from functools import cache
from html import unescape
from typing import NamedTuple

from jinja2 import Environment, PackageLoader

from deckwright.analysis.stats import StatsReport, binned
from deckwright.model.deck import Deck
from deckwright.model.ruleset import Ruleset
from deckwright.play.results import SimulationReport
from deckwright.render.drawing.fonts import BOLD, FAMILY, REGULAR, built_in
from deckwright.render.drawing.svg import font_face
from deckwright.render.faces import colors
from deckwright.render.faces.look import PLAIN_COLOR, Look
from deckwright.render.faces.pictures.symbols import CREDIT, outlines
from deckwright.render.faces.templating.jinja import environment

# Blue and orange stay apart for colour-blind readers.
_BLUE, _ORANGE = "#1c6bc4", "#e06a10"
VERDICT_COLORS = {
    "cheap": _BLUE,
    "strong": _BLUE,
    "dear": _ORANGE,
    "weak": _ORANGE,
    "fair": "#55535c",
    "unknown": "#a9a7b0",
}
_MOST_TICKS = 8
# Turns sheets of paper into a row of cards.
_ON_SCREEN = """<style>
body { background: none !important; padding: 0 !important; }
.hint, .marks { display: none !important; }
main { display: flex; flex-wrap: wrap; gap: 3mm; }
.page { display: contents !important; }
.card { position: relative !important; inset: 0 !important; transform: none !important; }
.card { border-radius: 3mm; overflow: hidden; }
</style></head>"""
_FONTS = "<fonts>"


class Axis(NamedTuple):
    low: float
    high: float
    ticks: list[float]

    def share(self, value: float) -> float:
        """From 0 to 100."""
        return 100 * (float(value) - self.low) / (self.high - self.low)


def axis_over(values: Sequence[float]) -> Axis:
    """Takes in 0, and ends on round numbers."""
    low, high = min([0, *values]), max([0, *values])
    rough = (high - low or 1) / _MOST_TICKS
    magnitude = 10.0 ** math.floor(math.log10(rough))
    step = next(factor * magnitude for factor in (1, 2, 5, 10, 20) if factor * magnitude >= rough)
    first = math.floor(low / step)
    ticks = [number * step for number in range(first, max(first + 1, math.ceil(high / step)) + 1)]
    return Axis(ticks[0], ticks[-1], ticks)


def row_of_cards(sheets: str) -> str:
    """From a render as HTML, for an iframe."""
    return sheets.replace("</head>", _ON_SCREEN, 1)


@cache
def _templates() -> Environment:
    return environment().overlay(loader=PackageLoader("deckwright.reports"))


def page(template: str, **names: object) -> bytes:
    # The fonts go in last, with only the letters that the page has.
    html = _templates().get_template(template).render(family=FAMILY, font_faces=_FONTS, **names)
    before, _, after = html.partition(_FONTS)
    letters = set(unescape(before + after))
    return (before + "\n".join(font_face(built_in(weight), letters) for weight in (REGULAR, BOLD)) + after).encode()


def symbols_page() -> bytes:
    return page("symbols.html", outlines=outlines(), credit=CREDIT)


def stats_page(deck: Deck, stats: StatsReport) -> bytes:
    look = Look(deck.ruleset)
    look.learn(map(str, stats.breakdowns.get(look.color_by or "", {})), [])
    return page(
        "stats.html",
        title=deck.title,
        subtitle=deck.ruleset.title,
        stats=stats,
        charts=stats.charts(),
        color_of=lambda label: look.color(label) or PLAIN_COLOR,
    )


def playtest_page(ruleset: Ruleset, report: SimulationReport) -> bytes:
    method = f"{report.games:,} matches between bots, seed {report.seed}" if report.games else "exact odds"
    return page(
        "playtest.html",
        title=f"{ruleset.title} playtest",
        subtitle=f"{ruleset.label()}; {method}",
        report=report,
        grid=report.grid(),
        binned=binned,
        shade=_shade,
    )


def _shade(win_rate: float) -> str:
    """Blue and orange, which stay apart for colour-blind readers."""
    return colors.mix(colors.WHITE, "#4d94e0" if win_rate > 0.5 else "#f08a3c", min(1, abs(win_rate - 0.5) * 2.5))
