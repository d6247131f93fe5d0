"""The Rules and Cost parts of the Game screen: sentences with blanks, and what a change to one would do."""

from collections import Counter
from typing import Any

from deckwright.jobs.editing.catalogue import Catalogue, PoolIndex
from deckwright.jobs.editing.sentences.editor import Group, PriceList, priced
from deckwright.jobs.editing.sentences.rules import RuleSentence
from deckwright.jobs.editing.sentences.terms import TermSentence
from deckwright.jobs.editing.sentences.typing_help import FormulaFault, fault_in
from deckwright.jobs.validate import Verdict, decks_of, validate
from deckwright.model import limits
from deckwright.studio.game import deck_standing, game_of
from deckwright.studio.session import Session


def _on_the_cards(pool: Verdict | None) -> dict[str, Any]:
    """By rule, how many cards break it; and the formulas that fail on one."""
    findings = pool.findings if pool else []
    return {
        "breakers": Counter(found.rule for found in findings if found.card),
        "faults": [found for found in findings if found.rule == "formula-error"][: limits.SHOWN_FINDINGS],
    }


def game_rules(session: Session, file: str) -> dict[str, Any]:
    with game_of(session, file) as game:
        editor, cards = game.sentences, game.cards
        rules = {"rows": editor.rules(), "sections": editor.ruleset.counted_sections}
        return editor.pickers() | rules | _on_the_cards(cards.verdict if cards.is_pool else None)


def change_rule(session: Session, file: str, sentence: RuleSentence, name: str | None = None) -> None:
    """With no name, it is added."""
    with game_of(session, file, f"the change to the rule {name}" if name else "the new rule") as game:
        game.sentences.put_rule(name, sentence)


def try_rule(session: Session, file: str, sentence: RuleSentence, name: str | None = None) -> dict[str, Any]:
    """How the decks and cards would stand. Refuses as `change_rule` would."""
    with game_of(session, file) as game:
        name, cards = game.sentences.put_rule(name, sentence), game.cards
        loader, _ = game.trial()
    pool = validate(loader, cards.name, as_pool=True) if cards.is_pool else None
    decks = [deck_standing(session, verdict) for verdict in decks_of(loader, session.folder)]
    return {"name": name, "decks": decks} | _on_the_cards(pool)


def game_costs(session: Session, file: str, group: PriceList | None = None) -> dict[str, Any]:
    """With no group, the list that the game has. One that has none advises, if its cards have costs of their own."""
    with game_of(session, file) as game:
        editor, cards = game.sentences, game.cards
        spec, every = editor.ruleset.spec, cards.catalogue.index.deck.copies()
        has_written = any(editor.ruleset.written_cost(card.fields) is not None for card in every)
        groups: tuple[PriceList, ...] = ("cost", "estimate")
        used = [each for each in groups if editor.terms(each)]
        if not group or (editor.can_move() and used):
            group = used[0] if used else "estimate" if has_written else "cost"
        return (
            editor.pickers()
            | priced(cards.catalogue, group)
            | {"rows": editor.terms(group), "group": group, "used": used, "canMove": editor.can_move()}
            | {"hasWritten": has_written, "target": spec.estimate_of if group == "estimate" else "cost"}
        )


def change_term(session: Session, file: str, group: PriceList, sentence: TermSentence, name: str | None = None) -> None:
    with game_of(session, file, f"the change to the price of {name}" if name else "the new price") as game:
        game.sentences.put_term(group, name, sentence)


def try_term(
    session: Session, file: str, group: PriceList, sentence: TermSentence, name: str | None = None
) -> dict[str, Any]:
    """What the cards would come to."""
    with game_of(session, file) as game:
        name, cards = game.sentences.put_term(group, name, sentence), game.cards
        loader, _ = game.trial()
    deck = loader.deck_or_sheet(cards.name)
    return {"name": name} | priced(Catalogue(deck, [], PoolIndex(deck, cards.is_pool)), group)


def take_terms(
    session: Session, file: str, group: PriceList, formulas: dict[str, str], worth: dict[str, float] | None = None
) -> None:
    with game_of(session, file, "taking the fitted prices") as game:
        game.sentences.take_terms(group, formulas, worth or {})


def move_terms(session: Session, file: str, group: PriceList) -> None:
    with game_of(session, file, "the change of what the price list does") as game:
        game.sentences.move_terms(group)


def switch_entry(session: Session, file: str, group: Group, name: str, is_on: bool) -> None:
    with game_of(session, file, f"{'restoring' if is_on else 'taking out'} {name}") as game:
        game.sentences.switch(group, name, is_on)


def rename_entry(session: Session, file: str, group: Group, name: str, wanted: str) -> None:
    with game_of(session, file, f"renaming {name}") as game:
        game.sentences.rename(group, name, wanted)


def change_setting(session: Session, file: str, path: tuple[str, ...], value: str) -> None:
    with game_of(session, file, f"the change to {' '.join(path).replace('_', ' ')}") as game:
        game.sentences.put_setting(path, value)


def formula_fault(session: Session, file: str, formula: str) -> FormulaFault | None:
    with session.opened(file) as opened:
        return fault_in(formula, opened.deck.ruleset)
