"""What the cards of one document share, so that each symbol, gradient, image and font is embedded once."""

from pathlib import Path

from deckwright.render.fonts import Style
from deckwright.render.images import ImageError, read_picture
from deckwright.render.symbols import outlines


class Assets:
    def __init__(self) -> None:
        self.definitions: dict[str, str] = {}
        self.styles: set[Style] = {Style()}
        self.files: set[Path] = set()
        self._ids: dict[object, str] = {}
        self._failures: dict[Path, ImageError] = {}

    def _new_id(self, key: object) -> str:
        return self._ids.setdefault(key, f"a{len(self._ids)}")

    def symbol(self, name: str) -> str:
        if name not in self._ids:
            id_ = self._new_id(name)
            self.definitions[id_] = f'<symbol id="{id_}" viewBox="0 0 512 512"><path d="{outlines()[name]}"/></symbol>'
        return self._ids[name]

    def gradient(self, inner: str, outer: str, radial: bool) -> str:
        if (key := (inner, outer, radial)) not in self._ids:
            id_ = self._new_id(key)
            tag, shape = ("radialGradient", 'r=".72"') if radial else ("linearGradient", 'x2="0" y2="1"')
            stops = f'<stop stop-color="{inner}"/><stop offset="1" stop-color="{outer}"/>'
            self.definitions[id_] = f'<{tag} id="{id_}" {shape}>{stops}</{tag}>'
        return self._ids[key]

    def image(self, path: Path, width_mm: float, height_mm: float, crop: bool) -> str:
        """Raises ImageError. `crop` fills whatever box it is drawn in; otherwise all of it shows."""
        self.files.add(path)
        if path in self._failures:
            raise self._failures[path]
        if (key := (path.absolute(), crop)) not in self._ids:
            try:
                url, width, height = read_picture(path, width_mm, height_mm)
            except ImageError as error:
                self._failures[path] = error
                raise
            id_ = self._new_id(key)
            self.definitions[id_] = (
                f'<symbol id="{id_}" viewBox="0 0 {width} {height}" preserveAspectRatio="xMidYMid {"slice" if crop else "meet"}">'
                f'<image width="{width}" height="{height}" href="{url}"/></symbol>'
            )
        return self._ids[key]
