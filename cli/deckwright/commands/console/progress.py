"""A progress bar that appears only in a terminal, and only once a job has proved slow."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from deckwright.model.progress import Progress, Step

_PATIENCE_SECONDS = 0.6


@contextmanager
def progress_bar() -> Iterator[Progress]:
    started, is_terminal = time.monotonic(), sys.stderr.isatty()
    bars: list[Any] = []

    with ExitStack() as stack:

        def update(step: Step) -> None:
            if not bars and is_terminal and (time.monotonic() - started > _PATIENCE_SECONDS or step.total > 200):
                from rich.console import Console
                from rich.progress import Progress as Bar

                bars.append(stack.enter_context(Bar(console=Console(stderr=True), transient=True)))
                bars[0].add_task(step.activity)
            for bar in bars:
                bar.update(bar.task_ids[0], description=step.activity, completed=step.done, total=step.total)

        yield Progress(update)
