"""Paints a game's aids in the look of its cards."""

from collections.abc import Iterator
from dataclasses import replace

from deckwright.checks.scope import Scope
from deckwright.model import limits
from deckwright.model.deck import Card, Deck
from deckwright.model.progress import Progress
from deckwright.model.values import show
from deckwright.render.aids.blanks import too_much
from deckwright.render.aids.contents import Contents, contents_of
from deckwright.render.aids.flow import best_flow
from deckwright.render.drawing.svg import SvgWriter
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.designs.reader import design_of
from deckwright.render.faces.face import Face
from deckwright.render.faces.layout import layouts_of
from deckwright.render.faces.look import BACK_SYMBOL
from deckwright.render.faces.painter import Painter
from deckwright.render.faces.templating.template import FaceTemplate
from deckwright.render.request import RenderRequest
from deckwright.render.selection import Stack

# The margins around what an aid says. The title is in the top one.
_SIDE, _TOP, _BOTTOM = 4.5, 13, 4.5


class AidPainter(Painter):
    """`deck` is any of the game's, or an empty one: icons beside its cards count, and so do their colours."""

    def __init__(self, deck: Deck, request: RenderRequest, assets: Assets, bleed: float) -> None:
        layout = layouts_of(deck.ruleset, request)[-1]
        super().__init__(Scope(deck), layout, assets, request.ink_saver)
        self._is_unique = request.unique
        design = design_of(assets.workspace, layout)
        shape = layout.shape(bleed, design.shape if design else None)
        self._shape = replace(shape, is_free_form=True)
        self._face, self._back = (
            FaceTemplate(template, shape, self.look, self.supplies, assets, request.ink_saver)
            for template in ("aid.html", "back.html")
        )
        self._templates += [self._face, self._back]

    def stacks(self, progress: Progress) -> list[Stack]:
        ruleset = self._scope.ruleset
        aids, pile, stacks = contents_of(ruleset, self.look), f"{ruleset.title} aids", list[Stack]()
        # Not the cards' own back, so that no aid is shuffled into a deck.
        names = {"image": None, "color": self.look.back_color, "emblem": BACK_SYMBOL, "caption": pile}
        back = self._back.paint(self._names | names, Card(pile, None, {}, ruleset.aids_node), "back")
        for done, aid in enumerate(aids):
            progress("Drawing aids", aid.title, done, len(aids))
            for front in self.fronts(aid):
                count = 1 if self._is_unique else aid.count
                stacks.append(Stack(front, replace(back, name=front.name), count, pile, back_name="aids", is_aid=True))
                if len(stacks) > limits.AID_CARDS:
                    raise too_much(aid.at, limits.AID_CARDS, "different cards")
        return stacks

    def symbol_svg(self, name: str, fill: str) -> str:
        """To stand on a token of that colour."""
        canvas, writer = self._face.canvas, SvgWriter()
        markup = writer.write(filter(None, [canvas.symbol(name, 5, 5, 10, canvas.on(fill))]))
        definitions = "".join(writer.definitions_for([markup]))
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><defs>{definitions}</defs>{markup}</svg>'

    def fronts(self, aid: Contents) -> Iterator[Face]:
        width, height = self._shape.design_width - 2 * _SIDE, self._shape.design_height - _TOP - _BOTTOM
        flow = best_flow(aid.parts, self._face.text, width, height, self._shape.scale)
        pages = sum(bands[0].kind != "space" for bands in flow.cards)
        page = 0
        for bands in flow.cards:
            is_space = bands[0].kind == "space"
            page += not is_space
            which = "" if is_space or pages == 1 else f"{page}/{pages}"
            name = f"{aid.title} {show(bands[0].cells[0][0].number) if is_space else which}".strip()
            names = {"aid": aid, "which": which, "bands": bands, "points": flow.points, "left": _SIDE, "top": _TOP}
            card = Card(name, None, {}, aid.at)
            face = self._face.paint(self._names | names, card, "front")
            self._report_lettering(card, self._face.canvas.lettering.flaws)
            yield face
