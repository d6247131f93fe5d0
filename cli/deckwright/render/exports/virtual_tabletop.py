"""One file for VirtualTabletop: each deck shuffled beside its discard pile, and a hand that only its player sees."""

import io
import json
import math
import random
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from deckwright.files.own_output import MARK
from deckwright.render.exports.job import ExportJob, Files
from deckwright.render.exports.rasteriser import Rasteriser
from deckwright.render.faces.face import PrintStack
from deckwright.render.faces.pictures.symbols import CREDIT
from deckwright.render.faces.shape import CardShape
from deckwright.render.request import RenderRequest

_Widget = dict[str, Any]
# Of its file format. It brings older ones up to date.
_VERSION = 11
_DOTS_PER_MM = 8
# In its own units, as are all lengths below.
_TABLE_WIDTH, _TABLE_HEIGHT = 1600, 1000
_LARGEST_UNITS_PER_MM, _GAP, _RIM, _LABEL, _BUTTON = 2.2, 24, 4, 26, 36


def virtual_tabletop_file(job: ExportJob) -> Files:
    piles = job.piles
    shapes = [shape for _, shape in piles]
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        images = _add_images(archive, job)
        scale, across = _arrangement(shapes)
        width, height = _room_for(shapes, scale)
        widgets = [_hand(*_largest(shapes, scale))]
        for number, ((name, shape), stacks) in enumerate(piles.items()):
            place = _GAP + number % across * width, _GAP + number // across * height
            size = round(shape.width * scale), round(shape.height * scale)
            widgets += _pile(f"deck{number + 1}", name, stacks, images, place, size)
        front = images[job.stacks[0].front.drawing]
        info = {"name": job.title, "image": front, "attribution": CREDIT * job.assets.owes_credit}
        state = {widget["id"]: widget for widget in widgets} | {"_meta": {"version": _VERSION, "info": info}}
        archive.writestr(zipfile.ZipInfo("0.json"), json.dumps(state), zipfile.ZIP_DEFLATED)
        archive.comment = MARK
    return {"": file.getvalue()}


def virtual_tabletop_advice(request: RenderRequest, files: list[Path]) -> list[str]:
    return ["In a room at virtualtabletop.io, add this file on the Game Shelf, and send friends the room's address."]


def _add_images(archive: zipfile.ZipFile, job: ExportJob) -> dict[object, str]:
    """Gives the address of each drawing. The server knows a file by its checksum and its length."""
    from PIL import Image

    faces = {face.drawing: face for face in job.faces}
    addresses, written = {}, set()
    for drawing, pixels in zip(faces, Rasteriser(job).pictures(list(faces.values()), _DOTS_PER_MM), strict=True):
        Image.fromarray(pixels).save(image := io.BytesIO(), "jpeg", quality=88, subsampling=0)
        data = image.getvalue()
        name = f"assets/{int.from_bytes(zlib.crc32(data).to_bytes(4), signed=True)}_{len(data)}"
        if name not in written:
            written.add(name)
            archive.writestr(zipfile.ZipInfo(name), data)
        addresses[drawing] = f"/{name}"
    return addresses


def _largest(shapes: Sequence[CardShape], scale: float) -> tuple[int, int]:
    return round(scale * max(each.width for each in shapes)), round(scale * max(each.height for each in shapes))


def _room_for(shapes: Sequence[CardShape], scale: float) -> tuple[int, int]:
    """What a deck takes, with its discards, its name and its buttons."""
    width, height = _largest(shapes, scale)
    return 2 * (width + 3 * _RIM) + _GAP, height + 3 * _RIM + _LABEL + _BUTTON + _GAP


