"""What must hold of every engine, for searches and simulations to be right.

A match is played once, undisturbed. Each check plays it again, prodding it on the way, and must get the same match.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from deckwright.model.values import Report
from deckwright.play.match import IllegalActionError, Match, ask, random_bot
from deckwright.play.match_setup import MatchSetup
from deckwright.play.simulation import play_match, play_out

# How often a match is prodded.
_MOMENTS = 6


@dataclass(frozen=True)
class Check(Report):
    """`problem` is None if it holds."""

    name: str
    claim: str
    problem: str | None


def conformance(setup: MatchSetup, matches: int = 6) -> list[Check]:
    """A fault in a designer's code is raised, and not listed."""
    seats, kinds = len(setup.sides), ("bot", "random") * 4
    originals = [
        play_match(setup, f"check/{number}", number // 2 % seats, kinds[number % 2 :][:seats])
        for number in range(matches)
    ]
    endless = next((match for match in originals if match.is_endless), None)
    problem = f"The match with seed {endless.seed} was stopped after {endless.most_moves:,} moves." if endless else None
    checks = [Check("ends", "A match ends.", problem)]
    for name, (claim, prod, cause) in _CHECKS.items():
        problems = (_replay(setup, original, prod, cause) for original in originals)
        checks.append(Check(name, claim, next(filter(None, problems), None)))
        if name == "replays" and checks[-1].problem:
            # The others would all fail for the same reason.
            break
    return checks


Prod = Callable[[MatchSetup, Match], Iterator[str]]


def _replay(setup: MatchSetup, original: Match, prod: Prod, cause: str) -> str | None:
    match, stride = setup.match(original.seed, original.first), len(original.history) // _MOMENTS + 1
    for number, action in enumerate(original.history):
        if number % stride == stride // 2 and (problem := next(prod(setup, match), None)):
            return f"{problem} (Seed {original.seed}, before move {number + 1}.)"
        if action not in match.legal_actions():
            break
        match.apply(action)
    return None if _facts(match) == _facts(original) else f"{cause} (Seed {original.seed}.)"


def _facts(match: Match) -> list[Any]:
    return [match.outcome, match.player, match.events(), match.played, *map(match.view, range(len(match.sides)))]


def _played_on(match: Match) -> list[Any]:
    play_out(match, [random_bot] * len(match.sides), random.Random(0))
    return _facts(match)


def _leave_alone(setup: MatchSetup, match: Match) -> Iterator[str]:
    yield from ()


def _look(setup: MatchSetup, match: Match) -> Iterator[str]:
    for action in match.legal_actions():
        if not match.describe(action):
            yield f"{action} has no description."
    for player in range(len(match.sides)):
        setup.engine.board(match.view(player))
        if (prospects := match.prospects(player)) is not None and not 0 <= prospects <= 1:
            yield f"prospects() is {prospects}, which is not a chance from 0 to 1."


def _try_actions(setup: MatchSetup, match: Match) -> Iterator[str]:
    actions = match.legal_actions()
    for action in {(), ("dance",), (actions[0][0], 999), (*actions[0], -1), *match.history} - set(actions):
        with suppress(IllegalActionError):
            match.apply(action)
            yield f"{action} is not listed as legal, but is taken."


def _clone(setup: MatchSetup, match: Match) -> Iterator[str]:
    if _facts(match.clone()) != _facts(match):
        yield "A clone does not look like its match."
    for action in match.legal_actions():
        match.clone().apply(action)
    if _played_on(match.clone()) != _played_on(match.clone()):
        yield f"Two clones go on differently. {_SHARED}"


def _resampled(match: Match, player: int, seed: int) -> Match:
    return match.clone().resample(player, random.Random(seed))


def _resample(setup: MatchSetup, match: Match) -> Iterator[str]:
    for player in range(len(match.sides)):
        if _resampled(match, player, 1).view(player) != match.view(player):
            yield "Dealing the hidden cards again changes what the player sees."
    if (world := _resampled(match, match.player, 1)).legal_actions() != match.legal_actions():
        yield "The legal moves depend on cards that the player cannot see."
    if _played_on(_resampled(world, match.player, 2)) != _played_on(_resampled(match, match.player, 2)):
        yield "What is dealt again depends on how the hidden cards lay, so a search could learn of them."


def _ask_the_bot(setup: MatchSetup, match: Match) -> Iterator[str]:
    worlds = [match, *(_resampled(match, match.player, seed) for seed in range(3))]
    if len({ask(setup.engine.bot, world, world.legal_actions(), random.Random(0)) for world in worlds}) > 1:
        yield "The bot's move depends on cards that its player cannot see, or on luck to come."


_SHARED = "Keep all that changes on the game, a player or a card: not in a global, on the class or in a lambda."
_CHECKS: dict[str, tuple[str, Prod, str]] = {
    "replays": (
        "The same seed and moves give the same match.",
        _leave_alone,
        f"They do not. Use self.chance, not the random module, and not while listing or rating moves. {_SHARED}",
    ),
    "looking": ("Looking at a match changes nothing.", _look, "Listing moves or showing the board changes the match."),
    "refusals": ("An illegal move is refused.", _try_actions, "A move that is refused changes the match."),
    "clones": ("A clone is a match of its own.", _clone, f"Playing a clone changes the match. {_SHARED}"),
    "secrets": ("Hidden cards can be dealt again.", _resample, f"Dealing a clone again changes the match. {_SHARED}"),
    "bot": ("The bot sees only what its player does.", _ask_the_bot, "Asking the bot changes the match."),
}
