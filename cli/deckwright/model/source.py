"""Where something was written."""

import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

# The breaks that YAML counts, so that its line numbers index `Source.lines`.
_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")


class Excerpt(NamedTuple):
    """A line to show, and the characters of it to point at."""

    text: str
    start: int
    width: int


class Source:
    """A file, or a piece of the command line, that findings can quote."""

    is_table = False
    # For a part of a workbook, the name on its tab.
    tab: str | None = None
    # True for one of several tabs that are read as one file. Each has cards of its own, whatever their names.
    is_one_of_several = False
    # True for each of those but the first, whose cards come before theirs when a name is looked up.
    is_a_later_tab = False
    # Where a sheet has several tables, one under another, which of them this is. They are kept apart as tabs are.
    table = 0

    def __init__(self, name: str, text: str = "", folder: Path = Path()) -> None:
        self.name = name
        self.text = text
        self.folder = folder
        # For an old copy of a file, the folder that the file usually lives in.
        self.home: Path | None = None
        # How the file was understood, where there was more than one way.
        self.notes: list[str] = []
        self.encoding: str | None = None

    @cached_property
    def lines(self) -> list[str]:
        return _LINE_BREAK.split(self.text)

    @cached_property
    def may_swallow_text(self) -> bool:
        """False for most files, which spares asking it of every value."""
        return not self.is_table and re.search(r" #[^\s#]", self.text) is not None

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def excerpt(self, position: "Position") -> Excerpt:
        text = self.line(position.line).rstrip()
        start = min(position.column - 1, len(text))
        return Excerpt(text, start, max(1, position.width(text[start:])))

    def has_decimal_commas(self, position: "Position") -> bool:
        """Whether a point in this cell of a table may well mark thousands."""
        return False

    def picture_of(self, card: "Position") -> bytes | None:
        """The image that a workbook has among the cells of the card at this position."""
        return None

    def file_line(self, line: int) -> int:
        """The line that a text editor shows for one of this source's line numbers."""
        return line

    def cell_name(self, position: "Position") -> str | None:
        """What a spreadsheet calls this position."""
        return None

    def resolve(self, written: str) -> Path:
        """Where a path that this file names leads, with either kind of slash. To read it, ask a `Workspace`."""
        return self.folder / written.strip().replace("\\", "/").replace("\0", "\ufffd")


class Position:
    """A line and column, or a table's row and column, counted from 1. Line 0 stands for the whole source."""

    __slots__ = ("column", "line", "source")

    def __init__(self, source: Source, line: int = 0, column: int = 1) -> None:
        self.source = source
        self.line = line
        self.column = column

    def width(self, rest_of_line: str) -> int:
        return len(rest_of_line)

    def __str__(self) -> str:
        name = f"{self.source.name}#{self.source.tab}" if self.source.is_one_of_several else self.source.name
        return f"{name}:{self.line}" if self.line else name
