"""The Design screen's card: showing it, changing its boxes, and checking them on every other."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from deckwright.jobs.editing.catalogue import Catalogue
from deckwright.jobs.editing.designing.boxes import BoxChange, changed
from deckwright.jobs.editing.designing.proofs import Design, Proofer, Proofs, Subject
from deckwright.jobs.editing.designing.uses import Test, as_conditions, as_formula, uses_of
from deckwright.jobs.editing.faces import Showing
from deckwright.jobs.editing.sentences.traits import Traits, traits_of
from deckwright.model import limits
from deckwright.model.deck import Card
from deckwright.model.design_spec import CONTAINERS, BoxPath, Length, Offset
from deckwright.model.finding import DeckwrightError, usage_error
from deckwright.model.names import quote
from deckwright.studio.screens.cards import MOST_CHECKED, drawn, in_brief
from deckwright.studio.screens.game import cards_file
from deckwright.studio.session import Session

_PICTURE = re.compile(r'<image id="([^"]+)" [^>]+/>')
_OTHER_CARDS, _MOST_NAMED = 4, 200
_Place = tuple[Offset, Offset, Length, Length] | tuple[Length, Length]


def check_listed(session: Session, design: str) -> None:
    if design not in session.contents.designs:
        raise usage_error(f"This folder has no design called {quote(design)}.")


def _opened(session: Session, file: str, design: str) -> tuple[Subject, Catalogue, Proofs]:
    with session.lock, session.opened(name := cards_file(session, file)) as opened:
        check_listed(session, design)
        if (draft := session.data_file(design)).problems:
            raise DeckwrightError(*draft.problems)
        if not len(catalogue := opened.catalogue):
            raise usage_error("There is no card to show the design on.", "Add one under Cards.")
        deck, unsaved = catalogue.shelf.deck, session.drafts.unsaved()
        is_back = next((use.is_back for use in uses_of(deck.ruleset, session.workspace(), draft.path)), False)
        subject = Subject(deck, draft.path, is_back, draft.data, draft.document.values, unsaved)
        return subject, catalogue, session.slot(name).proofs


def _faces(showing: Showing, cards: Sequence[Card], has: list[str]) -> dict[str, Any]:
    """Pictures are most of a face, so each is sent apart, and only once."""
    answer, pictures = drawn(showing, cards, has), dict[str, str]()
    for face in answer["faces"]:
        own = {found[1]: found[0] for found in _PICTURE.finditer(face["markup"])}
        face |= {"markup": _PICTURE.sub("", face["markup"]), "pictures": list(own)}
        pictures |= {name: markup for name, markup in own.items() if name not in has}
    return answer | {"pictures": pictures}


def _card(catalogue: Catalogue, proofer: Proofer, key: str) -> Card:
    return card if (card := catalogue.get(key)) and card in proofer.cards else proofer.cards[0]


def _boxes(design: Design, traits: Traits, outer: BoxPath = ()) -> list[dict[str, Any]]:
    return [
        {
            "path": path,
            "kind": (box := design.boxes[path]).kind,
            "keys": box.model_dump(exclude_unset=True, exclude=set(CONTAINERS)),
            "inner": _boxes(design, traits, path),
            "conditions": as_conditions(box.when, traits),
        }
        for path in design.inside(outer)
    ]


def design_view(session: Session, file: str, design: str, card: str = "", has: list[str] = []) -> dict[str, Any]:  # noqa: B006
    subject, catalogue, proofs = _opened(session, file, design)
    with proofs.showing(subject) as (proofer, read, faults):
        showing, places = proofer.proof(shown := _card(catalogue, proofer, card))
        shape = proofer.shape(shown)
    own = read.shape or shape
    return _faces(showing, [shown], has) | {
        "version": zlib.crc32(subject.data),
        "card": in_brief(catalogue, shown),
        "size": (shape.width, shape.height),
        "drawnFor": (own.width, own.height),
        "keys": read.spec.model_dump(exclude_unset=True, exclude={"boxes"}),
        "boxes": _boxes(read, traits_of(catalogue)),
        "places": [
            {"path": it.path, "box": it.box, "transform": it.transform, "isDrawn": it.is_drawn} for it in places
        ],
        "faults": [{"path": fault.path, "finding": fault.finding} for fault in faults],
    }


def design_cards(session: Session, file: str, design: str) -> list[tuple[str, str]]:
    """The keys and names of those that have it or, if none does, of all."""
    subject, catalogue, proofs = _opened(session, file, design)
    with proofs.showing(subject) as reading:
        return [(catalogue.key(card), card.name) for card in reading.proofer.cards[:MOST_CHECKED]]


def _values(subject: Subject, catalogue: Catalogue, changes: list[BoxChange]) -> dict[str, Any]:
    def with_formula(change: BoxChange) -> BoxChange:
        if not (test := change.keys.get("when")):
            return change
        formula = as_formula(TypeAdapter(Test).validate_python(test), traits_of(catalogue))
        return replace(change, keys=change.keys | {"when": formula or None})

    return changed(subject.values, map(with_formula, changes))


def try_design(
    session: Session, file: str, design: str, changes: list[BoxChange], card: str, has: list[str]
) -> dict[str, Any]:
    """The face as it would be, while a box is dragged."""
    subject, catalogue, proofs = _opened(session, file, design)
    with proofs.showing(subject.with_values(_values(subject, catalogue, changes))) as (proofer, _, _):
        return _faces(proofer.faces([shown := _card(catalogue, proofer, card)]), [shown], has)


def change_design(
    session: Session,
    file: str,
    design: str,
    label: Annotated[str, Field(max_length=200)],
    changes: list[BoxChange],
    version: int,
    card: str = "",
    has: list[str] = [],  # noqa: B006
) -> dict[str, Any]:
    """One step of undo, which is refused if it adds a fault. `version` is that of the view which the page has."""
    with session.editing():
        subject, catalogue, proofs = _opened(session, file, design)
        proofs.stop_checking()
        if version != zlib.crc32(subject.data):
            raise usage_error(f"{design} has just been changed elsewhere.", "Look at it, and make your change again.")
        draft, view = session.data_file(design), dict[str, Any]()

        def check() -> None:
            view.update(design_view(session, file, design, card, has))
            if view["faults"]:
                with proofs.showing(subject) as before:
                    known = {fault.finding.message for fault in before.faults}
                if added := [it["finding"] for it in view["faults"] if it["finding"].message not in known]:
                    raise DeckwrightError(*added)

        session.drafts.edit(
            label, {draft: draft.document.changes_for({(): _values(subject, catalogue, changes)})}, check
        )
        return view


def design_strain(
    session: Session, file: str, design: str, path: BoxPath, has: list[str], keys: dict[str, _Place] | None = None
) -> dict[str, Any]:
    """With `keys`, the box is tried in another size, and no face is drawn. With no box, any few cards are."""
    subject, catalogue, proofs = _opened(session, file, design)
    with proofs.checking(subject) as (proofer, progress):
        del proofer.cards[MOST_CHECKED:]
        tried = {key: place for key, place in (keys or {}).items() if key in ("at", "size")}
        hardest, unfit, count = proofer.strain(path, progress, **tried) if path in proofer.design.boxes else ([], [], 0)
        cards = hardest or proofer.cards[:: max(1, len(proofer.cards) // _OTHER_CARDS)][:_OTHER_CARDS]
        return ({} if keys else _faces(proofer.faces(cards), cards, has)) | {
            "cards": [in_brief(catalogue, card) for card in cards],
            "unfit": list(map(catalogue.key, unfit[:_MOST_NAMED])),
            "unfitCount": len(unfit),
            "drawn": count,
        }


def design_survey(session: Session, file: str, design: str, has: list[str]) -> dict[str, Any]:
    """What printing would say of the design, by box."""
    subject, catalogue, proofs = _opened(session, file, design)
    with proofs.checking(subject) as (proofer, progress):
        del proofer.cards[MOST_CHECKED:]
        findings, flawed = proofer.findings(progress), proofer.flawed()
        by_box = {rule for _, rule, _ in flawed}
        unshown = [found.actual for found in findings if found.rule == "field-unshown"]
        return {
            "troubles": [
                {"path": path, "rule": rule, "problem": problem, "count": len(cards)}
                | {"cards": list(map(catalogue.key, cards[:_MOST_NAMED]))}
                for (path, rule, problem), cards in flawed.items()
            ][: limits.SHOWN_FINDINGS],
            "unshown": [(name, subject.deck.ruleset.title_of(name)) for name in dict.fromkeys(unshown)],
            "findings": [it for it in findings if it.rule not in (*by_box, "field-unshown")][: limits.SHOWN_FINDINGS],
            "checked": len(proofer.cards),
            "isPartial": len(proofer.cards) == MOST_CHECKED,
        }


CALLS = (design_view, design_cards, try_design, change_design, design_strain, design_survey)
