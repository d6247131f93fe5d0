"""What a design starts from, and the folder's pictures that it can show."""

from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from deckwright.files.paths import relative_path
from deckwright.files.workspace import Workspace
from deckwright.model.deck import Deck
from deckwright.model.progress import UNWATCHED
from deckwright.render.drawing.svg import data_url
from deckwright.render.faces.pictures.picture import ImageError, Use
from deckwright.render.faces.pictures.reader import PictureReader
from deckwright.render.first_design import first_design
from deckwright.write.splicing.data import DataDocument

_THUMBNAIL = Use((8, 8))


@dataclass(frozen=True)
class Thumbnail:
    """`name` is the path from the design, and `url` a data address."""

    name: str
    url: str
    aspect: float


def thumbnails(paths: list[Path], home: Path) -> list[Thumbnail]:
    """Of those that can be read."""
    found = []
    with closing(PictureReader(Workspace(), UNWATCHED)) as reader:
        reader.read_ahead((path, _THUMBNAIL) for path in paths)
        for path in paths:
            with suppress(ImageError):
                picture = reader.read(path, _THUMBNAIL)
                width, height = picture.size
                found.append(Thumbnail(relative_path(path, home), data_url(picture.bitmap), width / height))
    return found


def first_values(deck: Deck, workspace: Workspace, path: Path, frame: Path | None, is_back: bool) -> dict[str, Any]:
    text, _ = first_design(deck, workspace, path, frame, is_back)
    return DataDocument(str(path), text.encode()).values
