"""Moved."""

from deckwright.load.folder_contents import SHEETS as SHEETS
from deckwright.load.folder_contents import TEXTS as TEXTS
from deckwright.load.folder_contents import WORKBOOKS as WORKBOOKS
from deckwright.load.folder_contents import FolderContents
from deckwright.load.folder_contents import contents_of as contents_of

Contents = FolderContents
