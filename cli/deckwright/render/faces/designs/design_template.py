"""A design in the place of a template: it turns a card's values into a face, and keeps what is wrong with each."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from deckwright.model.deck import Card, Deck
from deckwright.model.design_spec import BoxPath
from deckwright.model.finding import Finding
from deckwright.model.names import listed, quote
from deckwright.render.drawing.marks import Group
from deckwright.render.faces.canvas import Canvas
from deckwright.render.faces.designs.blanks import BLANK, BlankNames, Blanks, FieldsInUse
from deckwright.render.faces.designs.filling import BoxFiller, BoxFlaw, FilledBox
from deckwright.render.faces.designs.legibility import Layer, illegible, layers_of
from deckwright.render.faces.designs.painting import BoxPainter
from deckwright.render.faces.designs.placing import BoxDrawing, PlacedBox, Placer
from deckwright.render.faces.designs.reader import Design
from deckwright.render.faces.face import Face
from deckwright.render.faces.safe_zone import words_near_the_cut
from deckwright.render.faces.text.card_text import printable
from deckwright.render.faces.text.lettering import SMALLEST_POINTS, TextFlaws

# About what SVG takes to write a box, beside its words.
_BOX_CHARACTERS = 200
_UNITS = {"image-coarse": "{:g} dpi", "icon-fit": "{:g} mm", "text-faint": "a contrast of {:g} to 1"}


class _CheckedBox(NamedTuple):
    drawing: BoxDrawing
    layers: list[Layer]
    flaws: list[tuple[BoxPath, BoxFlaw]]
    length: int


class DesignTemplate:
    def __init__(self, design: Design, deck: Deck, canvas: Canvas) -> None:
        self._deck = deck
        self.canvas = canvas
        self._shape = canvas.shape
        self._look = canvas.look
        self._names = BlankNames(deck.ruleset)
        self.painter = BoxPainter(canvas)
        # Of the face that was painted last.
        self.text_flaws = TextFlaws()
        self.use(design)

    def use(self, design: Design) -> None:
        """In place of the design so far, which stays if this raises DeckwrightError."""
        self._fields = FieldsInUse(design, self._deck.ruleset, self._look, self._names)
        self._shown = sorted(filter(None, self._fields.shown | set(map(self._names.meaning, design.spec.omit))))
        self.design = design
        self._filler = BoxFiller(design, self._deck, self._names, self.canvas, self._report)
        self.has_art = self.needs_art()
        self.placer = Placer(design, self.painter)
        # Frames, pips and type lines are the same on many cards.
        self._checked = lru_cache(maxsize=4096)(self._draw)
        self._flaws: dict[tuple[BoxPath, str, str], dict[Card, BoxFlaw]] = {}
        self._fronts: dict[Card, Mapping[str, Any]] = {}

    def needs_art(self, path: BoxPath = ()) -> bool:
        boxes = (box for inner, box in self.design.boxes.items() if inner[: len(path)] == path)
        return any(
            self._names.is_art(box.pattern) or "illustration" in self._names.read_by(box.pattern) for box in boxes
        )

    def contents(self, names: Mapping[str, Any], card: Card, paths: list[BoxPath]) -> list[tuple[FilledBox, ...]]:
        blanks = Blanks(card, names, self._names, self._look, self._shown)
        return list(filter(None, self._filler.contents(paths, blanks)))

    def places(self, names: Mapping[str, Any], card: Card) -> list[PlacedBox]:
        contents = self.contents(names, card, self.design.inside())
        return [place for repeats in contents for place in self._checked(repeats).drawing.places]

    def paint(self, names: Mapping[str, Any], card: Card, side: str) -> Face:
        boxes = [self._checked(repeats) for repeats in self.contents(names, card, self.design.inside())]
        self.text_flaws = TextFlaws()
        for path, block in (each for box in boxes for each in box.drawing.blocks):
            self.text_flaws.unknown_symbols.update(block.unknown_symbols)
            for font, letter, stand_in in block.lacking:
                # A letter of the design's own would be told of for every card.
                if letter in BLANK.sub("", self.design.boxes[path].pattern):
                    hint = f"It is set in {stand_in.name}." if stand_in else "Use another font."
                    self._report(
                        path, BoxFlaw("missing-glyph", f"has {quote(letter)}, which its font lacks", hint), card
                    )
                else:
                    self.text_flaws.lacking.add((font, letter, stand_in))
        faint = illegible([layer for box in boxes for layer in box.layers])
        for path, flaw in [*(each for box in boxes for each in box.flaws), *faint]:
            self._report(path, flaw, card)
        if side == "front":
            self._fronts[card] = names
        marks = tuple([mark for box in boxes for mark in box.drawing.marks])
        return Face(printable(card.name), side, marks, self._shape, length=sum([box.length for box in boxes]))

    def _draw(self, repeats: tuple[FilledBox, ...]) -> _CheckedBox:
        drawing, margin = self.placer.draw(repeats), self.design.spec.safe_zone * min(1, self.placer.to_card.a)
        flaws = [(place.path, place.flaw) for place in drawing.places if place.flaw]
        texts = [(place, place.text) for place in drawing.places if place.text]
        layers = list(layers_of(drawing.marks, {id(text): place.path for place, text in texts}))
        near = {layer.path for layer in layers if self._shape.distance_to(layer.bounds) < margin}
        for place, text in texts:
            if place.path in near and words_near_the_cut([Group((text,), place.transform)], self._shape, margin):
                hint = "A cut can drift that far. Move it in, or set a narrower `safe_zone`."
                flaws.append((place.path, BoxFlaw("safe-zone", f"is within {margin:.3g} mm of the cut", hint)))
        lines = sum(len(line) for _, text in texts for line in text.lines)
        return _CheckedBox(drawing, layers, flaws, _BOX_CHARACTERS * (len(drawing.places) + lines))

    def _report(self, path: BoxPath, flaw: BoxFlaw, card: Card) -> None:
        self._flaws.setdefault((path, flaw.rule, flaw.problem), {}).setdefault(card, flaw)

    def flawed(self) -> Iterator[tuple[BoxPath, BoxFlaw, Card]]:
        return ((key[0], flaw, card) for key, cards in self._flaws.items() for card, flaw in cards.items())

    def findings(self) -> Iterator[Finding]:
        """Of the faces that have been painted. Text that does not fit is the card's, and all else is the box's."""
        design = self.design
        for (path, rule, problem), cards in self._flaws.items():
            at, title = design.at(*path), design.title(path)
            if rule == "text-fit":
                for card, flaw in cards.items():
                    message, hint = f"{card.name}: {title} {problem}.", f"{flaw.hint} The box is at {at}."
                    yield card.finding(rule, message, hint, None, "warning", flaw.actual, flaw.limit)
                continue
            worst = min(cards.values(), key=lambda flaw: flaw.actual or 0)
            figure = f", down to {_UNITS[rule].format(worst.actual)}" if rule in _UNITS else ""
            message = f"T{title[1:]} {problem}{figure}. {_these(list(cards))}"
            yield Finding(rule, message, worst.hint, at, "warning", actual=worst.actual, limit=worst.limit)
        for path, box in design.boxes.items():
            if box.points < SMALLEST_POINTS and not box.min_points:
                message = f"T{design.title(path)[1:]} is {box.points:g} pt, which is hard to read in print."
                hint, at = "If it is meant as small print, give it `min_points` too.", design.at(*path, "points")
                yield Finding("text-small", message, hint, at, "warning", actual=box.points, limit=SMALLEST_POINTS)
        yield from self._unshown()

    def _unshown(self) -> Iterator[Finding]:
        look, used = self._look, self._fields.used
        grouped = [name for group in look.groups for name in group.names]
        rules = dict.fromkeys(["cost", *([] if "rest" in used else [*look.stats, *look.text, *grouped, "text"])])
        # A design without text shows finished cards.
        for name in rules if any(box.text for box in self.design.boxes.values()) else ():
            if name in used or name in look.implied or name == "flavor":
                continue
            fronts = self._fronts.items()
            if cards := [
                card for card, names in fronts if names["face_words"].filled([name]) and not card.is_hidden(name)
            ]:
                hint = f'Add a box with `text: "{{{name}}}"`, or list it under `omit`.'
                message = f"No box shows {look.label(name) or name}. {_these(cards)}"
                yield Finding("field-unshown", message, hint, self.design.at("boxes").label, "warning", actual=name)


def _these(cards: list[Card]) -> str:
    names = listed(dict.fromkeys(card.name for card in cards), most=4)
    return f"See {names}." if len(cards) <= 4 else f"See {len(cards):,} cards: {names}."
