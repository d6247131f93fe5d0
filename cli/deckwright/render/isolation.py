"""Runs a job that uses a designer's template in a process of its own, which is stopped if it stalls.

Jinja's sandbox keeps a template from files and code, but not from looping for ever or eating all memory.
"""

import contextlib
import pickle
import queue
import subprocess
import sys
import threading
from typing import IO, Any

from deckwright.load.memory_cap import cap_memory
from deckwright.model import limits
from deckwright.model.finding import DeckwrightError
from deckwright.model.source import Position
from deckwright.render.engines import BROWSER_SECONDS
from deckwright.render.options import Progress
from deckwright.render.production import Order, Product, produce
from deckwright.render.templating import template_problem

_STARTING = "Starting"
_SECONDS = {"Drawing cards": limits.TEMPLATE_SECONDS, "Printing in the browser": BROWSER_SECONDS + 10}
_SECONDS_FOR_OTHER_STEPS = 30


def produce_in_isolation(order: Order, progress: Progress) -> Product:
    # -P keeps the working folder, which may be a stranger's game, off the module path.
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as worker:
        try:
            messages: queue.Queue[Any] = queue.Queue()
            threading.Thread(target=_converse, args=(worker, pickle.dumps(order), messages), daemon=True).start()
            return _await_product(order, messages, progress)
        finally:
            worker.kill()


def _converse(worker: "subprocess.Popen[bytes]", order: bytes, messages: "queue.Queue[Any]") -> None:
    assert worker.stdin and worker.stdout
    with contextlib.suppress(EOFError, OSError, ValueError, pickle.UnpicklingError):
        worker.stdin.write(order)
        worker.stdin.close()
        while True:
            messages.put(pickle.load(worker.stdout))
    messages.put(None)


def _await_product(order: Order, messages: "queue.Queue[Any]", progress: Progress) -> Product:
    step, subject, done, total = _STARTING, "", 0, 1
    while True:
        # The last card's step also covers laying out all the pages, which takes longer for more of them.
        seconds = _SECONDS.get(step, _SECONDS_FOR_OTHER_STEPS) + (total // 200 if done == total - 1 else 0)
        try:
            message, reason = (
                messages.get(timeout=seconds),
                "it needs more memory than is allowed, or crashed the PDF engine",
            )
        except queue.Empty:
            message, reason = None, f"it takes more than the limit of {seconds} seconds"
        if isinstance(message, Product):
            return message
        if isinstance(message, DeckwrightError):
            raise message
        if message is None:
            template = next(filter(None, order.templates.values()))
            hint = "Look for a very long loop or a very large number in it."
            raise template_problem(
                f"The template was stopped{f' at {subject}' * bool(subject)}: {reason}.", hint, Position(template)
            )
        step, subject, done, total = message
        progress(*message)


def _work(orders: IO[bytes], replies: IO[bytes]) -> None:
    def send(message: object) -> None:
        replies.write(pickle.dumps(message))
        replies.flush()

    def report(step: str, subject: str, done: int, total: int) -> None:
        # A browser reserves far more address space than it uses, and would inherit the limit.
        cap_memory(None if step == "Printing in the browser" else limits.TEMPLATE_MEMORY_BYTES)
        send((step, subject, done, total))

    try:
        send(produce(pickle.load(orders), report))
    except DeckwrightError as error:
        send(error)


if __name__ == "__main__":
    _work(sys.stdin.buffer, sys.stdout.buffer)
