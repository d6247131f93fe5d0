"""What goes on a table that knows no rules."""

from typing import Any

from deckwright.jobs.editing import table_kit
from deckwright.model import limits
from deckwright.model.deck import Card
from deckwright.model.finding import past_limit
from deckwright.studio.screens.cards import drawn, in_brief
from deckwright.studio.session import Session


def pieces(session: Session, file: str) -> dict[str, Any]:
    with session.opened(file) as opened:
        deck, catalogue = opened.deck, opened.catalogue
    spec = deck.ruleset.spec
    entries = [entry for entry in deck.entries if entry.count and not spec.sections[entry.section].ignore]
    if sum(entry.count for entry in entries) > limits.TABLE_CARDS:
        raise past_limit(None, f"{deck.title} has", limits.TABLE_CARDS, "cards for the table", "Build a smaller deck.")
    return {
        "title": deck.title,
        "hand": table_kit.dealt_hand(deck),
        "shared": sorted(deck.ruleset.shared_sections),
        "isEndless": spec.draws_with_replacement,
        "lines": [in_brief(catalogue, each.card) | {"count": each.count, "section": each.section} for each in entries],
    }


def kit(session: Session, file: str) -> table_kit.Kit:
    with session.opened(file) as opened:
        return table_kit.kit_for(opened.deck, session.look, session.workspace())


def reference_cards(session: Session, file: str, has: list[str]) -> dict[str, Any]:
    with session.opened(file) as opened:
        names, showing = table_kit.reference_cards(opened.deck, session.look, session.workspace())
        return drawn(showing, [Card(name, None, {}, opened.deck.at) for name in names], has) | {"names": names}


CALLS = (pieces, kit, reference_cards)
