"""From decks to a printed file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from deckwright.checks.drafts import draft_costs
from deckwright.checks.scope import Scope
from deckwright.load.saving import save
from deckwright.model import limits
from deckwright.model.deck import Deck
from deckwright.model.finding import CardsError, Finding, in_reading_order
from deckwright.model.names import counted
from deckwright.render.assets import Assets
from deckwright.render.document import as_html
from deckwright.render.pages import lay_out
from deckwright.render.painter import Painter
from deckwright.render.paper import best_grid, card_shape


@dataclass(frozen=True)
class RenderReport:
    output: Path
    cards: int
    pages: int
    findings: list[Finding]

    def to_json(self) -> dict[str, Any]:
        findings = [finding.to_json() for finding in self.findings]
        return {"output": str(self.output), "cards": self.cards, "pages": self.pages, "findings": findings}


def render(decks: Sequence[Deck], output: Path, paper: str, size: str, unique: bool) -> RenderReport:
    shape = card_shape(size)
    grid = best_grid(paper, shape)
    assets, faces, findings = Assets(), [], []
    for deck in decks:
        scope = Scope(deck)
        findings += draft_costs(scope).findings
        painter = Painter(scope, assets, shape)
        for card, count in deck.copies().items():
            if count:
                faces += [painter.front(card)] * (1 if unique else count)
        findings += painter.findings + painter.symbol_findings()
    title = ", ".join(deck.name or Path(deck.file).stem for deck in decks)
    pages = lay_out(faces, grid, title)
    save(output, as_html(pages, grid, assets, title, counted(len(faces), "card")).encode())
    return RenderReport(output, len(faces), len(pages), in_reading_order(findings))
