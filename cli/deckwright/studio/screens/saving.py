"""Undo, save and earlier versions, for the files that a screen shows: its own, its pools, rules and designs."""

from pathlib import Path
from typing import Any, Literal

from deckwright.files.paths import real_path
from deckwright.files.versions import read_version, versions_of
from deckwright.jobs.editing import comparing
from deckwright.jobs.editing.drafts import AnyDraft
from deckwright.jobs.editing.new_files import copy_of
from deckwright.model.finding import usage_error
from deckwright.model.names import quote
from deckwright.studio.session import Session


def _path(session: Session, name: str) -> Path:
    return session.folder / name if name in session.contents.data_files else session.state_of(name).path


def _draft(session: Session, name: str) -> AnyDraft:
    return session.data_file(name) if name in session.contents.data_files else session.file(name).draft


def _to_save(session: Session, file: str) -> list[AnyDraft]:
    return session.drafts.with_linked(session.drafts_behind(file))


def saving(session: Session, file: str) -> dict[str, Any]:
    with session.lock:
        drafts, behind = session.drafts, session.drafts_behind(file)
        shown = {session.name_of(each.path): each for each in drafts.with_linked(behind)}
        undo, redo = drafts.to_undo(behind), drafts.to_redo(behind)
        unsaved = (session.name_of(each.path) for each in drafts.open.values() if each.is_unsaved)
        left = drafts.store.left_in(session.folder, [])
        return {
            "unsaved": [name for name, draft in shown.items() if draft.is_unsaved],
            "elsewhere": [name for name in unsaved if name not in shown and name in session.contents.cards],
            "undo": undo and undo.label,
            "redo": redo and redo.label,
            "clashes": [
                {"file": name, "what": draft.describe(place, clash)} | comparing.both_sides(clash)
                for name, draft in shown.items()
                for place, clash in draft.clashes
            ],
            "stuck": [
                *((name, draft.problems) for name, draft in shown.items() if draft.is_unsaved and draft.problems),
                *((session.name_of(path), []) for path in drafts.waiting if path == real_path(session.folder / file)),
            ],
            "left": [name for name, draft in shown.items() if real_path(draft.path) in left],
            "trouble": drafts.trouble,
        }


def step(session: Session, file: str, way: Literal["undo", "redo"]) -> str | None:
    """Gives what was undone or done again."""
    with session.editing():
        return session.drafts.step(session.drafts_behind(file), -1 if way == "undo" else 1)


def save(session: Session, file: str) -> list[str]:
    with session.editing():
        return list(map(session.name_of, session.drafts.save(_to_save(session, file))))


def discard(session: Session, file: str, only: str | None = None) -> None:
    with session.editing():
        session.drafts.discard([_draft(session, only)] if only else _to_save(session, file))


def resolve(session: Session, file: str, what: str | None, takes: Literal["mine", "theirs"]) -> None:
    with session.editing():
        session.drafts.resolve(_draft(session, file), what, takes == "mine")


def bring_back(session: Session, file: str) -> None:
    with session.editing():
        session.drafts.bring_back(_draft(session, file))


def save_a_copy(session: Session, file: str) -> str:
    """The draft becomes a file of its own, even one that cannot be read any more."""
    with session.editing():
        path, drafts = _path(session, file), session.drafts
        kept = drafts.waiting.get(real_path(path))
        if (data := kept.data if kept else drafts.unsaved().get(real_path(path))) is None:
            raise usage_error(f"{path.name} has no unsaved changes.")
        name = session.add(copy_of(path, data))
        drafts.let_go(path)
        return name


def save_in_utf8(session: Session, file: str) -> None:
    with session.editing():
        draft = _draft(session, file)
        draft.check_settled()
        session.drafts.replace({draft.path: draft.on_disk.file.in_utf8()})


def versions(session: Session, file: str) -> list[tuple[str, int]]:
    """Each with its file, newest first."""
    with session.lock:
        session.drafts_behind(file)
        state, rulesets = session.state_of(file), session.contents.rulesets
        read = {session.name_of(path) for path in (state.path, *state.loader.workspace.inputs)}
        names = read & {file, *session.contents.cards, *rulesets} | {*session.contents.designs}
    found = ((name, version) for name in names for version in versions_of(session.folder / name))
    return sorted(found, key=lambda each: -each[1])


def version_changes(session: Session, file: str, version: int) -> list[tuple[str, str]]:
    """The lines that putting it back would take out and put in."""
    path = _path(session, file)
    return comparing.changed_lines(path, read_version(path, version))


def put_back(session: Session, file: str, version: int) -> None:
    """The file as it is now becomes an earlier version in its turn."""
    with session.editing():
        path = _path(session, file)
        if real_path(path) in session.drafts.unsaved():
            raise usage_error(f"{quote(file)} has unsaved changes.", "Save or drop those first.")
        session.drafts.replace({path: read_version(path, version)})
