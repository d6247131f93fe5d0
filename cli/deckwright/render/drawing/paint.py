"""Numbers and colours, as both writers want them."""

import re
from functools import lru_cache

_FARTHEST = 1_000_000
_HEX = re.compile(r"#[0-9a-fA-F]{3}(?:[0-9a-fA-F]{3})?")


@lru_cache(maxsize=16_384)
def n(length: float, decimals: int = 2) -> str:
    """A length without the noise of floating point, and never one that a PDF cannot hold."""
    bounded = length if -_FARTHEST < length < _FARTHEST else _FARTHEST if length > 0 else -_FARTHEST
    return f"{float(bounded):.{decimals}f}".rstrip("0").rstrip(".")


def numbers(*lengths: float) -> str:
    """Fine enough for a scale or a turn."""
    return " ".join([n(length, 5) for length in lengths])


@lru_cache(maxsize=4096)
def rgba(color: str) -> tuple[float, float, float, float] | None:
    """Each from 0 to 1. None for what is no plain colour, such as `url(#shine)` or `var(--ink)`."""
    if _HEX.fullmatch(color):
        red, green, blue = bytes.fromhex(color[1:] if len(color) > 4 else "".join(digit * 2 for digit in color[1:]))
        return red / 255, green / 255, blue / 255, 1
    from tinycss2.color4 import parse_color

    parsed = parse_color(color)
    if getattr(parsed, "space", None) not in ("srgb", "hsl", "hwb"):
        return None
    red, green, blue = (min(1, max(0, part or 0)) for part in parsed.to("srgb").coordinates)
    return red, green, blue, parsed.alpha
