"""Cuts rules text into clauses, and finds a wording such as `Deal N damage` among them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from deckwright.formula.errors import BudgetError, FormulaError
from deckwright.model import limits
from deckwright.model.names import name_key, quote
from deckwright.model.values import Number, parse_number

NUMBER, OWN_NAME, ANY_WORDS = "#", "~", "..."
_BREAK = "."

_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_NUMBER_WORDS = {word: value for value, word in enumerate(_COUNTING.split())}
_NUMBER_WORDS |= {"sixteen": 16, "seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20, "a": 1, "an": 1}
_OTHER_WORDS = {"and": _BREAK, "then": _BREAK, "cardname": OWN_NAME}
_TOKEN = r"""(?x)
          (?P<skipped> \([^()]*\) | </?(?:[biu]|em|strong)> | [*_"“”„«»()\u200b\ufeff\u00ad] )
        | (?P<number> [0-9]{1,3}(?:,[0-9]{3}){1,4}(?![0-9]) | [0-9]{1,15}(?:\.[0-9]{1,6})? )
        | (?P<word> [^\W0-9_]+(?:['’](?!s\b)[^\W0-9_]+)* | ['’]s\b )
        | (?P<stop> <br\ ?/?> | \\n | [\n\r.,;:!?|•·—。、] | (?<!\S)[-–/](?=\s)
                  | (?<=[^\W0-9]{2})/(?=[^\W0-9]{2}) )
        | \S """


class Token(NamedTuple):
    """`key` is the same for words that read alike, and is `#` for any number."""

    key: str
    written: str
    follows_space: bool
    number: Number | None = None


class Clause(NamedTuple):
    """Clauses that differ only in their numbers have one `shape`."""

    shape: tuple[str, ...]
    tokens: tuple[Token, ...]

    def __str__(self) -> str:
        return spelt(self.tokens)


def spelt(tokens: Sequence[Token]) -> str:
    text = ""
    for token in tokens:
        would_join = text[-1:].isalpha() and token.written[0].isalpha()
        text += f" {token.written}" if text and (token.follows_space or would_join) else token.written
    return text


def _tokens(text: str) -> list[Token]:
    tokens, end = [], 0
    for match in re.finditer(_TOKEN, unicodedata.normalize("NFKC", text)):
        if match.lastgroup != "skipped":
            tokens.append(_token(match[0], match.lastgroup, match.start() > end))
            end = match.end()
    return tokens


@lru_cache(maxsize=16_384)
def _token(written: str, kind: str | None, follows_space: bool) -> Token:
    if kind == "number":
        return Token(NUMBER, written, follows_space, parse_number(written.replace(",", "")))
    if kind != "word":
        return Token(_BREAK if kind else "-" if written in "–−" else written, written, follows_space)
    if (word := name_key(written)) in _NUMBER_WORDS:
        return Token(NUMBER, written, follows_space, _NUMBER_WORDS[word])
    return Token(_OTHER_WORDS.get(word) or _singular(word), written, follows_space)


def _singular(word: str) -> str:
    """Only so that `card` and `cards` are one word; the result need not be English."""
    if len(word) <= 3 or word.endswith("ss"):
        return word
    stem = word.removesuffix("s").removesuffix("e")
    return f"{stem[:-1]}i" if stem.endswith("y") else stem


def _with_own_name(tokens: list[Token], name: str) -> list[Token]:
    for called in dict.fromkeys([name, name.partition(",")[0]]):
        words = [token.written.casefold() for token in _tokens(called)]
        written, kept, at = [token.written.casefold() for token in tokens], list[Token](), 0
        if not any(word[0].isalpha() for word in words) or words[0] not in written:
            continue
        while at < len(tokens):
            is_name = written[at] == words[0] and written[at : at + len(words)] == words
            if is_name and (len(words) > 1 or _is_used_as_a_name(tokens, at, called)):
                kept.append(Token(OWN_NAME, OWN_NAME, tokens[at].follows_space))
                at += len(words)
            else:
                kept.append(tokens[at])
                at += 1
        tokens = kept
    return tokens


def _is_used_as_a_name(tokens: list[Token], at: int, name: str) -> bool:
    """On a card called Shield, neither `gain a shield` nor `Shield 2` is about the card itself."""
    opens = at == 0 or tokens[at - 1].key == _BREAK
    is_keyword = opens and (at + 1 == len(tokens) or tokens[at + 1].key in (_BREAK, NUMBER))
    return not is_keyword and tokens[at].written[0].isupper() == name[0].isupper()


def _split(tokens: Sequence[Token]) -> tuple[Clause, ...]:
    runs: list[list[Token]] = [[]]
    for token in tokens:
        if token.key == _BREAK:
            runs.append([])
        else:
            runs[-1].append(token)
    return tuple(Clause(tuple(token.key for token in run), tuple(run)) for run in runs if run)


@lru_cache(maxsize=2048)
def clauses_of(text: str, name: str = "") -> tuple[Clause, ...]:
    """`name` is the card's own, which becomes `~`. What is in round brackets is a reminder, and is left out."""
    if len(text) > limits.CLAUSE_TEXT_CHARACTERS:
        raise BudgetError(f"its text is longer than the limit of {limits.CLAUSE_TEXT_CHARACTERS:,} characters")
    # In a card's text, `#` is no blank for a number.
    tokens = [token for token in _tokens(text) if token.written != NUMBER]
    return _split(_with_own_name(tokens, name) if 0 < len(name) <= limits.CLAUSE_WORDING_CHARACTERS else tokens)


def texts_in(value: object) -> list[str]:
    """A field's text, or that of each item in it which is text."""
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]


class ClausePattern(NamedTuple):
    shape: tuple[str, ...]
    # The places in the shape that are an N, and those at which a certain number must stand.
    read: tuple[int, ...] = ()
    fixed: tuple[tuple[int, Number], ...] = ()
    open_start: bool = False
    open_end: bool = False

    def place_in(self, clause: Clause) -> int | None:
        """Where it first fits."""
        size, spare = len(self.shape), len(clause.shape) - len(self.shape)
        if spare < 0 or (spare and not self.open_start and not self.open_end):
            return None
        for start in range(0 if self.open_end else spare, spare + 1 if self.open_start else 1):
            if clause.shape[start : start + size] == self.shape and all(
                clause.tokens[start + at].number == number for at, number in self.fixed
            ):
                return start
        return None

    def amount_in(self, clause: Clause) -> Number:
        # The first test spares most clauses the second.
        if (self.shape and self.shape[-1] not in clause.shape) or (start := self.place_in(clause)) is None:
            return 0
        return sum(clause.tokens[start + at].number or 0 for at in self.read) if self.read else 1


@lru_cache(maxsize=1024)
def clause_pattern(wording: str) -> ClausePattern:
    """`N` is a number to read, `#` any number, `~` the card's name, and `...` at either end any other words."""
    if len(wording) > limits.CLAUSE_WORDING_CHARACTERS:
        raise BudgetError(f"a clause is longer than the limit of {limits.CLAUSE_WORDING_CHARACTERS} characters")
    wording = wording.replace("…", ANY_WORDS).strip()
    open_start, open_end = wording.startswith(ANY_WORDS), wording.endswith(ANY_WORDS)
    clauses = _split(_tokens(wording))
    if len(clauses) > 1 or not (clauses or open_start):
        hint = "A clause ends at punctuation, `and` or `then`, and may have `...` only at its ends."
        raise FormulaError(f"{quote(wording)} is not one clause", hint)
    tokens = clauses[0].tokens if clauses else ()
    return ClausePattern(
        tuple(NUMBER if token.written == "N" else token.key for token in tokens),
        tuple(at for at, token in enumerate(tokens) if token.written == "N"),
        tuple((at, token.number) for at, token in enumerate(tokens) if token.number is not None),
        open_start,
        open_end,
    )
