"""The folder of PNG files that a print shop takes."""

import csv
import io
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from deckwright.files.own_output import START_BYTES
from deckwright.files.paths import real_path
from deckwright.files.saving import Content
from deckwright.model.names import file_stem, name_key
from deckwright.render.exports.job import ExportJob
from deckwright.render.exports.rasteriser import Rasteriser
from deckwright.render.faces.face import Face
from deckwright.write.tables import csv_bytes

STALE_FOLDER = "no-longer-used"
COPIES_FILE = "copies-to-order.csv"


class FileNames:
    """Names that are safe on any system, and distinct even where letter case is not."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._tries: Counter[str] = Counter()

    def new(self, text: str) -> str:
        name = stem = file_stem(text)
        while name in self._taken:
            self._tries[stem] += 1
            name = f"{stem}-{self._tries[stem] + 1}"
        self._taken.add(name)
        return name


def png_files(job: ExportJob) -> dict[str, Content]:
    """One image for each different front and back, and a list of the copies if there is more to know."""
    names = FileNames(job.all_copies)
    backs = {stack.back.drawing: (stack.back, stack.back_name) for stack in job.stacks if stack.back}
    back_files = {drawing: f"{names.new(f'back {words}')}.png" for drawing, (_, words) in backs.items()}
    faces, rows, copies = dict[str, Face](), dict[str, list[object]](), Counter[str]()
    first_files: dict[tuple[Face, str], str] = {}
    for stack in job.stacks:
        back_file = back_files[stack.back.drawing] if stack.back else ""
        file = first_files.setdefault((stack.front, back_file), f"{stack.front_file}.png")
        faces[file] = stack.front
        copies[file] += stack.count
        rows[file] = [file, stack.front.name, copies[file], back_file]
    faces |= {back_files[drawing]: back for drawing, (back, _) in backs.items()}
    rasteriser = Rasteriser(job)
    files = rasteriser.files(faces)
    if not job.request.is_partial:
        job.stale.update(_stale(job, rasteriser, files))
    listed = job.assets.workspace.earlier_output(job.request.output / COPIES_FILE)
    if listed and job.request.is_partial:
        rows = _whole_order(listed, rows, job)
    if listed or len(backs) > 1 or max(copies.values()) > 1:
        files[COPIES_FILE] = csv_bytes([["file", "name", "copies", "back"], *rows.values()])
    return files


def _stale(job: ExportJob, rasteriser: Rasteriser, current: Collection[str]) -> Iterator[tuple[str, bytes]]:
    workspace, folder = job.assets.workspace, job.request.output
    # A system may keep a name in another case, or with its accents apart.
    kept, read = set(map(name_key, current)), {real_path(path) for path in workspace.inputs}
    for name in workspace.names_in(folder):
        is_spare = name.endswith(".png") and name_key(name) not in kept and real_path(folder / name) not in read
        if (
            is_spare
            and (data := workspace.earlier_output(folder / name))
            and rasteriser.is_of_these_cards(data[:START_BYTES])
        ):
            yield name, data


def _whole_order(listed: bytes, reprinted: dict[str, list[object]], job: ExportJob) -> dict[str, list[object]]:
    """The folder still holds the other cards, so its list keeps them."""
    _, *earlier = csv.reader(io.StringIO(listed.decode("utf-8-sig", "replace")))
    rows: dict[str, list[object]] = {
        row[0]: [row[0], row[1].removeprefix("'"), *row[2:4]] for row in earlier if len(row) > 3
    }
    for file, row in reprinted.items():
        rows[file] = [*row[:3], row[3] or rows.get(file, row)[3]]
    for file, row in rows.items():
        row[2] = job.all_copies.get(file.removesuffix(".png"), 0 if job.request.changed_since else row[2])
    return {file: row for file, row in rows.items() if row[2]}
