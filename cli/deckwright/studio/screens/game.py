"""The game's ruleset: changing it, and how its cards and decks stand. Each part of the screen has a module beside."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from deckwright.files.paths import real_path, relative_path
from deckwright.jobs.editing.drafts import AnyDraft
from deckwright.jobs.editing.folder import SHEETS
from deckwright.jobs.editing.game_file import ABSENT, GameFile, Values, game_file
from deckwright.jobs.editing.open_file import Changes, OpenFile
from deckwright.jobs.validate import Verdict, decks_of
from deckwright.load.loader import Loader
from deckwright.model import limits
from deckwright.model.finding import DeckwrightError, errors_in, usage_error
from deckwright.studio.session import WHOLE_GAME, Session

# The keys of a ruleset that some screen shows. Each part names what it leaves out of its own.
_SHOWN = {"format", "id", "title", "description", "extends", "sources", "columns", "fields", "required", "print"}
_SHOWN |= {"settings", "setting_types", "rules", "cost", "estimate", "estimate_of", "resources"}


def _game_file(session: Session, opened: OpenFile) -> GameFile:
    return game_file(opened.loader.workspace, session.folder, opened.deck, opened.is_pool)


def ruleset_path(session: Session, file: str) -> Path:
    with session.opened(file) as opened:
        return _game_file(session, opened).path


def check_saved(session: Session, files: Iterable[str]) -> None:
    """Before these are read in another way, in which their unsaved changes would have no place."""
    for path in session.drafts.unsaved().keys() & set(map(real_path, files)):
        message = f"{session.name_of(path)} has unsaved changes, and this changes how it is read."
        raise usage_error(message, "Press Save at the top, and then choose it again.")


def written(session: Session, file: str) -> dict[str, Any]:
    """What the ruleset's own file says, as plain values, or what it will start with."""
    with session.opened(file) as opened:
        target = _game_file(session, opened)
        return target.start or session.data_file(session.name_of(target.path)).document.values


def change_ruleset(
    session: Session, file: str, label: str, values: Values, others: Mapping[AnyDraft, Changes] | None = None
) -> None:
    """Sets each value at its path, as one step with the changes to `others`. The first change creates the ruleset.

    Raises DeckwrightError, and changes nothing, if the game or its cards could then not be read.
    """
    with session.editing(), session.opened(file) as opened:
        target = _game_file(session, opened)
        if target.start and session.loader.game:
            raise usage_error("The game was named when the studio was started.", "Start it without that.")
        draft = session.data_file(session.name_of(target.path))
        changes = {draft: draft.document.changes_for(target.with_start(values))}
        changes |= _following(session, opened, target.path) if "extends" in target.start else {}
        session.drafts.edit(label, changes | dict(others or {}), lambda: _check_readable(session, file))


def _following(session: Session, opened: OpenFile, house_rules: Path) -> dict[AnyDraft, Changes]:
    """The folder's files that name the game now name its house rules."""
    game, changes = (opened.deck.ruleset.file, opened.deck.ruleset.id), dict[AnyDraft, Changes]()
    for name in (name for name in session.contents.cards if not name.lower().endswith(SHEETS)):
        with suppress(DeckwrightError), session.opened(name) as other:
            if (other.deck.ruleset.file, other.deck.ruleset.id) == game and other.names_its_game:
                changes[other.draft] = change = other.changes()
                change.link("game", relative_path(house_rules, other.path.parent))
    return changes


def _check_readable(session: Session, file: str) -> None:
    session.list_files()
    with session.opened(file) as opened:
        if opened.problems:
            raise DeckwrightError(*opened.problems)


def trial(session: Session, file: str, values: Values) -> Loader:
    """Reads any file as it would be read after a change to the ruleset, which is not made."""
    with session.opened(file) as opened:
        target, workspace = _game_file(session, opened), session.workspace()
        document = session.data_file(session.name_of(target.path)).document
        workspace.lay_over(target.path, document.with_values(target.with_start(values)).data)
        return replace(opened.loader, game=str(target.path), workspace=workspace)


def cards_file(session: Session, file: str) -> str:
    """The name under which all the cards of a file's game can be opened."""
    with session.opened(file) as opened:
        sources = {real_path(source.path) for source in opened.deck.ruleset.sources}
    if len(sources) == 1 and (only := session.name_of(*sources)) in session.contents.cards:
        with session.opened(file) as opened, session.opened(only) as cards:
            # House rules share their cards with the game that they extend, but not their verdicts.
            return only if cards.deck.ruleset.id == opened.deck.ruleset.id else file
    return WHOLE_GAME if sources and len(session.contents.rulesets) == 1 else file


def _decks(session: Session, opened: OpenFile) -> list[dict[str, Any]]:
    """Each deck of the folder that is of this game, with its verdict."""
    session.survey.lay_only(session.drafts.unsaved())
    loader, game = replace(session.loader, workspace=session.survey), opened.deck.ruleset
    with session.survey.forgetting_unused():
        verdicts = list(decks_of(loader, session.folder))
    return [deck_standing(session, each) for each in verdicts if game.is_inferred or each.game in (None, game.id)]


def deck_standing(session: Session, verdict: Verdict) -> dict[str, Any]:
    return {
        "name": session.name_of(verdict.file),
        "isLegal": verdict.legal,
        "findings": errors_in(verdict.findings)[: limits.SHOWN_FINDINGS],
        "warnings": [found for found in verdict.findings if found.severity == "warning"][: limits.SHOWN_FINDINGS],
        "totals": verdict.totals,
        "broken": sorted({found.rule for found in verdict.findings}),
    }


def game_standing(session: Session, file: str) -> dict[str, Any]:
    with session.opened(file) as opened, session.opened(name := cards_file(session, file)) as cards:
        target, values, ruleset = _game_file(session, opened), written(session, file), opened.deck.ruleset
        faults = errors_in(cards.verdict.findings)
        return {
            "file": session.name_of(target.path),
            "isNew": bool(target.start),
            "title": values.get("title") or ruleset.title,
            "base": values.get("extends"),
            "cardsFile": name,
            "cards": len(cards.catalogue),
            "flawed": len({(found.card, found.id) for found in faults if found.card}),
            "decks": _decks(session, opened),
            "kept": [key for key in values if key not in _SHOWN],
        }


def name_game(session: Session, file: str, title: str) -> None:
    change_ruleset(session, file, "naming the game", {("title",): " ".join(title.split()) or ABSENT})


CALLS = (game_standing, name_game)
