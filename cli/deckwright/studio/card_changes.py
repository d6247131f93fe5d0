"""Changes to any number of cards as one step: in the file that defines each, and in the decks that list it.

All but `change_rows` are for use under the session's lock.
"""

import itertools
import json
import re
import string
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace

from deckwright.files.paths import display_path, real_path
from deckwright.jobs.editing import cells
from deckwright.jobs.editing.appearance import Appearance
from deckwright.jobs.editing.cells import COPIES
from deckwright.jobs.editing.folder import WORKBOOKS
from deckwright.jobs.editing.open_file import CardChanges, CardsDocument, OpenFile
from deckwright.jobs.editing.ruleset_file import Revision
from deckwright.jobs.editing.sentences.editor import follow_in_bans
from deckwright.model import limits
from deckwright.model.deck import Card, Entry
from deckwright.model.finding import CardsError, DeckwrightError, errors_in, usage_error
from deckwright.model.names import listed, name_key, quote
from deckwright.model.ruleset import MAIN, TAB_HEADING, is_tab_heading
from deckwright.model.values import show
from deckwright.studio.session import Session

# Where a card is in its file. Each reading of a file has cards of its own, and this tells which are the same.
_Spot = tuple[str | None, int, int]
Answers = dict[str, str]
_IDENTITY = ("name", "id")


def _spot_of(card: Card) -> _Spot:
    return card.at.source.tab, card.at.line, card.at.column


def _cards_from(session: Session, opened: OpenFile, owner: str) -> dict[_Spot, Card]:
    """Those that one file shows and `owner` defines."""
    cards = opened.catalogue.cards
    sources = {name for name in {card.at.source.name for card in cards} if session.name_of(name) == owner}
    return {_spot_of(card): card for card in cards if card.at.source.name in sources}


def _owner_of(session: Session, card: Card) -> str:
    return session.name_of(card.at.source.name)


def definition(session: Session, file: str, key: str) -> tuple[OpenFile, Card]:
    """The file that defines a card, and the card as that file has it."""
    card = session.file(file).catalogue.card(key)
    owner = session.file(_owner_of(session, card))
    return owner, next((each for each in owner.deck.copies() if _spot_of(each) == _spot_of(card)), card)


def homes(session: Session, opened: OpenFile) -> list[str]:
    """The files that a new card may go to."""
    deck = opened.deck
    if opened.path.is_dir():
        paths = [*(source.path for source in deck.ruleset.sources), *(card.at.source.name for card in deck.copies())]
    else:
        paths = [] if opened.is_pool else list(map(str, deck.pool_files))
    names = dict.fromkeys(session.name_of(path.partition("#")[0]) for path in dict.fromkeys(paths))
    return [name for name in names if name in session.contents.cards] or [session.name_of(opened.path)]


def users_of(session: Session, owner: str) -> Iterator[tuple[str, OpenFile]]:
    """The other files that are read with one."""
    path = real_path(session.folder / owner)
    for name in [name for name in session.contents.cards if name != owner]:
        try:
            other = session.file(name)
        except DeckwrightError:
            continue
        if path in other.inputs():
            yield name, other


def _is_deck(session: Session, other: OpenFile, owner: str) -> bool:
    """An old copy of a sheet has the same cards too, and is to stay as it is."""
    if not (other.is_workbook or other.draft.document.is_table):
        return True
    folder, name = other.separate_loader().folder(session.folder), display_path(other.path)
    return name in folder.files and folder.is_deck(name, session.file(owner).deck)


def listings(session: Session, owner: str, cards: Iterable[Card]) -> Iterator[tuple[str, OpenFile, Card]]:
    """For each deck that lists one of a file's cards: its name, the deck, and the card as the deck has it."""
    wanted = set(map(_spot_of, cards))
    for name, other in users_of(session, owner) if wanted else ():
        for card in other.deck.copies() if _is_deck(session, other, owner) else ():
            if _spot_of(card) in wanted and _owner_of(session, card) == owner:
                yield name, other, card


