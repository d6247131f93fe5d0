"""What a design's `{blanks}` stand for on a card, as words, a file or a colour; and whether the game has them."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from pathlib import PurePath
from typing import Any

from deckwright.formula.errors import FormulaError
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model.deck import Card
from deckwright.model.design_spec import COLOR_KEYS, BoxPath
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.groups import expand
from deckwright.model.names import field_key, quote, suggest
from deckwright.model.ruleset import COST_TEXT, SHEET, Ruleset
from deckwright.model.values import show
from deckwright.model.wording import Wording
from deckwright.render.drawing.paint import rgba
from deckwright.render.faces import colors
from deckwright.render.faces.designs.reader import Design, design_problem
from deckwright.render.faces.face_words import FaceWords
from deckwright.render.faces.look import BACK_SYMBOL, Look

# Beside the fields, which come first where a name is both.
OTHER_BLANKS = ("color", "rest", "subtitle", "emblem", "illustration", "game", "caption", "item", SHEET)
SHADES: dict[str, Callable[[str], str]] = {
    "dark": colors.darker,
    "deep": colors.deep,
    "light": colors.lighter,
    "pale": lambda color: colors.lighter(color, 0.9),
    "on": colors.readable_on,
}
STYLES = ("symbol", "icon", "label", "reminder", "keywords")
BLANK = re.compile(r"\{([^{}:]+)(?::([^{}]*))?\}")
_STARRED = re.compile(r"(?<![\w*])(\*{1,3})\{([^{}:]+)\}\1(?![\w*])")
_TAGS = {"*": "<i>{}</i>", "**": "<b>{}</b>", "***": "<b><i>{}</i></b>"}
# The palette's white and black are those of a card's frame.
_PURE = {"white": "#ffffff", "black": "#000000"}


@lru_cache(maxsize=1024)
def plain_color(text: str) -> str | None:
    """As `#rrggbb`, or with two more digits if it is see-through."""
    color, parts = _PURE.get(text.strip().lower()) or colors.parse_color(text), rgba(text.strip())
    return f"{color}{round(255 * parts[3]):02x}" if color and parts and parts[3] < 1 else color


class BlankNames:
    """The names that a game gives a design."""

    def __init__(self, ruleset: Ruleset) -> None:
        spec = ruleset.spec
        self._ruleset = ruleset
        named = [*OTHER_BLANKS, *spec.choices, *spec.values, COST_TEXT, *["estimate"] * bool(spec.estimate)]
        self._names = {field_key(name): name for name in named}
        self._names |= {key: name for key, name in ruleset.card_keys.items() if name in ruleset.fields}
        self.own = {*ruleset.fields, *spec.values, *spec.choices, SHEET, COST_TEXT, "estimate"}
        self.wordings = lru_cache(maxsize=1024)(self._wordings)
        self.lone = lru_cache(maxsize=1024)(self._lone)
        self.meaning = lru_cache(maxsize=1024)(lambda written: self._names.get(field_key(written)))

    def names(self) -> list[str]:
        return [*self._ruleset.fields, *self._ruleset.spec.values, *OTHER_BLANKS]

    def is_numbered(self, written: str) -> bool:
        return "#" in written and written not in self._ruleset.fields

    def _lone(self, pattern: str) -> str | None:
        """What a pattern stands for that is one blank and no more."""
        blank = BLANK.fullmatch(pattern)
        return self.meaning(blank[1]) if blank and not blank[2] and not self.is_numbered(blank[1]) else None

    def is_art(self, pattern: str) -> bool:
        return self.lone(pattern) == "image"

    def read_by(self, pattern: str) -> list[str]:
        return [name for wording in self.wordings(pattern) for each in wording.names if (name := self.meaning(each))]

    def _wordings(self, pattern: str) -> list[Wording]:
        """One for each number that a `#` stands for."""

        def respelt(blank: re.Match[str]) -> str:
            # A field's name may have signs in it that a blank cannot.
            is_known = not self.is_numbered(blank[1]) and self.meaning(blank[1])
            return blank[0].replace(blank[1], field_key(blank[1]), 1) if is_known else blank[0]

        def starred(match: re.Match[str]) -> str:
            # A value may have several lines, or stars of its own.
            return f"{{{match[2]}:{match[1]}}}" if self.meaning(match[2]) else match[0]

        is_numbered = any(self.is_numbered(blank[1]) for blank in BLANK.finditer(pattern))
        patterns = expand(pattern, self._ruleset.card_keys) if is_numbered else [pattern]
        return [Wording(BLANK.sub(respelt, _STARRED.sub(starred, each))) for each in patterns]


class Blanks:
    """Of one card. `names` are those that a template gets, and `shown` the fields that some box shows."""

    def __init__(
        self, card: Card, names: Mapping[str, Any], vocabulary: BlankNames, look: Look, shown: list[str]
    ) -> None:
        self.card = card
        self.names = names
        self._words: FaceWords = names["face_words"]
        self._vocabulary = vocabulary
        self._look = look
        self._shown = shown
        self._known: dict[str, list[str]] = {}

    def text(self, pattern: str, item: str) -> str:
        """Empty if all of its fields are."""
        if name := self._vocabulary.lone(pattern):
            return self._worded(name, "", item)
        return "\n".join(self._filled(pattern, lambda name, style: self._worded(name, style, item), any))

    def files(self, pattern: str, item: str) -> list[str]:
        """Names of files or symbols, which go by what a card is and not by how it is worded or translated."""
        if name := self._vocabulary.lone(pattern):
            return self._values(name, item)
        return self._filled(pattern, lambda name, _: next(iter(self._values(name, item)), ""), all)

    def color(self, pattern: str, item: str) -> str | None:
        if not (blank := pattern.startswith("{") and BLANK.fullmatch(pattern)):
            return plain_color(pattern)
        name = self._vocabulary.meaning(blank[1]) or ""
        value = next(iter(self._values(name, item)), "")
        if name == "color" and (name == self._look.color_by or not value):
            color = self.names["color"]
        else:
            color = self._look.color(value) or plain_color(value) or colors.suggested_color(value)
        return SHADES[blank[2]](color) if color and blank[2] else color

    def _filled(self, pattern: str, word_for: Callable[[str, str], str], enough: Callable[..., bool]) -> list[str]:
        known: dict[tuple[str, str], str | None] = {}

        def word(written: str, style: str = "") -> str | None:
            if (written, style) not in known:
                known[written, style] = word_for(name, style) if (name := self._vocabulary.meaning(written)) else None
            return known[written, style]

        lines = []
        for wording in self._vocabulary.wordings(pattern):
            needed = wording.names if enough is any else wording.essential_names
            said = [words for name in needed if (words := word(name)) is not None]
            if (not said or enough(said)) and (line := wording.fill(word, lambda name: word(name) == "").strip()):
                lines.append(line)
        return lines

    def _values(self, name: str, item: str) -> list[str]:
        if name == "name":
            return [self.card.original_name]
        if name in self._vocabulary.own:
            if name not in self._known:
                self._known[name] = items_of(self._words.value(name), is_split=False)
            return self._known[name]
        return [] if name == "color" else list(filter(None, [self._other(name, item)]))

    def _other(self, name: str, item: str) -> str:
        match name:
            case "item":
                return item
            case "rest":
                return self._words.rules_text(self._shown, has_text="text" not in self._shown)
            case "subtitle":
                return " · ".join(self._words.worded(self._look.subtitle)) or self.names["tab"] or ""
            case "illustration":
                return "" if self.names.get("image") else self.names.get(name) or self.names["emblem"] or ""
        return self.names.get(name) or ""

    def _worded(self, name: str, style: str, item: str) -> str:
        words = self._words
        if style == "label":
            return self._look.label(name)
        if style == "icon":
            return f"{{{name}}}" if self._look.symbol(name) else self._look.label(name)
        if style == "symbol":
            values = self._values(name, item)
            return " ".join(f"{{{value}}}" if self._look.symbol(value) else value for value in values)
        if name not in self._vocabulary.own:
            said = self._other(name, item).replace(BACK_SYMBOL, "")
        elif name == "name":
            said = self.card.name.replace("*", "\\*") if words.has_name else ""
        elif name == "text":
            said = words.text_with_reminders()
        else:
            said = words.cost_text() if name == "cost" else words.words(name, style if "|" in style else "")
        if style in ("reminder", "keywords"):
            return words.reminder_of(said) if style == "reminder" else words.as_keywords(said)
        return "\n".join(_TAGS[style].format(line) for line in said.splitlines()) if style in _TAGS else said


def items_of(value: object, is_split: bool = True) -> list[str]:
    """A list may be typed into one cell."""
    items = re.split(r"[,;\n]", value) if isinstance(value, str) and is_split else value
    shown = (show(item).strip() for item in (items if isinstance(items, list) else [items]) if item is not None)
    return list(filter(None, shown))


class FieldsInUse:
    """Raises DeckwrightError with every fault."""

    def __init__(self, design: Design, ruleset: Ruleset, look: Look, names: BlankNames) -> None:
        self._design = design
        self._look = look
        self._names = names
        self._formulas = Vocabulary(ruleset)
        # The fields that some box spells out, and with them those that only decide what is drawn.
        self.shown: set[str] = set()
        self.used = {names.meaning(name) for name in design.spec.omit}
        problems = [problem for path in design.boxes for problem in self._faults(path)]
        problems += [self._no_field(name, "omit") for name in design.spec.omit if not names.meaning(name)]
        if problems:
            raise DeckwrightError(*problems)
        self.shown |= set(look.subtitle) if "subtitle" in self.shown else set()
        self.used |= self.shown
        if COST_TEXT in self.used or (ruleset.spec.resources and self.used >= set(ruleset.spec.resources)):
            self.used.add("cost")

    def _faults(self, path: BoxPath) -> Iterator[Finding]:
        box, at = self._design.boxes[path], self._design.at
        for key, formula in (("when", box.when), ("repeat", box.repeat)):
            try:
                (self.used if key == "when" else self.shown).update(self._formulas.reads(formula or "1").fields)
            except FormulaError as error:
                hint = "A formula has no braces: write card.health for {health}." if "{" in (formula or "") else None
                yield design_problem(
                    at(*path, key), f"`{key}` cannot be worked out: {error.message}.", hint or error.hint
                )
        yield from self._blank_faults(box.pattern, (*path, box.kind), STYLES)
        self.shown.update(self._names.read_by(box.pattern))
        if box.icon and not (BLANK.search(box.icon) or PurePath(box.icon).suffix or self._look.symbol(box.icon)):
            hint = suggest(box.icon, self._look.symbol_names(), "Name a file, or a symbol from `deckwright symbols`.")
            yield design_problem(at(*path, "icon"), f"There is no symbol called {quote(box.icon)}.", hint)
        for key in COLOR_KEYS:
            if BLANK.fullmatch(color := getattr(box, key) or "none"):
                yield from self._blank_faults(color, (*path, key), tuple(SHADES))
                self.used.update(self._names.read_by(color))
            elif color != "none" and not plain_color(color):
                hint = suggest(color, colors.NAMED, 'Use a name such as red, or "#rrggbb" or "{color}" in quotes.')
                yield design_problem(at(*path, key), f"{quote(color)} is not a colour.", hint)

    def _blank_faults(self, pattern: str, place: BoxPath, styles: tuple[str, ...]) -> Iterator[Finding]:
        at = self._design.at(*place)
        for name, style in BLANK.findall(pattern):
            meaning = self._names.read_by(f"{{{name}}}")
            if not meaning and not (place[-1] == "text" and not style and self._look.symbol(name)):
                yield self._no_field(name, *place)
            elif style and style not in styles and not (place[-1] == "text" and "|" in style):
                yield design_problem(at, f"{quote(style)} cannot follow the colon.", suggest(style, styles))
            elif meaning == ["item"] and not any(
                self._design.boxes[place[:end]].repeat for end in range(2, len(place), 2)
            ):
                yield design_problem(at, "{item} is outside any `repeat`.", "Add one, such as `repeat: card.keywords`.")

    def _no_field(self, name: str, *place: str | int) -> Finding:
        hint = suggest(name.removeprefix("card."), self._names.names())
        return design_problem(self._design.at(*place), f"Cards have no field called {quote(name)}.", hint)
