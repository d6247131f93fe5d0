"""Puts a card's art into a window: which part of it shows, and how large."""

from pathlib import Path

from deckwright.model.print_spec import ArtSpec, LookSpec
from deckwright.render.drawing import paths
from deckwright.render.drawing.marks import Box, Group, Mark
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.pictures.picture import DPI, Picture, Use
from deckwright.render.faces.shape import CardShape

_CENTRE = (0.5, 0.5)
FOCUS = {"top": (0.5, 0.0), "center": _CENTRE, "bottom": (0.5, 1.0), "left": (0.0, 0.5), "right": (1.0, 0.5)}
# Heads are near the top of a picture.
_USUAL_FOCUS = (0.5, 0.15)
# In millimetres: an eighth of an inch, 36 pixels, and the metric one.
_USUAL_BLEEDS = (3.175, 3.048, 3)
# The faces whose art seldom takes more than this share of the card's height.
_FACES_WITH_A_WINDOW, _WINDOW_SHARE = ("general", "minimal"), 0.62


class Art(str):
    """An image that has been read. To a template it is a link, which also knows how it is best shown."""

    # All of it is to show, so it needs a ground: its own plain colour if it has one, else one that it stands out from.
    is_whole: bool
    ground: str | None
    is_light: bool


class Framer:
    """Lengths are in units of `scale` millimetres."""

    def __init__(self, assets: Assets, shape: CardShape, spec: LookSpec, scale: float) -> None:
        self._assets = assets
        self._shape = shape
        self._use = use_as_art(shape, spec)
        self._spec = spec.art or ArtSpec.model_construct()
        self._scale = scale
        self.focus = FOCUS.get(self._spec.focus or "", _USUAL_FOCUS)
        self._known: dict[str, tuple[Art, Path, Picture]] = {}

    def art(self, path: Path, is_subject: bool = True) -> Art:
        """Raises ImageError."""
        picture = self._assets.pictures.read(path, self._use if is_subject else Use(self._use.size))
        art, figure = Art(f"#{picture.defined_in(self._assets.svg)}"), picture.figure
        art.is_whole = self._spec.fit == "contain" or (self._spec.fit == "auto" and figure is not None)
        art.ground, art.is_light = (figure.ground, figure.is_light) if figure else (None, False)
        self._known[art] = art, path, picture
        return art

    def linked(self, link: str) -> Art | None:
        return self._known[link][0] if link in self._known else None

    def picture_of(self, image: Art) -> Picture:
        return self._known[image][2]

    def picture(self, image: Art, window: Box, fit: str | None = None) -> Mark | None:
        """Fills a window with an image, cropping it as needed. With `fit="auto"`, all of a figure shows."""
        if not fit and self._spec.fit != "contain" and not self._spec.focus:
            return self.centred(image, window)
        picture = self._for_window(image, window)
        if min(window[2:]) <= 0:
            return None
        if fit != "contain" and (fit == "cover" or not image.is_whole):
            return picture.covering(window, self.focus)
        part = picture.figure.box if picture.figure else Box(0, 0, *picture.size)
        shown = window.fitting(part.width, part.height)
        return Group((picture.placed(shown, part),), clip=paths.rectangle(*shown))

    def centred(self, image: Art, window: Box) -> Mark | None:
        """Fills a window with the middle of an image."""
        return self._for_window(image, window).covering(window, _CENTRE) if min(window[2:]) > 0 else None

    def _for_window(self, image: Art, window: Box) -> Picture:
        _, path, picture = self._known[image]
        width, height = (side / DPI * 25.4 + 0.1 for side in picture.size)
        low = self._use.window_height
        may_have_more = low and not picture.figure and width >= self._shape.width and height >= low
        if may_have_more and window.height * self._scale > height:
            return self._assets.pictures.read(path, self._use._replace(window_height=None))
        return picture

    def full_bleed(self, image: Art, centred: bool = False, focus: tuple[float, float] | None = None) -> Mark:
        """Covers the card, the same inside the cut with any bleed. Its edge is drawn on as far as is needed."""
        shape, (_, path, picture) = self._shape, self._known[image]
        reach = bleed_in(picture, shape)
        focus = _CENTRE if reach else focus or (_CENTRE if centred else self.focus)
        if shape.bleed > reach + 0.01 or reach or picture.has_round_corners:
            size = shape.width + 2 * reach, shape.height + 2 * reach
            use = Use(size, bleed=max(0, round(shape.bleed - reach, 3)), focus=focus)
            picture = self._assets.pictures.read(path, use)
        reach = max(reach, shape.overlap)
        outer = (-reach, -reach, shape.width + 2 * reach, shape.height + 2 * reach)
        return picture.covering(Box(*(length / self._scale for length in outer)), focus)


def use_as_art(shape: CardShape, spec: LookSpec) -> Use:
    """Any other face may cover the whole card with it."""
    window_height = round(shape.height * _WINDOW_SHARE) if spec.template in _FACES_WITH_A_WINDOW else None
    return Use((shape.width, shape.height), True, window_height=window_height)


def bleed_in(picture: Picture, shape: CardShape) -> float:
    """How much it has of its own, as an image has that was made on a print shop's template."""

    def misfit(bleed: float) -> float:
        return abs(picture.size[0] / picture.size[1] - (shape.width + 2 * bleed) / (shape.height + 2 * bleed))

    best = min((0, *_USUAL_BLEEDS, shape.bleed), key=lambda bleed: round(misfit(bleed), 4))
    return best if misfit(best) < 0.004 else 0
