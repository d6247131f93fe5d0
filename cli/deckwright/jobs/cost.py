"""What cards cost, term by term, and what they should cost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from deckwright.checks.cost_report import CardCost as CardCost
from deckwright.checks.cost_report import CardPair as CardPair
from deckwright.checks.cost_report import Comparison as Comparison
from deckwright.checks.cost_report import CostReport as CostReport
from deckwright.checks.cost_report import Fit as Fit
from deckwright.checks.cost_report import FitGroup as FitGroup
from deckwright.checks.cost_report import FitTerm as FitTerm
from deckwright.checks.cost_report import LikeCard as LikeCard
from deckwright.checks.cost_report import OffBudget as OffBudget
from deckwright.checks.cost_report import ResourceWorth as ResourceWorth
from deckwright.checks.cost_report import StatBudget as StatBudget
from deckwright.checks.cost_report import brief as brief
from deckwright.checks.pricing import price_cards
from deckwright.checks.scope import Scope
from deckwright.checks.selection import cards_named, cards_where, field_named
from deckwright.files.saving import Destination
from deckwright.jobs.result import Result, require_html
from deckwright.load.formats.typed import TypedCard, TypedLines
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.model.deck import Card, Deck
from deckwright.model.field import Field
from deckwright.model.finding import CardsError, errors_in, usage_error
from deckwright.model.names import counted
from deckwright.model.options import option
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.model.ruleset import Ruleset
from deckwright.model.values import Number, is_number
from deckwright.write.cost_tables import cost_csv as cost_csv
from deckwright.write.cost_tables import cost_table as cost_table

Stats = Sequence[tuple[str, object]]


@dataclass(frozen=True, kw_only=True)
class CostRequest:
    as_pool: bool = False
    # Tried in place of the game's own cost.
    formula: str | None = None
    # Put the cards whose written cost is furthest off first.
    compare: bool = False
    where: str | None = None
    fit: bool = False
    target: str | None = None
    by: str | None = None
    using: Sequence[str] = ()
    terms: int | None = None
    # Fit only what the game's own `estimate` leaves.
    keep: bool = False
    # The name of a card, or a new one's fields, for which to list the nearest cards.
    like: str | Stats | None = None
    # A ruleset with the fitted formula if it ends in .yaml, and otherwise the table as CSV.
    output: Path | None = None
    # The table is wanted as CSV, whatever `output` is called.
    as_csv: bool = False
    # An HTML page to make as well.
    report: Path | None = None
    force: bool = False

    @property
    def writes_ruleset(self) -> bool:
        return self.fit and self.output is not None and self.output.suffix.lower() in (".yaml", ".yml")


def cost(loader: Loader, deck: DeckOrFile, request: CostRequest, progress: Progress = UNWATCHED) -> Result[CostReport]:
    """Raises CardsError if a card cannot be read. A broken rule is only listed in the report."""
    _check(request)
    deck = loader.one_deck_or_sheet(deck, request.as_pool)
    loader.workspace.check(*(Destination(path, request.force) for path in (request.output, request.report) if path))
    new_card = None
    if request.like is not None and not isinstance(request.like, str):
        new_card, deck = _with_typed_card(loader, deck, request.like)
    scope = Scope(deck)
    report = price_cards(scope, request.as_pool or bool(new_card), request.formula)
    costs = dict(zip(deck.copies(), report.cards, strict=True))
    if request.where:
        wanted = cards_where(request.where, (card for card in costs if card is not new_card), scope)
        costs = {card: costs[card] for card in [*wanted, *filter(None, [new_card])]}
        report = replace(report, total=_total(costs, scope))
    if request.fit:
        from deckwright.analysis.fit.fitting import plan_fit, with_fit

        plan = plan_fit(
            deck.ruleset, request.target, request.by, request.using, request.terms, request.where, request.keep
        )
        report, costs = with_fit(report, costs, scope, plan, progress)
    elif deck.ruleset.spec.estimate:
        from deckwright.analysis.estimates import with_saved_estimate

        report, costs = with_saved_estimate(report, costs, deck)
    elif request.report:
        message = f"{option('report')} shows costs beside estimates, and this game has no `estimate`."
        raise usage_error(message, f"Add {option('fit', True)} to work one out.")
    if request.like is not None:
        report = _with_comparison(report, list(costs), new_card, scope, request)
    if new_card:
        costs = {new_card: costs[new_card]}
        report = replace(report, total=_total(costs, scope))
    if request.compare and not request.fit:
        costs = dict(sorted(costs.items(), key=lambda pair: _rank(pair[1])))
    report = replace(report, cards=list(costs.values()))

    files: dict[Path, bytes] = {}
    if request.output and not request.writes_ruleset:
        files[request.output] = cost_csv(report, request.compare)
    elif request.output and report.fit and (report.fit.terms or report.fit.budgets):
        from deckwright.write.estimates import ruleset_with_estimate

        files[request.output] = ruleset_with_estimate(request.output, deck.ruleset, report.fit)
    elif request.output:
        report = replace(report, notes=[*report.notes, f"There is no formula, so {request.output} is not written."])
    if request.report:
        from deckwright.jobs.pages_with_faces import cost_page

        files[request.report] = cost_page(loader, deck, report, costs, request.report, progress)
    report = replace(report, files=list(files))
    return Result(report, {Destination(path, request.force): data for path, data in files.items()})


def _with_comparison(
    report: CostReport, cards: list[Card], new_card: Card | None, scope: Scope, request: CostRequest
) -> CostReport:
    """A deck's card is compared with all those of its pools."""
    from deckwright.analysis.comparisons import Comparer

    ruleset, notes, fit = scope.ruleset, report.notes, report.fit
    target = field_named(request.target, "target", ruleset) if request.target else ruleset.spec.estimate_of
    pool = scope.deck.pool_cards()[0]
    card, *namesakes = [new_card] if new_card else _named(str(request.like), [*scope.deck.copies(), *pool])
    if namesakes:
        way = "Give its id" if card.id else "Type its fields"
        notes = [
            *notes,
            f"{counted(len(namesakes) + 1, 'card')} are called {card.name}, and this is the first. {way} for another.",
        ]
    cards = list(dict.fromkeys([card, *cards, *cards_where(request.where, pool, scope)]))
    comparer = Comparer(scope, cards, target, fit.worth if fit else ruleset.spec.worth, fit.terms if fit else ())
    if not (comparison := comparer.like(card, is_partial=card is new_card)):
        message = f"There is nothing to compare {card.name} with."
        hint = f"That needs a stat, a type or a text on it, and other cards with a number for {target}."
        raise usage_error(message, f"{hint} For another number, use {option('target')}.")
    return replace(report, comparison=comparison, target=target, notes=notes)


