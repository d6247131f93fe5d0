"""The Rules and Cost parts of the Game screen: sentences with blanks, and what a change to one would do."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from deckwright.jobs.describe import built_in_games
from deckwright.jobs.editing.catalogue import Catalogue, Shelf
from deckwright.jobs.editing.sentences.book import Book, Group, PriceList, priced
from deckwright.jobs.editing.sentences.rules import RuleSentence
from deckwright.jobs.editing.sentences.terms import TermSentence
from deckwright.jobs.editing.sentences.typing_help import Fault, fault_in
from deckwright.jobs.validate import Verdict, decks_of, validate
from deckwright.model import limits
from deckwright.model.names import field_key
from deckwright.studio.screens.game import cards_file, change_ruleset, deck_standing, trial, written
from deckwright.studio.session import Session


def _book(session: Session, file: str) -> Book:
    with session.opened(file) as opened, session.opened(cards_file(session, file)) as cards:
        own, ruleset = written(session, file), opened.deck.ruleset
        if not (base := own.get("extends")):
            return Book(cards.catalogue, own, None)
        if ruleset.id != str(own.get("id")):
            # House rules that are not there yet will extend the game that is in force.
            return Book(cards.catalogue, own, ruleset)
        if field_key(base) not in map(field_key, built_in_games()):
            base = str(Path(ruleset.file or "").parent / base)
        return Book(cards.catalogue, own, opened.loader.ruleset(base))


@contextmanager
def _changing(session: Session, file: str, label: str) -> Iterator[Book]:
    with session.lock:
        yield (book := _book(session, file))
        if changes := book.changes():
            change_ruleset(session, file, label, changes)


def _on_the_cards(pool: Verdict | None) -> dict[str, Any]:
    """By rule, how many cards break it; and the formulas that fail on one."""
    findings = pool.findings if pool else []
    return {
        "breakers": Counter(found.rule for found in findings if found.card),
        "faults": [found for found in findings if found.rule == "formula-error"][: limits.SHOWN_FINDINGS],
    }


def game_rules(session: Session, file: str) -> dict[str, Any]:
    with session.opened(cards_file(session, file)) as cards:
        book = _book(session, file)
        rules = {"rows": book.rules(), "sections": book.ruleset.counted_sections}
        return book.pickers() | rules | _on_the_cards(cards.verdict if cards.is_pool else None)


def change_rule(session: Session, file: str, sentence: RuleSentence, name: str | None = None) -> None:
    """With no name, it is added."""
    with _changing(session, file, f"the change to the rule {name}" if name else "the new rule") as book:
        book.put_rule(name, sentence)


def try_rule(session: Session, file: str, sentence: RuleSentence, name: str | None = None) -> dict[str, Any]:
    """How the decks and cards would stand. Refuses as `change_rule` would."""
    with session.opened(cards_file(session, file)) as cards:
        book = _book(session, file)
        name = book.put_rule(name, sentence)
        loader = trial(session, file, book.changes())
        loader.ruleset(loader.game or "")
    pool = validate(loader, cards.name, as_pool=True) if cards.is_pool else None
    decks = [deck_standing(session, verdict) for verdict in decks_of(loader, session.folder)]
    return {"name": name, "decks": decks} | _on_the_cards(pool)


def game_costs(session: Session, file: str, group: PriceList | None = None) -> dict[str, Any]:
    """With no group, the list that the game has. One that has none advises, if its cards have costs of their own."""
    with session.opened(cards_file(session, file)) as cards:
        book = _book(session, file)
        spec, every = book.ruleset.spec, cards.catalogue.shelf.deck.copies()
        has_written = any(book.ruleset.written_cost(card.fields) is not None for card in every)
        groups: tuple[PriceList, ...] = ("cost", "estimate")
        used = [each for each in groups if book.terms(each)]
        if not group or (book.can_move() and used):
            group = used[0] if used else "estimate" if has_written else "cost"
        return (
            book.pickers()
            | priced(cards.catalogue, group)
            | {"rows": book.terms(group), "group": group, "used": used, "canMove": book.can_move()}
            | {"hasWritten": has_written, "target": spec.estimate_of if group == "estimate" else "cost"}
        )


def change_term(session: Session, file: str, group: PriceList, sentence: TermSentence, name: str | None = None) -> None:
    with _changing(session, file, f"the change to the price of {name}" if name else "the new price") as book:
        book.put_term(group, name, sentence)


def try_term(
    session: Session, file: str, group: PriceList, sentence: TermSentence, name: str | None = None
) -> dict[str, Any]:
    """What the cards would come to."""
    with session.opened(cards_file(session, file)) as cards:
        book = _book(session, file)
        name = book.put_term(group, name, sentence)
        loader = trial(session, file, book.changes())
    deck = loader.deck_or_sheet(cards.name)
    return {"name": name} | priced(Catalogue(deck, [], Shelf(deck, cards.is_pool)), group)


def take_terms(
    session: Session, file: str, group: PriceList, formulas: dict[str, str], worth: dict[str, float] | None = None
) -> None:
    with _changing(session, file, "taking the fitted prices") as book:
        book.take_terms(group, formulas, worth or {})


def move_terms(session: Session, file: str, group: PriceList) -> None:
    with _changing(session, file, "the change of what the price list does") as book:
        book.move_terms(group)


def switch_entry(session: Session, file: str, group: Group, name: str, is_on: bool) -> None:
    with _changing(session, file, f"{'restoring' if is_on else 'taking out'} {name}") as book:
        book.switch(group, name, is_on)


def rename_entry(session: Session, file: str, group: Group, name: str, wanted: str) -> None:
    with _changing(session, file, f"renaming {name}") as book:
        book.rename(group, name, wanted)


def change_setting(session: Session, file: str, path: tuple[str, ...], value: str) -> None:
    with _changing(session, file, f"the change to {' '.join(path).replace('_', ' ')}") as book:
        book.put_setting(path, value)


def formula_fault(session: Session, file: str, formula: str) -> Fault | None:
    with session.opened(file) as opened:
        return fault_in(formula, opened.deck.ruleset)


CALLS = (
    *(game_rules, change_rule, try_rule, game_costs, change_term, try_term, take_terms, move_terms),
    *(switch_entry, rename_entry, change_setting, formula_fault),
)
