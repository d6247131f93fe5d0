"""Measures deckwright beside its peers, and prints the table in docs/performance.md. Needs Linux or macOS."""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import peers
import samples
from measure import DECKWRIGHT, race, report

DECKS = Path(__file__).resolve().parent.parent / "decks"
GAME = ["--game", "bench.yaml"]


def start_up(folder: Path, options: argparse.Namespace) -> None:
    imports = [sys.executable, "-c", "import typer, pydantic, yaml, jsonschema"]
    for deck in ("dice-duel/ember-pack", "warframe/iron-column"):
        ours, theirs = race([[*DECKWRIGHT, "validate", str(DECKS / f"{deck}.yaml")], imports], folder, 21)
        report(
            f"`validate` {deck}",
            ours,
            "importing typer, pydantic, yaml and jsonschema",
            theirs,
            "2.5 times, 100 MB",
        )


def large_pool(folder: Path, options: argparse.Namespace) -> None:
    samples.write_yaml_pool(folder / "pool.yaml", 20_000)
    check = [*DECKWRIGHT, "validate", "pool.yaml", "--as-pool", *GAME]
    ours, theirs = race([check, [sys.executable, "-c", peers.YAML_AND_JSONSCHEMA]], folder, 5)
    report(
        "`validate --as-pool`, 20,000 YAML cards",
        ours,
        "`yaml.load` (C) and `jsonschema.validate`",
        theirs,
        "3 times faster, 300 MB",
    )
    decks, against_pool = (
        samples.write_decks(folder, 100, 20_000),
        [*DECKWRIGHT, "validate", *GAME, "--pool", "pool.yaml"],
    )
    many, one = race([[*against_pool, *decks], [*against_pool, decks[0]]], folder, 5)
    report("`validate`, 100 decks against that pool", many, "one deck", one, "2 times")


def pdf(folder: Path, options: argparse.Namespace) -> None:
    def render(count: int) -> list[str]:
        samples.write_csv(folder / f"cards-{count}.csv", count)
        return [*DECKWRIGHT, "render", f"cards-{count}.csv", "-o", "cards.pdf"]

    (folder / "draw.py").write_text(peers.PROTOGRAF)
    peer = [[options.protograf, "draw.py"]] if options.protograf else []
    small, large, *theirs = race([render(600), render(6000), *peer], folder, 3)
    if theirs:
        report("`render`, 600 cards from CSV to PDF", small, "protograf", theirs[0], "10 times faster, 250 MB")
    report("`render`, 6,000 cards", large, "600 cards", small, "11 times")


def solver(folder: Path, options: argparse.Namespace) -> None:
    for count, target in ((2000, "3 times"), (20_000, "30 s, 1 GB")):
        samples.write_yaml_pool(folder / "pool.yaml", count)
        build = [
            *DECKWRIGHT,
            "build",
            *GAME,
            "--pool",
            "pool.yaml",
            "--maximize",
            "card.attack * card.health / card.cost",
        ]
        check = [sys.executable, "-c", "import highspy; from deckwright.__main__ import main; main()"]
        ours, theirs = race([build, [*check, "validate", "pool.yaml", "--as-pool", *GAME]], folder, 5)
        report(
            f"`build --maximize`, {count:,} cards",
            ours,
            "validating the pool and importing the solver",
            theirs,
            target,
        )


def _simulate(game: str, *flags: str) -> list[str]:
    starters = [str(path) for path in sorted((DECKS / game).glob("*.yaml")) if path.stem != "broken"]
    return [*DECKWRIGHT, "simulate", *starters[:2], "--seed", "1", *flags]


def exact_odds(folder: Path, options: argparse.Namespace) -> None:
    exact = _simulate("dice-duel", "--exact")
    plain = [sys.executable, "-c", peers.PLAIN_DICE_DUEL, *(word for word in exact if word.endswith(".yaml"))]
    (ours,), (theirs,) = race([exact], folder, 5), race([plain], folder, 1)
    report(
        "`simulate --exact`, six different cards a side",
        ours,
        "a memoised solver on fractions",
        theirs,
        "20 times faster",
    )


def cores(folder: Path, options: argparse.Namespace) -> None:
    def playing(games: int, jobs: int) -> list[str]:
        return _simulate("energy-clash", "--games", str(games), "--jobs", str(jobs))

    two, one, short = race([playing(20_000, 2), playing(20_000, 1), playing(2000, 2)], folder, 1)
    report("`simulate`, 20,000 Energy Clash matches on two cores", two, "one core", one, "1.7 times faster")
    report("The same", two, f"2,000 matches ({short.megabytes:.0f} MB)", short, "no more memory")


def matches(folder: Path, options: argparse.Namespace) -> None:
    for game in sorted(path.name for path in DECKS.iterdir() if any(path.glob("*.yaml"))):
        thousand, single = race(
            [_simulate(game, "--jobs", "1", "--games", games) for games in ("1000", "1")], folder, 3
        )
        rate = f"{999 / (thousand.seconds - single.seconds):,.0f} matches a second"
        report(f"`simulate`, 1,000 {game} matches on one core", thousand, "one match", single, "seconds, 200 MB", rate)


BENCHMARKS: dict[str, Callable[[Path, argparse.Namespace], None]] = {
    "start-up": start_up,
    "pool": large_pool,
    "pdf": pdf,
    "solver": solver,
    "exact": exact_odds,
    "cores": cores,
    "matches": matches,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)}; default: all")
    parser.add_argument("--protograf", metavar="PYTHON", help="a Python 3.13 with protograf installed, as a full path")
    options = parser.parse_args()
    if unknown := set(options.names) - BENCHMARKS.keys():
        parser.error(f"there is no benchmark called {unknown.pop()}")
    print("| Job | Deckwright | Beside | Result | Target |\n| --- | --- | --- | --- | --- |")
    for name in options.names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "bench.yaml").write_text(samples.RULESET)
            BENCHMARKS[name](Path(folder), options)


if __name__ == "__main__":
    main()
