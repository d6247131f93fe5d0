"""Puts a card's art into a window: which part of it shows, and how large."""

from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from deckwright.model.print_spec import ArtSpec
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.pictures.images import Picture
from deckwright.render.faces.pictures.reader import Use
from deckwright.render.faces.shape import CardShape, n

_FOCUS = {"top": (0.5, 0.0), "center": (0.5, 0.5), "bottom": (0.5, 1.0), "left": (0.0, 0.5), "right": (1.0, 0.5)}
# Heads are near the top of a picture.
_USUAL_FOCUS = (0.5, 0.15)


class Art(str):
    """A template's `image`: a link to it, which also knows how it is best shown."""

    # All of it is to show, so it needs a ground: its own plain colour if it has one, else one that it stands out from.
    is_whole: bool
    ground: str | None
    is_light: bool


class Framer:
    def __init__(self, assets: Assets, shape: CardShape, spec: ArtSpec | None) -> None:
        self._assets = assets
        self._shape = shape
        self._spec = spec or ArtSpec.model_construct()
        self._focus = _FOCUS.get(self._spec.focus or "", _USUAL_FOCUS)
        self._known: dict[str, tuple[Path, Picture]] = {}

    def helpers(self) -> dict[str, Any]:
        return {"picture": self.picture, "full_bleed": self.full_bleed}

    def art(self, path: Path, is_subject: bool = True) -> Art:
        """Raises ImageError."""
        picture = self._assets.pictures.read(path, use_as_art(self._shape, is_subject))
        art, figure = Art(f"#{self._assets.image(picture, crop=True)}"), picture.figure
        art.is_whole = self._spec.fit == "contain" or (self._spec.fit == "auto" and figure is not None)
        art.ground, art.is_light = (figure.ground, figure.is_light) if figure else (None, False)
        self._known[art] = path, picture
        return art

    def picture(self, image: object, x: float, y: float, w: float, h: float, fit: str | None = None) -> Markup:
        """Fills a box with an image, cropping it as needed. With `fit="auto"`, all of a figure shows."""
        box = f'x="{n(x)}" y="{n(y)}" width="{n(w)}" height="{n(h)}"'
        is_plain = not fit and self._spec.fit != "contain" and not self._spec.focus
        if not isinstance(image, Art) or is_plain or min(w, h) <= 0:
            return Markup(f'<use href="{escape(image)}" {box}/>') if image else Markup()
        _, picture = self._known[image]
        width, height = picture.size
        view: tuple[float, ...]
        if fit == "contain" or (image.is_whole and fit != "cover"):
            view = picture.figure.box if picture.figure else (0, 0, width, height)
            scale = min(w / view[2], h / view[3])
            shown = (w - view[2] * scale) / 2, (h - view[3] * scale) / 2, view[2] * scale, view[3] * scale
            box = f'x="{n(x + shown[0])}" y="{n(y + shown[1])}" width="{n(shown[2])}" height="{n(shown[3])}"'
        else:
            scale = max(w / width, h / height)
            view = (width - w / scale) * self._focus[0], (height - h / scale) * self._focus[1], w / scale, h / scale
        whole = f'<use href="{image}" width="{width}" height="{height}"/>'
        return Markup(f'<svg {box} viewBox="{" ".join(map(n, view))}" preserveAspectRatio="none">{whole}</svg>')

    def full_bleed(self, image: object, centred: bool = False) -> Markup:
        """Covers the card. The image ends at the cut, and its edge is drawn on into the bleed."""
        shape = self._shape
        reach = shape.overlap / shape.scale
        box = -reach, -reach, shape.design_width + 2 * reach, shape.design_height + 2 * reach
        if not isinstance(image, Art):
            return self.picture(image, *box)
        path, picture = self._known[image]
        if not shape.bleed or _has_its_own_bleed(picture, shape):
            return self.picture(image, *box, None if centred else "cover")
        use = Use((shape.width, shape.height), bleed=shape.bleed, focus=_FOCUS["center"] if centred else self._focus)
        return self.picture(f"#{self._assets.image(self._assets.pictures.read(path, use), crop=True)}", *box)


def use_as_art(shape: CardShape, is_subject: bool = True) -> Use:
    """A template may cover the whole card with it."""
    return Use(shape.outer, is_subject)


def _has_its_own_bleed(picture: Picture, shape: CardShape) -> bool:
    """As an image has that was made on a print shop's template."""
    ratio = picture.size[0] / picture.size[1]
    outer, inner = shape.outer[0] / shape.outer[1], shape.width / shape.height
    return abs(ratio - outer) < min(0.004, abs(ratio - inner))
