"""Plays many matches between bots. The result depends on the seed, and never on how the work is shared out."""

import itertools
import random
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace
from fractions import Fraction

from deckwright.model.finding import Finding, usage_error
from deckwright.model.names import one_line
from deckwright.model.options import option
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.model.values import Number
from deckwright.play.match import Bot, Match, MatchBot, ask
from deckwright.play.results import CardRecord, Matchup, SimulationReport
from deckwright.play.table import Table

# Enough batches under way to keep any machine or small cluster busy, and few enough for memory to stay flat.
_BATCHES_UNDER_WAY = 64


@dataclass(frozen=True)
class Batch:
    table: Table
    bots: tuple[str, ...]
    seed: int | str
    numbers: range
    keeps_log: bool


@dataclass
class Tally:
    """Everything in it adds up over batches. Cards go by their side and name."""

    # Of each match in turn, so that two runs of one seed can be compared match by match. None is a draw.
    winners: list[int | None] = field(default_factory=list)
    first_player_wins: int = 0
    endless: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    played: Counter[tuple[int, str]] = field(default_factory=Counter)
    won: Counter[tuple[int, str]] = field(default_factory=Counter)
    dealt: defaultdict[tuple[int, str], Number] = field(default_factory=lambda: defaultdict(int))

    def count(self, match: Match) -> None:
        winner = match.outcome.value if match.outcome else None
        self.winners.append(winner)
        self.first_player_wins += winner == match.first
        self.endless += match.is_endless
        self.lengths[match.turns] += 1
        for side, names in enumerate(match.played):
            for name in names:
                self.played[side, name] += 1
                self.won[side, name] += winner == side
                self.dealt[side, name] += match.dealt[side].get(name, 0)

    def add(self, other: "Tally") -> None:
        self.winners += other.winners
        self.endless += other.endless
        self.first_player_wins += other.first_player_wins
        for card, damage in other.dealt.items():
            self.dealt[card] += damage
        for name in ("lengths", "played", "won"):
            getattr(self, name).update(getattr(other, name))


def play_out(match: Match, bots: Sequence[Bot | MatchBot], chance: random.Random) -> None:
    while not match.outcome and (actions := match.legal_actions()):
        match.apply(ask(bots[match.player], match, actions, chance))


def play_match(table: Table, seed: int | str, first: int | None = None, kinds: Sequence[str] = ("bot", "bot")) -> Match:
    """The finished match. The bots' dice are their own, so that a bot's choices say nothing about the cards to come."""
    match = table.match(seed, first)
    play_out(match, [table.bot(kind) for kind in kinds], random.Random(f"{seed}/bots"))
    return match


def play_batch(batch: Batch) -> tuple[Tally, str]:
    tally, log, table = Tally(), [], batch.table
    for number in batch.numbers:
        match = play_match(table, f"{batch.seed}/{number}", number % 2, batch.bots)
        tally.count(match)
        if batch.keeps_log:
            log += [f"Match {number + 1}: {table.sides[0].name} against {table.sides[1].name}", *match.events(), ""]
    return tally, "".join(map(_log_line, log))


def _log_line(event: str) -> str:
    """An event may start with a card's name, and a CI runner takes a line that starts with `::` for a command."""
    line = one_line(" ".join(event.split()))
    return f"'{line}\n" if line.startswith("::") else f"{line}\n"


def _in_order(batches: Iterable[Batch], executor: Executor | None) -> Iterator[tuple[Tally, str]]:
    if executor is None:
        yield from map(play_batch, batches)
        return
    under_way: deque[Future[tuple[Tally, str]]] = deque()
    try:
        for batch in batches:
            under_way.append(executor.submit(play_batch, batch))
            if len(under_way) >= _BATCHES_UNDER_WAY:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        for future in under_way:
            future.cancel()


def batch_size(kinds: Sequence[str]) -> int:
    """So many matches take about a second."""
    return 1 if "search" in kinds else 100


def _pairings(table: Table) -> list[tuple[tuple[int, int], Table]]:
    pairs = itertools.combinations(range(len(table.sides)), 2)
    return [(pair, replace(table, sides=[table.sides[index] for index in pair])) for pair in pairs]


def simulate(
    table: Table,
    files: Sequence[str],
    games: int,
    seed: int | str,
    bots: Sequence[str] = (),
    executor: Executor | None = None,
    log: Callable[[str], object] | None = None,
    progress: Progress = UNWATCHED,
) -> SimulationReport:
    """`games` for each pair of decks. `bots` has one kind for each deck, or one for all."""
    if games < 1:
        raise usage_error(f"{option('games')} cannot be {games}.", "Play at least 1.")
    kinds, pairings = bots if len(bots) > 1 else [*(bots or ["bot"])] * len(files), _pairings(table)
    starts = range(0, games, size := batch_size(kinds))
    batches = (
        Batch(two, tuple(kinds[index] for index in pair), seed, range(start, min(games, start + size)), bool(log))
        for pair, two in pairings
        for start in starts
    )
    tallies = [Tally() for _ in pairings]
    for done, (tally, transcript) in enumerate(_in_order(batches, executor)):
        tallies[done // len(starts)].add(tally)
        if log:
            log(transcript)
        progress("Playing", "", done + 1, len(pairings) * len(starts))
    matches = [
        Matchup.sampled(
            (files[a], files[b]),
            (table.sides[a].name, table.sides[b].name),
            tally.winners,
            tally.first_player_wins,
            tally.lengths,
        )
        for ((a, b), _), tally in zip(pairings, tallies, strict=True)
    ]
    cards = _card_records(table, [pair for pair, _ in pairings], tallies)
    return SimulationReport(matches, cards, findings=_endless(table, sum(tally.endless for tally in tallies)))


def _endless(table: Table, count: int) -> list[Finding]:
    limit = table.engine.match.most_moves
    message = f"{count:,} of the matches did not end in {limit:,} moves, and counted as drawn."
    hint = f"{option('log', 'FILE')} shows what went on."
    return [Finding("endless-match", message, hint, severity="warning", actual=count, limit=limit)] if count else []


def _card_records(table: Table, pairs: list[tuple[int, int]], tallies: list[Tally]) -> list[CardRecord]:
    records = []
    for index, side in enumerate(table.sides):
        own = [(tally, pair.index(index)) for pair, tally in zip(pairs, tallies, strict=True) if index in pair]
        for name in dict.fromkeys(piece.name for piece in side.pieces):
            played, won, dealt = (
                sum(getattr(tally, key)[seat, name] for tally, seat in own) for key in ("played", "won", "dealt")
            )
            records.append(
                CardRecord(
                    side.name, name, played, won / played if played else None, float(dealt / played) if played else None
                )
            )
    return records


def solve(table: Table, files: Sequence[str]) -> SimulationReport:
    if not (exact := table.engine.exact):
        raise usage_error(
            "This game has decisions in it, so it has no exact odds.", f"Leave out {option('exact', True)}."
        )
    matches = []
    for (a, b), two in _pairings(table):
        odds = exact(table.settings, two.sides, True)
        rate, fraction = float(odds.win_rate), odds.win_rate if isinstance(odds.win_rate, Fraction) else None
        names = two.sides[0].name, two.sides[1].name
        matches.append(
            Matchup(
                (files[a], files[b]),
                names,
                0,
                (0, 0),
                0,
                rate,
                (rate, rate),
                float(odds.first_player_win_rate),
                float(odds.mean_turns),
                fraction,
            )
        )
    return SimulationReport(matches)
