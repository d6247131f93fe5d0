"""How a message names one of a job's options. As flags, unless the front end has its own words for them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Given an option's name in the Python API, and a value for it: True for a switch, or None to name the option alone.
Speller = Callable[[str, object], str]

_IRREGULAR = {"pools": "--pool", "choices": "--choose", "settings": "--set", "output": "-o", "from_cards": "--from"}


def as_flag(name: str, value: object) -> str:
    flag = _IRREGULAR.get(name) or f"--{name.replace('_', '-')}"
    return flag if value is None or value is True else f"{flag} {value}"


_speller: ContextVar[Speller] = ContextVar("speller", default=as_flag)


def option(name: str, value: object = None) -> str:
    return _speller.get()(name, value)


def current_speller() -> Speller:
    return _speller.get()


@contextmanager
def spelling_options(speller: Speller) -> Iterator[None]:
    token = _speller.set(speller)
    try:
        yield
    finally:
        _speller.reset(token)