def _arrangement(shapes: Sequence[CardShape]) -> tuple[float, int]:
    """The largest scale at which all the decks fit above the hand, and how many then stand in a row."""
    scale = _LARGEST_UNITS_PER_MM
    while True:
        width, height = _room_for(shapes, scale)
        across = max(1, (_TABLE_WIDTH - _GAP) // width)
        if (
            math.ceil(len(shapes) / across) * height + _largest(shapes, scale)[1] + 3 * _GAP <= _TABLE_HEIGHT
            or scale < 0.3
        ):
            return scale, across
        scale *= 0.9


def _holder(id_: str, x: float, y: float, width: float, height: float, face: int) -> _Widget:
    box = {"x": x, "y": y, "width": width + 2 * _RIM, "height": height + 2 * _RIM}
    return {"id": id_, "type": "holder", **box, "dropTarget": {"type": "card"}, "onEnter": {"activeFace": face}}


def _hand(card_width: int, card_height: int) -> _Widget:
    top = _TABLE_HEIGHT - _GAP - card_height - 2 * _RIM
    hand = _holder("hand", _GAP, top, _TABLE_WIDTH - 2 * (_GAP + _RIM), card_height, 1)
    return hand | {"childrenPerOwner": True, "stackOffsetX": round(card_width * 0.7), "onLeave": {"activeFace": 0}}


def _pile(
    id_: str,
    name: str,
    stacks: Sequence[PrintStack],
    images: dict[object, str],
    place: tuple[int, int],
    size: tuple[int, int],
) -> list[_Widget]:
    (x, y), (width, height), is_deck = place, size, not stacks[0].is_aid
    step, holder, pile = width + 3 * _RIM, f"{id_}-holder", f"{id_}-pile"
    kinds = {
        f"card{number}": {"name": stack.front.name, "image": images[stack.front.drawing]}
        | {"back": images[(stack.back or stack.front).drawing]}
        for number, stack in enumerate(stacks, 1)
    }
    order = [kind for kind, stack in zip(kinds, stacks, strict=True) for _ in range(stack.count)][::-1]
    if is_deck:
        # The same cards give the same file. The table shuffles again whenever it is loaded.
        random.Random(0).shuffle(order)
    picture = {"type": "image", "x": 0, "y": 0, "width": width, "height": height}
    radius = round(min(size) / 20)
    deck = {
        "id": id_,
        "type": "deck",
        "parent": holder,
        "cardTypes": kinds,
        "cardDefaults": {"width": width, "height": height, "enlarge": round(560 / max(size), 1)},
        "faceTemplates": [
            {"radius": radius, "objects": [picture | {"dynamicProperties": {"value": side}}]}
            for side in ("back", "image")
        ],
    }
    # A pile of one card would not last.
    parent = {"parent": pile} if len(order) > 1 else {"parent": holder, "x": _RIM, "y": _RIM}
    cards = [
        {"id": f"{id_}-{z}", "type": "card", "deck": id_, "cardType": kind, "z": z, "activeFace": int(not is_deck)}
        | parent
        for z, kind in enumerate(order, 1)
    ]
    shuffle = {"func": "SHUFFLE", "holder": holder}
    widgets: list[_Widget] = [
        {"id": f"{id_}-name", "type": "label", "x": x, "y": y, "width": 2 * step, "height": _LABEL, "text": name},
        _holder(holder, x, y + _LABEL, width, height, int(not is_deck)) | {"gameStartRoutine": [shuffle] * is_deck},
        deck,
        *([{"id": pile, "type": "pile", "parent": holder, "width": width, "height": height}] * (len(order) > 1)),
        *cards,
    ]
    if not is_deck:
        return widgets
    routines = {
        "Draw": [{"func": "MOVE", "from": holder, "to": "hand", "count": 1}],
        "Reshuffle all": [
            {"func": "RECALL", "holder": holder},
            {"func": "FLIP", "holder": holder, "face": 0},
            shuffle,
        ],
    }
    button = {"type": "button", "y": y + _LABEL + height + 3 * _RIM, "width": width + 2 * _RIM, "height": _BUTTON}
    buttons = (
        button | {"id": f"{id_}-button{index}", "x": x + index * step, "text": text, "clickRoutine": routine}
        for index, (text, routine) in enumerate(routines.items())
    )
    return [*widgets, _holder(f"{id_}-discards", x + step, y + _LABEL, width, height, 1), *buttons]
