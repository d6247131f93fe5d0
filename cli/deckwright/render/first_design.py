"""Looks at a game's cards, and at its frame if it has one, for the design that it is to start from."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from deckwright.checks.scope import Scope
from deckwright.files.paths import relative_path
from deckwright.files.workspace import Workspace
from deckwright.model.deck import Deck
from deckwright.model.finding import DeckwrightError, usage_error
from deckwright.model.names import counted
from deckwright.model.progress import UNWATCHED
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.designs.panels import Panel, panels_in
from deckwright.render.faces.designs.reader import design_of
from deckwright.render.faces.designs.starter import Fields, Stat, starter
from deckwright.render.faces.framing import bleed_in
from deckwright.render.faces.layout import Layout, layouts_of
from deckwright.render.faces.painter import Painter
from deckwright.render.faces.pictures.picture import ImageError, Picture, Use
from deckwright.render.faces.shape import SIZES, CardShape

_SAMPLE, _NEAR_THE_CUT_MM = 300, 2.5
# Between the shapes of a frame and a card, as a share of either.
_SAME_SHAPE = 0.012


def first_design(
    deck: Deck, workspace: Workspace, path: Path, frame: Path | None, is_back: bool, keeps_size: bool = False
) -> tuple[str, list[str]]:
    """Its text, and notes on it. The card takes the frame's size, unless the game names one or `keeps_size`."""
    layout, assets = layouts_of(deck.ruleset)[-1], Assets(workspace, UNWATCHED)
    shape, panels, notes = layout.shape(0, _drawn_for(workspace, layout)), list[Panel](), []
    with closing(assets.pictures):
        fields = _fields(deck, Painter(Scope(deck), layout, assets, False))
        try:
            picture = assets.pictures.read(frame, Use((shape.width, shape.height))) if frame else None
        except ImageError as error:
            raise usage_error(f"The frame {frame} {error}.", error.hint) from None
    if picture:
        shape, panels = _fitted(picture, [shape] if layout.spec.size or keeps_size else _cards_for(picture))
    if picture and not is_back:
        windows = sum(not panel.color for panel in panels)
        notes.append(f"The frame has {counted(windows, 'window')} and {counted(len(panels) - windows, 'plain panel')}.")
    return starter(shape, fields, relative_path(frame, path.parent) if frame else None, panels, is_back), notes


def _drawn_for(workspace: Workspace, layout: Layout) -> CardShape | None:
    """The size of the game's design so far, which may be the very one that is broken or yet to be written."""
    with suppress(DeckwrightError):
        return design.shape if (design := design_of(workspace, layout)) else None
    return None


def _fields(deck: Deck, painter: Painter) -> Fields:
    look, cards = painter.look, list(deck.copies())
    stats = [Stat(name, look.symbol(name) is not None) for name in look.stats]
    if not (words := [painter.words_of(card) for card in cards[:: len(cards) // _SAMPLE + 1]]):
        return Fields(stats, has_subtitle=bool(look.subtitle))
    lengths = sorted(len(each.rules_text()) + len(each.words("flavor")) for each in words)
    return Fields(
        [stat for stat in stats if any(each.filled([stat.name]) for each in words)],
        any(each.cost_text() for each in words),
        any(each.worded(look.subtitle) for each in words) or len({card.sheet for card in cards}) > 1,
        lengths[int(0.95 * len(lengths))],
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
