"""Looking through cards."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from deckwright.jobs.editing.catalogue import Catalogue, Query, owners_of
from deckwright.jobs.editing.faces import Showing, face_findings
from deckwright.jobs.editing.wording import stretches, unmarked
from deckwright.model import limits
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.values import show
from deckwright.studio.options import for_the_page
from deckwright.studio.session import Session
from deckwright.studio.tasks import Task

PAGE = 60
# More would keep a core busy for long after every save.
MOST_CHECKED = 3000
Keys = Annotated[list[str], Field(max_length=4 * PAGE)]


def in_brief(catalogue: Catalogue, card: Card) -> dict[str, Any]:
    """Enough to ask for its face."""
    return {"key": catalogue.key(card), "name": card.name, "stamp": catalogue.stamp(card)}


def in_full(catalogue: Catalogue, card: Card) -> dict[str, Any]:
    return in_brief(catalogue, card) | {
        "copies": catalogue.copies.get(card, 0),
        "values": [unmarked(catalogue.words(card, name)) for name in catalogue.columns],
        "findings": catalogue.findings.get(card, []),
    }


def skipped_tabs(deck: Deck) -> list[str]:
    """What to say of the tabs that were guessed to hold no cards."""
    notes = dict.fromkeys(getattr(entry.at.source, "sheet_hint", "") for entry in deck.entries)
    return [for_the_page(note) for note in notes if note]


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


def cards(session: Session, file: str, query: Query, page: Annotated[int, Field(ge=1)] = 1) -> dict[str, Any]:
    with session.opened(file) as opened:
        catalogue = opened.catalogue
        found = catalogue.find(query)
        page = min(page, pages := max(1, -(-len(found) // PAGE)))
        return {
            "all": len(catalogue),
            "found": len(found),
            "flawed": Counter(found[0].severity for card, found in catalogue.findings.items() if card),
            "areFacesChecked": catalogue.shelf.face_findings is not None,
            "skipped": skipped_tabs(opened.deck),
            "page": page,
            "pages": pages,
            "columns": list(catalogue.columns.items()),
            "facets": catalogue.facets(),
            "cards": [in_full(catalogue, card) for card in found[(page - 1) * PAGE : page * PAGE]],
            "findings": catalogue.findings.get(None, [])[: limits.SHOWN_FINDINGS],
        }


def check_faces(session: Session, file: str) -> Task | None:
    """Draws all the cards, so that `cards` can count those that print badly."""
    with session.opened(file) as opened:
        catalogue = opened.catalogue
    deck = catalogue.shelf.deck
    if PAGE < len(catalogue) <= MOST_CHECKED:
        work = partial(face_findings, replace(deck, pool=None), session.look, session.unsaved_designs())
        return Task(work, catalogue.learn_face_findings)
    first = catalogue.find(Query())[:PAGE]
    catalogue.learn_face_findings(session.slot_to_draw(file).easel.show(deck, first).findings)
    return None


def card(session: Session, file: str, key: str, query: Query | None = None) -> dict[str, Any]:
    """With its neighbours among the cards that `query` finds."""
    with session.opened(file) as opened:
        catalogue = opened.catalogue
        found = catalogue.card(key)
        source, keys = found.at.source, [catalogue.key(each) for each in catalogue.find(query)] if query else []
        at = keys.index(key) if key in keys else None
        row = f"{source.tab or ''} row".strip() if source.is_table else "line"
        return in_full(catalogue, found) | {
            "columns": list(catalogue.columns.items()),
            "texts": [
                [each._asdict() for each in stretches(catalogue.words(found, name))] for name in catalogue.columns
            ],
            "previous": keys[at - 1] if at else None,
            "next": None if at is None else next(iter(keys[at + 1 : at + 2]), None),
            "terms": [(name, show(value)) for name, value in catalogue.terms(found).items()],
            "place": f"{session.name_of(source.name)}, {row} {found.at.line}",
        }


def drawn(showing: Showing, cards: Sequence[Card], has: Sequence[str], others: Iterable[Card] = ()) -> dict[str, Any]:
    """`has` names the style sheets that the page holds already. `others` may have been drawn earlier."""
    styles = {f"{zlib.crc32(css.encode()):x}-{len(css)}": css for css in showing.styles}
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


def faces(session: Session, file: str, keys: Keys, has: list[str], backs: bool = False) -> dict[str, Any]:
    """A face that cannot be drawn is None, and the page keeps the last one that it had."""
    with session.opened(file, to_draw=True) as opened:
        catalogue = opened.catalogue
    known = {key: found for key in keys if (found := catalogue.get(key))}
    try:
        showing = session.slot_to_draw(file).easel.show(catalogue.shelf.deck, list(known.values()), backs)
    except DeckwrightError as error:
        return {"faces": [None] * len(keys), "styles": {}, "problems": error.findings}
    answer = drawn(showing, list(known.values()), has, catalogue.shelf.cards.values())
    by_key = dict(zip(known, answer["faces"], strict=True))
    return answer | {"faces": [by_key.get(key) for key in keys]}


CALLS = (cards, check_faces, card, faces)
