"""A deck's statistics, or a simulation's results, as one self-contained page with charts."""

from pathlib import Path

from deckwright.load.saving import require_html, save
from deckwright.model.charts import binned
from deckwright.model.deck import Deck
from deckwright.model.playtest import SimulationReport
from deckwright.model.ruleset import Ruleset
from deckwright.model.statistics import StatsReport
from deckwright.render import colors, fonts
from deckwright.render.look import PLAIN_COLOR, Look
from deckwright.render.templating import environment


def _save_page(path: Path, template: str, **names: object) -> None:
    require_html(path)
    faces = fonts.font_faces([fonts.Style(), fonts.Style(fonts.BOLD)])
    save(path, environment().get_template(template).render(family=fonts.FAMILY, font_faces=faces, **names).encode())


def save_stats_page(path: Path, deck: Deck, stats: StatsReport) -> None:
    look = Look(deck.ruleset)
    look.learn(map(str, stats.breakdowns.get(look.color_by or "", {})), [])
    _save_page(
        path,
        "stats.html",
        title=deck.title,
        subtitle=deck.ruleset.title,
        stats=stats,
        charts=stats.charts(deck.ruleset.title_of),
        color_of=lambda label: look.color(label) or PLAIN_COLOR,
    )


def save_playtest_page(path: Path, ruleset: Ruleset, report: SimulationReport) -> None:
    games = report.matches[0].games
    method = f"{games:,} matches a pairing between bots, seed {report.seed}" if games else "exact odds"
    _save_page(
        path,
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
