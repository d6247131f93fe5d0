"""How a game's cards look now, and what else they could have: colours, symbols, fonts and folders of pictures."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from deckwright.checks.scope import Scope
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing.sources import tabs_of
from deckwright.jobs.editing.supplies import files_in
from deckwright.load.folder_contents import SHEETS
from deckwright.model.deck import Card, Deck
from deckwright.model.names import name_key
from deckwright.model.progress import UNWATCHED
from deckwright.model.ruleset import BUILT_IN_FIELDS, SHEET
from deckwright.render.drawing.svg import data_url
from deckwright.render.faces import colors
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.discovery import GLOSSARIES
from deckwright.render.faces.face_data import CardData, first_value
from deckwright.render.faces.layout import LookOptions, layouts_of
from deckwright.render.faces.look import TAB
from deckwright.render.faces.painter import Painter
from deckwright.render.faces.pictures import symbols
from deckwright.render.faces.pictures.picture import ImageError, Use
from deckwright.render.faces.shape import SIZES as SIZES

FACES = ("general", "minimal", "full-art")
SWATCHES = {name: color for name, color in colors.NAMED.items() if name != "gray"}
_MOST_KINDS, _MOST_ICONS = 60, 300
_THUMBNAIL = Use((6, 6), is_subject=True)


@dataclass(frozen=True)
class SymbolImage:
    """A picture at the data address `url`, or a built-in `outline`. Ink is only a shape, to be drawn in any colour."""

    name: str
    url: str = ""
    is_ink: bool = True
    outline: str = ""
    words: str = ""


@dataclass(frozen=True)
class CardKind:
    """A value that picks a colour or a symbol, or a stat that has a symbol. `key` is what the ruleset calls it."""

    key: str
    title: str
    cards: int | None
    color: str | None
    symbol: SymbolImage | None
    picks_symbol: bool = True


def _built_in(name: str) -> SymbolImage:
    return SymbolImage(name, outline=symbols.outlines()[name], words=" ".join(symbols.words_for(name)))


class Appearance:
    """By the game's own look, and not its layouts. Raises DeckwrightError if that cannot be used."""

    def __init__(self, deck: Deck, options: LookOptions, workspace: Workspace) -> None:
        self.deck, self._workspace, self._scope = deck, workspace, Scope(deck)
        self.layout = layouts_of(deck.ruleset, options)[-1]
        self._assets = Assets(workspace, UNWATCHED)
        self._painter = Painter(self._scope, self.layout, self._assets, False)
        self._look, self.supplies = self._painter.look, self._painter.supplies

    def close(self) -> None:
        self._assets.pictures.close()

    @property
    def color_by(self) -> str | None:
        return SHEET if self._look.color_by == TAB else self._look.color_by

    @property
    def _has_tabs(self) -> bool:
        return len({card.sheet for card in self.deck.copies()} - {None}) > 1

    def _values(self, name: str | None) -> Counter[str]:
        """Each as it is first spelt. Among several tabs, a card that has none goes by its tab."""
        cards, has_tabs = self.deck.copies(), self._has_tabs
        values = [first_value(CardData(self._scope.view(it)), name) or (has_tabs and it.sheet) or "" for it in cards]
        spelt = {name_key(value): value for value in reversed(values)}
        return Counter(spelt[name_key(value)] for value in values if value)

    def sorters(self) -> list[tuple[str, str]]:
        """The fields that could pick the colour, with their titles."""
        ruleset, cards = self.deck.ruleset, self.deck.copies()
        tabs = [(SHEET, "The tab that it is on")] if self._has_tabs and ruleset.means_the_tab(SHEET) else []
        fields = {
            name: part for name, part in ruleset.fields.items() if name not in BUILT_IN_FIELDS and not part.ignore
        }
        uses = {name: {repr(card.fields[name]) for card in cards if name in card.fields} for name in fields}
        fitting = [name for name in fields if 0 < len(uses[name]) <= _MOST_KINDS and name not in self._look.stats]
        names = dict.fromkeys(
            [*fitting, *([self.color_by] if self.color_by and not (tabs and self.color_by == SHEET) else [])]
        )
        return [*tabs, *((name, ruleset.title_of(name)) for name in names)]

    def kinds(self) -> list[CardKind]:
        look = self._look
        colored, marked = self._values(look.color_by), self._values(look.symbol_by)
        return [
            CardKind(
                it, it, count, look.color(it) if it in colored else None, self._symbol(look.symbol(it)), it in marked
            )
            for it, count in list((colored | marked).items())[:_MOST_KINDS]
        ]

    def stats(self) -> list[CardKind]:
        return [
            CardKind(name, self._look.label(name), None, None, self._symbol(self._look.symbol(name)))
            for name in self._look.stats
        ]

    def _symbol(self, symbol: str | Path | None) -> SymbolImage | None:
        if not isinstance(symbol, Path):
            return _built_in(symbol) if symbol else None
        with suppress(ImageError):
            picture = self._assets.pictures.read(symbol, _THUMBNAIL)
            return SymbolImage(symbol.stem, data_url(picture.bitmap), picture.is_ink)
        return None

    def symbols(self) -> list[SymbolImage]:
        """The game's icons, and then the built-in symbols that those do not hide."""
        paths = [folder.find(name) for folder in self.supplies.icons for name in folder.names()][:_MOST_ICONS]
        self._assets.pictures.read_ahead((path, _THUMBNAIL) for path in paths if path)
        own = {name_key(symbol.name): symbol for symbol in map(self._symbol, reversed(paths)) if symbol}
        return [*reversed(own.values()), *(_built_in(name) for name in sorted(symbols.outlines()) if name not in own)]

    def folders(self, key: str) -> list[Path]:
        """Those in use for `art` or `icons`, whether they are named or only lie beside the cards."""
        art = (folder for card in self.deck.copies() for folder in self.supplies.art_folders(card))
        return list(dict.fromkeys(folder.path for folder in (art if key == "art" else self.supplies.icons)))

    def glossary(self) -> str | None:
        """The path of a table of keywords that is in the cards' workbook, or beside it."""
        for file in dict.fromkeys(Path(card.at.source.name) for card in self.deck.copies()):
            found = [f"{file}#{tab}" for tab in tabs_of(self._workspace, file) if tab.lower() in GLOSSARIES]
            found += [str(path) for path in files_in([file.parent], SHEETS) if path.stem.lower() in GLOSSARIES]
            if found:
                return found[0]
        return None

    def art_of(self, card: Card) -> Path | None:
        return path if (path := self._painter.art_file(card)) and self._workspace.is_file(path) else None
