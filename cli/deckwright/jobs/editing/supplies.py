"""The folder's pictures and fonts: listing them, showing them small, and adding one that is dropped in."""

from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from deckwright.files.paths import is_within, relative_path
from deckwright.files.saving import Destination
from deckwright.files.workspace import Workspace
from deckwright.jobs.result import Result
from deckwright.model.finding import usage_error
from deckwright.model.names import file_stem, quote
from deckwright.model.progress import UNWATCHED
from deckwright.render.drawing.svg import data_url
from deckwright.render.faces.discovery import FONT_ENDINGS as FONT_ENDINGS
from deckwright.render.faces.pictures.folders import ENDINGS as ENDINGS
from deckwright.render.faces.pictures.folders import ImageFolder
from deckwright.render.faces.pictures.picture import ImageError, Use
from deckwright.render.faces.pictures.reader import PictureReader, read_file
from deckwright.render.faces.text.fonts import read_font

_THUMBNAIL = Use((8, 8))
_TRIAL_MILLIMETRES = (20, 20)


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


def upload(folder: Path, into: Path, name: str, data: bytes, is_font: bool) -> Result[Path]:
    """A copy in `into`, which must be within `folder`. It can be used, and replaces and hides nothing."""
    given = PureWindowsPath(name)
    path, subject = into / f"{file_stem(given.stem)}{given.suffix.lower()}", quote(given.name)
    hint = "Use a TTF, OTF, WOFF or WOFF2 file." if is_font else "Use a PNG, JPEG, SVG, WebP, GIF, BMP or TIFF file."
    if path.suffix not in (FONT_ENDINGS if is_font else ENDINGS):
        raise usage_error(f"{subject} is no {'font' if is_font else 'picture'}.", hint)
    if not is_within(into, folder):
        raise usage_error(
            f"{into.name} is outside the game's folder, so nothing is put there.", "Choose another folder."
        )
    disk, workspace = Workspace(), Workspace({path: data})
    if other := path if disk.exists(path) else None if is_font else ImageFolder(disk, into).find(path.stem):
        if disk.start_of(other, len(data) + 1) == data:
            return Result(other)
        message = f"There is a file {relative_path(other, folder)} already, and nothing is replaced."
        raise usage_error(message, "Give the new one another name, or first take the old one out of the folder.")
    try:
        if is_font:
            read_font(read_file(workspace, path))
        else:
            with closing(PictureReader(workspace, UNWATCHED)) as reader:
                reader.read(path, Use(_TRIAL_MILLIMETRES))
    except ImageError as error:
        raise usage_error(f"{subject} {error}.", error.hint) from None
    except OSError:
        raise usage_error(f"{subject} cannot be read as a font.", hint) from None
    return Result(path, {Destination(path): data})


def files_in(folders: Iterable[Path], endings: tuple[str, ...]) -> list[Path]:
    names = ((folder, name) for folder in sorted(folders) for name in Workspace().names_in(folder))
    return [
        folder / name
        for folder, name in names
        if name.lower().endswith(endings) and name.isprintable() and name[0] != "."
    ]
