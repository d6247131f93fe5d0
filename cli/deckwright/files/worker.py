"""The one way to run work in another process: to limit its time and memory, to stop it, or to use another core."""

import contextlib
import gc
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import IO, Any, Literal, TypeVar, cast

from deckwright.model.finding import DeckwrightError
from deckwright.model.options import current_speller, spelling_options
from deckwright.model.progress import UNWATCHED, Progress, Step

_Result = TypeVar("_Result")
_STARTING = Step("Starting", "", 0, 1)
_POLL_SECONDS = 0.1


class WorkerStoppedError(Exception):
    """`step` is the last that the work told of, and `detail` the seconds allowed or the worker's last words."""

    def __init__(self, cause: Literal["time", "memory", "crash"], step: Step, detail: str) -> None:
        self.cause, self.step, self.detail = cause, step, detail


class Worker:
    """Its process starts at the first use, and again after it has had to be stopped."""

    def __init__(self, memory_bytes: int | None) -> None:
        self._memory_bytes = memory_bytes
        self._process: subprocess.Popen[bytes] | None = None
        self._messages: queue.Queue[Any] = queue.Queue()

    def run(
        self, work: Callable[[Progress], _Result], seconds_for: Callable[[Step], float], progress: Progress = UNWATCHED
    ) -> _Result:
        """`work` and its result must pickle. Each step that it tells of starts the clock anew."""
        order = pickle.dumps((work, self._memory_bytes, current_speller()))
        try:
            orders = (self._process or self._start()).stdin
            assert orders
            with contextlib.suppress(OSError):
                pickle.dump(order, orders)
                orders.flush()
            return cast(_Result, _await_result(self._messages, seconds_for, progress))
        except BaseException:
            self.close()
            raise

    def _start(self) -> "subprocess.Popen[bytes]":
        # -P keeps the working folder, which may be a stranger's game, off the module path.
        command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
        pipe = subprocess.PIPE
        # A backtrace would push a library's reason for aborting out of its last words.
        environment = os.environ | {"RUST_BACKTRACE": "0"}
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)
        self._messages = queue.Queue()
        threading.Thread(target=_listen, args=(self._process, self._messages), daemon=True).start()
        return self._process

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.wait()
            with contextlib.suppress(OSError):
                cast(IO[bytes], process.stdin).close()


def run_in_worker(
    work: Callable[[Progress], _Result], seconds_for: Callable[[Step], float], memory_bytes: int
) -> _Result:
    with contextlib.closing(Worker(memory_bytes)) as worker:
        return worker.run(work, seconds_for)


def _listen(process: "subprocess.Popen[bytes]", messages: "queue.Queue[Any]") -> None:
    assert process.stdout and process.stderr
    last_words: deque[bytes] = deque(maxlen=20)
    listener = threading.Thread(target=last_words.extend, args=(process.stderr,), daemon=True)
    listener.start()
    with process.stdout, contextlib.suppress(EOFError, OSError, ValueError, pickle.UnpicklingError):
        while True:
            messages.put(pickle.load(process.stdout))
    listener.join(1)
    messages.put(("ended", b"".join(last_words).decode(errors="replace").strip()))
    listener.join()
    process.stderr.close()


def _await_result(messages: "queue.Queue[Any]", seconds_for: Callable[[Step], float], progress: Progress) -> Any:
    step, started = _STARTING, time.monotonic()
    while time.monotonic() - started < seconds_for(step):
        progress.stop_if_cancelled()
        try:
            kind, content = messages.get(timeout=_POLL_SECONDS)
        except queue.Empty:
            continue
        if kind == "result":
            return content
        if kind == "error":
            raise content
        if kind == "ended":
            raise WorkerStoppedError("memory" if "memory" in content.lower() else "crash", step, content[-200:])
        step, started = content, time.monotonic()
        progress(*step)
    raise WorkerStoppedError("time", step, f"{seconds_for(step):g}")


def serve() -> None:
    """The worker's side."""
    # Importing makes many objects and no garbage.
    gc.set_threshold(100_000)
    # Whatever a library prints must not get among the replies.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # Nor may it touch the orders: on Windows, a library that looks at its input as it loads would wait for the next.
    pipe = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())

    def send(kind: str, content: object) -> None:
        replies.write(pickle.dumps((kind, content)))
        replies.flush()

    orders: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=_take_orders, args=(pipe, orders), daemon=True).start()
    while True:
        work, memory_bytes, speller = pickle.loads(orders.get())
        cap_memory(memory_bytes)
        try:
            with spelling_options(speller):
                send("result", work(Progress(lambda step: send("step", step))))
        except DeckwrightError as error:
            send("error", error)


def _take_orders(pipe: IO[bytes], orders: "queue.Queue[bytes]") -> None:
    """The parent keeps this pipe open for as long as it lives."""
    try:
        while True:
            orders.put(pickle.load(pipe))
    finally:
        os._exit(1)


def cap_memory(most_bytes: int | None) -> None:
    """Limits this process, where the system allows that. None lifts the cap; a lower one that the user set stays."""
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        is_lower = most_bytes is not None and (hard == resource.RLIM_INFINITY or most_bytes < hard)
        resource.setrlimit(resource.RLIMIT_AS, (most_bytes if most_bytes and is_lower else hard, hard))
