"""What cards cost, term by term, and what they should cost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from deckwright.checks.costs import CardCost as CardCost
from deckwright.checks.costs import CostReport as CostReport
from deckwright.checks.fit_report import Fit as Fit
from deckwright.checks.fit_report import FitGroup as FitGroup
from deckwright.checks.fit_report import FitTerm as FitTerm
from deckwright.checks.fit_report import brief as brief
from deckwright.checks.pricing import price_cards
from deckwright.checks.scope import Scope
from deckwright.checks.selection import cards_where
from deckwright.files.saving import Destination
from deckwright.jobs.result import Result
from deckwright.load.formats.typed import TypedCard
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import usage_error
from deckwright.model.options import option
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.model.values import Number, is_number
from deckwright.write.cost_tables import cost_csv as cost_csv
from deckwright.write.cost_tables import cost_table as cost_table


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
    scope = Scope(deck)
    report = price_cards(scope, request.as_pool, request.formula)
    costs = dict(zip(deck.copies(), report.cards, strict=True))
    if request.where:
        costs = {card: costs[card] for card in cards_where(request.where, costs, scope)}
        report = replace(report, total=_total(costs, scope))
    if request.fit:
        from deckwright.analysis.fit.fitting import plan_fit, with_fit

        plan = plan_fit(deck.ruleset, request.target, request.by, request.using, request.terms, request.where)
        report, costs = with_fit(report, costs, scope, plan, progress)
    elif deck.ruleset.spec.estimate:
        from deckwright.analysis.estimates import with_saved_estimate

        report, costs = with_saved_estimate(report, costs, deck)
    elif request.report:
        message = f"{option('report')} shows costs beside estimates, and this game has no `estimate`."
        raise usage_error(message, f"Add {option('fit', True)} to work one out.")
    if request.compare and not request.fit:
        costs = dict(sorted(costs.items(), key=lambda pair: _rank(pair[1])))
    report = replace(report, cards=list(costs.values()))

    files: dict[Path, bytes] = {}
    if request.output and not request.writes_ruleset:
        files[request.output] = cost_csv(report, request.compare)
    elif request.output and report.fit and report.fit.terms:
        from deckwright.write.estimates import ruleset_with_estimate

        files[request.output] = ruleset_with_estimate(request.output, deck.ruleset, report.fit)
    elif request.output:
        report = replace(report, notes=[*report.notes, f"There is no formula, so {request.output} is not written."])
    if request.report:
        from deckwright.jobs.pages_with_faces import cost_page

        files[request.report] = cost_page(loader, deck, report, costs, request.report, progress)
    report = replace(report, files=list(files))
    return Result(report, {Destination(path, request.force): data for path, data in files.items()})


def _check(request: CostRequest) -> None:
    fit = option("fit", True)
    for name in ("target", "by", "using", "terms"):
        if not request.fit and getattr(request, name) not in (None, (), []):
            raise usage_error(f"{option(name)} goes with {fit}.", f"Add {fit}.")
    if request.fit and request.formula is not None:
        raise usage_error(f"{fit} and {option('formula')} do not go together.", "Use one of them.")
    if (path := request.output) and not (request.writes_ruleset or request.as_csv or path.suffix.lower() == ".csv"):
        hint = f"End its name with .csv for the table or, with {fit}, with .yaml for a ruleset."
        raise usage_error(f"{option('output')} cannot write {path}.", hint)
    if request.report:
        from deckwright.reports.pages import require_html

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


def typed_card(loader: Loader, stats: Sequence[tuple[str, object]]) -> Deck:
    """One card, given by its fields."""
    if not loader.game:
        hint = f"Add {option('game')}, such as {option('game', 'dice-duel')}."
        raise usage_error("Stats need a game.", f"{hint} To change a setting, use {option('settings')}.")
    return loader.typed_deck(TypedCard(stats))
