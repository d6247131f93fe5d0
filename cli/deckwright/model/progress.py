"""How a long job says how far it is, and hears that it should stop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple


class Step(NamedTuple):
    """What is being done, to what, and how many of how many are finished."""

    activity: str
    subject: str
    done: int
    total: int


class CancelledError(Exception):
    """The job was asked to stop. It has saved nothing."""


class Terminated(SystemExit):
    """The program was told to end, which is not the `sys.exit` of a designer's code."""


class Progress:
    def __init__(self, listener: Callable[[Step], None] = lambda step: None) -> None:
        self._listener = listener
        self._is_cancelled = False
        self._step = Step("", "", 0, 1)

    def __call__(self, activity: str, subject: str, done: int, total: int) -> None:
        self.stop_if_cancelled()
        self._step = Step(activity, subject, done, total)
        self._listener(self._step)

    @contextmanager
    def aside(self, activity: str, subject: str) -> Iterator[None]:
        """Something else that the present step has to wait for."""
        step = self._step
        self(activity, subject, step.done, step.total)
        try:
            yield
        finally:
            self(*step)

    def cancel(self) -> None:
        """From any thread."""
        self._is_cancelled = True

    def stop_if_cancelled(self) -> None:
        if self._is_cancelled:
            raise CancelledError


# For a job that nobody watches, and so nobody cancels.
UNWATCHED = Progress()
