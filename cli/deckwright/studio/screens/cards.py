"""Looking through cards."""

import zlib
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from deckwright.jobs.editing.catalogue import Catalogue, Query
from deckwright.jobs.editing.faces import Showing
from deckwright.model import limits
from deckwright.model.deck import Card
from deckwright.model.finding import DeckwrightError
from deckwright.model.values import show
from deckwright.studio.session import Session

PAGE = 60
Keys = Annotated[list[str], Field(max_length=4 * PAGE)]


def in_brief(catalogue: Catalogue, card: Card) -> dict[str, Any]:
    """Enough to ask for its face."""
    return {"key": catalogue.key(card), "name": card.name, "stamp": catalogue.stamp(card)}


def in_full(catalogue: Catalogue, card: Card) -> dict[str, Any]:
    return in_brief(catalogue, card) | {
        "copies": catalogue.copies.get(card, 0),
        "values": [catalogue.words(card, name) for name in catalogue.columns],
        "findings": catalogue.findings.get(card, []),
    }


def cards(session: Session, file: str, query: Query, page: Annotated[int, Field(ge=1)] = 1) -> dict[str, Any]:
    with session.opened(file) as opened:
        catalogue = opened.catalogue
        found = catalogue.find(query)
        page = min(page, pages := max(1, -(-len(found) // PAGE)))
        return {
            "all": len(catalogue),
            "found": len(found),
            "flawed": len(catalogue.findings.keys() - {None}),
            "page": page,
            "pages": pages,
            "columns": list(catalogue.columns.items()),
            "facets": catalogue.facets(),
            "cards": [in_full(catalogue, card) for card in found[(page - 1) * PAGE : page * PAGE]],
            "findings": catalogue.findings.get(None, [])[: limits.SHOWN_FINDINGS],
        }


def card(session: Session, file: str, key: str) -> dict[str, Any]:
    with session.opened(file) as opened:
        catalogue = opened.catalogue
        found = catalogue.card(key)
        source = found.at.source
        row = f"{source.tab or ''} row".strip() if source.is_table else "line"
        return in_full(catalogue, found) | {
            "columns": list(catalogue.columns.items()),
            "terms": [(name, show(value)) for name, value in catalogue.terms(found).items()],
            "place": f"{session.name_of(source.name)}, {row} {found.at.line}",
        }


def drawn(showing: Showing, cards: Sequence[Card], has: Sequence[str]) -> dict[str, Any]:
    """`has` names the style sheets that the page holds already."""
    styles = {f"{zlib.crc32(css.encode()):x}-{len(css)}": css for css in showing.styles}
    faces = [
        face
        and face._asdict()
        | {
            "styles": list(styles),
            "findings": [
                *{
                    each.message: each for each in showing.findings if (each.card, each.id) == (card.name, card.id)
                }.values()
            ],
        }
        for card, face in zip(cards, showing.faces, strict=True)
    ]
    return {
        "faces": faces,
        "styles": {name: css for name, css in styles.items() if name not in has},
        "problems": [finding for finding in showing.findings if not finding.card][: limits.SHOWN_FINDINGS],
    }


def faces(session: Session, file: str, keys: Keys, has: list[str], backs: bool = False) -> dict[str, Any]:
    """A face that cannot be drawn is None, and the page keeps the last one that it had."""
    with session.opened(file, to_draw=True) as opened:
        catalogue = opened.catalogue
    known = {key: found for key in keys if (found := catalogue.get(key))}
    try:
        showing = session.slot_to_draw(file).easel.show(catalogue.shelf.deck, list(known.values()), backs)
    except DeckwrightError as error:
        return {"faces": [None] * len(keys), "styles": {}, "problems": error.findings}
    answer = drawn(showing, list(known.values()), has)
    by_key = dict(zip(known, answer["faces"], strict=True))
    return answer | {"faces": [by_key.get(key) for key in keys]}


CALLS = (cards, card, faces)
