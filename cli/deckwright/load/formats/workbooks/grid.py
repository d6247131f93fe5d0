"""One tab as the worker hands it over."""

from dataclasses import dataclass, field

from deckwright.load.formats.sheet import Place
from deckwright.model.nodes import Style


@dataclass
class Looks:
    """What a tab shows beyond its values, which are all that calamine gives."""

    format_codes: dict[Place, str] = field(default_factory=dict)
    # ODS saves the very text that a cell shows.
    texts: dict[Place, str] = field(default_factory=dict)
    errors: dict[Place, str] = field(default_factory=dict)
    # The first and last corner of each.
    merges: list[tuple[Place, Place]] = field(default_factory=list)
    has_hidden_rows: bool = False


@dataclass
class Grid:
    rows: list[list[str]] = field(default_factory=list)
    # Only where that differs from the value.
    shown: dict[Place, str] = field(default_factory=dict)
    styles: dict[Place, Style] = field(default_factory=dict)
    # Cells that are merged with the one above, and so repeat it.
    continued: set[Place] = field(default_factory=set)
    # How many columns a merged cell covers.
    spans: dict[Place, int] = field(default_factory=dict)
    has_hidden_rows: bool = False
    # The first cell with each number format that is not understood.
    unread_formats: dict[str, Place] = field(default_factory=dict)
    has_no_looks: bool = False
    # Set in place of all the rest, for a tab with too many cells.
    far_corner: Place | None = None
