"""SVG path data for the usual shapes, and any such data as PDF draws it."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from deckwright.render.drawing.paint import n

_NUMBER = r"[\s,]*([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
_FLAG = r"[\s,]*([01])"
_COUNTS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2}
# A number is never taken apart to make up the count.
_ARGUMENTS = {letter: re.compile(f"(?>{_NUMBER})" * count) for letter, count in _COUNTS.items()}
_ARGUMENTS["a"] = re.compile(f"(?>{_NUMBER})" * 3 + _FLAG * 2 + f"(?>{_NUMBER})" * 2)
_COMMAND = re.compile(r"[\s,]*([MmLlHhVvCcSsQqTtAaZz])")


def rectangle(x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    if width <= 0 or height <= 0:
        return ""
    left, top, right, foot = n(x), n(y), n(x + width), n(y + height)
    if radius <= 0:
        return f"M{left} {top}H{right}V{foot}H{left}z"
    across, down = min(radius, width / 2), min(radius, height / 2)
    arc = f"A{n(across)} {n(down)} 0 0 1 "
    return (
        f"M{n(x + across)} {top}H{n(x + width - across)}{arc}{right} {n(y + down)}V{n(y + height - down)}"
        f"{arc}{n(x + width - across)} {foot}H{n(x + across)}{arc}{left} {n(y + height - down)}V{n(y + down)}"
        f"{arc}{n(x + across)} {top}z"
    )


def ellipse(x: float, y: float, across: float, down: float) -> str:
    """By its centre and its two radii. It is four arcs, since rounding would move the centre of a half."""
    if across <= 0 or down <= 0:
        return ""
    ends = ((x, y + down), (x - across, y), (x, y - down), (x + across, y))
    return f"M{n(x + across)} {n(y)}{''.join(f'A{n(across)} {n(down)} 0 0 1 {n(a)} {n(b)}' for a, b in ends)}z"


def polygon(points: Iterable[Sequence[float]]) -> str:
    corners = "L".join([f"{n(x)} {n(y)}" for x, y in points])
    return corners and f"M{corners}z"


@lru_cache(maxsize=4096)
def as_pdf(path: str) -> str:
    """As in a browser, a path ends at its first fault."""
    return " ".join(
        [
            " ".join([*(f"{n(point.real, 3)} {n(point.imag, 3)}" for point in points), operator])
            for operator, points in _segments(path)
        ]
    )


@lru_cache(maxsize=1024)
def edges(path: str) -> list[tuple[tuple[float, float], tuple[float, float]]]:
    """Its outline in straight lines, with every part closed."""
    rings: list[list[complex]] = []
    for operator, points in _segments(path):
        if operator == "m":
            rings.append([])
        if operator == "c":
            a, b, c, d = rings[-1][-1], *points
            steps = ((step / 4, 1 - step / 4) for step in range(1, 4))
            rings[-1] += [u**3 * a + 3 * u * u * t * b + 3 * u * t * t * c + t**3 * d for t, u in steps]
        rings[-1] += points[-1:]
    pairs = (pair for ring in rings for pair in zip(ring, ring[1:] + ring[:1], strict=True))
    return [((start.real, start.imag), (end.real, end.imag)) for start, end in pairs]


def _commands(path: str) -> Iterator[tuple[str, list[float]]]:
    place = 0
    while command := _COMMAND.match(path, place):
        letter, place = command[1], command.end()
        if letter in "Zz":
            yield letter, []
            continue
        while arguments := _ARGUMENTS[letter.lower()].match(path, place):
            yield letter, [max(-1e9, min(1e9, float(each))) for each in arguments.groups()]
            letter, place = {"M": "L", "m": "l"}.get(letter, letter), arguments.end()


def _segments(path: str) -> Iterator[tuple[str, Sequence[complex]]]:
    """PDF's operators with their points. It has only lines and cubic curves."""
    here = start = control = 0j
    before = ""
    for letter, values in _commands(path):
        kind, origin = letter.lower(), here if letter.islower() else 0j
        if not before and kind != "m":
            return
        if kind == "h":
            values = [values[0], here.imag - origin.imag]
        elif kind == "v":
            values = [here.real - origin.real, values[0]]
        pairs = values[-2:] if kind == "a" else values
        points = [origin + complex(x, y) for x, y in zip(pairs[::2], pairs[1::2], strict=True)] or [start]
        if kind in "st":
            points.insert(0, 2 * here - control if before in ("cs" if kind == "s" else "qt") else here)
        end = points[-1]
        if kind in "cs":
            control = points[1]
            yield "c", points
        elif kind in "qt":
            control = points[0]
            yield "c", ((here + 2 * control) / 3, (end + 2 * control) / 3, end)
        elif kind == "a":
            yield from _arc(here, end, *values[:5])
        elif kind == "z":
            yield "h", ()
        else:
            yield "m" if kind == "m" else "l", points
        here, before, start = end, kind, end if kind == "m" else start


def _arc(
    start: complex, end: complex, across: float, down: float, degrees: float, is_large: float, is_clockwise: float
) -> Iterator[tuple[str, Sequence[complex]]]:
    """Worked out on a circle of radius 1, in curves of a quarter turn at most."""
    if min(abs(across), abs(down), abs(end - start)) < 1e-9:
        yield "l", (end,)
        return
    tilt = _direction(math.radians(degrees))
    half = (end - start) / 2 / tilt
    half = complex(half.real / abs(across), half.imag / abs(down))
    growth = max(1, abs(half))
    half /= growth
    centre = half * 1j * math.sqrt(max(0, 1 / abs(half) ** 2 - 1)) * (1 if is_large != is_clockwise else -1)
    angle = 2 * math.asin(min(1, abs(half)))
    angle = (2 * math.pi - angle if is_large else angle) * (1 if is_clockwise else -1)
    steps = max(1, math.ceil(abs(angle) / (math.pi / 2) - 0.05))
    spoke, turn, reach = -half - centre, _direction(angle / steps), 4j / 3 * math.tan(angle / steps / 4)
    for _ in range(steps):
        points = (centre + spoke * factor for factor in (1 + reach, turn * (1 - reach), turn))
        scaled = (complex(point.real * abs(across), point.imag * abs(down)) * growth for point in points)
        yield "c", [(start + end) / 2 + point * tilt for point in scaled]
        spoke *= turn


def _direction(radians: float) -> complex:
    return complex(math.cos(radians), math.sin(radians))
