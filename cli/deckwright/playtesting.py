"""Playtests from start to finish. `play`, `builder` and `render` know nothing of one another, and meet here."""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from deckwright.builder.build import Request
from deckwright.builder.climb import Scoring
from deckwright.builder.jobs import BuildReport, build_job
from deckwright.load.loader import Loader
from deckwright.load.saving import require_html, writing
from deckwright.model.deck import Deck
from deckwright.model.finding import usage_error
from deckwright.model.names import listed
from deckwright.model.playtest import Matchup, SimulationReport
from deckwright.play.simulation import simulate, solve
from deckwright.play.table import BOTS, Table, set_table, side_of, text_only_cards
from deckwright.render.options import Progress

# For the best reply: how many decks are tried, and on how many matches where there are no exact odds.
_EXACT_EVALUATIONS, _SAMPLED_EVALUATIONS, _GAMES_TO_COMPARE, _GAMES_TO_CONFIRM = 700, 80, 200, 2000


@dataclass(frozen=True)
class Study:
    games: int = 1000
    seed: int = 0
    exact: bool = False
    bots: Sequence[str] = ()
    allow_illegal: bool = False
    log: Path | None = None
    report: Path | None = None


def open_decks(loader: Loader, files: Sequence[str]) -> list[Deck]:
    if len(files) < 2:
        raise usage_error("A match needs two decks.", "To play a deck against itself, name it twice.")
    return loader.all_of(loader.deck, files)


def run_study(
    loader: Loader, files: Sequence[str], study: Study, executor: Executor | None, progress: Progress = lambda *_: None
) -> SimulationReport:
    _check(study, files)
    decks = open_decks(loader, files)
    table = set_table(decks, study.allow_illegal)
    with ExitStack() as stack:
        log = stack.enter_context(writing(study.log)) if study.log else None
        if study.exact:
            result = solve(table, files)
        else:
            write = (lambda text: log.write(text.encode())) if log else None
            result = replace(
                simulate(table, files, study.games, study.seed, study.bots, executor, write, progress), seed=study.seed
            )
        if study.report:
            from deckwright.render.report_pages import save_playtest_page

            save_playtest_page(study.report, decks[0].ruleset, result)
    return replace(result, findings=text_only_cards(decks, table))


def _check(study: Study, files: Sequence[str]) -> None:
    if study.exact and study.log:
        raise usage_error("--exact plays no matches, so there is nothing for --log.", "Use one of them.")
    if study.bots and (len(study.bots) != len(files) or not set(study.bots) <= set(BOTS)):
        raise usage_error(
            "--bots takes one word for each deck.", f"Each is {listed(BOTS, 'or')}, as in --bots bot,random."
        )
    if study.log and study.log.resolve() in [Path(file).resolve() for file in files]:
        raise usage_error(f"{study.log} is one of the decks, and would be overwritten.", "Give another name to --log.")
    if study.report:
        require_html(study.report)


class _Rival:
    """The deck that `build --against` is to beat."""

    def __init__(self, loader: Loader, file: str, seed: int) -> None:
        self._file, self._seed = file, seed
        self._table = set_table([loader.without_choices().deck(file)], allow_illegal=True)

    def scoring(self, progress: Progress) -> Scoring:
        return Scoring(self._score, _EXACT_EVALUATIONS if self._table.engine.exact else _SAMPLED_EVALUATIONS, progress)

    def _facing(self, deck: Deck) -> Table:
        return replace(self._table, sides=[side_of(deck, "The new deck"), *self._table.sides])

    def _score(self, deck: Deck) -> float:
        table = self._facing(deck)
        if table.engine.exact:
            return float(table.engine.exact(table.settings, table.sides, False).win_rate)
        # Every deck meets the same luck, so that a difference is more likely to be the deck's.
        return simulate(table, ["", self._file], _GAMES_TO_COMPARE, f"search {self._seed}").matches[0].win_rate

    def measure(self, deck: Deck) -> Matchup:
        """On fresh seeds, since the search has picked whichever deck its own seeds flattered most."""
        table, files = self._facing(deck), ["", self._file]
        return (
            solve(table, files) if table.engine.exact else simulate(table, files, _GAMES_TO_CONFIRM, self._seed)
        ).matches[0]


def build_against(
    loader: Loader, file: str, request: Request, output: Path | None, force: bool, progress: Progress = lambda *_: None
) -> BuildReport:
    rival = _Rival(loader, file, request.seed)
    return build_job(loader, replace(request, scoring=rival.scoring(progress)), output, force, rival.measure)
