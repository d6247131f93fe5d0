"""Keeps what is worked out from cards and tables, which never change but cannot be hashed."""

from collections.abc import Callable, Hashable
from typing import TypeVar

_Result = TypeVar("_Result")
_MOST = 20_000
_NO_DETAIL = object()


def remembered(work_out: Callable[..., _Result]) -> Callable[..., _Result]:
    """Like `functools.cache`, but the first argument goes by its identity. There may be one more."""
    # Each entry keeps its subject alive, so that no other can take its id.
    known: dict[Hashable, tuple[_Result, object]] = {}

    def recall(subject: object, detail: Hashable = _NO_DETAIL) -> _Result:
        key = id(subject) if detail is _NO_DETAIL else (id(subject), detail)
        try:
            return known[key][0]
        except KeyError:
            if len(known) >= _MOST:
                known.clear()
            result = work_out(subject) if detail is _NO_DETAIL else work_out(subject, detail)
            known[key] = result, subject
            return result

    return recall
