"""Stops a designer's code that never returns. A signal would do only in the main thread, and not on Windows."""

import ctypes
import os
import threading
import time
from functools import cache

from deckwright.model import limits

# For each thread that is running a designer's code, something that stands for that one call.
calls: dict[int, object] = {}


class StuckError(BaseException):
    """Not an Exception, so that the code that is stuck does not catch it."""


def watch() -> None:
    _start(os.getpid())


@cache
def _start(process: int) -> None:
    threading.Thread(target=_watch, daemon=True).start()


def _watch() -> None:
    since: dict[object, float] = {}
    while True:
        time.sleep(0.25)
        # The processor's time, which stands still while a debugger waits or the computer sleeps.
        now, running = time.process_time(), calls.copy()
        since = {call: since.get(call, now) for call in running.values()}
        for thread, call in running.items():
            if now - since[call] > limits.MOVE_SECONDS * len(running) and calls.get(thread) is call:
                del since[call]
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(StuckError))
