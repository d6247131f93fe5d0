"""Which image a card shows: the one that it names, the one in its row, or the one that is named after it."""

import hashlib
import re
from collections.abc import Callable
from itertools import product
from pathlib import Path

from deckwright.model.deck import Card
from deckwright.model.finding import Finding
from deckwright.model.names import field_key, quote
from deckwright.model.ruleset import Ruleset
from deckwright.model.source import Position
from deckwright.model.values import show
from deckwright.render.faces.framing import Art, Framer
from deckwright.render.faces.look import Look
from deckwright.render.faces.pictures.folders import NearbyImages, without_ending
from deckwright.render.faces.pictures.picture import ImageError
from deckwright.render.faces.pictures.reader import path_of
from deckwright.render.faces.supplies import Supplies

_BLANK = re.compile(r"\{([^{}]+)\}")


class ArtFinder:
    def __init__(self, look: Look, supplies: Supplies, ruleset: Ruleset, words: Callable[[Card, str], str]) -> None:
        """`words` gives a field of a card as it is printed."""
        self._words = words
        self._nearby = NearbyImages(supplies.workspace, Path(ruleset.file).parent if ruleset.file else None)
        self._look = look
        self._supplies = supplies
        self._workspace = supplies.workspace
        self.findings: list[Finding] = []
        self.folders_used: set[Path] = set()
        # Cards for which a folder of art has nothing.
        self.lacking: list[Card] = []

    def find(self, card: Card) -> Path | str | None:
        """The file of its image, or the symbol that it names in place of one. Raises ImageError."""
        written, at = card.fields.get("image"), card.places.get("image") or card.at
        workspace = self._workspace
        path = path_of(workspace, written, at) if written else None
        if path and workspace.is_file(path):
            return path
        if picture := card.at.source.picture_of(card.at):
            # A path through the workbook can be no real file's.
            path = Path(card.at.source.name, f"picture-{hashlib.sha256(picture).hexdigest()[:12]}")
            workspace.lay_over(path, picture)
            return path
        art = self._look.spec.art
        names = (
            _names_by_pattern(art.name, card, self._words) if art and art.name else [] if written else _own_names(card)
        )
        names += [without_ending(written)] if written else []
        for name, folder in product(names, self._supplies.art_folders(card)):
            if found := folder.find(name, card.sheet):
                self.folders_used.add(folder.path)
                return found
        if written and not Path(written).suffix and self._look.symbol(written):
            return str(written)
        return (self._nearby.find(written, at.source) or path) if written else None

    def of_card(self, card: Card, framer: Framer) -> tuple[Art | None, str | None]:
        """Its image or its symbol."""
        written, at = card.fields.get("image"), card.places.get("image") or card.at
        try:
            if not isinstance(path := self.find(card), Path):
                self.lacking += [card] if not path and self._supplies.art_folders(card) else []
                return None, path
            written = written or path.name
            image = framer.art(path)
        except ImageError as error:
            message = f"{card.name}: the image {quote(written or '')} {error}, so an emblem is printed."
            self.findings.append(card.finding("image", message, error.hint, at, "warning"))
            return None, None
        if flaw := framer.picture_of(image).flaw:
            message = f"{card.name}: the image {quote(written)} {flaw}, which is left out."
            self.findings.append(
                card.finding("image", message, "Save the SVG with its images embedded, in plain sRGB.", at, "warning")
            )
        return image, None

    def of_back(self, written: str, at: Position, framer: Framer) -> Art | None:
        try:
            path = path_of(self._workspace, written, at)
            is_lost = at.source.is_table and not self._workspace.is_file(path)
            return framer.art((self._nearby.find(written, at.source) or path) if is_lost else path, is_subject=False)
        except ImageError as error:
            message = f"The back: the image {quote(written)} {error}, so an emblem is printed."
            self.findings.append(Finding("image", message, error.hint, at, "warning"))
            return None


def _own_names(card: Card) -> list[str]:
    """What a card's art may be called, likeliest first."""
    return [name for name in (card.id, card.original_name, card.id and card.id + card.original_name) if name]


def _names_by_pattern(pattern: str, card: Card, words: Callable[[Card, str], str]) -> list[str]:
    parts = {
        name: card.original_name if name.lower() == "name" else words(card, name) or _unprinted(card, name)
        for name in _BLANK.findall(pattern)
    }
    return [without_ending(_BLANK.sub(lambda blank: parts[blank[1]], pattern))] if all(parts.values()) else []


def _unprinted(card: Card, name: str) -> str:
    """A column that is hidden or ignored may still say what the art is called."""
    values = (value for key, value in (card.fields | card.extras).items() if field_key(key) == field_key(name))
    return show(next(values, ""))
