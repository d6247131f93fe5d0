"""Building a deck: how it stands against each rule, what keeps a card out, pasted lists, and the solver's proposals."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from deckwright.builder.build import Wishes, build
from deckwright.builder.supply import supply_for
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import Verdict, judge
from deckwright.jobs.fix import Change, FixRequest, fix
from deckwright.jobs.stats import StatsReport
from deckwright.load.formats.opener import card_file_from
from deckwright.load.loader import Loader
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.finding import CardsError, Finding, Severity, errors_in
from deckwright.model.nodes import Node
from deckwright.model.progress import Progress
from deckwright.model.ruleset import MAIN, Ruleset
from deckwright.model.values import Number, is_number, show
from deckwright.write.decks import as_text, as_yaml, written_deck
from deckwright.write.splicing.cards.changes import CardChanges
from deckwright.write.splicing.cards.document import CardsDocument
from deckwright.write.splicing.cards.written import is_defined_in
from deckwright.write.splicing.document import Changes

_USUAL_HAND = 5
_PASTED = "the pasted list"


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

    costs = [show(cost) for cost in report.curve if is_number(cost)]
    # A card may have no cost, or a word for one.
    words = [show(cost) for cost in report.curve if not is_number(cost)]
    is_priced = "card.cost != null" + (f" and card.cost_text not in {words!r}" if words else "")
    questions = {f"Cost {cost} or less": f"{is_priced} and card.cost <= {cost}" for cost in costs}
    for name, counts in report.breakdowns.items():
        for value in counts if name.isidentifier() else ():
            is_list = "array" in deck.ruleset.fields[name].type
            formula = f"{literal(value)} in (card.{name} or [])" if is_list else f"card.{name} == {literal(value)}"
            questions[f"{report.headings[name]}: {show(value)}"] = formula
    in_main = (entry.card.name for entry in deck.entries if entry.section == MAIN and entry.count)
    return {name: f"card.name == {name!r}" for name in in_main} | questions


@dataclass(frozen=True)
class BadLine:
    """`number` is 0 for a fault of no one line. `mended` has, for each word that may be meant, the line with it."""

    number: int
    finding: Finding
    mended: dict[str, str]


def as_list(deck: Deck) -> str:
    """Without the files that it names. The cards that it defines itself bring their definitions along."""
    played = replace(deck, entries=[entry for entry in deck.entries if entry.count])
    written = written_deck(played, deck.at.source.folder, lambda card: is_defined_in(deck, card))
    written.head = {"choices": deck.choices} if deck.choices else {}
    has_definitions = any(line.defines and line.fields.keys() != {"name"} for line in written.lines)
    return (as_yaml(written).removeprefix(b"format: 1\n") if has_definitions else as_text(written)).decode()


def with_list(loader: Loader, deck: Deck, text: str, section: str, replaces: bool) -> tuple[Deck, list[BadLine]]:
    """The deck with the list's sound lines. Those under no heading go to `section`."""
    file = card_file_from(_PASTED, text.encode("utf-8", "replace"))
    # The list means this deck's cards, whatever files it names.
    file.pools, file.source.folder = [], deck.at.source.folder
    defines_cards = any(is_defined_in(deck, card) for card in deck.copies())
    pools = [*map(str, deck.pool_files), *([deck.file] if defines_cards else [])]
    pasted = replace(loader, pools=pools, choices={}).deck_under(deck.ruleset, file)
    misspelt_choices = (found for found in pasted.choice_findings if "does not choose" not in found.message)
    faults = [found for found in errors_in([*pasted.findings, *misspelt_choices]) if _is_in_list(found)]
    faulty = {(found.card, found.id) for found in faults}
    known = {(card.name, card.id): card for card in deck.copies()}
    own = {card: replace(card, at=deck.at) for card in pasted.copies() if card.at.source.name == _PASTED}
    deck = replace(deck, entries=[]) if replaces else deck
    for entry in pasted.entries:
        if not entry.card.unreadable and (key := (entry.card.name, entry.card.id)) not in faulty:
            where = section if entry.section == MAIN and not pasted.section_places else entry.section
            deck = with_copies(deck, known.get(key) or own.get(entry.card, entry.card), where, entry.count)
    stated = {name: value for name, value in pasted.choices.items() if value != deck.ruleset.spec.choices[name].default}
    return replace(deck, choices=deck.choices | stated), [_bad_line(found, text) for found in faults]


def _is_in_list(finding: Finding) -> bool:
    return finding.at is None or finding.at.source.name == _PASTED


def _bad_line(finding: Finding, text: str) -> BadLine:
    number = finding.at.source.file_line(finding.at.line) if finding.at and finding.at.line else 0
    line = "".join(text.split("\n")[number - 1 : number])
    words = (finding.card if finding.rule == "unknown-card" else None, isinstance(finding.at, Node) and finding.at.text)
    wrong = next((word for word in words if word and word in line), None)
    meant = re.findall(r'"([^"]+)"', finding.hint or "") if (finding.hint or "").startswith("Did you mean") else []
    mended = {word: line.replace(wrong, word, 1) for word in meant if wrong}
    return BadLine(number, replace(finding, at=None, hint=None if mended else finding.hint), mended)


@dataclass(frozen=True)
class Proposal:
    """`edits` are for the file, and `changes` say the same for people."""

    edits: Changes
    changes: list[Change]
    notes: list[str]


def propose_fix(loader: Loader, file: str, progress: Progress) -> Proposal:
    deck = loader.deck_or_sheet(file)
    report = fix(loader, deck, FixRequest(), progress).report
    corrections = [f"The wrong cost written on {name} is left out." for name in report.corrected]
    notes = [note for note in report.notes if note not in deck.notes] + corrections
    edits = _edits(loader, deck, report.deck or deck)
    edits.correct_costs()
    return Proposal(dict(edits), report.changes, notes)


def propose_filling(loader: Loader, file: str, seed: int, progress: Progress) -> Proposal:
    """Every card stays, and others make it a whole, legal deck."""
    deck = loader.deck_or_sheet(file)
    if unreadable := errors_in(deck.findings):
        raise CardsError(*unreadable)
    start = replace(deck, choices=dict(deck.choices))
    supply = supply_for(deck)
    # More copies of the deck's own cards will do too.
    supply.cards = list(dict.fromkeys([*deck.copies(), *supply.cards]))
    built = build(replace(loader, choices={}), Wishes(seed=seed), progress, supply=supply, start=start)
    return Proposal(dict(_edits(loader, deck, built.deck)), changes_between(deck, built.deck), built.notes)


def _edits(loader: Loader, deck: Deck, wanted: Deck) -> CardChanges:
    edits = CardChanges(CardsDocument(deck, loader.workspace.read(deck.file)))
    edits.reach(wanted)
    return edits


def changes_between(before: Deck, after: Deck) -> list[Change]:
    added: Counter[tuple[str, str | None, str]] = Counter()
    for sign, version in ((1, after), (-1, before)):
        for entry in version.entries:
            added[entry.card.name, entry.card.id, entry.section] += sign * entry.count
    return [Change(*key, count) for key, count in added.items() if count]
