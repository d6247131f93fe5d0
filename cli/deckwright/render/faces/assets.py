"""What the cards of one document share, so that each symbol, gradient, image and font is embedded once."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

from deckwright.files.workspace import Workspace
from deckwright.render.faces import colors
from deckwright.render.faces.fonts import Style
from deckwright.render.faces.images import ImageError, Picture, read_file, read_picture
from deckwright.render.faces.symbols import outlines

_REFERENCE = re.compile(r"#(dw-[\w-]+)")


class Assets:
    """An id follows from what it stands for, so two faces that look alike have the same markup."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.styles: set[Style] = {Style()}
        self.template_styles: dict[str, None] = {}
        self._definitions: dict[str, str] = {}
        self._images: dict[tuple[Path, bool], str | ImageError] = {}

    def symbol(self, name: str) -> str:
        if (id_ := f"dw-{name}") not in self._definitions:
            self._definitions[id_] = f'<symbol id="{id_}" viewBox="0 0 512 512"><path d="{outlines()[name]}"/></symbol>'
        return id_

    def gradient(self, inner: str, outer: str, radial: bool) -> str:
        inner, outer = colors.as_hex(inner), colors.as_hex(outer)
        if (id_ := f"dw-{'r' if radial else 'l'}{inner[1:]}{outer[1:]}") not in self._definitions:
            tag, shape = ("radialGradient", 'r=".72"') if radial else ("linearGradient", 'x2="0" y2="1"')
            stops = f'<stop stop-color="{inner}"/><stop offset="1" stop-color="{outer}"/>'
            self._definitions[id_] = f'<{tag} id="{id_}" {shape}>{stops}</{tag}>'
        return id_

    def image(self, path: Path, width_mm: float, height_mm: float, crop: bool) -> str:
        """Raises ImageError. With `crop` it fills whatever box it is drawn in; otherwise all of it shows."""
        if (key := (path, crop)) not in self._images:
            try:
                self._images[key] = self._define(
                    read_picture(read_file(self.workspace, path), width_mm, height_mm), crop
                )
            except ImageError as error:
                self._images[key] = error
        if isinstance(result := self._images[key], ImageError):
            raise result
        return result

    def _define(self, picture: Picture, crop: bool) -> str:
        url, width, height = picture
        fit = "slice" if crop else "meet"
        id_ = f"dw-{fit}-{hashlib.sha256(url.encode()).hexdigest()[:12]}"
        self._definitions[id_] = (
            f'<symbol id="{id_}" viewBox="0 0 {width} {height}" preserveAspectRatio="xMidYMid {fit}">'
            f'<image width="{width}" height="{height}" href="{url}"/></symbol>'
        )
        return id_

    def definitions_for(self, markups: Iterable[str]) -> list[str]:
        used = {id_ for markup in markups for id_ in _REFERENCE.findall(markup)}
        return [definition for id_, definition in self._definitions.items() if id_ in used]
