"""A file's text, and changes to it that leave every other byte as it is."""

import codecs
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from deckwright.files.text import decode
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.names import quote
from deckwright.model.source import Position, Source

CODE_PAGE = "code-page"

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_LINE_END = re.compile(r"\r\r\n|\r\n|\r|\n")
_WORDS = r"\w+|\W"


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def refusal(name: str, reason: str, hint: str | None = "Make this change in an editor.") -> DeckwrightError:
    return DeckwrightError(Finding("cannot-edit", f"{Path(name).name} is not changed: {reason}.", hint))


def splices_between(before: str, mine: str, theirs: str, parts: str = r".*\n") -> list[Splice] | None:
    """Those that make my changes in their text. None where both have changed one word, or the same few lines."""
    their_changes, splices = list(_changes(before, theirs, parts)), []
    for start, end, text in _changes(before, mine, parts):
        at = start + sum(len(it.text) - it.end + it.start for it in their_changes if it.end <= start and it.start < end)
        if not (rivals := [it for it in their_changes if it.start < end and start < it.end]):
            splices.append(Splice(at, at + end - start, text))
            continue
        is_reworded_by_both = parts != _WORDS and rivals[0][:2] == (start, end) and text and rivals[0].text
        within = splices_between(before[start:end], text, rivals[0].text, _WORDS) if is_reworded_by_both else None
        if within is None:
            return None
        splices += [Splice(at + it.start, at + it.end, it.text) for it in within]
    return splices


def _changes(before: str, after: str, parts: str) -> Iterator[Splice]:
    """Where as many parts take the place of some, each is a change of its own."""
    old, new = re.findall(parts, before), re.findall(parts, after)
    starts = [0, *accumulate(map(len, old))]
    for kind, start, end, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind == "replace" and end - start == last - first:
            yield from map(Splice, starts[start:end], starts[start + 1 : end + 1], new[first:last])
        elif kind != "equal":
            yield Splice(starts[start], starts[end], "".join(new[first:last]))


class FileText:
    """`text` is as the readers see it, but ends with a line break. `encoding` is the one that they took."""

    def __init__(self, name: str, data: bytes, encoding: str | None) -> None:
        self.name, self._data = name, data
        self._mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        # Plain ASCII has no code page yet, whichever it was guessed to be in.
        is_utf8 = not encoding or (data.isascii() and b"\0" not in data)
        self._encoding = _MARKS.get(self._mark) or ("utf-8" if is_utf8 else str(encoding).lower().removesuffix("-sig"))
        self._body = data[len(self._mark) :]
        self._raw = self._body.decode(self._encoding)
        self._line_end = first[0] if (first := _LINE_END.search(self._raw)) else "\n"
        self._added_end = b""
        if self._raw and not self._raw.endswith(("\n", "\r")):
            self._added_end = self._line_end.encode(self._encoding)
            self._raw, self._body = self._raw + self._line_end, self._body + self._added_end
        self.text = _LINE_END.sub("\n", self._raw) if "\r" in self._raw else self._raw

    @cached_property
    def line_starts(self) -> list[int]:
        """Then where the text ends."""
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        """Before the line break."""
        return end if (end := self.text.find("\n", at)) >= 0 else len(self.text)

    @cached_property
    def _raw_line_starts(self) -> list[int]:
        return [0, *(match.end() for match in _LINE_END.finditer(self._raw))]

    def _in_raw(self, at: int) -> int:
        line = bisect_left(self.line_starts, at + 1) - 1
        return self._raw_line_starts[line] + at - self.line_starts[line]

    def spliced(self, splices: Iterable[Splice]) -> bytes:
        """Those at one place go in in the order given. Raises DeckwrightError for what the code page cannot hold."""
        parts, raw_at, byte_at, is_foreign = [self._mark], 0, 0, False
        for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
            start, end = self._in_raw(start), self._in_raw(end)
            if start < raw_at:
                raise refusal(self.name, "two of the changes are to the same text")
            # Counted, not encoded anew: some code pages have two ways to write one character.
            kept = len(self._raw[raw_at:start].encode(self._encoding))
            parts += [self._body[byte_at : byte_at + kept], self._encoded(text)]
            raw_at, byte_at = end, byte_at + kept + len(self._raw[start:end].encode(self._encoding))
            is_foreign |= not (text + self._raw[start:end]).isascii()
        data = b"".join([*parts, self._body[byte_at:]]).removesuffix(self._added_end)
        if is_foreign and not self._encoding.startswith("utf"):
            self._check_recognised(data)
        is_first_accent = is_foreign and self._encoding == "utf-8" and self._data.isascii()
        return self._for_excel(data) if is_first_accent else data

    def _for_excel(self, utf8: bytes) -> bytes:
        """Without the byte-order mark, it takes a sheet in UTF-8 for one in the local code page."""
        return codecs.BOM_UTF8 + utf8 if Path(self.name).suffix.lower() == ".csv" else utf8

    def _encoded(self, text: str) -> bytes:
        try:
            return _LINE_END.sub(self._line_end, text).encode(self._encoding)
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            if "\ud800" <= letter <= "\udfff":
                raise refusal(self.name, "the text has half of a character in it", "Type it again.") from None
            raise self._needs_unicode(f"which has no {quote(letter)}") from None

    def _check_recognised(self, data: bytes) -> None:
        """The code page is guessed from the letters, so with more or fewer of them the rest may be garbled."""
        was_guessed = str(decode(self.name, self._data).encoding).lower() == self._encoding
        if was_guessed and data.decode(decode(self.name, data).encoding or "utf-8") != data.decode(self._encoding):
            raise self._needs_unicode("and after this change it would be taken for another")

    def _needs_unicode(self, reason: str) -> DeckwrightError:
        message = f"{Path(self.name).name} is in the code page {self._encoding}, {reason}."
        word = re.search(r"\w*[^\W\0-\x7f]\w*", self.text)
        check = f" First check that it reads rightly: it has the word {quote(word[0])}." if word else ""
        hint = f"Save it as UTF-8, which has every letter.{check}"
        return DeckwrightError(Finding(CODE_PAGE, message, hint, Position(Source(self.name))))

    def in_utf8(self) -> bytes:
        raw = self._raw.removesuffix(self._line_end) if self._added_end else self._raw
        return self._for_excel(raw.encode())
