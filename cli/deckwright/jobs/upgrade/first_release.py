"""House rules that fit their game only as it was first released come to extend a copy of that."""

from pathlib import Path

from deckwright.files.paths import relative_path
from deckwright.jobs.upgrade.pending import PendingUpgrade
from deckwright.load.ruleset.first_release import FIRST_RELEASE, first_release_of, names_since
from deckwright.load.ruleset.inheritance import built_in_games, locate, read_source
from deckwright.load.ruleset.reader import misfits_of
from deckwright.model.finding import Finding
from deckwright.model.names import listed
from deckwright.write.splicing.data import with_values


def extend_the_first_release(pending: PendingUpgrade, name: str) -> None:
    if not _misfits(pending, name):
        return
    later = names_since(pending.merged(name), lambda path, _: _is_read_by_engines(path))
    taken = [".".join(path) for path in later if path[:2] not in later or len(path) == 2]
    if (base := _base_of(pending, name)) not in built_in_games():
        extend_the_first_release(pending, base)
    if misfits := _misfits(pending, name):
        copy = _copy_of_base(pending, name)
        change = f"It now extends {copy}, since it does not fit the game of today. {misfits[0].message}"
        pending.set_values(name, {("extends",): copy}, change)
    if taken and pending.merged(name).root.get("engine"):
        change = (
            f"It now has `engine: null`, since a match would take its {listed(taken)} for the game's own. "
            "To play matches, use other names, and remove that line."
        )
        pending.set_values(name, {("engine",): None}, change)


def _misfits(pending: PendingUpgrade, name: str) -> list[Finding]:
    return misfits_of(pending.workspace, read_source(pending.workspace, name, None))


def _is_read_by_engines(path: tuple[str, ...]) -> bool:
    match path:
        case ("settings" | "abilities", _) | ("abilities", _, "fields", _):
            return True
    return False


def _base_of(pending: PendingUpgrade, name: str) -> str:
    extends = pending.merged(name).layers[0].entries["extends"]
    return locate(pending.workspace, extends.text, extends)


def _copy_of_base(pending: PendingUpgrade, name: str) -> str:
    """As `extends` names it. A base of the user's own stays as it is, since other rulesets may share it."""
    base, folder = _base_of(pending, name), Path(name).parent
    if first := first_release_of(base if base in built_in_games() else None):
        # Its first lines are for this project's own editors.
        path, data, what = folder / FIRST_RELEASE / first.name, first.text.split("\n", 2)[2].encode(), "as"
    else:
        path, what = Path(base).with_stem(f"{Path(base).stem}-{FIRST_RELEASE}"), "over the game as"
        data = with_values(base, pending.workspace.read(base), {("extends",): _copy_of_base(pending, base)})
    return relative_path(pending.add(path, data, f"{base}, {what} first released"), folder)
