"""Bytes to text."""

from pathlib import Path

from deckwright.model import limits
from deckwright.model.finding import CardsError, Finding, past_limit
from deckwright.model.source import Position, Source

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


def decode(name: str, data: bytes) -> Source:
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=ENCODINGS)["encoding"]
    try:
        text = data.decode(encoding) if encoding else None
    except UnicodeDecodeError:
        text = None
    source = Source(
        name, (text or "").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"), Path(name).parent
    )
    if text is None:
        hint = "Save it as UTF-8 text: YAML, JSON, CSV or a list of cards."
        raise CardsError(Finding("syntax", "This is a binary file, not text.", hint, Position(source)))
    if source.text.count("\n") > limits.FILE_VALUES:
        raise past_limit(Position(source), "The file has", limits.FILE_VALUES, "lines")
    return source
