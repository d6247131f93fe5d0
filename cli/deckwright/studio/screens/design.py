"""The Design screen: showing a design, changing its boxes, checking them on every card, and its files."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Base64Bytes, Field, TypeAdapter

from deckwright.files.paths import is_within, real_path, relative_path
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing import appearance
from deckwright.jobs.editing.catalogue import Catalogue
from deckwright.jobs.editing.design_uses import (
    CardTest,
    Side,
    as_conditions,
    as_formula,
    count_where,
    first_values,
    prose_headings,
    set_use,
    uses_of,
)
from deckwright.jobs.editing.designing import BoxChange, Design, DesignVersion, Proofer, Proofs, changed
from deckwright.jobs.editing.faces import Showing
from deckwright.jobs.editing.new_files import free_path
from deckwright.jobs.editing.ruleset_file import Lines
from deckwright.jobs.editing.sentences.traits import Traits, traits_of
from deckwright.jobs.editing.sentences.typing_help import completions
from deckwright.jobs.editing.supplies import ENDINGS, FONT_ENDINGS, Thumbnail, files_in, thumbnails, upload
from deckwright.model import limits
from deckwright.model.deck import Card
from deckwright.model.design_spec import CONTAINERS, BoxPath, BoxSpec, DesignFile, Length, Offset
from deckwright.model.finding import DeckwrightError, usage_error
from deckwright.model.names import name_key, quote
from deckwright.studio.game import cards_file, game_of
from deckwright.studio.replies import MOST_CHECKED, drawn, in_brief
from deckwright.studio.session import Session

_PICTURE = re.compile(r'<image id="([^"]+)" [^>]+/>')
_OTHER_CARDS, _MOST_NAMED = 4, 200
_Place = tuple[Offset, Offset, Length, Length] | tuple[Length, Length]
_PICTURES = "design-pictures"
_MOST_PICTURES = 48


def _check_listed(session: Session, design: str) -> None:
    if design not in session.contents.designs:
        raise usage_error(f"This folder has no design called {quote(design)}.")


def _opened(session: Session, file: str, design: str) -> tuple[DesignVersion, Catalogue, Proofs]:
    with session.opened(name := cards_file(session, file)) as opened:
        _check_listed(session, design)
        if (draft := session.data_file(design)).problems:
            raise DeckwrightError(*draft.problems)
        if not (catalogue := opened.catalogue).cards:
            raise usage_error("There is no card to show the design on.", "Add one under Cards.")
        deck, unsaved = catalogue.index.deck, session.drafts.unsaved()
        is_back = next((use.is_back for use in uses_of(deck.ruleset, session.workspace(), draft.path)), False)
        current = DesignVersion(deck, draft.path, is_back, draft.data, draft.document.values, unsaved)
        return current, catalogue, session.state_of(name).proofs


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
    current, catalogue, proofs = _opened(session, file, design)
    with proofs.showing(current) as (proofer, read, faults):
        showing, places = proofer.proof(shown := _card(catalogue, proofer, card))
        shape = proofer.shape(shown)
    own = read.shape or shape
    return _faces(showing, [shown], has) | {
        "version": zlib.crc32(current.data),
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
    current, catalogue, proofs = _opened(session, file, design)
    with proofs.showing(current) as reading:
        return [(catalogue.key(card), card.name) for card in reading.proofer.cards[:MOST_CHECKED]]


def _values(current: DesignVersion, catalogue: Catalogue, changes: list[BoxChange]) -> dict[str, Any]:
    def with_formula(change: BoxChange) -> BoxChange:
        if not (test := change.keys.get("when")):
            return change
        formula = as_formula(TypeAdapter(CardTest).validate_python(test), traits_of(catalogue))
        return replace(change, keys=change.keys | {"when": formula or None})

    return changed(current.values, map(with_formula, changes))


def try_design(
    session: Session, file: str, design: str, changes: list[BoxChange], card: str, has: list[str]
) -> dict[str, Any]:
    """The face as it would be, while a box is dragged."""
    current, catalogue, proofs = _opened(session, file, design)
    with proofs.showing(current.with_values(_values(current, catalogue, changes))) as (proofer, _, _):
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
        current, catalogue, proofs = _opened(session, file, design)
        proofs.stop_checking()
        if version != zlib.crc32(current.data):
            raise usage_error(f"{design} has just been changed elsewhere.", "Look at it, and make your change again.")
        draft, view = session.data_file(design), dict[str, Any]()

        def check() -> None:
            view.update(design_view(session, file, design, card, has))
            if view["faults"]:
                with proofs.showing(current) as before:
                    known = {fault.finding.message for fault in before.faults}
                if added := [it["finding"] for it in view["faults"] if it["finding"].message not in known]:
                    raise DeckwrightError(*added)

        session.drafts.edit(
            label, {draft: draft.document.changes_for({(): _values(current, catalogue, changes)})}, check
        )
        return view


def design_strain(
    session: Session, file: str, design: str, path: BoxPath, has: list[str], keys: dict[str, _Place] | None = None
) -> dict[str, Any]:
    """With `keys`, the box is tried in another size, and no face is drawn. With no box, any few cards are."""
    current, catalogue, proofs = _opened(session, file, design)
    with proofs.checking(current) as (proofer, progress):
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
    current, catalogue, proofs = _opened(session, file, design)
    with proofs.checking(current) as (proofer, progress):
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
            "unshown": [(name, current.deck.ruleset.title_of(name)) for name in dict.fromkeys(unshown)],
            "findings": [it for it in findings if it.rule not in (*by_box, "field-unshown")][: limits.SHOWN_FINDINGS],
            "checked": len(proofer.cards),
            "isPartial": len(proofer.cards) == MOST_CHECKED,
        }


def design_choices(session: Session, file: str) -> dict[str, Any]:
    """The folder's designs, those in use first, and what their keys can be given."""
    with session.opened(cards_file(session, file)) as opened:
        catalogue, workspace = opened.catalogue, session.workspace()
        ruleset, traits = catalogue.index.deck.ruleset, traits_of(catalogue)
        uses = {name: list(uses_of(ruleset, workspace, session.folder / name)) for name in session.contents.designs}
        names = sorted(uses, key=lambda name: (not uses[name], [(it.is_back, bool(it.where)) for it in uses[name]]))
        columns = (
            catalogue.columns
            | {name: ruleset.title_of(name) for name in ruleset.spec.values}
            | prose_headings(catalogue)
        )
    return {
        "designs": [
            {
                "name": name,
                "uses": [it._asdict() | {"conditions": as_conditions(it.where, traits)} for it in uses[name]],
            }
            for name in names
        ],
        "isOverruled": bool(session.look.template),
        "columns": [column for column in columns.items() if column[0] != "notes"],
        "traits": list(traits.all.values()),
        "words": completions(traits),
        "defaults": {key: part.default for spec in (BoxSpec, DesignFile) for key, part in spec.model_fields.items()},
        "fonts": list(map(session.name_of, files_in(session.contents.folders, FONT_ENDINGS))),
        "swatches": list(appearance.SWATCHES.items()),
        "sizes": list(appearance.SIZES.items()),
    }


