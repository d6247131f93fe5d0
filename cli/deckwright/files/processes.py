"""A pool of processes for our own work, such as playing matches."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

# The most that Windows can wait for.
MOST_PROCESSES = 61


@contextmanager
def process_pool(wanted: int | None, tasks: int) -> Iterator[Executor | None]:
    """By default one process a core. Gives None where one is enough. None of them outlives this one."""
    if (count := min(tasks, wanted or min(MOST_PROCESSES, os.cpu_count() or 1))) <= 1:
        yield None
        return
    others = set(multiprocessing.active_children())
    executor = ProcessPoolExecutor(count, initializer=_start_process)
    try:
        yield executor
    except BaseException:
        for process in set(multiprocessing.active_children()) - others:
            process.kill()
        raise
    finally:
        executor.shutdown(cancel_futures=True)


def _start_process() -> None:
    # Ctrl-C reaches every process, and only the parent is to answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
