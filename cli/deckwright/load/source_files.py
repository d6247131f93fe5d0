"""Moved."""

from deckwright.load.named_files import entries_for as entries_for
from deckwright.load.named_files import files_of as files_of
from deckwright.load.named_files import open_as_listed as open_as_listed
from deckwright.load.named_files import open_sources as open_sources
from deckwright.load.named_files import source_as_read as source_as_read
