"""A design file: the boxes that a card's face is made of."""

import re
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, WithJsonSchema
from pydantic import Field as Key

from deckwright.model.print_spec import Focus
from deckwright.model.spec import FormulaText, Spec, Words

# Where a box is written, as in ("boxes", 3, "row", 0).
BoxPath = tuple[str | int, ...]
Outline = Literal["rectangle", "circle", "ellipse", "triangle", "diamond", "hexagon", "star", "shield", "banner"]

CONTAINERS = ("group", "row", "column")
KINDS = ("text", "image", "icon", "shape", *CONTAINERS)
COLOR_KEYS = ("color", "fill", "fill_to", "outline", "shadow")
LONGEST_MM = 1000
_MM_PER = {"mm": 1, "cm": 10, "in": 25.4, "pt": 25.4 / 72, "px": 25.4 / 300}
_WITH_UNIT = rf"^(-?[0-9]*\.?[0-9]+) *({'|'.join(_MM_PER)})$"


def _in_millimetres(written: Any) -> Any:
    match = re.match(_WITH_UNIT, written) if isinstance(written, str) else None
    return round(float(match[1]) * _MM_PER[match[2]], 4) if match else written


_LENGTH = WithJsonSchema({"type": ["number", "string"], "pattern": _WITH_UNIT})
Offset = Annotated[float, Key(ge=-LONGEST_MM, le=LONGEST_MM), BeforeValidator(_in_millimetres), _LENGTH]
Length = Annotated[float, Key(ge=0, le=LONGEST_MM), BeforeValidator(_in_millimetres), _LENGTH]
Points = Annotated[float, Key(ge=1, le=500)]
Pattern = Annotated[str, WithJsonSchema({"type": ["string", "number"]})]


class BoxSpec(Spec):
    """It has one of text, image, icon, shape, group, row and column."""

    text: Pattern | None = Key(None, description='Words, with fields between braces: "{name}[ ({cost})]".')
    image: str | None = Key(None, description='A file, such as "frames/{type}.png". "{image}" is the card\'s art.')
    icon: Pattern | None = Key(None, description='A symbol, a file, or a field that names one: "{element}".')
    shape: Outline | None = Key(None, description="A plain shape.")
    group: "list[BoxSpec] | None" = Key(None, description="Boxes over one another, placed from this one's corner.")
    row: "list[BoxSpec] | None" = Key(None, description="Boxes side by side, closed up round those that are absent.")
    column: "list[BoxSpec] | None" = Key(None, description="Likewise, from top to bottom.")

    name: Pattern | None = Key(None, description="What the studio and findings call the box.")
    at: tuple[Offset, Offset, Length, Length] | Literal["card"] | None = Key(
        None, description="x, y, width and height in mm, or `card`. Default: all of the card, or of its group."
    )
    size: tuple[Length, Length] | None = Key(None, description="Width and height in a row or column, or of one repeat.")
    when: FormulaText | None = Key(None, description="A card formula: the box is drawn only where it holds.")
    repeat: FormulaText | None = Key(None, description="A card formula: so many times, or once for each {item}.")
    rotate: float = Key(0, ge=-360, le=360, description="Degrees clockwise, about its middle.")
    opacity: float = Key(1, ge=0, le=1, description="From 0 to 1.")

    color: str | None = Key(None, description='Of text, an icon or a one-colour image. "{color}" is the card\'s.')
    fill: str | None = Key(None, description="The colour of a shape, or behind any other box.")
    fill_to: str | None = Key(None, description="The fill fades to this colour at the foot.")
    outline: str | None = Key(None, description="A colour to draw round the letters, icon, shape or box.")
    outline_width: Length | None = Key(None, description="In mm.")
    shadow: str | None = Key(None, description="The colour of a drop shadow.")
    shadow_offset: tuple[Offset, Offset] = Key((0.3, 0.3), description="How far right and down it falls, in mm.")
    clip: Outline | None = Key(None, description="The shape that the box is cut to.")
    radius: Length = Key(0, description="Rounds the corners, in mm.")
    padding: Length = Key(0, description="Room inside its edge, in mm.")
    align: Literal["left", "center", "right", "justify"] = Key("center", description="Where its content goes.")
    valign: Literal["top", "middle", "bottom"] = Key("middle", description="Likewise, from top to bottom.")
    gap: Offset = Key(0.5, description="Between repeats, and the boxes of a row or column, in mm.")

    font: str | None = Key(None, description="A font file, or the game's `title` or `text` font.")
    points: Points = Key(9, description="The size of text that has room.")
    min_points: Points | None = Key(None, description="Text that must be smaller gets a warning. Default: 6.")
    bold: bool = Key(False, description="Sets all of the text in bold.")
    italic: bool = Key(False, description="Sets all of the text in italics.")
    caps: bool = Key(False, description="Sets all of the text in capitals.")
    line_spacing: float = Key(1.16, ge=0.5, le=5, description="From line to line, in ems.")

    fit: Literal["auto", "cover", "contain", "stretch"] | None = Key(
        None, description="Default: cover for a whole card, auto for the card's art, and otherwise contain."
    )
    focus: Focus | None = Key(None, description="The part to keep when an image is cropped.")

    @cached_property
    def kind(self) -> str:
        return next((kind for kind in KINDS if getattr(self, kind) is not None), "")

    @property
    def pattern(self) -> str:
        """What a text, image or icon shows."""
        return self.text or self.image or self.icon or ""

    @property
    def inner(self) -> "list[BoxSpec]":
        return self.group or self.row or self.column or []


class DesignFile(Spec):
    """How a card looks."""

    format: Annotated[Literal["1"], WithJsonSchema({"const": 1})] = Key("1", description="The format of this file.")
    size: str | None = Key(None, description="The card that it is drawn for: poker, tarot, or millimetres as 88x63.")
    font: str | None = Key(None, description="A font file for text that names none. Default: the game's.")
    safe_zone: Length = Key(3, description="Text nearer than this to the cut gets a warning, in mm.")
    omit: Words = Key([], description="Fields that no box is meant to show.")
    boxes: list[BoxSpec] = Key([], description="From back to front.")
