"""Everything that can be asked of a print job."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from deckwright.model.finding import usage_error
from deckwright.model.names import quote, suggest
from deckwright.model.options import option
from deckwright.render.faces.layout import LookOptions
from deckwright.render.faces.shops import SHOPS

Backs = Literal["none", "long-edge", "short-edge", "fold"]
PdfEngine = Literal["auto", "browser"]
# The paper that is one card and its bleed.
CARD_PAPER = "card"

_LONGEST_MM = {"gap": 50, "bleed": 20, "back_offset": 30}


@dataclass(frozen=True, kw_only=True)
class RenderRequest(LookOptions):
    """`output` is a file, or a folder for an export of several. Lengths are in millimetres."""

    output: Path
    to: str | None = None
    paper: str = "a4"
    gap: float = 0
    bleed: float = 0
    backs: Backs = "none"
    back_offset: tuple[float, float] = (0, 0)
    calibration: bool = False
    aids: bool = False
    unique: bool = False
    as_pool: bool = False
    only: Sequence[str] = ()
    where: str | None = None
    changed_since: str | None = None
    ink_saver: bool = False
    engine: PdfEngine = "auto"
    base_url: str | None = None
    force: bool = False
    # Also give the sheets as HTML, whatever the export.
    wants_preview: bool = False
    previewed_pages: int | None = None

    def __post_init__(self) -> None:
        choices: list[tuple[str, str, tuple[str, ...]]] = [
            ("backs", self.backs, get_args(Backs)),
            ("engine", self.engine, get_args(PdfEngine)),
        ]
        choices += [("shop", self.shop, tuple(SHOPS))] if self.shop else []
        for name, value, allowed in choices:
            if value not in allowed:
                raise usage_error(f"{option(name)} cannot be {quote(str(value))}.", suggest(str(value), allowed))
        lengths = [("gap", self.gap), ("bleed", self.bleed), *(("back_offset", abs(part)) for part in self.back_offset)]
        for name, length in lengths:
            if math.isnan(length) or not 0 <= length <= _LONGEST_MM[name]:
                hint = f"Give millimetres, from 0 to {_LONGEST_MM[name]}."
                raise usage_error(f"{option(name)} cannot be {length:g} mm.", hint)
        if self.shop:
            if self.to not in (None, "png") or self.bleed:
                other = option("bleed") if self.bleed else option("to", self.to)
                raise usage_error(
                    f"{option('shop')} writes images with that shop's bleed, so it does not go with {other}."
                )
            object.__setattr__(self, "to", "png")
        if self.has_a_card_a_page and (self.calibration or self.backs == "fold"):
            other = option("calibration", True) if self.calibration else option("backs", "fold")
            raise usage_error(f"{option('paper', CARD_PAPER)} has one card a page, so it does not go with {other}.")

    @property
    def has_a_card_a_page(self) -> bool:
        return self.paper.lower() == CARD_PAPER

    @property
    def is_partial(self) -> bool:
        return bool(self.only or self.where or self.unique or self.changed_since)

    @property
    def is_duplex(self) -> bool:
        return self.backs in ("long-edge", "short-edge")
