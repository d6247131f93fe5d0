"""Fills a design's boxes in for one card, leaving out those that have nothing to show."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from operator import attrgetter
from pathlib import Path, PurePath
from typing import NamedTuple

from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError
from deckwright.model import limits
from deckwright.model.deck import Card, Deck
from deckwright.model.design_spec import COLOR_KEYS, CONTAINERS, BoxPath, BoxSpec
from deckwright.model.finding import DeckwrightError, past_limit
from deckwright.model.names import quote, suggest
from deckwright.model.values import is_number, parse_number
from deckwright.render.faces.canvas import Canvas
from deckwright.render.faces.designs.blanks import BLANK, BlankNames, Blanks, items_of, plain_color
from deckwright.render.faces.designs.reader import Design
from deckwright.render.faces.framing import Art
from deckwright.render.faces.pictures.picture import ImageError
from deckwright.render.faces.pictures.reader import path_of, split_part

# Of text, that count as one more box towards the limit for a card.
_CHARACTERS_PER_BOX = 100
_colors_of = attrgetter(*COLOR_KEYS)


class BoxFlaw(NamedTuple):
    """What is wrong with a box, in words that follow its title. Cards that have the same share one finding."""

    rule: str
    problem: str
    hint: str | None
    actual: float | None = None
    limit: float | None = None


_Reporter = Callable[[BoxPath, BoxFlaw, Card], None]


class BoxColors(NamedTuple):
    color: str | None
    fill: str | None
    fill_to: str | None
    outline: str | None
    shadow: str | None


@lru_cache(maxsize=1024)
def _fixed_colors(written: tuple[str | None, ...]) -> BoxColors | None:
    """None if any of them depends on the card."""
    return (
        None if "{" in "".join(filter(None, written)) else BoxColors(*[each and plain_color(each) for each in written])
    )


class FilledBox(NamedTuple):
    """One box, or one of its repeats. `value` is its text, symbol, file or art."""

    path: BoxPath
    value: str | Path
    colors: BoxColors
    inner: "tuple[FilledBox, ...]" = ()


class BoxFiller:
    def __init__(self, design: Design, deck: Deck, names: BlankNames, canvas: Canvas, report: _Reporter) -> None:
        self._design = design
        # A formula's failure here is no fault of the deck.
        self._scope = Scope(deck)
        self._look = canvas.look
        self._names = names
        self._assets = canvas.assets
        self._report = report
        self._file = cache(self._find_file)
        self._symbols = cache(lambda name, path: list(self._find_symbols(name, path)))
        self._shows_a_value = cache(self._find_a_value)
        self._failures: dict[tuple[str, Card | None], BoxFlaw] = {}
        self._room = 0

    def contents(self, paths: list[BoxPath], blanks: Blanks) -> list[tuple[FilledBox, ...]]:
        """The repeats of each box."""
        self._room = limits.DESIGN_DRAWN_BOXES
        return [tuple(self._repeats(path, blanks, "")) for path in paths]

    def _repeats(self, path: BoxPath, blanks: Blanks, item: str) -> Iterator[FilledBox]:
        box = self._design.boxes[path]
        if box.when and not self._worked_out(box.when, path, blanks.card):
            return
        if not box.repeat:
            yield from self._once(box, path, blanks, item)
            return
        for each, same in groupby(self._items(box.repeat, path, blanks.card)):
            room, count = self._room, len(list(same))
            contents = list(self._once(box, path, blanks, each or item))
            self._spend((room - self._room) * (count - 1), path, blanks.card)
            yield from contents * count

    def _once(self, box: BoxSpec, path: BoxPath, blanks: Blanks, item: str) -> Iterator[FilledBox]:
        written = _colors_of(box)
        colors = _fixed_colors(written) or BoxColors(*[color and blanks.color(color, item) for color in written])
        self._spend(1, path, blanks.card)
        if box.kind not in CONTAINERS:
            for value in self._values(box, path, blanks, item):
                self._spend(len(str(value)) // _CHARACTERS_PER_BOX + (box.kind == "icon"), path, blanks.card)
                yield FilledBox(path, value, colors)
            return
        room = self._room
        inner = tuple([content for at in self._design.inside(path) for content in self._repeats(at, blanks, item)])
        # A shadow draws them all again.
        self._spend(room - self._room if colors.shadow else 0, path, blanks.card)
        # An icon that is only there to stand under a number goes with the number.
        if inner and (not self._shows_a_value(path) or any(self._varies(content.path) for content in inner)):
            yield FilledBox(path, "", colors, inner)

    def _spend(self, boxes: int, path: BoxPath, card: Card) -> None:
        self._room -= boxes
        if self._room < 0:
            subject, hint = f"For {card.name}, the design draws", "Look for a `repeat` inside another."
            error = past_limit(self._design.at(*path), subject, limits.DESIGN_DRAWN_BOXES, "boxes", hint)
            raise DeckwrightError(*error.findings)

    def _find_a_value(self, path: BoxPath) -> bool:
        """Whether it or a box inside it shows one of the card's, as a blank or as pips."""
        inside = self._design.inside(path)
        has_pips = any(self._design.boxes[inner].repeat for inner in inside)
        return bool(
            has_pips or self._names.read_by(self._design.boxes[path].pattern) or any(map(self._shows_a_value, inside))
        )

    def _varies(self, path: BoxPath) -> bool:
        box = self._design.boxes[path]
        return bool(box.when or box.repeat) or self._shows_a_value(path)

    def _worked_out(self, formula: str, path: BoxPath, card: Card) -> object:
        try:
            return self._scope.evaluate(formula, "its formula", card)
        except AlreadyReportedError:
            # The scope tells of a failure once: for each card if it is the card's, else for the first.
            for finding in self._scope.findings:
                reason = finding.message.partition("cannot be worked out: ")[2].rstrip(".")
                flaw = BoxFlaw("formula-error", f"is left out, since {quote(formula)} fails: {reason}", finding.hint)
                self._failures[formula, card] = self._failures[formula, None] = flaw
            self._scope.findings.clear()
            if known := self._failures.get((formula, card)) or self._failures.get((formula, None)):
                self._report(path, known, card)
            return None

    def _items(self, formula: str, path: BoxPath, card: Card) -> list[str]:
        value, most = self._worked_out(formula, path, card), limits.DESIGN_REPEATS
        number = parse_number(value) if isinstance(value, str) else int(value) if isinstance(value, bool) else value
        is_count = is_number(number) and number == int(number)
        items = [""] * max(0, min(most + 1, int(number))) if is_number(number) else items_of(value)
        shows_items = ("item" in self._names.read_by(each) for each in self._patterns(path))
        if items and not (is_count or isinstance(value, list) or any(shows_items)):
            problem = "is left out, since its `repeat` is no whole number"
            self._report(path, BoxFlaw("formula-error", problem, "Give those cards a box of their own."), card)
            return []
        if len(items) > most:
            problem = f"is repeated more than the limit of {most} times, and the rest are left out"
            self._report(path, BoxFlaw("too-large", problem, "Print the number.", None, most), card)
        return items[:most]

    def _patterns(self, path: BoxPath) -> Iterator[str]:
        yield self._design.boxes[path].pattern
        for inner in self._design.inside(path):
            yield from self._patterns(inner)

    def _values(self, box: BoxSpec, path: BoxPath, blanks: Blanks, item: str) -> Iterator[str | Path]:
        if box.shape or box.text:
            yield from filter(None, [box.shape or blanks.text(box.pattern, item)])
        elif self._names.is_art(box.pattern):
            art: Art | None = blanks.names.get("image")
            yield from filter(None, [art])
        elif box.pattern:
            for name in blanks.files(box.pattern, item):
                for found in self._symbols(name, path) if box.icon else [self._file(name, path)]:
                    if isinstance(found, BoxFlaw):
                        self._report(path, found, blanks.card)
                    else:
                        yield found

    def _find_symbols(self, name: str, path: BoxPath) -> Iterator[str | Path | BoxFlaw]:
        """A cell may list several, with commas or each between braces."""
        if PurePath(name).suffix and not self._look.symbol(name):
            yield self._file(name, path)
            return
        words = [name] if self._look.symbol(name) else [blank[1] for blank in BLANK.finditer(name)] or items_of(name)
        for word in words:
            if symbol := self._look.symbol(word):
                yield symbol if isinstance(symbol, Path) else word
            else:
                hint = suggest(word, self._look.symbol_names(), "Put a file of that name among the icons.")
                yield BoxFlaw("unknown-symbol", f"is left out, since there is no symbol {quote(word)}", hint)

    def _find_file(self, name: str, box: BoxPath) -> Path | BoxFlaw:
        """A value that is filled in is matched as loosely as a card's name is to its art."""
        workspace = self._assets.workspace
        try:
            path, part = split_part(workspace, path_of(workspace, name, self._design.at(*box)))
        except ImageError as error:
            return BoxFlaw("image", f"is left out, since {quote(name)} {error}", error.hint)
        if not workspace.is_file(path) and BLANK.search(self._design.boxes[box].pattern):
            found = self._assets.folder(path.parent).find(path.stem)
            path = found if found and found.parent == path.parent else path
        return path.with_name(f"{path.name}#{part}") if part else path