@dataclass(frozen=True)
class RowChange:
    """New texts for some columns of a card or, with no `key`, a new card."""

    key: str | None
    answers: Answers
    # What the user saw in those cells.
    was: Answers = field(default_factory=dict)


@dataclass(frozen=True)
class Changed:
    # Each row's card, as it is called now.
    keys: list[str]
    # What else has come of it.
    notes: list[str]


def check_names(opened: OpenFile, rows: Sequence[RowChange]) -> None:
    """No name is lost, and no two cards come to be alike in id or, unless both have ids, in name."""
    given = [(row, opened.catalogue.get(row.key or "")) for row in rows if _is_named_anew(row)]
    renamed = {card for _, card in given}
    others = [_identity(card, {}) for card in opened.catalogue.cards if given and card not in renamed]
    ids, has_id = {name_key(its_id) for _, its_id in others}, dict[str, bool]()
    for name, its_id in others:
        has_id[name_key(name)] = has_id.get(name_key(name), True) and bool(its_id)
    for row, card in given:
        name, its_id = _identity(card, row.answers)
        if card and "name" in row.answers and not name:
            raise usage_error("A card needs a name.", "To take the card away, delete it.")
        if its_id and "id" in row.answers and name_key(its_id) in ids:
            raise usage_error(f"There is already a card with the id {its_id}.", "Give this one another id.")
        if name and "name" in row.answers and name_key(name) in has_id and not (its_id and has_id[name_key(name)]):
            raise usage_error(f"There is already a card called {name}.", "Give this one another name.")
        ids.add(name_key(its_id))
        has_id[name_key(name)] = has_id.get(name_key(name), True) and bool(its_id)


def _identity(card: Card | None, answers: Answers) -> list[str]:
    return [answers.get(each, show(card.fields.get(each, "")) if card else "").strip() for each in _IDENTITY]


def free_names(opened: OpenFile, stem: str) -> Iterator[str]:
    taken = {name_key(card.name) for card in opened.catalogue.cards}
    names = itertools.chain([stem], (f"{stem} {number}" for number in itertools.count(2)))
    return (name for name in names if name_key(name) not in taken)


def free_ids(opened: OpenFile) -> Iterator[str]:
    """Counts on from the last card's: DW-051 after DW-050."""
    ids = [card.id for card in opened.catalogue.cards if card.id]
    last, taken = ids[-1] if ids else "", set(map(name_key, ids))
    digits = last[len(stem := last.rstrip(string.digits)) :]
    later = (f"{stem}{number:0{len(digits)}}" for number in itertools.count(int(digits or 0) + 1))
    return (each for each in later if name_key(each) not in taken)


def _copies_in(text: str) -> int:
    if text.strip() and not (text.strip().isdecimal() and len(text) < 10 and int(text) <= limits.DECK_COPIES):
        raise usage_error(
            f"{quote(text)} is no number of copies.", f"Type a whole number up to {limits.DECK_COPIES:,}."
        )
    return int(text.strip() or 1)


def _what_differs(opened: OpenFile, row: RowChange) -> RowChange:
    """A value that a formula gives is not written, unless the file states it already."""
    ruleset, card = opened.deck.ruleset, opened.catalogue.card(row.key) if row.key else None
    now = cells.texts_of(ruleset, card) | {COPIES: str(opened.catalogue.copies.get(card, 0))} if card else {}
    answers = {name: text for name, text in row.answers.items() if text.strip() != now.get(name, "")}
    answers = {name: text for name, text in answers.items() if name in now or not ruleset.is_claim(name)}
    for name, text in row.was.items():
        if name in answers and text != now.get(name, ""):
            message = f"{ruleset.title_of(name)} has meanwhile become {quote(now.get(name, ''))}."
            raise usage_error(message, "Enter yours again to keep it.")
    return RowChange(row.key, answers)


def _tab_heading(owner: OpenFile) -> str | None:
    return next(filter(is_tab_heading, owner.draft.document.headings()), None)


