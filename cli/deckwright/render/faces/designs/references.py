"""Checks what a design says of a game: its fields, formulas, colours and symbols."""

from collections.abc import Iterator
from pathlib import PurePath

from deckwright.formula.errors import FormulaError
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model.design_spec import COLOR_KEYS, BoxPath
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.names import quote, suggest
from deckwright.model.ruleset import COST_TEXT, Ruleset
from deckwright.render.faces import colors
from deckwright.render.faces.designs.blanks import BLANK, SHADES, STYLES, BlankNames, plain_color
from deckwright.render.faces.designs.reader import Design, design_problem
from deckwright.render.faces.look import Look


class References:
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
