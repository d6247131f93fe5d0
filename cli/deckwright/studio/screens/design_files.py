"""The Design screen's files: starting a design, giving it to cards, and the pictures that it can show."""

from pathlib import Path
from typing import Any

from pydantic import Base64Bytes

from deckwright.files.paths import is_within, real_path, relative_path
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing import appearance
from deckwright.jobs.editing.designing.supplies import Thumbnail, first_values, thumbnails
from deckwright.jobs.editing.designing.uses import Side, Test, as_conditions, as_formula, count_where, set_use, uses_of
from deckwright.jobs.editing.folder import free_path
from deckwright.jobs.editing.game_file import Lines
from deckwright.jobs.editing.revision import Revision
from deckwright.jobs.editing.sentences.traits import traits_of
from deckwright.jobs.editing.sentences.typing_help import completions
from deckwright.jobs.editing.uploads import upload
from deckwright.model.design_spec import BoxSpec, DesignFile
from deckwright.model.finding import usage_error
from deckwright.model.names import name_key, quote
from deckwright.studio.screens.design import check_listed
from deckwright.studio.screens.game import cards_file, change_ruleset, ruleset_path, written
from deckwright.studio.session import Session

_PICTURES = "design-pictures"
_MOST_PICTURES = 48


def design_choices(session: Session, file: str) -> dict[str, Any]:
    """The folder's designs, those in use first, and what their keys can be given."""
    with session.opened(cards_file(session, file)) as opened:
        catalogue, workspace = opened.catalogue, session.workspace()
        ruleset, traits = catalogue.shelf.deck.ruleset, traits_of(catalogue)
        uses = {name: list(uses_of(ruleset, workspace, session.folder / name)) for name in session.contents.designs}
        names = sorted(uses, key=lambda name: (not uses[name], [(it.is_back, bool(it.where)) for it in uses[name]]))
        columns = catalogue.columns | {name: ruleset.title_of(name) for name in ruleset.spec.values}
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
        "fonts": list(map(session.name_of, appearance.files_in(session.contents.folders, appearance.FONT_ENDINGS))),
        "swatches": list(appearance.SWATCHES.items()),
        "sizes": list(appearance.SIZES.items()),
    }


def cards_where(session: Session, file: str, where: Test) -> dict[str, Any]:
    with session.opened(cards_file(session, file)) as opened:
        formula, deck = as_formula(where, traits_of(opened.catalogue)), opened.catalogue.shelf.deck
        return {"formula": formula, "cards": count_where(formula, deck), "of": len(deck.copies())}


def _use(session: Session, file: str, design: Path, side: Side, where: Test, label: str) -> None:
    formula = cards_where(session, file, where)["formula"] if side == "some" else ""
    with session.opened(file) as opened:
        revision, uses = Revision(written(session, file)), uses_of(opened.deck.ruleset, session.workspace(), design)
        set_use(revision, list(uses), relative_path(design, ruleset_path(session, file).parent), side, formula)
        if revision.values:
            change_ruleset(session, file, label, revision.values)


def use_design(session: Session, file: str, design: str, side: Side, where: Test = "") -> None:
    check_listed(session, design)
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
            check_listed(session, copy_of)
            values = session.data_file(copy_of).document.values
        else:
            deck, picture = opened.catalogue.shelf.deck, session.folder / frame if frame else None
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
    for path in appearance.files_in(session.contents.folders, appearance.ENDINGS):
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


CALLS = (design_choices, cards_where, use_design, start_design, design_pictures, add_design_picture)
