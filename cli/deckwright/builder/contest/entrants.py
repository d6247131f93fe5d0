"""A search for a winning deck, from its starting decks to its result."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from deckwright.builder.contest.changes import stats_of
from deckwright.builder.contest.climb import Climber
from deckwright.builder.contest.replies import Contest, best_reply, strongest
from deckwright.builder.sampling.bases import binding_choices
from deckwright.builder.supply import deck_from
from deckwright.builder.variety import varied
from deckwright.model.deck import Card, Deck

_OTHER_STARTS = 5


class Winner(NamedTuple):
    deck: Deck
    # To the strongest deck.
    reply: Deck | None
    # The rival's own list, if the wishes allow it.
    copy: Deck | None


def winner(start: Deck, contest: Contest, climber: Climber, strangers: Collection[Card]) -> Winner:
    """`strangers` are cards from outside the supply that a copy of another deck may keep."""
    starts = [start, *_other_starts(climber)]
    examples = [copy for deck in contest.examples if (copy := _copied(deck, climber, strangers))]
    if not contest.rival:
        return Winner(*strongest([*starts, *examples], contest, climber), None)
    copy = _copied(contest.rival, climber, strangers)
    # The copy goes first, so that another deck has to be better to take its place.
    return Winner(best_reply(contest.rival, [*filter(None, [copy]), *starts, *examples], contest, climber), None, copy)


def _other_starts(climber: Climber) -> list[Deck]:
    """A varied deck for other values of each choice that the rules read, since no small change leads to those."""
    kept, generator, starts = climber.kept, climber.generator, []
    names = [name for name in binding_choices(kept.ruleset) if name in climber.open_choices]
    others = [{name: value} for name in names for value in climber.open_choices[name] if value != kept.choices[name]]
    for choice in generator.sample(others, min(len(others), _OTHER_STARTS)):
        base = replace(kept, choices=kept.choices | choice)
        search, solution = varied(base, list(climber.cards), generator, climber.deadline, climber.owned)
        starts += [deck_from(base, search.slots, solution.values)] if solution.values else []
    return list(filter(climber.allows, starts))


def _copied(deck: Deck, climber: Climber, strangers: Collection[Card]) -> Deck | None:
    """The same list in the climber's own cards, if that is a deck that it may build."""
    kept, entries = climber.kept, []
    for entry in deck.entries:
        card, stats = entry.card, stats_of(entry.card)
        same = [other for other in (*kept.copies(), *climber.cards) if stats_of(other) == stats]
        own = next((other for other in same if other.name == card.name), None)
        if not (own := own or (card if card in strangers else next(iter(same), None))):
            return None
        entries += [replace(entry, card=own)] if entry.count else []
    choices = kept.choices | {name: value for name, value in deck.choices.items() if name in climber.open_choices}
    return copy if climber.allows(copy := replace(kept, entries=entries, choices=choices)) else None
