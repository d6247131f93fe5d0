"""A designer's own template: the fonts and images that it asks for, and its markup made safe."""

from functools import cache

from deckwright.model.finding import Finding
from deckwright.model.source import Source
from deckwright.render.drawing.fonts import Font
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.face import OwnHtml
from deckwright.render.faces.framing import Art, Framer
from deckwright.render.faces.pictures.picture import ImageError
from deckwright.render.faces.pictures.reader import path_of
from deckwright.render.faces.shape import CardShape
from deckwright.render.faces.supplies import Supplies
from deckwright.render.faces.templating import css
from deckwright.render.faces.templating.sanitizer import Sanitizer
from deckwright.render.faces.text.fonts import Typeface


class OwnTemplate:
    def __init__(self, source: Source, assets: Assets, shape: CardShape, supplies: Supplies, framer: Framer) -> None:
        self._source = source
        self._assets = assets
        self._supplies = supplies
        self._framer = framer
        self._sanitizer = Sanitizer(source, assets, shape)
        self._files, self._families = css.fonts_in(source.text)
        self.typeface = cache(self._typeface)
        self.image = cache(self._image)
        self.place_of = cache(self._sanitizer.place_of)
        self.findings: list[Finding] = self._sanitizer.findings

    def html(self, markup: str) -> OwnHtml:
        return OwnHtml(self._sanitizer.clean(markup), self._sanitizer.scope)

    def _image(self, link: str) -> Art | None:
        try:
            return self._framer.art(self._sanitizer.path(link), is_subject=False)
        except ImageError as error:
            self._sanitizer.warn(link, error)
            return None

    def _typeface(self, wanted: str) -> Typeface | None:
        """For a kind of text, the family of a `@font-face`, or the path of a file."""
        families = self._families.get(wanted, [wanted.lower()])
        if links := next((self._files[family] for family in families if family in self._files), None):
            files = {style: self._font(link) for style, link in links.items()}
            regular = files.get("regular") or next(filter(None, files.values()), None)
            return (
                Typeface(regular, files.get("bold"), files.get("italic"), files.get("bold_italic")) if regular else None
            )
        if wanted in self._supplies.typefaces:
            return self._supplies.typefaces[wanted]
        return Typeface(file) if (file := self._font(wanted)) else None

    def _font(self, link: str) -> Font | None:
        at = self._sanitizer.place_of(link)
        try:
            return self._supplies.font(path_of(self._assets.workspace, link, at), at)
        except ImageError as error:
            self.findings.append(Finding("font", f"The font {link} {error}.", error.hint, at, "warning"))
            return None
