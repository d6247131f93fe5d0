"""Builds a legal deck: the best by a formula, or else a varied one."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from deckwright.builder.collection import owned_copies
from deckwright.builder.constraints import NotSolvableError, Quota, SizedScope
from deckwright.builder.contest import Climber, Contest, winner
from deckwright.builder.program import Program
from deckwright.builder.search import Deadline, DeckSearch, Goal, explain_conflict
from deckwright.builder.supply import Supply, deck_from, error_rules, namer, require_answer, supply_for, verified
from deckwright.builder.variety import quotas_for, varied
from deckwright.checks.selection import card_values, cards_named
from deckwright.checks.verdict import Verdict
from deckwright.load.formats.typed import TypedLines
from deckwright.load.loader import Loader
from deckwright.load.shipped import shipped_pools
from deckwright.model import limits
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import CardsError, DeckwrightError, Finding, errors_in, usage_error
from deckwright.model.names import field_key, listed, name_key
from deckwright.model.options import option
from deckwright.model.progress import Progress
from deckwright.model.values import Number, show


@dataclass(frozen=True, kw_only=True)
class Wishes:
    """What a deck is built for, and from which cards."""

    maximize: str | None = None
    minimize: str | None = None
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    where: str | None = None
    seed: int = 0
    time_limit: float = 30
    # Keep to the counts in the pools.
    owned: bool = False


@dataclass
class Built:
    deck: Deck
    verdict: Verdict
    objective: Number | None
    proved_best: bool | None
    notes: list[str] = field(default_factory=list)
    # After a contest: the best reply to the strongest deck, or the rival's own list where that is allowed.
    reply: Deck | None = None
    copy: Deck | None = None


def build(
    loader: Loader,
    wishes: Wishes,
    progress: Progress,
    contest: Contest | None = None,
    supply: Supply | None = None,
    start: Deck | None = None,
) -> Built:
    """`contest` is an aim in place of a formula, and `supply` stands in for the pools, to add to `start`."""
    deadline, generator = Deadline(wishes.time_limit, progress), random.Random(wishes.seed)
    base, supply = (start or _included(loader, ()), supply) if supply else _starting_point(loader, wishes)
    spec = base.ruleset.spec
    pinned = {field_key(name) for name in loader.choices}
    open_choices = {
        name: each.enum for name, each in spec.choices.items() if each.enum and field_key(name) not in pinned
    }
    chosen_at_random = _choose_the_rest(base, generator)
    scope = SizedScope(base, {})
    cards = _allowed(supply, base, wishes, scope)
    owned = owned_copies(loader, base) if wishes.owned else None
    if owned:
        owned.require(base, base.ruleset.spec.sections)
        cards = [card for card in cards if owned.copies_of(card)]

    formula, rules = wishes.maximize or wishes.minimize, error_rules(base.ruleset)
    if formula:
        search = DeckSearch(base, quotas_for(base, cards), deadline, owned)
        solution = search.best(rules, _best_by(formula, bool(wishes.maximize), search.quotas, scope))
    else:
        search, solution = varied(base, cards, generator, deadline, owned)
    if solution.values is None and solution.proved:
        chosen = listed(f"{name} {show(value)}" for name, value in base.choices.items())
        narrowed = listed(option(name) for name in ("include", "exclude", "where", "owned") if getattr(wishes, name))
        source = ("the game" if supply.invented else "the pool") + (f" with {narrowed}" if narrowed else "")
        raise CardsError(
            explain_conflict(search, rules, "No legal deck exists" + f" for {chosen}" * bool(chosen), source)
        )
    counts = require_answer(solution, wishes.time_limit)[: len(search.quotas)]
    if formula and sum(counts) > limits.DECK_COPIES // 2:
        raise _unbounded(search, counts, bool(wishes.maximize))
    deck = deck_from(base, search.quotas, counts)
    if contest:
        verified(deck, search)
        climber = Climber(base, cards, open_choices, owned, generator, deadline)
        found = winner(deck, contest, climber, [] if loader.pools else _strangers(contest, wishes, scope))
        named = namer([*filter(None, found)], supply, wishes.seed)
        deck, reply, copy = named(found.deck), found.reply and named(found.reply), found.copy and named(found.copy)
        cut = [f"The search stopped at its {option('time_limit')}; more time may find better."]
        notes = supply.notes + (cut if climber.was_cut_short else [])
        return Built(deck, verified(deck, search), None, False, notes, reply, copy)
    deck = namer([deck], supply, wishes.seed)(deck)
    objective = (-solution.objective if wishes.maximize else solution.objective) if formula else None
    proved = solution.proved if formula else None
    return Built(deck, verified(deck, search), objective, proved, supply.notes + chosen_at_random)


def _strangers(contest: Contest, wishes: Wishes, scope: SizedScope) -> list[Card]:
    """The rival's cards, as far as the wishes allow them."""
    banned = set(map(name_key, wishes.exclude))
    cards = [card for card in (contest.rival.copies() if contest.rival else ()) if name_key(card.name) not in banned]
    return _wanted(cards, wishes, scope)


