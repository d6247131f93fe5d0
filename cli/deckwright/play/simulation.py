"""Plays many matches between bots. The result depends on the seed, and never on how the work is shared out."""

import itertools
import random
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace
from fractions import Fraction
from statistics import fmean
from typing import NamedTuple, TypeVar

from deckwright.model.finding import Finding, usage_error
from deckwright.model.names import one_line
from deckwright.model.options import option
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.model.ruleset import MAIN
from deckwright.model.values import Number
from deckwright.play.match import Bot, Match, MatchBot, Outcome, ask, shares_of, winners_of
from deckwright.play.match_setup import MatchSetup
from deckwright.play.results import (
    BotRecord,
    CardRecord,
    DeckRecord,
    Matchup,
    SeatRecord,
    SimulationReport,
    wilson_interval,
)

# Enough batches under way to keep any machine or small cluster busy, and few enough for memory to stay flat.
_BATCHES_UNDER_WAY = 64
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


@dataclass
class Tally:
    """Of the matches of one line-up, whose members go by their place in it. Everything adds up over batches."""

    # Of each match in turn, so that two runs of one seed can be compared match by match. None is no one winner.
    winners: list[int | None] = field(default_factory=list)
    outcomes: Counter[Outcome | None] = field(default_factory=Counter)
    first_player_wins: int = 0
    endless: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    # Shares of wins, by member and seat; and the rest by member and card.
    shares: defaultdict[tuple[int, int], float] = field(default_factory=lambda: defaultdict(float))
    played: Counter[tuple[int, str]] = field(default_factory=Counter)
    won: defaultdict[tuple[int, str], float] = field(default_factory=lambda: defaultdict(float))
    dealt: defaultdict[tuple[int, str], Number] = field(default_factory=lambda: defaultdict(int))

    def count(self, match: Match, members: Sequence[int]) -> None:
        winners = winners_of(match)
        self.winners.append(members[winners[0]] if len(winners) == 1 else None)
        self.outcomes[match.outcome] += 1
        self.first_player_wins += winners == (match.first,)
        self.endless += match.is_endless
        self.lengths[match.turns] += 1
        for side, (member, share) in enumerate(zip(members, shares_of(match), strict=True)):
            self.shares[member, (side - match.first) % len(members)] += share
            for name in match.played[side]:
                self.played[member, name] += 1
                self.won[member, name] += share
                self.dealt[member, name] += match.dealt[side].get(name, 0)

    def add(self, other: "Tally") -> None:
        self.winners += other.winners
        self.endless += other.endless
        self.first_player_wins += other.first_player_wins
        for name in ("outcomes", "lengths", "shares", "played", "won", "dealt"):
            totals = getattr(self, name)
            for key, amount in getattr(other, name).items():
                totals[key] += amount

    @property
    def mean_turns(self) -> float:
        return sum(turns * count for turns, count in self.lengths.items()) / len(self.winners)

    def matchup(self, decks: tuple[str, str], names: tuple[str, str]) -> Matchup:
        games, wins = len(self.winners), (self.winners.count(0), self.winners.count(1))
        return Matchup(
            decks,
            names,
            games=games,
            wins=wins,
            draws=games - sum(wins),
            win_rate=wins[0] / games,
            interval=wilson_interval(wins[0], games),
            first_player_win_rate=self.first_player_wins / games,
            mean_turns=self.mean_turns,
            lengths=dict(sorted(self.lengths.items())),
            winners=tuple(self.winners),
        )


def play_out(match: Match, bots: Sequence[Bot | MatchBot], chance: random.Random) -> None:
    while not match.outcome and (actions := match.legal_actions()):
        match.apply(ask(bots[match.player], match, actions, chance))


def play_match(
    setup: MatchSetup, seed: int | str, first: int | None = None, bots: Sequence[str | MatchBot] = ()
) -> Match:
    """The finished match. The bots' dice are their own, so that a bot's choices say nothing about the cards to come."""
    match, bots = setup.match(seed, first), bots or ["bot"] * len(setup.sides)
    play_out(match, [setup.bot(bot) if isinstance(bot, str) else bot for bot in bots], random.Random(f"{seed}/bots"))
    return match


