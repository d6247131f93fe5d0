"""Tells a row that sums up the cards from a card, by its label and its numbers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from deckwright.load.formats.header_rows import FIGURE
from deckwright.load.formats.headings import is_count_heading
from deckwright.load.formats.listing import IsCard
from deckwright.load.formats.sheet import FORMULA_ERROR
from deckwright.model.names import name_key, singulars
from deckwright.model.values import Number, parse_number

_TOTAL = re.compile(
    r"\b(?:(?:sub-?)?total[esi]?|totaux|totaal|totalt|sums?|summe|somme|suma|soma|averages?|avg|mean|median"
    r"|gesamt\w*|insgesamt|durchschnitt|moyenne|razem|итого|всего|сумма)\b|合計|合计|总计|總計|합계"
)
_FILLERS = {
    "grand",
    "sub",
    "deck",
    "all",
    "card",
    "cards",
    "copies",
    "cost",
    "count",
    "number",
    "no",
    "of",
    "in",
    "the",
}
_AMOUNT = re.compile(rf"({FIGURE.pattern})(?:cards?|copies|total|unique|pcs|karten|cartes|cartas)?", re.IGNORECASE)
# Rows this near the end may be part of a block of figures under the cards.
_FOOT_ROWS = 6
_LONGEST_LABEL = 30

Row = Sequence[str]


@dataclass
class _Tally:
    """What the cards so far have in one column."""

    rows: int = 0
    filled: int = 0
    # The running totals, from 0 on, and as a set all but the last two.
    totals: list[Number] = field(default_factory=lambda: [0])
    earlier: set[Number] = field(default_factory=set)

    def add(self, cell: str) -> None:
        self.rows += 1
        self.filled += bool(cell)
        if (number := _amount(cell)) is not None:
            self.earlier.update(self.totals[-2:-1])
            self.totals.append(self.totals[-1] + number)

    def ends_in_a_sum_of(self, number: Number) -> bool:
        """Of the last two cards or more, as a subtotal is."""
        return self.totals[-1] - number in self.earlier

    def adds_up_to(self, number: Number) -> bool:
        return len(self.totals) > 2 and self.totals[-1] == number != 0


def summary_rows(
    rows: Sequence[Row], headings: Mapping[int, str], name_column: int | None, is_card: IsCard
) -> set[int]:
    """Which of the rows under a header are no cards."""
    judge, found = _RowJudge(headings, name_column), set[int]()
    last_unlabelled = next((at for at in reversed(range(len(rows))) if not judge.is_labelled(rows[at])), -1)
    for at, row in enumerate(rows):
        is_at_foot = at >= len(rows) - _FOOT_ROWS
        if (is_at_foot or judge.has_a_doubtful_name(row)) and not any(map(is_card, _texts(row)[:1])):
            is_footnote = is_at_foot and at - 1 in found and all(map(judge.is_footnote, rows[at:]))
            if is_footnote or judge.is_summary(row, ends_the_table=at >= last_unlabelled):
                found.add(at)
                continue
        judge.cards.append(row)
    return found


class _RowJudge:
    """Compares a row with the `cards` above it."""

    def __init__(self, headings: Mapping[int, str], name_column: int | None) -> None:
        self.cards: list[Row] = []
        self._name_column = name_column
        self._count_columns = {at for at, heading in headings.items() if is_count_heading(heading)}
        self._label_words = _FILLERS.union(*map(_words, headings.values()))
        self._columns = {at: _Tally() for at in headings}

    def has_a_doubtful_name(self, row: Row) -> bool:
        """A quick test, which spares most rows the others."""
        name = next(filter(None, row)) if self._name_column is None else _cell(row, self._name_column)
        return not name or _mentions_a_total(name)

    def is_labelled(self, row: Row) -> bool:
        """True of `Total copies`, but not of `Total Eclipse`."""
        label = next(iter(_texts(row)), "")
        return _mentions_a_total(label) and _words(_TOTAL.sub(" ", label.lower())) <= self._label_words

    def is_footnote(self, row: Row) -> bool:
        """Under a total, such a row as `Wanted | 60`."""
        return len(_texts(row)) == 1 and bool(self._amounts(row)) and self._gaps(row) > 0

    def is_summary(self, row: Row, ends_the_table: bool) -> bool:
        texts, amounts = _texts(row), self._amounts(row)
        if len(texts) > 1 and not self.is_labelled(row):
            return False
        agreeing = sum(self._column(at).ends_in_a_sum_of(number) for at, number in amounts.items())
        has_a_sum = agreeing > 0
        if self.is_labelled(row) and len(texts) > 1:
            # With words of its own beside the label it may be a card, and one sum may be chance.
            return agreeing == len(amounts) and agreeing + self._gaps(row) > 1 and has_a_sum
        if self.is_labelled(row):
            has_figures = sum(map(bool, row)) > 1 or any(map(str.isdigit, texts[0]))
            return has_a_sum or (has_figures and ends_the_table)
        if not texts and self._name_column is not None and not _cell(row, self._name_column):
            names = self._column(self._name_column)
            return 0 < names.filled == names.rows and (has_a_sum or ends_the_table)
        if len(texts) != 1 or not amounts:
            return False
        gaps = self._gaps(row)
        words = _words(texts[0])
        if (gaps and self._labels_a_subtotal(texts[0])) or (words <= _FILLERS and words & {"cards", "copies", "deck"}):
            return has_a_sum
        # Under any other label, the copies must add up, and there must be more to go on than that.
        sums = {at for at, number in amounts.items() if self._column(at).adds_up_to(number)}
        evidence = len(sums) + gaps + (len(self.cards) > 2)
        has_copies = bool(sums & self._count_columns) if self._count_columns else gaps > 0 and len(sums) > 1
        return ends_the_table and has_copies and len(sums) == len(amounts) and evidence >= 3

    def _labels_a_subtotal(self, label: str) -> bool:
        """True of `Beast total`, and of `Total beasts` under some beasts; but not of `Average Joe`."""
        if not _mentions_a_total(label):
            return False
        above = set().union(*(_words(cell) for row in self.cards[-_FOOT_ROWS:] for cell in row))
        rest = _words(_TOTAL.sub(" ", label.lower())) - self._label_words
        return not _TOTAL.match(label.lower()) or all(above.intersection(singulars(word)) for word in rest)

    def _amounts(self, row: Row) -> dict[int, Number]:
        amounts = ((at, _amount(_cell(row, at))) for at in self._columns)
        return {at: number for at, number in amounts if number is not None}

    def _gaps(self, row: Row) -> int:
        """The cells that it leaves blank, and no card does."""
        blank = (self._column(at) for at in self._columns if not _cell(row, at))
        return sum(0 < column.filled == column.rows for column in blank)

    def _column(self, at: int) -> _Tally:
        column = self._columns[at]
        for row in self.cards[column.rows :]:
            column.add(_cell(row, at))
        return column


def _cell(row: Row, at: int) -> str:
    return row[at] if at < len(row) else ""


def _mentions_a_total(cell: str) -> bool:
    return len(cell) <= _LONGEST_LABEL and bool(_TOTAL.search(cell.lower()))


def _texts(row: Row) -> list[str]:
    return [cell for cell in row if cell.strip("-–") and not (_AMOUNT.fullmatch(cell) or FORMULA_ERROR.fullmatch(cell))]


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", name_key(text)))


@lru_cache(maxsize=1024)
def _amount(cell: str) -> Number | None:
    match = _AMOUNT.fullmatch(cell)
    return parse_number(match[1].strip("$€£¥% ").replace(",", ".")) if match else None
