"""A design to start from, with a box for each of a game's fields: on shapes of its own, or in a painted frame."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.checks.scope import Scope
from deckwright.files.paths import relative_path
from deckwright.files.workspace import Workspace
from deckwright.load.yaml.flow import flow
from deckwright.model.deck import Deck
from deckwright.model.design_spec import CONTAINERS
from deckwright.model.finding import DeckwrightError, usage_error
from deckwright.model.names import counted
from deckwright.model.progress import UNWATCHED
from deckwright.render.drawing.marks import Box
from deckwright.render.faces import colors
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.designs.panels import Panel, panels_in
from deckwright.render.faces.designs.reader import design_of
from deckwright.render.faces.framing import bleed_in
from deckwright.render.faces.layout import Layout, layouts_of
from deckwright.render.faces.painter import Painter
from deckwright.render.faces.pictures.picture import ImageError, Picture, Use
from deckwright.render.faces.shape import SIZES, CardShape

_SAMPLE, _NEAR_THE_CUT_MM = 300, 2.5
# Between the shapes of a frame and a card, as a share of either.
_SAME_SHAPE = 0.012
_Box = dict[str, Any]
_RULES = "{rest}[\n*{flavor}*]"
_MARGIN = 3.5
_MOST_STATS, _LETTERS_IN_A_CIRCLE, _MOST_LETTERS_TO_CENTRE = 5, 3, 200
# Of rules text at 8 pt, with the room that lines leave.
_SQUARE_MM_PER_LETTER, _LETTERS_LOST_AT_A_BREAK = 5.6, 25
_GUIDE = """\
# Boxes go from back to front. `at` is x, y, width and height, in mm from the top left of the cut.
# {name} is a card's name, and so for any field. {rest} is all that no other box shows.
format: 1
"""


class _ShownStat(NamedTuple):
    name: str
    has_symbol: bool


class _ShownFields(NamedTuple):
    """What the cards have to show."""

    stats: Sequence[_ShownStat] = ()
    has_cost: bool = True
    has_subtitle: bool = True
    # In letters, leaving out the few longest.
    long_text: int = 150
    # Many are pips or words, which a circle has no room for.
    has_long_costs: bool = False


def first_design(
    deck: Deck, workspace: Workspace, path: Path, frame: Path | None, is_back: bool, keeps_size: bool = False
) -> tuple[str, list[str]]:
    """Its text, and notes on it. The card takes the frame's size, unless the game names one or `keeps_size`."""
    layout, assets = layouts_of(deck.ruleset)[-1], Assets(workspace, UNWATCHED)
    shape, panels, notes = layout.shape(0, _drawn_for(workspace, layout)), list[Panel](), []
    with closing(assets.pictures):
        fields = _fields(deck, Painter(Scope(deck), layout, assets))
        try:
            picture = assets.pictures.read(frame, Use((shape.width, shape.height))) if frame else None
        except ImageError as error:
            raise usage_error(f"The frame {frame} {error}.", error.hint) from None
    if picture:
        shape, panels = _fitted(picture, [shape] if layout.spec.size or keeps_size else _cards_for(picture))
    if picture and not is_back:
        windows = sum(not panel.color for panel in panels)
        notes.append(f"The frame has {counted(windows, 'window')} and {counted(len(panels) - windows, 'plain panel')}.")
    return _as_yaml(shape, fields, relative_path(frame, path.parent) if frame else None, panels, is_back), notes


def _drawn_for(workspace: Workspace, layout: Layout) -> CardShape | None:
    """The size of the game's design so far, which may be the very one that is broken or yet to be written."""
    with suppress(DeckwrightError):
        return design.shape if (design := design_of(workspace, layout)) else None
    return None


