"""Decks and pools in a workbook: which of its tabs are read, as one file."""

from collections.abc import Callable

from deckwright.load.formats.listing import CardFile, FileOptions, Listing
from deckwright.load.formats.sheet import Sheet
from deckwright.load.formats.table_file import TableFile
from deckwright.load.formats.workbooks.book import Workbook
from deckwright.load.formats.workbooks.tabs import Tab, with_cards
from deckwright.model.finding import CardsError, Finding
from deckwright.model.names import listed, quote
from deckwright.model.options import option
from deckwright.model.ruleset import Ruleset
from deckwright.model.source import Position

_MOST_NAMED = 40


class WorkbookFile(CardFile):
    """`source` is the first tab that is read. Unless tabs are named, that is settled by the first listing."""

    def __init__(self, name: str, data: bytes, options: FileOptions) -> None:
        self._book = Workbook(name, data, options.sheets)
        self._options = options
        self._chosen: list[Sheet] = []
        super().__init__(self._book.opened[0])

    def listing(self, ruleset: Ruleset, is_card: Callable[[str], bool]) -> Listing:
        return self._joined(ruleset, lambda table: table.listing(ruleset, is_card))

    def unknown_games_listing(self, ruleset: Ruleset) -> Listing:
        return self._joined(ruleset, lambda table: table.unknown_games_listing(ruleset))

    def _joined(self, ruleset: Ruleset, read: Callable[[TableFile], Listing]) -> Listing:
        if not self._chosen:
            self._chosen = self._choose(ruleset)
            for sheet in self._chosen:
                sheet.is_one_of_several, sheet.home = len(self._chosen) > 1, self.source.home
            self.source = self._chosen[0]
        joined = Listing(notes=self._notes())
        if len(self._chosen) > 1:
            joined.unkept.add("the sheet that each card is on")
        for sheet in self._chosen:
            if not any(map(any, sheet.rows)):
                message = f"The sheet {quote(sheet.tab or '')} is empty."
                raise CardsError(Finding("syntax", message, " ".join(joined.notes) or None, Position(sheet)))
            sheet.sheet_hint = " ".join(self._notes())
            listing = read(TableFile(sheet))
            joined.lines += listing.lines
            joined.findings += listing.findings
            joined.notes += [*listing.notes, *sheet.notes]
            joined.incomplete |= listing.incomplete
        return joined

    def _choose(self, ruleset: Ruleset) -> list[Sheet]:
        book, named = self._book, self._book.opened if self._options.sheets else []
        if not self._options.all_sheets and (named or len(book.visible) < 2):
            return book.opened
        tabs = (Tab(sheet, ruleset) for sheet in book.sheets(book.visible))
        found = with_cards(tabs, only_first=not self._options.all_sheets)
        chosen = sorted({*named, *found}, key=lambda sheet: book.names.index(sheet.tab or ""))
        return chosen or book.opened

    def _notes(self) -> list[str]:
        read = [sheet.tab or "" for sheet in self._chosen]
        if self._options.all_sheets:
            if not (skipped := [tab for tab in self._book.names if tab not in read]):
                return []
            return [
                f"The cards are on {_names(read)}. Skipped, as hidden or not a table of cards: {_names(skipped)}. "
                f"To read one of those too, add {option('sheet', 'NAME')}."
            ]
        if self._options.sheets or not (others := [tab for tab in self._book.visible if tab not in read]):
            return []
        return [
            f"This is the sheet {_names(read)}; for {_names(others, 'or')}, pass {option('sheet')}, "
            f"or {option('all_sheets', True)} for every sheet of cards."
        ]


def _names(tabs: list[str], conjunction: str = "and") -> str:
    return listed(map(quote, tabs), conjunction, _MOST_NAMED)
