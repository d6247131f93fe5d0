"""Everything that can be asked of a print job."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from deckwright.model.finding import usage_error
from deckwright.model.names import quote, suggest

Backs = Literal["none", "long-edge", "short-edge", "fold"]
Target = Literal["html", "pdf", "png", "tts"]
Engine = Literal["auto", "browser"]
# Told what is being done, to what, and how many of how many are finished.
Progress = Callable[[str, str, int, int], None]

_LONGEST_MM = {"gap": 50, "bleed": 20, "back-offset": 30}


@dataclass(frozen=True)
class PrintOptions:
    paper: str = "a4"
    size: str = "standard"
    gap: float = 0
    bleed: float = 0
    backs: Backs = "none"
    back_offset: tuple[float, float] = (0, 0)
    calibration: bool = False
    unique: bool = False
    only: Sequence[str] = ()
    where: str | None = None
    ink_saver: bool = False
    template: Path | None = None
    engine: Engine = "auto"
    base_url: str | None = None

    def __post_init__(self) -> None:
        for name, value, allowed in (("backs", self.backs, get_args(Backs)), ("engine", self.engine, get_args(Engine))):
            if value not in allowed:
                raise usage_error(f"--{name} cannot be {quote(str(value))}.", suggest(str(value), allowed))
        lengths = [("gap", self.gap), ("bleed", self.bleed), *(("back-offset", abs(part)) for part in self.back_offset)]
        for name, length in lengths:
            if math.isnan(length) or not 0 <= length <= _LONGEST_MM[name]:
                raise usage_error(
                    f"--{name} cannot be {length:g} mm.", f"Give millimetres, from 0 to {_LONGEST_MM[name]}."
                )

    @property
    def is_duplex(self) -> bool:
        return self.backs in ("long-edge", "short-edge")


def target_for(output: Path, to: str | None, options: PrintOptions) -> Target:
    suffix = output.suffix.lower()
    if to not in (None, "png", "tts"):
        raise usage_error(
            f"--to cannot be {quote(str(to))}.", "Use png or tts. For HTML or PDF, name the file with -o."
        )
    if options.base_url and to != "tts":
        raise usage_error("--base-url is for Tabletop Simulator.", "Add --to tts.")
    if any(options.back_offset) and (to or not (options.is_duplex or options.calibration)):
        raise usage_error(
            "--back-offset moves the backs of a duplex print.", "Use it with --backs long-edge or short-edge."
        )
    if to:
        if suffix in (".html", ".pdf", ".png", ".json") or output.is_file():
            raise usage_error(
                f"--to {to} writes several files, and {output} is not a folder's name.", "Give a folder to -o."
            )
        if options.calibration:
            raise usage_error(f"--calibration is a page to print, so it does not go with --to {to}.")
        return "png" if to == "png" else "tts"
    if suffix not in (".html", ".htm", ".pdf"):
        raise usage_error(f"{output} is neither .html nor .pdf.", "For images, use --to png -o FOLDER.")
    return "pdf" if suffix == ".pdf" else "html"
