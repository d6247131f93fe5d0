"""Card sheets and a saved object for Tabletop Simulator, in the format that its makers document."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from PIL import Image

from deckwright.model.options import option
from deckwright.render.exports.png import FileNames, Rasteriser, png_bytes
from deckwright.render.exports.printing import Printing
from deckwright.render.faces.images import DPI
from deckwright.render.faces.painter import Face
from deckwright.render.request import RenderRequest
from deckwright.render.selection import Stack

_MOST_COLUMNS, _MOST_ROWS, _SHEET_PIXELS = 10, 7, 4096
_PILE_SPACING = 3


def tabletop_files(printing: Printing) -> dict[str, bytes]:
    stacks, title, rasteriser = printing.stacks, printing.title, Rasteriser(printing)
    folder, base_url = printing.request.output, printing.request.base_url
    stem = FileNames().new(title)
    files: dict[str, bytes] = {}

    def add_image(name: str, image: Image.Image) -> str:
        files[name] = png_bytes(image)
        return f"{base_url.rstrip('/')}/{quote(name)}" if base_url else _local_url(folder / name)

    # A sheet has one back for all of its cards.
    by_back: dict[str, list[Stack]] = {}
    for stack in stacks:
        by_back.setdefault(_back(stack).markup, []).append(stack)
    sheets: dict[int, dict[str, Any]] = {}
    card_ids: dict[tuple[Face, str], int] = {}
    for number, (markup, group) in enumerate(by_back.items(), 1):
        back_url = add_image(f"{stem}-back-{number}.png", next(rasteriser.pictures([_back(group[0])])))
        fronts = list(dict.fromkeys(stack.front for stack in group))
        for start in range(0, len(fronts), _MOST_COLUMNS * _MOST_ROWS):
            faces, sheet = fronts[start : start + _MOST_COLUMNS * _MOST_ROWS], len(sheets) + 1
            image, columns, rows = _sheet(faces, rasteriser)
            sheets[sheet] = {
                "FaceURL": add_image(f"{stem}-sheet-{sheet}.png", image),
                "BackURL": back_url,
                "NumWidth": columns,
                "NumHeight": rows,
                "BackIsHidden": True,
                "UniqueBack": False,
            }
            card_ids |= {(face, markup): sheet * 100 + slot for slot, face in enumerate(faces)}

    piles: dict[str, list[tuple[str, int]]] = {}
    for stack in stacks:
        piles.setdefault(stack.pile, []).extend(
            [(stack.front.name, card_ids[stack.front, _back(stack).markup])] * stack.count
        )
    objects = [_pile(name, cards, sheets, place) for place, (name, cards) in enumerate(piles.items())]
    return files | {f"{stem}.json": json.dumps({"SaveName": title, "ObjectStates": objects}, indent=2).encode()}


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


def _back(stack: Stack) -> Face:
    assert stack.back, "every card on a table has a back"
    return stack.back


def _sheet(faces: Sequence[Face], rasteriser: Rasteriser) -> tuple[Image.Image, int, int]:
    width, height = rasteriser.shape.outer
    # As square as can be, which gives each card the most pixels. The game takes no fewer than 2 by 2.
    columns = max(
        2, math.ceil(len(faces) / _MOST_ROWS), min(_MOST_COLUMNS, math.ceil(math.sqrt(len(faces) * height / width)))
    )
    rows = max(2, math.ceil(len(faces) / columns))
    dots_per_mm = min(DPI / 25.4, _SHEET_PIXELS // columns / width, _SHEET_PIXELS // rows / height)
    cell = round(width * dots_per_mm), round(height * dots_per_mm)
    image = Image.new("RGB", (cell[0] * columns, cell[1] * rows))
    for slot, picture in enumerate(rasteriser.pictures(faces, dots_per_mm)):
        image.paste(picture, (slot % columns * cell[0], slot // columns * cell[1]))
    return image, columns, rows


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