def _write(opened: OpenFile, owner: OpenFile, changes: CardChanges, card: Card | None, answers: Answers) -> None:
    """A deck does not show the cards of its pools that have faults, so it takes no change that would make one."""
    texts = {name: text for name, text in answers.items() if name != COPIES}
    is_strict, ruleset = not opened.is_pool and owner is not opened, owner.deck.ruleset
    if is_strict and not card:
        texts = {each.name: each.start for each in cells.form_fields(ruleset) if each.name in ruleset.required} | texts
    typed = None
    if is_strict or not owner.draft.document.is_table:
        typed = cells.typed_in(owner.loader, owner.deck, (cells.texts_of(ruleset, card) if card else {}) | texts)
        if is_strict and not typed.is_readable and not ruleset.is_inferred:
            raise CardsError(*errors_in(typed.findings))
    values = cells.to_write(owner.draft.document, typed.card if typed else None, texts)
    if not card:
        if heading := _tab_heading(owner):
            home = real_path(owner.path)
            tabs = {each.sheet for each in opened.catalogue.cards if real_path(each.at.source.name) == home}
            # Where only one tab of a workbook's copy is read, a card on no tab would not be seen.
            values = {heading: tabs.pop()} | values if len(tabs) == 1 else values
        changes.define(values, {MAIN: 1 if is_strict else _copies_in(answers.get(COPIES, ""))})
        return
    for name, value in values.items():
        changes.set_field(card, name, value)


def _is_named_anew(row: RowChange) -> bool:
    return not row.answers.keys().isdisjoint(_IDENTITY)


def _found_again(
    before: Sequence[_Spot], cards: Sequence[Card], olds: Sequence[Card | None], rows: Sequence[RowChange]
) -> list[_Spot]:
    """Where each row's card is among those of its changed file. New ones with no name or id are the last."""
    named = {tuple(map(name_key, _identity(card, {}))): card for card in cards}
    added = sum(not old for old in olds)
    newest = iter(cards[len(cards) - added :])
    # A line break in one card moves those below it.
    moved = dict(zip(before, cards, strict=False)) if len(cards) == len(before) + added else {}

    def spot(old: Card | None, row: RowChange) -> _Spot:
        usual = moved.get(_spot_of(old), old) if old else next(newest)
        identity = tuple(map(name_key, _identity(old, row.answers)))
        return _spot_of(named.get(identity, usual) if _is_named_anew(row) and any(identity) else usual)

    return list(map(spot, olds, rows))


def _change_file(
    session: Session, file: str, owner: str, label: str, rows: Sequence[RowChange]
) -> tuple[list[_Spot], list[str]]:
    """Gives where each row's card is now, and the decks that list one which is renamed."""
    catalogue = session.file(file).catalogue
    olds = [catalogue.card(row.key) if row.key else None for row in rows]
    renamed = {_spot_of(old) for old, row in zip(olds, rows, strict=True) if old and _is_named_anew(row)}
    names = {name_key(row.answers["name"]) for row in rows if "name" in row.answers}
    # Those whose name another card is to share must then be listed by their ids.
    named = [
        card for card in session.file(owner).deck.copies() if _spot_of(card) in renamed or name_key(card.name) in names
    ]
    decks = {name: deck.draft.document for name, deck, _ in listings(session, owner, named)}
    opened, defining = session.file(file), session.file(owner)
    changes, own = defining.changes(), {_spot_of(card): card for card in defining.deck.copies()}
    for old, row in zip(olds, rows, strict=True):
        _write(opened, defining, changes, old and own[_spot_of(old)], row.answers)
    defining.edit(label, changes)
    others = [card for card in named if _spot_of(card) not in renamed]
    cards, all_rows = list(defining.deck.copies()), [*rows, *(RowChange(None, {}) for _ in others)]
    spots = _found_again(list(own), cards, [*olds, *others], all_rows)
    now = {_spot_of(card): card for card in cards}
    become = {
        _spot_of(old): now[spot] for old, spot in zip([*olds, *others], spots, strict=True) if old and spot in now
    }
    followers = [name for name, earlier in decks.items() if _relist(session, name, earlier, owner, become, label)]
    return spots[: len(rows)], followers


