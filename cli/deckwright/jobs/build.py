"""A legal deck: the best by a formula, the best reply to another deck, the hardest to beat, or else a varied one."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from deckwright.builder import build as builder
from deckwright.builder.contest import Contest
from deckwright.builder.supply import DeckLine as DeckLine
from deckwright.builder.supply import deck_lines
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import Verdict, judge
from deckwright.jobs.deck_output import DeckOutput
from deckwright.jobs.result import Result
from deckwright.jobs.simulate import setup_for
from deckwright.load.formats.typed import TypedLines
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.load.shipped import shipped_decks
from deckwright.model.deck import Deck
from deckwright.model.finding import DeckwrightError, Finding, usage_error
from deckwright.model.names import listed
from deckwright.model.options import option
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.model.values import Number, Report, jsonable
from deckwright.play.match import Outcome
from deckwright.play.match_setup import MatchSetup, seats_for, side_of
from deckwright.play.results import Matchup
from deckwright.play.simulation import play_match, simulate, solve

# For the best reply: how many decks are tried, and on how many matches where there are no exact odds.
_EXACT_EVALUATIONS, _SAMPLED_EVALUATIONS, _GAMES_TO_COMPARE, _GAMES_TO_CONFIRM = 700, 120, 200, 2000
# A deck is dropped early once it is about one standard error behind.
_GAMES_BETWEEN_LOOKS, _BENEFIT_OF_DOUBT = 20, 0.5


@dataclass(frozen=True, kw_only=True)
class BuildRequest(builder.Wishes, DeckOutput):
    against: DeckOrFile | None = None
    strongest: bool = False


@dataclass(frozen=True)
class BestReply(Report):
    cards: list[DeckLine]
    choices: dict[str, Any]


@dataclass(frozen=True)
class BuildReport(Report):
    """`objective` and `proved_best` are None where nothing was maximised or minimised."""

    cards: list[DeckLine] = field(default_factory=list)
    choices: dict[str, Any] = field(default_factory=dict)
    verdict: Verdict | None = field(default=None, repr=False)
    objective: Number | None = None
    proved_best: bool | None = None
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # How the deck fares against the one that it was built to beat or, if it is the strongest, its best reply.
    against: Matchup | None = None
    seed: int | None = None
    deck: Deck | None = field(default=None, repr=False, compare=False)
    best_reply: BestReply | None = None

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"totals": jsonable(self.verdict.totals if self.verdict else {})}


def build(loader: Loader, request: BuildRequest, progress: Progress = UNWATCHED) -> Result[BuildReport]:
    """Raises CardsError if no legal deck exists."""
    aims = ("maximize", "minimize", "against", "strongest")
    if sum(bool(getattr(request, aim)) for aim in aims) > 1:
        raise usage_error(f"Only one of {listed(map(option, aims))} can be the aim.")
    rival = replace(loader, choices={}).deck(request.against) if request.against else None
    referee = _Referee(loader, rival, request.seed, progress) if rival or request.strongest else None
    request.check(loader)
    built = builder.build(loader, request, progress, referee.contest() if referee else None)
    deck, verdict = built.deck, built.verdict
    against = referee.measure(deck, built.reply) if referee else None
    # A search on few matches can be misled, and a copy of the rival is always to be had.
    if referee and against and built.copy and against.interval[0] < 0.5:
        mirror = referee.measure(built.copy, None)
        if mirror.win_rate > against.win_rate:
            deck, verdict, against = built.copy, judge(Scope(built.copy)), mirror
    files, losses = request.files(loader, deck)
    report = BuildReport(
        cards=deck_lines(deck),
        choices=deck.choices,
        verdict=verdict,
        objective=built.objective,
        proved_best=built.proved_best,
        findings=verdict.findings,
        notes=deck.notes + built.notes + losses,
        against=against,
        best_reply=BestReply(deck_lines(built.reply), built.reply.choices) if built.reply else None,
        seed=request.seed,
        deck=deck,
    )
    return Result(report, files)


class _Referee:
    """Says how decks fare against one another: by exact odds where there are any, and else by matches."""

    def __init__(self, loader: Loader, rival: Deck | None, seed: int, progress: Progress) -> None:
        self._loader, self._rival, self._seed, self._progress = loader, rival, seed, progress
        game = rival or replace(loader.typed_deck(TypedLines(option("include"), ())), choice_findings=[])
        self._setup, self._ruleset = setup_for([game], True, loader), game.ruleset
        seats_for(game.ruleset, self._setup.engine, 2)

    def contest(self) -> Contest:
        examples = []
        for name in [] if self._loader.pools else shipped_decks(self._ruleset):
            with suppress(DeckwrightError):
                examples.append(replace(self._loader, choices={}).deck(name))
        if self._setup.engine.exact:
            return Contest(self._duel, _EXACT_EVALUATIONS, self._rival, examples, charge_for_variety=0.01)
        return Contest(self._duel, _SAMPLED_EVALUATIONS, self._rival, examples)

    def _between(self, deck: Deck, rival: Deck) -> MatchSetup:
        engine = self._setup.engine
        other = self._setup.sides[0] if rival is self._rival else side_of(rival, "its best reply", engine)
        return replace(self._setup, sides=[side_of(deck, "The new deck", engine), other])

    def _duel(self, deck: Deck, rival: Deck, bar: float) -> float:
        """A draw is half a win."""
        setup = self._between(deck, rival)
        # Exact odds are refused for decks that are too large.
        with suppress(DeckwrightError):
            if setup.engine.exact:
                return float(setup.engine.exact(setup.settings, setup.sides, False).win_rate)
        total = 0.0
        for played in range(1, _GAMES_TO_COMPARE + 1):
            self._progress.stop_if_cancelled()
            # Every deck meets the same luck, so that a difference is more likely to be the deck's.
            outcome = play_match(setup, f"search {self._seed}/{played}", played % 2).outcome
            total += {Outcome.SIDE_0: 1, Outcome.SIDE_1: 0}.get(outcome or Outcome.DRAW, 0.5)
            if played % _GAMES_BETWEEN_LOOKS == 0 and total / played + _BENEFIT_OF_DOUBT / played**0.5 < bar:
                break
        return total / played

    def measure(self, deck: Deck, reply: Deck | None) -> Matchup:
        """On fresh seeds, since the search has picked whichever deck its own seeds flattered most."""
        rival = reply or self._rival
        assert rival
        setup, files = self._between(deck, rival), ["", "" if reply else rival.file]
        with suppress(DeckwrightError):
            return solve(setup, files).matches[0]
        return simulate(setup, files, _GAMES_TO_CONFIRM, self._seed, progress=self._progress).matches[0]
