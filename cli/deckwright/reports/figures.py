"""Parts of several pages: a plot's axis and colours, and a row of card faces."""

import math
from collections.abc import Sequence
from typing import NamedTuple

# Blue and orange stay apart for colour-blind readers.
_BLUE, _ORANGE = "#1c6bc4", "#e06a10"
VERDICT_COLORS = {
    "cheap": _BLUE,
    "strong": _BLUE,
    "dear": _ORANGE,
    "weak": _ORANGE,
    "fair": "#55535c",
    "unknown": "#a9a7b0",
}
_MOST_TICKS = 8
# Turns sheets of paper into a row of cards.
_ON_SCREEN = """<style>
body { background: none !important; padding: 0 !important; }
.hint, .marks { display: none !important; }
main { display: flex; flex-wrap: wrap; gap: 3mm; }
.page { display: contents !important; }
.card { position: relative !important; inset: 0 !important; transform: none !important; }
.card { border-radius: 3mm; overflow: hidden; }
</style></head>"""


class Axis(NamedTuple):
    low: float
    high: float
    ticks: list[float]

    def share(self, value: float) -> float:
        """From 0 to 100."""
        return 100 * (float(value) - self.low) / (self.high - self.low)


def axis_over(values: Sequence[float]) -> Axis:
    """Takes in 0, and ends on round numbers."""
    low, high = min([0, *values]), max([0, *values])
    rough = (high - low or 1) / _MOST_TICKS
    magnitude = 10.0 ** math.floor(math.log10(rough))
    step = next(factor * magnitude for factor in (1, 2, 5, 10, 20) if factor * magnitude >= rough)
    first = math.floor(low / step)
    ticks = [number * step for number in range(first, max(first + 1, math.ceil(high / step)) + 1)]
    return Axis(ticks[0], ticks[-1], ticks)


def row_of_cards(sheets: str) -> str:
    """From a render as HTML, for an iframe."""
    return sheets.replace("</head>", _ON_SCREEN, 1)
