"""One tab as the worker hands it over."""

from dataclasses import dataclass, field

from deckwright.load.formats.sheet import CellIndex, Formatting
from deckwright.model.nodes import Emphasis, Run


@dataclass
class SavedFormats:
    """What a tab shows beyond its values, which are all that calamine gives."""

    format_codes: dict[CellIndex, str] = field(default_factory=dict)
    # ODS saves the very text that a cell shows.
    texts: dict[CellIndex, str] = field(default_factory=dict)
    # Blank for the error that stands in for a picture.
    errors: dict[CellIndex, str] = field(default_factory=dict)
    # That of a whole cell, unless it has runs.
    emphases: dict[CellIndex, Emphasis] = field(default_factory=dict)
    runs: dict[CellIndex, list[Run]] = field(default_factory=dict)
    pictures: dict[CellIndex, bytes] = field(default_factory=dict)
    # The first and last corner of each.
    merges: list[tuple[CellIndex, CellIndex]] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)


@dataclass
class CellGrid:
    rows: list[list[str]] = field(default_factory=list)
    formatting: Formatting = field(default_factory=Formatting)
    # The first cell with each number format that is not understood.
    unread_formats: dict[str, CellIndex] = field(default_factory=dict)
    has_no_formats: bool = False
    # Set in place of all the rest, for a tab with too many cells.
    far_corner: CellIndex | None = None