def _named(name: str, cards: list[Card]) -> list[Card]:
    chosen = cards_named([name], cards, "like")
    return [card for card in dict.fromkeys(cards) if card in chosen]


def _with_typed_card(loader: Loader, deck: Deck, stats: Stats) -> tuple[Card, Deck]:
    ruleset = _for_a_new_card(deck.ruleset)
    is_named = any(ruleset.meaning(name) == "name" for name, _ in stats)
    typed = loader.deck_under(ruleset, TypedCard(stats if is_named else [*stats, ("name", "The new card")]))
    if unknown := [replace(each, severity="error") for each in typed.findings if each.rule == "unknown-field"]:
        raise CardsError(*unknown)
    if errors_in(typed.findings) or not typed.entries:
        raise CardsError(*typed.findings)
    return typed.entries[0].card, replace(deck, entries=[*deck.entries, typed.entries[0]])


def _for_a_new_card(ruleset: Ruleset) -> Ruleset:
    """Where the fields are only guessed, it may lack one, or have a type that no card has yet."""
    if not ruleset.is_guessed:
        return ruleset
    open_ended = {name: _with_any_word(part) for name, part in ruleset.fields.items()}
    return replace(ruleset, fields=open_ended, spec=ruleset.spec.model_copy(update={"required": []}))


def _with_any_word(part: Field) -> Field:
    return part.model_copy(update={"enum": None, "items": part.items and _with_any_word(part.items)})


def _check(request: CostRequest) -> None:
    fit = option("fit", True)
    for name in ("by", "using", "terms", "keep", *(["target"] if request.like is None else [])):
        if not request.fit and (value := getattr(request, name)) not in (None, (), []) and value is not False:
            raise usage_error(f"{option(name)} goes with {fit}.", f"Add {fit}.")
    if request.fit and request.formula is not None:
        raise usage_error(f"{fit} and {option('formula')} do not go together.", "Use one of them.")
    if (path := request.output) and not (request.writes_ruleset or request.as_csv or path.suffix.lower() == ".csv"):
        hint = f"End its name with .csv for the table or, with {fit}, with .yaml for a ruleset."
        raise usage_error(f"{option('output')} cannot write {path}.", hint)
    require_html(request.report)


def _total(costs: dict[Card, CardCost], scope: Scope) -> Number:
    total: Number = 0
    for card in costs.values():
        total = scope.add(total, card.count * card.cost, "the total cost") if is_number(card.cost) else total
    return total


def _rank(card: CardCost) -> tuple[Number, ...]:
    """Furthest from the game's formula first, then from the estimate. Last come those with nothing to compare."""
    difference, gap = card.difference, card.gap
    off_estimate = 1 if gap is None else min(gap, -gap)
    return difference is None and gap is None, 0 if difference is None else min(difference, -difference), off_estimate


def typed_card(loader: Loader, stats: Stats) -> Deck:
    """One card, given by its fields."""
    if not loader.game:
        hint = f"Add {option('game')}, such as {option('game', 'dice-duel')}."
        raise usage_error(
            "Stats need a game.", f"{hint} Or name a sheet before them. To change a setting, use {option('settings')}."
        )
    return loader.deck_under(_for_a_new_card(loader.ruleset(loader.game)), TypedCard(stats))


def typed_cost(loader: Loader, stats: Stats, request: CostRequest) -> Result[CostReport]:
    """Beside the nearest of the game's cards, if it has any."""
    deck = typed_card(loader, stats)
    # An empty deck has the game's own cards for its pool.
    cards = loader.deck_under(deck.ruleset, TypedLines("command line")).pool_cards()[0]
    result = cost(loader, deck, replace(request, as_pool=True))
    comparison = cards_like(deck, deck.entries[0].card, cards, is_partial=True) if cards else None
    return replace(result, report=replace(result.report, comparison=comparison))


def cards_like(deck: Deck, card: Card, others: Iterable[Card], is_partial: bool) -> Comparison | None:
    """By what the game estimates, which is usually the cost."""
    from deckwright.analysis.comparisons import Comparer

    spec = deck.ruleset.spec
    return Comparer(Scope(deck), [card, *others], spec.estimate_of, spec.worth).like(card, is_partial)
