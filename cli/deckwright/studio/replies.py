"""What several screens tell a page of cards and their faces."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field

from deckwright.jobs.editing.catalogue import Catalogue, owners_of
from deckwright.jobs.editing.faces import Showing, embedded_page_fonts
from deckwright.model import limits
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.studio.options import notes_for_the_page
from deckwright.studio.session import Session

PAGE = 60
# More would keep a core busy for long after every save.
MOST_CHECKED = 3000
Keys = Annotated[list[str], Field(max_length=4 * PAGE)]


def in_brief(catalogue: Catalogue, card: Card) -> dict[str, Any]:
    """Enough to ask for its face."""
    return {"key": catalogue.key(card), "name": card.name, "stamp": catalogue.stamp(card)}


def drawn(showing: Showing, cards: Sequence[Card], has: Sequence[str], others: Iterable[Card] = ()) -> dict[str, Any]:
    """`has` names the style sheets that the page holds already. `others` may have been drawn earlier."""
    needed = (css for css in showing.styles if css not in embedded_page_fonts())
    styles = {f"{zlib.crc32(css.encode()):x}-{len(css)}": css for css in needed}
    found: dict[Card | None, dict[str, Finding]] = {}
    for owner, finding in owners_of(showing.findings, [*cards, *others]):
        found.setdefault(owner, {})[finding.message] = finding
    faces = [
        face and face._asdict() | {"styles": list(styles), "findings": [*found.get(card, {}).values()]}
        for card, face in zip(cards, showing.faces, strict=True)
    ]
    return {
        "faces": faces,
        "styles": {name: css for name, css in styles.items() if name not in has},
        "problems": [finding for finding in showing.findings if not finding.card][: limits.SHOWN_FINDINGS],
    }


def skipped_tabs(deck: Deck) -> list[str]:
    """What to say of the tabs that were guessed to hold no cards."""
    return notes_for_the_page(dict.fromkeys(getattr(entry.at.source, "sheet_hint", "") for entry in deck.entries))


def still_current(session: Session, *files: str) -> Callable[[], bool]:
    """Tells whether the files still have the cards and rules that they have now."""

    def fingerprints() -> list[int]:
        found = []
        for file in files:
            with suppress(DeckwrightError), session.opened(file) as opened:
                found.append(opened.catalogue.fingerprint)
        return found

    first = fingerprints()
    return lambda: fingerprints() == first
