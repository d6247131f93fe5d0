"""What a template wrote, as marks: those that the helpers made, among plain SVG shapes."""

import math
import re
from collections.abc import Callable
from functools import cache, lru_cache
from html import unescape
from pathlib import Path
from typing import NamedTuple

from deckwright.model import limits
from deckwright.render.drawing import paths
from deckwright.render.drawing.marks import Box, Group, Mark, Shape, Stroke, Transform, turned
from deckwright.render.drawing.paint import rgba

PATTERNS = ("#rays", "#rings", "#streaks", "#runes", "#cells")

_TAG = re.compile(r"""(/?)([a-zA-Z]+)((?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(/?)>\s*""")
_ATTRIBUTE = re.compile(r"""([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|<\?xml[^>]*>", re.DOTALL)
_STEP = re.compile(r"[\s,]*(\w+)\s*\(([^()]*)\)\s*")
_INHERITED = (
    *("fill", "fill-opacity", "fill-rule", "stroke", "stroke-width", "stroke-opacity"),
    *("stroke-linejoin", "stroke-linecap", "stroke-dasharray"),
)
_ON_ANY = {*_INHERITED, "opacity", "transform", "id", "class"}
_GEOMETRY = {
    "svg": "x y width height viewBox xmlns xmlns:xlink version",
    "g": "",
    "rect": "x y width height rx ry",
    "circle": "cx cy r",
    "ellipse": "cx cy rx ry",
    "line": "x1 y1 x2 y2",
    "polyline": "points",
    "polygon": "points",
    "path": "d",
    "use": "x y width height href",
    "image": "x y width height href",
}
_Paint = tuple[tuple[str, str], ...]
# Given a link and the box that it is to fill.
_ImageDrawer = Callable[[str, Box], Mark | None]


class NeedsBrowserError(Exception):
    """Its argument is the text that is more than plain shapes."""


class _Element(NamedTuple):
    """An opening tag. What it holds goes in a group like `frame`, and inherits `paint`."""

    tag: str
    frame: Group
    paint: _Paint = ()


class SvgReader:
    def __init__(self, made: dict[str, Mark], image: _ImageDrawer, drawing: Box, card: Box) -> None:
        """`made` has each helper's mark by its tag. `drawing` is where a `<svg class="drawing">` lies on the `card`."""
        self._made, self._image, self._drawing, self._card = made, image, drawing, card
        # Most tags recur from card to card.
        self._meaning = lru_cache(maxsize=8192)(self._read_tag)

    def read(self, markup: str) -> list[Mark]:
        """Raises NeedsBrowserError."""
        first, *tags = (_COMMENT.sub("", markup) if "<!" in markup or "<?" in markup else markup).split("<")
        if first.strip():
            raise NeedsBrowserError(first.split()[0])
        open_: list[tuple[_Element, list[Mark]]] = []
        marks: list[Mark] = []
        paint: _Paint = ()
        for tag in tags:
            meaning = self._meaning(tag, paint, not open_)
            if isinstance(meaning, _Element):
                if len(open_) >= limits.NESTING:
                    raise NeedsBrowserError(f"<{meaning.tag}")
                open_.append((meaning, marks))
                marks, paint = [], meaning.paint
            elif isinstance(meaning, str):
                if not open_ or open_[-1][0].tag != meaning:
                    raise NeedsBrowserError(f"</{meaning}")
                element, outer = open_.pop()
                outer.append(Group(tuple(marks), *element.frame[1:]))
                marks, paint = outer, open_[-1][0].paint if open_ else ()
            elif meaning:
                marks.append(meaning)
        if open_:
            raise NeedsBrowserError(f"<{open_[-1][0].tag}")
        return marks

    def _read_tag(self, text: str, paint: _Paint, is_outermost: bool) -> Mark | _Element | str | None:
        """A mark, the start of a group, or the name of the tag that ends one."""
        if (made := self._made.get(text.rstrip())) is not None:
            if inherited := [name for name, _ in paint if name != "fill"]:
                raise NeedsBrowserError(inherited[0])
            return None if is_outermost else made
        match = _TAG.fullmatch(text)
        if not match or match[2] not in _GEOMETRY or (is_outermost and match[2] != "svg"):
            name, _, words = text.partition(">")
            is_known = not name.strip() or (name := name.split()[0]).strip("/") in _GEOMETRY or name.startswith("dw-")
            raise NeedsBrowserError(words.split()[0] if is_known and words.split() else f"<{name}")
        is_end, tag, written, is_empty = match.groups()
        if is_end:
            return tag if tag in ("svg", "g") else None
        given = _attributes(tag, written)
        own = dict(paint) | {name: given[name] for name in _INHERITED if name in given}
        # PDF would show the fill of a line as a hair.
        own |= {"fill": "none"} if tag == "line" else {}
        frame = Group((), _transform(given.get("transform", "")), opacity=_number(given.get("opacity", "1")))
        if tag in ("svg", "g"):
            frame = self._viewport(given, frame, is_outermost) if tag == "svg" else frame
            return None if is_empty else _Element(tag, frame, tuple(own.items()))
        mark = self._linked(given, own) if tag in ("use", "image") else _shape(_outline(tag, given), own)
        return frame._replace(marks=(mark,)) if mark and frame != Group(()) else mark

    def _viewport(self, given: dict[str, str], frame: Group, is_outermost: bool) -> Group:
        view = _numbers(given.get("viewBox", ""))
        if frame.transform or len(view) not in (0, 4) or (view and min(view[2:]) <= 0):
            raise NeedsBrowserError("transform" if frame.transform else "viewBox")
        if not is_outermost:
            window = _box(given)
        elif view and "drawing" in given.get("class", "").split():
            window = self._drawing
        elif view and given.get("width", "100%") == "100%" and "height" not in given:
            window = self._card._replace(height=self._card.width * view[3] / view[2])
        elif view and given.get("width") == given.get("height") == "100%":
            window = self._card
        else:
            raise NeedsBrowserError("<svg")
        x, y, width, height = view or (0, 0, *window[2:])
        if min(window[2:]) <= 0:
            return frame._replace(clip="")
        scale = min(window.width / width, window.height / height)
        left, top = (window.width - width * scale) / 2, (window.height - height * scale) / 2
        place = Transform(scale, 0, 0, scale, window.x + left - x * scale, window.y + top - y * scale)
        clip = paths.rectangle(x - left / scale, y - top / scale, window.width / scale, window.height / scale)
        # A face is cut to its bleed in any case.
        return frame._replace(transform=place, clip=None if window is self._drawing else clip)

    def _linked(self, given: dict[str, str], paint: dict[str, str]) -> Mark | None:
        if (link := given.get("href", "")) not in PATTERNS:
            return self._image(link, _box(given))
        if paint:
            raise NeedsBrowserError(next(iter(paint)))
        x, y = (_number(given.get(name, "0")) for name in "xy")
        return pattern(link)._replace(transform=Transform(x=x, y=y) if x or y else None)


@cache
def pattern(link: str) -> Group:
    """A backdrop for cards without an image. Each is white and centred on 0 0, so that it serves every colour."""
    shapes = (Path(__file__).parents[2] / "templates" / "patterns" / f"{link[1:]}.svg").read_text("utf-8")
    square = Box(0, 0, 1, 1)
    marks = SvgReader({}, lambda link, box: None, square, square).read(
        f'<svg class="drawing" viewBox="0 0 1 1">{shapes}</svg>'
    )
    return Group(tuple(marks), is_shared=True)


def _attributes(tag: str, written: str) -> dict[str, str]:
    given = {
        name.removeprefix("xlink:"): unescape(one or other).strip() for name, one, other in _ATTRIBUTE.findall(written)
    }
    for declaration in filter(str.strip, given.pop("style", "").split(";")):
        name, _, value = map(str.strip, declaration.partition(":"))
        if name not in (*_INHERITED, "opacity"):
            raise NeedsBrowserError(name)
        given[name] = value
    if unknown := given.keys() - _ON_ANY - set(_GEOMETRY[tag].split()):
        raise NeedsBrowserError(min(unknown))
    return given


def _number(text: str) -> float:
    try:
        if math.isfinite(number := float(text.removesuffix("px"))):
            return number
    except ValueError:
        pass
    raise NeedsBrowserError(text)


def _numbers(text: str) -> list[float]:
    return [_number(part) for part in text.replace(",", " ").split()]


def _box(given: dict[str, str]) -> Box:
    return Box(*(_number(given.get(name, "0" if name in "xy" else "100%")) for name in Box._fields))


def _transform(text: str) -> Transform | None:
    if _STEP.sub("", text):
        raise NeedsBrowserError(text)
    whole = None
    for name, written in _STEP.findall(text):
        match name, _numbers(written):
            case "matrix", [_, _, _, _, _, _] as six:
                step = Transform(*six)
            case "translate", [x] | [x, _] as both:
                step = Transform(x=x, y=sum(both[1:]))
            case "scale", [across] | [across, _] as both:
                step = Transform(a=across, d=both[-1])
            case "rotate", [_] | [_, _, _] as turn:
                step = turned(*turn)
            case "skewX" | "skewY", [degrees]:
                slope = math.tan(math.radians(degrees))
                step = Transform(c=slope) if name == "skewX" else Transform(b=slope)
            case _:
                raise NeedsBrowserError(text)
        whole = step.then(whole) if whole else step
    return whole


def _outline(tag: str, given: dict[str, str]) -> str:
    if tag == "path":
        return given.get("d", "")
    if tag.startswith("poly"):
        return "M" + given.get("points", "") + "z" * (tag == "polygon")
    if tag == "rect" and "rx" in given and given.get("ry", given["rx"]) != given["rx"]:
        raise NeedsBrowserError("ry")
    first, second, third, *rest = (_number(given.get(name, "0")) for name in _GEOMETRY[tag].split())
    if tag == "rect":
        return paths.rectangle(first, second, third, rest[0], max(rest[1:]))
    if tag == "line":
        return paths.polygon([(first, second), (third, rest[0])]).removesuffix("z")
    return paths.ellipse(first, second, third, rest[0] if rest else third)


def _shape(path: str, paint: dict[str, str]) -> Shape:
    def chosen(name: str, *allowed: str) -> str:
        if (value := paint.get(name, allowed[0])) not in allowed:
            raise NeedsBrowserError(value)
        return value

    def color(name: str, usual: str) -> str | None:
        if (value := paint.get(name) or usual) != "none" and not rgba(value):
            raise NeedsBrowserError(value)
        return None if value == "none" else value

    width, opacity, fill_opacity = (
        _number(paint.get(name, "1")) for name in ("stroke-width", "stroke-opacity", "fill-opacity")
    )
    stroke = None
    if line := color("stroke", "none"):
        dashes = tuple(map(abs, _numbers(paint.get("stroke-dasharray", "").replace("none", ""))))
        join = chosen("stroke-linejoin", "miter", "round", "bevel")
        cap = chosen("stroke-linecap", "butt", "round", "square")
        stroke = Stroke(line, width, opacity, join, cap, dashes)
    return Shape(
        path, color("fill", "#000000"), stroke, fill_opacity, chosen("fill-rule", "nonzero", "evenodd") == "evenodd"
    )
