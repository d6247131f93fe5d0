"""What the cards of one document share, so that each symbol, gradient, image and font is embedded once."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from deckwright.files.workspace import Workspace
from deckwright.model.progress import Progress
from deckwright.model.source import Position
from deckwright.render.faces import colors
from deckwright.render.faces.pictures.folders import ImageFolder
from deckwright.render.faces.pictures.images import Picture, tinted
from deckwright.render.faces.pictures.reader import PictureReader
from deckwright.render.faces.pictures.symbols import is_credited, outlines
from deckwright.render.faces.text.fonts import FontFile, Style, built_in

_REFERENCE = re.compile(r"#(dw-[\w-]+)")


class Assets:
    """An id follows from what it stands for, so two faces that look alike have the same markup."""

    def __init__(self, workspace: Workspace, progress: Progress) -> None:
        self.workspace = workspace
        self.pictures = PictureReader(workspace, progress)
        self.folder = cache(self._folder)
        self.fonts: dict[FontFile, None] = {built_in(Style()): None}
        self.template_styles: dict[str, None] = {}
        # The CSS in designers' templates that only a browser can draw, each with its place.
        self.browser_css: dict[str, Position] = {}
        self._definitions: dict[str, str] = {}
        self._images: dict[str, Picture] = {}
        self._ids: dict[tuple[Picture, str, str | None], str] = {}

    def _folder(self, path: Path) -> ImageFolder:
        return ImageFolder(self.workspace, path)

    def symbol(self, name: str) -> str:
        if (id_ := f"dw-{name}") not in self._definitions:
            self._definitions[id_] = f'<symbol id="{id_}" viewBox="0 0 512 512"><path d="{outlines()[name]}"/></symbol>'
        return id_

    @property
    def owes_credit(self) -> bool:
        return any(is_credited(id_.removeprefix("dw-")) for id_ in self._definitions)

    def gradient(self, inner: str, outer: str, radial: bool) -> str:
        inner, outer = colors.as_hex(inner), colors.as_hex(outer)
        if (id_ := f"dw-{'r' if radial else 'l'}{inner[1:]}{outer[1:]}") not in self._definitions:
            tag, shape = ("radialGradient", 'r=".72"') if radial else ("linearGradient", 'x2="0" y2="1"')
            stops = f'<stop stop-color="{inner}"/><stop offset="1" stop-color="{outer}"/>'
            self._definitions[id_] = f'<{tag} id="{id_}" {shape}>{stops}</{tag}>'
        return id_

    def image(self, picture: Picture, crop: bool, color: str | None = None) -> str:
        """With `crop` it fills whatever box it is drawn in; otherwise all of it shows. `color` is for one in ink."""
        fit = "slice" if crop else "meet"
        if (key := (picture, fit, color)) not in self._ids:
            picture = tinted(picture, colors.as_hex(color)) if color else picture
            digest = hashlib.sha256(picture.data + repr((picture.size, picture.box)).encode()).hexdigest()
            self._images[self._ids.setdefault(key, f"dw-{fit}-{digest[:12]}")] = picture
        return self._ids[key]

    def pixels_in(self, markup: str) -> int:
        """An image counts each time that it is used, as it does in a PDF engine's memory."""
        used = _REFERENCE.findall(markup) if self._images else []
        return sum(self._images[id_].pixels for id_ in used if id_ in self._images)

    def definitions_for(self, markups: Iterable[str]) -> list[str]:
        used = {id_ for markup in markups for id_ in _REFERENCE.findall(markup)}
        images = [_image_definition(id_, picture) for id_, picture in self._images.items() if id_ in used]
        return [definition for id_, definition in self._definitions.items() if id_ in used] + images


def _image_definition(id_: str, picture: Picture) -> str:
    (width, height), box = picture.size, picture.box
    return (
        f'<symbol id="{id_}" viewBox="0 0 {width} {height}" preserveAspectRatio="xMidYMid {id_.split("-")[1]}">'
        f'<image x="{box.x}" y="{box.y}" width="{box.width}" height="{box.height}" href="{picture.data_url}"/></symbol>'
    )
