"""A progress bar that appears only in a terminal, and only once a job has proved slow."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

_PATIENCE_SECONDS = 0.6


@contextmanager
def progress_bar() -> Iterator[Callable[[str, str, int, int], None]]:
    """Gives a function to call with the step, its subject, and how many of how many are done."""
    started, is_terminal = time.monotonic(), sys.stderr.isatty()
    bars: list[Any] = []

    with ExitStack() as stack:

        def update(step: str, subject: str, done: int, total: int) -> None:
            if not bars and is_terminal and (time.monotonic() - started > _PATIENCE_SECONDS or total > 200):
                from rich.console import Console
                from rich.progress import Progress

                bars.append(stack.enter_context(Progress(console=Console(stderr=True), transient=True)))
                bars[0].add_task(step)
            for bar in bars:
                bar.update(bar.task_ids[0], description=step, completed=done, total=total)

        yield update