def cards_where(session: Session, file: str, where: CardTest) -> dict[str, Any]:
    with session.opened(cards_file(session, file)) as opened:
        formula, deck = as_formula(where, traits_of(opened.catalogue)), opened.catalogue.index.deck
        return {"formula": formula, "cards": count_where(formula, deck), "of": len(deck.copies())}


def _use(session: Session, file: str, design: Path, side: Side, where: CardTest, label: str) -> None:
    formula = cards_where(session, file, where)["formula"] if side == "some" else ""
    with game_of(session, file, label) as game:
        uses = list(uses_of(game.ruleset, session.workspace(), design))
        set_use(game.own, uses, relative_path(design, game.path.parent), side, formula)


def use_design(session: Session, file: str, design: str, side: Side, where: CardTest = "") -> None:
    _check_listed(session, design)
    _use(session, file, session.folder / design, side, where, f"the choice of cards for {design}")


def start_design(
    session: Session, file: str, side: Side, frame: str = "", copy_of: str = "", is_blank: bool = False
) -> str:
    """It is a draft, as is the ruleset that names it, and one undo takes both back. Gives its name."""
    if frame and not is_within(session.folder / frame, session.folder):
        raise usage_error(f"The game's folder has no {quote(frame)}.")
    with session.editing(), session.opened(cards_file(session, file)) as opened, session.drafts.together():
        path = session.folder / (copy_of or ("back.yaml" if side == "back" else "design.yaml"))
        path = free_path(session.workspace(), path)
        if copy_of:
            _check_listed(session, copy_of)
            values = session.data_file(copy_of).document.values
        else:
            deck, picture = opened.catalogue.index.deck, session.folder / frame if frame else None
            values = first_values(deck, session.workspace(), path, picture, side == "back")
            values |= {"boxes": Lines([] if is_blank else values["boxes"])}
        if session.data_file(name := session.name_of(path)).problems:
            # It is that of a design which has been deleted, and holds no unsaved change.
            del session.drafts.open[real_path(path)]
        draft, label = session.data_file(name), f"starting {path.name}"
        session.drafts.edit(label, {draft: draft.document.changes_for({(): values})})
        session.list_files()
        _use(session, file, path, side, "", label)
    return name


def design_pictures(session: Session, file: str, design: str, folder: str | None, search: str) -> dict[str, Any]:
    """Those of one of the game's folders."""
    by_folder: dict[str, list[Path]] = {}
    for path in files_in(session.contents.folders, ENDINGS):
        if is_within(path, session.folder):
            by_folder.setdefault(session.name_of(path.parent), []).append(path)
    folder = next((name for name in (folder, _PICTURES, "frames", *by_folder) if name in by_folder), None)
    found = [path for path in by_folder.get(folder or "", []) if name_key(search) in name_key(path.name)]
    pictures = thumbnails(found[:_MOST_PICTURES], (session.folder / (design or "design")).parent)
    more = max(0, len(found) - _MOST_PICTURES)
    return {"folders": list(by_folder), "folder": folder, "pictures": pictures, "more": more}


def add_design_picture(session: Session, file: str, design: str, name: str, data: Base64Bytes) -> Thumbnail:
    result = upload(session.folder, session.folder / _PICTURES, name, data, is_font=False)
    with session.editing():
        path = result.saved(Workspace())
        session.read_again()
    return thumbnails([path], (session.folder / (design or "design")).parent)[0]
