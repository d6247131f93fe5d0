"""How a deck stands against each rule, what keeps a card out of it, and the odds of drawing its cards."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from deckwright.checks.scope import Scope
from deckwright.checks.verdict import Verdict, judge
from deckwright.jobs.stats import StatsReport
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.finding import Finding, Severity, errors_in
from deckwright.model.ruleset import MAIN, Ruleset
from deckwright.model.values import Number, is_number, show

_USUAL_HAND = 5


@dataclass(frozen=True)
class Meter:
    """`total` is None for a rule that is only kept or broken."""

    rule: str
    description: str | None
    broken: Severity | None
    total: Number | None
    least: Number | None
    most: Number | None


def meters(ruleset: Ruleset, verdict: Verdict) -> list[Meter]:
    """Those with a number come first. A rule that only warns is left out until it does."""
    broken = {finding.rule: finding.severity for finding in verdict.findings}
    every = (
        Meter(
            name, rule.description, broken.get(name), verdict.totals.get(name), *verdict.bounds.get(name, (None, None))
        )
        for name, rule in ruleset.spec.rules.items()
        if rule.severity == "error" or name in broken
    )
    limiting = (meter for meter in every if meter.total is None or (meter.least, meter.most) != (None, None))
    return sorted(limiting, key=lambda meter: meter.total is None)


def objections(deck: Deck, verdict: Verdict, cards: Iterable[Card], section: str) -> dict[Card, Finding]:
    """For each card of which one more copy would break a rule, or break it further."""
    new = {card: newly_broken(verdict, with_copies(deck, card, section, 1)) for card in cards}
    # What is wrong with the card itself says more than that the deck is full.
    return {card: min(found, key=lambda each: each.card is None) for card, found in new.items() if found}


def with_copies(deck: Deck, card: Card, section: str, copies: int) -> Deck:
    entries = list(deck.entries)
    places = [at for at, entry in enumerate(entries) if entry.card is card and entry.section == section]
    if places:
        entries[places[-1]] = replace(entries[places[-1]], count=entries[places[-1]].count + copies)
    return replace(deck, entries=entries if places else [*entries, Entry(card, copies, section, card.at)])


def newly_broken(verdict: Verdict, changed: Deck) -> list[Finding]:
    """The errors of a changed deck that the verdict on it before did not have."""
    rules = changed.ruleset.spec.rules
    known = {(finding.rule, finding.message) for finding in verdict.findings}
    failed_checks = {name for name, _ in known if name in rules and rules[name].check}

    def is_new(found: Finding) -> bool:
        # A deck that is being built has too few of everything.
        is_total = found.rule in rules and (rules[found.rule].count or rules[found.rule].sum)
        is_shortfall = is_total and is_number(found.actual) and is_number(found.limit) and found.actual < found.limit
        return not is_shortfall and found.rule not in failed_checks and (found.rule, found.message) not in known

    # Only a warning needs the pool, and it would go through all of it for each card.
    return list(filter(is_new, errors_in(judge(Scope(replace(changed, pool=None))).findings)))


def opening_hand(deck: Deck) -> int:
    hand = deck.ruleset.settings.get("starting_hand")
    return min(
        hand if type(hand) is int else _USUAL_HAND, sum(each.count for each in deck.entries if each.section == MAIN)
    )


def odds_questions(deck: Deck, report: StatsReport) -> dict[str, str]:
    """What a player may hope to draw, each with its formula."""

    def literal(value: Any) -> str:
        return show(value) if is_number(value) or value in ("true", "false") else repr(value)

    questions = {f"Cost {show(cost)} or less": f"card.cost <= {show(cost)}" for cost in report.curve if is_number(cost)}
    for name, counts in report.breakdowns.items():
        is_list = "array" in deck.ruleset.fields[name].type
        for value in counts if name.isidentifier() else ():
            formula = f"{literal(value)} in (card.{name} or [])" if is_list else f"card.{name} == {literal(value)}"
            questions[f"{report.headings[name]}: {show(value)}"] = formula
    in_main = (entry.card.name for entry in deck.entries if entry.section == MAIN and entry.count)
    return {name: f"card.name == {name!r}" for name in in_main} | questions
