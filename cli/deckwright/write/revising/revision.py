"""A deck's own file, with the counts and choices of a changed deck."""

import codecs
from pathlib import Path

from deckwright.files.text import decode
from deckwright.load.formats.sheet import Sheet
from deckwright.model.deck import Deck
from deckwright.write.decks import WrittenLine
from deckwright.write.revising.changes import CannotReviseError, changes_between
from deckwright.write.revising.table import table_edits
from deckwright.write.revising.text_list import list_edits
from deckwright.write.revising.yaml_list import YamlEditor


def revised(data: bytes, before: Deck, after: Deck, lines_after: list[WrittenLine]) -> bytes:
    """`before` was read from `data`. Raises CannotReviseError; only reading the result back shows that it is right."""
    text = decode(before.file, data, before.at.source.encoding).text.removesuffix("\n") + "\n"
    changes, ending = changes_between(before, after, lines_after), Path(before.file).suffix.lower()
    source = next((entry.at.source for entry in before.entries), None)
    if changes.redefined and ending not in (".yaml", ".yml", ".json"):
        raise CannotReviseError
    if isinstance(source, Sheet) and source.first_lines and not changes.chosen:
        edits = table_edits(text, source, changes)
    elif ending in (".yaml", ".yml", ".json"):
        edits = YamlEditor(text, changes, ending == ".json").edits()
    elif ending == ".txt" and not isinstance(source, Sheet):
        edits = list_edits(text, changes)
    else:
        raise CannotReviseError
    for start, end, new in sorted(edits, key=lambda edit: edit[:2])[::-1]:
        text = text[:start] + new + text[end:]
    # Without the byte-order mark, Excel takes UTF-8 for the local code page.
    is_marked = data.startswith(codecs.BOM_UTF8) or (ending == ".csv" and not text.isascii())
    return (text.replace("\n", "\r\n") if b"\r\n" in data else text).encode("utf-8-sig" if is_marked else "utf-8")
