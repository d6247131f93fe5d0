"""Looking through cards."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from deckwright.jobs.editing.catalogue import Catalogue, Query
from deckwright.jobs.editing.faces import face_findings
from deckwright.jobs.editing.plain_text import stretches, unmarked
from deckwright.model import limits
from deckwright.model.deck import Card
from deckwright.model.finding import DeckwrightError
from deckwright.model.values import show
from deckwright.studio.replies import MOST_CHECKED, PAGE, Keys, drawn, in_brief, skipped_tabs
from deckwright.studio.session import Session
from deckwright.studio.tasks import Task


def _in_full(catalogue: Catalogue, card: Card) -> dict[str, Any]:
    return in_brief(catalogue, card) | {
        "copies": catalogue.copies.get(card, 0),
        "values": [unmarked(catalogue.words(card, name)) for name in catalogue.columns],
        "findings": catalogue.findings.get(card, []),
    }


def cards(session: Session, file: str, query: Query, page: Annotated[int, Field(ge=1)] = 1) -> dict[str, Any]:
    with session.opened(file) as opened:
        catalogue = opened.catalogue
        found = catalogue.find(query)
        page = min(page, pages := max(1, -(-len(found) // PAGE)))
        return {
            "all": len(catalogue.cards),
            "found": len(found),
            "flawed": Counter(found[0].severity for card, found in catalogue.findings.items() if card),
            "areFacesChecked": catalogue.index.face_findings is not None,
            "skipped": skipped_tabs(opened.deck),
            "page": page,
            "pages": pages,
            "columns": list(catalogue.columns.items()),
            "facets": catalogue.facets(),
            "cards": [_in_full(catalogue, card) for card in found[(page - 1) * PAGE : page * PAGE]],
            "findings": catalogue.findings.get(None, [])[: limits.SHOWN_FINDINGS],
        }


def check_faces(session: Session, file: str) -> Task | None:
    """Draws all the cards, so that `cards` can count those that print badly."""
    with session.opened(file) as opened:
        catalogue = opened.catalogue
    deck = catalogue.index.deck
    if PAGE < len(catalogue.cards) <= MOST_CHECKED:
        work = partial(face_findings, replace(deck, pool=None), session.look, session.unsaved_designs())
        return Task(work, catalogue.learn_face_findings)
    first = catalogue.cards[:PAGE]
    catalogue.learn_face_findings(session.drawer(file).show(deck, first).findings)
    return None


def card(session: Session, file: str, key: str, query: Query | None = None) -> dict[str, Any]:
    """With its neighbours among the cards that `query` finds."""
    with session.opened(file) as opened:
        catalogue = opened.catalogue
        found = catalogue.card(key)
        source, keys = found.at.source, [catalogue.key(each) for each in catalogue.find(query)] if query else []
        at = keys.index(key) if key in keys else None
        row = f"{source.tab or ''} row".strip() if source.is_table else "line"
        return _in_full(catalogue, found) | {
            "columns": list(catalogue.columns.items()),
            "texts": [
                [each._asdict() for each in stretches(catalogue.words(found, name))] for name in catalogue.columns
            ],
            "previous": keys[at - 1] if at else None,
            "next": None if at is None else next(iter(keys[at + 1 : at + 2]), None),
            "terms": [(name, show(value)) for name, value in catalogue.terms(found).items()],
            "place": f"{session.name_of(source.name)}, {row} {found.at.line}",
        }


def faces(session: Session, file: str, keys: Keys, has: list[str], backs: bool = False) -> dict[str, Any]:
    """A face that cannot be drawn is None, and the page keeps the last one that it had."""
    with session.opened(file, to_draw=True) as opened:
        catalogue = opened.catalogue
    known = {key: found for key in keys if (found := catalogue.get(key))}
    try:
        showing = session.drawer(file).show(catalogue.index.deck, list(known.values()), backs)
    except DeckwrightError as error:
        return {"faces": [None] * len(keys), "styles": {}, "problems": error.findings}
    answer = drawn(showing, list(known.values()), has, catalogue.index.cards.values())
    by_key = dict(zip(known, answer["faces"], strict=True))
    return answer | {"faces": [by_key.get(key) for key in keys]}
