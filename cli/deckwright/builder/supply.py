"""The cards that the solver may use, and the deck that its answer stands for."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from deckwright.builder.constraints import Quota
from deckwright.builder.inventor import Inventor
from deckwright.builder.program import Solution
from deckwright.builder.search import DeckSearch
from deckwright.checks.costs import declared_cost_findings
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import Verdict, judge
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.finding import DeckwrightError, Finding, errors_in
from deckwright.model.names import counted, listed
from deckwright.model.options import option
from deckwright.model.ruleset import Ruleset
from deckwright.model.values import Number, Report


@dataclass
class Supply:
    cards: list[Card]
    # Those of the cards that exist only as a combination of stats, and have no name yet.
    invented: set[Card] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)


def supply_for(deck: Deck) -> Supply:
    """The sound cards of the deck's pools or, if it has none, every card that the game's stats allow."""
    if not deck.pool_files:
        cards = Inventor(deck.ruleset).every_card() or []
        return Supply(cards, set(cards))
    cards, faults = deck.pool_cards()
    scope, sound = Scope(deck), []
    for card in cards:
        before = len(scope.findings)
        problems = [*declared_cost_findings(scope.view(card)), *scope.findings[before:]]
        faults += problems[:1]
        sound += [] if problems else [card]
    if not faults:
        return Supply(sound)
    left_out = f"Left out {counted(len(faults), 'pool card')} with errors"
    return Supply(sound, notes=[f"{left_out}, which `validate --as-pool` lists. The first: {faults[0]}"])


def error_rules(ruleset: Ruleset) -> list[str]:
    return [name for name, rule in ruleset.spec.rules.items() if rule.severity == "error"]


def copies_by_section(deck: Deck) -> Counter[tuple[Card, str]]:
    """The copies of each card in each section, with a 0 for a line that has none."""
    counts: Counter[tuple[Card, str]] = Counter()
    for entry in deck.entries:
        counts[entry.card, entry.section] += entry.count
    return counts


def deck_from(base: Deck, quotas: Sequence[Quota], counts: Sequence[int]) -> Deck:
    """`base` with these counts. Its lines keep their order, and new cards follow."""
    left = {(quota.card, quota.section): count for quota, count in zip(quotas, counts, strict=False)}
    last_lines = {(entry.card, entry.section): entry for entry in base.entries}
    entries = []
    for entry in base.entries:
        key = entry.card, entry.section
        count = left.get(key, entry.count) if last_lines[key] is entry else min(entry.count, left.get(key, entry.count))
        if key in left:
            left[key] -= count
        # A card that the file defines stays defined, at count 0, only if it was so before.
        entries += [replace(entry, count=count)] if count or not entry.count else []
    entries += [Entry(card, count, section, card.at) for (card, section), count in left.items() if count]
    return replace(base, entries=entries, findings=[], restated=[])


def namer(decks: Sequence[Deck], supply: Supply, seed: int) -> Callable[[Deck], Deck]:
    """Names the invented cards that made it into any of these decks."""
    cards = list(dict.fromkeys(card for deck in decks for card in deck.copies()))
    inventor = Inventor(decks[0].ruleset, random.Random(seed), taken=[card.name for card in cards])
    named = {card: inventor.named(card) for card in cards if card in supply.invented}
    return lambda deck: replace(
        deck, entries=[replace(each, card=named.get(each.card, each.card)) for each in deck.entries]
    )


def require_answer(solution: Solution, seconds: float) -> list[int]:
    if solution.values is None:
        message = (
            f"The solver found no legal deck within its limits ({seconds:g} seconds), "
            "and could not prove that none exists."
        )
        raise DeckwrightError(
            Finding("solver-gave-up", message, f"Allow more with {option('time_limit')}, or narrow the pool.")
        )
    return solution.values


def verified(deck: Deck, search: DeckSearch) -> Verdict:
    """The solver's answer is judged like any other deck."""
    verdict = judge(Scope(deck))
    if errors := errors_in(verdict.findings):
        rules = list(dict.fromkeys(finding.rule for finding in errors))
        message = (
            f"The solver cannot aim for {listed(rules)}, and the deck that it found breaks that: {errors[0].message}"
        )
        hint = (
            "It solves each, count and sum rules that read no more of the deck than its fixed sections and its sizes."
        )
        raise DeckwrightError(Finding("solver-gave-up", message, hint if search.unsolvable else None))
    return verdict


@dataclass(frozen=True)
class DeckLine(Report):
    card: str
    id: str | None
    section: str
    count: int
    cost: Number | str | None
    fields: dict[str, Any]


def deck_lines(deck: Deck) -> list[DeckLine]:
    scope = Scope(deck)
    return [
        DeckLine(each.card.name, each.card.id, each.section, each.count, scope.view(each.card).cost(), each.card.fields)
        for each in deck.entries
    ]
