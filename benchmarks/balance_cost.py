"""Runs `balance` in this process, and prints the CPU seconds of its matches and of it all, and its memory."""

import gc
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

import deckwright


class Stopwatch(Executor):
    seconds = 0.0

    def submit(self, fn: Callable[..., Any], /, *given: Any, **named: Any) -> Future[Any]:
        started, future = time.process_time(), Future[Any]()
        future.set_result(fn(*given, **named))
        self.seconds += time.process_time() - started
        return future


if __name__ == "__main__":
    # As the command does.
    gc.set_threshold(10_000, 50, 50)
    deckwright.balance_cards(sys.argv[1:], seed=1, executor=(stopwatch := Stopwatch()))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    print(stopwatch.seconds, time.process_time(), megabytes)
