"""Bytes to text."""

import locale
import re
from pathlib import Path

from deckwright.model import limits
from deckwright.model.finding import CardsError, Finding, past_limit, usage_error
from deckwright.model.names import quote
from deckwright.model.options import option
from deckwright.model.source import Position, Source

# Not cp1250 for everyone: it is too like cp1252 to be told from it, and would turn Señor into Seńor.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "cp932", "gb18030", "cp949"]
_EXAMPLES = "cp1250 (Central European), cp1252 (Western) or mac-roman"


def check_encoding(name: str) -> None:
    try:
        b"name".decode(name, "replace")
    except (LookupError, ValueError):
        raise usage_error(f"There is no encoding called {quote(name)}.", f"Use a name such as {_EXAMPLES}.") from None


def decode(name: str, data: bytes, encoding: str | None = None) -> Source:
    """`encoding` takes the place of the guess for a file that is not Unicode."""
    import chardet

    # The computer's own code page is the one that its Excel saves.
    likely = [*ENCODINGS, locale.getencoding()]
    guess = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=likely)["encoding"]
    is_unicode = (guess or "").lower().startswith("utf")
    taken = guess if is_unicode else encoding or guess
    try:
        text = data.decode(taken) if taken else None
    except UnicodeError:
        text = None
    source = Source(
        name, (text or "").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"), Path(name).parent
    )
    source.encoding = taken
    if text is None:
        message = f"This is not {taken} text." if encoding and taken else "This is a binary file, not text."
        hint = f"Save it as UTF-8 text: YAML, JSON, CSV or a list of cards. Or name its encoding: {option('encoding')}."
        raise CardsError(Finding("syntax", message, hint, Position(source)))
    if source.text.count("\n") > limits.FILE_VALUES:
        raise past_limit(Position(source), "The file has", limits.FILE_VALUES, "lines")
    if not (is_unicode or encoding) and (word := _first_foreign_word(text)):
        note = f"The file is not Unicode, so it is read as {taken}, which gives {quote(word)}."
        source.notes.append(f"{note} If that is wrong, save it as UTF-8.")
    return source


def _first_foreign_word(text: str) -> str | None:
    """By choice one with a foreign letter in it, and not just a curly quote."""
    if not (found := re.search(r"[^\W\0-\x7f]", text) or re.search(r"[^\0-\x7f]", text)):
        return None
    before, after = text[max(0, found.start() - 15) : found.start()], text[found.start() : found.start() + 15]
    return re.split(r'[\s,;"|]', before)[-1] + re.split(r'[ \t\r\n,;"|]', after)[0]
