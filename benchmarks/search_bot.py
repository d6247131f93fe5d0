"""Measures the search bot against a game's own bot, in mirror matches."""

import argparse
import random
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import deckwright
from deckwright.jobs.simulate import setup_for
from deckwright.load.loader import Loader
from deckwright.play.match import ask
from deckwright.play.match_setup import MatchSetup
from deckwright.play.results import wilson_interval
from deckwright.play.search import EFFORT

NEW_ENGINE = "new-engine"
# Dice Duel has no decisions.
GAMES = ("fighter", "spellcasters", "energy-clash", "warframe", NEW_ENGINE)


def mirrors(game: str, effort: int, folder: Path) -> list[MatchSetup]:
    if game == NEW_ENGINE:
        rules, engine, deck = (str(folder / name) for name in ("game.yaml", "game.py", "deck.csv"))
        deckwright.new_game(rules)
        deckwright.new_engine(engine, game=rules)
        deckwright.new_deck(deck, game=rules)
        loader, decks = Loader(rules, engine_file=engine), [deck]
    else:
        loader, decks = Loader(), deckwright.describe_game(game).starters
    return [setup_for([loader.deck(deck)] * 2, False, loader, effort) for deck in decks]


def measure(game: str, setups: Sequence[MatchSetup], matches: int) -> str:
    """Each deal is played twice, with the search bot in each seat."""
    rival, wins, draws, seconds = "random" if game == NEW_ENGINE else "bot", 0, 0, []
    for number in range(matches):
        deal, seat = divmod(number, 2)
        setup = setups[deal % len(setups)]
        match, chance = setup.match(f"benchmark/{deal}", 0), random.Random(deal)
        while actions := match.legal_actions():
            is_searched, start = match.player == seat and len(actions) > 1, time.process_time()
            match.apply(ask(setup.bot("search" if is_searched else rival), match, actions, chance))
            seconds += [time.process_time() - start] if is_searched else []
        winner = match.outcome.value if match.outcome else None
        wins, draws = wins + (winner == seat), draws + (winner is None)
    low, high = wilson_interval(wins, matches)
    rate = f"{wins / matches:.1%} ({low:.0%} to {high:.0%})"
    times = f"{sum(seconds) / len(seconds):.2f} s | {max(seconds):.2f} s"
    return f"| {game} | `{rival}` | {matches} | {rate} | {draws} | {times} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES, metavar="GAME")
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--effort", type=int, default=EFFORT)
    options = parser.parse_args()
    for game in options.games:
        with tempfile.TemporaryDirectory() as folder:
            print(measure(game, mirrors(game, options.effort, Path(folder)), options.matches), flush=True)


if __name__ == "__main__":
    main()