def _fields(deck: Deck, painter: Painter) -> _ShownFields:
    look, cards = painter.look, list(deck.copies())
    stats = [_ShownStat(name, look.has_symbol(name)) for name in look.stats]
    if not (words := [painter.words_of(card) for card in cards[:: len(cards) // _SAMPLE + 1]]):
        return _ShownFields(stats, has_subtitle=bool(look.subtitle))
    texts = (f"{each.rules_text()}\n{each.words('flavor')}".strip() for each in words)
    lengths = sorted(len(text) + _LETTERS_LOST_AT_A_BREAK * text.count("\n") for text in texts)
    return _ShownFields(
        [stat for stat in stats if any(each.filled([stat.name]) for each in words)],
        any(each.cost_text() for each in words),
        any(each.worded(look.subtitle) for each in words) or len({card.sheet for card in cards}) > 1,
        lengths[int(0.95 * len(lengths))],
        sum(len(each.cost_text()) > _LETTERS_IN_A_CIRCLE for each in words) > 0.05 * len(words),
    )


def _cards_for(picture: Picture) -> Iterator[CardShape]:
    """Likeliest first: a usual size of the frame's shape, then one with bleed, and last its own shape."""
    across, down = picture.size
    usual = [CardShape(*(sides[::-1] if across > down else sides)) for sides in SIZES.values()]
    yield from (each for each in usual if abs(each.width / each.height * down / across - 1) < _SAME_SHAPE)
    yield from (each for each in usual if bleed_in(picture, each))
    scale = min(SIZES["standard"]) / min(across, down)
    yield CardShape(min(300, round(across * scale, 1)), min(300, round(down * scale, 1)))


def _fitted(picture: Picture, shapes: Iterable[CardShape]) -> tuple[CardShape, list[Panel]]:
    """A frame has no bleed if cutting that off would come close to its panels."""
    for shape in shapes:
        panels = panels_in(picture, shape, bleed := bleed_in(picture, shape))
        if not bleed or all(min(panel.box[:2]) > _NEAR_THE_CUT_MM for panel in panels):
            break
    return shape, panels


def _as_yaml(shape: CardShape, fields: _ShownFields, frame: str | None, panels: list[Panel], is_back: bool) -> str:
    if is_back:
        boxes = list(_back(shape, frame))
    else:
        boxes = list(_in_a_frame(shape, fields, frame, panels) if frame else _on_shapes(shape, fields))
    named = (name for name, sides in SIZES.items() if sides == (shape.width, shape.height))
    size = next(named, f"{shape.width:g}x{shape.height:g}")
    return f"{_GUIDE}size: {size}\nboxes:\n" + "".join(_lines(boxes, "  "))


def _lines(boxes: list[_Box], indent: str) -> Iterator[str]:
    for box in boxes:
        kind = next((kind for kind in CONTAINERS if kind in box), None)
        if not kind:
            yield f"{indent}- {flow(box)}\n"
            continue
        keys = [f"{key}: {flow(value)}" for key, value in box.items() if key != kind]
        yield f"{indent}- " + f"\n{indent}  ".join([*keys, f"{kind}:\n"])
        yield from _lines(box[kind], indent + "    ")


def _at(*lengths: float) -> list[float]:
    return [int(near) if (near := round(length, 1)) == int(near) else near for length in lengths]


def _inside(box: Box, across: float, down: float) -> list[float]:
    return _at(box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down)


def _art(window: Box, **keys: Any) -> Iterator[_Box]:
    padding = round(min(window[2:]) / 8)
    yield {"shape": "rectangle", "at": _at(*window), "fill": "{color:pale}", "fill_to": "{color:light}", **keys}
    yield {"icon": "{illustration}", "at": _at(*window), "padding": padding, "color": "{color:deep}"}
    yield {"image": "{image}", "at": _at(*window), **keys}


def _cost(room: Box) -> _Box:
    shape: _Box = {"shape": "circle"} if room.width == room.height else {"shape": "rectangle", "radius": 2}
    look = {"fill": "{color:deep}", "outline": "white", "outline_width": 0.5, "shadow": "black"}
    number = {"text": "{cost}", "points": 15, "min_points": 5, "bold": True, "color": "white", "padding": 0.6}
    return {"name": "cost", "at": _at(*room), "group": [shape | look, number]}


def _stat(stat: _ShownStat) -> str:
    return f"{{{stat.name}:{'icon' if stat.has_symbol else 'label'}}} {{{stat.name}}}"


def _stat_row(stats: Sequence[_ShownStat], room: Box) -> _Box:
    size = _at(min(17, (room.width + 1.5) / len(stats) - 1.5), room.height)
    look = {"size": size, "bold": True, "color": "{color:deep}", "fill": "white", "radius": 2, "padding": 0.5}
    row = [{"text": _stat(stat), "points": 14 if stat.has_symbol else 9, **look} for stat in stats]
    return {"name": "stats", "at": _at(*room), "gap": 1.5, "row": row}


def _on_shapes(shape: CardShape, fields: _ShownFields) -> Iterator[_Box]:
    stats, width = fields.stats[: min(_MOST_STATS, int(shape.width / 13))], shape.width - 2 * _MARGIN
    top, foot, bar = _MARGIN + 10.5, shape.height - _MARGIN - 9.5 * bool(stats), 6 * fields.has_subtitle
    if shape.width > 1.15 * shape.height:
        window = Box(_MARGIN, top, 0.42 * width, foot - top)
        panel = Box(_MARGIN + window.width + 1.5, top, width - window.width - 1.5, foot - top)
    else:
        wanted = 4 + fields.long_text * _SQUARE_MM_PER_LETTER / (width - 4) + bar
        height = min(max(wanted, 0.36 * (foot - top)), 0.7 * (foot - top))
        window, panel = Box(_MARGIN, top, width, foot - top - height - 1.5), Box(_MARGIN, foot - height, width, height)
    badge = Box(_MARGIN - 0.5, _MARGIN - 0.5, 10, 10)
    cost = Box(_MARGIN, _MARGIN, min(0.3 * width, 18), 9) if fields.has_long_costs else badge
    start = cost.x + cost.width + 1.5 if fields.has_cost else _MARGIN
    title = Box(start, _MARGIN, shape.width - _MARGIN - start, 9)
    yield {"shape": "rectangle", "at": "card", "fill": "{color}", "fill_to": "{color:dark}"}
    yield from _art(window, radius=2)
    yield {"shape": "rectangle", "at": _at(*title), "fill": "white", "radius": 2}
    yield {"text": "{name}", "at": _inside(title, 2, 0), "points": 13, "bold": True, "color": "{color:deep}"}
    yield {"shape": "rectangle", "at": _at(*panel), "fill": "white", "radius": 2}
    if bar:
        line = [
            {"icon": "{emblem}", "color": "white"},
            {"text": "{subtitle}", "points": 8, "bold": True, "color": "white"},
        ]
        look = {"fill": "{color:deep}", "radius": 2, "padding": 0.9, "gap": 1}
        yield {"name": "type line", "at": _at(*panel[:3], bar), **look, "row": line}
    yield {
        "text": _RULES,
        "at": _inside(panel._replace(y=panel.y + bar, height=panel.height - bar), 2, 1),
        "name": "rules",
        **({"align": "left"} if fields.long_text > _MOST_LETTERS_TO_CENTRE else {}),
    }
    yield from [_cost(cost)] * fields.has_cost
    yield from [_stat_row(stats, Box(_MARGIN, foot + 1.5, width, 8))] if stats else []


def _in_a_frame(shape: CardShape, fields: _ShownFields, frame: str, panels: list[Panel]) -> Iterator[_Box]:
    """What the frame has no panel for is put on a veil."""
    left = list(panels)

    def take(fits: Iterator[Panel]) -> Panel | None:
        if panel := next(fits, None):
            left.remove(panel)
        return panel

    def words(text: str, panel: Panel | None, otherwise: Box, **keys: Any) -> _Box:
        if not panel:
            return {"text": text, "at": _at(*otherwise), "fill": "#ffffffd9", "radius": 1.5, "padding": 1, **keys}
        color = {"color": "white"} if colors.readable_on(panel.color or "white") == colors.WHITE else {}
        return {"text": text, "at": _inside(panel.box, 0.6, 0.4 * (panel.box.height > 8)), **keys, **color}

    width, height = shape.width, shape.height
    window = take(each for each in left if not each.color)
    left = [each for each in left if each.color]
    is_large = [each for each in left if min(each.box[2:]) >= 20]
    painted = None if window else take(iter(is_large[:1] if len(left) > 1 and is_large else []))
    wide = sorted((each for each in left if each.box.width >= 0.4 * width), key=lambda each: each.box.y)
    # The only panel in the lower part is for the text, whose veil would cover it otherwise.
    title = take(each for each in wide[:1] if each.box.height < 15 and (wide[1:] or each.box.y < height / 2))
    rules = take(each for each in left if each in wide)
    left.sort(key=lambda each: (round(each.box.y), each.box.x))
    small = [each for each in left if max(each.box[2:]) < min(16, 1.8 * min(each.box[2:]))]
    # Panels that are just as many as the stats were made for those.
    cost = take(iter(small[: fields.has_cost and len(small) != len(fields.stats)]))
    stats = [(stat, take(each for each in small if each in left)) for stat in fields.stats]
    line = take(each for each in left if each.box.width >= 15) if fields.has_subtitle else None

    yield from _art(window.box) if window else []
    yield {"image": frame, "at": "card"}
    if not window:
        above = rules.box.y if rules and rules.box.y > 0.4 * height else 0.56 * height
        room = _inside(painted.box, 0.5, 0.5) if painted else _at(7, 17, width - 14, above - 19)
        ground = painted.color if painted else None
        ink = "white" if ground and colors.readable_on(ground) == colors.WHITE else "{color:deep}"
        yield {"icon": "{illustration}", "at": room, "padding": 3, "color": ink}
        yield {"image": "{image}", "at": room, "radius": 1.5}
    yield words("{name}", title, Box(15, 5, width - 30, 9), points=12, bold=True)
    yield from [words("{subtitle}", line, line.box, points=8)] if line else []
    yield words(_RULES, rules, Box(6, 0.6 * height, width - 12, 0.4 * height - 6), name="rules")
    yield from [words("{cost}", cost, cost.box, points=14, bold=True)] if cost else []
    yield from [_cost(Box(3.5, 4.5, 10, 10))] * (fields.has_cost and not cost)
    yield from (words(_stat(stat), panel, panel.box, points=12, bold=True) for stat, panel in stats if panel)


def _back(shape: CardShape, frame: str | None) -> Iterator[_Box]:
    if frame:
        yield {"image": frame, "at": "card"}
        return
    width, height = shape.width, shape.height
    side, card = 0.45 * min(width, height), Box(0, 0, width, height)
    yield {"shape": "rectangle", "at": "card", "fill": "{color}", "fill_to": "{color:dark}"}
    yield {"shape": "rectangle", "at": _inside(card, 4, 4), "radius": 3, "outline": "{color:light}"}
    emblem = _at((width - side) / 2, 0.42 * height - side / 2, side, side)
    yield {"icon": "{emblem}", "at": emblem, "color": "{color:on}", "shadow": "black"}
    caption = _at(7, 0.42 * height + side / 2 + 2, width - 14, 12)
    yield {"text": "{caption}", "at": caption, "points": 16, "bold": True, "caps": True, "color": "{color:on}"}
