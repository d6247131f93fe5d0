"""Measures deckwright beside its peers, and prints the table in docs/performance.md. Needs Linux or macOS."""

import argparse
import compileall
import multiprocessing
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import peers
import samples
from measure import DECKWRIGHT, Run, race, report

import deckwright
from studio import studio

DECKS = Path(__file__).resolve().parent.parent / "decks"
GAME = ["--game", "bench.yaml"]
FORGET_ART = [sys.executable, "-c", "import shutil; shutil.rmtree('cache', True)"]
# Each job, its command for N cards, and a usual N.
GROWING_JOBS = [
    ("`validate --as-pool`", "validate N.yaml --as-pool --game bench.yaml", 2000),
    ("`cost`", "cost N.yaml --game bench.yaml", 2000),
    ("`convert` to CSV", "convert N.yaml --game bench.yaml -o out.csv --force", 2000),
    ("`stats`", "stats N.yaml --game bench.yaml", 2000),
    ("`fix` from a pool", "fix short.txt --game bench.yaml --pool N.yaml -o out.txt --force", 2000),
    ("`generate`", "generate --game bench.yaml --count N -o out.yaml --seed 1 --force", 30),
    ("`render` to HTML", "render N.csv -o out.html", 600),
    ("`render` to PDF", "render N.csv -o out.pdf", 300),
    ("`render` to PNG", "render N.csv --to png -o out", 120),
    ("`render` to Tabletop Simulator", "render N.csv --to tts -o out", 70),
]


def start_up(folder: Path, options: argparse.Namespace) -> None:
    imports = [sys.executable, "-c", "import typer, pydantic, yaml, jsonschema"]
    decks = ("dice-duel/ember-pack", "warframe/iron-column")
    commands = [[*DECKWRIGHT, "validate", str(DECKS / f"{deck}.yaml")] for deck in decks]
    # Such short times need many rounds.
    *runs, theirs = race([*commands, imports], folder, 61)
    for deck, ours in zip(decks, runs, strict=True):
        report(f"`validate` {deck}", ours, "importing typer, pydantic, yaml, jsonschema", theirs)


def large_pool(folder: Path, options: argparse.Namespace) -> None:
    samples.write_yaml_pool(folder / "pool.yaml", 20_000)
    check = [*DECKWRIGHT, "validate", "pool.yaml", "--as-pool", *GAME]
    ours, theirs = race([check, [sys.executable, "-c", peers.YAML_AND_JSONSCHEMA]], folder, 9)
    peer = "`yaml.load` (C) and `jsonschema.validate`"
    report("`validate --as-pool`, 20,000 YAML cards", ours, peer, theirs)
    decks = samples.write_decks(folder, 100, 20_000)
    against_pool = [*DECKWRIGHT, "validate", *GAME, "--pool", "pool.yaml"]
    many, one = race([[*against_pool, *decks], [*against_pool, decks[0]]], folder, 5)
    report("`validate`, 100 decks against that pool", many, "one deck", one)


def pdf(folder: Path, options: argparse.Namespace) -> None:
    samples.write_csv(folder / "cards-600.csv", 600)
    (folder / "draw.py").write_text(peers.PROTOGRAF.replace("SAVE", "Save()"))
    render = [*DECKWRIGHT, "render", "-o", "cards.pdf"]
    ours = {face: [*render, "cards-600.csv", "--template", face] for face in ("general", "minimal", "full-art")}
    for game in deckwright.list_games():
        pool = min((DECKS / game).glob("pools/*.yaml"), default=Path(_starters(game)[0]))
        samples.write_copies(folder / f"{game}.csv", pool, 600)
        ours[game] = [*render, f"{game}.csv", "--game", game, "--as-pool"]
    subprocess.run([*DECKWRIGHT, "new", "template", "own.html"], cwd=folder, check=True, capture_output=True)
    own = [*render, "cards-600.csv", "--template", "own.html"]
    (folder / "design.yaml").write_text(samples.DESIGN)
    others = [own, [*render, "cards-600.csv", "--template", "design.yaml"], [_protograf(options), "draw.py"]]
    *runs, with_own, with_design, theirs = race([*ours.values(), *others], folder, 5, options.cpu)
    for face, run in zip(ours, runs, strict=True):
        report(f"600 cards to PDF, {face} face", run, "protograf", theirs)
    report("The same with a designer's template", with_own, "the general face", runs[0])
    report("The same with a design of 12 boxes", with_design, "the general face", runs[0])


