"""The files and tabs that hold a game's cards, and how each is read."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from deckwright.files.download import export_address, link_to
from deckwright.files.paths import real_path, relative_path
from deckwright.files.text import decode
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing.ruleset_file import Revision
from deckwright.load.folder_contents import SHEETS, WORKBOOKS
from deckwright.load.formats.workbooks.book import Workbook
from deckwright.model.deck import Card
from deckwright.model.finding import DeckwrightError
from deckwright.model.ruleset import CardSource
from deckwright.model.values import show
from deckwright.write.rulesets import source_entry
from deckwright.write.splicing.spelling import Lines
from deckwright.write.splicing.values import ABSENT

_KEYS = ("file", "sheets", "shape", "encoding", "from")


@dataclass
class SourceReading:
    """What one entry gives. `tabs` are all of a workbook's, each with its cards; None for one that is not read."""

    cards: int
    tabs: list[tuple[str, int | None]] = field(default_factory=list)
    # As it is read, whether that is said or guessed. None where there is nothing to choose.
    shape: str | None = None
    encoding: str | None = None


@lru_cache(maxsize=2)
def _tabs_in(name: str, data: bytes) -> list[str]:
    return list(Workbook(name, data, ()).names)


def tabs_of(workspace: Workspace, path: Path) -> list[str]:
    with suppress(DeckwrightError):
        if path.suffix.lower() in WORKBOOKS:
            return _tabs_in(path.name, workspace.apart().read(str(path)))
    return []


def plain_link(link: str) -> str:
    """The same however it was copied. Raises DeckwrightError for what is no link to a Google Sheet."""
    return link_to(export_address(link))


class Sources:
    """The entries of `sources`, each as a mapping. Those that are not changed are written as they were."""

    def __init__(self, ruleset_file: Path, revision: Revision, inherited: Iterable[CardSource] = ()) -> None:
        self._folder, self._revision = ruleset_file.parent, revision
        self._written = revision.words("sources") or [source_entry(each, self._folder) for each in inherited]
        self.entries: list[dict[str, Any]] = [
            it if isinstance(it, dict) else {"file": it} for it in self._written if it
        ]

    def _put(self, entries: list[dict[str, Any]]) -> None:
        self.entries = entries
        written = (it["file"] if len(it) == 1 and it not in self._written else it for it in entries)
        self._revision.put(("sources",), Lines(written) or ABSENT)

    def path(self, entry: Mapping[str, Any]) -> Path:
        return self._folder / show(entry.get("file", "")).strip().replace("\\", "/")

    def of_file(self, path: Path) -> list[dict[str, Any]]:
        return [entry for entry in self.entries if real_path(self.path(entry)) == real_path(path)]

    def of_link(self, link: str) -> dict[str, Any] | None:
        for entry in self.entries:
            with suppress(DeckwrightError):
                if plain_link(show(entry.get("from"))) == plain_link(link):
                    return entry
        return None

    def add(self, path: Path) -> dict[str, Any]:
        if not self.of_file(path):
            self._put([*self.entries, {"file": relative_path(path, self._folder)}])
        return self.of_file(path)[0]

    def remove(self, entry: Mapping[str, Any]) -> None:
        self._put([each for each in self.entries if each is not entry])

    def replace(self, old: Path, new: Path, is_read_alike: bool) -> None:
        name, replaced = {"file": relative_path(new, self._folder)}, self.of_file(old)
        entries = [(it | name if is_read_alike else name) if it in replaced else it for it in self.entries]
        self._put([entry for at, entry in enumerate(entries) if entry not in entries[:at]])

    def change(self, entry: Mapping[str, Any], key: str, value: object) -> None:
        """An empty value leaves it to be guessed."""
        now = {each: it for each in _KEYS if (it := value if each == key else entry.get(each))}
        self._put([now if each is entry else each for each in self.entries])

    def reading(self, entry: Mapping[str, Any], cards: Iterable[Card], workspace: Workspace) -> SourceReading:
        path, named = self.path(entry), Revision(entry).words("sheets")
        sheets = Counter(card.at.source for card in cards)
        own = {sheet: count for sheet, count in sheets.items() if real_path(sheet.name) == real_path(path)}
        said = {show(tab).casefold() for tab in named}
        own = {sheet: count for sheet, count in own.items() if not said or (sheet.tab or "").casefold() in said}
        reading, ending = SourceReading(sum(own.values())), path.suffix.lower()
        if ending in SHEETS:
            reading.shape = next((getattr(sheet, "shape", "rows") for sheet in own), "rows")
        for tab in tabs_of(workspace, path):
            counts = [count for sheet, count in own.items() if sheet.tab == tab]
            reading.tabs.append((tab, sum(counts) if counts or tab.casefold() in said else None))
        with suppress(DeckwrightError):
            data = b"" if ending in WORKBOOKS else workspace.apart().read(str(path))
            guess = None if data.isascii() else decode(path.name, data).encoding
            if guess and not guess.lower().startswith("utf"):
                reading.encoding = guess
        return reading
