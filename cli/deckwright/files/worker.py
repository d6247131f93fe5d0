"""Runs work that a stranger's file could make endless in a process of its own, with limits on time and memory."""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import IO, Any, Literal, TypeVar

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


def run_in_worker(
    work: Callable[[Progress], _Result],
    seconds_for: Callable[[Step], float],
    memory_bytes: int,
    progress: Progress = UNWATCHED,
) -> _Result:
    """`work` and its result must pickle. Each step that it tells of starts the clock anew."""
    # -P keeps the working folder, which may be a stranger's game, off the module path.
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
    order = pickle.dumps((work, memory_bytes, current_speller()))
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as worker:
        messages: queue.Queue[Any] = queue.Queue()
        talk = threading.Thread(target=_converse, args=(worker, order, messages), daemon=True)
        try:
            talk.start()
            return _await_result(messages, seconds_for, progress)  # type: ignore[no-any-return]
        finally:
            worker.kill()
            talk.join(1)


def _converse(worker: "subprocess.Popen[bytes]", order: bytes, messages: "queue.Queue[Any]") -> None:
    assert worker.stdin and worker.stdout and worker.stderr
    last_words: list[bytes] = []
    listener = threading.Thread(target=last_words.extend, args=(worker.stderr,), daemon=True)
    listener.start()
    with contextlib.suppress(EOFError, OSError, ValueError, pickle.UnpicklingError):
        worker.stdin.write(order)
        worker.stdin.flush()
        while True:
            messages.put(pickle.load(worker.stdout))
    listener.join(1)
    messages.put(("ended", b"".join(last_words).decode(errors="replace").strip()))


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
    # Whatever a library prints must not get among the replies.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def send(kind: str, content: object) -> None:
        replies.write(pickle.dumps((kind, content)))
        replies.flush()

    work, memory_bytes, speller = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, args=(sys.stdin.buffer,), daemon=True).start()
    cap_memory(memory_bytes)
    try:
        with spelling_options(speller):
            send("result", work(Progress(lambda step: send("step", step))))
    except DeckwrightError as error:
        send("error", error)


def _end_with_parent(orders: IO[bytes]) -> None:
    """The parent keeps this pipe open for as long as it lives."""
    os.read(orders.fileno(), 1)
    os._exit(1)


def cap_memory(most_bytes: int | None) -> None:
    """Limits this process, where the system allows that. None lifts the cap; a lower one that the user set stays."""
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        is_lower = most_bytes is not None and (hard == resource.RLIM_INFINITY or most_bytes < hard)
        resource.setrlimit(resource.RLIMIT_AS, (most_bytes if most_bytes and is_lower else hard, hard))