def _relist(
    session: Session, name: str, earlier: CardsDocument, owner: str, become: Mapping[_Spot, Card], label: str
) -> bool:
    """False if the deck needs no change. Only its `earlier` reading can tell which card each line was to mean."""
    if (deck := session.file(name)).is_workbook:
        return True
    olds = (card for card in earlier.deck.copies() if _spot_of(card) in become and _owner_of(session, card) == owner)
    cards = {card: become[_spot_of(card)] for card in olds}
    deck.edit(label, data := earlier.relabelled(cards, deck.draft.document))
    for was, now in itertools.zip_longest(earlier.deck.entries, deck.deck.entries):
        if was and (new := cards.get(was.card)) and not (now and (now.card.name, now.card.id) == (new.name, new.id)):
            message = f"In {name}, line {was.at.line} would no longer be read as {new.name}."
            raise usage_error(message, "Choose another name or id, or take the card out of that deck first.")
    return data != earlier.data


def _count(session: Session, file: str, label: str, counts: Mapping[str, int]) -> None:
    """The copies are the file's own or, among all the game's cards, those of the file that defines the card."""
    opened, changes = session.file(file), dict[OpenFile, CardChanges]()
    for key, count in counts.items():
        card = opened.catalogue.card(key)
        if more := count - opened.catalogue.copies.get(card, 0):
            holder, card = definition(session, file, key) if opened.path.is_dir() else (opened, card)
            section = next((entry.section for entry in holder.deck.entries if entry.card is card), MAIN)
            changes.setdefault(holder, holder.changes()).count(card, section, more)
    for holder, its_changes in changes.items():
        holder.edit(label, its_changes)


def _prepared(opened: OpenFile, rows: Sequence[RowChange]) -> list[RowChange]:
    """Each with only what differs, and with a name and an id if it is new and the game's cards need those."""
    rows = [_what_differs(opened, row) for row in rows]
    cards, names = opened.catalogue.cards, free_names(opened, "New card")
    if not cards or any("name" in card.fields for card in cards):
        rows = [
            row if row.key or "name" in row.answers else RowChange(None, {"name": next(names)} | row.answers)
            for row in rows
        ]
    if "id" in opened.deck.ruleset.required:
        typed = {name_key(row.answers.get("id", "")) for row in rows}
        ids = (each for each in free_ids(opened) if name_key(each) not in typed)
        rows = [
            row if row.key or "id" in row.answers else RowChange(None, {"id": next(ids)} | row.answers) for row in rows
        ]
    check_names(opened, rows)
    return rows


def change_rows(session: Session, file: str, label: str, rows: Sequence[RowChange], home: str | None = None) -> Changed:
    """New cards go to `home`, and the decks and bans that list a card follow its name."""
    with session.editing(), session.drafts.together(), session.opened(file) as opened:
        rows, places = _prepared(opened, rows), homes(session, opened)
        olds = [opened.catalogue.card(row.key) if row.key else None for row in rows]
        by_owner: dict[str, list[int]] = {}
        for at, old in enumerate(olds):
            if not old:
                by_owner.setdefault(home if home in (*places, file) and home else places[0], []).append(at)
            elif rows[at].answers.keys() - {COPIES}:
                by_owner.setdefault(_owner_of(session, old), []).append(at)
        keys, decks = [row.key or "" for row in rows], list[str]()
        for owner, turns in by_owner.items():
            spots, followers = _change_file(session, file, owner, label, [rows[at] for at in turns])
            decks += followers
            shown = _cards_from(session, changed := session.file(file), owner)
            for at, spot in zip(turns, spots, strict=True):
                keys[at] = changed.catalogue.key(shown[spot]) if spot in shown else ""
                if not (keys[at] or olds[at]) and _tab_heading(session.file(owner)):
                    message = f"{file} takes only some tabs of {owner}, and the new card would be on none of them."
                    raise usage_error(message, f"Fill in its {TAB_HEADING}, or copy a card of that tab.")
        counted = ((key, row.answers[COPIES]) for key, row in zip(keys, rows, strict=True) if COPIES in row.answers)
        counts = {key: _copies_in(text or str(int(opened.is_pool))) for key, text in counted if key}
        _count(session, file, label, counts)
        renamed = {old: keys[at] for at, old in enumerate(olds) if old and keys[at] and _is_named_anew(rows[at])}
        return Changed(keys, _after_renaming(session, file, label, renamed, decks) if renamed else [])