def _included(loader: Loader, lines: Sequence[str]) -> Deck:
    return loader.typed_deck(TypedLines(option("include"), lines))


def _is_about(finding: Finding, deck: Deck) -> bool:
    return finding.at is not None and finding.at.source is deck.at.source


def _starting_point(loader: Loader, wishes: Wishes) -> tuple[Deck, Supply]:
    """The deck of just the included cards, and all that may be added to it."""
    empty = _included(loader, ())
    supply, borrows = (None if empty.pool_files else supply_for(empty)), False
    if supply and not supply.cards:
        if not (pools := shipped_pools(empty.ruleset)):
            raise usage_error(f"{empty.ruleset.title} needs a pool to build from.", f"Add {option('pools', 'FILE')}.")
        loader, supply, borrows = replace(loader, pools=pools), None, True
    base = _included(loader, wishes.include)
    if errors := errors_in(base.findings):
        raise (DeckwrightError if _is_about(errors[0], base) else CardsError)(*errors)
    supply = supply or supply_for(base)
    if borrows:
        supply.notes.append(f"No {option('pools')} is given, so the cards are the game's starter cards.")
        base.pool_files = []
    return base, supply


def _choose_the_rest(deck: Deck, generator: random.Random) -> list[str]:
    notes = []
    if mistakes := [finding for finding in deck.choice_findings if not _is_about(finding, deck)]:
        raise DeckwrightError(*mistakes)
    for name, choice in deck.ruleset.spec.choices.items():
        if name not in deck.choices:
            if not choice.enum:
                raise usage_error(f"The deck has to choose its {name}.", f"Add {option('choices', f'{name}=VALUE')}.")
            deck.choices[name] = generator.choice(choice.enum)
            notes.append(
                f"Chose the {name} {show(deck.choices[name])} at random; {option('choices', f'{name}=...')} picks it."
            )
    deck.choice_findings = []
    return notes


def _allowed(supply: Supply, base: Deck, wishes: Wishes, scope: SizedScope) -> list[Card]:
    banned = cards_named(wishes.exclude, supply.cards, "exclude")
    if both := [card.name for card in base.copies() if card in banned]:
        raise usage_error(f"{both[0]} is both included and excluded.")
    return _wanted([card for card in supply.cards if card not in banned], wishes, scope)


def _wanted(cards: list[Card], wishes: Wishes, scope: SizedScope) -> list[Card]:
    if not wishes.where:
        return cards
    return [card for card, wanted in _values(wishes.where, "where", cards, scope).items() if wanted]


def _values(
    formula: str, option_name: str, cards: Sequence[Card], scope: SizedScope, numeric: bool = False
) -> dict[Card, Any]:
    try:
        return card_values(formula, cards, scope, option_name, numeric)
    except NotSolvableError:
        message = f"{option(option_name)} reads the deck that is being built."
        raise usage_error(message, "Use a formula of one card.") from None


def _best_by(formula: str, most: bool, quotas: Sequence[Quota], scope: SizedScope) -> Goal:
    counted = {
        index: quota.card for index, quota in enumerate(quotas) if quota.section in scope.ruleset.counted_sections
    }
    values = _values(formula, "maximize" if most else "minimize", list(dict.fromkeys(counted.values())), scope, True)

    def add_costs(program: Program) -> None:
        program.costs = {index: -value if most else value for index, card in counted.items() if (value := values[card])}

    return Goal(add_costs, first_will_do=False)


def _unbounded(search: DeckSearch, counts: Sequence[int], most: bool) -> DeckwrightError:
    quota = search.quotas[max(range(len(counts)), key=counts.__getitem__)]
    what = "cards" if quota.card.name.startswith("#") else f"copies of {quota.card.name}"
    message = (
        f"There is no best deck: no rule limits the {quota.section} section's size, "
        f"and more {what} always {'raise' if most else 'lower'} the total."
    )
    unset = [name for name, value in search.deck.ruleset.settings.items() if value is None and "max" in name]
    hint = (
        f"Give it a limit, such as {option('settings', f'{unset[0]}=20')}."
        if unset
        else "Give the deck-size rule a `max`, in house rules that extend the game."
    )
    return DeckwrightError(Finding("unbounded", message, hint))
