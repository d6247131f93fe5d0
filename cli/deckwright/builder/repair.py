"""The fewest changes that make a deck legal."""

from dataclasses import dataclass, field, replace

from deckwright.builder.collection import OwnedCards
from deckwright.builder.constraints import Quota, open_sections
from deckwright.builder.program import Program
from deckwright.builder.search import Deadline, DeckSearch, Goal, explain_conflict
from deckwright.builder.supply import (
    DeckLine,
    copies_by_section,
    deck_from,
    deck_lines,
    error_rules,
    namer,
    require_answer,
    supply_for,
    verified,
)
from deckwright.checks.costs import declared_cost_findings
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import judge
from deckwright.model import limits
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import CardsError, Finding, errors_in
from deckwright.model.progress import Progress
from deckwright.model.values import Report, show


@dataclass(frozen=True)
class Change(Report):
    """`change` is the number of copies put in, or taken out if it is negative."""

    card: str
    id: str | None
    section: str
    change: int


@dataclass(frozen=True)
class FixReport(Report):
    """`legal` and `cards` are of the deck after the changes. `corrected` names cards whose written cost was wrong."""

    changes: list[Change] = field(default_factory=list)
    legal: bool = False
    corrected: list[str] = field(default_factory=list)
    proved_fewest: bool = False
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    deck: Deck | None = field(default=None, repr=False, compare=False)

    @property
    def cards(self) -> list[DeckLine]:
        return deck_lines(self.deck) if self.deck else []


def repair(deck: Deck, time_limit: float, progress: Progress, owned: OwnedCards | None = None) -> FixReport:
    deadline = Deadline(time_limit, progress)
    if unreadable := errors_in(deck.findings + deck.choice_findings):
        raise CardsError(*unreadable)
    verdict = judge(Scope(deck))
    if verdict.legal and not (owned and owned.lacking(deck)):
        return FixReport(legal=True, proved_fewest=True, deck=deck)
    if too_large := [finding for finding in verdict.findings if finding.rule == "too-large"]:
        raise CardsError(*too_large)
    if owned:
        owned.require(deck, deck.ruleset.spec.sections.keys() - open_sections(deck.ruleset))
    supply = supply_for(deck)
    deck, corrected = _without_wrong_costs(deck)
    before = copies_by_section(deck)
    quotas = _quotas(deck, before, supply.cards)
    search, rules = DeckSearch(deck, quotas, deadline, owned), error_rules(deck.ruleset)
    solution = search.best(rules, _fewest_changes(quotas, before, supply.invented))
    if solution.values is None and solution.proved:
        source = "the pool" if deck.pool_files else "the game" if supply.invented else "the deck, with no pool,"
        source = "the cards that are owned" if owned else source
        raise CardsError(explain_conflict(search, rules, "No change of cards makes this deck legal", source))
    fixed = deck_from(deck, quotas, require_answer(solution, time_limit))
    fixed = namer([fixed], supply, seed=0)(fixed)
    verified(fixed, search)
    after = copies_by_section(fixed)
    differences = {key: after.get(key, 0) - before.get(key, 0) for key in before | after}
    changes = [Change(card.name, card.id, section, change) for (card, section), change in differences.items() if change]
    made_up = [
        f"{card.name} is a new card: "
        + ", ".join(f"{name} {show(value)}" for name, value in card.fields.items() if name != "name")
        + "."
        for card in fixed.copies()
        if supply.invented and card not in deck.copies()
    ]
    changes.sort(key=lambda each: each.change > 0)
    return FixReport(changes, True, corrected, solution.proved, notes=supply.notes + made_up, deck=fixed)


def _without_wrong_costs(deck: Deck) -> tuple[Deck, list[str]]:
    """A miswritten cost is a slip of the pen: the card stays, and the slip goes."""
    scope, mended = Scope(deck), {}
    for card in deck.copies():
        if not (slips := list(declared_cost_findings(scope.view(card)))):
            continue
        if card.at.source.name != deck.file:
            raise CardsError(*slips)
        mended[card] = deck.without_claims(card)
    restated = [card.name for card in deck.restated if any(declared_cost_findings(scope.view(card)))]
    entries = [replace(entry, card=mended.get(entry.card, entry.card)) for entry in deck.entries]
    namesakes = {mended.get(card, card) for card in deck.namesakes}
    return replace(deck, entries=entries, restated=[], namesakes=namesakes), [card.name for card in mended] + restated


def _quotas(deck: Deck, before: dict[tuple[Card, str], int], supply: list[Card]) -> list[Quota]:
    sections = open_sections(deck.ruleset)
    cards = dict.fromkeys([*deck.copies(), *supply])
    settled = [
        Quota(card, section, count, count) for (card, section), count in before.items() if section not in sections
    ]
    return [Quota(card, section) for section in sections for card in cards] + settled


def _fewest_changes(quotas: list[Quota], before: dict[tuple[Card, str], int], invented: set[Card]) -> Goal:
    played = {card for (card, _), count in before.items() if count}
    sizes: dict[str, int] = {}
    for (_, section), count in before.items():
        sizes[section] = sizes.get(section, 0) + count
    # One change outweighs any number of preferences between equally short fixes.
    change = max(2000, 4 * sum(sizes.values()))

    def add_costs(program: Program) -> None:
        for index, quota in enumerate(quotas):
            if quota.least == quota.most:
                continue
            if count := before.get((quota.card, quota.section)):
                added, removed = program.variable(0, limits.DECK_COPIES, change), program.variable(0, count, change)
                program.require({index: 1, added: -1, removed: 1}, count, count)
            else:
                program.costs[index] = (
                    change
                    + (quota.card not in played)
                    + (_strangeness(quota.card, played) if quota.card in invented else 0)
                )

    return Goal(add_costs, sizes, lambda distance: distance * change, first_will_do=False)


def _strangeness(card: Card, played: set[Card]) -> int:
    """In how many stats an invented card differs from the deck's nearest one."""
    stats = card.fields.keys() - {"name"}
    return min((sum(card.fields[name] != other.fields.get(name) for name in stats) for other in played), default=0)