def _after_renaming(session: Session, file: str, label: str, keys: Mapping[Card, str], files: list[str]) -> list[str]:
    """Makes the bans follow, and says what has and has not. `keys` are the cards' new ones; `files` list the cards."""
    opened = session.file(file)
    renamed = {old: opened.catalogue.card(key) for old, key in keys.items()}
    naming = [name for name in session.contents.rulesets if _mentioned(session, name, renamed)]
    files = [*files, *(name for name in naming if _bans_follow(session, name, label, renamed))]
    books = [name for name in dict.fromkeys(files) if name.lower().endswith(WORKBOOKS)]
    followed = [name for name in dict.fromkeys(files) if name not in books]
    in_rules = list(dict.fromkeys(old for name in naming for old in _mentioned(session, name, renamed)))
    art = _lost_art(session, opened, renamed)
    notes = {
        f"The new name is in {listed(followed)} too.": followed,
        f"Change the name in {listed(books)} yourself, since a workbook is never written.": books,
        f"The ruleset still mentions {listed(in_rules)}.": in_rules,
        f"The art was found by the old name, so rename {listed(art)} too.": art,
    }
    return [note for note, subjects in notes.items() if subjects]


def _mentioned(session: Session, ruleset: str, renamed: Mapping[Card, Card]) -> list[str]:
    """The old names that it has as whole words, however their punctuation is quoted there."""
    try:
        text = name_key(json.dumps(session.data_file(ruleset).document.values, ensure_ascii=False, default=str))
    except DeckwrightError:
        return []

    def is_there(name: str) -> bool:
        words = r"\W+".join(re.findall(r"\w+", name)) or re.escape(name)
        return bool(re.search(rf"(?<!\w){words}(?!\w)", text))

    return [old.name for old, new in renamed.items() if old.name != new.name and is_there(name_key(old.name))]


def _bans_follow(session: Session, ruleset: str, label: str, renamed: Mapping[Card, Card]) -> bool:
    """False if it has none to change. An old name stays banned too while any file of that game has a card of it."""
    users = [user for _, user in users_of(session, ruleset)]
    earlier = {(_owner_of(session, new), _spot_of(new)): name_key(old.name) for old, new in renamed.items()}
    keys = {*earlier.values(), *(name_key(new.name) for new in renamed.values())}
    successors: dict[str, list[str]] = {}
    for card in (card for user in users for card in user.catalogue.cards if name_key(card.name) in keys):
        if (was := earlier.get((_owner_of(session, card), _spot_of(card)), name_key(card.name))) in earlier.values():
            successors.setdefault(was, []).append(card.name)
    if not successors:
        return False
    own = Revision((draft := session.data_file(ruleset)).document.values)
    follow_in_bans(own, users[0].separate_loader().ruleset(str(draft.path)), users[0].catalogue, successors)
    if own.changes:
        session.drafts.edit(label, {draft: draft.document.changes_for(own.changes)})
    return bool(own.changes)


def _lost_art(session: Session, opened: OpenFile, renamed: Mapping[Card, Card]) -> list[str]:
    deck = replace(opened.deck, entries=[Entry(card, 1, MAIN, card.at) for card in renamed.values()])
    with suppress(DeckwrightError), closing(Appearance(deck, session.look, session.workspace())) as look:
        files = ((look.art_of(old), look.art_of(new)) for old, new in renamed.items())
        return [session.name_of(before) for before, now in files if before and before != now]
    return []
