"""Picks the reader for a file of cards."""

from deckwright.load.files import decode, read_bytes
from deckwright.load.formats.listing import CardFile
from deckwright.load.formats.yaml_file import YamlFile
from deckwright.load.nodes import Node


def open_card_file(name: str, sheet: str | None = None, named_at: Node | None = None) -> CardFile:
    return YamlFile(decode(name, read_bytes(name, named_at)))
