"""Applies a whole ruleset to a deck or a pool."""

from dataclasses import dataclass, field, replace
from typing import Any

from deckwright.checks.costs import declared_cost_findings
from deckwright.checks.rules import RuleCheck, finding_for, is_card_rule
from deckwright.checks.scope import Scope
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model import limits
from deckwright.model.deck import Deck, Entry
from deckwright.model.finding import Finding, errors_in, in_reading_order
from deckwright.model.names import listed
from deckwright.model.options import option
from deckwright.model.ruleset import Rule
from deckwright.model.values import Number, jsonable


@dataclass(frozen=True)
class Verdict:
    """`totals` has the value of each `count` or `sum` error rule without `per` that applies and is known."""

    file: str
    game: str | None
    findings: list[Finding]
    totals: dict[str, Number] = field(default_factory=dict)
    # The least and the most allowed of each total.
    bounds: dict[str, tuple[Number | None, Number | None]] = field(default_factory=dict)
    different_cards: int = 0
    # True for an illegal deck whose cards and choices can all be read.
    is_repairable: bool = False
    # The ruleset's file and any changed settings, in words.
    rules: str | None = None
    # How the file was understood, where there was more than one way.
    notes: list[str] = field(default_factory=list)
    # True if only the card rules were applied.
    is_pool: bool = False

    @property
    def legal(self) -> bool:
        return not errors_in(self.findings)

    def to_json(self) -> dict[str, Any]:
        keys = ("file", "game", "legal", "totals", "findings", "rules", "notes")
        return {key: jsonable(getattr(self, key)) for key in keys}


def judge(scope: Scope, as_pool: bool = False) -> Verdict:
    deck, ruleset = scope.deck, scope.ruleset
    cards, as_pool = deck.copies(), as_pool or deck.is_pool
    verdict = Verdict(
        deck.file, ruleset.id, [], different_cards=len(cards), rules=ruleset.label(), notes=deck.notes, is_pool=as_pool
    )
    findings = [*deck.findings, *([] if as_pool else deck.choice_findings)]
    if not as_pool and (too_large := _too_many_copies(deck)):
        findings.append(too_large)
        as_pool = True
    for card in [*cards, *deck.restated]:
        findings += declared_cost_findings(scope.view(card))

    vocabulary = Vocabulary(ruleset)
    entries: list[Entry] = [entry for entry in deck.entries if entry.count or as_pool]
    for rule_id, rule in ruleset.spec.rules.items():
        if as_pool and not is_card_rule(rule, vocabulary):
            continue
        check = RuleCheck(rule_id, rule, scope, entries)
        findings += [finding_for(rule_id, rule, breach, deck) for breach in check.breaches()]
        findings += _empty_sum(rule_id, rule, deck, vocabulary) if check.summed_nothing else []
        if check.total is not None and rule.severity == "error":
            verdict.totals[rule_id], verdict.bounds[rule_id] = check.total, check.bounds
    verdict.findings.extend(in_reading_order(findings + scope.findings))
    is_readable = not errors_in(deck.findings + deck.choice_findings + scope.findings)
    return replace(verdict, is_repairable=is_readable and not as_pool and not verdict.legal)


def _empty_sum(rule_id: str, rule: Rule, deck: Deck, vocabulary: Vocabulary) -> list[Finding]:
    """A deck may well hold no card with some field. Where its pools hold none either, the rule checks nothing."""
    names = sorted(vocabulary.reads(rule.sum or "0").fields)
    cards = [*deck.copies(), *deck.pool_cards()[0]]
    lacking = [name for name in names if not any(name in card.fields or name in card.unreadable for card in cards)]
    if not lacking:
        return []
    message = f"No card has {listed(lacking, 'or')}, so the sum in the rule {rule_id} is always 0."
    return [Finding(rule_id, message, "Fill that in on the cards, or change the rule.", deck.at, "warning")]


def _too_many_copies(deck: Deck) -> Finding | None:
    total = 0
    for entry in deck.entries:
        if (total := total + entry.count) > limits.DECK_COPIES:
            message = f"The deck has more than the limit of {limits.DECK_COPIES:,} copies."
            hint = f"Lower the counts, or pass {option('as_pool', True)} if this is a pool."
            return Finding("too-large", message, hint, entry.at, actual=total, limit=limits.DECK_COPIES)
    return None
