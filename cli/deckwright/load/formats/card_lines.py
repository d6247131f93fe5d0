"""The ways to read one line of a deck list, such as `4x Kindle (ABC) 12 *F*`."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

# Words that are surely meant as sections, so that a game without one says so and does not count the cards as main.
SECTION_WORDS = frozenset(["sideboard", "sb", "maybeboard", "commander", "cmdr", "companion"])

_LONGEST_LINE = 500
_BULLET = re.compile(r"^[-*+•·‣◦▪–—] ")
_ENTITY = re.compile(r"&#?\w{2,8};")
_COUNT = r"(?P<count>-?[0-9]+(?:[.,][0-9]+)?)"
_COUNTS = (
    rf"{_COUNT}[x×]? (?P<name>.+)",
    rf"{_COUNT} ?[x×] ?(?P<name>.+)",
    rf"[x×]{_COUNT} (?P<name>.+)",
    rf"{_COUNT} ?[,;:-] (?P<name>.+)",
    rf"(?P<name>.+?),? [x×] ?{_COUNT}",
    rf"(?P<name>.+?) [(\[][x×] ?{_COUNT}[)\]]",
    rf"(?P<name>.+?) ?[:\t] ?{_COUNT}",
)
# What deck sites and game clients put around a name. A `tag` may name a section.
_DECORATIONS = (
    r" # .*$",
    r" #!?(?P<tag>[^\W\d][^#]*)$",
    r" \*(?P<tag>[^*]+)\*$",
    r" \[(?P<tag>[^\[\]]*)\]$",
    r" \^[^^]*\^$",
    r" <[^<>]*>$",
    r" ?[•●○◦·★☆✦†]+$",
    # Any other marks but a plus, which sets an upgraded card apart.
    r" [^\w\s()\[\]{}<>+]+$",
    r" \{[A-Z0-9]{3,6}\}$",
    r" #[0-9]+\w?$",
    r" ?\|.*$",
    r" \((?![xX×]? ?[0-9]{1,2}\))[^()]+\)(?: (?![xX×][0-9]+$)[^\s()]*[0-9][^\s()]*)?$",
    r"(?<=[)\]]) (?![xX×][0-9]+$|[0-9]+[xX×]$)[^\s()\[\]]*[0-9][^\s()\[\]]*$",
    # A bare set code and number: SVI 25, PR-SV 12, OP01-001. In `Golem MK 2` they are part of the name.
    r" (?:- )?(?!MK|LV|NO )[A-Z][A-Z0-9]{1,4}(?:-[A-Z]{1,3})?[ -][A-Z]{0,4}[0-9]{1,4}[a-z★]?(?:/[0-9]+)?$",
    r" (?:[0-9]{1,2}(?!X )[A-Z][A-Z0-9]{0,3}|[a-z]{2,5}[0-9][a-z0-9]{0,4})[ -][0-9]{1,4}[a-z★]?$",
    r" [0-9]{1,3}/[0-9]{2,3}$",
    r"^\[[^\[\]]*\] ",
)


class CardLine(NamedTuple):
    """One reading of a line."""

    copies: str | None
    name: str
    tags: tuple[str, ...] = ()
    # All that came off the name as decoration. Some of it may yet tell two cards apart.
    asides: tuple[str, ...] = ()


@cache
def _compiled(patterns: tuple[str, ...], flags: int = 0) -> list[re.Pattern[str]]:
    """Not at start-up: a line that is just a card's name needs none of them."""
    return [re.compile(pattern, flags) for pattern in patterns]


def without_bullet(text: str) -> str:
    return _BULLET.sub("", " ".join(text.split()))


def readings(text: str) -> Iterator[CardLine]:
    """Most literal first: the whole text as a name, then without its count, then without one more decoration."""
    yield CardLine(None, text)
    if len(text) > _LONGEST_LINE:
        return
    yield from _parted(text)
    if _ENTITY.search(text):
        import html

        yield from _parted(html.unescape(text))


def _parted(text: str) -> Iterator[CardLine]:
    # A tab before a final number sets it apart from the name, as a colon does.
    for bare in _undecorated(CardLine(None, without_bullet(re.sub(r"\t\s*(?=[0-9]+\s*$)", ": ", text)))):
        yield bare
        for pattern in _compiled(_COUNTS, re.IGNORECASE):
            if match := pattern.fullmatch(bare.name):
                yield from _undecorated(CardLine(match["count"], match["name"], bare.tags, bare.asides))


def plainest_reading(text: str) -> CardLine:
    """For a line that names no known card: its likeliest count and name."""
    options = list(readings(text))
    counted = [reading for reading in options if reading.copies]
    return min(counted, key=lambda reading: len(reading.name)) if counted else options[:2][-1]


def literal_reading(text: str) -> CardLine:
    """For a line that defines a card by its name alone: only the count comes off."""
    options = list(readings(text))
    return next((reading for reading in options if reading.copies), options[:2][-1])


def _undecorated(reading: CardLine | None) -> Iterator[CardLine]:
    while reading:
        yield reading
        reading = _without_a_decoration(reading)


def _without_a_decoration(reading: CardLine) -> CardLine | None:
    for pattern in _compiled(_DECORATIONS):
        if match := pattern.search(reading.name):
            words = re.sub(r"\{[^{}]*\}", "", match.groupdict().get("tag") or "").split(",")
            name = reading.name[: match.start()] + reading.name[match.end() :]
            tags = (*reading.tags, *filter(None, map(str.strip, words)))
            return CardLine(reading.copies, name, tags, (match[0].strip(), *reading.asides))
    return None
