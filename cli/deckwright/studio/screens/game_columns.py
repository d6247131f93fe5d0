"""The Game screen's Columns, and the cards on which each part shows its effect."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, zip_longest
from pathlib import Path
from typing import Annotated, Any, Literal
from weakref import WeakKeyDictionary

from pydantic import Field

from deckwright.files.paths import relative_path
from deckwright.jobs.editing.catalogue import Catalogue
from deckwright.jobs.editing.columns import ColumnChange, Columns, GameColumn
from deckwright.jobs.editing.open_file import OpenFile
from deckwright.jobs.editing.ruleset_file import Revision
from deckwright.model import limits
from deckwright.model.deck import Card
from deckwright.model.finding import Finding, errors_in, usage_error
from deckwright.model.names import field_key, quote
from deckwright.model.ruleset import Role
from deckwright.model.source import Position, Source
from deckwright.model.values import is_number, show
from deckwright.studio.game import cards_file, check_saved, game_of
from deckwright.studio.replies import in_brief
from deckwright.studio.session import Session

_SAMPLES, _SAMPLE_CHARACTERS, _MOST_VALUES, _SHOWN_CARDS = 6, 90, 60, 4
Text = Annotated[str, Field(max_length=200)]


_known: WeakKeyDictionary[Catalogue, Columns] = WeakKeyDictionary()


def _columns(opened: OpenFile) -> Columns:
    """Worked out once for each reading of the cards."""
    if (catalogue := opened.catalogue) not in _known:
        _known[catalogue] = Columns(opened.deck.ruleset, catalogue.cards)
    return _known[catalogue]


def _cell(at: Position) -> object:
    return at.source, at.line, at.column


def _table(source: Source) -> str:
    return source.tab or Path(source.name).name


def _described(columns: Columns, column: GameColumn, own: Revision, faults: Mapping[object, Finding]) -> dict[str, Any]:
    part, name = column.part, column.name or ""
    texts = [" ".join((cell.shown or show(cell.texts())).split()) for cell in column.cells]
    values = [card.fields[name] for card in column.cards if name in card.fields]
    numbers = [value for value in values if is_number(value)]
    items = Counter(show(item) for value in values for item in (value if isinstance(value, list) else [value]))
    refused = (cell for card, cell in zip(column.cards, column.cells, strict=True) if name in card.unreadable)
    items.update(cell.text for cell in refused if not part.items)
    allowed = (part.items or part).enum
    if columns.is_guessed and not (own.get("fields", name, "enum") or own.get("fields", name, "items", "enum")):
        allowed = None
    is_plain = column.role not in ("unknown", "group", "back", "section", "copies") and not part.ignore
    is_own = is_plain and not column.is_built_in
    has_words = is_own and (part.items or part).type in ([], ["string"]) and len(items) <= _MOST_VALUES
    return {
        "heading": column.heading,
        "role": column.role,
        "suggestion": columns.suggestion(column) if column.role == "unknown" else None,
        "samples": [text[:_SAMPLE_CHARACTERS] for text in list(dict.fromkeys(texts))[:_SAMPLES]],
        "tables": list(dict.fromkeys(map(_table, column.rows))),
        "isInNoFile": not column.rows,
        "isWithheld": column.is_hidden and column.role in ("id", "cost", "text", "flavor"),
        "label": columns.ruleset.title_of(name) if is_own else None,
        "range": [bound if bound is None else show(bound) for bound in (part.minimum, part.maximum)]
        if is_plain and part.is_numeric
        else None,
        "span": [show(min(numbers)), show(max(numbers))] if numbers else None,
        "values": list(items.items())[:_MOST_VALUES] if has_words or (is_own and allowed) else None,
        "allowed": allowed and list(map(show, allowed)),
        "findings": [faults[at] for at in map(_cell, column.cells) if at in faults][: limits.SHOWN_FINDINGS],
    }


def game_columns(session: Session, file: str) -> dict[str, Any]:
    with game_of(session, file) as game:
        opened, columns = game.cards, _columns(game.cards)
        present = {field_key(column.heading) for column in columns.all}
        faults = {_cell(found.at): found for found in errors_in(opened.verdict.findings) if found.at}
        return {
            "columns": [_described(columns, column, game.own, faults) for column in columns.all],
            "tables": list(dict.fromkeys(_table(card.at.source) for card in opened.catalogue.cards)),
            "isGuessed": columns.is_guessed,
            "hasOwnFace": columns.layouts[0].spec.template not in ("general", "minimal", "full-art"),
            "gone": [heading for heading in columns.ruleset.spec.columns if field_key(heading) not in present],
        }


@contextmanager
def _changing(session: Session, file: str, heading: str, what: str) -> Iterator[tuple[ColumnChange, GameColumn]]:
    with game_of(session, file, f"the {what} of {heading}") as game:
        cards, columns = game.cards, _columns(game.cards)
        if not (column := columns.called(heading)):
            raise usage_error(f"There is no column {quote(heading)} any more.")
        files = [relative_path(cards.path, game.path.parent)] if cards.is_pool and cards.path.is_file() else []
        yield (change := ColumnChange(columns, game.own, lambda: game.trial()[1], files)), column
        if change.renames_a_field:
            check_saved(session, {source.name for source in column.rows})


def set_role(session: Session, file: str, heading: str, role: Role) -> list[tuple[str, Role]]:
    """Gives the columns that had the role before, each with its new one."""
    with _changing(session, file, heading, "role") as (change, column):
        if column.role != role:
            change.set_role(column, role)
    return change.displaced


def set_label(session: Session, file: str, heading: str, label: Text) -> None:
    with _changing(session, file, heading, "label") as (change, column):
        change.describe(column, "title", " ".join(label.split()) or None)


def set_bound(session: Session, file: str, heading: str, bound: Literal["minimum", "maximum"], text: Text) -> None:
    with _changing(session, file, heading, "range") as (change, column):
        change.set_bound(column, bound, text)


def set_allowed(session: Session, file: str, heading: str, values: list[Text] | None) -> None:
    with _changing(session, file, heading, "allowed values") as (change, column):
        change.set_allowed(column, values)


def sample_cards(session: Session, file: str, heading: str = "", table: str = "", turn: int = 0) -> dict[str, Any]:
    """A few that are unlike one another, are in `table` and have a value under `heading`. Each `turn` gives others."""
    with session.opened(name := cards_file(session, file)) as opened:
        columns, catalogue = _columns(opened), opened.catalogue
        column, kind = columns.called(heading), columns.looks[0].color_by or ""
        kinds: dict[object, list[Card]] = {}
        everything = catalogue.cards
        choices = (
            [it for it in among if table in ("", _table(it.at.source))]
            for among in (column.cards if column else (), everything)
        )
        for card in next(filter(None, choices), everything):
            kinds.setdefault((card.at.source, show(card.fields.get(kind))), []).append(card)
        by_source: dict[object, list[Card]] = {}
        for card in filter(None, chain.from_iterable(zip_longest(*kinds.values()))):
            by_source.setdefault(card.at.source, []).append(card)
        cards = list(filter(None, chain.from_iterable(zip_longest(*by_source.values()))))
        start = turn % -(-len(cards) // _SHOWN_CARDS) * _SHOWN_CARDS if cards else 0
        shown = [in_brief(catalogue, card) for card in cards[start : start + _SHOWN_CARDS]]
        return {"file": name, "cards": shown, "hasMore": len(cards) > _SHOWN_CARDS}
