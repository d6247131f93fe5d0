"""A legal deck: the best by a formula, the best reply to another deck, or else a varied one."""

from dataclasses import dataclass, field, replace
from typing import Any

from deckwright.builder import build as builder
from deckwright.builder.climb import Scoring
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import Verdict
from deckwright.jobs.convert import DeckOutput
from deckwright.jobs.result import Result
from deckwright.jobs.simulate import set_table
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.model.deck import Deck
from deckwright.model.finding import Finding, usage_error
from deckwright.model.names import listed
from deckwright.model.options import option
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.model.values import Number, jsonable
from deckwright.play.results import Matchup
from deckwright.play.simulation import simulate, solve
from deckwright.play.table import Table, side_of

# For the best reply: how many decks are tried, and on how many matches where there are no exact odds.
_EXACT_EVALUATIONS, _SAMPLED_EVALUATIONS, _GAMES_TO_COMPARE, _GAMES_TO_CONFIRM = 700, 80, 200, 2000


@dataclass(frozen=True, kw_only=True)
class BuildRequest(builder.Wishes, DeckOutput):
    against: DeckOrFile | None = None


@dataclass(frozen=True)
class DeckLine:
    card: str
    id: str | None
    section: str
    count: int
    cost: Number | str | None
    fields: dict[str, Any]


@dataclass(frozen=True)
class BuildReport:
    """`objective` and `proved_best` are None where nothing was maximised or minimised."""

    cards: list[DeckLine] = field(default_factory=list)
    choices: dict[str, Any] = field(default_factory=dict)
    verdict: Verdict | None = None
    objective: Number | None = None
    proved_best: bool | None = None
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # How the deck fares against the one that it was built to beat.
    against: Matchup | None = None
    seed: int | None = None
    deck: Deck | None = field(default=None, repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        return {
            "cards": [jsonable(vars(line)) for line in self.cards],
            "choices": jsonable(self.choices),
            "totals": jsonable(self.verdict.totals if self.verdict else {}),
            "objective": jsonable(self.objective),
            "proved_best": self.proved_best,
            "against": self.against.to_json() if self.against else None,
            "findings": [finding.to_json() for finding in self.findings],
            "notes": self.notes,
            "seed": self.seed,
        }


def deck_lines(deck: Deck) -> list[DeckLine]:
    scope = Scope(deck)
    return [
        DeckLine(each.card.name, each.card.id, each.section, each.count, scope.view(each.card).cost(), each.card.fields)
        for each in deck.entries
    ]


def build(loader: Loader, request: BuildRequest, progress: Progress = UNWATCHED) -> Result[BuildReport]:
    """Raises CardsError if no legal deck exists."""
    if sum(map(bool, (request.maximize, request.minimize, request.against))) > 1:
        raise usage_error(f"Only one of {listed(map(option, ('maximize', 'minimize', 'against')))} can be the aim.")
    rival = _Rival(replace(loader, choices={}).deck(request.against), request.seed) if request.against else None
    request.check(loader)
    built = builder.build(loader, request, progress, rival.scoring() if rival else None)
    files, losses = request.files(loader, built.deck)
    report = BuildReport(
        cards=deck_lines(built.deck),
        choices=built.deck.choices,
        verdict=built.verdict,
        objective=built.objective,
        proved_best=False if rival else built.proved_best,
        findings=built.verdict.findings,
        notes=built.deck.notes + built.notes + losses,
        against=rival.measure(built.deck, progress) if rival else None,
        seed=request.seed,
        deck=built.deck,
    )
    return Result(report, files)


class _Rival:
    """The deck that the new one is to beat."""

    def __init__(self, deck: Deck, seed: int) -> None:
        self._files, self._seed = ["", deck.file], seed
        self._table = set_table([deck], allow_illegal=True)

    def scoring(self) -> Scoring:
        return Scoring(self._score, _EXACT_EVALUATIONS if self._table.engine.exact else _SAMPLED_EVALUATIONS)

    def _facing(self, deck: Deck) -> Table:
        return replace(self._table, sides=[side_of(deck, "The new deck", self._table.engine), *self._table.sides])

    def _score(self, deck: Deck) -> float:
        table = self._facing(deck)
        if table.engine.exact:
            return float(table.engine.exact(table.settings, table.sides, False).win_rate)
        # Every deck meets the same luck, so that a difference is more likely to be the deck's.
        return simulate(table, self._files, _GAMES_TO_COMPARE, f"search {self._seed}").matches[0].win_rate

    def measure(self, deck: Deck, progress: Progress) -> Matchup:
        """On fresh seeds, since the search has picked whichever deck its own seeds flattered most."""
        table = self._facing(deck)
        if table.engine.exact:
            return solve(table, self._files).matches[0]
        return simulate(table, self._files, _GAMES_TO_CONFIRM, self._seed, progress=progress).matches[0]
