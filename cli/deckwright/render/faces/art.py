"""Which image a card shows: the one that it names, or the one that is named after it."""

from collections.abc import Callable
from pathlib import Path

from deckwright.model.deck import Card
from deckwright.model.finding import Finding
from deckwright.model.names import quote
from deckwright.model.source import Position
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.framing import Art, Framer
from deckwright.render.faces.look import Look
from deckwright.render.faces.pictures.folders import without_ending
from deckwright.render.faces.pictures.images import ImageError
from deckwright.render.faces.pictures.reader import path_of
from deckwright.render.faces.supplies import Supplies, art_names


class ArtFinder:
    def __init__(self, look: Look, supplies: Supplies, assets: Assets) -> None:
        self._look = look
        self._supplies = supplies
        self._assets = assets
        self.findings: list[Finding] = []
        self.folders_used: set[Path] = set()
        # Cards for which a folder of art has nothing.
        self.lacking: list[Card] = []

    def find(self, card: Card, words: Callable[[str], str]) -> Path | str | None:
        """The file of its image, or the symbol that it names in place of one. Raises ImageError."""
        written, art = card.fields.get("image"), self._look.spec.art
        names = art_names(art.name, card, words) if art and art.name else []
        names += [without_ending(written)] if written else [] if art and art.name else art_names(None, card, words)
        path = path_of(self._assets.workspace, written, card.places.get("image") or card.at) if written else None
        if not (path and self._assets.workspace.is_file(path)) and (found := self._supplies.find_art(card, names)):
            self.folders_used.add(found[0].path)
            return found[1]
        return str(written) if written and not Path(written).suffix and self._look.symbol(written) else path

    def of_card(self, card: Card, words: Callable[[str], str], framer: Framer) -> tuple[Art | None, str | None]:
        """Its image or its symbol."""
        written, at = card.fields.get("image"), card.places.get("image") or card.at
        try:
            if not isinstance(path := self.find(card, words), Path):
                self.lacking += [card] if not path and self._supplies.art_folders(card) else []
                return None, path
            written = written or path.name
            image = framer.art(path)
        except ImageError as error:
            message = f"{card.name}: the image {quote(written or '')} {error}, so an emblem is printed."
            self.findings.append(card.finding("image", message, error.hint, at, "warning"))
            return None, None
        if flaw := self._assets.pictures.flaws.get(path):
            message = f"{card.name}: the image {quote(written)} {flaw}, which is left out."
            self.findings.append(card.finding("image", message, "Embed it in the SVG file.", at, "warning"))
        return image, None

    def of_back(self, written: str, at: Position, framer: Framer) -> Art | None:
        try:
            return framer.art(path_of(self._assets.workspace, written, at), is_subject=False)
        except ImageError as error:
            message = f"The back: the image {quote(written)} {error}, so an emblem is printed."
            self.findings.append(Finding("image", message, error.hint, at, "warning"))
            return None