def batch_size(kinds: Sequence[str]) -> int:
    """So many matches take up to about a second."""
    return 1 if "search" in kinds else 50


def batched(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    rest = iter(items)
    while batch := list(itertools.islice(rest, size)):
        yield batch


def in_order(
    work: Callable[[_Item], _Result], batches: Iterable[_Item], executor: Executor | None
) -> Iterator[_Result]:
    """Like `executor.map`, but it takes the batches only as they are needed."""
    if executor is None:
        yield from map(work, batches)
        return
    under_way: deque[Future[_Result]] = deque()
    try:
        for batch in batches:
            under_way.append(executor.submit(work, batch))
            if len(under_way) >= _BATCHES_UNDER_WAY:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        for future in under_way:
            future.cancel()


class _Batch(NamedTuple):
    setup: MatchSetup
    kinds: Sequence[str]
    seed: str
    numbers: range
    # With one file for all, the bots move round the table and `players[0]` always starts.
    is_one_file: bool
    keeps_log: bool


def _play_batch(batch: _Batch) -> tuple[Tally, str]:
    tally, log, setup, seats = Tally(), [], batch.setup, len(batch.kinds)
    for number in batch.numbers:
        shift, first = (number % seats, 0) if batch.is_one_file else (0, number % seats)
        members = [(side + shift) % seats for side in range(seats)]
        seated = replace(setup, sides=[setup.sides[member] for member in members]) if shift else setup
        match = play_match(seated, f"{batch.seed}/{number}", first, [batch.kinds[member] for member in members])
        tally.count(match, members)
        if batch.keeps_log:
            log += [f"Match {number + 1}: {' against '.join(side.name for side in seated.sides)}", *match.events(), ""]
    return tally, "".join(map(_log_line, log))


def _log_line(event: str) -> str:
    """An event may start with a card's name, and a CI runner takes a line that starts with `::` for a command."""
    line = one_line(" ".join(event.split()))
    return f"'{line}\n" if line.startswith("::") else f"{line}\n"


def _line_ups(setup: MatchSetup) -> list[tuple[tuple[int, ...], MatchSetup]]:
    groups = itertools.combinations(range(len(setup.sides)), setup.seats)
    return [(group, replace(setup, sides=[setup.sides[index] for index in group])) for group in groups]


def simulate(
    setup: MatchSetup,
    files: Sequence[str],
    games: int,
    seed: int | str,
    bots: Sequence[str] = (),
    executor: Executor | None = None,
    log: Callable[[str], object] | None = None,
    progress: Progress = UNWATCHED,
    one_title: str | None = None,
) -> SimulationReport:
    """`games` for each line-up. `files` and `bots` go with the sides; `one_title` is of a file that serves all."""
    kinds, line_ups = bots or ["bot"] * len(files), _line_ups(setup)
    starts = range(0, games, size := batch_size(kinds))
    batches = (
        _Batch(
            seated,
            [kinds[index] for index in group],
            # Each line-up has luck of its own.
            f"{seed}/line-up {number}" if number else str(seed),
            range(start, min(games, start + size)),
            one_title is not None,
            bool(log),
        )
        for number, (group, seated) in enumerate(line_ups)
        for start in starts
    )
    tallies = {group: Tally() for group, _ in line_ups}
    for done, (tally, transcript) in enumerate(in_order(_play_batch, batches, executor)):
        tallies[line_ups[done // len(starts)][0]].add(tally)
        if log:
            log(transcript)
        progress("Playing", "", done + 1, len(line_ups) * len(starts))
    return _report(setup, files, kinds, [one_title or side.name for side in setup.sides], tallies)


def _report(
    setup: MatchSetup,
    files: Sequence[str],
    kinds: Sequence[str],
    decks: Sequence[str],
    tallies: dict[tuple[int, ...], Tally],
) -> SimulationReport:
    whole = Tally()
    for tally in tallies.values():
        whole.add(tally)
    games, names = len(whole.winners), [side.name for side in setup.sides]
    by_seat = [sum(whole.shares[member, seat] for member in range(setup.seats)) for seat in range(setup.seats)]
    return SimulationReport(
        matches=[
            tally.matchup((files[a], files[b]), (names[a], names[b]))
            for (a, b), tally in (tallies.items() if setup.seats == 2 else ())
        ],
        cards=_card_records(setup, decks, tallies),
        findings=_endless(setup, whole.endless),
        seats=[SeatRecord(seat, wins / games, wilson_interval(wins, games)) for seat, wins in enumerate(by_seat, 1)],
        bots=[BotRecord(*each) for each in _win_rates(kinds, tallies)],
        decks=[DeckRecord(*each) for each in _win_rates(decks, tallies)],
        games=games,
        draws=whole.outcomes[Outcome.DRAW],
        shared_wins=whole.outcomes[Outcome.SHARED],
        losses=whole.outcomes[Outcome.NOBODY],
        mean_turns=whole.mean_turns,
    )


def _win_rates(
    labels: Sequence[str], tallies: dict[tuple[int, ...], Tally]
) -> Iterator[tuple[str, float, tuple[float, float]]]:
    """For one seat of each label. Its seats in one match do not win independently, so they are one observation."""
    for label in dict.fromkeys(labels):
        wins, games, seats = 0.0, 0, 0
        for group, tally in tallies.items():
            if members := [member for member, index in enumerate(group) if labels[index] == label]:
                wins += sum(share for (member, _), share in tally.shares.items() if member in members)
                games, seats = games + len(tally.winners), seats + len(members) * len(tally.winners)
        low, high = wilson_interval(wins, games)
        yield label, wins / seats, (low * games / seats, high * games / seats)


def _endless(setup: MatchSetup, count: int) -> list[Finding]:
    limit = setup.engine.match.most_moves
    message = f"{count:,} of the matches did not end in {limit:,} moves, and counted as drawn."
    hint = f"{option('log', 'FILE')} shows what went on."
    return [Finding("endless-match", message, hint, severity="warning", actual=count, limit=limit)] if count else []


def _card_records(setup: MatchSetup, decks: Sequence[str], tallies: dict[tuple[int, ...], Tally]) -> list[CardRecord]:
    records = []
    for deck, side in dict(zip(decks, setup.sides, strict=True)).items():
        own = [
            (tally, member) for group, tally in tallies.items() for member, at in enumerate(group) if decks[at] == deck
        ]
        for name in dict.fromkeys(piece.name for section in (MAIN, *side.shared) for piece in side.section(section)):
            played, won, dealt = (
                sum(getattr(tally, key)[member, name] for tally, member in own) for key in ("played", "won", "dealt")
            )
            records.append(
                CardRecord(
                    deck, name, played, won / played if played else None, float(dealt / played) if played else None
                )
            )
    return records


def solve(setup: MatchSetup, files: Sequence[str]) -> SimulationReport:
    if not (exact := setup.engine.exact):
        raise usage_error(
            "This game has decisions in it, so it has no exact odds.", f"Leave out {option('exact', True)}."
        )
    matches = []
    for (a, b), two in _line_ups(setup):
        odds = exact(setup.settings, two.sides, True)
        rate, fraction = float(odds.win_rate), odds.win_rate if isinstance(odds.win_rate, Fraction) else None
        names = two.sides[0].name, two.sides[1].name
        matches.append(
            Matchup(
                (files[a], files[b]),
                names,
                games=0,
                wins=(0, 0),
                draws=0,
                win_rate=rate,
                interval=(rate, rate),
                first_player_win_rate=float(odds.first_player_win_rate),
                mean_turns=float(odds.mean_turns),
                exact=fraction,
            )
        )
    first, turns = (fmean(getattr(match, key) for match in matches) for key in ("first_player_win_rate", "mean_turns"))
    seats = [SeatRecord(seat, rate, (rate, rate)) for seat, rate in enumerate((first, 1 - first), 1)]
    return SimulationReport(matches, seats=seats, mean_turns=turns)
