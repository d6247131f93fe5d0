"""Decks and pools in a workbook: which of its tabs are read, as one file."""

from copy import copy

from deckwright.load.formats.listing import CardFile, FileOptions, IsCard, Listing, in_no_pool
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

    def listing(self, ruleset: Ruleset, is_card: IsCard = in_no_pool) -> Listing:
        self._settle(ruleset, is_card)
        joined = Listing(notes=[*filter(None, [self._chosen[0].sheet_hint])])
        if len(self._chosen) > 1:
            joined.unkept.add("the sheet that each card is on")
        for sheet in self._chosen:
            if not any(map(any, sheet.rows)):
                message = f"The sheet {quote(sheet.tab or '')} is empty."
                raise CardsError(Finding("syntax", message, " ".join(joined.notes) or None, Position(sheet)))
            joined.add(TableFile(sheet, self.shape).listing(ruleset, is_card))
            joined.unkept.update(["the pictures in its cells"] if sheet.formatting.pictures else [])
            joined.notes += sheet.notes
        return joined

    def tabs(self, ruleset: Ruleset) -> dict[str, bool]:
        """Every tab by name, and whether it holds cards. Those that do are read unless others are asked for."""
        holding = {sheet.tab for sheet in self._with_cards(ruleset, in_no_pool)}
        return {tab: tab in holding for tab in self._book.names}

    def each_tab(self, ruleset: Ruleset) -> list["WorkbookFile"]:
        """The tabs that are read, each as a file of its own, whose notes name those that are skipped."""
        self._settle(ruleset, in_no_pool)
        files = [copy(self) for _ in self._chosen]
        for file, sheet in zip(files, self._chosen, strict=True):
            file.source, file._chosen = sheet, [sheet]
        return files

    def _settle(self, ruleset: Ruleset, is_card: IsCard) -> None:
        if self._chosen:
            return
        book = self._book
        chosen = book.opened if self._options.sheets else []
        if self._options.all_sheets or not chosen:
            found = {*chosen, *self._with_cards(ruleset, is_card)}
            chosen = sorted(found, key=lambda sheet: book.names.index(sheet.tab or ""))
        hint = self._skipped_note([sheet.tab or "" for sheet in chosen])
        for sheet in chosen:
            sheet.is_one_of_several, sheet.is_a_later_tab = len(chosen) > 1, sheet is not chosen[0]
            sheet.home, sheet.sheet_hint = self.source.home, hint
        self._chosen, self.source = chosen, chosen[0]

    def _with_cards(self, ruleset: Ruleset, is_card: IsCard) -> list[Sheet]:
        sheets = list(self._book.sheets(self._book.visible or self._book.names[:1]))
        if len(sheets) == 1:
            return sheets
        return with_cards([Tab(sheet, ruleset, self.shape) for sheet in sheets], is_card) or sheets[:1]

    def _skipped_note(self, read: list[str]) -> str:
        skipped = [tab for tab in self._book.names if tab not in read]
        if not skipped or (self._options.sheets and not self._options.all_sheets):
            return ""
        return (
            f"The cards are on {_names(read)}. Skipped, as hidden, old or not a table of cards: {_names(skipped)}. "
            f"To choose the sheets yourself, pass {option('sheet', 'NAME')} for each."
        )


def _names(tabs: list[str]) -> str:
    return listed(map(quote, tabs), most=_MOST_NAMED)