def images(folder: Path, options: argparse.Namespace) -> None:
    samples.write_csv(folder / "cards-600.csv", 600)
    (folder / "changed.csv").write_text((folder / "cards-600.csv").read_text().replace("Draw", "Take", 1))
    (folder / "draw.py").write_text(peers.PROTOGRAF.replace("SAVE", 'Save(cards=True, output="png", dpi=300)'))
    png, again, tts = (
        [*DECKWRIGHT, "render", sheet, "--to", to, "-o", to]
        for sheet, to in (("cards-600.csv", "png"), ("changed.csv", "png"), ("cards-600.csv", "tts"))
    )
    clear = [sys.executable, "-c", "import shutil; shutil.rmtree('png')"]
    first, second, _, table, theirs = race(
        [png, again, clear, tts, [_protograf(options), "draw.py"]], folder, 3, options.cpu
    )
    report("600 cards to PNG", first, "protograf", theirs)
    report("600 cards to Tabletop Simulator", table, "protograf's PNG", theirs)
    report("The PNG again, after one card has changed", second, "the first time", first)


def _protograf(options: argparse.Namespace) -> str:
    return str(options.protograf or sys.exit("The benchmarks `pdf` and `images` need --protograf."))


def art(folder: Path, options: argparse.Namespace) -> None:
    samples.write_csv(folder / "cards.csv", 469)
    samples.write_art(folder / "figures", 469)
    render = [*DECKWRIGHT, "render", "cards.csv", "-o", "cards.pdf"]
    _, ours, theirs = race([FORGET_ART, [*render, "--art", "figures"], render], folder, 3, options.cpu)
    report("469 cards to PDF, each with a figure of 114 x 94 pixels", ours, "no art", theirs)


def photographs(folder: Path, options: argparse.Namespace) -> None:
    samples.write_csv(folder / "cards.csv", 600)
    (folder / "changed.csv").write_text((folder / "cards.csv").read_text().replace("Draw", "Take", 1))
    samples.write_photographs(folder / "art", 600)
    first, again = ([*DECKWRIGHT, "render", sheet, "-o", "cards.pdf"] for sheet in ("cards.csv", "changed.csv"))
    _, cold, warm = race([FORGET_ART, first, again], folder, 3, options.cpu)
    report("600 cards to PDF, each with a photograph, after one cell has changed", warm, "the first time", cold)


def solver(folder: Path, options: argparse.Namespace) -> None:
    build = [*DECKWRIGHT, "build", *GAME, "--pool", "pool.yaml", "--maximize", "card.attack * card.health / card.cost"]
    with_solver = [sys.executable, "-c", "import highspy; from deckwright.__main__ import main; main()"]
    for count in (2000, 20_000):
        samples.write_yaml_pool(folder / "pool.yaml", count)
        ours, theirs = race([build, [*with_solver, "validate", "pool.yaml", "--as-pool", *GAME]], folder, 5)
        report(f"`build --maximize`, {count:,} cards", ours, "validating them and importing the solver", theirs)


def fit(folder: Path, options: argparse.Namespace) -> None:
    cost = [*DECKWRIGHT, "cost", "cards.csv"]
    for count in (500, 20_000):
        samples.write_costed_by_feel(folder / "cards.csv", count)
        ours, theirs = race([[*cost, "--fit"], cost], folder, 3, by_cpu=True)
        report(f"`cost --fit`, {count:,} cards", ours, "`cost`", theirs)


def outclassed(folder: Path, options: argparse.Namespace) -> None:
    (folder / "balanced.yaml").write_text(samples.BALANCED_RULESET)
    commands = []
    for count in (2000, 20_000):
        samples.write_balanced(folder / f"{count}.csv", count)
        commands.append([*DECKWRIGHT, "stats", f"{count}.csv", "--as-pool", "--game", "balanced.yaml"])
    small, large = race(commands, folder, 3, by_cpu=True)
    report("`stats`, 20,000 cards whose four stats have one sum", large, "2,000 cards", small)


def growth(folder: Path, options: argparse.Namespace) -> None:
    for job, line, usual in GROWING_JOBS:
        commands = []
        for count in (usual, 10 * usual):
            samples.write_csv(folder / f"{count}.csv", count)
            samples.write_yaml_pool(folder / f"{count}.yaml", count)
            (folder / "short.txt").write_text(f"9 {samples.cards(1)[0]['name']}\n")
            commands.append([*DECKWRIGHT, *line.replace("N", str(count)).split()])
        # Images that are there already would not be drawn again.
        clear = [sys.executable, "-c", "import shutil; shutil.rmtree('out', True)"]
        small, _, large, _ = race([commands[0], clear, commands[1], clear], folder, 3)
        report(f"{job}, {10 * usual:,} cards", large, f"{usual:,} cards", small)


