"""How a long job says how far it is, and hears that it should stop."""

from collections.abc import Callable
from typing import NamedTuple


class Step(NamedTuple):
    """What is being done, to what, and how many of how many are finished."""

    activity: str
    subject: str
    done: int
    total: int


class CancelledError(Exception):
    """The job was asked to stop. It has saved nothing."""


class Progress:
    def __init__(self, listener: Callable[[Step], None] = lambda step: None) -> None:
        self._listener = listener
        self._is_cancelled = False

    def __call__(self, activity: str, subject: str, done: int, total: int) -> None:
        self.stop_if_cancelled()
        self._listener(Step(activity, subject, done, total))

    def cancel(self) -> None:
        """From any thread."""
        self._is_cancelled = True

    def stop_if_cancelled(self) -> None:
        if self._is_cancelled:
            raise CancelledError


# For a job that nobody watches, and so nobody cancels.
UNWATCHED = Progress()
