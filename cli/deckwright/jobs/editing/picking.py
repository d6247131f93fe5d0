"""The part of a deck that a screen hands to a job."""

from collections.abc import Callable
from dataclasses import replace

from deckwright.checks.scope import Scope
from deckwright.checks.selection import check_card_names
from deckwright.formula.errors import AlreadyReportedError
from deckwright.jobs.editing.catalogue import owners_of
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import CardsError, Finding, errors_in


def without_unreadable(deck: Deck) -> tuple[Deck, list[Finding]]:
    """Gives the errors of what is left out too. Raises CardsError if that is everything."""
    scope, cards = Scope(deck), list(deck.copies())
    errors = errors_in(deck.findings)
    faulty = {card for card, _ in owners_of(errors, cards) if card}
    for card in cards:
        try:
            scope.view(card).cost()
        except AlreadyReportedError:
            faulty.add(card)
    if not errors and not faulty:
        return deck, []
    errors = [*errors, *errors_in(scope.findings)] or deck.choice_findings
    if not (entries := [entry for entry in deck.entries if entry.card not in faulty]):
        raise CardsError(*errors)
    warnings = [finding for finding in deck.findings if finding.severity != "error"]
    restated = [card for card in deck.restated if card not in faulty]
    return replace(deck, entries=entries, findings=warnings, restated=restated, is_pool=True), errors


def picked(deck: Deck, is_wanted: Callable[[Card], bool], where: str | None) -> Deck:
    """The other cards stay with a count of 0, so that colours and symbols are shared out as before."""
    if where:
        check_card_names(where, deck.copies(), "where")
    if all(map(is_wanted, deck.copies())):
        return deck
    entries = [entry if is_wanted(entry.card) else replace(entry, count=0) for entry in deck.entries]
    return replace(deck, entries=entries, is_pool=True)