def _starters(game: str) -> list[str]:
    return [str(path) for path in sorted((DECKS / game).glob("*.yaml")) if path.stem != "broken"]


def _simulate(game: str, *flags: str) -> list[str]:
    return [*DECKWRIGHT, "simulate", *_starters(game)[:2], "--seed", "1", *flags]


def exact_odds(folder: Path, options: argparse.Namespace) -> None:
    exact = _simulate("dice-duel", "--exact")
    plain = [sys.executable, "-c", peers.PLAIN_DICE_DUEL, *(word for word in exact if word.endswith(".yaml"))]
    (ours,), (theirs,) = race([exact], folder, 5), race([plain], folder, 1)
    report("`simulate --exact`, six different cards a side", ours, "a memoised solver on fractions", theirs)


def cores(folder: Path, options: argparse.Namespace) -> None:
    def playing(games: int, jobs: int) -> list[str]:
        return _simulate("energy-clash", "--games", str(games), "--jobs", str(jobs))

    two, one, short = race([playing(20_000, 2), playing(20_000, 1), playing(2000, 2)], folder, 3)
    report("`simulate`, 20,000 Energy Clash matches on two cores", two, "one core", one)
    report("The same", two, "2,000 matches", short)


def matches(folder: Path, options: argparse.Namespace) -> None:
    for game in sorted(path.name for path in DECKS.iterdir() if any(path.glob("*.yaml"))):
        thousand, single = race(
            [_simulate(game, "--jobs", "1", "--games", games) for games in ("1000", "1")], folder, 3
        )
        rate = f"{999 / (thousand.seconds - single.seconds):,.0f} matches a second"
        report(f"`simulate`, 1,000 {game} matches on one core", thousand, "one match", single, rate)


def balance(folder: Path, options: argparse.Namespace) -> None:
    for game in deckwright.list_games():
        script = [sys.executable, str(Path(__file__).with_name("balance_cost.py")), *_starters(game)]
        printed = subprocess.run(script, capture_output=True, text=True, check=True).stdout
        in_matches, in_all, megabytes = map(float, printed.split())
        ours, theirs = Run(in_all, megabytes), Run(in_matches, megabytes)
        report(f"`balance`, {game} starters, CPU time", ours, "its matches", theirs)


def balance_on_two_cores(folder: Path, options: argparse.Namespace) -> None:
    for game in deckwright.list_games():
        command = [*DECKWRIGHT, "balance", *_starters(game), "--seed", "1", "--jobs", "2"]
        (whole,), (short,) = race([command], folder, 1), race([[*command, "--games", "1"]], folder, 1)
        report(f"`balance`, {game} starters, two cores", whole, "one match", short, "-")


BENCHMARKS: dict[str, Callable[[Path, argparse.Namespace], None]] = {
    "start-up": start_up,
    "pool": large_pool,
    "pdf": pdf,
    "images": images,
    "art": art,
    "photographs": photographs,
    "solver": solver,
    "exact": exact_odds,
    "cores": cores,
    "matches": matches,
    "balance": balance,
    "balance-cores": balance_on_two_cores,
    "fit": fit,
    "outclassed": outclassed,
    "studio": studio,
    "growth": growth,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)}; default: all")
    parser.add_argument("--protograf", metavar="PYTHON", help="a Python 3.13 with protograf installed, as a full path")
    parser.add_argument("--cpu", action="store_true", help="time printing by CPU, as on a busy machine")
    options = parser.parse_args()
    if unknown := set(options.names) - BENCHMARKS.keys():
        parser.error(f"there is no benchmark called {unknown.pop()}")
    # As an install would, so that no run has to compile the source.
    compileall.compile_dir(Path(deckwright.__file__).parent, quiet=1)
    print("| Job | Deckwright | Beside | Result |\n| --- | --- | --- | --- |", flush=True)
    for name in options.names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "bench.yaml").write_text(samples.RULESET)
            # On Linux, this keeps the runs out of the user's own cache.
            os.environ["XDG_CACHE_HOME"] = str(Path(folder, "cache"))
            # A process's peak memory starts at its parent's, so one benchmark's samples would count in the next.
            child = multiprocessing.get_context("spawn").Process(target=BENCHMARKS[name], args=(Path(folder), options))
            child.start()
            child.join()
            if child.exitcode:
                sys.exit(child.exitcode)


if __name__ == "__main__":
    main()
