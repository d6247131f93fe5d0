"""A layout's keys, with all that they leave unsaid filled in from the game's fields and its cards."""

import re
import zlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from deckwright.files.workspace import Workspace
from deckwright.model.field import Field
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.groups import expand, guess_groups
from deckwright.model.names import field_key, name_key, quote, singulars, suggest
from deckwright.model.notations import notation_of
from deckwright.model.print_spec import BackSpec
from deckwright.model.ruleset import BUILT_IN_FIELDS, KIND_FIELDS, Ruleset
from deckwright.model.source import Position
from deckwright.model.wording import Wording
from deckwright.render.faces import colors
from deckwright.render.faces.layout import Layout, layouts_of
from deckwright.render.faces.pictures import symbols
from deckwright.render.faces.pictures.folders import ImageFolder

PLAIN_COLOR = colors.NAMED["slate"]
BACK_COLOR = "#27345c"
# No value or field can be called this.
BACK_SYMBOL = "\0back"
# Nor this, which stands for the tab that a card is on even where the game has a `sheet` of its own.
TAB = "\0tab"


class Look:
    color_by: str | None

    def __init__(
        self,
        ruleset: Ruleset,
        layout: Layout | None = None,
        workspace: Workspace | None = None,
        icons: Sequence[ImageFolder] = (),
        has_tabs: bool = False,
    ) -> None:
        """`has_tabs` says that the cards come from several tabs of a workbook."""
        self._ruleset = ruleset
        self._layout = layout = layout or layouts_of(ruleset)[-1]
        self._workspace = workspace or Workspace()
        self._icons = icons
        self._problems: list[Finding] = []
        # Apart from the values' symbols, which are not to change as stats come and go.
        self._of_stats: dict[str, str] = {}
        self._found_symbols: dict[str, str | Path | None] = {}
        self.spec = spec = layout.spec
        self.symbol_places: dict[Path, Position] = {}
        self._place_fields()
        if has_tabs and not spec.color_by:
            self.color_by = TAB
        self.back = spec.back or BackSpec.model_construct()
        self.back_by = self.back.by or (TAB if has_tabs and not (self.back.image or self.back.color) else None)
        self._colors = {name_key(key): self._read_color(text, "palette", key) for key, text in spec.palette.items()}
        self._symbols = {name_key(key): self._read_symbol(text, "symbols", key) for key, text in spec.symbols.items()}
        self._named_symbols = set(self._symbols)
        self.back_color = self._read_color(self.back.color, "back", "color") if self.back.color else BACK_COLOR
        self._symbols[BACK_SYMBOL] = self._read_symbol(self.back.symbol or "sparkle", "back", "symbol")
        if self._problems:
            raise DeckwrightError(*self._problems)

    def _place_fields(self) -> None:
        ruleset, spec = self._ruleset, self.spec
        elsewhere = {*BUILT_IN_FIELDS, *ruleset.spec.resources}
        fields = {name: field for name, field in ruleset.fields.items() if name not in elsewhere and not field.ignore}
        self.color_by = spec.color_by or _kind_field(fields)
        self.symbol_by = spec.symbol_by or self.color_by
        placed = {*(spec.stats or ()), *(spec.subtitle or ()), *(spec.text or ())}
        # These say where to find something, and not what the card does.
        pointers = [
            spec.back.card or "" if spec.back else "",
            *re.findall(r"\{([^{}]+)\}", spec.art.name or "" if spec.art else ""),
        ]
        hidden = {ruleset.meaning(name) for name in pointers} - (set() if ruleset.is_inferred else placed)
        free = {name: field for name, field in fields.items() if name not in placed | hidden}
        numeric = [name for name, field in free.items() if _is_stat(field)]
        patterns = guess_groups({name: name for name in free}, numeric) if spec.groups is None else spec.groups
        self.groups = [Wording(text) for pattern in patterns for text in expand(pattern, ruleset.card_keys)]
        hidden |= {name for group in self.groups for name in group.names}

        def shown(named: list[str] | None, usual: Iterable[str]) -> list[str]:
            return [name for name in (usual if named is None else named) if name not in hidden]

        self.stats = shown(spec.stats, numeric)
        labels = [name for name, field in free.items() if name in (self.color_by, self.symbol_by) or _is_label(field)]
        self.subtitle = shown(spec.subtitle, (name for name in labels if name not in self.stats))
        self.text = shown(spec.text, (name for name in free if name not in (*self.stats, *self.subtitle)))
        # A face of the game's own shows a worked-out field in its own way, if at all.
        self.implied = {name for name, field in free.items() if field.equals}

    def _read_color(self, text: str, *path: str) -> str:
        if not (color := colors.parse_color(text)):
            hint = suggest(text, colors.NAMED, 'Use a name such as red, or "#rrggbb" in quotes.')
            self._report(path, f"{quote(text)} is not a colour.", hint)
        return color or PLAIN_COLOR

    def _read_symbol(self, text: str, *path: str) -> str | Path:
        if not (symbol := self.symbol_at(text, self._layout.at(*path))):
            hint = suggest(text, self.symbol_names(), "Name an image file, or a symbol from `deckwright symbols`.")
            self._report(path, f"There is no symbol called {quote(text)}.", hint)
        return symbol or ""

    def symbol_at(self, text: str, at: Position) -> str | Path | None:
        """For a file's own way of naming one: an image's path, an icon or a built-in symbol."""
        if not Path(text).suffix:
            return self._icon(text) or symbols.symbol_called(text)
        path = self._workspace.path_named(text, at)
        path = path if self._workspace.is_file(path) else self._icon(path.stem) or path
        self.symbol_places[path] = at
        return path

    def _report(self, path: tuple[str, ...], message: str, hint: str) -> None:
        self._problems.append(Finding("invalid-ruleset", message, hint, self._layout.at(*path)))

    def learn(self, color_values: Iterable[str], symbol_values: Iterable[str]) -> None:
        """Gives a colour and a symbol of its own to each value that the ruleset has none for."""
        self._learn([*self._members(self.color_by), *color_values], [*self._members(self.symbol_by), *symbol_values])
        labels = [self.label(name) for name in self.stats if not self.own_symbol(name)]
        _assign(self._of_stats, [label for label in labels if not self.own_symbol(label)], symbols.symbol_mentioned, [])

    def learn_values(self, name: str | None, values: Iterable[str]) -> None:
        """Likewise for something else than what picks the card's colour, such as its back."""
        known = [*self._members(name), *values]
        self._learn(known, known)

    def _learn(self, color_values: list[str], symbol_values: list[str]) -> None:
        _assign(self._colors, color_values, colors.suggested_color, colors.ROTATION)
        lacking = [value for value in symbol_values if not self._icon(value)]
        _assign(self._symbols, lacking, symbols.symbol_mentioned, symbols.ROTATION, symbols.SPARES)
        self._found_symbols.clear()

    def name_symbol(self, word: str, symbol: str | Path) -> None:
        self._symbols.setdefault(name_key(word), symbol)
        self._named_symbols.add(name_key(word))

    def _members(self, name: str | None) -> list[str]:
        field = self._ruleset.fields.get(name or "")
        return [str(member) for member in (field.items or field).enum or []] if field else []

    def _icon(self, word: str) -> Path | None:
        found = (folder.find(form) for form in singulars(word) for folder in self._icons)
        return next(filter(None, found), None)

    def own_symbol(self, word: str) -> str | Path | None:
        """One that the designer has chosen, by name or by a file in the icons."""
        named = (self._symbols[form] for form in singulars(name_key(word)) if form in self._named_symbols)
        return next(named, None) or self._icon(word)

    def symbol_names(self) -> list[str]:
        return [*self.spec.symbols, *(name for folder in self._icons for name in folder.names()), *symbols.outlines()]

    def color(self, value: object) -> str | None:
        return None if value is None else self._colors.get(name_key(str(value)))

    def symbol(self, word: object) -> str | Path | None:
        """The designer's symbol for a value or a field, or else the one that it was given, or the built-in one."""
        if word is None:
            return None
        if (text := str(word)) not in self._found_symbols:
            given = self._of_stats | self._symbols
            found = (self.own_symbol(each) or given.get(name_key(each)) for each in (text, self.label(text)))
            self._found_symbols[text] = next(filter(None, found), None) or symbols.symbol_called(text)
        return self._found_symbols[text]

    def has_symbol(self, word: object) -> bool:
        return self.symbol(word) is not None

    def label(self, name: str) -> str:
        return self._ruleset.title_of(name)


def _is_stat(field: Field) -> bool:
    return field.is_numeric or notation_of(field).lists_one_stat


def _is_label(field: Field) -> bool:
    return (field.items or field).enum is not None


def _kind_field(fields: dict[str, Field]) -> str | None:
    candidates = {field_key(name): name for name, field in fields.items() if not _is_stat(field)}
    likely = (candidates[key] for key in KIND_FIELDS if key in candidates)
    return next(likely, next((name for name in candidates.values() if _is_label(fields[name])), None))


def _assign(
    table: dict[str, str] | dict[str, str | Path],
    values: Sequence[str],
    suggested: Callable[[str], str | None],
    rotation: Sequence[str],
    spares: Sequence[str] = (),
) -> None:
    waiting = sorted(set(map(name_key, values)) - table.keys())
    for key in waiting:
        if (choice := suggested(key)) and (choice not in table.values() or not rotation):
            table[key] = choice
    for key in waiting if rotation else []:
        if key not in table:
            # Starting from the value itself keeps its look the same when other values come and go.
            start = zlib.crc32(key.encode()) % len(rotation)
            order = [*rotation[start:], *rotation[:start], *spares]
            table[key] = next((choice for choice in order if choice not in table.values()), order[0])
