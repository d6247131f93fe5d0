"""The designer's files that one layout prints with: art, icons, fonts and glossaries."""

from pathlib import Path

from deckwright.load.glossary import Keyword, read_glossary
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.names import closest, quote
from deckwright.model.source import Position
from deckwright.render.drawing.fonts import Font
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.layout import Layout
from deckwright.render.faces.pictures.folders import (
    ART_FOLDERS,
    ICON_FOLDERS,
    ImageFolder,
    folders_called,
)
from deckwright.render.faces.pictures.picture import ImageError
from deckwright.render.faces.pictures.reader import read_file
from deckwright.render.faces.text import fonts
from deckwright.render.faces.text.fonts import STYLES, Typeface


class Supplies:
    """A file that cannot be used leaves a warning in `findings`, and the cards are printed without it."""

    def __init__(self, layout: Layout, deck: Deck, assets: Assets) -> None:
        self._layout = layout
        self.assets = assets
        self.workspace = assets.workspace
        self._language = deck.language
        self.findings: list[Finding] = []
        spec = layout.spec
        homes = list(
            dict.fromkeys(source.home or source.folder for source in {card.at.source for card in deck.copies()})
        )
        # Those that nobody named, but that lie beside the cards.
        self.found_art = (
            {} if spec.art and spec.art.folder else {home: self._beside(home, ART_FOLDERS) for home in homes}
        )
        self.found_icons = (
            [folder for home in sorted(homes) for folder in self._beside(home, ICON_FOLDERS)]
            if spec.icons is None
            else []
        )
        self._art = self._folder(spec.art.folder, "art", "folder") if spec.art and spec.art.folder else []
        named = (self._folder(written, "icons", index) for index, written in enumerate(spec.icons or ()))
        self.icons = [folder for folders in named for folder in folders] + self.found_icons
        self.typefaces = self._typefaces()

    def _warn(self, rule: str, message: str, hint: str | None, at: Position) -> None:
        self.findings.append(Finding(rule, message, hint, at, "warning"))

    def _beside(self, home: Path, names: tuple[str, ...]) -> list[ImageFolder]:
        return [self.assets.folder(path) for path in folders_called(self.workspace, home, names)]

    def _path(self, rule: str, written: str, *key: str | int) -> Path | None:
        try:
            return self._layout.path(self.workspace, written, *key)
        except DeckwrightError as error:
            self._warn(rule, error.findings[0].message, error.findings[0].hint, self._layout.at(*key))
            return None

    def _folder(self, written: str, *key: str | int) -> list[ImageFolder]:
        if not (path := self._path("image", written, *key)):
            return []
        if not (folder := self.assets.folder(path)).names():
            near = None if self.workspace.exists(path) else closest(path.name, self.workspace.names_in(path.parent))
            hint = f"Did you mean {near}?" if near else "Put SVG, PNG or JPEG files in it."
            self._warn("image", f"There is no folder {quote(written)} with images in it.", hint, self._layout.at(*key))
        return [folder]

    def art_folders(self, card: Card) -> list[ImageFolder]:
        return self._art or self.found_art.get(card.at.source.home or card.at.source.folder, [])

    def keywords(self) -> list[Keyword]:
        keywords: list[Keyword] = []
        for index, written in enumerate(self._layout.spec.glossary):
            at = self._layout.at("glossary", index).holding(written)
            read, findings = read_glossary(self.workspace, at, self._language)
            keywords += read
            self.findings += findings
        return keywords

    def _typefaces(self) -> dict[str, Typeface | None]:
        spec = self._layout.spec.font
        named = {key: getattr(spec, key) for key in ("title", "text", *STYLES) if spec and getattr(spec, key)}
        paths = {key: path for key, written in named.items() if (path := self._path("font", written, "font", key))}
        files = {key: self.font(path, self._layout.at("font", key)) for key, path in paths.items()}
        text = None
        if regular := files.get("text"):
            at = self._layout.at("font", "text")
            text = Typeface(
                regular, *(files.get(each) or self._style_beside(paths["text"], each, at) for each in STYLES)
            )
        return {"text": text, "label": text, "title": Typeface(title) if (title := files.get("title")) else text}

    def typeface(self, written: str, at: Position) -> Typeface | None:
        """The font that a line of a design names, with the styles beside it."""
        try:
            path = self.workspace.path_named(written, at)
        except DeckwrightError as error:
            self._warn("font", error.findings[0].message, error.findings[0].hint, at)
            return None
        regular = self.font(path, at)
        return Typeface(regular, *(self._style_beside(path, style, at) for style in STYLES)) if regular else None

    def _style_beside(self, regular: Path, style: str, at: Position) -> Font | None:
        names = (
            name for name in self.workspace.names_in(regular.parent) if fonts.is_style_of(name, regular.name, style)
        )
        name = next(names, None)
        return self.font(regular.with_name(name), at) if name else None

    def font(self, path: Path, at: Position) -> Font | None:
        try:
            return fonts.read_font(read_file(self.workspace, path))
        except (ImageError, OSError) as error:
            if not isinstance(error, ImageError):
                error = ImageError("cannot be read as a font", "Use a TTF, OTF, WOFF or WOFF2 file.")
            self._warn("font", f"The font {quote(path.name)} {error}, so the embedded one is used.", error.hint, at)
            return None
