"""Card sheets and a saved object for Tabletop Simulator, in the format that its makers document."""

import json
import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote

from deckwright.files.saving import Content
from deckwright.model.options import option
from deckwright.render.exports.job import ExportJob
from deckwright.render.exports.png import FileNames
from deckwright.render.exports.rasteriser import Rasteriser
from deckwright.render.faces.face import Face, PrintStack
from deckwright.render.faces.pictures.picture import DPI
from deckwright.render.faces.pictures.symbols import CREDIT
from deckwright.render.faces.shape import CardShape
from deckwright.render.request import RenderRequest

if TYPE_CHECKING:
    from deckwright.render.exports.pixels import Pixels

_MOST_COLUMNS, _MOST_ROWS, _SHEET_PIXELS = 10, 7, 4096
_PILE_SPACING = 3
_MOST_LONE_BACKS = 3


def tabletop_files(job: ExportJob) -> dict[str, Content]:
    stacks, title, rasteriser = job.stacks, job.title, Rasteriser(job)
    folder, base_url = job.request.output, job.request.base_url
    stem = FileNames().new(title)
    images: dict[str, Callable[[], Pixels]] = {}

    def add_image(name: str, draw: Callable[[], "Pixels"]) -> str:
        images[name] = draw
        return f"{base_url.rstrip('/')}/{quote(name)}" if base_url else _local_url(folder / name)

    sheets: dict[int, dict[str, Any]] = {}
    card_ids: dict[tuple[Face, object], int] = {}
    for number, (has_one_back, cards) in enumerate(_by_back(stacks), 1):
        if has_one_back:
            back_url = add_image(f"{stem}-back-{number}.png", rasteriser.pictures([cards[0][1]]).__next__)
        for start in range(0, len(cards), _MOST_COLUMNS * _MOST_ROWS):
            part, sheet = cards[start : start + _MOST_COLUMNS * _MOST_ROWS], len(sheets) + 1
            fronts, backs = zip(*part, strict=True)
            columns, rows = _grid(fronts)
            if not has_one_back:
                back_url = add_image(f"{stem}-backs-{sheet}.png", partial(_sheet, backs, rasteriser))
            sheets[sheet] = {
                "FaceURL": add_image(f"{stem}-sheet-{sheet}.png", partial(_sheet, fronts, rasteriser)),
                "BackURL": back_url,
                "NumWidth": columns,
                "NumHeight": rows,
                "BackIsHidden": True,
                "UniqueBack": not has_one_back,
            }
            card_ids |= {(front, back.drawing): sheet * 100 + slot for slot, (front, back) in enumerate(part)}
    files = dict(zip(images, rasteriser.encoded(draw() for draw in images.values()), strict=True))

    objects = []
    for place, ((name, _), pile) in enumerate(job.piles.items()):
        copies = (stack for stack in pile for _ in range(stack.count))
        named = [(stack.front.name, card_ids[stack.front, _back(stack).drawing]) for stack in copies]
        objects.append(_pile(name, named, sheets, place))
    credit = CREDIT if job.assets.owes_credit else ""
    saved = {"SaveName": title, "ObjectStates": [each | {"Description": credit} for each in objects]}
    return files | {f"{stem}.json": json.dumps(saved, indent=2).encode()}


def _by_back(stacks: Sequence[PrintStack]) -> list[tuple[bool, list[tuple[Face, Face]]]]:
    """Fronts and backs that can share sheets, and whether they have one back. Many with a back each go together."""
    groups: dict[tuple[CardShape, object], dict[Face, Face]] = {}
    for stack in stacks:
        groups.setdefault((stack.front.shape, _back(stack).drawing), {})[stack.front] = _back(stack)
    lone: dict[CardShape, list[tuple[Face, Face]]] = {}
    for (shape, _), cards in groups.items():
        lone.setdefault(shape, []).extend(cards.items() if len(cards) == 1 else ())
    gathered = {shape: cards for shape, cards in lone.items() if len(cards) > _MOST_LONE_BACKS}
    shared = [cards for (shape, _), cards in groups.items() if len(cards) > 1 or shape not in gathered]
    return [(True, list(cards.items())) for cards in shared] + [(False, cards) for cards in gathered.values()]


def tabletop_advice(request: RenderRequest, files: list[Path]) -> list[str]:
    local = (
        "Only you can see local images: to share them, "
        f"upload them in the game (Modding > Cloud Manager), or use {option('base_url')}."
    )
    return [
        f"Copy {files[-1].name} into Tabletop Simulator's Saves/Saved Objects folder.",
        f"Upload the images to the {option('base_url')}." if request.base_url else local,
    ]


def _local_url(path: Path) -> str:
    """The game's own local addresses have the path as it is, spaces and all."""
    return unquote(path.absolute().as_uri())


def _back(stack: PrintStack) -> Face:
    assert stack.back, "every card on a table has a back"
    return stack.back


def _grid(faces: Sequence[Face]) -> tuple[int, int]:
    """As square as can be, which gives each card the most pixels. The game takes no fewer than 2 by 2."""
    width, height = faces[0].shape.outer
    columns = max(
        2, math.ceil(len(faces) / _MOST_ROWS), min(_MOST_COLUMNS, math.ceil(math.sqrt(len(faces) * height / width)))
    )
    return columns, max(2, math.ceil(len(faces) / columns))


def _sheet(faces: Sequence[Face], rasteriser: Rasteriser) -> "Pixels":
    import numpy

    (width, height), (columns, rows) = faces[0].shape.outer, _grid(faces)
    dots_per_mm = min(DPI / 25.4, _SHEET_PIXELS // columns / width, _SHEET_PIXELS // rows / height)
    across, down = round(width * dots_per_mm), round(height * dots_per_mm)
    cells = numpy.zeros((rows, down, columns, across, 3), numpy.uint8)
    for slot, picture in enumerate(rasteriser.pictures(faces, dots_per_mm)):
        cells[slot // columns, :, slot % columns] = picture
    return cells.reshape(rows * down, columns * across, 3)


def _pile(name: str, cards: list[tuple[str, int]], sheets: dict[int, dict[str, Any]], place: int) -> dict[str, Any]:
    face_down = {"posX": place * _PILE_SPACING, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
    transform = face_down | {"scaleX": 1, "scaleY": 1, "scaleZ": 1}

    def sheets_of(ids: list[int]) -> dict[str, Any]:
        return {str(sheet): sheets[sheet] for sheet in sorted({card_id // 100 for card_id in ids})}

    contained = [
        {
            "Name": "Card",
            "CardID": card_id,
            "Nickname": nickname,
            "Transform": transform,
            "CustomDeck": sheets_of([card_id]),
        }
        for nickname, card_id in cards
    ]
    if len(contained) == 1:
        return contained[0]
    ids = [card_id for _, card_id in cards]
    return {
        "Name": "DeckCustom",
        "Nickname": name,
        "Transform": transform,
        "DeckIDs": ids,
        "CustomDeck": sheets_of(ids),
        "ContainedObjects": contained,
    }
