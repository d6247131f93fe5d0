"""Finds the clauses that recur in some cards' text, and words each as `clause()` takes it."""

from collections.abc import Iterator, Sequence

from deckwright.analysis.columns import Column
from deckwright.analysis.fit.candidate import FEWEST_CARDS, Candidate, Family, literal
from deckwright.formula.clauses import (
    ANY_WORDS,
    NUMBER,
    Clause,
    ClausePattern,
    clause_pattern,
    clauses_of,
    spelt,
    texts_in,
)
from deckwright.formula.errors import FormulaError
from deckwright.model.values import Number

_LONGEST_PHRASE, _MOST_PATTERNS, _MOST_BLANKS = 5, 300, 4

# Each clause, with the row of the card that has it.
_Uses = list[tuple[int, Clause]]


def clause_candidates(column: Column, names: Sequence[str]) -> Iterator[Candidate]:
    by_shape: dict[tuple[str, ...], _Uses] = {}
    mentions_names = False
    for row, (value, name) in enumerate(zip(column.values, names, strict=True)):
        for text in texts_in(value):
            clauses = clauses_of(text, name)
            mentions_names = mentions_names or any("~" in clause.shape for clause in clauses)
            for clause in clauses:
                by_shape.setdefault(clause.shape, []).append((row, clause))

    def call(wording: str) -> str:
        return f"clause({column.formula}, {literal(wording)}{', card.name' if mentions_names else ''})"

    for outline, uses in _recurring(by_shape, are_labels=not column.holds_abilities or column.kind != "text"):
        is_keyword = outline.open_start and len(outline.shape) == 1
        family = Family.PHRASE if outline.open_end and not is_keyword else Family.CLAUSE
        for wording in _wordings(outline, uses):
            try:
                pattern = clause_pattern(wording)
            except FormulaError:
                continue
            # Some text cannot be quoted: a wording gives its own meaning to a few marks.
            if pattern._replace(read=(), fixed=()) == outline:
                meaning = f'{"a point of" if pattern.read else "for"} "{wording}"'
                yield Candidate(wording, meaning, call(wording), family, _amounts(pattern, uses))
    every = _amounts(clause_pattern(ANY_WORDS), [use for uses in by_shape.values() for use in uses])
    yield Candidate(f"{column.heading} clauses", f"a clause of {column.heading}", call(ANY_WORDS), Family.TALLY, every)


def _amounts(pattern: ClausePattern, uses: _Uses) -> dict[int, Number]:
    amounts: dict[int, Number] = {}
    for row, clause in uses:
        if amount := pattern.amount_in(clause):
            amounts[row] = amounts.get(row, 0) + amount
    return amounts


def _recurring(by_shape: dict[tuple[str, ...], _Uses], are_labels: bool) -> Iterator[tuple[ClausePattern, _Uses]]:
    """The commonest whole clauses, and then the commonest phrases that different clauses share."""
    shared: dict[tuple[tuple[str, ...], bool], list[tuple[str, ...]]] = {}
    for shape in by_shape:
        for phrase in dict.fromkeys(_phrases(shape, are_labels)):
            shared.setdefault(phrase, []).append(shape)
    wholes = {ClausePattern(shape): [shape] for shape in by_shape}
    phrases = {
        ClausePattern(words, open_start=is_inner, open_end=True): shapes
        for (words, is_inner), shapes in shared.items()
        if len(shapes) > 1 and _reads_well(words)
    }
    for outlines in (wholes, phrases):
        sizes = {outline: sum(len(by_shape[shape]) for shape in shapes) for outline, shapes in outlines.items()}
        # Of two phrases that the same cards have, the longer says more.
        for outline in sorted(sizes, key=lambda each: (-sizes[each], -len(each.shape)))[:_MOST_PATTERNS]:
            if sizes[outline] >= FEWEST_CARDS:
                yield outline, [use for shape in outlines[outline] for use in by_shape[shape]]


def _reads_well(words: tuple[str, ...]) -> bool:
    """Not a scrap such as `#/` or `put # +`."""
    is_whole = words[-1] in (NUMBER, "}") or words[-1].isalpha()
    return is_whole and any(map(str.isalpha, words)) and words.count("{") == words.count("}")


def _phrases(shape: tuple[str, ...], are_labels: bool) -> Iterator[tuple[tuple[str, ...], bool]]:
    """How a clause opens, and the words around each of its numbers; with whether words may come before them.

    A loose word of a sentence predicts poorly, but one of a label, as in `Elf Warrior`, is a keyword.
    """
    for size in range(2, min(len(shape), _LONGEST_PHRASE) + 1):
        yield shape[:size], False
    for at, word in enumerate(shape):
        if word == NUMBER:
            spans = [(at - 1, at + 2), (at, at + 2), (at - 1, at + 1)]
            yield from ((shape[start:end], True) for start, end in spans if start >= 0 and end <= len(shape))
        elif are_labels and word.isalpha():
            yield (word,), True


def _wordings(outline: ClausePattern, uses: _Uses) -> Iterator[str]:
    """With each number that varies as the one to read, with all of them, and with none."""
    size = len(outline.shape)
    spans = [clause.tokens[(start := outline.place_in(clause) or 0) : start + size] for _, clause in uses]
    blanks = [at for at in range(size) if len({span[at].number for span in spans}) > 1]
    # The largest numbers come with plurals, and so read well beside an N.
    example = max(spans, key=lambda span: (sum(span[at].number or 0 for at in blanks), span[0].written[0].isupper()))
    readings = [(at,) for at in blanks[:_MOST_BLANKS]] + ([tuple(blanks)] if len(blanks) > 1 else [])
    for read in [*readings, ()]:
        marks = {at: "N" if at in read else NUMBER for at in blanks}
        words = spelt(
            [
                token._replace(written=marks.get(at, "n" if token.written == "N" else token.written))
                for at, token in enumerate(example)
            ]
        )
        yield f"{f'{ANY_WORDS} ' if outline.open_start else ''}{words}{f' {ANY_WORDS}' if outline.open_end else ''}"
