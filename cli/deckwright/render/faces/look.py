"""A ruleset's `print` key, with all that it leaves unsaid filled in from the game's fields."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from deckwright.files.workspace import Workspace
from deckwright.model.field import Field
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.names import field_key, name_key, quote, suggest
from deckwright.model.notations import notation_of
from deckwright.model.print_spec import BackSpec, PrintSpec
from deckwright.model.ruleset import BUILT_IN_FIELDS, KIND_FIELDS, Ruleset
from deckwright.model.source import Position
from deckwright.render.faces import colors, symbols

PLAIN_COLOR = colors.NAMED["slate"]
BACK_COLOR = "#27345c"
# No value or field can be called this.
BACK_SYMBOL = "\0back"


class Look:
    def __init__(self, ruleset: Ruleset, workspace: Workspace | None = None) -> None:
        self._workspace = workspace or Workspace()
        self._ruleset = ruleset
        self.spec = spec = ruleset.spec.print or PrintSpec.model_construct()
        self._problems: list[Finding] = []
        self.symbol_places: dict[Path, Position] = {}
        fields = {
            name: field
            for name, field in ruleset.fields.items()
            if name not in BUILT_IN_FIELDS and not field.ignore and not field.equals
        }
        self.color_by = spec.color_by or _kind_field(fields)
        self.symbol_by = spec.symbol_by or self.color_by
        placed = {*(spec.stats or ()), *(spec.subtitle or ()), *(spec.text or ())}
        free = {name: field for name, field in fields.items() if name not in placed}
        self.stats = [name for name, field in free.items() if _is_stat(field)] if spec.stats is None else spec.stats
        labels = [name for name, field in free.items() if name in (self.color_by, self.symbol_by) or _is_label(field)]
        self.subtitle = [name for name in labels if name not in self.stats] if spec.subtitle is None else spec.subtitle
        rest = [name for name in free if name not in (*self.stats, *self.subtitle)]
        self.text = rest if spec.text is None else spec.text

        self._colors = {name_key(key): self._read_color(text, "palette", key) for key, text in spec.palette.items()}
        self._symbols = {name_key(key): self._read_symbol(text, "symbols", key) for key, text in spec.symbols.items()}
        self.back = spec.back or BackSpec.model_construct()
        self.back_color = self._read_color(self.back.color, "back", "color") if self.back.color else BACK_COLOR
        self._symbols[BACK_SYMBOL] = self._read_symbol(self.back.symbol or "sparkle", "back", "symbol")
        if self._problems:
            raise DeckwrightError(*self._problems)

    def _read_color(self, text: str, *path: str) -> str:
        if not (color := colors.parse_color(text)):
            hint = suggest(text, colors.NAMED, 'Use a name such as red, or "#rrggbb" in quotes.')
            self._report(path, f"{quote(text)} is not a colour.", hint)
        return color or PLAIN_COLOR

    def _read_symbol(self, text: str, *path: str) -> str | Path:
        if Path(text).suffix:
            at = self._ruleset.places["print", *path]
            path_named = self._workspace.path_named(text, at)
            self.symbol_places[path_named] = at
            return path_named
        if not (symbol := symbols.symbol_called(text)):
            hint = suggest(text, symbols.outlines(), "Name an image file, or a symbol from `deckwright symbols`.")
            self._report(path, f"There is no symbol called {quote(text)}.", hint)
        return symbol or ""

    def _report(self, path: tuple[str, ...], message: str, hint: str) -> None:
        self._problems.append(Finding("invalid-ruleset", message, hint, self._ruleset.places["print", *path]))

    def learn(self, color_values: Iterable[str], symbol_values: Iterable[str]) -> None:
        """Gives a colour and a symbol of its own to each value that the ruleset has none for."""
        _assign(self._colors, [*self._members(self.color_by), *color_values], colors.suggested_color, colors.ROTATION)
        _assign(
            self._symbols, [*self._members(self.symbol_by), *symbol_values], symbols.symbol_mentioned, symbols.ROTATION
        )
        _assign(
            self._symbols,
            [self.label(name) for name in self.stats if not self._own_symbol(name)],
            symbols.symbol_mentioned,
            [],
        )

    def learn_backs(self, values: Iterable[str]) -> None:
        known = [*self._members(self.back.by), *values]
        _assign(self._colors, known, colors.suggested_color, colors.ROTATION)
        _assign(self._symbols, known, symbols.symbol_mentioned, symbols.ROTATION)

    def _members(self, name: str | None) -> list[str]:
        field = self._ruleset.fields.get(name or "")
        return [str(member) for member in (field.items or field).enum or []] if field else []

    def _own_symbol(self, word: str) -> str | Path | None:
        return self._symbols.get(name_key(word))

    def color(self, value: object) -> str | None:
        return None if value is None else self._colors.get(name_key(str(value)))

    def symbol(self, word: object) -> str | Path | None:
        """The ruleset's symbol for a value or a field, or else the built-in one of that name."""
        if word is None:
            return None
        return (
            self._own_symbol(str(word)) or self._own_symbol(self.label(str(word))) or symbols.symbol_called(str(word))
        )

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
) -> None:
    waiting = sorted(set(map(name_key, values)) - table.keys())
    for key in waiting:
        if (choice := suggested(key)) and (choice not in table.values() or not rotation):
            table[key] = choice
    for key in waiting if rotation else []:
        if key not in table:
            # Starting from the value itself keeps its look the same when other values come and go.
            start = zlib.crc32(key.encode()) % len(rotation)
            order = [*rotation[start:], *rotation[:start]]
            table[key] = next((choice for choice in order if choice not in table.values()), order[0])
