"""Times whole processes, and reports each beside another."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

DECKWRIGHT = [sys.executable, "-m", "deckwright"]


@dataclass
class Run:
    seconds: float
    megabytes: float
    # Of several rounds: half of the way from the quickest to the slowest.
    spread: float | None = None

    def __str__(self) -> str:
        spread = "" if self.spread is None else f" ± {self.spread:.2f}"
        return f"{self.seconds:.2f}{spread} s, {self.megabytes:.0f} MB"


def run_once(command: list[str], folder: Path, by_cpu: bool) -> Run:
    started = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed, so there is nothing to time: {' '.join(command)}")
    seconds = usage.ru_utime + usage.ru_stime if by_cpu else time.perf_counter() - started
    return Run(seconds, megabytes_of(usage.ru_maxrss))


def megabytes_of(peak: int) -> float:
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def race(commands: list[list[str]], folder: Path, rounds: int, by_cpu: bool = False) -> list[Run]:
    """The median time and the peak memory of each. They take turns, so that a busy spell hits all alike."""
    runs = [[run_once(command, folder, by_cpu) for command in commands] for _ in range(rounds)]
    return [summary(own) for own in zip(*runs, strict=True)]


def summary(runs: Sequence[Run]) -> Run:
    times = [run.seconds for run in runs]
    spread = (max(times) - min(times)) / 2 if len(times) > 1 else None
    return Run(statistics.median(times), max(run.megabytes for run in runs), spread)


def report(job: str, ours: Run, peer: str, theirs: Run, result: str | None = None) -> None:
    ratio = ours.seconds / theirs.seconds
    comparison = (
        f"{ratio:.2f} times the time" if ratio >= 0.9 else f"{1 / ratio:.{2 if ratio > 0.2 else 1}f} times faster"
    )
    print(f"| {job} | {ours} | {peer}: {theirs} | {result or comparison} |", flush=True)
